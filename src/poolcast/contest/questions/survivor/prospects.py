"""Each team's chance of a win in each round, from the worlds that picks are chosen on."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.contest.keys import Team
from poolcast.contest.questions.survivor.favourites import ranking
from poolcast.contest.questions.survivor.rounds import Round
from poolcast.forecast.forecast import CHOOSING
from poolcast.formats.worlds import Worlds

_MOST_WORLDS = 16384


class Prospects:
    def __init__(self, rounds: Sequence[Round]) -> None:
        self._rounds = rounds
        self._context = rounds[0].context
        self._teams = range(len(self._context.tournament.teams))

    @cached_property
    def worlds(self) -> Worlds:
        forecast = self._context.forecast
        return forecast.simulator(CHOOSING).worlds(min(_MOST_WORLDS, forecast.settings.runs))

    @cached_property
    def by_pick(self) -> dict[Round, dict[int, float]]:
        worlds = self.worlds
        return {
            round_: {
                pick: np.count_nonzero(round_.wins(pick).values(worlds)) / len(worlds)
                for pick in round_.options
            }
            for round_ in self._rounds
        }

    @cached_property
    def better_pick(self) -> dict[Round, dict[Team, int]]:
        """The pick to make for each team, which may play twice."""
        return {
            round_: {round_.team_of(pick): pick for pick in sorted(chance_of, key=chance_of.__getitem__)}
            for round_, chance_of in self.by_pick.items()
        }

    @cached_property
    def by_team(self) -> dict[Round, Floats]:
        """[team]: by its better pick; 0 if it cannot be picked."""
        return {
            round_: np.array([self.by_pick[round_].get(picks.get(team, team), 0) for team in self._teams])
            for round_, picks in self.better_pick.items()
        }

    @cached_property
    def by_rank(self) -> dict[Round, Floats]:
        """[rank], from the biggest favourite down, in the rounds that are not paired yet."""
        unpaired = (round_ for round_ in self._rounds if round_.awaits_pairings)
        return {round_: ranking(round_, self.worlds).wins.mean(axis=1) for round_ in unpaired}

    @property
    def deciding_scores(self) -> Ints:
        """[side, world]: of the last match of the last round."""
        return self.worlds.score(self._rounds[-1].last_match, "90")
