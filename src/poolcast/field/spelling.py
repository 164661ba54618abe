"""Whether two contestants' names may be one person's."""

import re
from itertools import product
from typing import NamedTuple

from poolcast.files.text import fold

SIGNATURE = re.compile(r"(?P<name>.*?)\s*\((?P<address>[^()]*@[^()]*)\)")
_SHORTEST_NEAR_NAME = 3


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

    def may_be_short_for(self, other: "Spelling") -> bool:
        """Or the other way round. Looser than `is_near`: Sam may be `Sammy K` or `sam99`."""
        pairs = (sorted(pair, key=len) for pair in product(self.words, other.words))
        return self.is_near(other) or any(
            len(short) >= _SHORTEST_NEAR_NAME and long.startswith(short) for short, long in pairs
        )
