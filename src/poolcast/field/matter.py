"""Something that the prizes wait for, until the organiser mends it or says that it stands as it is."""

from collections.abc import Iterable
from typing import NamedTuple

from poolcast.contest.questions.answers.question import NearMiss
from poolcast.field.matter_kinds import MatterKind
from poolcast.files.text import fold


class Matter(NamedTuple):
    kind: MatterKind
    about: str
    people: tuple[str, ...]
    """With the kind and `about`, they tell it from any other matter."""
    sentence: str
    if_it_stands: str
    """What follows if it is left as it is."""
    mend: str
    command: tuple[str, ...] = ()
    """That does the mending: its name, and what comes after the pool's."""
    near_miss: NearMiss | None = None

    @property
    def identity(self) -> "Identity":
        return Identity.of(self.kind, self.about, self.people)


class Identity(NamedTuple):
    kind: MatterKind
    about: str
    people: frozenset[str]

    @classmethod
    def of(cls, kind: MatterKind, about: str, people: Iterable[str]) -> "Identity":
        return cls(kind, fold(about), frozenset(map(str.casefold, people)))


def spelling_matter(near_miss: NearMiss) -> Matter:
    """It is about the spelling, whoever has picked it."""
    question = near_miss.question.terms.id
    return Matter(
        "spelling",
        f"{question}: {near_miss.pick} is not {near_miss.answer}",
        (),
        str(near_miss),
        "it earns nothing",
        "If so, accept the spelling",
        ("result", f"spelling:{question}", near_miss.spelling),
        near_miss,
    )
