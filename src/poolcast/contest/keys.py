"""Keys name the fields of an entry form. A key's type says what kind of pick goes there."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple

from typing_extensions import TypeVar

from poolcast.contest.interned import Interned
from poolcast.files.values import Score
from poolcast.formats.match_names import MatchNames
from poolcast.formats.structure import FINAL, PODIUM, SEMI_FINAL, STAGE_CODES, THIRD_PLACE, Pairing

PickT = TypeVar("PickT", default=Any)
Team = int
Outcome = int
"""0 if the first team wins, 1 for a draw, 2 if the second wins."""
OutcomeChances = tuple[float, ...]


class Key(Generic[PickT], metaclass=Interned):
    """Declare a subclass with `@dataclass(frozen=True, eq=False)`: equal keys are one object."""

    @property
    def word(self) -> str:
        """How its name begins in an entry file."""
        raise NotImplementedError

    @property
    def detail(self) -> str:
        """What follows the word and a colon, if anything."""
        return ""

    def notation(self, names: MatchNames, turned: bool = False) -> str:
        return f"{self.word}:{self.detail}" if self.detail else self.word

    @property
    def sides(self) -> tuple[Team, Team] | None:
        """For a pick about two teams, the order in which it holds them."""
        return None

    def pick_in(self, picks: Mapping["Key", Any]) -> PickT | None:
        pick: PickT | None = picks.get(self)
        return pick


@dataclass(frozen=True, eq=False)
class MatchKey(Key[PickT]):
    """A pick holds the match's teams in the pairing's order, whichever way round it was written."""

    match: Pairing
    kind: ClassVar[str]

    @property
    def word(self) -> str:
        return self.kind

    @property
    def sides(self) -> tuple[Team, Team]:
        return self.match.teams

    def notation(self, names: MatchNames, turned: bool = False) -> str:
        return names.question(self.word, self.match, turned)

    @cached_property
    def score(self) -> "ScoreKey":
        return ScoreKey(self.match)

    @cached_property
    def outcome(self) -> "OutcomeKey":
        return OutcomeKey(self.match)


class ScoreKey(MatchKey[Score]):
    kind = "score"


class OutcomeKey(MatchKey[Outcome]):
    kind = "outcome"


class AdvanceKey(MatchKey[Team]):
    kind = "advance"


class ChancesKey(MatchKey[OutcomeChances]):
    kind = "chances"


class BracketKey(Key[PickT]):
    """Tables, rounds and the podium: the picks that must hang together."""


@dataclass(frozen=True, eq=False)
class PlaceKey(BracketKey[Team]):
    group: str
    place: int
    """From 0."""
    word = "group"

    @property
    def detail(self) -> str:
        return f"{self.group}:{self.place + 1}"


@dataclass(frozen=True, eq=False)
class ReachKey(BracketKey[tuple[Team, ...]]):
    stage: str
    word = "reach"

    @property
    def detail(self) -> str:
        return STAGE_CODES[self.stage]


@dataclass(frozen=True, eq=False)
class PodiumKey(BracketKey[Team]):
    place: int
    """From 0."""

    @property
    def word(self) -> str:
        return PODIUM[self.place]


CHAMPION, RUNNER_UP, THIRD, FOURTH = PODIUM_KEYS = tuple(map(PodiumKey, range(len(PODIUM))))
SEMI_FINALISTS = ReachKey(SEMI_FINAL)
FINALISTS = ReachKey(FINAL)
THIRD_PLACE_MATCH = ReachKey(THIRD_PLACE)


class Placings(NamedTuple):
    winner: PodiumKey
    loser: PodiumKey


PLACINGS_OF: dict[str, Placings] = {
    FINAL: Placings(CHAMPION, RUNNER_UP),
    THIRD_PLACE: Placings(THIRD, FOURTH),
}
"""The podium places that each of the last matches decides."""


@dataclass(frozen=True, eq=False)
class NamedKey(Key[PickT]):
    """Goes by the id that the rulebook gives its question."""

    id: str

    @property
    def word(self) -> str:
        return self.id


class AnswerKey(NamedKey[Any]):
    """A team, a player, an option or a number, as its question says."""


class HoldingKey(NamedKey[tuple[Team, ...]]):
    pass


@dataclass(frozen=True, eq=False)
class RankKey(NamedKey[Team]):
    rank: int
    """From 1."""

    @property
    def detail(self) -> str:
        return str(self.rank)


@dataclass(frozen=True, eq=False)
class JokerKey(Key[tuple[Pairing, ...]]):
    round: str
    """Empty where the jokers are for the whole tournament."""
    word = "joker"

    @property
    def detail(self) -> str:
        return self.round


class UnaskedKey(NamedKey[None]):
    """Something in an entry file that the rulebook does not ask."""
