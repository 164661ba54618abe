"""Clubs' names: the usual one, and the spellings, nicknames and codes that mean it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from poolcast.files.storage import BUNDLED_DATA
from poolcast.files.text import fold
from poolcast.teams.tables import table_lines, umlaut_spellings

# Words that say what kind of body a club is, and that sources add and drop from season to season.
_FORMS = (
    "ac acf ad af afc aj as bc bk bsc ca calcio cd ce cf cfc club clube cs de ea estac fc fco ff fk football "
    "fsv gd gnk hnk hsc if kaa kf krc kv lb nk ns ogc osc pae pfc rc rcd rsc sbv sc sco sd sk sl sm spvgg ss "
    "ssc ssd ssv sv tsg tsv uc ud ue us usl vfb vfl vfr"
)
_FORM_WORDS = frozenset(_FORMS.split())
_DOT_IN_INITIALS = re.compile(r"(?<=\b[^\W\d])\.(?=[^\W\d]\b)")
_SPELT_OUT = {"utd": "united"}


class Club(NamedTuple):
    name: str
    country: str
    """The FIFA code of the country whose league it plays in."""
    code: str
    other_names: tuple[str, ...]


def _words(name: str) -> list[str]:
    plain = fold(_DOT_IN_INITIALS.sub("", name).replace("&", " and "))
    return [_SPELT_OUT.get(word, word) for word in plain.split()]


def _whole_name(name: str) -> str:
    return "".join(_words(name))


def without_forms(name: str) -> str:
    return "".join(word for word in _words(name) if word not in _FORM_WORDS) or _whole_name(name)


@lru_cache(maxsize=4096)
def bare_name(name: str) -> str:
    """Without forms and years: `1. FC Heidenheim 1846` is `heidenheim`, but `FC Barcelona B` keeps its B."""
    words = _words(name)
    telling = [
        word
        for place, word in enumerate(words)
        if word not in _FORM_WORDS and not _is_year_or_ordinal(word, place)
    ]
    return "".join(telling or words)


def _is_year_or_ordinal(word: str, place: int) -> bool:
    """A single digit after the name is neither: it tells a second team from the first."""
    return word.isdigit() and (len(word) > 1 or place == 0)


@cache
def all_clubs() -> dict[str, Club]:
    """By usual name."""
    clubs = {}
    country = ""
    for line in table_lines(BUNDLED_DATA / "clubs.txt"):
        if line.startswith("["):
            country = line.strip("[]")
        else:
            code, names = line.split(" ", 1)
            name, *other_names = names.split("; ")
            clubs[name] = Club(name, country, code, tuple(other_names))
    return clubs


def _spellings(club: Club) -> Iterator[str]:
    for name in (club.name, *club.other_names):
        yield from umlaut_spellings(name)


@cache
def _indexed(key: Callable[[str], str]) -> dict[str, set[Club]]:
    index = defaultdict(set)
    for club in all_clubs().values():
        for spelling in (*_spellings(club), club.code):
            index[key(spelling)].add(club)
    return index


def clubs_meant(typed: str, is_candidate: Callable[[Club], bool]) -> list[Club]:
    """The candidates that bear this name or, if none does, those that bear it in another form."""
    for key in (_whole_name, bare_name):
        bearers: Iterable[Club] = _indexed(key).get(key(typed), ())
        if found := sorted(filter(is_candidate, bearers)):
            return found
    return []


@lru_cache(maxsize=4096)
def usual_name(listed: str, country: str | None = None) -> str:
    """Of a club as a source lists it. One that is not known keeps the source's spelling."""
    found = clubs_meant(listed, lambda club: country in (None, club.country))
    return found[0].name if len(found) == 1 else listed


def country_of(name: str) -> str | None:
    club = all_clubs().get(name)
    return club.country if club else None
