"""A name and a total for each person: a table with a header, such as a site's export."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Container, Sequence
from functools import lru_cache
from typing import NamedTuple

from poolcast.exchange.contestant_names import checked_name
from poolcast.exchange.importing.collecting import Collector
from poolcast.exchange.importing.found import Cell, Doubt, Findings, Option, sheet_title
from poolcast.exchange.importing.layout import ColumnName, Layout, LayoutChoices
from poolcast.exchange.importing.meaning.words import (
    NO_PERSON,
    POINTS,
    POSITION,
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
_NUMBER = re.compile(r"[-−+]?\d+(?:[.,]\d+)*(?:[eE][-+]\d+)?")
UNIT = re.compile(r"(?<=\d)\s?(?:pts?|points?|punkte|pkt)\b\.?", re.IGNORECASE)
RANK = re.compile(r"[=#]?\d{1,6}(?:\.|\)|st|nd|rd|th)?=?")
_SHORT_FOR_RANK = {"pl", "rk", "rnk", "ranking", "no", "nr"}
_TOTAL = word_list("total")


class TotalsTable(NamedTuple):
    header: Row
    body: list[Row]
    columns: list[ColumnName]
    who: int
    totals: list[int]
    """The columns that may hold them."""


def collect_leaderboard(sheet: Sheet, collector: Collector) -> bool:
    """Tells whether the sheet has a header with a column of names and one of totals."""
    findings = collector.findings
    if not (table := totals_table(sheet, collector)):
        return False
    if len(table.totals) > 1:
        names = (table.columns[index] for index in table.totals)
        options = tuple(Option(str(name), Layout(totals=[name.lasting])) for name in names)
        findings.ask(Doubt(f"In {sheet_title(sheet)}, which column holds the total points?", options))
    for row in table.body:
        add_total(
            row.cell(table.who), Cell(sheet, row.line, table.totals[0], row.cell(table.totals[0])), findings
        )
    read_rank_column(table, table.totals[0], findings)
    return True


def totals_table(sheet: Sheet, collector: Collector, people: Container[str] = ()) -> TotalsTable | None:
    """A column that starts with one of the `people` needs no heading."""
    choices = collector.choices
    for start, header in enumerate(sheet.rows[:_HEADER_ROWS]):
        if not any(may_head_totals(text) for text in header.cells) and not choices.layout.totals:
            continue
        counts = Counter(header.cells)
        names = [
            ColumnName(column_name(index), text if counts[text] == 1 else "", sheet.path.stem)
            for index, text in enumerate(header.cells)
        ]
        body = [row for row in sheet.rows[start + 1 :] if row.cells != header.cells]
        who = _name_column(header, names, choices)
        if who is None and body and not any(text in people for text in header.cells):
            who = next((index for index, text in enumerate(body[0].cells) if text in people), None)
        if who is None or not body or not (totals := total_columns(header.cells, names, collector)):
            continue
        are_totals = (is_points(row.cell(totals[0])) and bool(row.cell(who)) for row in body)
        if choices.is_now_said_to_hold_totals(names[totals[0]]) or at_least_half(are_totals):
            body = [row for row in body if row.cell(who) and not set(words_of(row.cell(who))) <= NO_PERSON]
            return TotalsTable(header, body, names, who, totals)
    return None


def read_rank_column(table: TotalsTable, totals: int, findings: Findings) -> None:
    for index, title in enumerate(table.header.cells):
        said = set(words_of(title))
        heads_ranks = said & POSITION or (index == 0 and said <= _SHORT_FOR_RANK)
        if heads_ranks and index not in (table.who, totals):
            read_ranks(
                [(row.cell(table.who), row.cell(index), row.cell(totals)) for row in table.body], findings
            )


def read_ranks(rows: Sequence[tuple[str, str, str]], findings: Findings) -> None:
    """From each person's name, rank and total. A shared rank may be left blank."""
    ranked: list[tuple[int, float]] = []
    by_name: dict[str, int] = {}
    for name, text, total in rows:
        rank = re.sub(r"(?<=\d)[., ](?=\d{3})|^T(?=\d)|\.0$", "", text)
        if RANK.fullmatch(rank) and is_points(total):
            ranked.append((int(re.sub(r"\D", "", rank)), points_in(total)))
        elif ranked and is_points(total) and points_in(total) == ranked[-1][1]:
            ranked.append(ranked[-1])
        else:
            continue
        by_name[name], _ = ranked[-1]
    ranked.sort()
    totals = [total for _, total in ranked]
    # Numbers that do not go with the totals are last week's ranks, or none at all.
    if not ranked or totals not in (sorted(totals), sorted(totals, reverse=True)):
        return
    findings.ranks |= by_name
    ranks = [rank for rank, _ in ranked]
    missing = max(rank - bisect_right(ranks, rank) for rank in ranks) - (len(rows) - len(ranks))
    if missing > 0:
        findings.fewest_people = max(findings.fewest_people, len(rows) + missing)


def _name_column(header: Row, names: Sequence[ColumnName], choices: LayoutChoices) -> int | None:
    chosen = (index for index, name in enumerate(names) if choices.holds_names(name))
    titled = (index for index, text in enumerate(header.cells) if heading(text).role == Role.NAME)
    return next(chosen, next(titled, None))


@lru_cache(maxsize=16384)
def may_head_totals(text: str) -> bool:
    """A quick test, since most sheets of picks have no totals."""
    return not POINTS.isdisjoint(words := words_of(text)) or {*words} in ({"g"}, {"t"}, {"p"}, {"score"})


def total_columns(titles: Sequence[str], names: Sequence[ColumnName], collector: Collector) -> list[int]:
    """Kicktipp's `Punkte` and `P` are one matchday's; its total is `Gesamtpunkte` or `G`."""
    choices, labels = collector.choices, collector.labels
    said = {
        index: set(words_of(text)) for index, text in enumerate(titles) if not choices.ignores(names[index])
    }
    whole = {
        index: words
        for index, words in said.items()
        # A question such as "Total goals" holds picks, not points.
        if not words & word_list("part of a total") and not labels.label(titles[index])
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
    return parse_number(re.sub(r"(?<=\d)[., ](?=\d{3}(?![\deE]))", "", digits))


def add_total(name: str, cell: Cell, findings: Findings) -> None:
    try:
        total = points_in(cell.text)
        if findings.totals.setdefault(checked_name(name), total) != total:
            raise InputError("This name is listed twice, with different totals.", "Tell the two apart.")
    except InputError as error:
        findings.refuse(error, cell, name)
