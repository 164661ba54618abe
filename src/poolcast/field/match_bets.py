"""What each guess on a menu would earn in one match."""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.contest.bets import Bet, PayTable
from poolcast.contest.facts import Fact
from poolcast.contest.keys import ChancesKey, OutcomeKey, ScoreKey
from poolcast.contest.people import Guess, Shares
from poolcast.contest.questions.per_match import MatchQuestion
from poolcast.contest.scorer import Points
from poolcast.field.menus import Menu, chances_menu, lead_steps, score_menu
from poolcast.field.people import CommonKnowledge
from poolcast.field.scored_entries import POINTS, Measure
from poolcast.formats.structure import outcome_of
from poolcast.formats.worlds import Worlds

# Until its teams are known, a match is sorted by its lead in each world into one of these classes.
_CLASS_LEADS = np.array([-0.8, -0.5, -0.3, -0.1, 0.1, 0.3, 0.5, 0.8])
_CLASS_EDGES = (_CLASS_LEADS[1:] + _CLASS_LEADS[:-1]) / 2


class Payoffs(NamedTuple):
    fact: Fact
    pays: Points
    """[the fact's value, column]"""
    columns: Ints
    """[class, guess]"""

    def columns_of(self, guesses: Ints) -> Ints:
        """[draw, class, contestant], as `guesses` is."""
        class_starts = np.arange(0, self.columns.size, self.columns.shape[1])
        return np.asarray(self.columns.take(guesses + class_starts[:, None]))


@lru_cache(maxsize=256)
def _side_by_side(tables: tuple[PayTable, ...]) -> Points:
    return np.stack([table.points for table in tables], axis=1)


class MatchBets:
    def __init__(self, common: CommonKnowledge, question: MatchQuestion, fixture: int, rivals: int) -> None:
        self.common = common
        self.question = question
        self.fixture = fixture
        self.teams = question.context.actual.pairing(fixture)
        self._rivals = rivals
        self._payoffs: dict[Measure, Payoffs | None] = {}

    @cached_property
    def menu(self) -> Menu:
        if self.question.key_type is ChancesKey:
            return chances_menu(self.common.reputations)
        return score_menu(self.common.habits, self.question.allows_draw(self.fixture))

    @cached_property
    def leads(self) -> Floats:
        """[class]. A known pairing has just one."""
        if not self.teams:
            return _CLASS_LEADS
        return self.common.reputations.leads_in(self.fixture, np.array(self.teams))[None]

    def classes(self, worlds: Worlds) -> Ints:
        """[world]"""
        if self.teams:
            return np.zeros(len(worlds), np.intp)
        leads = self.common.reputations.leads_in(self.fixture, worlds.sides(self.fixture))
        return np.asarray(np.searchsorted(_CLASS_EDGES, leads))

    @cached_property
    def _bets(self) -> list[list[Bet]]:
        """[class][guess]; a single row where the class makes no difference."""
        guesses, rivals = self.menu.guesses, self._rivals
        if not self.question.reads_crowd:
            unread = Shares(0, 0, rivals)
            return [[self._bet(guess, unread) for guess in guesses]]
        outcomes = np.array([outcome_of(guess.score) for guess in guesses])
        rows = []
        for chances in self.menu.chances[:, lead_steps(self.leads)].mean(axis=0):
            with_outcome = np.bincount(outcomes, chances)[outcomes]
            by_score = tuple(zip((guess.score for guess in guesses), chances.tolist(), strict=True))
            shares = (
                Shares(rivals * same_outcome, rivals * same_score, rivals, by_score)
                for same_outcome, same_score in zip(with_outcome, chances, strict=True)
            )
            rows.append(list(map(self._bet, guesses, shares)))
        return rows

    def _bet(self, guess: Guess, shares: Shares) -> Bet:
        (bet,) = self.question.guess_bets(self.fixture, guess, shares)
        return bet

    def _bets_by(self, measure: Measure) -> list[list[Bet]]:
        if not measure.counts(self.question, self.fixture):
            return []
        breaker = measure.tie_breaker
        if not breaker or self.question.part in breaker.parts:
            return self._bets
        # A tie-break that counts right picks counts a match once, however many questions ask about it.
        asking = (each for each in self.common.contest.match_questions if each.asks_about(self.fixture))
        if self.question is not min(
            asking, key=lambda each: (each.key_type is not ScoreKey, each.key_type is not OutcomeKey)
        ):
            return []
        row = breaker.guess_bets(self.fixture, self.menu.guesses)
        return [row] if row else []

    def payoffs(self, measure: Measure = POINTS) -> Payoffs | None:
        """None where the match does not count for the measure."""
        if measure not in self._payoffs:
            self._payoffs[measure] = self._tabulate(measure)
        return self._payoffs[measure]

    def _tabulate(self, measure: Measure) -> Payoffs | None:
        if not (rows := self._bets_by(measure)):
            return None
        bets = [bet for row in rows for bet in row]
        column_of = {table: column for column, table in enumerate(dict.fromkeys(bet.pays for bet in bets))}
        columns = np.reshape([column_of[bet.pays] for bet in bets], (len(rows), -1))
        every_class = np.broadcast_to(columns, (len(self.leads), columns.shape[1]))
        return Payoffs(bets[0].fact, _side_by_side(tuple(column_of)), every_class)

    def expected(self, worlds: Worlds) -> Floats:
        """[class, guess]: its points, summed over the worlds of that class and divided by all the worlds."""
        payoffs = self.payoffs()
        assert payoffs
        size = len(payoffs.pays)
        cells = self.classes(worlds) * size + payoffs.fact.values(worlds).astype(np.intp) % size
        chances = np.bincount(cells, minlength=len(self.leads) * size).reshape(-1, size) / len(worlds)
        return np.take_along_axis(chances @ payoffs.pays, payoffs.columns, axis=1)
