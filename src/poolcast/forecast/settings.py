"""What a forecast is made from, besides the tournament."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from poolcast.ratings.models import DEFAULT_MODEL

DEFAULT_RUNS = 100_000
MAX_SHIFT = 1000


@dataclass(frozen=True)
class Settings:
    model: str = DEFAULT_MODEL
    history: Path | None = None
    as_of: date | None = None
    runs: int = DEFAULT_RUNS
    seed: int = 0
    odds: tuple[Path, ...] = ()
    shifts: Mapping[str, float] = field(default_factory=dict)
    """Elo points that the user adds to teams."""
    absent: tuple[str, ...] = ()
    """Players who will not score."""
