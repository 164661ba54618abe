"""The race for top scorer: from the tallies so far, each further goal goes to a player by share."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poolcast.arrays import Ints
from poolcast.files.wording import counted
from poolcast.formats.worlds import TopScorers
from poolcast.simulation.dice import random_bits

MOST_GOALS = 32
"""Of a player, and of a team in its matches to come."""
NAMED = 8
"""The players a team whose chances are followed: a byte has a bit for each."""
CONCENTRATION = 12.0
"""A player's share before the tournament weighs as much as this many of the team's goals in it."""
NO_SCORER = 0.04
"""Own goals, and players who get one at most."""
_PLAYERS = 2 * NAMED
_MOST_PATHS = 4096  # fewer leave a long shot's chance to a handful of paths
_FEWEST_PATHS = 512
_BITS = (1 << np.arange(NAMED, dtype=np.uint8))[:, None]
_DRAWS = 1 << 16
_UNNAMED_FALL = 0.8  # each unnamed player's share against the last one's; assumed
_NEWCOMER_SHARE = 0.02


TYPE_THEM_AGAIN = "Those tallies do not count until they are typed again."


class GoalsSoFar(NamedTuple):
    """One team's goals in the tournament."""

    total: int = 0
    tallies: Mapping[str, int] = {}
    unexplained: Sequence[frozenset[str]] = ()
    """For each goal that no tally accounts for, the players who are known not to have scored it."""
    overstated: str = ""
    """Why its typed tallies are left out, if they are."""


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
    """One team's. Both are [further goals, path]."""

    best: Ints
    """The highest tally in the team."""
    leaders: Ints
    """The named players who have it, as bits."""


def possible_scorers(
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
        self,
        scorers_by_team: Sequence[Sequence[Player]],
        so_far: Sequence[GoalsSoFar],
        seed: Sequence[int],
        runs: int,
    ) -> None:
        self._scorers_by_team = scorers_by_team
        self._so_far = so_far
        self._seed = seed
        self._paths = min(max(runs // 4, _FEWEST_PATHS), _MOST_PATHS)

    @cached_property
    def players(self) -> dict[str, tuple[int, int]]:
        """Each named player's team and bit, the most promising first."""
        seated = [
            (player, (team, bit))
            for team, players in enumerate(self._scorers_by_team)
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
        return self._scorers_by_team[team][bit].goals

    def is_beaten(self, name: str, playing: Collection[int]) -> bool:
        """Whether the player ends behind someone, given the teams that may still be `playing`."""
        team, _ = self.players[name]
        may_be_theirs = sum(name not in ruled_out for ruled_out in self._so_far[team].unexplained)
        return team not in playing and self.tally(name) + may_be_theirs < self._best_tally

    @cached_property
    def _best_tally(self) -> int:
        return max(player.goals for players in self._scorers_by_team for player in players)

    @property
    def notes(self) -> list[str]:
        """What must be said beside any figure that rests on the race."""
        unexplained = sum(len(team.unexplained) for team in self._so_far)
        overstated = [f"{team.overstated} {TYPE_THEM_AGAIN}" for team in self._so_far if team.overstated]
        if not unexplained:
            return overstated
        total = sum(team.total for team in self._so_far)
        return [
            *overstated,
            f"Top scorer: it is not known who scored {unexplained} of the {counted(total, 'goal')} so far, so "
            "those are dealt out by chance. Give the leaders' goals with 'poolcast scorers', or G in the app.",
        ]

    @cached_property
    def _deals(self) -> list[Deals]:
        rng = np.random.default_rng(self._seed)
        teams = zip(self._scorers_by_team, self._so_far, strict=True)
        return [_deal(players, so_far, self._paths, rng) for players, so_far in teams]

    def leaders(self, team_goals: Ints, noise: Sequence[Ints]) -> TopScorers:
        """From team_goals[team, world] in the whole tournament, and 16 random bits for each."""
        best = np.empty(team_goals.shape, np.int8)
        leaders = np.empty(team_goals.shape, np.uint8)
        for team, (goals, deals) in enumerate(zip(team_goals, self._deals, strict=True)):
            further = (goals - self._so_far[team].total).clip(0, MOST_GOALS).astype(np.intp)
            deal = further * self._paths + noise[team] % self._paths
            best[team] = deals.best.take(deal)
            leaders[team] = deals.leaders.take(deal)
        top_tally = best.max(axis=0)
        return TopScorers(top_tally, leaders * (best == top_tally))


def _deal(players: Sequence[Player], so_far: GoalsSoFar, paths: int, rng: np.random.Generator) -> Deals:
    weights = np.array([[player.weight] for player in players], np.float32)
    shares = rng.standard_gamma(weights, (len(players), paths), np.float32)
    tallies = np.empty((MOST_GOALS + 1, *shares.shape), np.int8)  # [further goals, player, path]
    tallies[0] = [[player.goals] for player in players]
    for ruled_out in so_far.unexplained[: 2 * MOST_GOALS]:
        may_have = np.array([[player.name not in ruled_out] for player in players])
        tallies[:1] += _scorers(shares * may_have, 1, rng)
    for goals, scorer in enumerate(_scorers(shares, MOST_GOALS, rng)):
        np.add(tallies[goals], scorer, out=tallies[goals + 1])
    best = tallies.max(axis=1)
    is_leader = tallies[:, :NAMED] == best[:, None]
    leaders = (is_leader.view(np.uint8) * _BITS).sum(axis=1, dtype=np.uint8)
    return Deals(best.clip(max=MOST_GOALS), leaders * (best > 0))


def _scorers(shares: NDArray[np.float32], goals: int, rng: np.random.Generator) -> Ints:
    """[goal, player, path]: 1 for the player who scores it, if any does, by shares[player, path]."""
    edges = np.zeros((len(shares) + 1, shares.shape[1]), np.float32)
    for player, share in enumerate(shares):  # Many times faster than cumsum along the first axis.
        np.add(edges[player], share, out=edges[player + 1])
    edges *= (1 - NO_SCORER) * _DRAWS / np.maximum(edges[-1], 1e-30)
    draws = random_bits(rng, goals * shares.shape[1]).reshape(goals, 1, -1)
    is_past = (draws >= edges.astype(np.uint16)).view(np.int8)
    return np.asarray(is_past[:, :-1] - is_past[:, 1:])
