"""What a heading says about the cells under it, in the languages that pools are kept in."""

import re
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from poolcast.files.storage import BUNDLED_DATA
from poolcast.files.text import fold


@cache
def _word_lists() -> dict[str, frozenset[str]]:
    text = (BUNDLED_DATA / "sheet-words.txt").read_text(encoding="utf-8")
    lists = re.findall(r"^([^#\s][^:]*):(.*(?:\n .*)*)", text, re.MULTILINE)
    return {name: frozenset(listed.split()) for name, listed in lists}


@cache
def word_list(*names: str) -> frozenset[str]:
    return frozenset().union(*(_word_lists()[name] for name in names))


class Role(Enum):
    NONE = auto()
    """Empty, or a number, date or address."""
    PERSON = auto()
    """No known word, so perhaps somebody's name."""
    PICK = auto()
    SCORE = auto()
    """Scores or goals, without saying whether they are predicted or real."""
    JOKER = auto()
    RESULT = auto()
    POINTS = auto()
    NAME = auto()
    SURNAME = auto()
    STAMP = auto()
    OTHER = auto()
    """Dates, venues, numbers and the like."""
    IGNORED = auto()
    """By the user's wish."""


SUBHEADINGS = (Role.PICK, Role.SCORE, Role.RESULT, Role.POINTS)


class Heading(NamedTuple):
    """`name` is what is left without the known words: Ana, for `Ana's tip`."""

    role: Role
    name: str = ""
    is_plain: bool = False
    """Whether it says nothing more than its role."""


FILLER = word_list("filler")
GROUP = word_list("group")
GOALS = word_list("goals")
HOME = word_list("home")
AWAY = word_list("away")
DRAW = word_list("draw")
SIGNS = ("1", "X", "2")
POINTS = word_list("points", "total")
POSITION = word_list("position")
NO_PERSON = POINTS | word_list("no person")
_PICK = word_list("pick")
_RESULT = word_list("result")
_RESULT_ALONE = word_list("result alone")
_SCORE = GOALS | HOME | AWAY | (word_list("score", "goes on") - FILLER)
_NAME = word_list("name")
_NAME_ALONE = word_list("name alone")
_SURNAME = word_list("surname")
_OTHER = GROUP | POSITION | word_list("other")
_EVENT = word_list("event")
_KNOWN = FILLER | _PICK | _RESULT | _RESULT_ALONE | _SCORE | POINTS | _OTHER | _EVENT | word_list("minutes")
_LONGEST_HEADING = 120
_MOST_WORDS_FOR_A_NAME = 2


def words_of(text: str) -> list[str]:
    return fold(text).split()


def is_an_outcome(text: str) -> bool:
    """`1`, `2`, or a word or sign for a draw."""
    return fold(text) in {"1", "2", *DRAW}


def is_away_first(first: str, second: str) -> bool:
    """Whether two headings are such as `Away` and `Home`, in that order."""
    return not (AWAY.isdisjoint(words_of(first)) or HOME.isdisjoint(words_of(second)))


@lru_cache(maxsize=16384)
def heading(text: str) -> Heading:
    words = {word.rstrip("0123456789") or word for word in words_of(text) if not word.isdigit()}
    if "1x" in words:
        words = words - {"1x"} | {"1x2"}
    if (
        not words
        or words == {"x"}
        or (words <= FILLER and text[-1].isdigit())
        or "@" in text
        or len(text) > _LONGEST_HEADING
        or re.match(r"\d+[-/.:]\d", text)
    ):
        return Heading(Role.NONE)
    if role := _personal_detail(words):
        return Heading(role, is_plain=len(words - FILLER) <= _MOST_WORDS_FOR_A_NAME)
    name = " ".join(
        re.sub(r"['’]s$", "", word)
        for word in re.split(r"[\s_:()\[\]]+", text)
        if any(part not in _KNOWN and not part.isdigit() for part in words_of(word))
    )
    if words & word_list("joker") and words <= _KNOWN | word_list("joker"):
        return Heading(Role.JOKER)
    if words & POINTS:
        return Heading(Role.POINTS, name)
    if words & _PICK or (words & word_list("my") and words & (_SCORE | _RESULT)):
        return Heading(Role.PICK, name)
    if words & _RESULT or (words & _RESULT_ALONE and words <= _KNOWN):
        return Heading(Role.RESULT, is_plain=words <= _KNOWN)
    if words <= _KNOWN and words & _OTHER and not words & (_SCORE - {"a", "h"}):
        return Heading(Role.OTHER)
    if words <= _KNOWN and words & _SCORE:
        return Heading(Role.SCORE)
    if (words & _EVENT and len(words) > 1) or (words <= _EVENT):
        return Heading(Role.NONE)
    if name and words & (GOALS | {"home", "away", "score"}):
        return Heading(Role.PERSON, name)
    return Heading(Role.PERSON, text)


def _personal_detail(words: set[str]) -> Role | None:
    if words & word_list("stamp"):
        return Role.STAMP
    if words & word_list("not a person's") or words & POINTS:
        return None
    is_surname = bool(words & _SURNAME or (words & _NAME and words & {"last", "family", "famille"}))
    is_whole_name = words & {"first", "full"} or (words & _NAME and words & _SURNAME)
    if is_surname and not is_whole_name:
        return Role.SURNAME
    if words & _NAME or (words & _NAME_ALONE and words <= _NAME_ALONE | FILLER):
        return Role.NAME
    return None
