"""Finds the offsets from a block's anchors at which picks keep appearing.

A series is one cell for each question, two cells of goals, or a mark under 1, X or 2.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

from poolcast.exchange.importing.found import NO_PICK
from poolcast.exchange.importing.grids.anchors import BETWEEN, Anchor
from poolcast.exchange.importing.grids.blocks import Block
from poolcast.exchange.importing.grids.columns import SheetColumn, SheetHeader
from poolcast.exchange.importing.meaning.labels import Labels
from poolcast.exchange.importing.meaning.match_prompt import MatchPrompt
from poolcast.exchange.importing.meaning.prompts import looks_like_a_score
from poolcast.exchange.importing.meaning.words import AWAY, DRAW, HOME, SIGNS, Role, heading, is_away_first
from poolcast.exchange.importing.signatures import UNSIGNED, Signature
from poolcast.files.text import fold

_MAY_HOLD_PICKS = (Role.NONE, Role.PERSON, Role.PICK, Role.SCORE, Role.RESULT)
_MOST_LIKELY_GOALS = 9
_MOST_DIGITS = 3
_SHORTEST_COUNT = 4
"""Fewer numbers may count up by chance."""
_FEWEST_SEPARATORS = 4
"""Fewer X's may be somebody's draws."""
_FEWEST_COPIES = 3
"""Fewer home teams in a row may be somebody's picks."""
_FARTHEST_HELPER = 2
"""In columns after the match."""


@dataclass(eq=False)
class PickSeries:
    block: Block
    columns: Sequence[SheetColumn]
    texts: dict[Anchor, str]
    """Only the questions that it answers."""
    signature: Signature = UNSIGNED
    row_signatures: dict[Anchor, Signature] = field(default_factory=dict)
    """In a table with a row for each person and match."""

    @property
    def column(self) -> SheetColumn:
        return self.columns[0]

    def __str__(self) -> str:
        return str(self.column.name)

    @property
    def first_pick(self) -> str:
        anchor, text = next(iter(self.texts.items()))
        return f"{anchor.label.text}: {text}".replace("\n", ", ")

    def title_in(self, row: int) -> str:
        """What a header row has above it that may name a person."""
        titles = [text for column in self.columns if heading(text := column.headings.get(row, "")).name]
        names = [heading(title).name for title in titles]
        if len(names) > 1 and _differ_by_side(names[0], names[1]):
            return names[0][:-2]
        if len(set(titles)) > 1:  # `Ana Home` and `Ana Away`.
            return names[0]
        return titles[0] if titles else ""

    def only_matches(self) -> "PickSeries":
        return replace(self, texts={anchor: text for anchor, text in self.texts.items() if anchor.is_match})

    @cached_property
    def role(self) -> Role:
        roles = [column.role for column in self.columns]
        return next(
            (role for role in (Role.RESULT, Role.PICK, Role.PERSON, Role.SCORE) if role in roles), Role.NONE
        )

    @cached_property
    def kind(self) -> str:
        """What it says of its matches, such as `score` or `outcome`: the first such thing that the rulebook asks."""
        for anchor, text in self.texts.items():
            reading = anchor.prompt.reading(text)
            if anchor.is_match and isinstance(reading, tuple) and reading and not reading[0].is_implied:
                return reading[0].kind
        return "score"

    @cached_property
    def has_matches(self) -> bool:
        return any(anchor.is_match for anchor in self.texts)

    @cached_property
    def fitting(self) -> int:
        return sum(
            anchor.prompt.is_telling and anchor.prompt.fits(text) for anchor, text in self.texts.items()
        )


def find_series(block: Block, header: SheetHeader, labels: Labels) -> list[PickSeries]:
    """Every series that may be picks or results, from left to right. Some are empty."""
    texts = _Texts(block, header)
    columns = [column for column in header.columns if column.role in _MAY_HOLD_PICKS]
    single = {column.index: PickSeries(block, [column], texts.of(column.index)) for column in columns}
    found = []
    for several in (*_marks(single), *_goal_pairs(single, block)):
        found.append(several)
        for column in several.columns:
            single.pop(column.index, None)
    found += [series for series in single.values() if not _is_furniture(series, labels)]
    return sorted(found, key=lambda series: series.column.index)


