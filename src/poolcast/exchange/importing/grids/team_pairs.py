"""Pairs off cells that each name a team, into matches."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Set
from functools import cache
from itertools import pairwise

from poolcast.exchange.importing.found import NO_PICK
from poolcast.exchange.importing.grids.anchors import BETWEEN, WIDEST_PAIR, Anchor, Spot
from poolcast.exchange.importing.grids.view import View
from poolcast.exchange.importing.meaning.labels import Label, LabelKind, Labels
from poolcast.exchange.importing.meaning.prompts import looks_like_a_score
from poolcast.exchange.importing.meaning.words import DRAW, Role, heading, is_away_first
from poolcast.files.text import fold

_FEWEST_USUAL_PAIRS = 2
_USUAL_SHARE_OF_REAL_PAIRS = 0.6
_LIKELY_GAPS = {1, 2, 3}
"""Between the columns of two teams, where no row shows it."""
_FEWEST_LETTERS_IN_A_WORD = 3
_FEWEST_RETURN_MATCHES = 3
_HEADER_ROWS = 10


class TeamPairs:
    """`answers` are those of the `teams` that follow a question, and so are more likely its picks."""

    def __init__(self, view: View, labels: Labels, teams: Mapping[Spot, str], answers: Set[Spot]) -> None:
        self._view = view
        self._labels = labels
        self._teams = teams
        self._answers = answers
        self._is_away_first = cache(self._headed_away_first)

    def in_rows(self) -> Iterator[Anchor]:
        in_row = defaultdict(list)
        for row, column in self._teams:
            in_row[row].append(column)
        candidates = [
            (row, left, right)
            for row, columns in in_row.items()
            for left, right in pairwise(columns)
            if right - left <= WIDEST_PAIR and self._teams[row, left] != self._teams[row, right]
        ]
        free = [(row, left, right) for row, left, right in candidates if (row, left) not in self._answers]
        seen = Counter((left, right) for _, left, right in free)
        real = Counter((left, right) for row, left, right in free if self._meet((row, left), (row, right)))
        # Two columns that keep naming real matches go together, whatever stands between or beside them.
        usual = {
            columns
            for columns, count in real.items()
            if count >= max(_FEWEST_USUAL_PAIRS, _USUAL_SHARE_OF_REAL_PAIRS * seen[columns])
        }
        taken: set[Spot] = set()
        made: list[Anchor] = []
        for row, left, right in sorted(candidates, key=lambda pair: (pair[1:] not in usual, pair[1])):
            spots = (row, left), (row, right)
            if taken.intersection(spots):
                continue
            are_parted = any(map(self._is_word, self._view.cells[row][left + 1 : right]))
            if (left, right) not in usual and (spots[0] in self._answers or are_parted):
                continue
            taken.update(spots)
            made.append(self._pair(*spots))
        yield from _without_echoes(made, self._view)
        yield from self._pairs_with_an_unknown_team({anchor.columns for anchor in made}, taken)

    def _pairs_with_an_unknown_team(
        self, patterns: set[tuple[int, ...]], taken: set[Spot]
    ) -> Iterator[Anchor]:
        """`patterns` are the columns in which known teams have paired off."""
        gaps = {right - left for left, right in patterns} or _LIKELY_GAPS
        for row, column in [spot for spot in self._teams if spot not in taken and spot not in self._answers]:
            for other in (column + sign * gap for gap in sorted(gaps) for sign in (1, -1)):
                left, right = sorted((column, other))
                if self._is_unknown_team((row, other), taken, (left, right) in patterns):
                    taken.update([(row, left), (row, right)])
                    yield self._pair((row, left), (row, right))
                    break

    def stacked(self) -> Iterator[Anchor]:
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
        is_long_enough = sum(map(str.isalpha, text)) >= _FEWEST_LETTERS_IN_A_WORD
        return is_long_enough and text not in BETWEEN and fold(text) not in DRAW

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


def _without_echoes(pairs: list[Anchor], view: View) -> Iterator[Anchor]:
    """Two people's picks `Spain` and `Japan` after the match Spain v Japan are no second match. Its return is."""
    first: dict[tuple[int, frozenset[str]], Anchor] = {}
    again: dict[tuple[int, ...], list[Anchor]] = defaultdict(list)
    for anchor in sorted(pairs, key=lambda anchor: (anchor.row, anchor.columns)):
        left, right = anchor.columns
        is_first = first.setdefault((anchor.row, frozenset(anchor.label.teams)), anchor) is anchor
        if is_first or right > left + 1:
            yield anchor
        else:
            again[anchor.columns].append(anchor)
    for (_, right), anchors in again.items():
        are_turned = all(
            anchor.label.teams != first[anchor.row, frozenset(anchor.label.teams)].label.teams
            for anchor in anchors
        )
        has_a_score = looks_like_a_score(view.text(anchors[0].row, right + 1))
        if are_turned and (has_a_score or len(anchors) >= _FEWEST_RETURN_MATCHES):
            yield from anchors
