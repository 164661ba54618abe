"""Storing the totals from a leaderboard."""

from collections.abc import Mapping
from datetime import date

from poolcast.store.folder import Change
from poolcast.store.points import TOTAL, DatedPoints
from poolcast.store.spec import POINTS


def bank_points(change: Change, totals: Mapping[str, float], day: date, reason: str) -> bool:
    """Each total holds all that was settled before the morning of `day`, and the matches that `reason` names.

    It replaces one of the same day. Tells whether any total is new.
    """
    rows = change.rows(POINTS)
    before = [dict(row) for row in rows]
    of_the_day = {
        row["contestant"].casefold(): row
        for row in rows
        if row["date"] == day.isoformat() and row["kind"].lower() == TOTAL
    }
    for name, total in totals.items():
        new = DatedPoints(day, name, TOTAL, total, reason).row
        if old := of_the_day.get(name.casefold()):
            old.update(points=new["points"], reason=new["reason"])
        else:
            rows.append(new)
    change.write_rows(POINTS, rows)
    return rows != before
