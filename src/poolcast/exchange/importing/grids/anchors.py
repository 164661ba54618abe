"""Finds where a view names matches and questions. A match may be one cell, or a cell for each team."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

from poolcast.exchange.importing.found import NO_PICK
from poolcast.exchange.importing.grids.places import numbered_places, teams_with_places
from poolcast.exchange.importing.grids.view import View
from poolcast.exchange.importing.meaning.labels import Label, LabelKind, Labels, SheetSection
from poolcast.exchange.importing.meaning.prompts import SCORE, Prompt, looks_like_a_score
from poolcast.exchange.importing.meaning.questions import is_an_option
from poolcast.exchange.importing.meaning.words import DRAW, Role, heading, is_away_first
from poolcast.files.text import fold

BETWEEN = frozenset({"-", "–", ":", "v", "vs", "vs.", "x", "V", "VS", "Vs", "X"})
_WIDEST_PAIR = 9
_HEADER_ROWS = 10
_SHEET_TITLE = -1
Spot = tuple[int, int]


@dataclass(eq=False)
class Anchor:
    """A label in its place. Its picks stand in its `rows`, before the column `end`."""

    label: Label
    row: int
    columns: tuple[int, ...]
    rows: list[int] = field(default_factory=list)
    is_stacked: bool = False
    """Whether each of its rows stands for one team."""
    end: int = 0
    section: SheetSection | None = None
    prompt: Prompt = field(init=False)

    def __post_init__(self) -> None:
        self.rows = self.rows or [self.row]

    @property
    def is_match(self) -> bool:
        return self.label.kind == LabelKind.MATCH

    def row_by_row(self) -> Iterator["Anchor"]:
        """A match that is merged over several people's rows, as an anchor for each."""
        for row in self.rows if self.is_match and not self.is_stacked else ():
            anchor = copy(self)
            anchor.row = row
            anchor.rows = [row]
            yield anchor
        if self.is_stacked or not self.is_match:
            yield self


def find_anchors(view: View, labels: Labels, stacked: bool) -> list[Anchor]:
    """In reading order. With `stacked`, a match's second team stands under its first, not beside it."""
    return _Finder(view, labels).anchors(stacked)