class _Texts:
    """What each anchor has in a column, as one text."""

    def __init__(self, block: Block, header: SheetHeader) -> None:
        self._cells = block.view.cells
        self._rows = {anchor: rows for anchor in block.anchors if (rows := header.rows_of(anchor))}
        self._view = block.view

    def of(self, index: int) -> dict[Anchor, str]:
        texts = {}
        for anchor, rows in self._rows.items():
            if index < anchor.end and index not in anchor.columns:
                text = self._cells[rows[0]][index] if len(rows) == 1 else self._stacked(anchor, rows, index)
                if text not in NO_PICK:
                    texts[anchor] = text
        return texts

    def _stacked(self, anchor: Anchor, rows: list[int], index: int) -> str:
        texts = [self._cells[row][index] for row in rows]
        if not anchor.is_match:
            return "\n".join(texts).rstrip("\n")
        if _are_signs([self._view.text(row, anchor.columns[-1] + 1) for row in rows]):
            return "" if index == anchor.columns[-1] + 1 else _marked(texts)
        goals = [text for text in texts if text not in BETWEEN]
        are_goals = len(goals) > 1 and all(text.isdigit() or not text for text in goals[:2])
        if are_goals and any(goals):
            asked = anchor.prompt.asked if isinstance(anchor.prompt, MatchPrompt) else None
            asks_only_the_outcome = asked and asked.outcome and not asked.score
            if all(goals[:2]) or not asks_only_the_outcome:
                return "-".join(goals[:2])
        scores = list(dict.fromkeys(filter(looks_like_a_score, texts)))
        return " and ".join(scores) or next(filter(None, texts), "")


def _are_signs(texts: Sequence[str]) -> bool:
    if len(texts) != len(SIGNS):
        return False
    home, draw, away = (fold(text).removesuffix(" win") for text in texts)
    return home in {"1", *HOME} and draw in {"0", *DRAW} and away in {"2", *AWAY}


def _marked(texts: Sequence[str]) -> str:
    """`1`, `X` or `2`; several, if several are marked; or three chances."""
    are_numbers = all(re.fullmatch(r"[\d.,]+ ?%?", text) for text in texts)
    is_a_one_among_noughts = sorted(texts) == ["0", "0", "1"]
    if are_numbers and not is_a_one_among_noughts:
        return "/".join(texts)
    marks = zip(SIGNS, texts, strict=True)
    return " and ".join(
        sign for sign, text in marks if text not in NO_PICK and text not in ("0", "False", "FALSE")
    )


def _marks(single: dict[int, PickSeries]) -> Iterator[PickSeries]:
    for index in list(single):
        three = [single[at] for at in range(index, index + len(SIGNS)) if at in single]
        if _are_signs([series.column.nearest_heading for series in three]):
            joined = _together(three)
            joined.texts |= {
                anchor: text
                for anchor in joined.texts
                if anchor.is_match and (text := _marked([series.texts.get(anchor, "") for series in three]))
            }
            for series in three:
                del single[series.column.index]
            yield joined


def _together(parts: Sequence[PickSeries]) -> PickSeries:
    """A question that is no match has its one answer in any of the cells."""
    block = parts[0].block
    texts = {anchor: text for series in reversed(parts) for anchor, text in series.texts.items()}
    in_order = {anchor: texts[anchor] for anchor in block.anchors if anchor in texts}
    return PickSeries(block, [series.column for series in parts], in_order)


def _goal_pairs(single: dict[int, PickSeries], block: Block) -> Iterator[PickSeries]:
    goals = [series for series in single.values() if _holds_goals(series)]
    for first, second in _paired(goals, single, block):
        joined = _together([first, second])
        left, right = (series.column.nearest_heading for series in (first, second))
        for anchor in joined.texts:
            goals_of = [first.texts.get(anchor, ""), second.texts.get(anchor, "")]
            # The headings may give the sides in another order than the teams.
            if is_away_first(right, left) if anchor.label.is_away_first else is_away_first(left, right):
                goals_of.reverse()
            if anchor.is_match and not any(map(looks_like_a_score, goals_of)):
                joined.texts[anchor] = "-".join(goals_of)
        for between in range(first.column.index + 1, second.column.index):
            if between in single and _is_separator(single[between]):
                del single[between]
        yield joined


def _match_texts(series: PickSeries) -> list[str]:
    return [text for anchor, text in series.texts.items() if anchor.is_match]


