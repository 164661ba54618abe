"""The one clock: when a pick closes, and whether it is open."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from functools import cache, cached_property

from poolcast.contest.rules import Rules
from poolcast.formats.structure import Fixture, Tournament
from poolcast.now import now

_DAY = timedelta(days=1)
_YEARS_WITH_LOCAL_TIME = range(1971, 3000)
_PHASE_WORDS = {
    "start": "before the first match",
    "knockouts": "before the first knockout match",
    "round": "before each round",
    "match": "before each match",
}


@dataclass(frozen=True)
class Closing:
    """When a pick closes. With only a date to go by, the two times are that day's beginning and end."""

    in_time_until: datetime | None = None
    late_from: datetime | None = None
    is_over: bool = False
    """Whether a match that closes it is known to have been played, whatever the time."""

    @property
    def moment(self) -> datetime | None:
        """In the pool's time zone; None unless it is known to the minute."""
        return self.late_from if self.late_from == self.in_time_until else None

    @property
    def day(self) -> date | None:
        if self.moment:
            return self.moment.date()
        return self.late_from and (self.late_from - timedelta(seconds=1)).date()

    def allows(self, when: datetime) -> bool | None:
        """Whether a pick made at that time was in time. None where only a person can tell."""
        if self.late_from and when >= self.late_from:
            return False
        if self.in_time_until and when < self.in_time_until:
            return True
        return None if self.late_from or self.is_over else True

    def falls_on_its_day(self, when: datetime) -> bool:
        """Where it has only a day."""
        return self.late_from is not None and self.allows(when) is None and when >= self.late_from - _DAY

    def __str__(self) -> str:
        return f"{self.moment:%Y-%m-%d %H:%M%z}" if self.moment else str(self.day or "")


def soonest(closings: Iterable[Closing]) -> Closing:
    """The closing that comes with the first of several."""
    telling = [closing for closing in closings if closing.late_from or closing.is_over]
    safe_times = [closing.in_time_until for closing in telling if closing.in_time_until]
    return Closing(
        min(safe_times) if telling and len(safe_times) == len(telling) else None,
        min((closing.late_from for closing in telling if closing.late_from), default=None),
        any(closing.is_over for closing in telling),
    )


def latest(closings: Iterable[Closing]) -> Closing:
    """The closing that comes with the last of several. It has no time if any of them has none."""
    every = list(closings)
    is_over = bool(every) and all(closing.is_over for closing in every)
    by_time = {closing.late_from: closing for closing in every}
    if not every or None in by_time:
        return Closing(is_over=is_over)
    return replace(by_time[max(filter(None, by_time))], is_over=is_over)


def _as_it_began(fixture: Fixture) -> Fixture | None:
    """A match is not played anew if it is awarded later, its score stands, or it kept its day after all."""
    if not fixture.result or not fixture.earlier:
        return None
    before = fixture.earlier.fixture
    is_awarded = fixture.status == "awarded"
    if before.status == "abandoned" and before.earlier:
        if is_awarded or fixture.date == before.earlier.until:
            begun = before.earlier.fixture
            return replace(begun, day=begun.day or before.earlier.until)
        return None
    if before.status == "postponed" and before.earlier and before.earlier.fixture.day == fixture.date:
        return before.earlier.fixture
    is_decided_later = before.day and fixture.date and before.day < fixture.date
    return before if is_awarded and is_decided_later else None


