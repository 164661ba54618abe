"""Who goes through each knockout match, picked once its teams are known."""

from collections.abc import Sequence
from typing import Annotated, Literal

from poolcast.contest.codecs import Codec
from poolcast.contest.facts import Bet, Fact
from poolcast.contest.picks import Crowd, Entry, Key, Pick
from poolcast.contest.questions.base import StandIn, points_text
from poolcast.contest.questions.lines import line_pays
from poolcast.contest.questions.per_match import PerMatch, PerMatchTerms
from poolcast.contest.rules import Points
from poolcast.files.documents import AS_LIST
from poolcast.formats.structure import KnockoutStage

_BACK_THE_FAVOURITE = 0.8


class AdvancerTerms(PerMatchTerms):
    stages: Annotated[list[Literal["knockouts", KnockoutStage]], AS_LIST] = ["knockouts"]  # type: ignore[assignment]
    points: Points


class Advancers(PerMatch[AdvancerTerms]):
    terms_type = AdvancerTerms
    kind = "advance"
    default_part = "advancers"
    basis = "shoot_out"  # With the shoot-out's goals added, the higher score always goes through.

    def offer(self, key: Key) -> tuple[Codec, Sequence[Pick]] | None:
        return (self.context.team_codec, (key.first, key.second)) if key.kind == self.kind else None

    def _bet(self, fact: Fact, stage: str, outcome: int) -> Bet:
        return Bet(fact, line_pays((), True, None, outcome, self.terms.points, self.times(stage)))

    def bets(self, key: Key, pick: Pick, entry: Entry, crowd: Crowd) -> Sequence[Bet]:
        return (self._bet(self.fact(key, entry), key.label, 0 if pick == key.first else 2),)

    def stand_ins(self) -> Sequence[StandIn]:
        chances = _BACK_THE_FAVOURITE, 1 - _BACK_THE_FAVOURITE
        return [
            StandIn(
                key,
                [self._bet(fact, self.tournament.fixtures[index].stage, side) for side in (0, 2)],
                chances,
            )
            for index, key, fact in self.open_matches()
        ]

    def most_in(self, index: int) -> float:
        return self.terms.points * self.times(self.tournament.fixtures[index].stage)

    def describe(self) -> list[str]:
        paid = f"{points_text(self.terms.points)} for the team that goes through, however it does."
        return [self.heading("The winner"), paid, *self.small_print()]