def _holds_goals(series: PickSeries) -> bool:
    texts = _match_texts(series)
    samples = (texts[0], texts[len(texts) // 2], texts[-1]) if texts else ()
    if not any(map(str.isdigit, samples)):
        return False
    numbers = [int(text) for text in texts if text.isdecimal() and len(text) <= _MOST_DIGITS]
    numbers_the_rows = series.role == Role.NONE and _counts_up(numbers)
    likely_goals = sum(number <= _MOST_LIKELY_GOALS for number in numbers)
    if numbers_the_rows or likely_goals <= len(texts) / 2:
        return False
    prompts = [anchor.prompt for anchor in series.texts if isinstance(anchor.prompt, MatchPrompt)]
    asks_only_outcomes = any(prompt.asked.outcome for prompt in prompts) and not any(
        prompt.asked.score for prompt in prompts
    )
    return not (asks_only_outcomes and set(texts) <= {"1", "2", "X", "x"})


def _counts_up(numbers: Sequence[int]) -> bool:
    return len(numbers) >= _SHORTEST_COUNT and all(
        later == earlier + 1 for earlier, later in pairwise(numbers)
    )


def _is_separator(series: PickSeries) -> bool:
    return series.role != Role.PICK and set(_match_texts(series)) <= BETWEEN


def _paired(
    goals: list[PickSeries], single: dict[int, PickSeries], block: Block
) -> Iterator[tuple[PickSeries, PickSeries]]:
    """Where the columns can be paired in two ways, both are given, and the user is asked."""
    teams = next((anchor.columns for anchor in block.anchors if len(anchor.columns) == 2), ())
    at = {series.column.index: series for series in goals}
    if teams and len(inside := [index for index in at if teams[0] < index < teams[1]]) == 1:
        # `Spain, 2, Japan, 1`, or `2, Spain, 1, Japan`.
        outside = teams[1] + 1 if teams[1] + 1 in at else teams[0] - 1
        if outside in at and _go_together(*(at[index] for index in sorted((inside[0], outside)))):
            yield at.pop(min(inside[0], outside)), at.pop(max(inside[0], outside))
    stretches: list[list[PickSeries]] = []
    for index, series in at.items():
        last = stretches[-1][-1] if stretches else None
        gap = range(last.column.index + 1, index) if last else range(0)
        is_next = all(
            between in single and between not in teams and _is_separator(single[between]) for between in gap
        )
        if last and is_next and _go_together(last, series):
            stretches[-1].append(series)
        else:
            stretches.append([series])
    for stretch in stretches:
        is_headed = stretch[0].role != Role.NONE
        if len(stretch) % 2 and not is_headed:
            yield from pairwise(stretch)
        else:
            yield from zip(stretch[::2], stretch[1::2], strict=False)
    alone = {stretch[0].column.index: stretch[0] for stretch in stretches if len(stretch) == 1}
    outer = [alone[index] for index in (teams[0] - 1, teams[1] + 1) if index in alone] if teams else []
    if len(outer) == 2 and _go_together(*outer):
        yield outer[0], outer[1]


def _go_together(first: PickSeries, second: PickSeries) -> bool:
    """Unless their headings part them. A heading that is merged over both stands over the first."""
    left, right = first.column, second.column
    if left.signature and right.signature and left.signature != right.signature:
        return False
    for row, text in right.headings.items():
        said, before = heading(text), heading(left.headings.get(row, ""))
        has_another_name = said.name and said.name != before.name
        if has_another_name and not _differ_by_side(text, left.headings.get(row, "")):
            return False
        only_one_is_the_result = (said.role == Role.RESULT) != (before.role == Role.RESULT)
        if only_one_is_the_result and said.role != Role.NONE:
            is_nearest_row = row == next(iter(right.headings))
            return said.role == Role.SCORE and not before.name and not is_nearest_row
    return right.role == left.role or right.role in (Role.NONE, Role.SCORE)


def _differ_by_side(first: str, second: str) -> bool:
    """`Ana 1` and `Ana 2`, or `Ana H` and `Ana A`."""
    name, _, side = fold(first).rpartition(" ")
    other_name, _, other_side = fold(second).rpartition(" ")
    return bool(name) and name == other_name and {side, other_side} in ({"1", "2"}, {"h", "a"})


def _is_furniture(series: PickSeries, labels: Labels) -> bool:
    """The `v` between two teams, numbers in front of the matches, or a helper's copy of the home teams."""
    texts = _match_texts(series)
    column = series.column
    is_only_beside_matches = bool(texts) and len(texts) == len(series.texts)
    if not is_only_beside_matches or column.signature or series.role == Role.PICK:
        return False
    is_stacked = any(anchor.is_stacked for anchor in series.texts)
    if is_stacked and _counts_up([int(number) for text in texts for number in re.findall(r"\d{1,3}", text)]):
        return True  # The rows' numbers, taken two at a time.
    is_in_front = column.index < series.block.anchors[0].columns[0]
    if set(texts) <= {"X", "x"}:
        # `Brazil x Serbia`, unless it is somebody's column of draws.
        return series.role != Role.PERSON and ("x" in texts or len(texts) >= _FEWEST_SEPARATORS)
    if _is_separator(series) or (is_in_front and all(map(str.isdigit, texts))):
        return True
    if (series.role == Role.PERSON and not is_in_front) or len(texts) < _FEWEST_COPIES:
        return False
    is_close = column.index <= series.block.last_label_column + _FARTHEST_HELPER
    return is_close and any(
        all(
            anchor.label.teams[side : side + 1] == (labels.team(text),)
            for anchor, text in series.texts.items()
        )
        for side in (0, 1)
    )
