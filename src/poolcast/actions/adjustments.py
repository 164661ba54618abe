"""The organiser's adjustments to one person's total."""

from datetime import date

from poolcast.actions.chores import chore
from poolcast.field.survivors_points import NO_ADJUSTMENTS
from poolcast.files.errors import InputError
from poolcast.files.text import tidy
from poolcast.files.values import parse_number
from poolcast.now import today
from poolcast.store.points import ADJUSTMENT, DatedPoints
from poolcast.store.snapshot import Snapshot
from poolcast.store.spec import POINTS

_LARGEST_ADJUSTMENT = 100_000


def adjust(snapshot: Snapshot, contestant: str, typed: str, reason: str = "", day: date | None = None) -> str:
    """Add to one person's total, or take from it. Adjustments add up."""
    points = parse_number(typed)
    if not 0 < abs(points) <= _LARGEST_ADJUSTMENT or "%" in typed:
        raise InputError(
            f"'{typed}' is not a number of points to add or take off.", "Write it like 3, or -2."
        )
    with chore(snapshot) as work:
        if (game := work.fresh.contest.game) and game.is_all_or_nothing:
            raise InputError(NO_ADJUSTMENTS, "To change who is in, correct the pick or the result.")
        name = work.known(contestant)
        person = next((person for person in work.fresh.contestants if person.name == name), None)
        if not person:
            raise InputError(f"{name} has no entry to adjust.", "Import their picks first.")
        earliest = person.banked.read.day if person.banked else date.min
        if day and day < earliest:
            raise InputError(
                f"The leaderboard's total of {earliest} is taken to hold this already.", "Leave out the date."
            )
        day = day or max(today(), earliest, *work.fresh.whole.match_days)
        work.change.write_rows(
            POINTS, [*work.change.rows(POINTS), DatedPoints(day, name, ADJUSTMENT, points, tidy(reason)).row]
        )
        work.change.what = f"{points:+g} for {name}"
    in_all = points + sum(earlier.points for earlier in person.adjustments)
    return f"{name}: {points:+g} on {day}" + (
        f", which makes {in_all:+g} in all." if person.adjustments else "."
    )
