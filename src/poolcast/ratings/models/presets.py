"""The named models, and the settings that were tuned for them at each cut-off."""

import json
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from typing import Literal

from poolcast.files.errors import InputError
from poolcast.files.storage import BUNDLED_DATA
from poolcast.ratings.models.settings import Settings
from poolcast.ratings.sources import RatingSource

DEFAULT_MODEL = "bayes-elo"
RATINGS_FOLDER = BUNDLED_DATA / "ratings"
TUNED_FILE = "tuned.json"

Predictor = Literal["poisson", "logit", "expected"]
# By source, model and cut-off day: the settings tuned on the matches before that day.
Tuned = dict[str, dict[str, dict[str, dict[str, float]]]]


@dataclass(frozen=True)
class Model:
    name: str
    summary: str
    raters: tuple[str, ...]
    predictor: Predictor
    settings: Settings
    """Before any tuning."""
    tunable: tuple[str, ...] = ()
    """The settings of its raters that `tune` may change."""
    overrides: tuple[tuple[str, object], ...] = ()
    tuned_before: date | None = None

    def settings_on(self, day: date, source: RatingSource, tuned: Tuned | None = None) -> Settings:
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
        return (bundled_tuning() if tuned is None else tuned).get(source.id, {}).get(self.name, {})


@cache
def bundled_tuning() -> Tuned:
    tuned: Tuned = json.loads((RATINGS_FOLDER / TUNED_FILE).read_text(encoding="utf-8"))
    return tuned


_ELO = Settings(pace=0.15)
_ESSEX = replace(_ELO, home_at_neutral=True)
_ESSEX_K = ("FIFA", 60), ("UEFA", 50), ("Copa América", 40), ("African Cup of Nations", 40), ("Friendly", 20)
_ELORATINGS_K = (
    ("Friendly", 20),
    ("qualification", 40),
    ("Nations League", 40),
    ("FIFA World Cup", 60),
    ("UEFA Euro", 50),
    ("Copa América", 50),
    ("African Cup of Nations", 50),
    ("AFC Asian Cup", 50),
    ("Gold Cup", 50),
    ("CONCACAF Championship", 50),
    ("Oceania Nations Cup", 50),
    ("Confederations Cup", 50),
)
_TUNED_ELO = replace(_ELO, k=20, margin="power")
_ELO_TUNABLE = "k", "friendly_factor", "finals_factor", "margin_power", "home_advantage"
_ODM_TUNABLE = "odm_rate", "odm_friendly_factor", "odm_smoothing", "odm_home"
_SLIDES_RATINGS = (
    ("Tuned Elo", ("elo",), _TUNED_ELO, _ELO_TUNABLE),
    ("Offence-defence ratings", ("odm",), Settings(), _ODM_TUNABLE),
    (
        "Tuned Elo and offence-defence ratings",
        ("elo", "odm"),
        replace(_TUNED_ELO, pace=0, elo_weight=0.4, goal_weight=0.5),
        _ELO_TUNABLE + _ODM_TUNABLE,
    ),
)
_SLIDES_PREDICTORS: dict[Predictor, str] = {"logit": "an ordered logit", "poisson": "a bivariate Poisson"}

MODELS = {
    model.name: model
    for model in (
        Model(
            DEFAULT_MODEL,
            "Strength and openness learnt from goals, with their uncertainty",
            ("bayes",),
            "poisson",
            Settings(home_lead=0),
            ("strength_drift", "friendly_weight"),
        ),
        Model(
            "essex",
            "Swatton's 2022 forecast: plain Elo, no draws, no host advantage",
            ("elo",),
            "expected",
            replace(_ESSEX, margin="none"),
        ),
        Model(
            "essex-weighted",
            "The Elo of Swatton's printed table: K by competition, and the goal margin",
            ("elo",),
            "poisson",
            replace(_ESSEX, k_by_competition=_ESSEX_K, qualification_factor=0.75),
        ),
        Model(
            "essex-text",
            "The Elo of Swatton's text: K of 30, and the goal margin",
            ("elo",),
            "poisson",
            _ESSEX,
        ),
        Model(
            "eloratings",
            "Elo by the rules of eloratings.net",
            ("elo",),
            "poisson",
            replace(_ELO, k_by_competition=_ELORATINGS_K),
        ),
        *(
            Model("-".join([*raters, name]), f"{ratings}, with {predictor}", raters, name, settings, tunable)
            for ratings, raters, settings, tunable in _SLIDES_RATINGS
            for name, predictor in _SLIDES_PREDICTORS.items()
        ),
    )
}


def find_model(name: str) -> Model:
    """A preset, or the model in the YAML file at that path."""
    if name.lower() in MODELS:
        return MODELS[name.lower()]
    from poolcast.ratings.models.model_file import read_model

    return read_model(name, MODELS)
