"""One person's picks, followed round by round."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

from poolcast.contest.facts import Fact
from poolcast.contest.keys import Team
from poolcast.contest.questions.survivor.facts import SoFar, Survived
from poolcast.contest.questions.survivor.rounds import Round
from poolcast.contest.questions.survivor.terms import SurvivorTerms

NO_TEAM = -1
"""A missed pick, where that counts as a defeat."""


class UsedTeams:
    """Fed the picks in the order of play."""

    def __init__(self, terms: SurvivorTerms) -> None:
        self._gives_back = terms.postponed == "through_unused"
        self.teams: set[Team] = set()

    def left_for(self, round_: Round) -> frozenset[Team]:
        return round_.teams - self.teams or round_.teams

    def is_repeat(self, round_: Round, team: Team) -> bool:
        return team in self.teams and not round_.teams <= self.teams

    def add(self, round_: Round, team: Team) -> None:
        # A league starts its list afresh. A knockout waives it only for the round.
        if round_.in_table and round_.teams <= self.teams:
            self.teams.clear()
        if team != NO_TEAM and not (self._gives_back and round_.is_put_off(team)):
            self.teams.add(team)


class RoundPick(NamedTuple):
    round: Round
    team: Team
    is_repeat: bool
    wins: Fact
    """Whether the pick counts as a win."""


class Run:
    """`teams` has a pick or None for each round. One without a pick is not part of the person's game."""

    def __init__(
        self,
        terms: SurvivorTerms,
        rounds: Sequence[Round],
        teams: Sequence[Team | None],
        reprieved: Collection[Round],
    ) -> None:
        self._terms = terms
        self._actual = rounds[0].context.actual
        self.used = UsedTeams(terms)
        self.steps: dict[Round, RoundPick] = {}
        for round_, team in zip(rounds, teams, strict=True):
            if team is not None:
                is_repeat = self.used.is_repeat(round_, team)
                self.steps[round_] = RoundPick(round_, team, is_repeat, self._wins(round_, team, is_repeat))
                self.used.add(round_, team)
        self.at_risk = [round_ for round_ in self.steps if not is_safe(round_, terms)]
        self._hurdles = tuple(
            round_.regardless(passes=True) if round_ in reprieved else self.steps[round_].wins
            for round_ in self.at_risk
        )
        self._whole = Survived(self._hurdles, terms.lives)

    def _wins(self, round_: Round, team: Team, is_repeat: bool) -> Fact:
        if is_repeat or team == NO_TEAM:
            return round_.regardless(passes=False)
        if round_.is_put_off(team):
            is_void = self._actual.tournament.fixtures[round_.match_of[team]].status == "void"
            if is_void or self._terms.postponed != "wait":
                return round_.regardless(passes=not round_.was_put_off_in_time(team))
        return round_.wins(team)

    @cached_property
    def so_far(self) -> SoFar:
        return self._whole.so_far(self._actual)

    @property
    def last_step(self) -> RoundPick | None:
        """The one that put the person out, if any has."""
        return None if self.so_far.lives else self.steps[self.at_risk[self.so_far.survived]]

    def has_survived(self, round_: Round) -> bool:
        return round_ in self.at_risk[: self.so_far.survived]

    def lasting_through(self, position: int) -> Survived:
        """A fact that is above `position` if the person survives that one of the rounds at risk.

        All the rounds to come share one, which is settled once in each world.
        """
        if position < self.so_far.survived:
            return Survived(self._hurdles[: position + 1], self._terms.lives)
        return self._whole


def is_safe(round_: Round, terms: SurvivorTerms) -> bool:
    """Whether it puts nobody out."""
    return round_.in_table and terms.group_win is not None
