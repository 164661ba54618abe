"""What picks can be expected to earn, from how often each fact takes each value."""

from collections.abc import Iterable

import numpy as np

from poolcast.arrays import Floats
from poolcast.contest.bets import Bet
from poolcast.contest.contest import Contest
from poolcast.contest.facts import Fact
from poolcast.contest.keys import Key
from poolcast.contest.picks import Crowd, Entry, Picks, Seats
from poolcast.formats.worlds import Worlds


class ExpectedPoints:
    def __init__(self, contest: Contest, worlds: Worlds, crowd: Crowd) -> None:
        self.contest = contest
        self.worlds = worlds
        self.crowd = crowd
        self._samples: dict[int, Worlds] = {}
        self._distributions: dict[Fact, Floats] = {}
        self._expected: dict[Bet, float] = {}

    def sample(self, size: int) -> Worlds:
        """The first so many worlds, kept so that what is worked out about them is not lost."""
        return self._samples.setdefault(size, self.worlds.take(slice(size)))

    def distribution(self, fact: Fact) -> Floats:
        """The chance of each value up to the highest that came up, then that of NOTHING."""
        if fact not in self._distributions:
            values = fact.values(self.worlds)
            counts = np.bincount(values[values >= 0] if values.min() < 0 else values)
            self._distributions[fact] = np.append(counts, len(values) - counts.sum()) / len(values)
        return self._distributions[fact]

    def expected(self, bet: Bet) -> float:
        if (known := self._expected.get(bet)) is None:
            chances = self.distribution(bet.fact)[:-1]
            known = self._expected[bet] = float(chances @ bet.pays.points[: len(chances)])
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
