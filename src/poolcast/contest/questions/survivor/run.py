"""One person's picks, followed round by round."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from poolcast.contest.facts import Fact, Settled
from poolcast.contest.keys import Team
from poolcast.contest.picks import Picks
from poolcast.contest.questions.survivor.facts import SoFar, Survived
from poolcast.contest.questions.survivor.favourites import FavouriteWins
from poolcast.contest.questions.survivor.keys import FAVOURITE, UNSEEN_DEFEAT, UNSEEN_WIN, Verdict
from poolcast.contest.questions.survivor.rounds import Round
from poolcast.contest.questions.survivor.terms import SurvivorTerms

_RUNS_KEPT = 4096


class UsedTeams:
    """Fed the picks in the order of play."""

    def __init__(self, terms: SurvivorTerms) -> None:
        self._gives_back = terms.postponed == "through_unused"
        self.teams: set[Team] = set()

    def left_for(self, round_: Round) -> frozenset[Team]:
        return round_.teams - self.teams or round_.teams

    def is_repeat(self, round_: Round, pick: int) -> bool:
        return round_.team_of(pick) in self.teams and not round_.teams <= self.teams

    def add(self, round_: Round, pick: int) -> None:
        # A league starts its list afresh. A knockout waives it only for the round.
        if round_.in_table and round_.teams <= self.teams:
            self.teams.clear()
        if pick >= 0 and not (self._gives_back and round_.is_put_off(pick)):
            self.teams.add(round_.team_of(pick))


class Step(NamedTuple):
    round: Round
    pick: int
    is_repeat: bool
    wins: Fact
    """Whether the pick counts as a win."""


class Run:
    """A round without a pick is not part of the run."""

    def __init__(self, terms: SurvivorTerms, rounds: Sequence[Round], picks: Picks) -> None:
        self._terms = terms
        self._actual = rounds[0].context.actual
        self.used = UsedTeams(terms)
        self.steps: dict[Round, Step] = {}
        verdicts = {round_: picks[round_.verdict] for round_ in rounds if round_.verdict in picks}
        self.won_in = next((round_ for round_ in verdicts if verdicts[round_] == Verdict.WINS), None)
        rollovers = (
            round_ for round_ in verdicts if verdicts[round_] in (Verdict.ROLLS_OVER, Verdict.NEW_GAME)
        )
        self.start = max(map(rounds.index, rollovers), default=-1) + 1
        """The position of the first round after any rollover."""
        picked = {round_: picks[round_.key] for round_ in rounds[self.start :] if round_.key in picks}
        favourite = None
        for round_, pick in picked.items():
            if pick <= FAVOURITE:
                later = (each for other, each in picked.items() if other not in self.steps and each >= 0)
                favourite = FavouriteWins(
                    round_, FAVOURITE - pick, frozenset({*self.used.teams, *later}), favourite
                )
                self.steps[round_] = Step(round_, pick, False, favourite)
            else:
                is_repeat = self.used.is_repeat(round_, pick)
                self.steps[round_] = Step(round_, pick, is_repeat, self._wins(round_, pick, is_repeat))
                self.used.add(round_, pick)
        self.at_risk = [round_ for round_ in self.steps if not is_safe(round_, terms)]
        self._hurdles = tuple(
            round_.regardless(passes=True)
            if verdicts.get(round_) == Verdict.PLAYS_ON
            else self.steps[round_].wins
            for round_ in self.at_risk
        )
        self.whole = Survived(self._hurdles, terms.lives)

    def _wins(self, round_: Round, pick: int, is_repeat: bool) -> Fact:
        if pick in (UNSEEN_WIN, UNSEEN_DEFEAT):
            return Settled(int(pick == UNSEEN_WIN))
        if is_repeat or pick < 0:
            return round_.regardless(passes=False)
        if round_.is_put_off(pick):
            is_void = self._actual.tournament.fixtures[round_.match_of[pick]].status == "void"
            if is_void or self._terms.postponed != "wait":
                return round_.regardless(passes=not round_.was_put_off_in_time(pick))
        return round_.wins(pick)

    @cached_property
    def so_far(self) -> SoFar:
        return self.whole.so_far(self._actual)

    @property
    def last_step(self) -> Step | None:
        """The one that put the person out, if any has."""
        return None if self.so_far.lives else self.steps[self.at_risk[self.so_far.survived]]

    @property
    def ended_in(self) -> Round | None:
        """The round in which the person went out, or was left as the winner."""
        return self.last_step.round if self.last_step else self.won_in

    def has_survived(self, round_: Round) -> bool:
        return round_ in self.at_risk[: self.so_far.survived]

    def lasting_through(self, position: int) -> Survived:
        """A fact that is above `position` if the person survives that one of the rounds at risk.

        All the rounds to come share one, which is settled once in each world.
        """
        if position < self.so_far.survived:
            return Survived(self._hurdles[: position + 1], self._terms.lives)
        return self.whole


class Runs:
    """Makes the run of any picks, each only once."""

    def __init__(self, terms: SurvivorTerms, rounds: Sequence[Round]) -> None:
        self.terms = terms
        self.rounds = rounds
        self._made = lru_cache(_RUNS_KEPT)(lambda picks: Run(terms, rounds, dict(picks)))

    def of(self, picks: Picks) -> Run:
        return self._made(tuple(picks.items()))

    def up_to(self, last: Round, picks: Picks) -> Run:
        later = {round_.key for round_ in self.rounds[self.rounds.index(last) + 1 :]}
        return self.of({key: pick for key, pick in picks.items() if key not in later})

    def start(self, entries: Sequence[Picks]) -> int:
        """The position of the present game's first round: one that is open, or that anyone has picked."""
        earliest = max((self.of(picks).start for picks in entries), default=0)
        for number, round_ in enumerate(self.rounds[earliest:], earliest):
            if round_.is_open or any(round_.key in picks for picks in entries):
                return number
        return len(self.rounds)


def is_safe(round_: Round, terms: SurvivorTerms) -> bool:
    """Whether it puts nobody out."""
    return round_.in_table and terms.group_win is not None
