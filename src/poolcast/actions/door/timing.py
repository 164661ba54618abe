"""When an offer was handed in, from its stamp or the organiser's word."""

from datetime import date, datetime, time
from functools import cache
from typing import NamedTuple

from poolcast.contest.clock import Clock
from poolcast.files.errors import InputError
from poolcast.now import now


class Arrival(NamedTuple):
    """The two differ where only the day is known."""

    earliest: datetime
    latest: datetime


class Arrivals:
    """`handed_in` stands for every offer without a stamp."""

    def __init__(self, clock: Clock, handed_in: datetime | date | None) -> None:
        self.now = now()
        self._clock = clock
        self._handed_in = handed_in
        self.of = cache(self._of)  # A person's picks share their stamp.
        if (unstamped := self.of(None)) and unstamped.earliest > self.now:
            raise InputError(f"{handed_in} is still to come.", "Say when the picks really came.")

    def _of(self, stamp: datetime | None) -> Arrival | None:
        when = stamp or self._handed_in
        if isinstance(when, datetime):
            moment = self._clock.zoned(when).replace(microsecond=0)
            return Arrival(moment, moment)
        if isinstance(when, date):
            first, last = (self._clock.zoned(datetime.combine(when, at)) for at in (time.min, time.max))
            return Arrival(first, min(last, self.now).replace(microsecond=0))
        return None
