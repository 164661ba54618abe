"""What the words round a pick in a chat say about whose it is."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from poolcast.exchange.importing.meaning.labels import Labels
from poolcast.exchange.importing.meaning.words import Role, heading, word_list, words_of
from poolcast.exchange.importing.texts.chat_lines import names_someone
from poolcast.exchange.importing.texts.entry_titles import name_in_title
from poolcast.exchange.importing.texts.mentions import ORDINARY
from poolcast.files.text import fold

_HEARSAY = word_list("hearsay")
_NAME = r"[^\W\d_][\w.-]*(?: [^\W\d_][\w.-]*)?"
_ON_BEHALF = re.compile(rf"\b(?i:from|for|behalf of|von|für) ({_NAME})\W*$", re.MULTILINE)
_POSSESSIVE = re.compile(r"\b(\w+)['’]s\b")
_WHERE_A_NAME_STANDS = [
    _ON_BEHALF,
    _POSSESSIVE,
    re.compile(rf"^({_NAME}) ?(?::|$)", re.MULTILINE),
    re.compile(rf"^({_NAME}) \|", re.MULTILINE),
    re.compile(rf"\| (?![A-Z]{{3,}}$)({_NAME})$"),  # What is shouted after a pick is a chant.
    re.compile(rf"^({_NAME}) (?:{'|'.join(sorted(word_list('says')))})\b", re.MULTILINE),
]
_COURTESY = re.compile(
    rf"\b(?:(?:{'|'.join(sorted(word_list('greeting')))}),? @?\w+|(?:thank|here|see) you)", re.IGNORECASE
)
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
    return text.endswith(":") or bool(_ON_BEHALF.match(text) or name_in_title(text))


def _may_be(name: str, author: str) -> bool:
    """`Bo` may be Bo Ek, and the other way round, but `Bo Li` is not."""
    words, own = set(words_of(name)), set(words_of(author))
    return bool(own) and (words <= own or own <= words)


class Remarks:
    def __init__(self, people: Iterable[str], labels: Labels) -> None:
        self._labels = labels
        self._by_first_name = {words[0]: name for name in people if (words := words_of(name))}
        self.read = cache(self._read)

    def _read(self, above: str, beside: str, below: str, author: str) -> Remark:
        """Of the lines `above` a pick, the words `beside` it, and the lines `below` its message's last pick."""
        text = _COURTESY.sub("", f"{above}\n{beside}")
        own = set(words_of(author))
        words = self._telling_words(text) - own
        names = self._names_in(text, _WHERE_A_NAME_STANDS) + self._names_in(below, (_ON_BEHALF, _POSSESSIVE))
        named = [name for name in [*self._names_in_titles(text), *names] if not _may_be(name, author)]
        is_a_claim = claims_the_picks(f"{above} {beside}")
        # In `Sam, here are mine`, Sam is only spoken to.
        if not is_a_claim:
            named += [self._by_first_name[word] for word in sorted(words) if word in self._by_first_name]
        leading_in = f"{above if above.endswith(':') else ''} {beside}"
        is_surprised = bool(_SURPRISE.search(beside))
        is_hearsay = not _HEARSAY.isdisjoint(words_of(leading_in)) or (is_surprised and "?" in beside)
        is_a_question = "?" in beside and "i" not in words_of(beside)
        is_ordinary = not (
            words or is_surprised or is_a_question or self._telling_words(_COURTESY.sub("", below)) - own
        )
        return Remark(tuple(dict.fromkeys(named)), is_hearsay, is_ordinary, is_a_claim)

    def _telling_words(self, text: str) -> set[str]:
        """Those that are neither ordinary nor about when the match is played."""
        words = set(words_of(text)) - ORDINARY
        return {word for word in words if not any(map(str.isdigit, word)) and not self._labels.section(word)}

    def _names_in_titles(self, text: str) -> list[str]:
        names = (name_in_title(line.partition(":")[0]) for line in text.splitlines())
        return [
            self._by_first_name.get(fold(name), name)
            for name in names
            if name and not (self._labels.team(name) or self._labels.section(name))
        ]

    def _names_in(self, text: str, places: Iterable[re.Pattern[str]]) -> list[str]:
        """Going by where they stand, since somebody who sends picks through a friend may be new."""
        found = (name for pattern in places for name in pattern.findall(text))
        return [
            self._by_first_name.get(fold(name), name)
            for name in found
            if name[0].isupper()
            and names_someone(name)
            and heading(name).role == Role.PERSON
            and self._telling_words(name) - word_list("chant")
            and not (self._labels.team(name) or self._labels.section(name))
        ]
