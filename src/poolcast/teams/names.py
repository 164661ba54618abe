"""Every spelling of a national team, mapped to one key."""

import re
from functools import cache
from typing import NamedTuple

from poolcast.files.storage import BUNDLED_DATA
from poolcast.files.text import fold
from poolcast.teams.clubs import all_clubs

LANGUAGES = (
    "en",
    "es",
    "pt",
    "pt_PT",
    "de",
    "fr",
    "it",
    "nl",
    "sv",
    "da",
    "no",
    "fi",
    "is",
    "pl",
    "ca",
    "tr",
)
_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}|\U0001f3f4[\U000e0061-\U000e007a]+")


class Country(NamedTuple):
    name: str
    fifa_code: str
    region: str
    spellings: list[str]
    former_names: list[str]


def name_key(name: str) -> str:
    return fold(name.replace("&", " and ")).removeprefix("the ").replace(" ", "")


@cache
def _countries() -> dict[str, Country]:
    countries = {}
    for line in (BUNDLED_DATA / "teams.txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            fifa_code, region, names = line.split(" ", 2)
            current, _, former = names.partition(" | ")
            name, *spellings = current.split("; ")
            countries[name_key(name)] = Country(name, fifa_code, region, spellings, former.split("; "))
    return countries


@cache
def _spellings() -> dict[str, str]:
    return {name_key(name): key for key, country in _countries().items() for name in country.spellings}


@cache
def _codes_and_former_names() -> dict[str, str]:
    return {
        name_key(name): key
        for key, country in _countries().items()
        for name in (country.fifa_code, *country.former_names)
        if name
    }


@cache
def _translations() -> dict[str, str]:
    from babel import Locale

    meanings: dict[str, set[str]] = {}
    for language in LANGUAGES:
        territories = Locale.parse(language).territories
        for key, country in _countries().items():
            if name := territories.get(country.region):
                for spelling in (name, name.translate(str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"}))):
                    meanings.setdefault(name_key(spelling), set()).add(key)
    return {name: keys.pop() for name, keys in meanings.items() if len(keys) == 1}


def identity(name: str) -> str:
    """One key for a team's usual spellings: China and China PR have the same."""
    key = name_key(name)
    return _spellings().get(key, key)


def recognise(typed: str) -> str | None:
    """The identity meant by a name, code, former name, translation or flag. It never guesses."""
    key = identity(typed)
    if key in _countries():
        return key
    if key:
        return _codes_and_former_names().get(key) or _translations().get(key)
    if len(flags := _FLAG.findall(typed)) != 1:
        return None
    region = "".join(
        chr(ord(c) - 0x1F1E6 + 65 if len(flags[0]) == 2 else ord(c) - 0xE0020) for c in flags[0][-3:]
    )
    return next((key for key, country in _countries().items() if country.region == region), None)


def is_nation(name: str) -> bool:
    return identity(name) in _countries()


def world_teams() -> list[str]:
    return [country.name for country in _countries().values()]


def short_code(name: str) -> str:
    if country := _countries().get(identity(name)):
        return country.fifa_code
    club = all_clubs().get(name)
    return club.code if club else name[:3].upper()
