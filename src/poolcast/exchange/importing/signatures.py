"""Who sent some picks, as a sheet writes it."""

from collections.abc import Sequence
from dataclasses import dataclass

from poolcast.exchange.importing.meaning.words import FILLER, Role, heading, word_list, words_of
from poolcast.exchange.importing.stamps import is_stamp
from poolcast.files.tables import Row, Sheet

_CELLS_SEARCHED = 40
_FARTHEST_NAME = 3


@dataclass(frozen=True)
class Signature:
    name: str = ""
    address: str = ""
    stamp: str = ""
    is_missing: bool = False
    """The sheet has a place for the name, and it is empty."""

    @classmethod
    def of(cls, names: Sequence[tuple[Role, str]], details: Sequence[str]) -> "Signature":
        """The address and the time stamp are the first among the `details` that look like one."""
        given = [(role, text) for role, text in names if text and not is_address(text)]
        first = next((text for role, text in given if role != Role.SURNAME), "")
        surname = next((text for role, text in given if role == Role.SURNAME), "")
        name = _whole_name(first, surname)
        address = next(filter(is_address, [*details, *(text for _, text in names)]), "")
        return cls(name, address, next(filter(is_stamp, details), ""))


UNSIGNED = Signature()
MISSING = Signature(is_missing=True)


def _whole_name(first: str, surname: str) -> str:
    """Either cell may hold all of it."""
    if first.endswith(f" {surname}") or first == surname:
        return first
    return surname if surname.startswith(f"{first} ") else f"{first} {surname}".strip()


def name_roles(titles: Sequence[tuple[Role, str]]) -> list[Role]:
    """Beside `Vorname` or `Prénom`, a bare `Name` or `Nom` is the surname."""
    said = [set(words_of(title)) - FILLER for _, title in titles]
    if not any(words & word_list("first name") for words in said) or Role.SURNAME in dict(titles):
        return [role for role, _ in titles]
    return [
        Role.SURNAME if words and words <= word_list("name or surname") else role
        for (role, _), words in zip(titles, said, strict=True)
    ]


def is_address(text: str) -> bool:
    return "@" in text[1:] and " " not in text


def written_name(sheet: Sheet) -> str:
    """The name in `Name: Ana`, or in the cell beside or under `Name`, unless that starts a list of names."""
    rows = sheet.rows[:_CELLS_SEARCHED]
    for number, row in enumerate(rows):
        for column, cell in enumerate(row.cells[:_CELLS_SEARCHED]):
            title, _, rest = cell.partition(":")
            if heading(title).role != Role.NAME:
                continue
            below = [other for other in rows[number + 1 : number + 3] if other.line <= row.line + 2]
            if name := rest.strip() or _name_near(row, column, below):
                return name
    return ""


def _name_near(row: Row, column: int, below: list[Row]) -> str:
    beside = [text for text in row.cells[column + 1 : column + 1 + _FARTHEST_NAME] if text]
    under = [other.cell(column) for other in below]
    if beside:
        heads_a_table = (
            len(beside) > 1 and _is_a_name(beside[1]) and not beside[1].endswith(":") and any(under[:1])
        )
        return beside[0] if _is_a_name(beside[0]) and not heads_a_table else ""
    is_alone = bool(below) and sum(map(bool, below[0].cells)) == 1 and not any(under[1:])
    return under[0] if is_alone and _is_a_name(under[0]) else ""


def _is_a_name(text: str) -> bool:
    return heading(text).role == Role.PERSON
