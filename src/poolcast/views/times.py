"""Kick-offs and deadlines in words."""

from collections.abc import Sequence
from datetime import date, datetime, tzinfo
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # The app's first screen uses this module, and does without numpy.
    from poolcast.contest.clock import Closing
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


def deadline_sentence(closings: Sequence["Closing"]) -> str:
    """When the first of some picks closes."""
    by_time = {closing.late_from: closing for closing in closings}
    times = list(filter(None, by_time))
    if not times:
        return "Picks close at kick-off."
    subject = "Picks close" if len(by_time) == 1 else "The first picks close"
    first = by_time[min(times)]
    return f"{subject} {'on' if first.moment else 'at'} {closing_text(first)}."
