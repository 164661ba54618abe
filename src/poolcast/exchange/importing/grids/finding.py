"""Finds where a view names matches and questions, and the section of each."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from poolcast.exchange.importing.grids.anchors import BETWEEN, WIDEST_PAIR, Anchor, Spot
from poolcast.exchange.importing.grids.places import numbered_places, teams_with_places
from poolcast.exchange.importing.grids.team_pairs import TeamPairs
from poolcast.exchange.importing.grids.untitled import asks_who_goes_on, mapped_by_letter, who_goes_on
from poolcast.exchange.importing.grids.view import View
from poolcast.exchange.importing.meaning.labels import Label, LabelKind, Labels, SheetSection
from poolcast.exchange.importing.meaning.prompts import SCORE, looks_like_a_score
from poolcast.exchange.importing.meaning.questions import is_an_option

_SHEET_TITLE = -1
_FARTHEST_TITLE = 2
"""How many columns before a block its own section's title may start."""


def find_anchors(view: View, labels: Labels, stacked: bool) -> list[Anchor]:
    """In reading order. With `stacked`, a match's second team stands under its first, not beside it."""
    return _Finder(view, labels).anchors(stacked)


class _SectionTitle(NamedTuple):
    row: int
    column: int
    section: SheetSection


class _Finder:
    def __init__(self, view: View, labels: Labels) -> None:
        self._view = view
        self._labels = labels
        self._found: list[Anchor] = []
        self._teams: dict[Spot, str] = {}
        """Teams that may be half of a match."""
        self._answers: set[Spot] = set()
        """Those among them that follow a question, and so are more likely its picks."""
        self._sections: list[_SectionTitle] = []
        self._in_front_of_matches: set[Spot] = set()
        if section := labels.section(view.sheet.name):
            self._sections.append(_SectionTitle(_SHEET_TITLE, 0, section))

    def anchors(self, stacked: bool) -> list[Anchor]:
        self._scan()
        for label, row, columns in numbered_places(self._view, self._labels):
            self._found.append(Anchor(label, row, columns))
            self._answers.update(spot for spot in self._teams if spot[0] == row)
        if placed := stacked and [
            Anchor(*team) for team in teams_with_places(self._view, self._labels, self._teams)
        ]:
            self._found += placed
        else:
            pairs = TeamPairs(self._view, self._labels, self._teams, self._answers)
            self._found += pairs.stacked() if stacked else pairs.in_rows()
        anchors = sorted(self._without_sections(), key=lambda anchor: (anchor.row, anchor.columns))
        in_row = defaultdict(list)
        for anchor in anchors:
            for row in anchor.rows:
                in_row[row].append(anchor.columns[0])
        for anchor in anchors:
            later = (column for column in in_row[anchor.row] if column > anchor.columns[-1])
            anchor.end = min(later, default=self._view.width)
            anchor.section = self._section_of(anchor)
        return anchors

    def _scan(self) -> None:
        labels = self._labels
        texts = {text for row in self._view.cells for text in row}
        telling = {text for text in texts if labels.label(text) or labels.team(text) or labels.section(text)}
        if labels.questions.asks_who_goes_on:
            telling |= {text for text in texts if not labels.is_ignored(text) and asks_who_goes_on(text)}
        mapped = mapped_by_letter(self._view, labels)
        telling |= {self._view.text(*spot) for spot in mapped}
        for row, cells in enumerate(self._view.cells):
            last: Label | None = None
            for column, text in enumerate(cells):
                if text not in telling:
                    continue
                if section := labels.section(text):
                    self._sections.append(_SectionTitle(row, column, section))
                if label := mapped.get((row, column)) or self._label_at(text, row, column):
                    if not (last and _answers(label, last)):
                        self._found.append(Anchor(label, row, (column,)))
                        last = label
                elif (team := labels.team(text)) and not _is_picked_to_win(team, last):
                    self._teams[row, column] = team
                    if last and labels.is_section_too(last) and self._heads_matches(last):
                        self._in_front_of_matches.add((row, self._found[-1].columns[0]))
                    elif last:
                        self._answers.add((row, column))

    def _label_at(self, text: str, row: int, column: int) -> Label | None:
        """A quiz's export has `Champion [Score]` and `Champion [Feedback]` in line with `Champion`."""
        label = self._labels.label(text)
        if not label and asks_who_goes_on(text):
            above = [
                anchor.label for anchor in self._found if anchor.columns == (column,) and anchor.is_match
            ]
            matches = [match for match in above if match.teams]
            return who_goes_on(self._view.cells[row][column + 1 :], matches, self._labels)
        question = text.rpartition(" [")[0]
        if label and question and label.kind != LabelKind.TEAM_IN_GRID and not self._labels.section(question):
            is_a_mark = any(cells[column] == question for cells in self._view.cells)
            return Label(text, LabelKind.IGNORED) if is_a_mark else label
        return label

    def _heads_matches(self, label: Label) -> bool:
        """Whether the row `Group A, Spain, Japan` goes on to a score, or is one of several like it."""
        row = self._found[-1].row
        column = self._found[-1].columns[0]
        after = self._view.cells[row][column + 1 : column + 1 + WIDEST_PAIR]
        has_more_than_a_pair = sum(bool(self._labels.team(text)) for text in after) > 2
        if has_more_than_a_pair:
            return False
        has_pick = any(text.isdigit() or SCORE.search(text) or text in BETWEEN - {"-"} for text in after)
        is_repeated = sum(other[column] == label.text for other in self._view.cells) > 1
        is_one_list = is_repeated and len(label.asked) == 1 and not has_pick
        return has_pick or (is_repeated and not is_one_list)

    def _without_sections(self) -> Iterator[Anchor]:
        """`Group A` in front of a match is no question."""
        last_match_column: dict[int, int] = {}
        for anchor in self._found:
            if anchor.is_match:
                last_match_column[anchor.row] = max(last_match_column.get(anchor.row, 0), anchor.columns[0])
        for anchor in self._found:
            ahead = last_match_column.get(anchor.row, -1) - anchor.columns[0]
            is_in_front = 0 < ahead <= WIDEST_PAIR and self._labels.is_section_too(anchor.label)
            if not is_in_front and (anchor.row, anchor.columns[0]) not in self._in_front_of_matches:
                yield anchor

    def _section_of(self, anchor: Anchor) -> SheetSection | None:
        """The nearest above or before it. Blocks that stand side by side each have their own."""
        before = [
            title
            for title in self._sections
            if title.row <= anchor.row
            and title.column <= anchor.columns[-1]
            and (title.row, title.column) != (anchor.row, anchor.columns[0])
        ]

        def nearness(title: _SectionTitle) -> tuple[bool, int, int]:
            is_over_its_block = title.column >= anchor.columns[0] - _FARTHEST_TITLE
            return is_over_its_block, title.row, title.column

        in_its_row = [title for title in before if title.row == anchor.row]
        if not (nearest := max(in_its_row or before, key=nearness, default=None)):
            return None
        row, column, section = nearest
        return section if not anchor.label.asked or self._is_in_a_table(anchor, row, column) else None

    def _is_in_a_table(self, anchor: Anchor, section_row: int, section_column: int) -> bool:
        """Whether `Winner` or `3rd` follows a group's bare title, with only other places between them."""
        if section_row == _SHEET_TITLE:
            return True
        has_picks = any(
            self._labels.team(text.split(",")[0].split(";")[0])
            for text in self._view.cells[section_row][section_column + 1 :]
        )
        between = [
            other.label
            for other in self._found
            if section_row < other.row < anchor.row and other.columns == anchor.columns
        ]
        places = [label.place for label in (*between, anchor.label)]
        return (section_row == anchor.row or not has_picks) and places == list(range(1, len(places) + 1))


def _answers(label: Label, question: Label) -> bool:
    """Whether a label that follows a question in its row is a pick for it: a joker's match, or `1st` in a grid."""
    if label.kind == LabelKind.MATCH:
        return question.kind in (LabelKind.JOKER, LabelKind.IGNORED) or looks_like_a_score(label.text)
    if question.kind in (LabelKind.TEAM_IN_GRID, LabelKind.IGNORED):
        return True
    return any(is_an_option(asked, label.text) for asked in question.asked[:1])


def _is_picked_to_win(team: str, question: Label | None) -> bool:
    return question is not None and question.kind == LabelKind.MATCH and team in question.teams
