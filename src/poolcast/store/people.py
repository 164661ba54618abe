"""What a pool knows of its contestants besides their picks: people.csv."""

import re
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from poolcast.exchange.contestant_names import with_address
from poolcast.field.spelling import SIGNATURE
from poolcast.files.errors import Faults, InputError
from poolcast.files.text import fold
from poolcast.formats.actual import Actual
from poolcast.formats.match_names import MatchNames
from poolcast.formats.structure import Pairing
from poolcast.store.folder import Change
from poolcast.store.rows import StoredRow, read_rows, stored_moment
from poolcast.store.spec import COLUMNS, PEOPLE

_YES = ("yes", "y", "x", "true", "1", "paid")
_NO = ("no", "n", "false", "0", "")


@dataclass(frozen=True)
class Person:
    """A contestant without a row in people.csv has these defaults."""

    name: str
    owner: str = ""
    """Whose entry it is, if one person has several."""
    address: str = ""
    """The e-mail address that a form gave, which tells namesakes apart."""
    fees_paid: int = 0
    missed: tuple[str, ...] = ()
    """The rounds and matches that had closed when they joined. The rulebook's `missing:` does not pay for them."""
    formerly: tuple[str, ...] = ()
    """Their other signatures: from before a renaming or a merger, or as the organiser explained them."""
    joined: datetime | None = None
    """When they were added, or the time stamp of their first answer."""

    def fees_owed(self, due: int) -> int:
        return max(due - self.fees_paid, 0)

    @property
    def held_by(self) -> str:
        """The owner's name, for comparing."""
        return (self.owner or self.name).casefold()

    @property
    def signature(self) -> str:
        """The name with any address, as in `David (li@example.org)`."""
        return with_address(signer(self.name).name, self.address) if self.address else self.name

    @property
    def signatures(self) -> list[str]:
        return [*self.formerly, self.signature]


def signer(signature: str) -> Person:
    """The name and the address in a signature."""
    if signed := SIGNATURE.fullmatch(signature):
        return Person(signed["name"], address=signed["address"])
    return Person(signature)


def read_people(path: Path) -> list[Person]:
    faults = Faults()
    people: dict[str, Person] = {}
    for line, row in read_rows(path, COLUMNS[PEOPLE]).items():
        with faults.at(path, line):
            name = row["contestant"]
            if not name or name.casefold() in people:
                raise InputError("This name is missing, or listed twice.", "Give each contestant one row.")
            people[name.casefold()] = Person(
                name,
                row["owner"],
                row["address"],
                _fees_paid(row["paid"]),
                _listed(row["missed"]),
                _listed(row["formerly"]),
                stored_moment(row["joined"]),
            )
    faults.raise_any()
    return list(people.values())


def _listed(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, cell.split(";"))))


def edit_people(change: Change, facts: Mapping[str, StoredRow]) -> None:
    """Set some columns of some contestants."""
    if facts:
        rows = {row["contestant"].casefold(): row for row in change.rows(PEOPLE)}
        for name, columns in facts.items():
            rows.setdefault(name.casefold(), {"contestant": name}).update(columns)
        change.write_rows(PEOPLE, list(rows.values()))


def formerly_cell(signatures: Iterable[str]) -> StoredRow:
    """Kept so that a form which is imported again does not bring an old name back as a second person."""
    return {"formerly": "; ".join(dict.fromkeys(signatures))}


def _whole_rounds(actual: Actual) -> dict[str, set[Pairing | None]]:
    return {
        name: set(map(actual.pairings.get, fixtures)) for name, fixtures in actual.tournament.by_round.items()
    }


def missed_text(actual: Actual, missed: Set[Pairing]) -> str:
    """Whole rounds by their names, and then single matches."""
    rounds = {name: matches for name, matches in _whole_rounds(actual).items() if matches <= missed}
    singles = sorted(set(missed).difference(*rounds.values()), key=actual.fixture_of.__getitem__)
    return "; ".join([*rounds, *map(MatchNames(actual).full_name, singles)])


def missed_matches(names: MatchNames, missed: Iterable[str]) -> set[Pairing]:
    rounds = _whole_rounds(names.actual)
    return {
        match
        for text in missed
        for match in rounds.get(text.upper()) or [names.read(text).pairing]
        if match is not None
    }


def paid_text(fees: int) -> str:
    return {0: "no", 1: "yes"}.get(fees, f"{fees} fees")


def _fees_paid(text: str) -> int:
    if several := re.fullmatch(r"(\d{1,3}) fees", text):
        return int(several[1])
    if fold(text) not in (*_YES, *_NO):
        raise InputError(f"'{text}' does not say whether the fee is paid.", "Write yes or no.")
    return int(fold(text) in _YES)
