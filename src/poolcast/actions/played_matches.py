"""Which matches a new leaderboard holds besides those of earlier days. Of some, only the user can tell."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, timedelta
from functools import cached_property

from poolcast.contest.contest import Contest
from poolcast.contest.selectors import read_selector, round_title
from poolcast.files.errors import InputError
from poolcast.files.text import fold
from poolcast.files.wording import some_of
from poolcast.formats.structure import Fixture
from poolcast.now import now, today
from poolcast.store.points import DatedPoints
from poolcast.store.readings import last_day, match_name, played_by, reason_naming

NONE = "none"
_LENGTH_OF_A_MATCH = timedelta(hours=2)


def _has_ended(fixture: Fixture, moment: datetime) -> bool:
    if not fixture.kick_off:
        return fixture.result is not None and fixture.date == moment.date()
    if fixture.result:
        return fixture.kick_off <= moment
    return fixture.status == "scheduled" and fixture.kick_off + _LENGTH_OF_A_MATCH <= moment


class PlayedMatches:
    """For a leaderboard that is read on the `morning` of some day, or else now."""

    def __init__(self, contest: Contest, morning: date | None, stored: Sequence[DatedPoints]) -> None:
        self._contest = contest
        self._tournament = contest.tournament
        self._fixtures = contest.tournament.fixtures
        self.is_now = morning is None
        self.day = morning or today()
        self._last_day = last_day(self.day, self.is_now)
        self._earlier = [total for total in stored if total.day < self.day]

    @cached_property
    def ended_today(self) -> list[int]:
        """Going by their results, or else by the clock."""
        moment = now()
        return [
            index
            for index, fixture in enumerate(self._fixtures)
            if self.is_now and (fixture.date or date.min) >= moment.date() and _has_ended(fixture, moment)
        ]

    @cached_property
    def in_doubt(self) -> list[int]:
        """Those that have no result, and nothing to say whether they were over."""
        if (self._tournament.opening_day or date.min) > self._last_day:
            return []
        held_before = played_by(self._contest.actual, self._earlier)
        within_reach = set(self._within_reach())
        return [
            index
            for index, fixture in enumerate(self._fixtures)
            if not fixture.is_over
            and index not in held_before
            and self._may_be_over(fixture, index in within_reach)
        ]

    def _may_be_over(self, fixture: Fixture, is_within_reach: bool) -> bool:
        if fixture.status != "scheduled":
            off_since = fixture.earlier.until if fixture.earlier else None
            was_due = fixture.earlier.fixture.day if fixture.earlier else fixture.day
            return max(off_since or date.min, was_due or date.min) < self._last_day
        if fixture.day:
            return self.is_now and fixture.day == self.day and not fixture.kick_off
        return is_within_reach

    def _within_reach(self) -> Iterator[int]:
        """Matchdays may overlap, but a knockout round waits for all that comes before it."""
        is_any_ahead = False
        for indices in self._tournament.by_round.values():
            if is_any_ahead and not self._fixtures[indices[0]].in_table:
                return
            yield from indices
            ahead = [(self._fixtures[index].date or date.min) > self._last_day for index in indices]
            if all(ahead):
                return
            is_any_ahead = is_any_ahead or any(ahead)

    def name(self, index: int) -> str:
        names, pairing = self._contest.context.names, self._contest.actual.pairings.get(index)
        return names.name(pairing) if pairing else match_name(names, index)

    def in_words(self, indices: Sequence[int]) -> str:
        """`matchday 1, Japan v Iran`: a round stands for its matches, if it has several and all are there."""
        names: list[str] = []
        for of_round in self._tournament.by_round.values():
            held = [index for index in of_round if index in indices]
            is_whole = len(held) > 1 and all(
                index in held or self._fixtures[index].is_over for index in of_round
            )
            names += [round_title(self._fixtures[held[0]]).lower()] if is_whole else map(self.name, held)
        return some_of(names)

    @cached_property
    def _in_doubt_by_name(self) -> dict[str, int]:
        return {fold(self.name(index)): index for index in self.in_doubt}

    def meant_by(self, texts: Iterable[str]) -> list[int]:
        """Of those in doubt. A round or a match stands also for what has to be played before it."""
        return sorted({index for text in texts for index in self._meant_by(text)}.intersection(self.in_doubt))

    def require_telling(self, texts: Iterable[str]) -> None:
        """A round leaves out its postponed matches, which the user may have meant by it."""
        for text in texts:
            if self.in_doubt and fold(text) != NONE and not self.meant_by([text]):
                names = some_of(list(map(self.name, self.in_doubt)))
                raise InputError(f"'{text}' does not settle {names}.", f"Name the match, or say {NONE}.")

    def _meant_by(self, text: str) -> list[int]:
        if fold(text) == NONE:
            return []
        if (match := self._match_named(text)) is not None:
            return [*self._leading_to(match), match]
        if of_rounds := read_selector(text, self._contest.context).fixtures:
            return self._up_to({self._fixtures[index].round for index in of_rounds})
        raise InputError(f"'{text}' is not a match or a round.", "Write it like Spain v Japan, or MD2.")

    def _match_named(self, text: str) -> int | None:
        if fold(text) in self._in_doubt_by_name:
            return self._in_doubt_by_name[fold(text)]
        names, fixture_of = self._contest.context.names, self._contest.actual.fixture_of
        if not names.roster.find_pair(text.rpartition(":")[2]):
            return None
        fitting = [fixture_of.get(match.pairing) for match in names.fitting(text)]
        in_doubt = [index for index in fitting if index in self.in_doubt]
        index = in_doubt[0] if len(in_doubt) == 1 else fixture_of.get(names.read(text).pairing)
        if index is None:
            raise InputError(f"The pool does not know of {text} yet.", "Name its round, or its number.")
        return index

    def _up_to(self, rounds: set[str]) -> list[int]:
        """With all the earlier rounds, but not the matches that were put off."""
        order = list(self._tournament.by_round)
        so_far = order[: max(map(order.index, rounds)) + 1]
        return [
            index
            for name in so_far
            for index in self._tournament.by_round[name]
            if self._fixtures[index].status == "scheduled"
        ]

    def _leading_to(self, match: int) -> list[int]:
        fixture, pairing = self._fixtures[match], self._contest.actual.pairing
        earlier = [
            index for index in self._up_to({fixture.round}) if self._fixtures[index].round != fixture.round
        ]
        if not fixture.in_table:
            return earlier
        return [index for index in earlier if not set(pairing(index) or ()).isdisjoint(pairing(match) or ())]

    def reason(self, said: Sequence[int]) -> str:
        """For the totals' rows."""
        answers = self._tournament.answers
        todays = [name for name in answers if self.is_now and (answers[name].day or date.min) >= self.day]
        return reason_naming(self._contest.actual, [*self.ended_today, *said], todays, self.is_now)
