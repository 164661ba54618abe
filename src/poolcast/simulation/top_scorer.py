"""The race for top scorer: from the tallies so far, each further goal goes to a player by share."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poolcast.arrays import Ints
from poolcast.files.text import counted
from poolcast.formats.worlds import TopScorers

MOST_GOALS = 32
"""Of a player, and of a team in its matches to come."""
NAMED = 8
"""The players a team whose chances are followed: a byte has a bit for each."""
CONCENTRATION = 12.0
"""A player's share before the tournament weighs as much as this many of the team's goals in it."""
NO_SCORER = 0.04
"""Own goals, and players who get one at most."""
_PLAYERS = 2 * NAMED
_PATHS = 4096  # fewer leave a long shot's chance to a handful of paths
_BITS = np.array([1 << player if player < NAMED else 0 for player in range(_PLAYERS + 1)], np.uint8)
_UNNAMED_FALL = 0.8  # each unnamed player's share against the last one's; assumed
_NEWCOMER_SHARE = 0.02


class GoalsSoFar(NamedTuple):
    """One team's goals in the tournament."""

    total: int = 0
    tallies: Mapping[str, int] = {}
    unexplained: Sequence[frozenset[str]] = ()
    """For each goal that no tally accounts for, the players who are known not to have scored it."""


class Player(NamedTuple):
    name: str
    """Empty for one who has not scored lately."""
    goals: int
    weight: float
    """The Dirichlet parameter of the player's share of the goals to come."""

    @property
    def promise(self) -> float:
        return self.goals + self.weight / 2


class Deals(NamedTuple):
    """Both [team, further goals × path]."""

    best: Ints
    """The highest tally in the team."""
    leaders: Ints
    """The named players who have it, as bits."""


def line_up(
    shares: Mapping[str, float], tallies: Mapping[str, int], absent: Collection[str] = ()
) -> list[Player]:
    """A team's possible scorers, the most promising first. An absent player keeps the goals scored."""
    prior = {name: _NEWCOMER_SHARE for name, goals in tallies.items() if goals} | dict(shares)
    players = [
        Player(
            name, tallies.get(name, 0), 0 if name in absent else CONCENTRATION * share + tallies.get(name, 0)
        )
        for name, share in prior.items()
    ]
    players = sorted(players, key=lambda player: -player.promise)[: _PLAYERS - 2]
    fall = _UNNAMED_FALL ** np.arange(_PLAYERS - len(players))
    taken = sum(prior[player.name] for player in players if player.weight)
    rest = max(1 - NO_SCORER - taken, 0.01) * fall / fall.sum()
    return players + [Player("", 0, CONCENTRATION * share) for share in rest.tolist()]


