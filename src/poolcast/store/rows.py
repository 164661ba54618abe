"""A pool's tables as rows by column name. Columns that a user has added are kept."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path

from poolcast.files.errors import Faults, InputError
from poolcast.files.tables import csv_text, read_sheets
from poolcast.files.text import squashed
from poolcast.files.values import day_comes_first, parse_date
from poolcast.store.spec import Columns

StoredRow = dict[str, str]


def read_rows(path: Path, columns: Columns) -> dict[int, StoredRow]:
    """By line. Every row has all of `columns`, and its date as YYYY-MM-DD."""
    required = set(map(squashed, columns.required))
    known = required | set(map(squashed, columns.optional))
    for sheet in read_sheets(path):
        header = next((row.cells for row in sheet.rows if required <= set(map(squashed, row.cells))), [])
        added = [cell for cell in header if squashed(cell) and squashed(cell) not in known]
        if table := sheet.table(columns.required, (*columns.optional, *added)):
            rows = dict(table.records())
            if "date" in columns.required:
                _respell_dates(path, rows)
            return rows
        if sheet.rows:
            mend = f"It needs the columns {', '.join(columns.required)}."
            raise InputError("No header row was found.", mend, path, 1)
    return {}


def _respell_dates(path: Path, rows: Mapping[int, StoredRow]) -> None:
    """As YYYY-MM-DD, since taking out one row could leave the others in doubt about day and month."""
    cells = [(line, row, name) for line, row in rows.items() for name in row if _holds_a_date(row, name)]
    day_first = day_comes_first(row[name] for _, row, name in cells)
    faults = Faults()
    for line, row, name in cells:
        with faults.at(path, line):
            row[name] = parse_date(row[name], day_first).isoformat()
    faults.raise_any()


def _holds_a_date(row: StoredRow, column: str) -> bool:
    return column == "date" or (column == "not_before" and bool(row[column]))


def rows_text(rows: Sequence[StoredRow], columns: Columns) -> str:
    filled = [name for name in columns.optional if any(row.get(name) for row in rows)]
    added = [name for name in dict.fromkeys(chain.from_iterable(rows)) if name not in columns.optional]
    header = list(dict.fromkeys((*columns.required, *filled, *added)))
    return csv_text(header, ([row.get(name, "") for name in header] for row in rows))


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
