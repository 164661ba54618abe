"""Each kind of pick, to and from the text that people type."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic

from poolcast.contest.keys import Outcome, OutcomeChances, PickT, Team
from poolcast.files.errors import InputError, suggest
from poolcast.files.text import fold
from poolcast.files.values import Score, parse_number, parse_score, score_text
from poolcast.teams import Roster

Sides = tuple[int, int] | None
OUTCOMES = ("1", "X", "2")
_DRAW_WORDS = {
    "x",
    "draw",
    "tie",
    "d",
    "n",
    "nul",
    "empate",
    "unentschieden",
    "pareggio",
    "gelijkspel",
    "oavgjort",
}
MAX_ANSWER_LENGTH = 200


class Codec(ABC, Generic[PickT]):
    """`sides` are a match's teams in the order in which the question named them."""

    hint: str

    @abstractmethod
    def parse(self, text: str, sides: Sides = None) -> PickT: ...

    def text(self, pick: PickT) -> str:
        return str(pick)

    def turned(self, pick: PickT) -> PickT:
        """The same pick with the match's teams the other way round."""
        return pick


class NameCodec(Codec[str]):
    hint = "a name"

    def parse(self, text: str, sides: Sides = None) -> str:
        if len(text) > MAX_ANSWER_LENGTH:
            raise InputError(f"The pick is over the limit of {MAX_ANSWER_LENGTH} characters.")
        return text


@dataclass(frozen=True)
class TeamCodec(Codec[Team]):
    roster: Roster
    hint = "a team"

    def parse(self, text: str, sides: Sides = None) -> int:
        team = self.roster.teams.index(self.roster.team(text))
        if sides and team not in sides:
            raise InputError(f"{text} does not play in this match.", "Name one of its two teams.")
        return team

    def text(self, pick: int) -> str:
        return self.roster.teams[pick]


class ScoreCodec(Codec[Score]):
    hint = "a score such as 2-1"

    def parse(self, text: str, sides: Sides = None) -> Score:
        return parse_score(text)

    def text(self, pick: Score) -> str:
        return score_text(pick)

    def turned(self, pick: Score) -> Score:
        return pick[1], pick[0]


@dataclass(frozen=True)
class OutcomeCodec(Codec[Outcome]):
    roster: Roster
    hint = "1, X or 2"

    def parse(self, text: str, sides: Sides = None) -> int:
        word = fold(text.removesuffix(".0"))
        if word in _DRAW_WORDS:
            return 1
        if word in OUTCOMES:
            return OUTCOMES.index(word)
        names = [self.roster.teams[team] for team in sides or ()]
        if (team := self.roster.find(text)) in names:
            return 2 * names.index(team)
        raise InputError(f"'{text}' is not an outcome.", "Write 1, X or 2, or the winner's name.")

    def text(self, pick: int) -> str:
        return OUTCOMES[pick]

    def turned(self, pick: int) -> int:
        return 2 - pick


class NumberCodec(Codec[float]):
    hint = "a number"

    def parse(self, text: str, sides: Sides = None) -> float:
        if re.fullmatch(r"[1-9]\d{0,2}([.,]\d{3})+", text):
            raise InputError(f"'{text}' could be thousands or a decimal.", "Write it without the separator.")
        if abs(number := parse_number(text)) > 1e9:
            raise InputError(f"{text} is over the limit of a billion.")
        return number

    def text(self, pick: float) -> str:
        return f"{pick:.10g}"


@dataclass(frozen=True)
class OptionCodec(Codec[str]):
    options: Sequence[str]
    also: Mapping[str, str] = field(default_factory=dict)
    """Other words for some of them, folded."""
    hint = "one of the options"

    def parse(self, text: str, sides: Sides = None) -> str:
        for same in (str.casefold, fold):
            if len(found := [option for option in self.options if same(option) == same(text)]) == 1:
                return found[0]
        if meant := self.also.get(fold(text)):
            return meant
        raise InputError(f"'{text}' is not one of the options.", suggest(text, self.options))


class ChancesCodec(Codec[OutcomeChances]):
    hint = "three percentages such as 50/30/20"

    def parse(self, text: str, sides: Sides = None) -> OutcomeChances:
        parts = [parse_number(part.rstrip("%")) for part in re.split(r"[/;|\s]+", text.replace(" %", "%"))]
        total = sum(parts)
        if len(parts) != 3 or min(parts) < 0 or not (0.98 <= total <= 1.02 or 98 <= total <= 102):
            raise InputError(f"'{text}' is not three chances that add up to 100.", "Write it like 50/30/20.")
        return tuple(round(part / total, 6) for part in parts)

    def text(self, pick: OutcomeChances) -> str:
        return " / ".join(f"{100 * chance:.6g}%" for chance in pick)

    def turned(self, pick: OutcomeChances) -> OutcomeChances:
        return pick[::-1]
