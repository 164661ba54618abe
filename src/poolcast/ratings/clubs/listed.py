"""A match as a source lists it, played or not."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime
from functools import cache
from typing import Literal, NamedTuple, get_args

from poolcast.files.errors import Fault
from poolcast.files.text import fold
from poolcast.files.values import Score

ListedStage = Literal[
    "league",
    "group",
    "play_off",
    "round_of_32",
    "round_of_16",
    "quarter_final",
    "semi_final",
    "final",
    "other",
]
"""`other` is whatever follows a domestic league's last matchday."""
ListedStatus = Literal["", "awarded", "postponed", "cancelled", "abandoned"]

_STATUSES: dict[str, ListedStatus] = {status: status for status in get_args(ListedStatus)} | {
    "canceled": "cancelled"
}
_MATCHDAY = re.compile(r"(?:matchday|spieltag|week) (\d+)$|^(\d+) round$")
_CUP_STAGES: dict[str, ListedStage] = {
    r"^league": "league",
    r"^gr(oup|uppe)": "group",
    r"play ?offs?": "play_off",
    r"round of 32|sechzehntel": "round_of_32",
    r"round of 16": "round_of_16",
    r"quarter": "quarter_final",
    r"semi": "semi_final",
    r"final$": "final",
}


class Listed(NamedTuple):
    day: date
    kick_off: datetime | None
    """With its time zone."""
    home: str
    away: str
    listed_as: tuple[str, str]
    """The two clubs in the source's spelling; `home` and `away` are their usual names."""
    stage: ListedStage
    round: int | None
    """The matchday, in a league or a group."""
    status: ListedStatus = ""
    goals_90: Score | None = None
    after_extra_time: Score | None = None
    penalties: Score | None = None
    leg: int = 0
    """1 or 2 in a tie of two legs."""

    @property
    def is_neutral(self) -> bool:
        """A European tie of one match is played on neutral ground."""
        return self.stage not in ("league", "group", "other") and not self.leg


class Listing(NamedTuple):
    """One season of one competition."""

    matches: list[Listed]
    skipped: list[Fault]
    """Why each match that could not be read is left out."""


@cache
def league_round(title: str) -> tuple[ListedStage, int | None]:
    matchday = _matchday(title)
    return ("league", matchday) if matchday else ("other", None)


@cache
def cup_round(title: str) -> tuple[ListedStage, int | None]:
    words = fold(title)
    for pattern, stage in _CUP_STAGES.items():
        if re.search(pattern, words):
            return stage, _matchday(title) if stage in ("league", "group") else None
    return "other", None


def status_named(word: str | None) -> ListedStatus:
    return _STATUSES.get(word.lower(), "") if word else ""


def _matchday(title: str) -> int | None:
    found = _MATCHDAY.search(fold(title))
    return int(found[1] or found[2]) if found else None


def with_legs(matches: Sequence[Listed]) -> list[Listed]:
    """In order of date, with the legs of each tie numbered."""
    in_order = sorted(matches, key=lambda match: match.day)
    ties = [
        None if match.stage in ("league", "group") else (match.stage, frozenset((match.home, match.away)))
        for match in in_order
    ]
    meetings = Counter(ties)
    seen = set()
    for place, tie in enumerate(ties):
        if tie and meetings[tie] == 2:
            in_order[place] = in_order[place]._replace(leg=2 if tie in seen else 1)
            seen.add(tie)
    return in_order
