"""Fitting a model's settings to past matches by L-BFGS-B, each match predicted before it is learnt."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import lru_cache
from pathlib import Path

import numpy as np

from poolcast.arrays import Flags, Floats, Ints
from poolcast.evaluation.scores import SMALLEST_CHANCE, rps
from poolcast.files.documents import yaml_text
from poolcast.files.errors import InputError
from poolcast.files.storage import write_atomically
from poolcast.now import DAYS_A_YEAR
from poolcast.ratings.clubs.competitions import COMPETITIONS
from poolcast.ratings.history import History
from poolcast.ratings.models.law import GOALS
from poolcast.ratings.models.loading import known_before
from poolcast.ratings.models.model import Model
from poolcast.ratings.models.predictor import Predictions, Predictor
from poolcast.ratings.models.presets import find_model
from poolcast.ratings.models.rater import Trace
from poolcast.ratings.models.settings import ABOUT, ModelSettings
from poolcast.ratings.models.state import rater_type
from poolcast.ratings.sources import MEN, RatingSource

SCORED_DAYS = round(12 * DAYS_A_YEAR)
# Extra time and shoot-outs are rare, so they are read from further back.
TIE_DAYS = round(32 * DAYS_A_YEAR)
MIN_MATCHES = 200
# A change in RPS goes with about four times that change in log likelihood, in which the prior is stated.
RPS_TO_LIKELIHOOD = 4
# The finite differences are wide enough to stand clear of the filter's rounding.
_SEARCH = {"maxiter": 30, "maxls": 5, "eps": 2e-3}
# A step that gains less log likelihood than this ends the search.
NEGLIGIBLE_GAIN = 0.03

_GOAL_SETTINGS = (
    "pace",
    "home_pace",
    "friendly_pace",
    "finals_pace",
    "knockout_pace",
    "shared_goals",
    "draw_boost",
    "goalless_boost",
    "rout_damping",
    "openness_weight",
)
_OUTCOME_SETTINGS = "elo_weight", "goal_weight", "draw_margin", "home_lead", "qualifier_slope"
_OF_NATIONS_ONLY = "friendly_pace", "finals_pace", "knockout_pace", "qualifier_slope"

ProgressLines = Callable[[str], None]


def tune(
    model: str,
    history: History | Path | None,
    before: date | None = None,
    progress: ProgressLines | None = None,
    *,
    source: RatingSource = MEN,
) -> dict[str, object]:
    """The content of a model file, tuned on the matches before `before`. `progress` hears a line a step."""
    found = find_model(model, source)
    predictor, earlier = known_before(found, source.open(history), source, before)
    kept = {key: dict(value) if isinstance(value, tuple) else value for key, value in found.overrides}
    first_unseen = earlier.last_match + timedelta(days=1)
    return {
        "preset": found.name,
        "tuned_before": first_unseen,
        **kept,
        **fit_settings(predictor, earlier, progress),
    }


def write_settings(path: Path, settings: Mapping[str, object]) -> None:
    """Write what `tune` returned as a file that `--model` accepts."""
    write_atomically(path, yaml_text(dict(settings), blocks=True))


def fit_settings(
    start: Predictor, history: History, progress: ProgressLines | None = None
) -> dict[str, float]:
    """Who wins is tuned on RPS. RPS cannot tell 1-0 from 3-2, so goals are fitted by likelihood."""
    tuner = _Tuner(start, history, progress)
    model = tuner.model
    goal_names = _used_by(model, _GOAL_SETTINGS)
    outcome_names = [*model.tunable, *_used_by(model, _OUTCOME_SETTINGS)]
    tie_names = ["extra_time_pace", "shootout_slope"]
    settings = tuner.minimise(start.settings, goal_names, tuner.scoreline_loss, "Scorelines")
    settings = tuner.minimise(settings, outcome_names, tuner.outcome_loss, "Outcomes")
    settings = tuner.minimise(settings, goal_names, tuner.scoreline_loss, "Scorelines")
    settings = tuner.minimise(settings, tie_names, tuner.tie_loss, "Extra time and shoot-outs")
    return {name: round(getattr(settings, name), 4) for name in (*outcome_names, *goal_names, *tie_names)}


def _used_by(model: Model, names: Sequence[str]) -> list[str]:
    unused = set(_OF_NATIONS_ONLY if model.of_clubs else ())
    if model.raters == ("elo",):
        unused |= {"goal_weight", "openness_weight"}
    if "elo" not in model.raters:
        unused.add("elo_weight")
    if model.predictor != "logit":
        unused.add("draw_margin")
    return [name for name in names if name not in unused]


class _Tuner:
    def __init__(self, start: Predictor, history: History, progress: ProgressLines | None) -> None:
        # A model without draws still needs real scorelines to rescale.
        self.model = replace(start.model, predictor="poisson") if start.simplified else start.model
        self.history = history
        self.progress = progress
        age = history.days[-1] - history.days
        self.scored = np.flatnonzero((age < SCORED_DAYS) & _is_typical(history))
        if len(self.scored) < MIN_MATCHES:
            cause = f"Tuning needs {MIN_MATCHES} recent matches, and the history has {len(self.scored)}."
            raise InputError(cause, "Use a longer history or a later date.")
        recent = np.flatnonzero(age < TIE_DAYS).tolist()
        self.extended = np.array([row for row in recent if self._had_extra_time(row)], dtype=np.int64)
        shootouts = {row: match for row in recent if (match := history.matches[row]).shootout_winner}
        self.shootouts = np.array(list(shootouts), dtype=np.int64)
        self.first_won = np.array([match.shootout_winner == match.home for match in shootouts.values()])
        self._trace = lru_cache(maxsize=12)(self._replay)

    def minimise(
        self, start: ModelSettings, names: Sequence[str], loss: Callable[[ModelSettings], float], title: str
    ) -> ModelSettings:
        """A normal prior round the untuned settings steadies those that the matches say little about."""
        from scipy.optimize import minimize

        steps = np.array([ABOUT[name]["step"] for name in names])
        untuned = np.array([getattr(self.model.settings, name) for name in names])
        bounds = (np.array([ABOUT[name]["range"] for name in names]).T - untuned) / steps

        def settings_at(point: Floats) -> ModelSettings:
            return replace(start, **dict(zip(names, (untuned + steps * point).tolist(), strict=True)))

        def objective(point: Floats) -> float:
            return loss(settings_at(point)) + float(np.square(point).sum()) / 2

        def report(point: Floats) -> None:
            if self.progress:
                score = self.outcome_loss(settings_at(point)) / RPS_TO_LIKELIHOOD / len(self.scored)
                self.progress(f"{title}: RPS {score:.5f} on {len(self.scored):,} matches")

        first = (np.array([getattr(start, name) for name in names]) - untuned) / steps
        options = _SEARCH | {"ftol": NEGLIGIBLE_GAIN / max(objective(first), 1)}
        found = minimize(
            objective, first, method="L-BFGS-B", bounds=bounds.T, callback=report, options=options
        )  # type: ignore[call-overload]
        return settings_at(found.x)

    def outcome_loss(self, settings: ModelSettings) -> float:
        chances = self._predict(settings, self.scored).outcomes()
        return RPS_TO_LIKELIHOOD * float(rps(chances, self.history.outcomes[self.scored]).sum())

    def scoreline_loss(self, settings: ModelSettings) -> float:
        return _surprise(
            self._predict(settings, self.scored).score_chances(self.history.goals_90[self.scored])
        )

    def tie_loss(self, settings: ModelSettings) -> float:
        extended = self._predict(settings, self.extended)
        first, second = np.minimum(self.history.goals - self.history.goals_90, GOALS - 1)[self.extended].T
        # [scenario, match, goals, goals]
        grids = extended.law.extra_time_grids(extended.leads, extended.paces)
        extra_time = extended.weights @ grids[:, np.arange(len(first)), first, second]
        level = self._predict(settings, self.shootouts)
        first_wins = level.weights @ level.law.shootout_chance(level.leads)
        return _surprise(extra_time) + _surprise(np.where(self.first_won, first_wins, 1 - first_wins))

    def _had_extra_time(self, row: int) -> bool:
        """The Copa América is left out, since most of its ties go straight to penalties."""
        match = self.history.matches[row]
        went_on = match.goals != match.goals_90 or match.shootout_winner is not None
        is_tie = self.model.of_clubs or self.history.knockout[row]
        return went_on and match.certain_90 and is_tie and "Copa" not in match.competition

    def _predict(self, settings: ModelSettings, rows: Ints) -> Predictions:
        traces = {rater: self._trace(rater, settings.only(rater)) for rater in self.model.raters}
        return Predictor(self.model, settings).predict(self.history, traces, rows)

    def _replay(self, rater: str, settings: ModelSettings) -> Trace:
        _, trace = rater_type(self.model, rater)().after(self.history, settings)
        return trace


def _is_typical(history: History) -> Flags:
    """[match]. Clubs are tuned for first divisions and cups, once a season has given them ratings."""
    typical = np.ones(len(history), dtype=bool)
    titles, numbers = history.competitions
    for competition in COMPETITIONS.values():
        if competition.title in titles:
            its = numbers == titles.index(competition.title)
            is_second_division = competition.country and competition.division > 1
            typical[its] = (
                False if is_second_division else history.days[its] > history.days[its][0] + DAYS_A_YEAR
            )
    return typical


def _surprise(chances: Floats) -> float:
    return -float(np.log(np.maximum(chances, SMALLEST_CHANCE)).sum())
