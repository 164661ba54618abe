"""The rows of points.csv: totals from a leaderboard, and the organiser's adjustments."""

from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import NamedTuple

from poolcast.contest.contest import Contest
from poolcast.field.kept_scores import points_checksum
from poolcast.files.errors import Faults, InputError
from poolcast.files.text import fold
from poolcast.files.values import parse_number
from poolcast.store.folder import Change
from poolcast.store.rows import StoredRow, read_rows
from poolcast.store.spec import COLUMNS, POINTS

TOTAL = "total"
ADJUSTMENT = "adjustment"


class DatedPoints(NamedTuple):
    """A total from a leaderboard, which holds all that was settled before `day`; or an adjustment to one."""

    day: date
    contestant: str
    kind: str
    points: float
    reason: str = ""
    rules: str = ""
    """For a total, a checksum of the rulebook's points when it was imported."""
    rank: int | None = None
    """For a total, where its leaderboard gave one."""

    @property
    def row(self) -> StoredRow:
        return {
            "date": self.day.isoformat(),
            "contestant": self.contestant,
            "kind": self.kind,
            "points": f"{self.points:.10g}",
            "reason": self.reason,
            "rules": self.rules,
            "rank": str(self.rank or ""),
        }


def _parse_rank(text: str) -> int | None:
    if not text:
        return None
    if (rank := parse_number(text)) < 1 or rank % 1:
        raise InputError(f"'{text}' is not a rank.", "Write it like 20, or leave it empty.")
    return int(rank)


def read_points(path: Path) -> list[DatedPoints]:
    """Oldest first."""
    faults = Faults()
    listed = []
    for line, row in read_rows(path, COLUMNS[POINTS]).items():
        with faults.at(path, line):
            if (kind := fold(row["kind"])) not in (TOTAL, ADJUSTMENT):
                raise InputError(f"'{row['kind']}' is not a kind of row.", f"Use {TOTAL} or {ADJUSTMENT}.")
            day = date.fromisoformat(row["date"])
            points = parse_number(row["points"])
            rank = _parse_rank(row["rank"])
            listed.append(
                DatedPoints(day, row["contestant"], kind, points, row["reason"], row["rules"], rank)
            )
    faults.raise_any()
    return sorted(listed, key=lambda dated: dated.day)


def bank_points(
    change: Change,
    totals: Mapping[str, float],
    ranks: Mapping[str, int],
    day: date,
    reason: str,
    contest: Contest,
) -> bool:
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
    rules = points_checksum(contest, contest.paying)
    for name, total in totals.items():
        new = DatedPoints(day, name, TOTAL, total, reason, rules, ranks.get(name)).row
        if old := of_the_day.get(name.casefold()):
            old.update(points=new["points"], reason=reason, rules=rules, rank=new["rank"])
        else:
            rows.append(new)
    change.write_rows(POINTS, rows)
    return rows != before
