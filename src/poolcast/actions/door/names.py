"""Which contestant a name on a form means."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from poolcast.files.text import fold
from poolcast.store.people import Person

_SHORTEST_NEAR_NAME = 3
_MOST_SUGGESTIONS = 5
_TOLD_APART = re.compile(r"\s*\([^()]*@[^()]*\)$")


class NearName(NamedTuple):
    """A new contestant who may be one of the `others` under another spelling."""

    offered: str
    contestant: str
    others: tuple[str, ...]


def _bare(name: str) -> str:
    """Without the address that tells namesakes apart."""
    return _TOLD_APART.sub("", name).casefold()


class Identified:
    """Two people with one name and different addresses stay two. A new name is never merged unasked."""

    def __init__(
        self,
        senders: Iterable[tuple[str, str]],
        known: Iterable[Person],
        same_as: Mapping[str, str],
        may_repeat: bool = False,
    ) -> None:
        """`senders` are names with addresses. On a form one person `may_repeat`; on a sheet, two names are two."""
        self._people = {person.name.casefold(): person for person in known}
        self._stored = list(self._people.values())
        self._same_as = {offered.casefold(): meant for offered, meant in same_as.items()}
        self._by_address = {
            (_bare(person.name), person.address.casefold()): person
            for person in self._stored
            if person.address
        }
        self._new: dict[str, str] = {}
        self._contestants = {sender: self._identify(*sender) for sender in dict.fromkeys(senders)}
        self._may_repeat = may_repeat

    def contestant(self, name: str, address: str = "") -> str:
        return self._contestants[name, address]

    def _identify(self, name: str, address: str) -> str:
        meant = self._same_as.get(name.casefold())
        if meant and meant.casefold() != name.casefold():
            return self._people.setdefault(meant.casefold(), Person(meant)).name
        if person := self._by_address.get((_bare(name), address.casefold())):
            return person.name
        contestant = name
        namesake = self._people.get(name.casefold())
        if namesake and address and namesake.address.casefold() not in ("", address.casefold()):
            contestant = f"{name} ({address})"
        if contestant.casefold() not in self._people:
            self._people[contestant.casefold()] = Person(contestant, address=address)
            if not meant:
                self._new[contestant] = name
        return self._people[contestant.casefold()].name

    def near_names(self) -> Iterator[NearName]:
        present = set(self._contestants.values())
        earlier = [
            _Spelling.of(person) for person in self._stored if self._may_repeat or person.name not in present
        ]
        for contestant, offered in self._new.items():
            spelling = _Spelling.of(self._people[contestant.casefold()])
            if others := [other.name for other in earlier if spelling.is_near(other)]:
                yield NearName(offered, contestant, tuple(others[:_MOST_SUGGESTIONS]))
            if self._may_repeat:
                earlier.append(spelling)


class _Spelling(NamedTuple):
    name: str
    address: str
    letters: str
    words: frozenset[str]
    numbers: list[str]

    @classmethod
    def of(cls, person: Person) -> "_Spelling":
        letters = fold(_bare(person.name))
        words = frozenset(letters.split())
        return cls(person.name, person.address.casefold(), letters, words, re.findall(r"\d+", letters))

    def is_near(self, other: "_Spelling") -> bool:
        from rapidfuzz.distance import DamerauLevenshtein

        if self.numbers != other.numbers or not self.words or not other.words:
            return False
        if self.address and other.address:
            return self.address == other.address or self.letters == other.letters
        if self.words <= other.words or other.words <= self.words:
            return True
        is_long_enough = min(len(self.letters), len(other.letters)) >= _SHORTEST_NEAR_NAME
        return (
            is_long_enough and DamerauLevenshtein.distance(self.letters, other.letters, score_cutoff=1) <= 1
        )
