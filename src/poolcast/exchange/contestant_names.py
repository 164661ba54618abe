"""What a contestant may be called, and how namesakes are told apart."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from poolcast.files.errors import InputError
from poolcast.files.text import fold, tidy

MAX_NAME_LENGTH = 80
SIGNATURE = re.compile(r"(?P<name>.*?)\s*\((?P<address>[^()]*@[^()]*)\)")
_SHORTEST_NEAR_NAME = 3


def checked_name(name: str) -> str:
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise InputError(
            "The contestant's name is missing or too long.", f"Give 1 to {MAX_NAME_LENGTH} characters."
        )
    return name


def name_typed(text: str) -> str:
    return checked_name(tidy(text))


def with_address(name: str, address: str) -> str:
    return f"{name} ({address})"


def near_namesakes(names: Iterable[str]) -> Iterator[str]:
    spelt: dict[str, str] = {}
    for name in names:
        if (other := spelt.setdefault(fold(name) or name, name)) != name:
            yield f"'{other}' and '{name}' count as two people."


class Spelling(NamedTuple):
    name: str
    address: str
    letters: str
    words: frozenset[str]
    numbers: list[str]

    @classmethod
    def of(cls, name: str, address: str = "") -> "Spelling":
        letters = fold(SIGNATURE.sub(r"\g<name>", name))
        words = frozenset(letters.split())
        return cls(name, address.casefold(), letters, words, re.findall(r"\d+", letters))

    def is_near(self, other: "Spelling") -> bool:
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
