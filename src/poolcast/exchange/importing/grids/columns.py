"""What a block's header says of each column: whose it is, or that it holds results, points or dates."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from poolcast.exchange.importing.found import NO_PICK
from poolcast.exchange.importing.grids.anchors import Anchor
from poolcast.exchange.importing.grids.blocks import Block
from poolcast.exchange.importing.layout import ColumnName, LayoutChoices
from poolcast.exchange.importing.meaning.labels import Labels
from poolcast.exchange.importing.meaning.prompts import is_a_likely_score
from poolcast.exchange.importing.meaning.words import (
    NO_PERSON,
    SIGNS,
    SUBHEADINGS,
    Role,
    heading,
    word_list,
    words_of,
)
from poolcast.exchange.importing.shares import most
from poolcast.exchange.importing.signatures import UNSIGNED, Signature, is_address, name_roles
from poolcast.exchange.importing.stamps import is_stamp

_WIDEST_MERGE = 4
_COLUMNS_SEARCHED = 20
_CELLS_SAMPLED = 50


@dataclass(frozen=True)
class SheetColumn:
    index: int
    name: ColumnName
    role: Role
    headings: dict[int, str]
    """By header row, nearest first. A merged heading counts for each column under it."""
    signature: Signature | None = None
    """Given by rows that are titled as names, or by the user."""
    is_chosen: bool = False
    """Whether the user has said that it holds the picks."""

    @property
    def nearest_heading(self) -> str:
        return next(iter(self.headings.values()), "")


class SheetHeader:
    def __init__(self, block: Block, labels: Labels, choices: LayoutChoices) -> None:
        self._block = block
        self._view = block.view
        self._labels = labels
        self._choices = choices
        self._indices = range(block.first_column, block.end)

    @cached_property
    def name_columns(self) -> list[int]:
        """In a table with a row for each person and match, the columns that name the person."""
        block = self._block
        starts_with_the_questions = block.first_column == block.anchors[0].columns[0]
        if starts_with_the_questions and any(map(self._role_of_row, block.header_rows[:1])):
            return []  # The header is itself a row of names.
        taken = {column for anchor in block.anchors for column in anchor.columns}
        found = [
            index
            for index in self._indices
            if index not in taken and self._is_headed_as_names(index) and self._holds_names(index)
        ]
        return found or self._columns_that_tell_repeats_apart()

    def _is_headed_as_names(self, index: int) -> bool:
        title = next((self._view.cells[row][index] for row in self._block.header_rows), "")
        says_so = heading(title).role in (Role.NAME, Role.SURNAME) and heading(title).is_plain
        return self._choices.holds_names(self._name(index, title)) or says_so

    def _holds_names(self, index: int) -> bool:
        """Rather than only numbers, or the titles of sections."""
        texts = filter(None, (self._view.cells[anchor.row][index] for anchor in self._block.anchors))
        worded = (text for text in texts if heading(text).role != Role.NONE or is_address(text))
        return any(not self._labels.section(text) for text in worded)

    def _columns_that_tell_repeats_apart(self) -> list[int]:
        """Where matches come again and again, the one column of words that differs between the repeats."""
        rows = [(anchor, row) for anchor in self._block.anchors if anchor.is_match for row in anchor.rows]
        matches = [anchor.label.text for anchor, _ in rows]
        if len(set(matches)) == len(rows) or any(anchor.is_stacked for anchor, _ in rows):
            return []
        found = []
        for index in self._indices[:_COLUMNS_SEARCHED]:
            texts = [self._view.cells[row][index] for _, row in rows]
            comes_again = len(set(texts)) < len(texts) or len(set(matches)) == 1
            tells_apart = len(set(zip(matches, texts, strict=True))) == len(rows)
            if comes_again and tells_apart and all(map(self._may_be_a_name, texts)):
                found.append(index)
        return found if len(found) == 1 else []

    def _may_be_a_name(self, text: str) -> bool:
        is_a_word = heading(text).role == Role.PERSON and len(text) > 1
        return is_a_word and not self._labels.label(text) and not self._labels.team(text)

    def signature_of_row(self, row: int) -> Signature:
        cells = self._view.cells
        titles = cells[self._block.header_rows[0]] if self._block.header_rows else [""] * self._view.width
        roles = name_roles([(heading(titles[index]).role, titles[index]) for index in self.name_columns])
        names = [(role, cells[row][index]) for role, index in zip(roles, self.name_columns, strict=True)]
        # A row's other times are kick-offs.
        details = [
            text
            for index in self._indices
            if not is_stamp(text := cells[row][index]) or heading(titles[index]).role == Role.STAMP
        ]
        return Signature.of(names, details)

    @cached_property
    def _name_rows(self) -> list[tuple[Role, int]]:
        """The rows that are titled as first names, surnames or whole names. A form may ask for them last."""
        if self.name_columns:
            return []
        for rows in (sorted(self._block.header_rows), self._block.other_rows):
            found = [
                (role, row) for row in rows if (role := self._role_of_row(row)) and self._lists_people(row)
            ]
            if found:
                # `Name` says more than `Name of your pet`.
                plain = [
                    (role, row) for role, row in found if heading(self._block.title_of_row(row)).is_plain
                ]
                found = [*plain, *(other for other in found if other not in plain)]
                roles = name_roles([(role, self._block.title_of_row(row)) for role, row in found])
                return [(role, row) for role, (_, row) in zip(roles, found, strict=True)]
        return []

    def _lists_people(self, row: int) -> bool:
        """`Name: Ana` above one person's sheet may stand over any column."""
        texts = [text for text in self._view.cells[row][self._block.last_label_column + 1 :] if text]
        return self._view.is_turned or (len(texts) > 1 and not any(text.endswith(":") for text in texts))

    def _role_of_row(self, row: int) -> Role | None:
        name = ColumnName(
            self._view.row_letter(row), self._block.title_of_row(row), self._view.sheet.path.stem
        )
        if self._choices.holds_names(name):
            return Role.NAME
        titles = self._view.cells[row][self._block.first_column : self._block.last_label_column + 1]
        roles = (heading(title).role for title in titles)
        role = next((role for role in roles if role in (Role.NAME, Role.SURNAME)), None)
        return None if role and self._choices.ignores(name) else role

    @cached_property
    def _stamp_rows(self) -> list[int]:
        """They are known by their cells, whatever the language of their title."""
        rows = (*self._block.header_rows, *self._block.other_rows)
        return [row for row in rows if self._is_mostly(row, is_stamp)]

    @cached_property
    def _address_rows(self) -> list[int]:
        rows = (*sorted(self._block.header_rows), *self._block.other_rows)
        return [row for row in rows if self._is_mostly(row, is_address)]

    def _is_mostly(self, row: int, test: Callable[[str], bool]) -> bool:
        texts = [
            text
            for text in self._view.cells[row][self._block.last_label_column + 1 : self._block.end]
            if text
        ]
        return most(map(test, texts[:_CELLS_SAMPLED]))

    @cached_property
    def detail_rows(self) -> set[int]:
        return {*(row for _, row in self._name_rows), *self._stamp_rows, *self._address_rows}

    @cached_property
    def _heading_rows(self) -> list[int]:
        """A form's other answers, such as the department, head nothing."""
        rows = [row for row in self._block.header_rows if row not in self.detail_rows]
        if not self.name_columns:
            rows = [row for row in rows if not self._role_of_row(row)]
        if not self._name_rows:
            return rows
        return [row for row in rows if self._is_mostly(row, _is_a_subheading)]

    @cached_property
    def columns(self) -> list[SheetColumn]:
        columns = list(self._described())
        own_headings = {column.index: self._own_heading(column) for column in columns}
        repeats = Counter(own_headings.values())
        return [
            self._as_the_user_says(column, text if repeats[text := own_headings[column.index]] == 1 else "")
            for column in columns
        ]

    def _own_heading(self, column: SheetColumn) -> str:
        """The heading by which the user would name it."""
        texts = [self._view.cells[row][column.index] for row in self._heading_rows]
        worded = (text for text in texts if heading(text).role != Role.NONE)
        return next(worded, column.signature.name if column.signature else "")

    def _described(self) -> Iterator[SheetColumn]:
        for index in self._indices:
            if index in self.name_columns:
                continue
            rows = () if index == self._block.anchors[0].columns[0] else self._heading_rows
            headings = {row: text for row in rows if (text := self._heading(row, index))}
            roles = [role for text in headings.values() if (role := heading(text).role) != Role.NONE]
            role = roles[0] if roles else Role.NONE
            if role == Role.SCORE and roles[1:2] and roles[1] in (Role.RESULT, Role.PICK, Role.POINTS):
                role = roles[1]
            signature = self._signature_of_column(index)
            if signature and role not in (Role.POINTS, Role.RESULT):
                role = _role_of_a_name(signature.name) or role
            title = next(iter(headings.values()), signature.name if signature else "")
            role = self._role_by_cells(index, role, title)
            yield SheetColumn(index, self._name(index, ""), role, headings, signature)

    def _role_by_cells(self, index: int, role: Role, title: str) -> Role:
        """`Stig` and `Total Football` have known words, but points and dates do not look like picks."""
        said = words_of(title)
        if said == ["p"] and role == Role.PERSON:
            role = Role.POINTS
        if role not in (Role.POINTS, Role.OTHER) or index < self._block.last_label_column:
            return role
        if word_list("no person", "like a score").intersection(said):
            return role
        texts = self._match_cells(index)
        are_outcomes = {"X"} < texts <= set(SIGNS)
        are_picks = are_outcomes or all(map(is_a_likely_score, texts))
        return Role.NONE if texts and (are_picks or self._starts_goals_among_people(index)) else role

    def _match_cells(self, index: int) -> set[str]:
        return {
            self._view.text(anchor.row, index) for anchor in self._block.anchors if anchor.is_match
        } - NO_PICK

    def _starts_goals_among_people(self, index: int) -> bool:
        """In a header of names that each stand over two columns."""
        if len(self._heading_rows) != 1:
            return False
        titles = self._view.cells[self._heading_rows[0]]
        merged = [at for at in self._indices[:-1] if titles[at] and not titles[at + 1]]
        goals = self._match_cells(index + 1)
        return (
            index in merged
            and any(heading(titles[at]).role == Role.PERSON for at in merged)
            and bool(goals)
            and all(len(text) == 1 and text.isdigit() for text in goals | self._match_cells(index))
        )

    def _heading(self, row: int, index: int) -> str:
        """A heading that is merged over several subheadings stands only in the first cell."""
        cells = self._view.cells
        below = [other for other in self._heading_rows if other > row]
        if cells[row][index] or not below:
            return cells[row][index]
        subheading = cells[min(below)][index]
        for left in range(index - 1, max(index - _WIDEST_MERGE, self._block.last_label_column), -1):
            if not subheading or cells[min(below)][left] in ("", subheading):
                break
            if cells[row][left]:
                return cells[row][left]
        return ""

    def _signature_of_column(self, index: int) -> Signature | None:
        if index <= self._block.last_label_column or not self.detail_rows:
            return None
        cells = self._view.cells
        names = [(role, self._heading(row, index)) for role, row in self._name_rows]
        # Microsoft Forms gives the start and then the completion, and header rows come nearest first.
        signature = Signature.of(
            names, [cells[row][index] for row in (*self._address_rows, *self._stamp_rows)]
        )
        return None if signature == UNSIGNED else signature

    def _name(self, index: int, text: str) -> ColumnName:
        is_person = heading(text).role == Role.PERSON
        return ColumnName(self._view.column_letter(index), text, self._view.sheet.path.stem, is_person)

    def _as_the_user_says(self, column: SheetColumn, text: str) -> SheetColumn:
        name = self._name(column.index, text)
        column = replace(column, name=name)
        if not self._choices.layout.columns:
            return column
        if self._choices.ignores(name):
            return replace(column, role=Role.IGNORED)
        if person := self._choices.person_in(name):
            signature = replace(column.signature or UNSIGNED, name=person)
            return replace(column, role=Role.PERSON, signature=signature, is_chosen=True)
        if self._choices.holds_picks(name):
            # A column called Result may hold the picks this round, and the real results the next.
            return replace(column, role=Role.PICK, headings={}, is_chosen=column.role != Role.RESULT)
        return column

    def rows_of(self, anchor: Anchor) -> list[int]:
        """A match's rows, without those that a subheading gives to points or the real result."""
        if len(anchor.rows) == 1 or not anchor.is_match:
            return anchor.rows
        beside = anchor.columns[-1] + 1
        unwanted = (Role.POINTS, Role.RESULT)
        return [row for row in anchor.rows if heading(self._view.text(row, beside)).role not in unwanted]

    @property
    def has_name_rows(self) -> bool:
        return bool(self._name_rows)


def _role_of_a_name(name: str) -> Role | None:
    """A row called `Result` or `Average` may stand among the people's."""
    is_plainly_so = not word_list("result", "no name").isdisjoint(words_of(name))
    if is_plainly_so and heading(name).role == Role.RESULT and heading(name).is_plain:
        return Role.RESULT
    return Role.OTHER if name and NO_PERSON.issuperset(words_of(name) or [""]) else None


def _is_a_subheading(text: str) -> bool:
    return heading(text).role in SUBHEADINGS or text in SIGNS
