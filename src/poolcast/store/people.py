"""What a pool knows of its contestants besides their picks: people.csv and points.csv."""

from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path
from typing import NamedTuple

from poolcast.files.errors import Faults, InputError
from poolcast.files.text import fold
from poolcast.files.values import day_comes_first, parse_date, parse_number
from poolcast.store.rows import Row, read_rows
from poolcast.store.spec import COLUMNS, PEOPLE, POINTS

TOTAL = "total"
ADJUSTMENT = "adjustment"


@dataclass(frozen=True)
class Person:
    """A contestant without a row in people.csv has these defaults."""

    name: str
    owner: str = ""
    """Whose entry it is, if one person has several."""
    address: str = ""
    """The e-mail address that a form gave, which tells namesakes apart."""
    paid: bool = False
    joined: datetime | None = None
    """None for someone who has been there from the start."""
    missed: tuple[str, ...] = ()
    """Matches that already had a result when they joined, though the clock does not show it."""


class DatedPoints(NamedTuple):
    """A total from a leaderboard, which holds all that was settled before `day`; or an adjustment to one."""

    day: date
    contestant: str
    kind: str
    points: float
    reason: str = ""

    @property
    def row(self) -> Row:
        return {
            "date": self.day.isoformat(),
            "contestant": self.contestant,
            "kind": self.kind,
            "points": f"{self.points:.10g}",
            "reason": self.reason,
        }


def read_people(path: Path) -> list[Person]:
    faults = Faults()
    people: dict[str, Person] = {}
    for line, row in read_rows(path, COLUMNS[PEOPLE]).items():
        with faults.at(path, line):
            name = row["contestant"]
            if not name or name.casefold() in people:
                raise InputError("This name is missing, or listed twice.", "Give each contestant one row.")
            people[name.casefold()] = Person(
                name,
                row["owner"],
                row["address"],
                _is_yes(row["paid"]),
                stored_moment(row["joined"]),
                tuple(filter(None, map(str.strip, row["missed"].split(";")))),
            )
    faults.raise_any()
    return list(people.values())


def read_points(path: Path) -> list[DatedPoints]:
    """Oldest first."""
    rows = read_rows(path, COLUMNS[POINTS])
    day_first = day_comes_first(row["date"] for row in rows.values())
    faults = Faults()
    listed = []
    for line, row in rows.items():
        with faults.at(path, line):
            if (kind := fold(row["kind"])) not in (TOTAL, ADJUSTMENT):
                raise InputError(f"'{row['kind']}' is not a kind of row.", f"Use {TOTAL} or {ADJUSTMENT}.")
            day = parse_date(row["date"], day_first)
            listed.append(
                DatedPoints(day, row["contestant"], kind, parse_number(row["points"]), row["reason"])
            )
    faults.raise_any()
    return sorted(listed, key=lambda dated: dated.day)


def stored_moment(text: str) -> datetime | None:
    """A time that Poolcast wrote, in UTC unless it says otherwise."""
    if not text:
        return None
    try:
        moment = datetime.fromisoformat(text)
    except ValueError as error:
        raise InputError(f"'{text}' is not a time.", "Write it like 2027-12-20T18:00Z.") from error
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def moment_text(moment: datetime | None) -> str:
    """In the form that a spreadsheet leaves alone."""
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%S}Z" if moment else ""


def _is_yes(text: str) -> bool:
    if fold(text) not in ("yes", "y", "x", "true", "1", "paid", "no", "n", "false", "0", ""):
        raise InputError(f"'{text}' does not say whether the fee is paid.", "Write yes or no.")
    return fold(text) in ("yes", "y", "x", "true", "1", "paid")
