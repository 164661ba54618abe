"""When an offer was handed in, from its stamp or the organiser's word."""

from datetime import date, datetime, time
from functools import cache
from typing import NamedTuple

from poolcast.contest.contest import Contest
from poolcast.files.errors import InputError
from poolcast.now import now

_YEARS_WITH_LOCAL_TIME = range(1971, 3000)


class Arrival(NamedTuple):
    """The two differ where only the day is known."""

    earliest: datetime
    latest: datetime


class Arrivals:
    """`handed_in` stands for every offer without a stamp."""

    def __init__(self, contest: Contest, handed_in: datetime | date | None) -> None:
        self.now = now()
        self._contest = contest
        self._handed_in = handed_in
        self.of = cache(self._of)  # A person's picks share their stamp.
        if (unstamped := self.of(None)) and unstamped.earliest > self.now:
            raise InputError(f"{handed_in} is still to come.", "Say when the picks really came.")

    def _of(self, stamp: datetime | None) -> Arrival | None:
        when = stamp or self._handed_in
        if isinstance(when, datetime):
            moment = self._zoned(when).replace(microsecond=0)
            return Arrival(moment, moment)
        if isinstance(when, date):
            first, last = (self._zoned(datetime.combine(when, at)) for at in (time.min, time.max))
            return Arrival(first, min(last, self.now).replace(microsecond=0))
        return None

    def _zoned(self, moment: datetime) -> datetime:
        """A form's times are the organiser's local ones, unless the rulebook sets a zone or a time of its own."""
        if moment.tzinfo:
            return moment
        rules = self._contest.rules
        has_own_zone = rules.timezone or isinstance(rules.deadline, datetime)
        if has_own_zone or moment.year not in _YEARS_WITH_LOCAL_TIME:
            return moment.replace(tzinfo=self._contest.clock.zone)
        return moment.astimezone()
