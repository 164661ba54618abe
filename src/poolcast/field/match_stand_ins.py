"""Match picks that we lack, drawn as people make them and scored as arrays. The user's are the advised ones."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Flags, Floats, Ints
from poolcast.contest.keys import Key, MatchKey
from poolcast.contest.people import Guess
from poolcast.contest.picks import Pick
from poolcast.contest.questions.jokers import Jokers
from poolcast.contest.questions.per_match import MatchQuestion
from poolcast.contest.scorer import Points
from poolcast.field.batch import Batch
from poolcast.field.match_bets import MatchBets, Payoffs
from poolcast.field.menus import QUANTILES, lead_steps
from poolcast.field.people import CommonKnowledge
from poolcast.field.scored_entries import POINTS, Measure
from poolcast.field.unknowns import UnknownMatch, Unknowns

_GUESSING, _PLACING_JOKERS = range(2)
# What a unit of lead adds to a match's log weight for a joker. No real pool shows enough of this, so it is assumed.
_JOKER_PULL = 3
_CELLS_IN_CACHE = 32_768
_EARNINGS_KEPT = 64

MatchId = tuple[MatchQuestion, int]
"""A question and a fixture."""


def _id_of(match: UnknownMatch) -> MatchId:
    return match.question, match.fixture


def _as_keyed(guess: Guess, key: MatchKey, bets: MatchBets) -> Guess:
    """A guess has the home team first, which a key need not."""
    return guess if key.match.teams == bets.teams else Guess(guess.score[::-1], guess.chances[::-1])


class _Held(NamedTuple):
    """Everyone's stand-in on one match."""

    bets: MatchBets
    payoffs: Payoffs
    columns: Ints  # [draw, class, contestant]
    weights: Points
    """[contestant], or with jokers [draw, contestant]: how many times it counts."""


