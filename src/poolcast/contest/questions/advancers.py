"""Who goes through each knockout tie, picked once its teams are known."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.contest.bets import Bet, Bounds, pay_table
from poolcast.contest.facts import NOTHING, Fact
from poolcast.contest.keys import AdvanceKey, MatchKey, Team
from poolcast.contest.outcomes import DRAW, FIRST_WINS, SECOND_WINS, picked_outcome
from poolcast.contest.people import Guess, Shares
from poolcast.contest.picks import Crowd, Entry, Picks
from poolcast.contest.questions.base import Question, points_text
from poolcast.contest.questions.per_match import MatchQuestion, MatchTerms, PickOptions
from poolcast.contest.questions.scores import Scores
from poolcast.contest.rules import PointValue
from poolcast.files.errors import InputError
from poolcast.forecast.forecast import Forecast
from poolcast.formats.actual import Actual
from poolcast.formats.structure import Pairing, outcome_of
from poolcast.formats.tables import UNKNOWN
from poolcast.formats.worlds import Worlds


@dataclass(frozen=True, eq=False)
class WinningSide(Fact):
    """Which side of a fixture wins its tie: 0 or 1. With `on_penalties`, NOTHING if there is no shoot-out."""

    fixture: int
    on_penalties: bool

    def values(self, worlds: Worlds) -> Ints:
        winner = worlds.winner(self.fixture)
        counts = winner != UNKNOWN
        if self.on_penalties:
            counts &= worlds.penalties[:, worlds.tie_row(self.fixture)].any(axis=0)
        return np.where(counts, winner == worlds.sides(self.fixture)[1], np.int8(NOTHING))

    def possible(self, actual: Actual) -> Sequence[int]:
        if actual.world.winner(self.fixture)[0] != UNKNOWN:
            return (self.now(actual),)
        return (NOTHING, 0, 1) if self.on_penalties else (0, 1)

    def exact_chances(self, forecast: Forecast) -> Floats | None:
        tournament = forecast.tournament
        if self.on_penalties or not tournament.fixtures[self.fixture].needs_winner:
            return None
        if (grid := forecast.coming_grid(self.fixture, "shoot_out")) is None:
            return None
        first_carries, second_carries = tournament.carried(self.fixture) or (0, 0)
        first_wins = np.tril(grid, first_carries - second_carries - 1).sum()
        return np.array([first_wins, 1 - first_wins])


class AdvancerTerms(MatchTerms):
    points: PointValue
    after_draw: bool = False
    """Pay only those who picked a draw, and only for the winner of a shoot-out."""


class Advancers(MatchQuestion[AdvancerTerms]):
    """A tie of two legs is picked with its first."""

    terms_type = AdvancerTerms
    key_type = AdvanceKey
    default_part = "advancers"

    def prepare(self) -> None:
        self.context.require_bracket()
        super().prepare()
        self.title = "who wins a shoot-out" if self.terms.after_draw else "who goes on"

    def join(self, others: Sequence[Question]) -> None:
        if self.terms.after_draw and not any(
            isinstance(other, Scores) and other.has_knockouts for other in others
        ):
            with self.at("after_draw"):
                raise InputError("Nobody can pick a draw in a knockout.", "Add 'scores:' or 'outcomes:'.")

    def applies_to(self, index: int) -> bool:
        fixture = self.tournament.fixtures[index]
        return not fixture.in_table and fixture.leg in ((0,) if self.terms.after_draw else (0, 1))

    def key_of(self, match: Pairing) -> MatchKey:
        return AdvanceKey(match.tie)

    def _first_match(self, tie: Pairing) -> int | None:
        meetings = self.context.actual.meetings(*tie.teams)
        return next((index for index in meetings if index in self.tournament.by_stage[tie.stage]), None)

    def fixture_for(self, match: Pairing) -> int:
        index = self._first_match(match)
        return self.tournament.by_stage[match.stage].start if index is None else index

    def allows_draw(self, index: int) -> bool:
        return self.terms.after_draw

    def offer(self, key: MatchKey) -> PickOptions:
        return PickOptions(self.context.team_codec, key.match.teams)

    def implied(self, key: MatchKey, picks: Picks) -> Team | None:
        picked = picked_outcome(picks, key)
        if picked in (None, DRAW) or self.tournament.has_two_legs(key.match.stage):
            return None
        return key.match.first if picked == FIRST_WINS else key.match.second

    def pick_from(self, key: MatchKey, guess: Guess) -> Team:
        return key.match.teams[_favoured_side(guess)]

    def fact_of_fixture(self, index: int) -> Fact:
        return WinningSide(index, self.terms.after_draw)

    def _bet(self, fact: Fact, side: int, factor: float) -> Bet:
        points = self.terms.points * factor
        return Bet(fact, pay_table(0, points) if side else pay_table(points, 0), hit=side)

    def given(self, key: MatchKey, item: Team, entry: Entry, crowd: Crowd) -> bool:
        """Whether the pick counts."""
        return not self.terms.after_draw or picked_outcome(entry.picks, key) == DRAW

    def bets(self, key: MatchKey, item: Team, given: bool) -> Sequence[Bet]:
        index = self._first_match(key.match)
        # Looking back at an earlier day, a pick on a pairing not yet known had not been made.
        if index is None or not given or self.tournament.fixtures[index].status == "void":
            return ()
        side = self.context.actual.require_pairing(index).index(item)
        return (self._bet(self.fact_of_fixture(index), side, self.factor(key.match)),)

    def _guess_bets(
        self, index: int, fact: Fact, guess: Guess, shares: Shares, factor: float
    ) -> Sequence[Bet]:
        counts = not self.terms.after_draw or outcome_of(guess.score) == DRAW
        return (self._bet(fact, _favoured_side(guess), factor if counts else 0),)

    def breaches(self, entry: Entry) -> Iterator[str]:
        for key, team in entry.picks.items():
            if isinstance(key, AdvanceKey) and self.implied(key, entry.picks) not in (None, team):
                yield f"{self.context.match_title(key.match)}: the team that loses goes on."

    def plain_bounds(self, index: int) -> Bounds:
        return Bounds(0, self.terms.points)

    def happened(self, key: MatchKey) -> str:
        index = self._first_match(key.match)
        return "" if index is None else self.context.team_text(self.context.actual.world.winner(index)[0])

    def describe(self) -> list[str]:
        points = points_text(self.terms.points)
        if self.terms.after_draw:
            paid = [f"{points} for the winner of a shoot-out, if you picked a draw."]
        else:
            paid = [f"{points} for the team that goes through, however it does."]
        return [self.heading("The winner"), *paid, *self.small_print()]


def _favoured_side(guess: Guess) -> int:
    """After a draw, the side that the person rates higher."""
    first, second = guess.score
    if first == second:
        return int(guess.chances[SECOND_WINS] > guess.chances[FIRST_WINS])
    return int(second > first)
