"""What an entry of last man standing holds, and how it is written."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from poolcast.contest.codecs import Sides, TeamCodec
from poolcast.contest.keys import Key, Team
from poolcast.files.errors import InputError
from poolcast.files.text import fold
from poolcast.files.values import Score

# What counts in place of a team. All but the unseen win are defeats.
NO_TEAM, NOT_JOINED, UNSEEN_WIN, UNSEEN_DEFEAT = -1, -2, -3, -4
FAVOURITE = -5
"""In a round that is not paired yet, the biggest favourite that is left by then. Each number below is the next."""
_IN_PLACE_OF_A_TEAM = {
    NO_TEAM: "no pick",
    NOT_JOINED: "had not joined",
    UNSEEN_WIN: "not known",
    UNSEEN_DEFEAT: "pick not known",
    FAVOURITE: "best team left",
}
_WITH_OPPONENT = re.compile(r"(?P<team>.+?)[\s(]+(?:vs?\.?|at|against)\s+(?P<opponent>.+?)\)?", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class SurvivorKey(Key[Team]):
    """A team that plays twice in the round has a higher number too, for naming its other match."""

    round: str
    word = "survivor"

    @property
    def detail(self) -> str:
        return self.round


@dataclass(frozen=True, eq=False)
class VerdictKey(Key[str]):
    """Nobody picks this. It holds what the rules made of someone's round, where the pick does not tell."""

    round: str
    word = "verdict"

    @property
    def detail(self) -> str:
        return self.round


class Verdict(StrEnum):
    PLAYS_ON = "all went out, and play on"
    ROLLS_OVER = "all went out, and the pot rolls over"
    NEW_GAME = "all went out, and a new game begins"
    WINS = "the last one standing"


@dataclass(frozen=True, eq=False)
class DeciderKey(Key[Score]):
    word = "decider"


DECIDER = DeciderKey()


@dataclass(frozen=True)
class RoundCodec(TeamCodec):
    opponents: Mapping[int, Team]
    """Of the picks that name one of a team's two matches."""

    def parse(self, text: str, sides: Sides = None) -> int:
        for pick in (NO_TEAM, FAVOURITE):
            if fold(text) == _IN_PLACE_OF_A_TEAM[pick]:
                return pick
        if not (self.opponents and (named := _WITH_OPPONENT.fullmatch(text))):
            return super().parse(text, sides)
        team, opponent = map(super().parse, named.groups())
        for pick, against in self.opponents.items():
            if pick % len(self.roster.teams) == team and against == opponent:
                return pick
        raise InputError(f"'{text}' is not one of a team's two matches in this round.", "Name only the team.")

    def text(self, pick: int) -> str:
        if pick < 0:
            return _IN_PLACE_OF_A_TEAM[max(pick, FAVOURITE)]
        teams = self.roster.teams
        name = teams[pick % len(teams)]
        return f"{name} v {teams[self.opponents[pick]]}" if pick in self.opponents else name
