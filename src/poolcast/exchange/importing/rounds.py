"""Which round a pick is about, going by when it was made."""

from datetime import date, datetime
from functools import cache

from poolcast.exchange.importing.meaning.questions import Questions
from poolcast.exchange.importing.shares import most
from poolcast.formats.match_names import NamedMatch


class Rounds:
    """`handed_in` is for the picks that bear no time."""

    def __init__(self, questions: Questions, handed_in: datetime) -> None:
        self._names = questions.matches
        self._fixtures = questions.tournament.fixtures
        self._clock = questions.contest.clock
        self.handed_in = handed_in
        self._members = questions.tournament.by_round
        self._in_order = sorted(self._members, key=self._usual_day)
        self.due_at = cache(self._due_at)

    def _day(self, index: int) -> date:
        return self._fixtures[index].date or date.max

    def _usual_day(self, name: str) -> date:
        """The median, since a match may have been moved. Rounds without dates keep the order of the list."""
        days = sorted(map(self._day, self._members[name]))
        return days[(len(days) - 1) // 2]

    def place(self, name: str) -> int:
        return self._in_order.index(name)

    def of(self, match: NamedMatch) -> str | None:
        index = self._names.actual.fixture_of.get(match.pairing)
        return None if index is None else self._fixtures[index].round

    def matches(self, name: str) -> list[NamedMatch]:
        """Those whose teams are known."""
        return list(filter(None, map(self._names.of_fixture, self._members.get(name, ()))))

    def has_begun(self, match: NamedMatch, stamp: datetime | None) -> bool:
        return self._has_begun(self._names.actual.fixture_of[match.pairing], stamp)

    def _has_begun(self, index: int, stamp: datetime | None) -> bool:
        moment = self._clock.zoned(stamp or self.handed_in)
        return self._clock.has_passed(self._clock.of_match("match", index), moment)

    def _due_at(self, stamp: datetime | None) -> str | None:
        """A round is due until its last match starts, unless that is put off until after the next round."""
        begun = [
            place
            for place, name in enumerate(self._in_order)
            if most(self._has_begun(index, stamp) for index in self._members[name])
        ]
        latest = max(begun, default=0)
        coming = [
            index
            for name in self._in_order[latest : latest + 2]
            for index in self._members[name]
            if not self._has_begun(index, stamp) and self._fixtures[index].status != "postponed"
        ]
        return self._fixtures[min(coming, key=self._day)].round if coming else None
