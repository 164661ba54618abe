"""The score, or only the outcome, of each match."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import product
from typing import Annotated, Literal, NamedTuple

import numpy as np
from pydantic import Field, WithJsonSchema

from poolcast.contest.bets import Bet, Bounds, PayTable
from poolcast.contest.codecs import OutcomeCodec
from poolcast.contest.facts import Fact, score_value
from poolcast.contest.keys import MatchKey, Outcome, OutcomeKey, ScoreKey
from poolcast.contest.outcomes import (
    DRAW,
    FIRST_WINS,
    SECOND_WINS,
    picked_outcome,
    picked_score,
)
from poolcast.contest.people import Guess, Shares
from poolcast.contest.picks import Company, Crowd, Entry, FormField, Pick, Picks
from poolcast.contest.questions.base import Distribution, Question, points_text
from poolcast.contest.questions.lines import PayLine, line_pays
from poolcast.contest.questions.match_prices import MatchPrices
from poolcast.contest.questions.per_match import MatchQuestion, MatchTerms, PickOptions
from poolcast.contest.rules import PointValue, SignedPoints
from poolcast.files.documents import Spec, typed_as
from poolcast.files.errors import Faults, InputError
from poolcast.files.values import Score, parse_score, score_text
from poolcast.formats.structure import TABLE_STAGE, Pairing, outcome_of
from poolcast.formats.tables import UNKNOWN

_FOOTINGS_KEPT = 16_384


class Quota(Spec):
    min: PointValue
    max: PointValue

    def at(self, share: float) -> float:
        return min(max(int(self.max / 10 * (1 / share - 1) + self.min + 0.5), self.min), self.max)


class ScoreTerms(MatchTerms):
    lines: Annotated[dict[str, SignedPoints], Field(max_length=30)] = {}
    """Conditions and their points, such as exact: 4, or margin and not draw: 3."""
    pay: Literal["best", "sum"] = "best"
    """best: only the best line that holds pays. sum: the lines add up."""
    pairing: Literal["known", "predicted", "slots"] = "known"
    """Knockouts are picked once known, or count only if the entry's bracket has that pairing or those slots."""
    prices: dict[str, tuple[PointValue, PointValue, PointValue]] = {}
    """For a match, what a right 1, X or 2 earns on top of the lines."""
    quota: Quota | None = None
    """A right outcome earns from min to max on top of the lines: the fewer who picked it, the more."""
    missing: Annotated[Score, typed_as(parse_score), WithJsonSchema({"type": "string"})] | None = None
    """The score that counts where no pick was made."""
    independent: bool = False
    """An entry's outcome and its score for a match are two picks, and need not agree."""


class _Footing(NamedTuple):
    """What one pick is paid by."""

    outcome: Outcome
    lines: tuple[PayLine, ...]
    quota: float
    seat: int | None
    unsure: tuple[tuple[float, PayLine], ...] = ()
    """Lines that count only if few unknown rivals pick alike, each with the chance of that, likeliest first."""


_shared_footing = lru_cache(_FOOTINGS_KEPT)(_Footing)  # Finding one is quicker than making it.


