"""What a competition's name says about its matches."""

from enum import IntEnum
from functools import cache

from poolcast.files.text import fold


class MatchKind(IntEnum):
    FRIENDLY = 0
    OTHER = 1
    QUALIFIER = 2
    FINALS = 3


_FINALS = {
    "fifa world cup",
    "uefa euro",
    "copa america",
    "african cup of nations",
    "africa cup of nations",
    "african championship",
    "afc asian cup",
    "afc championship",
    "gold cup",
    "concacaf gold cup",
    "concacaf championship",
    "confederations cup",
    "olympic games",
}


@cache
def kind_of(competition: str) -> MatchKind:
    name = fold(competition)
    if "qualif" in name or "nations league" in name:
        return MatchKind.QUALIFIER
    if name in _FINALS:
        return MatchKind.FINALS
    return MatchKind.FRIENDLY if name == "friendly" else MatchKind.OTHER


class Region(IntEnum):
    UNKNOWN = 0
    EUROPE = 1
    AFRICA = 2
    ASIA = 3
    NORTH_AMERICA = 4
    SOUTH_AMERICA = 5
    OCEANIA = 6


_REGION_WORDS = {
    Region.EUROPE: ("uefa",),
    Region.AFRICA: ("african", "africa cup", "caf", "cecafa", "cosafa"),
    Region.ASIA: ("afc",),
    Region.NORTH_AMERICA: ("concacaf", "cfu", "gold cup"),
    Region.SOUTH_AMERICA: ("copa america",),
    Region.OCEANIA: ("oceania", "ofc"),
}


@cache
def region_after(region: int, competition: str) -> int:
    """A team's confederation once it has played in a competition."""
    name = f" {fold(competition)} "
    invites_guests = " copa america " in name or " gold cup " in name
    if region != Region.UNKNOWN and invites_guests:
        return region
    named = (found for found, words in _REGION_WORDS.items() if any(f" {word} " in name for word in words))
    return int(next(named, region))
