"""Gathers anchors into blocks: questions that run down one column under one header."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, groupby

from poolcast.exchange.importing.grids.anchors import Anchor
from poolcast.exchange.importing.grids.finding import find_anchors
from poolcast.exchange.importing.grids.headings import without_headings
from poolcast.exchange.importing.grids.view import View
from poolcast.exchange.importing.meaning.labels import LabelKind, Labels
from poolcast.exchange.importing.meaning.prompts import QuestionPrompt, looks_like_a_score
from poolcast.exchange.importing.meaning.resolving import Resolver
from poolcast.exchange.importing.meaning.words import AWAY, HOME, SUBHEADINGS, Role, heading, words_of
from poolcast.exchange.importing.shares import at_least_half, most

_NEITHER_SIDE = 2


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
    """A name, or a title with one, that stands above it, which tells it from another block with the same questions."""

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


def find_blocks(view: View, resolver: Resolver, stacked: bool) -> list[Block]:
    labels = resolver.labels
    anchors = _without_lists(find_anchors(view, labels, stacked))
    prompts = resolver.prompts([(anchor.label, anchor.section) for anchor in anchors])
    for anchor, prompt in zip(anchors, prompts, strict=True):
        anchor.prompt = prompt
    anchors = without_headings(anchors, view, labels)
    runs: dict[int, list[Anchor]] = defaultdict(list)
    for anchor in anchors:
        runs[anchor.columns[0]].append(anchor)
    staggered = _part_staggered_runs(view, runs)
    rows_of = {column: {row for anchor in run for row in anchor.rows} for column, run in runs.items()}
    blocks: list[Block] = []
    for column, run in runs.items():
        beside = [
            other
            for other in runs
            if other != column and (rows_of[other] & rows_of[column] or {column, other} in staggered)
        ]
        busy = {row for other in runs if other not in beside for row in rows_of[other]}
        has_left_neighbour = any(other < column and len(runs[other]) > len(run) / 2 for other in beside)
        whole = Block(view, run, column if has_left_neighbour else 0)
        _take_rows_below(whole, labels, busy)
        busy |= {row for anchor in run for row in anchor.rows}
        whole.anchors = [anchor for anchor in _joined(run) if anchor.label.kind != LabelKind.IGNORED]
        if whole.anchors:
            blocks += _Splitter(whole, labels, busy).blocks()
    return blocks


def _part_staggered_runs(view: View, runs: dict[int, list[Anchor]]) -> list[set[int]]:
    """In a drawn bracket, each round stands beside the gaps of the one before. Gives the columns of such pairs."""
    rounds = {column: run for column, run in runs.items() if _may_be_a_drawn_round(run, view)}
    pairs = []
    for left, right in combinations(sorted(rounds), 2):
        earlier, later = rounds[left], rounds[right]
        overlap = later[0].row <= earlier[-1].rows[-1] and earlier[0].row <= later[-1].rows[-1]
        if overlap and right > earlier[0].columns[-1]:
            pairs.append({left, right})
            for anchor in earlier:
                anchor.end = min(anchor.end, right)
    return pairs


def _may_be_a_drawn_round(run: Sequence[Anchor], view: View) -> bool:
    """Whether it has only matches with a cell for each team, and some goals beside them."""
    beside = (text for anchor in run for text in view.cells[anchor.row][anchor.columns[0] + 1 : anchor.end])
    are_pairs = all(anchor.is_match and (anchor.is_stacked or len(anchor.columns) > 1) for anchor in run)
    return are_pairs and any(text[:1].isdigit() for text in beside)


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
    if most(map(bool, under_matches.values())):
        for anchor, rows in under_matches.items():
            anchor.rows += rows


def _goes_on(anchor: Anchor, row: int, view: View, labels: Labels) -> bool:
    cells = view.cells[row][anchor.columns[0] : anchor.end]
    if anchor.is_match:
        has_own_label = any(view.text(row, column) for column in anchor.columns)
        return any(cells) and not has_own_label and not anchor.is_stacked
    prompt = anchor.prompt
    if isinstance(prompt, QuestionPrompt) and prompt.most_items and not prompt.is_telling:
        return not cells[0] and any(cells) and row - anchor.row < prompt.most_items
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
        is_asked_twice = len(others) == 1 and first.label.rest != others[0].label.rest
        if is_asked_twice and {_side(first), _side(others[0])} == {0, 1}:
            first.is_stacked = True
            first.rows = [anchor.row for anchor in sorted((first, *others), key=_side)]
            yield first
        else:
            yield from (first, *others)


def _side(anchor: Anchor) -> int:
    """0 if a label asks for the first team's goals, 1 for the second's, or else _NEITHER_SIDE."""
    said = set(words_of(anchor.label.rest))
    for side, (team, synonyms) in enumerate(zip(anchor.label.teams, (HOME, AWAY), strict=True)):
        if said & (synonyms - {"a", "h"}) or said >= set(words_of(team)):
            return side
    return _NEITHER_SIDE


class _Splitter:
    """A header that comes again, or a name above matches that come again, starts a new block."""

    def __init__(self, run: Block, labels: Labels, busy: set[int]) -> None:
        self._run = run
        self._labels = labels
        self._busy = busy
        self._cells = run.view.cells
        self._top = list(range(min(busy)))
        self._top_texts = {text for row in self._top for text in self._cells[row] if text}
        matches = [anchor.label.teams for anchor in run.anchors if anchor.is_match]
        self._has_repeats = len(set(matches)) < len(matches)

    def blocks(self) -> Iterator[Block]:
        block = replace(self._run, anchors=[], header_rows=self._top[::-1], title=self._title(self._top))
        reached = len(self._top)
        for anchor in self._run.anchors:
            gap = self._free_rows(reached, anchor.row)
            header = [row for row in gap if self._is_header(row, block.header_rows)]
            title = self._title(gap) if self._has_repeats or not block.anchors else ""
            if block.anchors and (header or title):
                yield block
                block = replace(block, anchors=[], other_rows=[])
            if header:
                # `Tip, Points` may come again without the names above it.
                inherited = [] if any(map(self._has_names, header)) else block.header_rows
                block.header_rows = [*reversed(header), *inherited]
            block.title = title or block.title
            block.other_rows += [row for row in gap if row not in header]
            block.anchors.append(anchor)
            reached = anchor.row
        block.other_rows += self._free_rows(reached, len(self._cells))
        yield block

    def _free_rows(self, start: int, stop: int) -> list[int]:
        return [row for row in range(start, stop) if row not in self._busy]

    def _beside_labels(self, row: int) -> list[str]:
        run = self._run
        before = self._cells[row][run.first_column : run.anchors[0].columns[0]]
        return [text for text in (*before, *self._cells[row][run.last_label_column + 1 : run.end]) if text]

    def _has_names(self, row: int) -> bool:
        return any(heading(text).name for text in self._cells[row][self._run.last_label_column + 1 :])

    def _is_header(self, row: int, header_rows: list[int]) -> bool:
        """Or else it is a section's title, or a question that is not understood with its answers."""
        if any(self._cells[row] == self._cells[top] for top in self._top):
            return True
        texts = self._beside_labels(row)
        worded = [text for text in texts if heading(text).role != Role.NONE]
        is_an_answer = (
            looks_like_a_score(text) or (self._labels.team(text) and text not in self._top_texts)
            for text in texts
        )
        if not worded or any(is_an_answer):
            return False
        title = self._run.title_of_row(row)
        are_subheadings = at_least_half(heading(text).role in SUBHEADINGS for text in worded)
        if are_subheadings or heading(title).role == Role.NAME:
            return True
        if title and title not in self._top_texts and not self._labels.section(title):
            return len(worded) > 1 and self._top_texts.issuperset(worded)
        headed = [
            column
            for column in range(self._run.last_label_column + 1, self._run.end)
            if header_rows and heading(self._cells[header_rows[0]][column]).role != Role.NONE
        ]
        has_new_names = all(heading(self._cells[row][column]).name for column in headed)
        return self._has_repeats or has_new_names or not self._top_texts.isdisjoint(worded)

    def _title(self, rows: Sequence[int]) -> str:
        """The last name that stands alone in one of the rows."""
        for row in reversed(rows):
            texts = [text for text in self._cells[row][self._run.first_column : self._run.end] if text]
            if len(texts) == 2 and heading(texts[0]).role == Role.NAME:
                return texts[1]
            if len(texts) == 1 and not self._labels.section(texts[0]) and not self._labels.label(texts[0]):
                title, _, rest = texts[0].partition(":")
                if heading(title).role == Role.NAME and rest.strip():
                    return rest.strip()
                if heading(title).name:
                    return title
        return ""
