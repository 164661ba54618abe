"""An entry, or a blank form, as the rows that every kind of file is written from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from poolcast.contest.contest import Contest
from poolcast.contest.notation import Notation
from poolcast.contest.picks import Entry
from poolcast.field.due import due_first


class SheetRow(NamedTuple):
    section: str
    about: str
    question: str
    pick: str = ""
    when: str = ""
    choices: tuple[str, ...] = ()
    only_choices: bool = True
    """False where other picks than the choices are legal too."""


class OwnPairing(NamedTuple):
    """A match of the entrant's own bracket. A blank form cannot know its teams, so the entrant types them."""

    stage_title: str
    question_start: str


@dataclass(frozen=True)
class EntrySheet:
    title: str
    name: str
    rows: Sequence[SheetRow]
    deadline: str = ""
    own_pairings: Sequence[OwnPairing] = ()

    @classmethod
    def of(cls, contest: Contest, entry: Entry) -> "EntrySheet":
        lines = due_first(contest, entry.picks, Notation(contest).lines(entry, empty_too=True))
        rows = [
            SheetRow(
                line.form_field.section, line.title, line.question, line.pick, str(line.form_field.closes)
            )
            for line in lines
        ]
        return cls(contest.rules.name, entry.name, rows)
