"""The race for top scorer: each simulated goal goes to a player by his share of his team's goals."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from poolcast.arrays import Ints

_PATHS = 1024
_MOST_TEAM_GOALS = 32
_NAMED, _UNNAMED = 8, 8
# How unnamed players divide the rest, and how far a tournament's shares stray from recent ones. Both assumed.
_UNNAMED_FALL = 0.8
_CONCENTRATION = 40.0
_NO_SCORER = 0.04  # own goals, and players who get one at most


class TopScorerModel:
    """Ways of dealing out a team's goals are drawn once, so that a world needs one look-up a team."""

    def __init__(self, shares: Sequence[Mapping[str, float]], seed: Sequence[int]) -> None:
        self._shares = [sorted(team.items(), key=lambda item: -item[1])[:_NAMED] for team in shares]
        self._seed = seed

    @cached_property
    def players(self) -> dict[str, tuple[int, int]]:
        """Each named player's team and bit, the likeliest scorers first."""
        listed = [
            (s, name, team, bit) for team, own in enumerate(self._shares) for bit, (name, s) in enumerate(own)
        ]
        players: dict[str, tuple[int, int]] = {}
        for _, name, team, bit in sorted(listed, reverse=True):
            players.setdefault(name, (team, bit))
        return players

    @cached_property
    def _dealt(self) -> tuple[Ints, Ints]:
        """[team, goals × path]: the team's best tally, and the named players who have it."""
        rng = np.random.default_rng(self._seed)
        shares = np.full((len(self._shares), _NAMED + _UNNAMED, 1), 1e-9, np.float32)
        fall = _UNNAMED_FALL ** np.arange(_UNNAMED)
        for team, own in enumerate(self._shares):
            shares[team, : len(own), 0] = [share for _, share in own]
            shares[team, _NAMED:, 0] = max(1 - shares[team].sum() - _NO_SCORER, 0.01) * fall / fall.sum()
        size = len(shares), _NAMED + _UNNAMED, _PATHS
        edges = rng.standard_gamma(_CONCENTRATION * shares, size, np.float32).cumsum(axis=1)
        edges *= (1 - _NO_SCORER) / edges[:, -1:]
        tallies = np.zeros(size, np.int8)
        best = np.zeros((len(shares), _MOST_TEAM_GOALS + 1, _PATHS), np.int8)
        leaders = np.zeros(best.shape, np.uint8)
        bits = (1 << np.arange(_NAMED, dtype=np.uint8))[:, None]
        for goals in range(1, _MOST_TEAM_GOALS + 1):
            below = (rng.random((len(shares), 1, _PATHS), np.float32) < edges).view(np.int8)
            tallies += np.diff(below, axis=1, prepend=np.int8(0))
            best[:, goals] = tallies.max(axis=1)
            leaders[:, goals] = ((tallies[:, :_NAMED] == best[:, goals, None]) * bits).sum(
                axis=1, dtype=np.uint8
            )
        return best.reshape(len(shares), -1), leaders.reshape(len(shares), -1)

    def leaders(self, team_goals: Ints, noise: Sequence[Ints]) -> tuple[Ints, Ints]:
        best, leaders = np.empty(team_goals.shape, np.int8), np.empty(team_goals.shape, np.uint8)
        for team, goals in enumerate(team_goals):
            path = np.minimum(goals, _MOST_TEAM_GOALS).astype(np.intp) * _PATHS + (noise[team] & (_PATHS - 1))
            best[team], leaders[team] = (table[team].take(path) for table in self._dealt)
        tally = best.max(axis=0)
        return tally, leaders * (best == tally)
