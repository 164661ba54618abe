"""Rows whose question is not understood. One that holds picks is asked about, and never dropped in silence."""

from poolcast.exchange.importing.collecting import NOT_UNDERSTOOD, Collector
from poolcast.exchange.importing.found import Cell, Doubt, Option
from poolcast.exchange.importing.grids.people import BlockReading
from poolcast.exchange.importing.grids.series import Series
from poolcast.exchange.importing.grids.sheets import SheetReading
from poolcast.exchange.importing.layout import Layout
from poolcast.exchange.importing.meaning.labels import Kind
from poolcast.exchange.importing.meaning.prompts import is_a_likely_score, stray_score
from poolcast.exchange.importing.meaning.words import Role, heading

_PEOPLE_LOOKED_AT = 20


def what_is_asked(title: str, cell: Cell, is_a_score: bool) -> Doubt:
    holds = (
        f"The score {cell.text} stands beside no match that is known"
        if is_a_score
        else f"{cell.text} is picked"
    )
    question = f"{cell.sheet.path.name}, line {cell.line}: {holds}. Which question is '{title}'?"
    return Doubt(question, (Option("None: pass it over", Layout(ignore=[title])),), asks_a_question=title)


def report_strays(block: BlockReading, reading: SheetReading, collector: Collector) -> None:
    labels = collector.labels
    view = reading.view
    people = [series for series in block.people if series.texts][:_PEOPLE_LOOKED_AT]
    claimed = {
        (row, column)
        for other in reading.blocks
        for anchor in other.block.anchors
        for row in anchor.rows
        for series in people
        if other.block.first_column <= (column := series.column.index) < anchor.end
    }
    for row in (*block.block.header_rows, *block.block.other_rows):
        title = block.block.title_of_row(row)
        cells = [
            view.cell(row, series.column.index, text)
            for series in people
            if (row, series.column.index) not in claimed and (text := _text(series, row))
        ]
        is_a_footer = heading(title).role in (Role.POINTS, Role.NAME, Role.SURNAME)
        if not cells or row in block.header.detail_rows or is_a_footer or labels.is_ignored(title):
            continue
        is_in_header = row in block.block.header_rows
        if score := next((cell for cell in cells if is_a_likely_score(cell.text)), None):
            if title or len(people[0].columns) == 1:
                _stray_score(title, score, collector)
        elif heading(title).role == Role.PERSON and not is_in_header and not labels.section(title):
            picks = [
                cell
                for cell in cells
                if labels.team(cell.text.split(";")[0].split(",")[0]) or _is_a_match(cell, collector)
            ]
            if 2 * len(picks) > len(cells):
                collector.findings.strays.append(what_is_asked(title, picks[0], is_a_score=False))
            _not_understood(title, collector)
        elif heading(title).role == Role.PERSON and view.is_turned and block.header.has_name_rows:
            _not_understood(title, collector)


def _not_understood(title: str, collector: Collector) -> None:
    collector.findings.pass_over(title, NOT_UNDERSTOOD)
    collector.findings.unknown_headings[title] = None


def _stray_score(title: str, cell: Cell, collector: Collector) -> None:
    if title:
        collector.findings.ask(what_is_asked(title, cell, is_a_score=True))
    else:
        collector.findings.refuse(stray_score(cell.text), cell)


def _text(series: Series, row: int) -> str:
    texts = [series.block.view.cells[row][column.index] for column in series.columns]
    return (
        "-".join(texts) if len(texts) == 2 and all(map(str.isdigit, texts)) else next(filter(None, texts), "")
    )


def _is_a_match(cell: Cell, collector: Collector) -> bool:
    label = collector.labels.label(cell.text)
    return bool(label and label.kind == Kind.MATCH and collector.labels.questions.jokers)
