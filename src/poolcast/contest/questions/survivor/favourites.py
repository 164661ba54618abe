"""Picking in a knockout round whose pairings are still unknown: within each world, once that has paired it."""

from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from poolcast.arrays import Flags, Ints
from poolcast.contest.facts import NOTHING, YES_OR_NO, Fact
from poolcast.contest.keys import Team
from poolcast.contest.questions.survivor.rounds import Round
from poolcast.formats.actual import Actual
from poolcast.formats.worlds import Worlds


class _Ranking(NamedTuple):
    """A round's teams, from the biggest favourite in its tie to the biggest outsider."""

    teams: Ints  # [rank, world]
    wins: Flags  # [rank, world]


_RANKINGS: WeakKeyDictionary[Worlds, dict[Round, _Ranking]] = WeakKeyDictionary()


def ranking(round_: Round, worlds: Worlds) -> _Ranking:
    known = _RANKINGS.setdefault(worlds, {})
    if round_ not in known:
        deciders = worlds.tournament.knockout[round_.stage].deciders
        sides = np.stack([worlds.sides(index) for index in deciders], axis=1)  # [side, tie, world]
        wins = sides == np.array([worlds.winner(index) for index in deciders])
        strengths = round_.context.forecast.strengths.strength[sides]
        leads = (strengths - strengths[::-1]).reshape(-1, len(worlds))
        order = np.argsort(-leads, axis=0, kind="stable")
        known[round_] = _Ranking(
            np.take_along_axis(sides.reshape(order.shape), order, axis=0),
            np.take_along_axis(wins.reshape(order.shape), order, axis=0),
        )
    return known[round_]


class _Choice(NamedTuple):
    team: Ints  # [world]
    wins: Flags  # [world]


_LATEST: WeakKeyDictionary[Worlds, dict[Round, tuple[Fact, list[_Choice]]]] = WeakKeyDictionary()
"""One run's choices, since each of its rounds needs those before it."""


@dataclass(frozen=True, eq=False)
class FavouriteWins(Fact):
    """Of the teams that someone has left, the one with `rank` bigger favourites ahead of it, or else the last."""

    round: Round
    rank: int
    named: frozenset[Team]
    """The teams that they have picked for any round."""
    before: "FavouriteWins | None"
    """Their last such choice in an earlier round."""

    def _choices(self, worlds: Worlds) -> list[_Choice]:
        """The earlier ones too."""
        latest = _LATEST.setdefault(worlds, {})
        fact, choices = latest.get(self.round, (None, []))
        if fact is not self:
            earlier = self.before._choices(worlds) if self.before else []
            choices = [*earlier, self._choice(worlds, earlier)]
            latest[self.round] = self, choices
        return choices

    def _choice(self, worlds: Worlds, earlier: list[_Choice]) -> _Choice:
        """With no team left, the list is waived and they take the favourite."""
        used = [*self.named, *(choice.team for choice in earlier)]
        ranked = ranking(self.round, worlds)
        chosen = _Choice(ranked.teams[0].copy(), ranked.wins[0].copy())
        passed_over = np.zeros(len(worlds), np.int8)
        for teams, wins in zip(*ranked, strict=True):
            is_taken = passed_over <= self.rank
            if not is_taken.any():
                break
            for team in used:
                is_taken &= teams != team
            # Arithmetic is many times faster than a masked copy.
            chosen.team[:] += is_taken * (teams - chosen.team)
            chosen.wins[:] ^= is_taken & (wins ^ chosen.wins)
            passed_over += is_taken
        return chosen

    def values(self, worlds: Worlds) -> Ints:
        return np.asarray(self._choices(worlds)[-1].wins.view(np.int8))

    def now(self, actual: Actual) -> int:
        return NOTHING

    def possible(self, actual: Actual) -> tuple[int, ...]:
        return YES_OR_NO
