"""Sequential offence-defence ratings: A is expected to score A's offence times B's defence."""

from datetime import date
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.ratings.history import History, MatchKind
from poolcast.ratings.models.rater import Levels, Trace, certain_levels, certain_trace
from poolcast.ratings.models.settings import ModelSettings

NEWCOMER = 1.15


class OffenceDefence(NamedTuple):
    offence: Floats = np.zeros(0)
    """[team]"""
    defence: Floats = np.zeros(0)
    """[team]"""

    def after(self, history: History, settings: ModelSettings) -> tuple["OffenceDefence", Trace]:
        newcomers = [NEWCOMER] * (len(history.teams) - len(self.offence))
        offence = self.offence.tolist() + newcomers
        defence = self.defence.tolist() + newcomers
        smoothing = settings.odm_smoothing
        rates = settings.odm_rate * np.where(
            history.kinds == MatchKind.FRIENDLY, settings.odm_friendly_factor, 1
        )
        home_factors = np.exp(settings.odm_home * history.host)
        columns = *history.sides.T, *(history.goals_90.T + smoothing), rates, home_factors
        earlier: list[float] = []
        for a, b, scored, conceded, rate, home in zip(*(column.tolist() for column in columns), strict=True):
            earlier += offence[a], defence[a], offence[b], defence[b]
            # The post-match rating is the old one times goals over expected goals; the new one blends them.
            first = 1 - rate + rate * scored / (offence[a] * defence[b] * home + smoothing)
            second = 1 - rate + rate * conceded / (offence[b] * defence[a] / home + smoothing)
            offence[a] *= first
            defence[b] *= first
            offence[b] *= second
            defence[a] *= second
        mornings = np.array(earlier).reshape(-1, 2)[history.first_of_day]
        strength, openness = _rotate(mornings[..., 0], mornings[..., 1])
        trace = certain_trace(strength, openness.sum(axis=1))
        return OffenceDefence(np.array(offence), np.array(defence)), trace

    def only(self, teams: Ints) -> "OffenceDefence":
        return OffenceDefence(self.offence[teams], self.defence[teams])

    def joined_by(self, blend: Floats) -> "OffenceDefence":
        def extended(ratings: Floats) -> Floats:
            return np.append(ratings, NEWCOMER + blend @ (ratings - NEWCOMER))

        return OffenceDefence(extended(self.offence), extended(self.defence))

    def levels(self, settings: ModelSettings, on: date | None) -> Levels:
        return certain_levels(*_rotate(self.offence, self.defence))


def _rotate(offence: Floats, defence: Floats) -> tuple[Floats, Floats]:
    return np.log(offence / defence) / 2, np.log(offence * defence) / 2