class TopScorerModel:
    """Ways of dealing out a team's goals are drawn once, so that a world needs one look-up a team."""

    def __init__(
        self, line_ups: Sequence[Sequence[Player]], so_far: Sequence[GoalsSoFar], seed: Sequence[int]
    ) -> None:
        self._line_ups = line_ups
        self._so_far = so_far
        self._seed = seed

    @cached_property
    def players(self) -> dict[str, tuple[int, int]]:
        """Each named player's team and bit, the most promising first."""
        seated = [
            (player, (team, bit))
            for team, players in enumerate(self._line_ups)
            for bit, player in enumerate(players[:NAMED])
            if player.name
        ]
        players: dict[str, tuple[int, int]] = {}
        for player, seat in sorted(seated, key=lambda pair: -pair[0].promise):
            players.setdefault(player.name, seat)
        return players

    def tally(self, name: str) -> int:
        """The goals that the player is known to have."""
        team, bit = self.players[name]
        return self._line_ups[team][bit].goals

    def is_beaten(self, name: str, playing: Collection[int]) -> bool:
        """Whether the player ends behind someone, given the teams that may still be `playing`."""
        team, _ = self.players[name]
        may_be_theirs = sum(name not in ruled_out for ruled_out in self._so_far[team].unexplained)
        return team not in playing and self.tally(name) + may_be_theirs < self._best_tally

    @cached_property
    def _best_tally(self) -> int:
        return max(player.goals for players in self._line_ups for player in players)

    @property
    def notes(self) -> list[str]:
        """What must be said beside any figure that rests on the race."""
        unexplained = sum(len(team.unexplained) for team in self._so_far)
        if not unexplained:
            return []
        total = sum(team.total for team in self._so_far)
        return [
            f"Top scorer: it is not known who scored {unexplained} of the {counted(total, 'goal')} so far, so "
            "those are dealt out by chance. Give the leaders' goals with 'poolcast scorers', or G in the app."
        ]

    @cached_property
    def _deals(self) -> Deals:
        rng = np.random.default_rng(self._seed)
        weights = np.array([[player.weight for player in team] for team in self._line_ups], np.float32)
        shares = rng.standard_gamma(weights[..., None], (*weights.shape, _PATHS), np.float32)
        tallies = self._opening_tallies(shares, rng)  # [team, player, path]
        edges = _edges(shares)
        best = tallies.max(axis=1)  # [team, path]
        is_leader = (tallies[:, :NAMED] == best[:, None]) & (best[:, None] > 0)
        leaders = np.packbits(is_leader, axis=1, bitorder="little")[:, 0]
        bests = [best]
        leaders_by_goals = [leaders]
        for _ in range(MOST_GOALS):
            scorer = _scorer(edges, rng)
            tally = _credit(tallies, scorer)
            bit = _BITS.take(scorer)
            leaders = leaders * (tally <= best) | bit * (tally >= best)
            best = np.maximum(best, tally)
            bests.append(best)
            leaders_by_goals.append(leaders)
        return Deals(np.hstack(bests).clip(max=MOST_GOALS), np.hstack(leaders_by_goals))

    def _opening_tallies(self, shares: NDArray[np.float32], rng: np.random.Generator) -> Ints:
        """[team, player, path]: the known tallies, with the unexplained goals dealt out."""
        known = np.array([[player.goals for player in team] for team in self._line_ups], np.int8)
        tallies = known[..., None].repeat(_PATHS, axis=2)
        for team, (players, so_far) in enumerate(zip(self._line_ups, self._so_far, strict=True)):
            for ruled_out in so_far.unexplained[: 2 * MOST_GOALS]:
                may_have = np.array([player.name not in ruled_out for player in players])
                edges = _edges(shares[team : team + 1] * may_have[:, None])
                _credit(tallies[team : team + 1], _scorer(edges, rng))
        return tallies

    def leaders(self, team_goals: Ints, noise: Sequence[Ints]) -> TopScorers:
        """From team_goals[team, world] in the whole tournament."""
        best = np.empty(team_goals.shape, np.int8)
        leaders = np.empty(team_goals.shape, np.uint8)
        for team, goals in enumerate(team_goals):
            further = (goals - self._so_far[team].total).clip(0, MOST_GOALS).astype(np.intp)
            deal = further * _PATHS + (noise[team] & (_PATHS - 1))
            best[team] = self._deals.best[team].take(deal)
            leaders[team] = self._deals.leaders[team].take(deal)
        top_tally = best.max(axis=0)
        return TopScorers(top_tally, leaders * (best == top_tally))


def _edges(shares: NDArray[np.float32]) -> NDArray[np.float32]:
    """[team, player, path]: where each player's part of the unit interval ends."""
    edges = shares.copy()
    for player in range(1, _PLAYERS):  # Many times faster than cumsum along a middle axis.
        edges[:, player] += edges[:, player - 1]
    total = np.maximum(edges[:, -1:], 1e-30)
    edges *= 1 - NO_SCORER
    edges /= total
    return edges


def _scorer(edges: NDArray[np.float32], rng: np.random.Generator) -> Ints:
    """[team, path]: the player who scores one goal, or one past the last for no contender."""
    draws = rng.random(edges[:, :1].shape, np.float32)
    return np.asarray((draws >= edges).view(np.uint8).sum(axis=1, dtype=np.uint8))


def _credit(tallies: Ints, scorer: Ints) -> Ints:
    """Add the goals to tallies[team, player, path], and give each scorer's new tally [team, path], or -1."""
    scored = (scorer[:, None] == np.arange(_PLAYERS, dtype=np.uint8)[:, None]).view(np.int8)
    tallies += scored
    return np.asarray((tallies * scored).max(axis=1) - (scorer == _PLAYERS))
