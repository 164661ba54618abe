"""A name and a total for each person: a table with a header, such as a site's export."""

import re
from collections.abc import Sequence

from poolcast.exchange.contestant_names import checked_name
from poolcast.exchange.importing.collecting import Collector
from poolcast.exchange.importing.found import Cell, Doubt, Findings, Option, sheet_title
from poolcast.exchange.importing.layout import ColumnName, Layout, LayoutChoices
from poolcast.exchange.importing.meaning.labels import Labels
from poolcast.exchange.importing.meaning.words import (
    NO_PERSON,
    POINTS,
    Role,
    heading,
    word_list,
    words_of,
)
from poolcast.exchange.importing.shares import at_least_half
from poolcast.files.errors import InputError
from poolcast.files.tables import Row, Sheet
from poolcast.files.values import parse_number
from poolcast.files.workbook import column_name

_HEADER_ROWS = 30
_NUMBER = re.compile(r"[-−+]?\d+(?:[.,]\d+)*")
UNIT = re.compile(r"(?<=\d)\s?(?:pts?|points?|punkte|pkt)\b\.?", re.IGNORECASE)
_TOTAL = word_list("total")


def collect_leaderboard(sheet: Sheet, collector: Collector) -> bool:
    """Tells whether the sheet has a header with a column of names and one of totals."""
    choices, findings = collector.choices, collector.findings
    for start, header in enumerate(sheet.rows[:_HEADER_ROWS]):
        names = [
            ColumnName(column_name(index), text if header.cells.count(text) == 1 else "", sheet.path.stem)
            for index, text in enumerate(header.cells)
        ]
        who = _name_column(header, names, choices)
        totals = _total_columns(header, names, choices, collector.labels)
        body = [row for row in sheet.rows[start + 1 :] if row.cells != header.cells]
        if who is None or not totals or not body:
            continue
        if not at_least_half(is_points(row.cell(totals[0])) and bool(row.cell(who)) for row in body):
            continue
        if len(totals) > 1:
            options = tuple(
                Option(str(names[index]), Layout(totals=[names[index].lasting])) for index in totals
            )
            findings.ask(Doubt(f"In {sheet_title(sheet)}, which column holds the total points?", options))
        for row in body:
            if row.cell(who) and not set(words_of(row.cell(who))) <= NO_PERSON:
                add_total(row.cell(who), Cell(sheet, row.line, totals[0], row.cell(totals[0])), findings)
        return True
    return False


def _name_column(header: Row, names: Sequence[ColumnName], choices: LayoutChoices) -> int | None:
    chosen = (index for index, name in enumerate(names) if choices.holds_names(name))
    titled = (index for index, text in enumerate(header.cells) if heading(text).role == Role.NAME)
    return next(chosen, next(titled, None))


def _total_columns(
    header: Row, names: Sequence[ColumnName], choices: LayoutChoices, labels: Labels
) -> list[int]:
    """Kicktipp's `Punkte` and `P` are one matchday's; its total is `Gesamtpunkte` or `G`."""
    said = {
        index: set(words_of(text))
        for index, text in enumerate(header.cells)
        if not choices.ignores(names[index])
    }
    whole = {
        index: words
        for index, words in said.items()
        # A question such as "Total goals" holds picks, not points.
        if not words & word_list("part of a total") and not labels.label(header.cells[index])
    }
    tiers = (
        [index for index in said if choices.holds_totals(names[index])],
        [index for index, words in whole.items() if words & _TOTAL and words <= POINTS | {"score"}],
        [index for index, words in whole.items() if words & _TOTAL or words in ({"g"}, {"t"})],
        [index for index, words in whole.items() if words & POINTS or words in ({"score"}, {"p"})],
    )
    return next(filter(None, tiers), [])


def is_points(text: str) -> bool:
    return bool(_NUMBER.fullmatch(UNIT.sub("", text)))


def points_in(text: str) -> float:
    digits = UNIT.sub("", text)
    # Nobody keeps points to three decimals, so 1,234 and 1.234 are thousands.
    return parse_number(re.sub(r"(?<=\d)[., ](?=\d{3}(?!\d))", "", digits))


def add_total(name: str, cell: Cell, findings: Findings) -> None:
    try:
        total = points_in(cell.text)
        if findings.totals.setdefault(checked_name(name), total) != total:
            raise InputError("This name is listed twice, with different totals.", "Tell the two apart.")
    except InputError as error:
        findings.refuse(error, cell, name)
