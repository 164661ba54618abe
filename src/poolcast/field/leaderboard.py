"""The known contestants against each other today: totals, ranks, and who can no longer win."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import date
from functools import cache, cached_property, partial
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Flags, Floats, Ints
from poolcast.contest.bets import Bet
from poolcast.contest.contest import Contest
from poolcast.contest.picks import Crowd
from poolcast.contest.questions.base import Question
from poolcast.contest.questions.elimination import Fate
from poolcast.contest.questions.per_match import MatchQuestion
from poolcast.contest.scorer import Points
from poolcast.contest.side_tables import SideTable
from poolcast.contest.tie_breaks import TieBreaker
from poolcast.field.banked import Reading
from poolcast.field.contestant import Contestant
from poolcast.field.kept_scores import points_checksum
from poolcast.field.ranking import count_ahead
from poolcast.field.scored_entries import POINTS, Measure, ScoredEntries, tie_break_scores
from poolcast.formats.actual import Actual

BANKED, ADJUSTED = "leaderboard", "adjustments"
"""The parts of a total that come from no pick."""
_LEADERS_COMPARED = 12
_ROUNDING = 1e-3


_BySource = dict[tuple[Question, int | None], Floats]
"""[contestant] for each question and fixture."""


class UnbrokenTie(NamedTuple):
    """People who stay level, since a tie-break needs the picks of the `hidden` ones."""

    people: list[int]
    hidden: list[int]
    breaker: TieBreaker


class _TieBreaks(NamedTuple):
    scores: list[Floats]
    unbroken: list[UnbrokenTie]


class Leaderboard:
    def __init__(self, contest: Contest, contestants: Sequence[Contestant]) -> None:
        self.contest = contest
        self.contestants = contestants
        entries = [person.entry for person in contestants]
        self.scored = ScoredEntries(contest, entries, Crowd(entries))
        self.paid_so_far = _Paid(contest.actual)
        self._today = contest.day

    @cached_property
    def readings(self) -> dict[Reading, list[int]]:
        """The leaderboards that totals come from, each with whose they are."""
        readings: dict[Reading, list[int]] = {}
        for number, person in enumerate(self.contestants):
            if person.banked:
                readings.setdefault(person.banked.read, []).append(number)
        return readings

    @cached_property
    def banked_on(self) -> list[tuple[Actual, list[int]]]:
        """What was known when totals were banked, and whose they are."""
        return [(reading.known(self.contest.actual), people) for reading, people in self.readings.items()]

    @cached_property
    def with_final_totals(self) -> list[int]:
        """Those whose total was read after the last match, so that nothing is left to add to it."""
        tournament = self.contest.tournament
        final = (people for reading, people in self.readings.items() if reading.is_final(tournament))
        return [number for people in final for number in people]

    @cached_property
    def covered_by_bank(self) -> Floats:
        """[contestant]: the points of known picks that a banked total already holds."""
        covered = np.zeros(len(self.contestants))
        for actual, people in self.banked_on:
            covered[people] = self.scored.scorer().earned(actual)[people]
        return covered

    @cached_property
    def beyond_known_picks(self) -> Floats:
        """[contestant]: the part of a banked total that neither known picks nor adjustments explain."""
        beyond = np.zeros(len(self.contestants))
        for number, person in enumerate(self.contestants):
            if banked := person.banked:
                held = (each for each in person.adjustments if (each.day or date.min) < banked.read.day)
                beyond[number] = banked.points - sum(each.points for each in held)
        return (beyond - self.covered_by_bank).round(2)

    @cached_property
    def has_known_picks(self) -> Flags:
        """[contestant]: they have no banked total, or the picks that we know account for it."""
        return np.asarray(self.beyond_known_picks == 0)

    @cached_property
    def rules_checksum(self) -> str:
        return points_checksum(self.contest, self.contest.paying)

    @cached_property
    def under_other_rules(self) -> list[int]:
        """Those whose total was imported before the points changed, and cannot be checked against picks."""
        return [
            number
            for number, person in enumerate(self.contestants)
            if person.banked
            and person.banked.rules not in ("", self.rules_checksum)
            and not self.has_known_picks[number]
        ]

    def _beside_picks(self, morning: date | None) -> Floats:
        return np.array([person.points_beside_picks(morning) for person in self.contestants])

    @cached_property
    def points_now(self) -> Floats:
        earned = self.scored.scorer().earned(self.contest.actual) - self.covered_by_bank
        return (earned + self._beside_picks(self._today)).round(3)

    @cached_property
    def match_points(self) -> Floats:
        """[contestant]: from the picks on single matches, without jokers."""
        return self._points_where(self._since_banked, lambda question, _: isinstance(question, MatchQuestion))

    def _paid_by(self, paid: "_Paid", number: int) -> Floats:
        """[bet] of one contestant."""
        return np.array([paid[pick_bet.bet] for pick_bet in self.scored.pick_bets[number]])

    @cached_property
    def _in_all(self) -> _BySource:
        """What the known picks have earned."""
        return self._by_source(
            self._paid_by(self.paid_so_far, number) for number in range(len(self.contestants))
        )

    @cached_property
    def _since_banked(self) -> _BySource:
        """The same, without what a banked total covers."""
        if not self.readings:
            return self._in_all
        paid = [self._paid_by(self.paid_so_far, number) for number in range(len(self.contestants))]
        for actual, people in self.banked_on:
            then = _Paid(actual)
            for number in people:
                paid[number] -= self._paid_by(then, number)
        return self._by_source(paid)

    def _by_source(self, by_contestant: Iterable[Floats]) -> _BySource:
        """One pass, where a scorer for each would take as many."""
        points: _BySource = defaultdict(partial(np.zeros, len(self.contestants)))
        for number, (pick_bets, paid) in enumerate(zip(self.scored.pick_bets, by_contestant, strict=True)):
            for bet in np.flatnonzero(paid).tolist():
                points[pick_bets[bet].question, pick_bets[bet].fixture][number] += paid[bet]
        return dict(points)

    def _points_where(self, by_source: _BySource, counts: Callable[[Question, int | None], bool]) -> Floats:
        counted = (points for source, points in by_source.items() if counts(*source))
        return sum(counted, np.zeros(len(self.contestants))).round(3)

    def points_in(self, table: SideTable) -> Floats:
        return self._points_where(
            self._in_all, lambda question, fixture: table.counts(question.part, fixture)
        )

    def points_from(self, questions: Collection[Question]) -> Floats:
        return self._points_where(self._in_all, lambda question, _: question in questions)

    def _points_for(self, part: str) -> Floats:
        return self._points_where(self._since_banked, lambda question, _: question.part == part)

    @cached_property
    def parts_now(self) -> dict[str, Floats]:
        """They add up to the points."""
        parts = {part: self._points_for(part) for part in self.contest.parts}
        banked = np.array([person.banked.points if person.banked else 0.0 for person in self.contestants])
        others = {BANKED: banked, ADJUSTED: self._beside_picks(self._today) - banked}
        parts |= {part: points for part, points in others.items() if points.any()}
        return {part: points.round(3) for part, points in parts.items()}

    def _as_one_world(self, actual: Actual, measure: Measure) -> Points:
        return self.scored.scorer(measure).earned(actual).astype(np.float32)[:, None]

    def _tie_breaks_on(self, actual: Actual) -> list[Floats]:
        """Each tie-break's [contestant], by the known picks."""
        scores = tie_break_scores(self.contest, partial(self._as_one_world, actual))
        return [by_contestant[:, 0].astype(float) for by_contestant in scores]

    def _is_hidden(self, breaker: TieBreaker) -> Flags:
        """[contestant]. Who has won a round depends on everyone's picks."""
        if breaker.wins_rounds:
            return np.full(len(self.contestants), not self.has_known_picks.all())
        people = zip(self.contestants, self.has_known_picks.tolist(), strict=True)
        return np.array(
            [bool(one.banked) and not breaker.is_known(one.entry, known) for one, known in people]
        )

    @cached_property
    def _tie_breaks(self) -> _TieBreaks:
        """Those who are level with someone whose tie-break is hidden stay so, whatever the later ones say."""
        found = _TieBreaks([], [])
        stay_level = np.zeros(len(self.contestants), bool)
        by_picks = self._tie_breaks_on(self.contest.actual)
        for breaker, scores in zip(self.contest.tie_breakers, by_picks, strict=True):
            ahead = count_ahead([self.contest.sign * self.points_now, *found.scores])
            is_hidden = self._is_hidden(breaker)
            for rank in np.unique(ahead[is_hidden & ~stay_level]):
                is_level = ahead == rank
                stay_level |= is_level
                if is_level.sum() > 1:
                    hidden = ~self.has_known_picks if breaker.wins_rounds else is_level & is_hidden
                    people = np.flatnonzero(is_level).tolist()
                    found.unbroken.append(UnbrokenTie(people, np.flatnonzero(hidden).tolist(), breaker))
            found.scores.append(np.where(stay_level, 0, scores))
        return found

    @property
    def tie_breaks_now(self) -> list[Floats]:
        return self._tie_breaks.scores

    @property
    def unbroken_ties(self) -> list[UnbrokenTie]:
        return self._tie_breaks.unbroken

    @cached_property
    def ranks_now(self) -> Ints:
        """Level contestants share a rank: 1, 2, 3, 3, 5."""
        return count_ahead([self.contest.sign * self.points_now, *self.tie_breaks_now]) + 1

    def movement(self) -> Ints:
        """Places gained since the leaderboard before or, without leaderboards, on the last match day."""
        if self.readings:
            return self._movement_between_leaderboards()
        days = self.contest.tournament.match_days
        if len(days) < 2:
            return np.zeros(len(self.contestants), int)
        actual = Actual.on(self.contest.tournament, days[-1])
        ranks = count_ahead(
            [self.contest.sign * self._points_on(actual, days[-1]), *self._tie_breaks_on(actual)]
        )
        return np.asarray(ranks + 1 - self.ranks_now)

    def _points_on(self, actual: Actual, morning: date) -> Floats:
        """On an earlier day. Only for those who have no banked total."""
        return (self.scored.scorer().earned(actual) + self._beside_picks(morning)).round(3)

    def _movement_between_leaderboards(self) -> Ints:
        """Someone who was not on the earlier one has not moved, and has moved nobody."""
        people, sign = self.contestants, self.contest.sign
        movement = np.zeros(len(people), int)
        earlier = {
            number: person.banked_before for number, person in enumerate(people) if person.banked_before
        }
        if not earlier:
            return movement
        reading = max((banked.read for banked in earlier.values()), key=lambda read: read.day)
        before = self._points_on(reading.known(self.contest.actual), reading.day)
        compared = np.array([not person.banked for person in people])
        for number, banked in earlier.items():
            before[number] = banked.points
            compared[number] = banked.read == reading
        ahead_before = count_ahead([sign * before[compared]])
        movement[compared] = ahead_before - count_ahead([sign * self.points_now[compared]])
        return movement

    def is_settled(self, measure: Measure = POINTS) -> bool:
        """Whether nothing that is still to come can change it for the known picks."""
        return self.scored.scorer(measure).is_settled

    @cached_property
    def fates(self) -> list[Fate | None]:
        return [self.contest.fate(person.entry.picks) for person in self.contestants]

    def out_of_the_running(self) -> Flags:
        """Proven unable to finish first: some rival stays ahead even if everything left falls their way."""
        contest, sign = self.contest, self.contest.sign
        low, high = contest.bounds(only_open=True)
        if contest.game and contest.game.is_all_or_nothing:
            if contest.game.may_start_again([person.entry.picks for person in self.contestants]):
                return np.zeros(len(self.contestants), bool)
            is_out = np.array([bool(fate and fate.is_out) for fate in self.fates])
            return np.asarray(is_out & (self.points_now < self.points_now.max()))
        if self.readings:
            # Hidden picks could be anything.
            return np.zeros(len(self.contestants), bool)
        # Open picks may yet change, so they count for nothing here, and all that they could do is allowed for.
        scored = self._of_closed_picks() if low < high else self.scored
        leaders = np.argsort(-sign * self.points_now)[:_LEADERS_COMPARED].tolist()
        beside = sign * self._beside_picks(self._today)
        leads = scored.scorer().best_leads(leaders, sign) + beside[:, None] - beside[leaders]
        return np.asarray((leads + (high - low) < -_ROUNDING).any(axis=1))

    def _of_closed_picks(self) -> ScoredEntries:
        keys = {key for entry in self.scored.entries for key in entry.picks}
        still_open = {key for key in keys if (field := self.contest.form_field(key)) and field.is_open}
        return self.scored.under(keys - still_open) if still_open else self.scored


class _Paid(dict[Bet, float]):
    """What bets have paid so far, each worked out once."""

    def __init__(self, actual: Actual) -> None:
        self._value = cache(lambda fact: fact.now(actual))

    def __missing__(self, bet: Bet) -> float:
        return self.setdefault(bet, float(bet.pays.points[self._value(bet.fact)]))
