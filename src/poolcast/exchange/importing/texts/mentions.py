"""The teams that a line of chat mentions, and the words round them."""

import re
from typing import NamedTuple

from poolcast.exchange.importing.meaning.labels import Label
from poolcast.exchange.importing.meaning.words import word_list, words_of
from poolcast.teams import Roster

ORDINARY = (
    word_list("filler", "pick", "score", "goals", "joker", "other", "group", "small talk", "after a draw")
    | word_list("own pick", "greeting", "round a joker", "when")
) - word_list("aimed at others")
"""What people say when they give or change a pick."""
DENIALS = word_list("denial")
BEFORE_A_PICK = re.compile(r":|=|->|→| [-–] ")
AROUND_A_TITLE = " :,-–=>"
_MOST_WORDS_IN_A_TEAM = 5
_MOST_WORDS = 60
_BETWEEN_CLAUSES = re.compile(r"[,;:.!?()]| [-–] ")
_WORD = re.compile(r"['’]s\b|[^\s:;()\[\],?!.'’–-]+")


class Said(NamedTuple):
    label: Label
    pick: str
    """Empty for words about a joker that cannot be read."""
    remark: str = ""
    """The other words, with `|` in the place of the match."""
    doubt: str = ""
    """What to ask, if the words may not mean this pick."""


class Mention(NamedTuple):
    team: str
    start: int
    end: int


class Mentions(NamedTuple):
    found: list[Mention]
    rest: str
    """The text with `|` in the place of each."""

    @property
    def teams(self) -> list[str]:
        return list(dict.fromkeys(mention.team for mention in self.found))

    @property
    def words(self) -> set[str]:
        return set(words_of(self.rest))


def clauses(text: str) -> list[str]:
    return _BETWEEN_CLAUSES.split(text)


def mentions_in(text: str, roster: Roster, first_names: frozenset[str] = frozenset()) -> Mentions:
    words = list(_WORD.finditer(text))[:_MOST_WORDS]
    found: list[Mention] = []
    for at, first in enumerate(words):
        if found and first.start() < found[-1].end:
            continue
        for last in reversed(words[at : at + _MOST_WORDS_IN_A_TEAM]):
            name = text[first.start() : last.end()]
            # `Can` is no Canada, but `CAN` is.
            is_known = name.lower() in ORDINARY or name.lower() in first_names
            is_a_word = first is last and is_known and not name.isupper()
            if not is_a_word and (team := roster.find(name)) and not roster.find_pair(name):
                found.append(Mention(team, first.start(), last.end()))
                break
    for mention in reversed(found):
        text = f"{text[: mention.start]}|{text[mention.end :]}"
    return Mentions(found, text)
