"""What a competition's name says about its matches."""

from enum import IntEnum
from functools import cache

from poolcast.files.text import fold


class Kind(IntEnum):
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
def kind_of(competition: str) -> Kind:
    name = fold(competition)
    if "qualif" in name or "nations league" in name:
        return Kind.QUALIFIER
    if name in _FINALS:
        return Kind.FINALS
    return Kind.FRIENDLY if name == "friendly" else Kind.OTHER
