"""Gathers anchors into blocks: questions that run down one column under one header."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from poolcast.exchange.importing.anchors import Anchor, find_anchors
from poolcast.exchange.importing.labels import Kind, Labels
from poolcast.exchange.importing.prompts import QuestionPrompt, looks_like_a_score
from poolcast.exchange.importing.resolving import prompts_for
from poolcast.exchange.importing.view import View
from poolcast.exchange.importing.words import AWAY, HOME, SUBHEADINGS, Role, heading, words_of


@dataclass(eq=False)
class Block:
    view: View
    anchors: list[Anchor]
    first_column: int
    """The leftmost that may hold its picks."""
    header_rows: list[int] = field(default_factory=list)
    """Nearest first."""
    other_rows: list[int] = field(default_factory=list)
    """Rows among or after its anchors that name no question."""
    title: str = ""
    """A name that stands above it, which tells it from another block with the same questions."""

    @property
    def last_label_column(self) -> int:
        return self.anchors[0].columns[-1]

    @property
    def end(self) -> int:
        return max(anchor.end for anchor in self.anchors)

    def title_of_row(self, row: int) -> str:
        """What a row has in the place of a question."""
        cells = self.view.cells[row]
        in_place = cells[self.anchors[0].columns[0] : self.last_label_column + 1]
        before = cells[self.first_column : self.anchors[0].columns[0]]
        return next(filter(None, [*in_place, *reversed(before)]), "")


def find_blocks(view: View, labels: Labels, stacked: bool, clock_scores: bool | None) -> list[Block]:
    anchors = _without_lists(find_anchors(view, labels, stacked))
    prompts = prompts_for([(anchor.label, anchor.section) for anchor in anchors], labels, clock_scores)
    for anchor, prompt in zip(anchors, prompts, strict=True):
        anchor.prompt = prompt
    match_rows = {anchor.row for anchor in anchors if anchor.is_match}
    anchors = [anchor for anchor in anchors if not _heads_a_column(anchor, view, labels, match_rows)]
    runs: dict[int, list[Anchor]] = defaultdict(list)
    for anchor in anchors:
        runs[anchor.columns[0]].append(anchor)
    rows_of = {column: {row for anchor in run for row in anchor.rows} for column, run in runs.items()}
    blocks: list[Block] = []
    for column, run in runs.items():
        beside = [other for other in runs if other != column and rows_of[other] & rows_of[column]]
        busy = {row for other in runs if other not in beside for row in rows_of[other]}
        has_left_neighbour = any(other < column and len(runs[other]) * 2 > len(run) for other in beside)
        whole = Block(view, run, column if has_left_neighbour else 0)
        _take_rows_below(whole, labels, busy)
        busy |= {row for anchor in run for row in anchor.rows}
        whole.anchors = [anchor for anchor in _joined(run) if anchor.label.kind != Kind.IGNORED]
        if whole.anchors:
            blocks += _split_at_headers(whole, labels, busy)
    return blocks


def _without_lists(anchors: list[Anchor]) -> list[Anchor]:
    """Teams listed under two questions that stand side by side do not play each other."""
    asking = {(anchor.row, anchor.columns[0]) for anchor in anchors if not anchor.is_match}
    rows = {row for row, _ in asking}
    return [
        anchor
        for anchor in anchors
        if len(anchor.columns) == 1
        or not any(
            all((row, column) in asking for column in anchor.columns) for row in rows if row < anchor.row
        )
    ]


def _heads_a_column(anchor: Anchor, view: View, labels: Labels, match_rows: set[int]) -> bool:
    """In `Match, Score, Winner` and in `Group A, Ana, Bo`, nothing is asked."""
    if anchor.is_match:
        return False
    (column,) = anchor.columns
    after = [text for text in view.cells[anchor.row][column + 1 : anchor.end] if text]
    if any(anchor.prompt.is_telling and anchor.prompt.fits(text) for text in after):
        return False
    neighbour = after[0] if after else view.text(anchor.row, column - 1)
    if anchor.row + 1 not in match_rows:
        return False
    return heading(neighbour).role in {*SUBHEADINGS, Role.OTHER} or labels.is_section_too(anchor.label)


def _take_rows_below(block: Block, labels: Labels, busy: set[int]) -> None:
    """Rows without a label of their own go on with the list of teams, or the match, above them."""
    view = block.view
    under_matches: dict[Anchor, list[int]] = {}
    for anchor in block.anchors:
        rows = []
        for row in range(anchor.rows[-1] + 1, view.height):
            if row in busy or not _goes_on(anchor, row, view, labels):
                break
            rows.append(row)
        if anchor.is_match:
            under_matches[anchor] = rows
        elif isinstance(anchor.prompt, QuestionPrompt) and anchor.prompt.takes_a_list:
            anchor.rows += rows
        elif not any(view.cells[anchor.row][anchor.columns[0] + 1 : anchor.end]):
            anchor.rows += rows[:1]
    if 2 * sum(map(bool, under_matches.values())) > len(under_matches):
        for anchor, rows in under_matches.items():
            anchor.rows += rows


def _goes_on(anchor: Anchor, row: int, view: View, labels: Labels) -> bool:
    cells = view.cells[row][anchor.columns[0] : anchor.end]
    if anchor.is_match:
        return (
            not anchor.is_stacked
            and not any(view.text(row, column) for column in anchor.columns)
            and any(cells)
        )
    if cells[0] and not (cells[0].rstrip(".").isdigit() or labels.team(cells[0])):
        return False
    is_a_helper_table = bool(cells[0]) and sum(map(str.isdigit, cells[1:])) > 1
    return any(map(labels.team, cells)) and not is_a_helper_table


def _joined(run: Sequence[Anchor]) -> Iterator[Anchor]:
    """`Spain v Japan [Spain]` and `Spain v Japan [Japan]` ask for one score."""
    for _, same in groupby(
        run, lambda anchor: anchor.label.teams if anchor.is_match and anchor.label.teams else anchor
    ):
        first, *others = same
        if (
            len(others) == 1
            and first.label.rest != others[0].label.rest
            and _side(first) + _side(others[0]) == 1
        ):
            first.is_stacked = True
            first.rows = [anchor.row for anchor in sorted((first, *others), key=_side)]
            yield first
        else:
            yield from (first, *others)


def _side(anchor: Anchor) -> int:
    """0 if a label asks for the first team's goals, 1 for the second's, and otherwise more."""
    said = set(words_of(anchor.label.rest))
    for side, (team, synonyms) in enumerate(zip(anchor.label.teams, (HOME, AWAY), strict=True)):
        if said & (synonyms - {"a", "h"}) or said >= set(words_of(team)):
            return side
    return 2


def _split_at_headers(whole: Block, labels: Labels, busy: set[int]) -> Iterator[Block]:
    """A header that comes again, or a name above matches that come again, starts a new block."""
    view = whole.view
    matches = [anchor.label.teams for anchor in whole.anchors if anchor.is_match]
    repeats = len(set(matches)) < len(matches)
    starts = {anchor.row: anchor for anchor in whole.anchors}
    top = list(range(min(busy)))
    block = replace(whole, anchors=[whole.anchors[0]], header_rows=top[::-1], other_rows=[])
    block.title = _title(block, top, labels)
    first_header = {text for row in top for text in view.cells[row] if text}
    gap: list[int] = []
    is_begun = False
    for row in range(min(busy), view.height):
        if row not in busy:
            gap.append(row)
            continue
        header = [between for between in gap if _is_header(block, between, first_header, labels, repeats)]
        title = _title(block, gap, labels) if repeats or not is_begun else ""
        if (header or title) and is_begun:
            yield block
            block = replace(block, anchors=[], other_rows=[])
        if header:
            has_names = any(
                heading(text).name for at in header for text in view.cells[at][whole.last_label_column + 1 :]
            )
            block.header_rows = header[::-1] + ([] if has_names else block.header_rows)
        if header or title:
            is_begun = False
            block.title = title or block.title
            block.anchors = [next((anchor for at, anchor in starts.items() if at >= row), whole.anchors[-1])]
        block.other_rows += [between for between in gap if between not in header]
        gap = []
        if row in starts:
            block.anchors = [*block.anchors, starts[row]] if is_begun else [starts[row]]
            is_begun = True
    block.other_rows += gap
    if is_begun:
        yield block


def _is_header(block: Block, row: int, first_header: set[str], labels: Labels, repeats: bool) -> bool:
    title = block.title_of_row(row)
    label_columns = range(block.anchors[0].columns[0], block.last_label_column + 1)
    cells = block.view.cells[row]
    texts = [
        cells[at] for at in range(block.first_column, block.end) if cells[at] and at not in label_columns
    ]
    named = [text for text in texts if heading(text).role != Role.NONE]
    if not named or any(
        looks_like_a_score(text) or (labels.team(text) and text not in first_header) for text in texts
    ):
        return False
    if (
        sum(heading(text).role in SUBHEADINGS for text in named) * 2 >= len(named)
        or heading(title).role == Role.NAME
    ):
        return True
    if title and title not in first_header and not labels.section(title):
        return len(named) > 1 and first_header.issuperset(named)
    in_old_places = [at for at in range(block.last_label_column + 1, block.end) if _is_named(block, at)]
    return (
        repeats
        or bool(first_header.intersection(named))
        or all(heading(cells[at]).name for at in in_old_places)
    )


def _is_named(block: Block, column: int) -> bool:
    return any(heading(block.view.cells[row][column]).role != Role.NONE for row in block.header_rows[:1])


def _title(block: Block, rows: Sequence[int], labels: Labels) -> str:
    for row in reversed(rows):
        texts = [text for text in block.view.cells[row][block.first_column : block.end] if text]
        if len(texts) == 2 and heading(texts[0]).role == Role.NAME:
            return texts[1]
        if len(texts) == 1 and not labels.section(texts[0]) and not labels.label(texts[0]):
            said, colon, name = texts[0].partition(":")
            if name := name.strip() if colon and heading(said).role == Role.NAME else heading(said).name:
                return name
    return ""
