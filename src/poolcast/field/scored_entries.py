"""Entries' picks as bets, added up by points, by a tie-break, or over some rounds."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from poolcast.contest.bets import Bet
from poolcast.contest.contest import Contest, PickBet
from poolcast.contest.keys import Key
from poolcast.contest.picks import Crowd, Entry
from poolcast.contest.questions.base import Question
from poolcast.contest.scorer import Points, PointsScorer
from poolcast.contest.tie_breaks import TieBreaker
from poolcast.field.ranking import round_wins


@dataclass(frozen=True)
class Measure:
    """Something that contestants are compared by. As it stands, their points."""

    tie_breaker: TieBreaker | None = None
    fixtures: frozenset[int] | None = None
    """Only the points from these."""
    question: Question | None = None
    """Only the points from this."""

    def counts(self, question: Question, fixture: int | None) -> bool:
        return self.question in (None, question) and (self.fixtures is None or fixture in self.fixtures)

    def counts_part(self, question: Question) -> bool:
        """Whether it counts that question's points, where they come from no one fixture."""
        return self.counts(question, None) and (
            not self.tie_breaker or question.part in self.tie_breaker.parts
        )

    def bets(self, entry: Entry, pick_bets: Sequence[PickBet]) -> Sequence[Bet]:
        if self.tie_breaker:
            return self.tie_breaker.bets(entry, ((pick_bet.part, pick_bet.bet) for pick_bet in pick_bets))
        if self == POINTS:
            return [pick_bet.bet for pick_bet in pick_bets]
        return [pick_bet.bet for pick_bet in pick_bets if self.counts(pick_bet.question, pick_bet.fixture)]


POINTS = Measure()


def tie_break_scores(contest: Contest, scores: Callable[[Measure], Points]) -> list[Points]:
    """Each tie-break's [contestant, world], in which higher is better. `scores` gives that of a measure."""

    def of(breaker: TieBreaker) -> Points:
        if breaker.wins_rounds:
            rounds = map(frozenset, contest.tournament.by_round.values())
            return round_wins([contest.sign * scores(Measure(fixtures=fixtures)) for fixtures in rounds])
        return breaker.sign * scores(Measure(breaker))

    return list(map(of, contest.tie_breakers))


class ScoredEntries:
    """`entries` may be parts of the `whole` ones, since a pick's bets can depend on the picks around it."""

    def __init__(
        self, contest: Contest, entries: Sequence[Entry], crowd: Crowd, whole: Sequence[Entry] | None = None
    ) -> None:
        self.contest = contest
        self.entries = entries
        self.crowd = crowd
        self._whole = whole or entries
        self._tie_break_bets: dict[tuple[int, Measure], Sequence[Bet]] = {}
        self._scorers: dict[Measure, PointsScorer] = {}
        self._lenders: dict[int, ScoredEntries] = {}
        """By an entry's number, other entries that have the same bets there."""

    def with_entries(self, entries: Sequence[Entry]) -> "ScoredEntries":
        """For whole entries that are their own crowd. Bets take long to make, so those that stay are shared."""
        pairs = enumerate(zip(entries, self.entries, strict=False))
        unchanged = [number for number, (new, old) in pairs if new.picks is old.picks]
        if len(unchanged) == len(entries) == len(self.entries):
            return self
        other = ScoredEntries(self.contest, entries, Crowd(entries))
        if not self.contest.reads_crowd:
            other._lenders = dict.fromkeys(unchanged, self)
        return other

    def under(self, keys: Collection[Key]) -> "ScoredEntries":
        """Only the picks under these keys."""
        parts = [
            Entry(entry.name, {key: pick for key, pick in entry.picks.items() if key in keys})
            for entry in self.entries
        ]
        return ScoredEntries(self.contest, parts, self.crowd, self._whole)

    @cached_property
    def pick_bets(self) -> list[list[PickBet]]:
        return list(map(self._pick_bets_of, range(len(self.entries))))

    def _pick_bets_of(self, number: int) -> list[PickBet]:
        if lender := self._lenders.get(number):
            return lender.pick_bets[number]
        return self.contest.pick_bets(self._whole[number], self.crowd, self.entries[number].picks)

    def _bets_of(self, number: int, measure: Measure) -> Sequence[Bet]:
        if lender := self._lenders.get(number):
            return lender._bets_of(number, measure)
        if not measure.tie_breaker:
            return measure.bets(self.entries[number], self.pick_bets[number])
        if (number, measure) not in self._tie_break_bets:
            self._tie_break_bets[number, measure] = measure.bets(self.entries[number], self.pick_bets[number])
        return self._tie_break_bets[number, measure]

    def scorer(self, measure: Measure = POINTS) -> PointsScorer:
        if measure not in self._scorers:
            bets = [self._bets_of(number, measure) for number in range(len(self.entries))]
            self._scorers[measure] = PointsScorer(bets, self.contest.actual)
        return self._scorers[measure]
