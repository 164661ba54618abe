"""What the words round a pick in a chat say about whose it is."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from poolcast.exchange.importing.meaning.labels import Labels
from poolcast.exchange.importing.meaning.words import Role, heading, word_list, words_of
from poolcast.exchange.importing.texts.chat_lines import names_someone
from poolcast.files.text import fold

_MOCKING = word_list("mocking")
_HEARSAY = word_list("hearsay")
_ORDINARY = (
    word_list("filler", "pick", "score", "goals", "joker", "other", "group", "small talk", "after a draw")
    | word_list("own pick", "greeting")
) - _MOCKING
_NAME = r"[^\W\d_][\w.-]*(?: [^\W\d_][\w.-]*)?"
_WHERE_A_NAME_STANDS = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        rf"\b(?i:from|for|behalf of|von|für) ({_NAME})\W*$",
        rf"^({_NAME}) ?(?::|$)",
        rf"^({_NAME}) (?:{'|'.join(sorted(word_list('says')))})\b",
        r"\b(\w+)['’]s\b",
    )
]
_GREETED = re.compile(rf"\b(?:{'|'.join(sorted(word_list('greeting')))}),? @?\w+", re.IGNORECASE)
_CLAIM = re.compile(rf"\b(?:mine|for me|my (?:own )?(?:{'|'.join(sorted(word_list('pick')))}|scores))\b")
_SURPRISE = re.compile(r"\? ?[?!]|! ?\?|[😂🤣😆]")


class Remark(NamedTuple):
    named: tuple[str, ...] = ()
    """Other people who seem to be named."""
    is_hearsay: bool = False
    is_ordinary: bool = True
    """Whether it says no more than people do when they give or change a pick."""
    is_a_claim: bool = False

    @property
    def points_elsewhere(self) -> bool:
        return bool(self.named) or self.is_hearsay


def claims_the_picks(text: str) -> bool:
    return bool(_CLAIM.search(fold(text)))


def introduces_picks(text: str) -> bool:
    """Such a line may be a message of its own, with the picks in the next."""
    return text.endswith(":") or bool(_WHERE_A_NAME_STANDS[0].match(text))


class Remarks:
    def __init__(self, people: Iterable[str], labels: Labels) -> None:
        self._labels = labels
        self._by_first_name = {words[0]: name for name in people if (words := words_of(name))}
        self.read = cache(self._read)

    def _read(self, above: str, beside: str, author: str) -> Remark:
        """`above` are the lines over a pick, and `beside` the words in its own line."""
        text = _GREETED.sub("", f"{above}\n{beside}")
        own = set(words_of(author))
        words = [word for word in words_of(text) if word not in own and self._is_telling(word)]
        named = [name for name in self._names_in(text) if own.isdisjoint(words_of(name)[:1])]
        is_a_claim = claims_the_picks(f"{above} {beside}")
        # In `Sam, here are mine`, Sam is only spoken to.
        if not is_a_claim:
            named += [self._by_first_name[word] for word in words if word in self._by_first_name]
        leading_in = f"{above if above.endswith(':') else ''} {beside}"
        is_surprised = bool(_SURPRISE.search(beside))
        is_hearsay = not _HEARSAY.isdisjoint(words_of(leading_in)) or (is_surprised and "?" in beside)
        is_a_question = "?" in beside and "i" not in words_of(beside)
        is_ordinary = not (words or is_surprised or is_a_question)
        return Remark(tuple(dict.fromkeys(named)), is_hearsay, is_ordinary, is_a_claim)

    def _is_telling(self, word: str) -> bool:
        is_about_the_match = any(map(str.isdigit, word)) or self._labels.section(word)
        return word not in _ORDINARY and not is_about_the_match

    def _names_in(self, text: str) -> list[str]:
        """Going by where they stand, since somebody who sends picks through a friend may be new."""
        found = (name for pattern in _WHERE_A_NAME_STANDS for name in pattern.findall(text))
        return [
            self._by_first_name.get(fold(name), name)
            for name in found
            if name[0].isupper()
            and names_someone(name)
            and heading(name).role == Role.PERSON
            and any(map(self._is_telling, words_of(name)))
            and not (self._labels.team(name) or self._labels.section(name))
        ]
