"""What a rulebook says that a right outcome earns in single matches."""

from poolcast.contest.context import Context
from poolcast.formats.structure import TABLE_STAGE, Pairing

ByOutcome = tuple[float, ...]
_UNPRICED = (0.0, 0.0, 0.0)


class MatchPrices:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._by_match: dict[Pairing, ByOutcome] = {}
        self._in_any_knockout: dict[tuple[int, int], ByOutcome] = {}

    def add(self, name: str, prices: ByOutcome) -> None:
        """They hold for the match that is named and, without a stage, for any knockout between the two."""
        for match in self._context.names.fitting(name):
            self._by_match[match.pairing] = prices[::-1] if match.turned else prices
        if ":" not in name and (pair := self._context.roster.find_pair(name)):
            first, second = map(self._context.team_named, pair)
            self._in_any_knockout[first, second] = prices
            self._in_any_knockout.setdefault((second, first), prices[::-1])

    def of(self, match: Pairing) -> ByOutcome:
        """With the teams in the pairing's order."""
        if match in self._by_match:
            return self._by_match[match]
        return _UNPRICED if match.stage == TABLE_STAGE else self._in_any_knockout.get(match.teams, _UNPRICED)

    def of_fixture(self, index: int) -> ByOutcome:
        """With the home team first. Nothing is priced while the teams are unknown."""
        if not (match := self._context.actual.pairings.get(index)):
            return _UNPRICED
        return self.of(match)[::-1] if self._context.is_listed_turned(match) else self.of(match)

    def highest(self, index: int) -> float:
        """The most that a fixture can earn, whoever turns out to play in it."""
        if index in self._context.actual.pairings:
            return max(self.of_fixture(index))
        return max(map(max, (*self._by_match.values(), *self._in_any_knockout.values())), default=0)
