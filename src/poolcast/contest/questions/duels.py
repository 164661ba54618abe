"""For every two teams, the chance that the first goes through if they meet in the knockouts."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from poolcast.arrays import Ints
from poolcast.contest.bets import Bet, Bounds, pay_table
from poolcast.contest.codecs import Codec, Sides
from poolcast.contest.facts import NOTHING, Fact
from poolcast.contest.keys import Key, Team
from poolcast.contest.people import People
from poolcast.contest.picks import FormField, Pick, Picks
from poolcast.contest.questions.base import Distribution, Named, Question, Terms
from poolcast.contest.questions.probabilities import SMALLEST_CHANCE, LossTerms
from poolcast.files.errors import InputError
from poolcast.files.values import parse_number
from poolcast.formats.actual import Actual
from poolcast.formats.match_names import MatchNames
from poolcast.formats.structure import Pairing
from poolcast.formats.tables import UNKNOWN
from poolcast.formats.worlds import Worlds

# People state chances half as boldly as they rank teams. Assumed.
_CAUTION = 0.5


@dataclass(frozen=True, eq=False)
class DuelKey(Key[float]):
    first: Team
    second: Team
    word = "duel"

    @property
    def sides(self) -> tuple[Team, Team]:
        return self.first, self.second

    def notation(self, names: MatchNames, turned: bool = False) -> str:
        return f"{self.word}:{names.tournament.teams[self.first]} v {names.tournament.teams[self.second]}"


class ChanceCodec(Codec[float]):
    hint = "the first team's chance, such as 60%"

    def parse(self, text: str, sides: Sides = None) -> float:
        if not 0 <= (chance := parse_number(text)) <= 1:
            raise InputError(f"'{text}' is not a chance.", "Write it like 60% or 0.6.")
        return round(chance, 6)

    def text(self, pick: float) -> str:
        return f"{100 * pick:.6g}%"

    def turned(self, pick: float) -> float:
        return round(1 - pick, 6)


@dataclass(frozen=True, eq=False)
class DuelWinner(Fact):
    """0 if the first team knocks out the second, 1 the other way round, and NOTHING if they do not meet."""

    first: Team
    second: Team

    def values(self, worlds: Worlds) -> Ints:
        values = np.full(len(worlds), NOTHING, np.int8)
        for stage, knockout in worlds.tournament.knockout.items():
            seats = worlds.seats(stage)
            where = np.flatnonzero((seats[self.first] ^ seats[self.second]) == 1)
            winners = worlds.tie_winners[
                worlds.tie_row(knockout.deciders.start) + seats[self.first, where] // 2, where
            ]
            values[where] = np.where(winners == UNKNOWN, NOTHING, winners == self.second)
        return values

    def is_rare(self, actual: Actual) -> bool:
        return True

    def possible(self, actual: Actual) -> Sequence[int]:
        for index in actual.tournament.knockouts:
            if (
                actual.possible.can_meet(self.first, self.second, index)
                and actual.world.winner(index)[0] == UNKNOWN
            ):
                return NOTHING, 0, 1
        return (self.now(actual),)


class DuelTerms(LossTerms, Terms):
    pass


class Duels(Question[DuelTerms, DuelKey]):
    terms_type = DuelTerms
    default_part = "matches"

    def prepare(self) -> None:
        self.context.require_bracket()
        self.terms.check(self.context.rules)
        self.closes = self.context.clock.of_question(self.deadline, self.tournament.knockouts[:1])

    def form_fields(self, picks: Picks) -> Iterator[FormField]:
        teams = self.tournament.teams
        for first, second in combinations(range(len(teams)), 2):
            title = f"{teams[first]} v {teams[second]}"
            yield self.new_field(DuelKey(first, second), "If they meet", title, ChanceCodec(), headings=())

    def key_named(self, word: str, detail: str) -> Named | None:
        if word != DuelKey.word:
            return None
        first, second = map(self.context.team_named, self.context.roster.pair(detail))
        return Named(DuelKey(min(first, second), max(first, second)), (first, second))

    def bets(self, key: DuelKey, item: float, given: None) -> Sequence[Bet]:
        return (
            Bet(
                DuelWinner(*key.sides),
                pay_table(*self.terms.points_for((item, 1 - item))),
                hit=int(item < 0.5),
            ),
        )

    def candidates(self, form_field: FormField, distribution: Distribution) -> Sequence[Pick]:
        assert isinstance(form_field.key, DuelKey)
        chances = distribution(DuelWinner(*form_field.key.sides))[:-1]
        # With a win each added, a pairing that came up only a few times is not called a certainty.
        one_world = 1 / self.context.forecast.settings.runs
        first, second = np.pad(chances, (0, 2 - len(chances))) + one_world
        return [float(np.clip(round(first / (first + second), 3), SMALLEST_CHANCE, 1 - SMALLEST_CHANCE))]

    def typical(
        self, form_fields: Sequence[FormField], people: People, entries: Sequence[Picks]
    ) -> list[Picks]:
        keys = [form_field.key for form_field in form_fields]
        first, second = np.array([key.sides for key in keys]).T
        preference = people.preference()
        behind = preference[:, second] - preference[:, first]  # [person, duel]
        chances = 1 / (1 + np.exp(_CAUTION * behind))
        return [dict(zip(keys, row, strict=True)) for row in chances.round(2).clip(0.01, 0.99).tolist()]

    def defaults(self, picks: Picks, excused: Collection[Pairing]) -> Picks:
        return {
            key: 0.5
            for key, form_field in self._by_key.items()
            if not form_field.is_open and key not in picks
        }

    def bounds(self) -> Bounds:
        ties = sum(len(knockout.deciders) for knockout in self.tournament.knockout.values())
        return Bounds.total([self.terms.bounds()] * ties)

    def describe(self) -> list[str]:
        return [
            f"The chance of going through, for every two teams ({len(self._by_key)} in all)",
            f"Each tie that takes place gives {self.terms.formula()}.",
            "A missing pick counts as a half each.",
        ]