class Scores(MatchQuestion[ScoreTerms]):
    terms_type = ScoreTerms
    key_type: type[MatchKey] = ScoreKey

    def prepare(self) -> None:
        super().prepare()
        terms = self.terms
        faults = Faults()
        lines = []
        for text, points in terms.lines.items():
            with faults.at(None), self.at("lines", text):
                lines.append(self._line(text, points))
        self._prices = MatchPrices(self.context)
        for text, prices in terms.prices.items():
            with faults.at(None), self.at("prices", text):
                self._prices.add(text, prices)
        with faults.at(None):
            self.use_rulebooks_basis()
        faults.raise_any()
        self.lines = tuple(lines)
        # Many people pick alike, and many picks have as much company.
        self._in_crowd = lru_cache(_FOOTINGS_KEPT)(self._find_in_crowd)
        self._among = lru_cache(_FOOTINGS_KEPT)(self._find_among)
        self.pairing = terms.pairing if self.has_knockouts else "known"
        self.reads_crowd = bool(terms.quota) or any(line.reads_crowd for line in lines)
        if not (lines or terms.prices or terms.quota):
            raise InputError("Nothing pays here.", "Add 'lines:', such as {exact: 3, outcome: 1}.")
        if self.pairing != "known" and self.context.rules.bracket != "legal":
            with self.at("pairing"):
                raise InputError("Predicted pairings need a bracket.", "Add 'bracket: legal' at the top.")
        if any(self.is_predicted(stage) and self.tournament.has_two_legs(stage) for stage in self.stages):
            with self.at("pairing"):
                raise InputError("Ties of two legs are picked once they are known.", "Remove 'pairing:'.")

    def _line(self, text: str, points: float) -> PayLine:
        line = PayLine.parse(text, points)
        if self.key_type is OutcomeKey and line.needs_score:
            raise InputError("A line needs a score, but only outcomes are picked.", "Use 'scores:' instead.")
        if line.asks_for("pairing") and (self.terms.pairing == "known" or TABLE_STAGE in self.stages):
            mend = "Use it with 'stages: knockouts' and 'pairing: predicted' or 'slots'."
            raise InputError("Only a pairing that was predicted can pay.", mend)
        return line

    def join(self, others: Sequence[Question]) -> None:
        self.independent = any(isinstance(other, Scores) and other.terms.independent for other in others)
        self.also_reads = () if self.independent else (ScoreKey, OutcomeKey)

    def offer(self, key: MatchKey) -> PickOptions:
        if isinstance(key, ScoreKey):
            return self.offer_scores(key)
        draws = self.allows_draw(self.fixture_for(key.match))
        outcomes = (FIRST_WINS, DRAW, SECOND_WINS) if draws else (FIRST_WINS, SECOND_WINS)
        return PickOptions(OutcomeCodec(self.context.roster), outcomes)

    def implied(self, key: MatchKey, picks: Picks) -> Pick:
        score = picked_score(picks, key)
        follows = isinstance(key, OutcomeKey) and not self.independent
        return outcome_of(score) if score and follows else None

    def pick_from(self, key: MatchKey, guess: Guess) -> Pick:
        return guess.score if isinstance(key, ScoreKey) else outcome_of(guess.score)

    def given(self, key: MatchKey, item: Pick, entry: Entry, crowd: Crowd) -> _Footing | None:
        """None for the one of a match's score and outcome that is not paid, where both are written."""
        picks = entry.picks
        if isinstance(key, ScoreKey):
            written = None if self.independent else picks.get(key.outcome)
            if written is not None and self.key_type is OutcomeKey:
                return None
            score = item
            outcome = outcome_of(item) if written is None else written
        elif self.key_type is ScoreKey and key.score in picks:
            return None
        else:
            score = None
            outcome = item
        seat = self.seat_in(entry, key.match)
        if not self.reads_crowd:
            return _shared_footing(outcome, self.lines, 0, seat)
        return self._in_crowd(crowd, key.score, score, outcome, seat)

    def _find_in_crowd(
        self, crowd: Crowd, key: ScoreKey, score: Score | None, outcome: Outcome, seat: int | None
    ) -> _Footing:
        with_score = crowd.company(key, picked_score, score)
        return self._among(outcome, with_score, crowd.company(key, picked_outcome, outcome), seat)

    def _find_among(
        self, outcome: Outcome, with_score: Company, with_outcome: Company, seat: int | None
    ) -> _Footing:
        chances = {line: line.chance_rare_enough(with_score, with_outcome) for line in self.lines}
        lines = tuple(line for line, chance in chances.items() if chance == 1)
        likeliest_first = sorted(chances, key=chances.__getitem__, reverse=True)
        unsure = tuple((chances[line], line) for line in likeliest_first if 0 < chances[line] < 1)
        quota = self.terms.quota.at(with_outcome.share) if self.terms.quota else 0
        return _Footing(outcome, lines, quota, seat, unsure)

    def _pays(self, score: Score | None, footing: _Footing, price: float = 0, factor: float = 1) -> PayTable:
        lines, adds_up, on_top = footing.lines, self.terms.pay == "sum", price + footing.quota
        pays = line_pays(lines, adds_up, score, footing.outcome, on_top, factor)
        if not footing.unsure:
            return pays
        expected = pays.points
        for chance, line in footing.unsure:  # Where one counts, so do the likelier ones.
            lines = (*lines, line)
            without = pays
            pays = line_pays(lines, adds_up, score, footing.outcome, on_top, factor)
            expected = expected + chance * (pays.points - without.points)
        return PayTable.of(expected[:-1].round(2))

    def bets(self, key: MatchKey, item: Pick, given: _Footing | None) -> Sequence[Bet]:
        if given is None:
            return ()
        score = item if isinstance(key, ScoreKey) else None
        pays = self._pays(score, given, self._prices.of(key.match)[given.outcome], self.factor(key.match))
        hit = score_value(score) if score and self.key_type is ScoreKey else None
        return (Bet(self.fact(key.match, given.seat), pays, hit=hit),)

    def _guess_bets(
        self, index: int, fact: Fact, guess: Guess, shares: Shares, factor: float
    ) -> Sequence[Bet]:
        outcome = outcome_of(guess.score)
        price = self._prices.of_fixture(index)[outcome] if self.terms.prices else 0
        if self.reads_crowd:
            footing = self._among(outcome, shares.with_score, shares.with_outcome, None)
        else:
            footing = _shared_footing(outcome, self.lines, 0, None)
        return (Bet(fact, self._pays(guess.score, footing, price, factor)),)

    def candidates(self, form_field: FormField, distribution: Distribution) -> Sequence[Pick]:
        if not isinstance(form_field.key, ScoreKey):
            return form_field.options
        return self.scores_worth_weighing(form_field, distribution)

    def breaches(self, entry: Entry) -> Iterator[str]:
        ties = [] if self.pairing == "known" else self.context.require_bracket().ties(entry.picks)
        winners = {tie.pairing: tie.winner for tie in ties}
        is_whole = bool(winners) and not any(UNKNOWN in match.teams for match in winners)
        for key, pick in entry.picks.items():
            if not isinstance(key, ScoreKey | OutcomeKey):
                continue
            match = key.match
            if (match.stage == TABLE_STAGE and isinstance(key, ScoreKey)) or not self.form_field(key):
                continue
            outcome = outcome_of(pick) if isinstance(key, ScoreKey) else pick
            title = partial(self.context.match_title, match)
            if self.implied(key, entry.picks) not in (None, pick):
                yield f"{title()}: the outcome contradicts the score."
            elif outcome == DRAW and not self.allows_draw(self.fixture_for(match)):
                yield f"{title()} cannot be a draw, since shoot-out goals count."
            elif self.is_predicted(match.stage) and is_whole and match not in winners:
                yield f"{title()} is not a match of this entry's bracket."
            elif outcome != DRAW and winners.get(match) == (
                match.second if outcome == FIRST_WINS else match.first
            ):
                yield f"{title()}: the team that loses goes on."

    def defaults(self, picks: Picks, excused: Collection[Pairing]) -> Picks:
        if not (missing := self.terms.missing):
            return {}
        defaults: Picks = {}
        for form_field in self.missed(picks):
            key = form_field.key
            assert isinstance(key, MatchKey)
            if key.match not in excused and (self.independent or picked_outcome(picks, key) is None):
                score = (missing[1], missing[0]) if self.context.is_listed_turned(key.match) else missing
                counted = key if self.independent else key.score
                defaults[counted] = self.pick_from(counted, Guess(score))
        return defaults

    @cached_property
    def _bounds_of_lines(self) -> Bounds:
        # With the lines that need a rare pick and without them, since they may gain or lose.
        common = tuple(line for line in self.lines if not line.reads_crowd)
        paid = [
            self._pays(score, _Footing(outcome_of(score), lines, 0, None)).points
            for lines in {self.lines, common}
            for score in product(range(8), range(8))
        ]
        return Bounds(float(np.min(paid)), float(np.max(paid)))

    def plain_bounds(self, index: int) -> Bounds:
        extra = self._prices.highest(index) + (self.terms.quota.max if self.terms.quota else 0)
        return Bounds(self._bounds_of_lines.low, self._bounds_of_lines.high + extra)

    def describe(self) -> list[str]:
        terms = self.terms
        text = [self.heading("The score" if self.key_type is ScoreKey else "The outcome")]
        for line in sorted(self.lines, key=lambda line: -line.points):
            is_outbid = terms.pay == "best" and line.is_outbid_by(self.lines)
            outbid = " This never pays, since another line always pays more." if is_outbid else ""
            text.append(f"{points_text(line.points)} for {line}.{outbid}")
        if len(self.lines) > 1:
            text.append("The lines add up." if terms.pay == "sum" else "Only the best line pays.")
        if terms.prices:
            text.append(f"A right outcome also earns its listed price, in {len(terms.prices)} matches.")
        if quota := terms.quota:
            text.append(
                f"A right outcome also earns {quota.min:g} to {quota.max:g}: the rarer the pick, the more."
            )
        if terms.independent:
            text.append("A match's outcome and its score are separate picks, and need not agree.")
        if self.pairing != "known":
            gate = (
                "that pairing in that round"
                if self.pairing == "predicted"
                else "both teams in the right slots"
            )
            text.append(f"A knockout match counts only if your bracket has {gate}.")
        elif self.has_knockouts:
            text.append("A knockout match is picked once its teams are known.")
        if terms.missing:
            text.append(
                f"A missing pick counts as {score_text(terms.missing)}, unless the match closed before you joined."
            )
        return text + self.basis_text() + self.small_print()


class Outcomes(Scores):
    key_type = OutcomeKey
