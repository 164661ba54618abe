"""Rows whose question is not understood. One that holds picks is asked about, and never dropped in silence."""

import re
from itertools import product

from poolcast.exchange.importing.collecting import AS_TOLD, NOT_UNDERSTOOD, Collector
from poolcast.exchange.importing.found import Cell, Doubt, Option
from poolcast.exchange.importing.grids.people import BlockReading
from poolcast.exchange.importing.grids.series import PickSeries
from poolcast.exchange.importing.grids.sheets import SheetReading
from poolcast.exchange.importing.layout import Layout
from poolcast.exchange.importing.meaning.labels import LabelKind, Labels
from poolcast.exchange.importing.meaning.prompts import is_a_likely_score, stray_score
from poolcast.exchange.importing.meaning.words import Role, heading
from poolcast.exchange.importing.shares import most

_PEOPLE_LOOKED_AT = 20


def _what_is_asked(title: str, cell: Cell, is_a_score: bool) -> Doubt:
    holds = (
        f"The score {cell.text} stands beside no match that is known"
        if is_a_score
        else f"{cell.text} is picked"
    )
    question = f"{cell.sheet.path.name}, line {cell.line}: {holds}. Which question is '{title}'?"
    return Doubt(
        question,
        (Option("None: pass it over", Layout(ignore=[title])),),
        asks_a_question=title,
        is_about_a_match=is_a_score,
    )


def report_strays(block: BlockReading, reading: SheetReading, collector: Collector) -> None:
    people = [series for series in block.people if series.texts][:_PEOPLE_LOOKED_AT]
    columns = [series.column.index for series in people]
    claimed: set[tuple[int, int]] = set()
    rows = [*block.block.header_rows, *block.block.other_rows]
    for other in reading.blocks:
        for anchor in other.block.anchors:
            # An anchor that nobody answers, in somebody's column, is itself an answer: a joker's match, perhaps.
            if other.considered or anchor.columns[0] not in columns:
                reach = [column for column in columns if other.block.first_column <= column < anchor.end]
                claimed.update(product(anchor.rows, reach))
            elif anchor.row not in rows:
                rows.append(anchor.row)
    for row in rows:
        cells = [
            reading.view.cell(row, series.column.index, text)
            for series in people
            if (row, series.column.index) not in claimed and (text := _text(series, row))
        ]
        if cells and row not in block.header.detail_rows:
            _report_row(block, row, cells, collector)


def _report_row(block: BlockReading, row: int, cells: list[Cell], collector: Collector) -> None:
    labels = collector.labels
    title = block.block.title_of_row(row)
    role = heading(title).role
    if labels.is_ignored(title):
        collector.findings.pass_over(title, AS_TOLD)
        return
    if role in (Role.POINTS, Role.NAME, Role.SURNAME):
        return
    if score := next((cell for cell in cells if is_a_likely_score(cell.text)), None):
        # Under two columns of goals, a row without a title holds sums.
        if title or all(len(series.columns) == 1 for series in block.people):
            _stray_score(title, score, collector)
    elif row in block.block.header_rows:
        if role == Role.PERSON and block.header.has_name_rows and block.block.view.is_turned:
            _report_unknown(title, cells, collector)
    elif title and (not labels.section(title) or all(labels.team(cell.text) for cell in cells)):
        _report_unknown(title, cells, collector)


def _report_unknown(title: str, cells: list[Cell], collector: Collector) -> None:
    picks = [cell for cell in cells if _may_be_a_pick(cell.text, collector.labels)]
    are_picks = most(cell in picks for cell in cells)
    if are_picks:
        collector.findings.strays.append(_what_is_asked(title, picks[0], is_a_score=False))
    if are_picks or heading(title).role == Role.PERSON:
        _not_understood(title, collector)


def _not_understood(title: str, collector: Collector) -> None:
    collector.findings.pass_over(title, NOT_UNDERSTOOD)
    collector.findings.unknown_headings[title] = None


def _stray_score(title: str, cell: Cell, collector: Collector) -> None:
    if title:
        collector.findings.ask(_what_is_asked(title, cell, is_a_score=True))
    else:
        collector.findings.refuse(stray_score(cell.text), cell)


def _text(series: PickSeries, row: int) -> str:
    texts = [series.block.view.cells[row][column.index] for column in series.columns]
    are_goals = len(texts) == 2 and all(map(str.isdigit, texts))
    return "-".join(texts) if are_goals else next(filter(None, texts), "")


def _may_be_a_pick(text: str, labels: Labels) -> bool:
    """A team or a list of teams, or a match where the rulebook has jokers."""
    label = labels.label(text)
    is_a_joker = bool(label and label.kind == LabelKind.MATCH and labels.questions.jokers)
    return is_a_joker or bool(labels.team(re.split("[,;]", text)[0]))
