"""Elo ratings. They learn from the score after extra time, as eloratings.net does."""

from datetime import date
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.ratings.clubs.competitions import COMPETITIONS
from poolcast.ratings.history import History, MatchKind
from poolcast.ratings.models.rater import Levels, Trace, certain_levels, certain_trace
from poolcast.ratings.models.settings import ModelSettings

# A lead of this many points means odds of ten to one.
ELO_SCALE = 400


class Elo(NamedTuple):
    gained: Floats = np.zeros(0)
    """[team]: the points above the start rating."""

    def after(self, history: History, settings: ModelSettings) -> tuple["Elo", Trace]:
        ratings = self.gained.tolist() + _first_ratings(history)[len(self.gained) :]
        difference = history.goals[:, 0] - history.goals[:, 1]
        match_ks = _k_factors(history, settings) * _margins(np.abs(difference), settings)
        results = (1 + np.sign(difference)) / 2
        hosts = np.ones(len(history)) if settings.home_at_neutral else history.host
        columns = *history.sides.T, match_ks, results, settings.home_advantage * hosts
        earlier: list[float] = []
        for a, b, k, result, advantage in zip(*(column.tolist() for column in columns), strict=True):
            first, second = ratings[a], ratings[b]
            earlier += first, second
            # Only absurd settings reach the cap, which keeps the power finite.
            deficit = min((second - first - advantage) / ELO_SCALE, 100)
            change = k * (result - 1 / (1 + 10**deficit))
            ratings[a], ratings[b] = first + change, second - change
        strength = np.array(earlier)[history.first_of_day] / ELO_SCALE
        return Elo(np.array(ratings)), certain_trace(strength, np.zeros(len(history)))

    def only(self, teams: Ints) -> "Elo":
        return Elo(self.gained[teams])

    def joined_by(self, blend: Floats) -> "Elo":
        return Elo(np.append(self.gained, blend @ self.gained))

    def levels(self, settings: ModelSettings, on: date | None) -> Levels:
        return certain_levels(self.gained / ELO_SCALE, np.zeros_like(self.gained))


def _first_ratings(history: History) -> list[float]:
    """By team. A club starts from the level of the competition in which it is first seen."""
    levels = {competition.title: competition.entry_strength for competition in COMPETITIONS.values()}
    ratings = [0.0] * len(history.teams)
    teams, first_seen = np.unique(history.sides, return_index=True)
    for team, place in zip(teams.tolist(), first_seen.tolist(), strict=True):
        ratings[team] = ELO_SCALE * levels.get(history.matches[place // 2].competition, 0)
    return ratings


def _k_factors(history: History, settings: ModelSettings) -> Floats:
    """[match]"""

    def by_name(competition: str) -> float:
        name = competition.casefold()
        k = next((k for part, k in settings.k_by_competition if part.casefold() in name), settings.k)
        return k * (settings.qualification_factor if "qualification" in name else 1)

    names, numbers = history.competitions
    by_kind = np.ones(len(MatchKind))
    by_kind[[MatchKind.FRIENDLY, MatchKind.FINALS]] = settings.friendly_factor, settings.finals_factor
    return np.asarray(np.array([by_name(name) for name in names])[numbers] * by_kind[history.kinds])


def _margins(goals_ahead: Ints, settings: ModelSettings) -> Floats:
    """[match]: what its margin multiplies K by."""
    if settings.margin == "eloratings":
        return np.select([goals_ahead <= 1, goals_ahead == 2], [1, 1.5], 1.75 + (goals_ahead - 3) / 8)
    return np.asarray((1.0 + goals_ahead) ** (settings.margin_power if settings.margin == "power" else 0))
