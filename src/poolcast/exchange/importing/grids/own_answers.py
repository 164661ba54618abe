"""On one person's sheet, a question that is no match is answered next to it or under it, in any column."""

from collections import defaultdict
from typing import NamedTuple

from poolcast.exchange.importing.found import NO_PICK
from poolcast.exchange.importing.grids.anchors import Anchor
from poolcast.exchange.importing.grids.blocks import Block
from poolcast.exchange.importing.grids.columns import SheetColumn, SheetHeader
from poolcast.exchange.importing.grids.series import PickSeries
from poolcast.exchange.importing.meaning.labels import Labels
from poolcast.exchange.importing.meaning.words import Role


class _Filled(NamedTuple):
    column: SheetColumn
    text: str


def own_answers(
    block: Block, header: SheetHeader, labels: Labels, taken: set[int]
) -> tuple[list[PickSeries], list[list[PickSeries]]]:
    """The answers, and for each question that has several, the rival ones. `taken` columns hold no answer."""
    columns = {
        column.index: column
        for column in header.columns
        if column.index not in taken and column.role not in (Role.RESULT, Role.IGNORED)
    }
    texts: dict[int, dict[Anchor, str]] = defaultdict(dict)
    rivals = []
    for anchor in block.anchors:
        if anchor.is_match:
            continue
        answers = _answers(anchor, _cells_of(anchor, block, columns), labels)
        if len(answers) == 1:
            texts[answers[0].column.index][anchor] = answers[0].text
        elif answers:
            rivals.append([PickSeries(block, [column], {anchor: text}) for column, text in answers])
    return [PickSeries(block, [columns[index]], answered) for index, answered in texts.items()], rivals


def _cells_of(anchor: Anchor, block: Block, columns: dict[int, SheetColumn]) -> list[_Filled]:
    (start,) = anchor.columns
    return [
        _Filled(columns[index], text)
        for row in anchor.rows
        for index in range(start + 1 if row == anchor.row else start, anchor.end)
        if index in columns and (text := block.view.cells[row][index]) not in NO_PICK
    ]


def _answers(anchor: Anchor, cells: list[_Filled], labels: Labels) -> list[_Filled]:
    prompt = anchor.prompt
    if not prompt.is_telling:
        cells = [cell for cell in cells if cell.column.role != Role.POINTS]
    else:
        cells = [cell for cell in cells if prompt.fits(cell.text) or _is_meant_as_an_answer(cell, labels)]
    if cells and prompt.takes_a_list:
        return [cells[0]._replace(text="\n".join(cell.text for cell in cells))]
    cells = [cell for cell in cells if cell.column.role == Role.PICK] or cells
    if not prompt.is_telling:
        return cells[:1]
    fitting = {prompt.reading(cell.text): cell for cell in reversed(cells) if prompt.fits(cell.text)}
    return list(reversed(fitting.values())) or cells[:1]


def _is_meant_as_an_answer(cell: _Filled, labels: Labels) -> bool:
    is_in_a_column_for_picks = cell.column.role in (Role.NONE, Role.PICK, Role.SCORE)
    is_worded = any(map(str.isalpha, cell.text))
    return (is_in_a_column_for_picks and is_worded) or labels.is_nearly_a_team(cell.text)
