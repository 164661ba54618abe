"""What picks can be expected to earn, from the chances of each fact's values."""

from collections.abc import Callable, Iterable
from functools import cached_property

import numpy as np

from poolcast.arrays import Floats
from poolcast.contest.bets import Bet
from poolcast.contest.contest import Contest
from poolcast.contest.facts import Fact
from poolcast.contest.keys import Key
from poolcast.contest.picks import Crowd, Entry, Picks, Seats
from poolcast.formats.worlds import Worlds


class ExpectedPoints:
    """A match whose teams are known is valued exactly. Worlds are simulated once something else needs them."""

    def __init__(self, contest: Contest, simulate: Callable[[], Worlds], crowd: Crowd) -> None:
        self.contest = contest
        self._simulate = simulate
        self.crowd = crowd
        self._samples: dict[int, Worlds] = {}
        self._distributions: dict[Fact, Floats] = {}
        self._expected: dict[Bet, float] = {}

    @cached_property
    def worlds(self) -> Worlds:
        return self._simulate()

    def sample(self, size: int) -> Worlds:
        """The first so many worlds, kept so that what is worked out about them is not lost."""
        return self._samples.setdefault(size, self.worlds.take(slice(size)))

    def distribution(self, fact: Fact) -> Floats:
        """The chance of each value up to the highest that came up, then that of NOTHING."""
        if fact not in self._distributions:
            self._distributions[fact] = self._new_distribution(fact)
        return self._distributions[fact]

    def _new_distribution(self, fact: Fact) -> Floats:
        if (exact := fact.exact_chances(self.contest.forecast)) is not None:
            return np.append(exact, 0)
        worlds = self.worlds
        is_rare = fact.is_rare(self.contest.actual)
        values = fact.occurrences(worlds).values if is_rare else fact.values(worlds)
        counts = np.bincount(values[values >= 0] if values.min(initial=0) < 0 else values)
        return np.append(counts, len(worlds) - counts.sum()) / len(worlds)

    def expected(self, bet: Bet) -> float:
        if (known := self._expected.get(bet)) is None:
            known = self._expected[bet] = bet.expected(self.distribution(bet.fact)[:-1])
        return known

    def chance(self, bet: Bet) -> float:
        if bet.prize:
            return self.expected(bet) / bet.prize
        chances = self.distribution(bet.fact)[:-1]
        if bet.hit is None:
            return float(chances @ (bet.pays.points[: len(chances)] > 0))
        return float(chances[bet.hit]) if bet.hit < len(chances) else 0.0

    def worth(self, entry: Entry, keys: Iterable[Key] | None = None) -> float:
        """The expected points of some of an entry's picks, or of all; negated where the lowest score wins."""
        total = 0.0
        for pick_bet in self.contest.pick_bets(entry, self.crowd, keys):
            total += self.expected(pick_bet.bet)
        return self.contest.sign * total

    def worth_of(self, picks: Picks, seats: Seats | None = None) -> float:
        return self.worth(Entry("", picks, seats or {}))
