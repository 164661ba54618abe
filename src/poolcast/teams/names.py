"""Every spelling of a national team, mapped to one key."""

import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from poolcast.files.storage import BUNDLED_DATA
from poolcast.files.text import fold
from poolcast.teams.clubs import all_clubs
from poolcast.teams.tables import table_lines, umlaut_spellings

TRANSLATIONS_FILE = BUNDLED_DATA / "teams-translated.txt"
_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}|\U0001f3f4[\U000e0061-\U000e007a]+")
_REGIONAL_A = 0x1F1E6
_TAG_A = 0xE0061


class Country(NamedTuple):
    name: str
    fifa_code: str
    region: str
    spellings: list[str]
    former_names: list[str]


def name_key(name: str) -> str:
    return fold(name.replace("&", " and ")).removeprefix("the ").replace(" ", "")


@cache
def countries() -> dict[str, Country]:
    """By identity."""
    found = {}
    for line in table_lines(BUNDLED_DATA / "teams.txt"):
        fifa_code, region, names = line.split(" ", 2)
        current, _, former = names.partition(" | ")
        name, *spellings = current.split("; ")
        found[name_key(name)] = Country(name, fifa_code, region, spellings, former.split("; "))
    return found


@cache
def _spellings() -> dict[str, str]:
    return {name_key(name): key for key, country in countries().items() for name in country.spellings}


@cache
def _codes_and_former_names() -> dict[str, str]:
    return {
        name_key(name): key
        for key, country in countries().items()
        for name in (country.fifa_code, *country.former_names)
        if name
    }


@cache
def _translations() -> dict[str, str]:
    """Without the names that mean two nations."""
    by_code = {country.fifa_code: key for key, country in countries().items()}
    meanings = defaultdict(set)
    for line in table_lines(TRANSLATIONS_FILE):
        fifa_code, names = line.split(" ", 1)
        for name in names.split("; "):
            for spelling in umlaut_spellings(name):
                meanings[name_key(spelling)].add(by_code[fifa_code])
    return {name: keys.pop() for name, keys in meanings.items() if len(keys) == 1}


def identity(name: str) -> str:
    """One key for a team's usual spellings: China and China PR have the same."""
    key = name_key(name)
    return _spellings().get(key, key)


def recognise(typed: str) -> str | None:
    """The identity meant by a name, code, former name, translation or flag. It never guesses."""
    key = identity(typed)
    if key in countries():
        return key
    if key:
        return _codes_and_former_names().get(key) or _translations().get(key)
    if len(flags := _FLAG.findall(typed)) != 1:
        return None
    region = _region_of(flags[0])
    return next((key for key, country in countries().items() if country.region == region), None)


def _region_of(flag: str) -> str:
    """A state's flag spells its two-letter code. Those of England, Scotland and Wales end in three tags."""
    if len(flag) == 2:
        return "".join(chr(ord(sign) - _REGIONAL_A + ord("A")) for sign in flag)
    return "".join(chr(ord(tag) - _TAG_A + ord("A")) for tag in flag[-3:])


def is_nation(name: str) -> bool:
    return identity(name) in countries()


def world_teams() -> list[str]:
    return [country.name for country in countries().values()]


def short_code(name: str) -> str:
    if country := countries().get(identity(name)):
        return country.fifa_code
    club = all_clubs().get(name)
    return club.code if club else name[:3].upper()