class MatchStandIns:
    def __init__(self, unknowns: Unknowns, common: CommonKnowledge, has_known_picks: Flags) -> None:
        """`has_known_picks` is by known contestant."""
        self.unknowns = unknowns
        self.common = common
        self.field = unknowns.field
        self._hides_hits = np.append(~has_known_picks, np.ones(self.field.imagined, bool))
        self._bets = {
            _id_of(match): MatchBets(common, match.question, match.fixture, self.field.size - 1)
            for match in unknowns.matches
        }
        self._guessed: dict[tuple[int, ...], dict[MatchId, Ints]] = {}
        """By the seed of the latest batch, whose tie-breaks need the same guesses again."""
        self._earned: dict[tuple[tuple[int, ...], int, Measure], Points] = {}
        """By a batch's seed and draws, since late in a season a tie-break counts hundreds of played matches."""

    @cached_property
    def _advised(self) -> dict[MatchId, Floats]:
        """[class, guess]: the worth to the user of each guess, for the matches whose teams are not known."""
        if self.field.me is None:
            return {}
        expectation, sign = self.common.expectation, self.field.contest.sign
        unpaired = ((match, bets) for match, bets in self._bets.items() if not bets.teams)
        return {match: sign * bets.expected(expectation.worlds) for match, bets in unpaired}

    def expected_with(self, key: Key, item: Pick) -> float:
        """How many of the stand-ins can be expected to make a pick."""
        for match in self.unknowns.matches:
            if isinstance(key, MatchKey) and match.question.key_for(match.fixture) is key:
                bets = self._bets[_id_of(match)]
                chances = bets.menu.chances[:, lead_steps(bets.leads)[0]].mean(axis=0)
                is_item = [
                    match.question.pick_from(key, _as_keyed(guess, key, bets)) == item
                    for guess in bets.menu.guesses
                ]
                return float(chances[is_item].sum() * match.lacking.sum())
        return 0

    def _guesses(self, match: UnknownMatch, batch: Batch) -> Ints:
        """[draw, class, contestant]"""
        guessed = self._guessed.get(batch.seed, {})
        self._guessed = {batch.seed: guessed}
        if _id_of(match) not in guessed:
            guessed[_id_of(match)] = self._draw_guesses(match, batch)
        return guessed[_id_of(match)]

    def _draw_guesses(self, match: UnknownMatch, batch: Batch) -> Ints:
        bets = self._bets[_id_of(match)]
        leads = np.broadcast_to(bets.leads, (batch.draws, len(bets.leads)))
        if bets.teams:
            home, away = bets.teams
            leads = leads + (batch.views[:, home] - batch.views[:, away])[:, None]
        rng = batch.rng(_GUESSING, match.fixture)
        quantiles = rng.integers(QUANTILES, size=batch.skill_levels.shape, dtype=np.uint16)
        guesses = bets.menu.guess_at(batch.skill_levels[:, None], leads[..., None], quantiles[:, None])
        if (worth := self._advised.get(_id_of(match))) is not None:
            guesses[..., self.field.me] = worth.argmax(axis=1)
        return guesses

    def _joker_factors(self, batch: Batch, measure: Measure) -> dict[MatchId, Points]:
        """[draw, contestant]: how many more times a match counts."""
        factors: dict[MatchId, Points] = {}
        for jokers in self.unknowns.jokers:
            for number, round_name in enumerate(jokers.rounds):
                matches = self.unknowns.matches_under(jokers, round_name)
                if not any(match.earning.any() for match in matches):
                    continue
                lacking = self.unknowns.lacking_joker(jokers, round_name)
                if not lacking.any():
                    continue
                candidates = list({match.fixture: match for match in matches}.values())
                appeal = self._joker_appeal(candidates, batch.draws, batch.rng(_PLACING_JOKERS, number))
                chosen = np.argsort(np.argsort(-appeal, axis=0), axis=0) < jokers.count(round_name)
                on_fixture = {match.fixture: flags for match, flags in zip(candidates, chosen, strict=True)}
                for match in (match for match in matches if measure.counts(jokers, match.fixture)):
                    more = np.float32(jokers.factor(match.fixture) - 1) * (
                        on_fixture[match.fixture] & lacking
                    )
                    factors[_id_of(match)] = factors.get(_id_of(match), 0) + more
        return factors

    def _joker_appeal(self, matches: list[UnknownMatch], draws: int, rng: np.random.Generator) -> Floats:
        """[match, draw, contestant]"""
        appeal = rng.gumbel(size=(len(matches), draws, self.field.size))
        for of_match, match in zip(appeal, matches, strict=True):
            of_match += _JOKER_PULL * abs(self._bets[_id_of(match)].leads.mean())
            if (worth := self._advised.get(_id_of(match))) is not None:
                of_match[:, self.field.me] = worth.max(axis=1).sum()
            of_match[:, ~match.lacking] = -np.inf
        return appeal

    def add_to(self, scores: Points, batch: Batch, measure: Measure) -> None:
        """`scores` is [contestant, world]."""
        if not self.unknowns.matches:
            return
        played = batch.seed, batch.draws, measure
        if (earned := self._earned.get(played)) is None:
            if len(self._earned) >= _EARNINGS_KEPT:
                self._earned = {}
            earned = self._earned[played] = self._earned_so_far(batch, measure)
        by_world = earned.take(batch.draw_of_world, axis=0)
        for held in self._held(batch, measure, is_over=False):
            _pay(by_world, held, batch)
        scores += by_world.T

    def _earned_so_far(self, batch: Batch, measure: Measure) -> Points:
        """[draw, contestant]"""
        earned = np.zeros((batch.draws, self.field.size), np.float32)
        for _, payoffs, columns, weights in self._held(batch, measure, is_over=True):
            earned += weights * payoffs.pays[payoffs.fact.now(self.field.contest.actual)].take(columns[:, 0])
        return earned

    def _counting_in(self, measure: Measure, match: UnknownMatch) -> Flags:
        """[contestant]. A banked total hides a tie-break such as exact scores, unless known picks account for it."""
        return match.earning | (match.lacking & self._hides_hits) if measure.tie_breaker else match.earning

    def _held(self, batch: Batch, measure: Measure, is_over: bool) -> Iterator[_Held]:
        fixtures = self.field.contest.tournament.fixtures
        counting = [
            (match, counted)
            for match in self.unknowns.matches
            if fixtures[match.fixture].is_over == is_over
            and (counted := self._counting_in(measure, match)).any()
        ]
        jokers = self._joker_factors(batch, measure) if counting and not measure.tie_breaker else {}
        for match, counted in counting:
            bets = self._bets[_id_of(match)]
            joker_only = isinstance(measure.question, Jokers) and _id_of(match) in jokers
            if payoffs := bets.payoffs(POINTS if joker_only else measure):
                times = jokers.get(_id_of(match), np.float32(0)) + (0 if joker_only else 1)
                yield _Held(bets, payoffs, payoffs.columns_of(self._guesses(match, batch)), counted * times)


def _pay(by_world: Points, held: _Held, batch: Batch) -> None:
    """Add to by_world[world, contestant]. Worlds with one draw, class and result are worked out once."""
    bets, payoffs, columns, weights = held
    _, class_count, contestants = columns.shape
    groups = batch.draws * class_count
    values = payoffs.fact.values(batch.worlds).astype(np.intp) + 1  # NOTHING is -1.
    cases = values * groups + batch.draw_of_world * class_count + bets.classes(batch.worlds)
    occurs = np.zeros(cases.max() + 1, bool)
    occurs[cases] = True
    distinct = np.flatnonzero(occurs)
    value, group = np.divmod(distinct, groups)
    cells = columns.reshape(groups, contestants).take(group, axis=0)
    cells += ((value - 1) * payoffs.pays.shape[1])[:, None]
    paid = payoffs.pays.take(cells)
    paid *= weights if weights.ndim == 1 else weights.take(group // class_count, axis=0)
    row_of_case = np.empty(len(occurs), np.intp)
    row_of_case[distinct] = np.arange(len(distinct))
    rows, step = row_of_case[cases], _CELLS_IN_CACHE // contestants + 1
    for start in range(0, len(rows), step):
        by_world[start : start + step] += paid.take(rows[start : start + step], axis=0)
