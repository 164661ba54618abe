"""The totals that a sheet keeps beside its picks for matches: in a column, or in a row under the people."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from poolcast.exchange.importing.collecting import Collector
from poolcast.exchange.importing.found import NO_PICK, Cell, KeptTotals, Submission
from poolcast.exchange.importing.layout import ColumnName
from poolcast.exchange.importing.leaderboards import (
    add_total,
    is_points,
    may_head_totals,
    points_in,
    read_rank_column,
    total_columns,
    totals_table,
)
from poolcast.files.tables import Sheet

_MOST_KINDS = 2
"""More columns or rows of points are each one match's or round's."""
_WIDEST_PERSON = 3
"""In columns: two of goals, and one of points."""

_Listed = tuple[ColumnName, list[tuple[str, Cell]]]
"""Each person's cell in one column or row."""


def collect_kept_totals(sheet: Sheet, submissions: Sequence[Submission], collector: Collector) -> None:
    """They are the points so far only if the user says so of this import, since such sums are often out of date."""
    findings = collector.findings
    for column, cells in list(_in_columns(sheet, submissions, collector)) or _in_rows(
        sheet, submissions, collector
    ):
        if collector.choices.is_now_said_to_hold_totals(column):
            for name, cell in cells:
                add_total(name, cell, findings)
            continue
        listed = {(name, points_in(cell.text)) for name, cell in cells if is_points(cell.text)}
        # Several for one person are the points of single picks.
        if listed and len(dict(listed)) == len(listed):
            findings.kept_totals.append(KeptTotals(column, sheet, dict(sorted(listed))))


def _in_columns(sheet: Sheet, submissions: Sequence[Submission], collector: Collector) -> Iterator[_Listed]:
    table = totals_table(sheet, collector, {submission.author.name for submission in submissions})
    if not table or len(table.totals) > _MOST_KINDS:
        return
    # A name may take two cells.
    name_on_line = {cell.line: name for name, cell in _first_cells(sheet, submissions)}
    for index in table.totals:
        if collector.choices.is_now_said_to_hold_totals(table.columns[index]):
            read_rank_column(table, index, collector.findings)
        rows = (row for row in table.body if row.cell(index) not in NO_PICK)
        cells = [
            (name_on_line.get(row.line, row.cell(table.who)), Cell(sheet, row.line, index, row.cell(index)))
            for row in rows
        ]
        yield table.columns[index], cells


def _in_rows(sheet: Sheet, submissions: Sequence[Submission], collector: Collector) -> Iterator[_Listed]:
    owners = {cell.column: name for name, cell in _first_cells(sheet, submissions) if cell.column is not None}
    if not owners or len(set(owners.values())) < len({name for name, _ in _first_cells(sheet, submissions)}):
        return
    first = min(owners)
    titles = [next(filter(None, row.cells[:first]), "") for row in sheet.rows]
    if not any(map(may_head_totals, titles)) and not collector.choices.layout.totals:
        return
    counts = Counter(titles)
    names = [
        ColumnName(f"row {row.line}", title if counts[title] == 1 else "", sheet.path.stem)
        for row, title in zip(sheet.rows, titles, strict=True)
    ]
    found = total_columns(titles, names, collector)
    for index in found if len(found) <= _MOST_KINDS else ():
        row = sheet.rows[index]
        cells = {}
        for start, name in owners.items():
            own = takewhile(lambda at: at not in owners, range(start + 1, start + _WIDEST_PERSON))
            if filled := [at for at in (start, *own) if row.cell(at) not in NO_PICK]:
                cells[name] = Cell(sheet, row.line, filled[0], row.cell(filled[0]))
        yield names[index], list(cells.items())


def _first_cells(sheet: Sheet, submissions: Sequence[Submission]) -> Iterator[tuple[str, Cell]]:
    for submission in submissions:
        if (cell := next(iter(submission.cells.values()), None)) and cell.sheet is sheet:
            yield submission.author.name, cell
