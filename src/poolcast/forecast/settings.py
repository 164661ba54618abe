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
    """Players who will score no more."""
    kept_odds: tuple[Path, ...] = ()
    """Those in the pool's folder."""
    tallies: Path | None = None
    """The pool's file of goals scored so far."""
    squads: Path | None = None
    """The user's table of squads, laid over the bundled one."""
    supposed_on: date | None = None
    """Under a what-if in a replay, the day replayed. `as_of` is then None, to let the supposed results in."""

    @property
    def morning(self) -> date | None:
        """No odds, tallies or squads from after this morning are known."""
        return self.as_of or self.supposed_on