class Clock:
    """Stands at the real time, or on the morning of `day`.

    With `late`, the rulebook's deadlines are waived, and only what has been played is closed.
    """

    def __init__(self, tournament: Tournament, rules: Rules, day: date | None, late: bool = False) -> None:
        self.tournament = tournament
        self.zone = rules.timezone or tournament.zone
        self._has_own_zone = bool(rules.timezone) or isinstance(rules.deadline, datetime)
        self.late = late
        self._lead = timedelta(minutes=rules.minutes_before)
        self.present = self._morning_of(day) if day else now()
        self.of_match = cache(self._of_match)

    def zoned(self, stamp: datetime) -> datetime:
        """A form's times are the organiser's local ones, unless the rulebook sets a zone or a time of its own."""
        if stamp.tzinfo:
            return stamp
        if self._has_own_zone or stamp.year not in _YEARS_WITH_LOCAL_TIME:
            return stamp.replace(tzinfo=self.zone)
        return stamp.astimezone()

    def _midnight(self, day: date) -> datetime:
        return datetime.combine(day, time(), self.zone)

    def _morning_of(self, day: date) -> datetime:
        """Before that day's first match closes, even if it is played far to the east."""
        first_closings = [
            fixture.kick_off - self._lead - timedelta(seconds=1)
            for fixture in self.tournament.fixtures
            if fixture.kick_off and fixture.day == day
        ]
        return min([self._midnight(day), *first_closings])

    def is_open(self, closing: Closing) -> bool:
        return not closing.is_over and closing.allows(self.present) is not False

    def has_passed(self, closing: Closing, moment: datetime) -> bool:
        """Whether it is certain to have closed by then."""
        return closing.allows(moment) is False or (closing.is_over and moment >= self.present)

    def on_day(self, day: date | None, is_over: bool) -> Closing:
        if day is None or not date.min < day < date.max:
            return Closing(is_over=is_over)
        return Closing(self._midnight(day), self._midnight(day + _DAY), is_over)

    def from_as_early_as(self, day: date | None, closing: Closing) -> Closing:
        """For a result whose day is only assumed: since `day`, only a person can tell what was in time."""
        return replace(closing, in_time_until=self._midnight(day)) if day else closing

    def _at(self, moment: datetime, is_over: bool = False) -> Closing:
        local = moment.astimezone(self.zone) if moment.tzinfo else moment.replace(tzinfo=self.zone)
        return Closing(local, local, is_over)

    def _start_of(self, fixture: Fixture) -> Closing:
        played = bool(fixture.result or fixture.played_by)
        if fixture.played_by and not fixture.date:
            return self.from_as_early_as(self.tournament.opening_day, Closing(is_over=True))
        if fixture.status == "postponed" and not played:
            return Closing()
        if begun := _as_it_began(fixture):
            return replace(self._start_of(begun), is_over=True)
        if fixture.kick_off and fixture.date in (None, fixture.day, fixture.kick_off.date()):
            start = self._at(fixture.kick_off - self._lead, played)
        else:
            start = self.on_day(fixture.date, played)
        return self.from_as_early_as(fixture.result.not_before if fixture.result else None, start)

    def before_its_call_off(self, index: int) -> Closing:
        """When a match closed, if it was abandoned or put off only afterwards. That reopens no round."""
        fixture = self.tournament.fixtures[index]
        if not (due := fixture.was_due) or not fixture.announced:
            return Closing()
        closing = self._at(due - self._lead) if isinstance(due, datetime) else self.on_day(due, False)
        if fixture.status == "abandoned":
            return replace(closing, is_over=True)
        return closing if closing.allows(fixture.announced) is False else Closing()

    @cached_property
    def _starts(self) -> list[Closing]:
        return [self._start_of(fixture) for fixture in self.tournament.fixtures]

    @cached_property
    def _as_deadlines(self) -> list[Closing]:
        """The starts as they close other picks. A match that has lost its date may have closed those already."""
        return [
            start if fixture.date or fixture.is_over else soonest([start, self.before_its_call_off(index)])
            for index, (fixture, start) in enumerate(zip(self.tournament.fixtures, self._starts, strict=True))
        ]

    @property
    def last_moments(self) -> list[datetime | date | None]:
        """When each match and each answered question closes. With the rulebook, they fix every deadline."""
        answers = self.tournament.answers.values()
        return [*(start.late_from for start in self._starts), *(answer.day for answer in answers)]

    @cached_property
    def _rounds(self) -> dict[str, Closing]:
        starts: dict[str, list[Closing]] = {}
        for fixture, start in zip(self.tournament.fixtures, self._as_deadlines, strict=True):
            starts.setdefault(fixture.round, []).append(start)
        return {name: soonest(of_round) for name, of_round in starts.items()}

    @cached_property
    def _opening(self) -> Closing:
        first_match = soonest(self._as_deadlines)
        starts = self.tournament.starts
        if starts is None or (first_match.day and first_match.day <= starts + _DAY):
            return first_match
        return soonest([first_match, self.on_day(starts, False)])

    def _deadline(self, deadline: str | datetime) -> Closing:
        if self.late:
            return Closing()
        if isinstance(deadline, datetime):
            return self._at(deadline)
        if deadline == "knockouts":
            # A later round may have its date before the first has one.
            first_round = next((stage.fixtures for stage in self.tournament.knockout.values()), ())
            return soonest(self._as_deadlines[index] for index in first_round)
        return self._opening

    def _of_match(self, deadline: str | datetime, index: int) -> Closing:
        """For a pick on one fixture."""
        fixture = self.tournament.fixtures[index]
        kick_off = replace(self._starts[index], is_over=fixture.is_over or bool(fixture.played_by))
        if deadline == "match" or self.late:
            return kick_off
        return soonest(
            [kick_off, self._rounds[fixture.round] if deadline == "round" else self._deadline(deadline)]
        )

    def of_question(self, deadline: str | datetime, settled_by: Iterable[int] | None = None) -> Closing:
        """For a pick that several fixtures settle (all, unless given). At the latest it closes with their last."""
        indices = range(len(self._starts)) if settled_by is None else settled_by
        return soonest([self._deadline(deadline), latest(self.of_match("match", index) for index in indices)])

    def deadline_text(self, deadline: str | datetime) -> str:
        if isinstance(deadline, str):
            minutes = self._lead // timedelta(minutes=1)
            return f"{minutes} minutes {_PHASE_WORDS[deadline]}" if minutes else _PHASE_WORDS[deadline]
        keeps_its_zone = deadline.tzinfo and self.zone is UTC
        local = deadline if keeps_its_zone else self._at(deadline).moment
        assert local
        return f"on {local.day} {local:%B %Y} at {local:%H:%M} ({local.tzinfo})"
