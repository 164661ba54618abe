"""The named models."""

from dataclasses import replace

from poolcast.files.errors import InputError
from poolcast.ratings.models.model import Model, PredictorName
from poolcast.ratings.models.settings import ModelSettings
from poolcast.ratings.sources import MEN, RatingSource

DEFAULT_MODEL = "bayes-elo"
RESULTS_ONLY = "bayes-results"

_ELO = ModelSettings(pace=0.15)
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
    ("Offence-defence ratings", ("odm",), ModelSettings(), _ODM_TUNABLE),
    (
        "Tuned Elo and offence-defence ratings",
        ("elo", "odm"),
        replace(_TUNED_ELO, pace=0, elo_weight=0.4, goal_weight=0.5),
        _ELO_TUNABLE + _ODM_TUNABLE,
    ),
)
_SLIDES_PREDICTORS: dict[PredictorName, str] = {"logit": "an ordered logit", "poisson": "a bivariate Poisson"}
_BAYES = Model(
    DEFAULT_MODEL,
    "Strength and openness learnt from goals, with their uncertainty; for men's nations, squads too",
    ("bayes",),
    "poisson",
    ModelSettings(home_lead=0),
    ("strength_drift", "friendly_weight"),
    with_squads=True,
)

MODELS = {
    model.name: model
    for model in (
        _BAYES,
        replace(
            _BAYES,
            name=RESULTS_ONLY,
            summary="The default without squads: from results alone",
            with_squads=False,
            fitted_as=DEFAULT_MODEL,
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


_CLUB_ELO = ModelSettings(pace=0.28, home_advantage=65, home_lead=0.14, elo_weight=0.85)
_CLUB_SETTINGS = {
    DEFAULT_MODEL: ModelSettings(home_lead=0, strength_drift=0.08, openness_drift=0.04),
    "eloratings": replace(_CLUB_ELO, k=20),
    "elo-logit": replace(_CLUB_ELO, k=10, margin="power"),
    "elo-poisson": replace(_CLUB_ELO, k=10, margin="power"),
}
_CLUB_TUNABLE = {
    "bayes": ("strength_drift", "summer_drift", "summer_pull", "promotion_shift", "goal_trust"),
    "elo": ("k", "margin_power", "home_advantage"),
}


def _for_clubs(model: Model) -> Model:
    tunable = _CLUB_TUNABLE[model.raters[0]] if model.tunable else ()
    return replace(model, settings=_CLUB_SETTINGS[model.name], tunable=tunable, of_clubs=True)


CLUB_MODELS = {name: _for_clubs(MODELS[name]) for name in _CLUB_SETTINGS}


def presets_of(source: RatingSource) -> dict[str, Model]:
    return CLUB_MODELS if source.of_clubs else MODELS


def find_model(name: str, source: RatingSource = MEN) -> Model:
    """A preset, or the model in the YAML file at that path."""
    presets = presets_of(source)
    if name.lower() in presets:
        return presets[name.lower()]
    if name.lower() in MODELS:
        raise InputError(f"{name} is a model of national teams.", f"Use one of: {', '.join(presets)}.")
    from poolcast.ratings.models.model_file import read_model

    return read_model(name, presets)
