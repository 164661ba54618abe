"""What a model is, and the settings that were tuned for it at each cut-off."""

import json
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from typing import Literal

from poolcast.files.errors import InputError
from poolcast.ratings.bundled import RATINGS_FOLDER, TUNED_FILE
from poolcast.ratings.models.settings import ModelSettings
from poolcast.ratings.sources import MEN, RatingSource

PredictorName = Literal["poisson", "logit", "expected"]
# By source, model and cut-off day: the settings tuned on the matches before that day.
Tuned = dict[str, dict[str, dict[str, dict[str, float]]]]


@dataclass(frozen=True)
class Model:
    name: str
    summary: str
    raters: tuple[str, ...]
    predictor: PredictorName
    settings: ModelSettings
    """Before any tuning."""
    tunable: tuple[str, ...] = ()
    """The settings of its raters that `tune` may change."""
    overrides: tuple[tuple[str, object], ...] = ()
    tuned_before: date | None = None
    of_clubs: bool = False
    with_squads: bool = False
    fitted_as: str = ""
    """Another preset whose tuned settings and fitted ratings it shares."""

    @property
    def fit_name(self) -> str:
        return self.fitted_as or self.name

    def uses_squads(self, source: RatingSource) -> bool:
        """Only the men's national teams have bundled ones."""
        return self.with_squads and source == MEN

    def settings_on(self, day: date, source: RatingSource, tuned: Tuned | None = None) -> ModelSettings:
        """The settings for a forecast made on `day`, tuned on earlier matches only."""
        if self.tuned_before and day < self.tuned_before:
            raise InputError(
                f"This model was tuned on matches up to {self.tuned_before}, so it has seen {day}.",
                f"Tune it again on the matches before {day}.",
            )
        by_cut_off = self._by_cut_off(source, tuned)
        latest = max((cut_off for cut_off in by_cut_off if cut_off <= day.isoformat()), default="")
        return replace(self.settings, **(by_cut_off.get(latest, {}) | dict(self.overrides)))  # type: ignore[arg-type]

    def cut_offs(self, source: RatingSource) -> list[date]:
        return sorted(map(date.fromisoformat, self._by_cut_off(source, None)))

    def _by_cut_off(self, source: RatingSource, tuned: Tuned | None) -> dict[str, dict[str, float]]:
        return (bundled_tuning() if tuned is None else tuned).get(source.id, {}).get(self.fit_name, {})


@cache
def bundled_tuning() -> Tuned:
    tuned: Tuned = json.loads((RATINGS_FOLDER / TUNED_FILE).read_text(encoding="utf-8"))
    return tuned
