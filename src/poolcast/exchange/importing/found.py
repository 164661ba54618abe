"""What an import finds: people's picks with their cells, and all that was passed over or is in doubt."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from poolcast.contest.keys import Key
from poolcast.contest.picks import FormField, Picks
from poolcast.exchange.contestant_names import MAX_NAME_LENGTH
from poolcast.exchange.importing.layout import ColumnName, Layout
from poolcast.exchange.importing.meaning.questions import Item
from poolcast.files.errors import Fault, Faults, InputError
from poolcast.files.tables import Sheet
from poolcast.files.wording import cut_short
from poolcast.teams import UnknownTeamError

MAX_ENTRIES = 5000
_MOST_FAULTS = 2000
MOST_IN_A_SET = 256
NO_PICK = frozenset({"", "-", "–", "—", "?", "-:-", "?-?", "- : -", "--", "n/a", "N/A", "|-", "-|-"})
_MOST_LISTED = 8


class Cell(NamedTuple):
    """Where a text stands. A line of pasted text has no column."""

    sheet: Sheet
    line: int
    column: int | None
    text: str

    @property
    def name(self) -> str:
        """`B3`, or `line 3`."""
        from poolcast.files.workbook import cell_name

        return f"line {self.line}" if self.column is None else cell_name(self.line, self.column)

    @property
    def source(self) -> str:
        return sheet_title(self.sheet)

    def __str__(self) -> str:
        return f"{self.source} {self.name}"

    def faults(self, error: InputError, person: str = "") -> list[Fault]:
        place = [
            self.sheet.name and f"sheet {self.sheet.name}",
            "" if self.column is None else f"cell {self.name}",
            person[:MAX_NAME_LENGTH],
        ]
        about = ", ".join(filter(None, place))
        return [
            Fault(f"{about}: {fault.cause}" if about else fault.cause, fault.mend, self.sheet.path, self.line)
            for fault in error.faults
        ]


def sheet_title(sheet: Sheet) -> str:
    return f"{sheet.path.name} ({sheet.name})" if sheet.name else sheet.path.name


class Author(NamedTuple):
    """A `stamp` has a zone only if the sheet gives one."""

    name: str
    address: str = ""
    stamp: datetime | None = None


@dataclass(eq=False)
class Submission:
    """The picks that one person handed in together."""

    author: Author
    picks: Picks = field(default_factory=dict)
    cells: dict[Key, Cell] = field(default_factory=dict)
    implied: set[Key] = field(default_factory=set)
    """Picks that only follow from others, as the champion does from the final's score."""
    sets: set[Key] = field(default_factory=set)
    is_unsigned: bool = False
    """Whether it bears no name of its own, and went to the sheet's owner."""

    def add(self, item: Item, cell: Cell) -> None:
        key = item.key
        if key in self.picks and item.is_implied != (key in self.implied):
            if item.is_implied:
                return
            self.remove(key)
        if item.is_implied:
            self.implied.add(key)
        if item.is_one_of_many:
            self.sets.add(key)
            held = self.picks.get(key, ())
            if len(held) >= MOST_IN_A_SET:
                raise InputError("This question has far too many picks.")
            if not (item.is_implied and item.pick in held):
                self.picks[key] = (*held, item.pick)
        elif self.picks.setdefault(key, item.pick) != item.pick:
            raise InputError(
                f"'{cell.text}' contradicts an earlier pick for the same question.", "Keep one of the two."
            )
        self.cells.setdefault(key, cell)

    def remove(self, key: Key) -> None:
        del self.picks[key], self.cells[key]
        self.implied.discard(key)


class Option(NamedTuple):
    """One answer to a doubt, and what it says about the layout."""

    text: str
    layout: Layout


class Doubt(NamedTuple):
    question: str
    options: tuple[Option, ...]
    asks_a_name: str | None = None
    """The column that a typed name would be for; empty for the whole file."""
    asks_a_question: str | None = None
    """The heading that one of the rulebook's questions would be chosen for."""
    is_about_a_match: bool = False


class KeptTotals(NamedTuple):
    """Totals that a sheet keeps beside its picks for matches. They may be no more than those picks' sums."""

    column: ColumnName
    sheet: Sheet
    points: dict[str, float]


@dataclass
class Findings:
    submissions: list[Submission] = field(default_factory=list)
    totals: dict[str, float] = field(default_factory=dict)
    """By name, the points on a leaderboard."""
    ranks: dict[str, int] = field(default_factory=dict)
    """By name, where it gives them."""
    fewest_people: int = 0
    """How many play at least, if a leaderboard's ranks show that it leaves some out."""
    kept_totals: list[KeptTotals] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    strays: list[Doubt] = field(default_factory=list)
    """Doubts that matter only if some question finds no column."""
    bad_cells: Faults = field(default_factory=Faults)
    """Cells and files that could not be read. The rest can be imported without them."""
    unknown_teams: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Each with the teams that it fits, if it fits several."""
    unanswered: list[FormField] = field(default_factory=list)
    sheet_names: list[str] = field(default_factory=list)
    columns: dict[str, str] = field(default_factory=dict)
    """Those that the user may say more about: how each is named in a layout, and how it is shown."""
    unknown_headings: dict[str, None] = field(default_factory=dict)
    passed_over: dict[str, Counter[str]] = field(default_factory=dict)
    """By reason, the headings of what was not read."""
    notes: list[str] = field(default_factory=list)
    _times_asked: int = 0

    @property
    def size(self) -> int:
        """Grows with every file in which anything is found."""
        return len(self.submissions) + len(self.totals) + self._times_asked + len(self.bad_cells)

    def by_author(self) -> dict[Author, list[Submission]]:
        grouped = defaultdict(list)
        for submission in self.submissions:
            grouped[submission.author].append(submission)
        return grouped

    def passed_over_notes(self) -> list[str]:
        notes = []
        for reason, headings in self.passed_over.items():
            listed = cut_short([f"'{heading}'" for heading in headings], _MOST_LISTED)
            notes.append(f"Passed over ({reason}): {', '.join(listed)}.")
        return notes

    def refuse(self, error: InputError, cell: Cell, person: str = "") -> None:
        if isinstance(error, UnknownTeamError):
            self.unknown_teams[error.typed] = error.candidates
        self.bad_cells += cell.faults(error, person)
        if len(self.bad_cells) > _MOST_FAULTS:
            raise InputError.of([*self.bad_cells[:100], Fault("There are too many faults to list.")])

    def refuse_file(self, error: InputError, path: Path) -> None:
        with self.bad_cells.at(path):
            raise error

    def pass_over(self, what: str, reason: str) -> None:
        self.passed_over.setdefault(reason, Counter())[what] += 1

    def ask(self, doubt: Doubt) -> None:
        """Once, however many files raise it."""
        self._times_asked += 1
        if all(doubt.options != asked.options or not doubt.options for asked in self.doubts):
            self.doubts.append(doubt)
