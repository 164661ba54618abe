"""What the user has said about the layout of their sheets."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from poolcast.files.documents import Spec
from poolcast.files.text import fold


class Layout(Spec):
    """A column is named by its heading, or by its letter; a row that holds a person's picks as `row 3`."""

    sheets: list[str] = []
    """In a workbook that has any of these sheets, only they are read."""
    ignore: list[str] = []
    picks: list[str] = []
    """Columns that hold the picks, whatever their heading says."""
    names: list[str] = []
    """Columns that hold people's names."""
    totals: list[str] = []
    """Columns that hold a leaderboard's totals."""
    people: dict[str, str] = {}
    """By column, whose picks it holds."""
    questions: dict[str, str] = {}
    """By heading, the question that it stands for."""
    clock_scores: bool | None = None
    """Whether 02:01 means 2-1."""
    day_first: bool | None = None
    """Whether the time stamp 06/07 is in July."""
    owner: str | None = None
    """Whose picks are those that bear no name. It is never remembered."""

    def plus(self, later: "Layout") -> "Layout":
        """Where both speak of one column or heading, `later` holds."""
        respoken = {fold(name) for name in later.columns}

        def kept(names: Iterable[str]) -> list[str]:
            return [name for name in names if fold(name) not in respoken]

        return Layout(
            sheets=later.sheets or self.sheets,
            ignore=[*kept(self.ignore), *later.ignore],
            picks=[*kept(self.picks), *later.picks],
            names=[*kept(self.names), *later.names],
            totals=[*kept(self.totals), *later.totals],
            people={name: self.people[name] for name in kept(self.people)} | later.people,
            questions={name: self.questions[name] for name in kept(self.questions)} | later.questions,
            clock_scores=self.clock_scores if later.clock_scores is None else later.clock_scores,
            day_first=self.day_first if later.day_first is None else later.day_first,
            owner=later.owner or self.owner,
        )

    @property
    def columns(self) -> list[str]:
        return [*self.ignore, *self.picks, *self.names, *self.totals, *self.people, *self.questions]


class ColumnName(NamedTuple):
    """`heading` is empty unless it tells the column from the others."""

    letter: str
    heading: str
    file_stem: str
    names_a_person: bool = False

    def __str__(self) -> str:
        place = self.letter if self.letter.startswith("row") else f"column {self.letter}"
        return f"'{self.heading}' ({place})" if self.heading else place

    @property
    def lasting(self) -> str:
        """The name under which it can be found in next round's file."""
        return self.heading or self.letter

    @property
    def in_this_file(self) -> str:
        """`My tip` is Ana's only in Ana's file, which may be numbered by round."""
        stem = re.sub(r"[\W\d_]+", " ", self.file_stem).strip()
        return self.lasting if self.names_a_person else f"{stem}!{self.lasting}"


class LayoutChoices:
    """Looks columns up in what was said now and what the pool remembers, and notes what to remember."""

    def __init__(
        self, remembered: Layout | None = None, given: Layout | None = None, contestants: Iterable[str] = ()
    ) -> None:
        self.contestants = list(contestants)
        self._folded_names = set(map(fold, self.contestants))
        self.given = given or Layout()
        self._remembered = remembered or Layout()
        self.layout = self._remembered.plus(self.given)
        self._lasting: dict[str, str] = {}

    def is_a_contestant(self, name: str) -> bool:
        return fold(name) in self._folded_names

    def ignores(self, column: ColumnName) -> bool:
        said_otherwise = self._among([*self.given.picks, *self.given.names, *self.given.people], column)
        return not said_otherwise and self._among(self.layout.ignore, column) is not None

    def holds_picks(self, column: ColumnName) -> bool:
        return self._among(self.layout.picks, column) is not None

    def holds_names(self, column: ColumnName) -> bool:
        return self._among(self.layout.names, column) is not None

    def holds_totals(self, column: ColumnName) -> bool:
        return self._among(self.layout.totals, column) is not None

    def is_now_said_to_hold_totals(self, column: ColumnName) -> bool:
        return self._among(self.given.totals, column) is not None

    def person_in(self, column: ColumnName) -> str:
        name = self._among(reversed(self.layout.people), column)
        return self.layout.people[name] if name else ""

    def _among(self, names: Iterable[str], column: ColumnName) -> str | None:
        for name in names:
            is_given = name in self.given.columns
            # A letter is remembered only for a column without a heading: the next file may have others there.
            meant = [column.lasting, column.in_this_file]
            if is_given:
                meant.append(column.letter)
            if fold(name) in map(fold, meant):
                if is_given:
                    self._lasting[name] = column.in_this_file if name in self.given.people else column.lasting
                return name
        return None

    def question_for(self, heading: str) -> str:
        """What the heading is said to stand for, if anything."""
        for typed, meant in reversed(self.layout.questions.items()):
            if fold(typed) == fold(heading):
                self.mark_used(typed)
                return meant
        return ""

    def mark_used(self, name: str, lasting: str | None = None) -> None:
        """A column's letter is remembered as its `lasting` heading, or not at all if that is empty."""
        self._lasting.setdefault(name, name if lasting is None else lasting)

    @property
    def unused(self) -> list[str]:
        """What was said now about columns that the files do not have."""
        return [name for name in self.given.columns if name not in self._lasting]

    @property
    def to_remember(self) -> Layout:
        given, lasting = self.given, self._lasting

        def renamed(names: list[str]) -> list[str]:
            return [lasting[name] for name in names if name in lasting]

        return self._remembered.plus(
            given.model_copy(
                update={
                    "ignore": renamed(given.ignore),
                    "picks": renamed(given.picks),
                    "names": renamed(given.names),
                    "totals": renamed(given.totals),
                    "people": {lasting[name]: who for name, who in given.people.items() if name in lasting},
                    "questions": {
                        lasting[name]: meant for name, meant in given.questions.items() if lasting.get(name)
                    },
                    "owner": None,
                }
            )
        )
