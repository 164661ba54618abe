"""Kick-offs and deadlines in words."""

from collections.abc import Sequence
from datetime import date, datetime, tzinfo
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # The app's first screen uses this module, and does without numpy.
    from poolcast.contest.clock import Closing
    from poolcast.contest.contest import Contest
    from poolcast.formats.structure import Fixture


def day_text(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b}"


def moment_text(moment: datetime) -> str:
    return f"{day_text(moment)}, {moment:%H:%M}"


def fixture_time(fixture: "Fixture", zone: tzinfo) -> str:
    if fixture.kick_off:
        return moment_text(fixture.kick_off.astimezone(zone))
    return day_text(fixture.date) if fixture.date else ""


def closing_text(closing: "Closing") -> str:
    if closing.moment:
        return f"{moment_text(closing.moment)} {closing.moment:%Z}"
    return f"kick-off on {day_text(closing.day)}" if closing.day else "kick-off"


def local_moment(closing: "Closing") -> datetime | None:
    return closing.moment and closing.moment.astimezone()


def local_day(closing: "Closing") -> date | None:
    return moment.date() if (moment := local_moment(closing)) else closing.day


def countdown_text(closing: "Closing", contest: "Contest") -> str:
    """Such as 'closes Sat 11 Jan, 12:30, in 2 days', in the user's time zone."""
    if not (day := local_day(closing)):
        return ""
    moment = local_moment(closing)
    when = moment_text(moment) if moment else day_text(day)
    days = (day - (contest.day or contest.clock.present.astimezone().date())).days
    return f"closes {when}, {'today' if days <= 0 else 'tomorrow' if days == 1 else f'in {days} days'}"


def deadline_sentence(closings: Sequence["Closing"]) -> str:
    """When the first of some picks closes."""
    by_time = {closing.late_from: closing for closing in closings}
    times = list(filter(None, by_time))
    if not times:
        return "Picks close at kick-off."
    subject = "Picks close" if len(by_time) == 1 else "The first picks close"
    first = by_time[min(times)]
    return f"{subject} {'on' if first.moment else 'at'} {closing_text(first)}."
