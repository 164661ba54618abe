"""From ratings to leads and paces, for a tournament's teams and for the matches of a history."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import log
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.ratings.history import History, MatchKind
from poolcast.ratings.models.elo import ELO_SCALE
from poolcast.ratings.models.law import ScoreLaw
from poolcast.ratings.models.model import Model
from poolcast.ratings.models.rater import Levels, Trace
from poolcast.ratings.models.settings import ModelSettings
from poolcast.ratings.models.strengths import Strengths, scenarios

# With these two, a lead means about the same chances under the ordered logit, Elo and the Poisson law.
LOGIT_SLOPE = 2.7
ELO_PER_LEAD = 430.0


class Predictions(NamedTuple):
    """Forecasts of matches, each as a few weighted scenarios."""

    law: ScoreLaw
    weights: Floats
    """[scenario]"""
    leads: Floats
    """[scenario, match]"""
    paces: Floats
    """[scenario, match]"""

    def outcomes(self) -> Floats:
        """[match, 3]"""
        return np.tensordot(self.weights, self.law.outcomes(self.leads, self.paces), axes=1)

    def score_chances(self, goals: Ints) -> Floats:
        """[match]: the chance of `goals[match, side]`."""
        return self.weights @ self.law.score_chances(self.leads, self.paces, goals)


@dataclass(frozen=True)
class Predictor:
    model: Model
    settings: ModelSettings

    @property
    def simplified(self) -> bool:
        return self.model.predictor == "expected"

    @property
    def elo_per_lead(self) -> float:
        if self.model.raters == ("elo",):
            return ELO_SCALE / max(self.settings.elo_weight, 1e-9)
        return ELO_PER_LEAD

    @property
    def law(self) -> ScoreLaw:
        settings = self.settings
        slopes = {"poisson": 0, "logit": LOGIT_SLOPE, "expected": log(10) * self.elo_per_lead / ELO_SCALE}
        return ScoreLaw(
            shared_goals=settings.shared_goals,
            draw_boost=settings.draw_boost,
            goalless_boost=settings.goalless_boost,
            rout_damping=settings.rout_damping,
            logit_slope=slopes[self.model.predictor],
            draw_margin=settings.draw_margin if self.model.predictor == "logit" else 0,
            knockout_pace=settings.knockout_pace,
            extra_time_pace=settings.extra_time_pace,
            shootout_slope=settings.shootout_slope,
            simplified=self.simplified,
        )

    def ratings(self, strengths: Mapping[str, Floats]) -> Floats:
        """The raters' strengths as one figure on the Elo scale."""
        if self.model.raters == ("elo",):
            return self.settings.start_rating + ELO_SCALE * strengths["elo"]
        blend = sum(self._weights(rater)[0] * strength for rater, strength in strengths.items())
        return np.asarray(self.settings.start_rating + ELO_PER_LEAD * blend)

    def strength_of(self, ratings: Floats) -> Floats:
        """Ratings on the Elo scale, as strengths in leads."""
        return (ratings - self.settings.start_rating) / self.elo_per_lead

    def strengths(self, teams: tuple[str, ...], levels: Mapping[str, Levels]) -> Strengths:
        settings = self.settings
        terms = 2 * len(teams)
        means = np.zeros(terms)
        covariance = np.zeros((terms, terms))
        drift = np.zeros(terms)
        for rater, level in levels.items():
            weights = np.repeat(self._weights(rater), len(teams))
            means += weights * np.concatenate([level.strength, level.openness])
            covariance += np.outer(weights, weights) * level.covariance
            drift += weights**2 * level.yearly_drift
        strength, openness = means.reshape(2, -1)
        openness += (settings.pace + settings.finals_pace) / 2
        home_lead, home_pace = self._home([level.home for level in levels.values()])
        return Strengths(
            teams, strength, openness, covariance, self.law, self.elo_per_lead, home_lead, home_pace, drift
        )

    def predict(self, history: History, traces: Mapping[str, Trace], rows: slice | Ints) -> Predictions:
        settings = self.settings
        host = history.host[rows]
        kinds = history.kinds[rows]
        home_lead, home_pace = self._home([trace.home[rows] for trace in traces.values()])
        lead = np.asarray(home_lead * host)
        pace = (
            settings.pace
            + home_pace * np.abs(host)
            + settings.friendly_pace * (kinds == MatchKind.FRIENDLY)
            + settings.finals_pace * (kinds == MatchKind.FINALS)
            + settings.knockout_pace * history.knockout[rows]
        )
        covariance = np.zeros((len(host), 2, 2))
        steeper = (kinds == MatchKind.QUALIFIER) & (not self.simplified)
        slopes = np.where(steeper[:, None], [settings.qualifier_slope, 1], 1)
        for rater, trace in traces.items():
            weights = slopes * self._weights(rater)
            lead += weights[:, 0] * (trace.strength[rows] @ [1, -1])
            pace = pace + weights[:, 1] * trace.pace[rows]
            covariance += weights[:, :, None] * weights[:, None, :] * trace.covariance[rows]
        return Predictions(self.law, *scenarios(lead, np.asarray(pace), covariance))

    def _home(self, learnt: list[Floats]) -> tuple[Floats, float]:
        """The lead and the pace that a team's home ground adds, given what the raters have learnt."""
        lead = self.settings.home_lead + np.sum(learnt, axis=0)
        return (np.zeros_like(lead), 0) if self.simplified else (lead, self.settings.home_pace)

    def _weights(self, rater: str) -> Floats:
        """Of a rater's strength and of its openness."""
        settings = self.settings
        return np.array(
            [settings.elo_weight if rater == "elo" else settings.goal_weight, settings.openness_weight]
        )
