"""What picks can be expected to earn, from how often each fact takes each value."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from poolcast.contest.contest import Contest
from poolcast.contest.facts import Bet, Fact
from poolcast.contest.picks import Crowd, Entry, Key, Picks
from poolcast.formats.worlds import Worlds


class ExpectedPoints:
    def __init__(self, contest: Contest, worlds: Worlds, crowd: Crowd) -> None:
        self.contest, self.worlds, self.crowd = contest, worlds, crowd
        self._samples: dict[int, Worlds] = {}
        self._spreads: dict[Fact, NDArray[np.float64]] = {}
        self._expected: dict[tuple[Fact, int], tuple[float, Bet]] = {}

    def sample(self, size: int) -> Worlds:
        """The first so many worlds, kept so that what is worked out about them is not lost."""
        return self._samples.setdefault(size, self.worlds.take(slice(size)))

    def spread(self, fact: Fact) -> NDArray[np.float64]:
        """The chance of each value up to the highest that came up, then that of NOTHING."""
        if fact not in self._spreads:
            values = fact.values(self.worlds)
            counts = np.bincount(values[values >= 0] if values.min() < 0 else values)
            self._spreads[fact] = np.append(counts, len(values) - counts.sum()) / len(values)
        return self._spreads[fact]

    def expected(self, bet: Bet) -> float:
        known = self._expected.get((bet.fact, id(bet.pays)))
        if known is None:
            spread = self.spread(bet.fact)[:-1]
            # The bet is kept so that its table's id cannot pass to another.
            known = self._expected[bet.fact, id(bet.pays)] = float(spread @ bet.pays[: len(spread)]), bet
        return known[0]

    def chance(self, bet: Bet) -> float:
        spread = self.spread(bet.fact)[:-1]
        if bet.hit is None:
            return float(spread @ (bet.pays[: len(spread)] > 0))
        return float(spread[bet.hit]) if bet.hit < len(spread) else 0.0

    def worth(self, entry: Entry, keys: Iterable[Key] | None = None) -> float:
        """The expected points of some of an entry's picks, or of all; negated where the lowest score wins."""
        pick_bets = (
            pick_bet
            for key in (entry.picks if keys is None else keys)
            for pick_bet in self.contest.pick_bets_of(key, entry, self.crowd)
        )
        return self.contest.sign * sum(self.expected(pick_bet.bet) for pick_bet in pick_bets)

    def worth_of(self, picks: Picks, seats: dict[tuple[str, int], int] | None = None) -> float:
        return self.worth(Entry("", picks, seats or {}))
