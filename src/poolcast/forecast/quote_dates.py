"""Which columns of a table of odds or forecasts say when each row was quoted."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from poolcast.files.errors import InputError
from poolcast.files.tables import Row, Sheet, Table
from poolcast.files.text import squashed
from poolcast.files.values import parse_date

_DATE_HEADING = re.compile("(quote)?date|datum|fecha|data|dato")
_TIME_HEADING = re.compile("time|uhrzeit|zeit|hora|ora|heure|tijd|tid")
_OF_THE_QUOTE = re.compile("quote|odds|price|forecast|update|asof|stamp|^stand$")
_OF_THE_MATCH = re.compile("kick|match|game|fixture|start|commence|anstoss|spiel|close|^ko$")
# It keeps plain numbers, such as the id 20240614, from passing for dates.
_THREE_PARTS = re.compile(r"\d+([./-])\d+\1\d+|\d.*\b(19|20)\d\d\b|\d\W+[^\W\d]{3}|[^\W\d]{3}\W+\d")
_CLOCK = re.compile(r"\d{1,2}:\d\d.{0,12}")
_ROWS_THAT_TELL = 20


def dated_table(sheet: Sheet, required: Sequence[str], optional: Sequence[str]) -> Table | None:
    """As `Sheet.table`, with the columns `date` and `time`, whatever the file calls them."""
    for start, header in enumerate(sheet.possible_headers):
        names = list(map(squashed, header.cells))
        if not set(map(squashed, required)) <= set(names):
            continue
        taken = set(map(squashed, (*required, *optional)))
        below = [row for row in sheet.rows[start + 1 :] if row.cells != header.cells]
        others = {
            column: [row.cell(column) for row in below if row.cell(column)][:_ROWS_THAT_TELL]
            for column, name in enumerate(names)
            if name not in taken and (_OF_THE_QUOTE.search(name) or not _OF_THE_MATCH.search(name))
        }
        dates = _holding(others, _is_a_date) or _headed(others, names, _DATE_HEADING)
        day = _of_the_quote(dates, header, sheet)
        others = {column: cells for column, cells in others.items() if column not in dates}
        times = _holding(others, _CLOCK.fullmatch) or _headed(others, names, _TIME_HEADING)
        if len(dates) > 1:
            # A plain time goes with the plain date, which is then the match's.
            times = [column for column in times if _OF_THE_QUOTE.search(names[column])]
        renamed = {day: "date", _of_the_quote(times, header, sheet): "time"}
        cells = [
            renamed.get(column, "" if name in ("date", "time") else name) for column, name in enumerate(names)
        ]
        named = replace(sheet, rows=[Row(header.line, cells), *below])
        return named.table(required, (*optional, "date", "time"))
    return None


def _holding(columns: dict[int, list[str]], is_one: Callable[[str], object]) -> list[int]:
    return [
        column for column, cells in columns.items() if 2 * sum(map(bool, map(is_one, cells))) > len(cells)
    ]


def _headed(columns: dict[int, list[str]], names: list[str], heading: re.Pattern[str]) -> list[int]:
    """What these hold is read all the same, so that a cell that is no date or time is refused."""
    return [column for column, cells in columns.items() if cells and heading.fullmatch(names[column])]


def _is_a_date(text: str) -> bool:
    if not _THREE_PARTS.search(text):
        return False
    try:
        parse_date(text, day_first=True)
    except InputError:
        return False
    return True


def _of_the_quote(columns: list[int], header: Row, sheet: Sheet) -> int | None:
    named = [column for column in columns if _OF_THE_QUOTE.search(squashed(header.cells[column]))]
    meant = named or columns
    if len(meant) > 1:
        headings = " and ".join(f"'{header.cells[column]}'" for column in meant)
        raise InputError(
            f"Both {headings} could say when a row was quoted.",
            "Head the right one 'Quote date' or 'Quote time', or remove the other.",
            sheet.path,
            header.line,
        )
    return meant[0] if meant else None
