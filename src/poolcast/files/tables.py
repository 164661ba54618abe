"""Tables in CSV files and workbooks, read as people save them and written so that text stays text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from poolcast.files.errors import Fault, InputError
from poolcast.files.reading import decoded, read_bytes
from poolcast.files.text import squashed, tidy

WORKBOOK_SUFFIXES = {".xlsx", ".xlsm", ".xls", ".ods"}
TABLE_SUFFIXES = WORKBOOK_SUFFIXES | {".csv", ".tsv", ".txt"}
MAX_ROWS = 1_000_000
_HEADER_SEARCH_ROWS = 30
_FORMULA_START = ("=", "+", "-", "@")
_GUARDED_START = tuple(f"'{sign}" for sign in _FORMULA_START)


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    """The rows under a header; each row's cells are in the order of `columns`."""

    path: Path
    columns: list[str]
    rows: list[Row]

    def records(self) -> Iterator[tuple[int, dict[str, str]]]:
        for line, cells in self.rows:
            yield line, dict(zip(self.columns, cells, strict=True))

    def column(self, name: str) -> list[str]:
        index = self.columns.index(name)
        return [row.cells[index] for row in self.rows]


@dataclass(frozen=True)
class Sheet:
    """The rows of a CSV file or a worksheet that hold anything."""

    path: Path
    name: str
    rows: list[Row]

    @property
    def possible_headers(self) -> list[Row]:
        return self.rows[:_HEADER_SEARCH_ROWS]

    def table(
        self, required: Sequence[str], optional: Sequence[str] = (), skipped: list[Fault] | None = None
    ) -> Table | None:
        """The named columns, wherever their header stands. An absent optional column is empty.

        A row that is too long is refused or, given `skipped`, left out and added to that.
        """
        for start, header in enumerate(self.possible_headers):
            names = [squashed(cell) for cell in header.cells]
            if all(squashed(name) in names for name in required):
                return self._under(start, names, [*required, *optional], skipped)
        return None

    def renamed(self, headings: Mapping[str, Sequence[str]]) -> "Sheet | None":
        """From the first row that has each column under one of its `headings`, with the columns' names there.

        Earlier headings are preferred. What a heading adds in brackets, such as a unit, is passed over.
        """
        for start, header in enumerate(self.possible_headers):
            keys = [squashed(cell.partition("(")[0]) for cell in header.cells]
            columns = {
                next((key for key in map(squashed, names) if key in keys), None): column
                for column, names in headings.items()
            }
            if None not in columns and len(columns) == len(headings):
                others = ["" if key in map(squashed, headings) else key for key in keys]
                named = Row(header.line, list(map(columns.get, keys, others)))
                below = [row for row in self.rows[start:] if row.cells != header.cells]
                return replace(self, rows=[named, *below])
        return None

    def _under(self, start: int, names: list[str], columns: list[str], skipped: list[Fault] | None) -> Table:
        header = self.rows[start]
        keys = [squashed(column) for column in columns]
        for column, key in zip(columns, keys, strict=True):
            if names.count(key) > 1:
                raise InputError(f"Two columns are called {column}.", "Remove one.", self.path, header.line)
        indices = [names.index(key) if key in names else len(names) for key in keys]
        width = len(names)
        padding = [""] * (width + 1)
        rows = []
        for line, cells in self.rows[start + 1 :]:
            if len(cells) > width and any(cells[width:]):
                mend = "Put quotes round a value that holds the separator."
                fault = Fault("This row has more cells than the header.", mend, self.path, line)
                if skipped is None:
                    raise InputError.of([fault])
                skipped.append(fault)
            elif cells != header.cells:
                rows.append(Row(line, list(map((cells + padding).__getitem__, indices))))
        return Table(self.path, columns, rows)


def read_sheets(path: Path) -> list[Sheet]:
    return parse_sheets(read_bytes(path), path)


def parse_sheets(content: bytes, path: Path) -> list[Sheet]:
    if path.suffix.lower() not in WORKBOOK_SUFFIXES:
        return [parse_csv(decoded(content, path), path)]
    from poolcast.files.workbook import parse_workbook

    return [_sheet(path, name, enumerate(rows, 1)) for name, rows in parse_workbook(content, path).items()]


def parse_csv(text: str, path: Path) -> Sheet:
    try:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=_separator(text), skipinitialspace=True)
        return _sheet(path, "", ((reader.line_num, cells) for cells in reader))
    except csv.Error as error:
        raise InputError(f"This is not a table: {error}.", "Save it as CSV or xlsx.", path) from error


def read_table(
    path: Path, required: Sequence[str], optional: Sequence[str] = (), skipped: list[Fault] | None = None
) -> Table:
    for sheet in read_sheets(path):
        if table := sheet.table(required, optional, skipped):
            return table
    raise InputError("No header row was found.", f"It needs the columns {', '.join(required)}.", path, 1)


def csv_text(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """CSV in which text that a spreadsheet would run as a formula gets a leading apostrophe."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerows(map(_guarded, row) for row in chain([columns], rows))
    return out.getvalue()


def _guarded(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_START) else cell


def _sheet(path: Path, name: str, numbered: Iterable[tuple[int, list[str]]]) -> Sheet:
    rows = []
    for line, cells in numbered:
        if line > MAX_ROWS:
            raise InputError(f"It is over the limit of {MAX_ROWS:,} rows.", "Is it the right file?", path)
        cleaned = list(map(as_meant, cells))
        if any(cleaned):
            rows.append(Row(line, cleaned))
    return Sheet(path, tidy(name), rows)


@lru_cache(maxsize=16384)
def as_meant(cell: str) -> str:
    return tidy(cell[1:] if cell.startswith(_GUARDED_START) else cell)


def _separator(text: str) -> str:
    """The separator that splits the most lines alike. Title rows defeat `csv.Sniffer`."""
    lines = re.sub(r'"[^"]*"', "", text[:200_000]).splitlines()[:200]

    def agreement(separator: str) -> tuple[int, int]:
        counts = Counter(line.count(separator) for line in lines if separator in line)
        return max(((rows, width) for width, rows in counts.items()), default=(0, 0))

    return max("\t;,|", key=agreement)