class _Finder:
    def __init__(self, view: View, labels: Labels) -> None:
        self._view = view
        self._labels = labels
        self._found: list[Anchor] = []
        self._teams: dict[Spot, str] = {}
        """Teams that may be half of a match."""
        self._answers: set[Spot] = set()
        """Those among them that follow a question, and so are more likely its picks."""
        self._sections: list[tuple[int, int, SheetSection]] = []
        self._in_front_of_matches: set[Spot] = set()
        self._is_away_first = cache(self._headed_away_first)
        if section := labels.section(view.sheet.name):
            self._sections.append((_SHEET_TITLE, 0, section))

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
            self._found += self._stacked_pairs() if stacked else self._pairs_in_rows()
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
        for row, cells in enumerate(self._view.cells):
            last: Label | None = None
            for column, text in enumerate(cells):
                if text not in telling:
                    continue
                if section := labels.section(text):
                    self._sections.append((row, column, section))
                if label := self._label_at(text, column):
                    if not (last and _answers(label, last)):
                        self._found.append(Anchor(label, row, (column,)))
                        last = label
                elif (team := labels.team(text)) and not (
                    last and last.kind == LabelKind.MATCH and team in last.teams
                ):
                    self._teams[row, column] = team
                    if last and labels.is_section_too(last) and self._heads_matches(last):
                        self._in_front_of_matches.add((row, self._found[-1].columns[0]))
                    elif last:
                        self._answers.add((row, column))

    def _label_at(self, text: str, column: int) -> Label | None:
        """A quiz's export has `Champion [Score]` and `Champion [Feedback]` in line with `Champion`."""
        label = self._labels.label(text)
        question = text.rpartition(" [")[0]
        if label and question and label.kind != LabelKind.TEAM_IN_GRID and not self._labels.section(question):
            is_a_mark = any(cells[column] == question for cells in self._view.cells)
            return Label(text, LabelKind.IGNORED) if is_a_mark else label
        return label

    def _heads_matches(self, label: Label) -> bool:
        """Whether the row `Group A, Spain, Japan` goes on to a score, or is one of several like it."""
        row = self._found[-1].row
        column = self._found[-1].columns[0]
        after = self._view.cells[row][column + 1 : column + 1 + _WIDEST_PAIR]
        if sum(bool(self._labels.team(text)) for text in after) > 2:
            return False
        has_pick = any(text.isdigit() or SCORE.search(text) or text in BETWEEN - {"-"} for text in after)
        is_repeated = sum(other[column] == label.text for other in self._view.cells) > 1
        is_one_list = is_repeated and len(label.asked) == 1 and not has_pick
        return has_pick or (is_repeated and not is_one_list)

    def _pairs_in_rows(self) -> Iterator[Anchor]:
        in_row = defaultdict(list)
        for row, column in self._teams:
            in_row[row].append(column)
        candidates = [
            (row, left, right)
            for row, columns in in_row.items()
            for left, right in pairwise(columns)
            if right - left <= _WIDEST_PAIR and self._teams[row, left] != self._teams[row, right]
        ]
        free = [(row, left, right) for row, left, right in candidates if (row, left) not in self._answers]
        seen = Counter((left, right) for _, left, right in free)
        real = Counter((left, right) for row, left, right in free if self._meet((row, left), (row, right)))
        # Two columns that keep naming real matches go together, whatever stands between or beside them.
        usual = {columns for columns, count in real.items() if count >= max(2, 0.6 * seen[columns])}
        taken: set[Spot] = set()
        made: list[Anchor] = []
        for row, left, right in sorted(candidates, key=lambda pair: (pair[1:] not in usual, pair[1])):
            spots = (row, left), (row, right)
            if taken.intersection(spots):
                continue
            if (left, right) not in usual and (
                spots[0] in self._answers or any(map(self._is_word, self._view.cells[row][left + 1 : right]))
            ):
                continue
            taken.update(spots)
            made.append(self._pair(*spots))
        yield from _without_echoes(made, self._view)
        patterns = {anchor.columns for anchor in made}
        gaps = {right - left for left, right in patterns} or {1, 2, 3}
        for row, column in [spot for spot in self._teams if spot not in taken and spot not in self._answers]:
            for other in (column + sign * gap for gap in sorted(gaps) for sign in (1, -1)):
                left, right = sorted((column, other))
                if self._is_unknown_team((row, other), taken, (left, right) in patterns):
                    taken.update([(row, left), (row, right)])
                    yield self._pair((row, left), (row, right))
                    break

    def _stacked_pairs(self) -> Iterator[Anchor]:
        taken: set[Spot] = set()
        free = [spot for spot in self._teams if spot not in self._answers]
        for row, column in free:
            if (row, column) in taken:
                continue
            below = row + (2 if self._view.text(row + 1, column) in BETWEEN else 1), column
            above = row - 1, column
            if self._teams.get(below, self._teams[row, column]) != self._teams[row, column]:
                # After an unknown team, its opponent would otherwise pair off with the next match's first.
                is_second = not self._meet((row, column), below) and self._is_unknown_team(above, taken)
                spots = (above, (row, column)) if is_second else ((row, column), below)
            elif self._is_unknown_team(above, taken):
                spots = above, (row, column)
            elif self._is_unknown_team(below, taken):
                spots = (row, column), below
            else:
                continue
            taken.update(spots)
            yield self._pair(*spots)

    def _pair(self, first: Spot, second: Spot) -> Anchor:
        teams = tuple(self._teams.get(spot) or self._view.text(*spot) for spot in (first, second))
        away_first = first[0] == second[0] and self._is_away_first(first[1], second[1])
        label = Label(
            (" at " if away_first else " v ").join(teams), LabelKind.MATCH, teams, is_away_first=away_first
        )
        rows = sorted({first[0], second[0]})
        return Anchor(label, first[0], tuple(sorted({first[1], second[1]})), rows, is_stacked=len(rows) > 1)

    def _headed_away_first(self, left: int, right: int) -> bool:
        return any(is_away_first(cells[left], cells[right]) for cells in self._view.cells[:_HEADER_ROWS])

    def _meet(self, first: Spot, second: Spot) -> bool:
        return bool(self._labels.questions.meetings((self._teams[first], self._teams[second])))

    def _is_word(self, text: str) -> bool:
        return sum(map(str.isalpha, text)) > 2 and text not in BETWEEN and fold(text) not in DRAW

    def _is_unknown_team(self, spot: Spot, taken: set[Spot], is_in_line: bool = False) -> bool:
        """`is_in_line`: the other rows have a team in this column."""
        text = self._view.text(*spot)
        if spot in taken or spot in self._teams or text in NO_PICK or not self._is_word(text):
            return False
        if self._labels.label(text) or self._labels.section(text) or heading(text).role != Role.PERSON:
            return False
        if not any(cell in BETWEEN or any(map(str.isdigit, cell)) for cell in self._view.cells[spot[0]]):
            return False  # Nothing is picked here: it may be a header, with a person called Jordan.
        return is_in_line or self._labels.is_nearly_a_team(text)

    def _without_sections(self) -> Iterator[Anchor]:
        """`Group A` in front of a match is no question."""
        first_match: dict[int, int] = {}
        for anchor in self._found:
            if anchor.is_match:
                first_match[anchor.row] = max(first_match.get(anchor.row, 0), anchor.columns[0])
        for anchor in self._found:
            ahead = first_match.get(anchor.row, -1) - anchor.columns[0]
            is_in_front = 0 < ahead <= _WIDEST_PAIR and self._labels.is_section_too(anchor.label)
            if not is_in_front and (anchor.row, anchor.columns[0]) not in self._in_front_of_matches:
                yield anchor

    def _section_of(self, anchor: Anchor) -> SheetSection | None:
        """The nearest above or before it. Blocks that stand side by side each have their own."""
        before = [
            (column >= anchor.columns[0] - 2, row, column, section)
            for row, column, section in self._sections
            if row <= anchor.row
            and column <= anchor.columns[-1]
            and (row, column) != (anchor.row, anchor.columns[0])
        ]
        in_its_row = [found for found in before if found[1] == anchor.row]
        nearest = max(in_its_row or before, key=lambda found: found[:3], default=None)
        if not nearest:
            return None
        _, row, column, section = nearest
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


def _without_echoes(pairs: list[Anchor], view: View) -> Iterator[Anchor]:
    """Two people's picks `Spain` and `Japan` after the match Spain v Japan are no second match. Its return is."""
    first: dict[tuple[int, frozenset[str]], Anchor] = {}
    again: dict[tuple[int, ...], list[Anchor]] = defaultdict(list)
    for anchor in sorted(pairs, key=lambda anchor: (anchor.row, anchor.columns)):
        left, right = anchor.columns
        if (
            first.setdefault((anchor.row, frozenset(anchor.label.teams)), anchor) is anchor
            or right > left + 1
        ):
            yield anchor
        else:
            again[anchor.columns].append(anchor)
    for (_, right), anchors in again.items():
        are_turned = all(
            anchor.label.teams != first[anchor.row, frozenset(anchor.label.teams)].label.teams
            for anchor in anchors
        )
        if are_turned and (len(anchors) > 2 or looks_like_a_score(view.text(anchors[0].row, right + 1))):
            yield from anchors
