"""Tells a question from a heading or a name that only reads like one, such as `Winner` or `Joker`."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from poolcast.exchange.importing.grids.anchors import Anchor
from poolcast.exchange.importing.grids.view import View
from poolcast.exchange.importing.meaning.labels import LabelKind, Labels
from poolcast.exchange.importing.meaning.prompts import looks_like_a_score
from poolcast.exchange.importing.meaning.words import SUBHEADINGS, Role, heading
from poolcast.exchange.importing.shares import most

_ROWS_LOOKED_AT = 40


def without_headings(anchors: Sequence[Anchor], view: View, labels: Labels) -> list[Anchor]:
    jokers = (anchor for anchor in anchors if anchor.label.kind == LabelKind.JOKER)
    top_of = {anchor.columns: anchor.row for anchor in jokers if _heads_a_forms_column(anchor, view, labels)}
    anchors = [anchor for anchor in anchors if anchor.row <= top_of.get(anchor.columns, anchor.row)]
    matches_in_row = defaultdict(list)
    for anchor in anchors:
        if anchor.is_match:
            matches_in_row[anchor.row].append(anchor)
    return [
        anchor
        for anchor in anchors
        if anchor.is_match or not _Surroundings(anchor, matches_in_row, view, labels).asks_nothing()
    ]


def _heads_a_forms_column(joker: Anchor, view: View, labels: Labels) -> bool:
    """In `Name, Spain v Japan, Joker`, the matches under `Joker` are answers."""

    def is_a_match(text: str) -> bool:
        return bool((label := labels.label(text)) and label.kind == LabelKind.MATCH)

    cells = view.cells[joker.row]
    before = [text for at, text in enumerate(cells[: joker.columns[0]]) if view.text(joker.row + 1, at)]
    follows_a_heading = any(
        is_a_match(text) or heading(text).role in (Role.NAME, Role.STAMP) for text in before
    )
    is_a_header = any(map(is_a_match, cells)) and not any(map(looks_like_a_score, cells))
    return follows_a_heading and is_a_header


class _Surroundings:
    def __init__(
        self, anchor: Anchor, matches_in_row: Mapping[int, list[Anchor]], view: View, labels: Labels
    ) -> None:
        self._anchor = anchor
        near = range(anchor.row - _ROWS_LOOKED_AT, anchor.row + _ROWS_LOOKED_AT)
        self._matches = [match for row in near for match in matches_in_row.get(row, ())]
        self._view = view
        self._labels = labels
        (self._column,) = anchor.columns
        cells = view.cells[anchor.row]
        self._after = {
            column: cells[column] for column in range(self._column + 1, anchor.end) if cells[column]
        }
        self._rows_under = [
            match.row
            for match in self._matches
            if match.row > anchor.row and match.columns[0] < self._column < match.end
        ]
        """Those of the matches whose picks its column may hold."""

    def asks_nothing(self) -> bool:
        if self._heads_a_persons_picks():
            return True
        return not self._is_answered() and (self._is_in_a_header() or self._names_rows_of_matches())

    def _is_answered(self) -> bool:
        prompt = self._anchor.prompt
        return prompt.is_telling and any(map(prompt.fits, self._after.values()))

    def _is_in_a_header(self) -> bool:
        """`Match, Score, Winner`; `Group A, Ana, Bo`; or `Ana, Joker, Bo, Joker`."""
        row, label = self._anchor.row, self._anchor.label
        if all(match.row != row + 1 for match in self._matches):
            return False
        neighbour = next(iter(self._after.values()), self._view.text(row, self._column - 1))
        return (
            heading(neighbour).role in {*SUBHEADINGS, Role.OTHER}
            or self._labels.is_section_too(label)
            or (label.kind == LabelKind.JOKER and row + 1 in self._rows_under)
        )

    def _names_rows_of_matches(self) -> bool:
        """In a table with a row for each person and match."""
        rows = [match.row for match in self._matches if match.columns[0] > self._column]
        named = [row for row in rows if self._view.cells[row][self._column] == self._anchor.label.text]
        return self._anchor.row in named and len(named) > 1

    def _heads_a_persons_picks(self) -> bool:
        """In `Match, Winner, Jordan`, above two columns of scores, nobody has picked Jordan."""
        view, row = self._view, self._anchor.row
        stands_over_picks = self._holds(self._column, _may_be_part_of_a_pick)
        if not stands_over_picks or self._anchor.label.text.endswith(":"):
            return False
        if self._labels.team(view.text(row + 1, self._column)):
            return False
        column, text = next(iter(self._after.items()), (0, ""))
        if not text or (self._anchor.prompt.is_telling and not self._may_be_an_answer(text)):
            return True
        between = range(row + 1, self._rows_under[0])
        has_another_header = any(heading(view.cells[at][self._column]).role in SUBHEADINGS for at in between)
        return self._holds(column, looks_like_a_score) and not has_another_header

    def _may_be_an_answer(self, text: str) -> bool:
        return self._is_answered() or self._labels.is_nearly_a_team(text)

    def _holds(self, column: int, test: Callable[[str], bool]) -> bool:
        texts = [text for row in self._rows_under if (text := self._view.cells[row][column])]
        return most(map(test, texts))


def _may_be_part_of_a_pick(text: str) -> bool:
    return looks_like_a_score(text) or (len(text) == 1 and text in "0123456789Xx")
