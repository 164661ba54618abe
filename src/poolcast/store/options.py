"""What a user can ask for on top of a contest. None leaves it to the pool, or to the default."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

MAX_RUNS = 100_000_000
MAX_RIVALS = 1000


@dataclass(frozen=True)
class Options:
    model: str | None = None
    history: Path | None = None
    as_of: date | None = None
    sims: int | None = None
    seed: int = 0
    odds: tuple[Path, ...] = ()
    squads: Path | None = None
    shifts: tuple[str, ...] = ()
    """Each like Brazil=-40."""
    absent: tuple[str, ...] = ()
    tournament: str | None = None
    entries: tuple[Path, ...] = ()
    me: str | None = None
    rivals: int | None = None
    local_team: str | None = None
    local_share: float | None = None
    pins: tuple[str, ...] = ()
    """Each like champion=Spain."""
    forecasts: tuple[Path, ...] = ()
