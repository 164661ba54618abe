"""Expected against earned: what each pick could expect when it was made, and what it got.

For a pick that was not stored with that figure, it is worked out from the forecast on the morning of its round.
"""

import gc
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property
from itertools import chain, filterfalse
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Floats
from poolcast.contest.bets import Bet
from poolcast.contest.contest import Contest
from poolcast.contest.expected_points import ExpectedPoints
from poolcast.contest.facts import NOTHING, Fact, MatchScore, Settled
from poolcast.contest.keys import Key
from poolcast.contest.picks import Crowd, Entry, Pick
from poolcast.field.field import Field
from poolcast.field.kept_scores import scores_in_force
from poolcast.forecast.progress import Progress, silently
from poolcast.forecast.settings import DEFAULT_RUNS
from poolcast.formats.actual import Actual
from poolcast.simulation.simulator import BATCH

_DAY = date.resolution


class PickLuck(NamedTuple):
    key: Key
    item: Pick
    expected: float
    earned: float
    settled_on: date


@dataclass(frozen=True)
class Luck:
    """One contestant's settled picks. A pick that was missed is in neither figure."""

    picks: list[PickLuck]

    @cached_property
    def days(self) -> list[date]:
        """On which something was settled."""
        return sorted({pick.settled_on for pick in self.picks})

    def _running(self, figure: Callable[[PickLuck], float]) -> Floats:
        by_day = dict.fromkeys(self.days, 0.0)
        for pick in self.picks:
            by_day[pick.settled_on] += figure(pick)
        return np.cumsum(list(by_day.values()), dtype=float)

    @cached_property
    def expected_by_day(self) -> Floats:
        """[day]: of all the picks settled by then."""
        return self._running(lambda pick: pick.expected)

    @cached_property
    def earned_by_day(self) -> Floats:
        return self._running(lambda pick: pick.earned)

    @property
    def expected(self) -> float:
        return float(self.expected_by_day[-1]) if self.days else 0.0

    @property
    def earned(self) -> float:
        return float(self.earned_by_day[-1]) if self.days else 0.0


@dataclass(slots=True)
class _SettledPick:
    entry: Entry
    key: Key
    item: Pick
    bets: list[Bet]
    earned: float
    settled_on: date
    expected: float | None
    """None until it is worked out, unless it was kept when the pick was stored."""

    @property
    def luck(self) -> PickLuck:
        assert self.expected is not None
        return PickLuck(self.key, self.item, self.expected, self.earned, self.settled_on)


class _Morning:
    """The forecast on a day on which picks were made."""

    def __init__(self, today: Contest, day: date | None, crowd: Crowd) -> None:
        is_opening = day == today.forecast.whole.opening_day
        runs = today.forecast.settings.runs
        forecast = today.forecast.on(day, runs if is_opening else min(runs, BATCH), with_crowd_shift=True)
        self._today = today
        self._crowd = crowd
        self._forecast = forecast

    @cached_property
    def _expectation(self) -> ExpectedPoints:
        forecast, runs = self._forecast, min(self._forecast.settings.runs, DEFAULT_RUNS)
        return ExpectedPoints(
            self._today.on(forecast), lambda: forecast.simulator().worlds(runs), self._crowd
        )

    def expected(self, key: Key, item: Pick, entry: Entry, bets_today: list[Bet]) -> float:
        # A season has too many rounds to set up the contest for each, and a match's bets are the same on any day.
        grids = [
            bet.fact.exact_chances(self._forecast) for bet in bets_today if isinstance(bet.fact, MatchScore)
        ]
        exact = [chances for chances in grids if chances is not None]
        if len(exact) == len(bets_today):
            return sum(map(Bet.expected, bets_today, exact))
        expectation = self._expectation
        if not expectation.contest.form_field(key):
            return 0.0
        pick_bets = expectation.contest.pick_bets_of(key, entry, self._crowd, item)
        return sum(expectation.expected(pick_bet.bet) for pick_bet in pick_bets)


class LuckReckoner:
    def __init__(self, field: Field) -> None:
        self.contest = contest = field.contest
        self._crowd = Crowd([person.entry for person in field.known])
        self._kept = {person.name: person.kept_scores for person in field.known}
        self._picked_on = cache(self._find_picking_day)
        self._outcome = cache(self._find_outcome)
        self._on = cache(lambda day: Actual.on(contest.tournament, day))

    @cached_property
    def _round_begins(self) -> dict[str, date]:
        begins: dict[str, date] = {}
        for form_field in self.contest.form({}):
            if form_field.round and (day := form_field.closes.day):
                begins[form_field.round] = min(day, begins.get(form_field.round, day))
        return begins

    def _find_picking_day(self, key: Key) -> date | None:
        """The morning on which its round began to close, or today if that is still to come."""
        contest, form_field = self.contest, self.contest.form_field(key)
        assert form_field
        is_predicted = contest.is_predicted(key)
        day = (
            form_field.closes.day
            if is_predicted
            else self._round_begins.get(form_field.round, form_field.closes.day)
        )
        if day is None:
            return contest.forecast.whole.opening_day if form_field.closes.is_over else contest.day
        opening = contest.forecast.whole.opening_day or day
        return min(day, contest.day or day, max(contest.tournament.match_days, default=opening - _DAY) + _DAY)

    def _find_outcome(self, fact: Fact) -> tuple[int, date | None]:
        """Its value now, and the day on which that became final."""
        actual, days = self.contest.actual, self.contest.tournament.match_days
        if not days or len(fact.possible(actual)) > 1:
            return fact.now(actual), None
        if isinstance(fact, MatchScore):
            return fact.now(actual), actual.tournament.fixtures[fact.match].date or days[-1]
        if isinstance(fact, Settled):
            return fact.value, days[-1]
        first = bisect_left(days, True, key=lambda day: len(fact.possible(self._on(day + _DAY))) == 1)
        return fact.now(actual), days[min(first, len(days) - 1)]

    def of(self, entries: Sequence[Entry], progress: Progress = silently) -> list[Luck]:
        settled = [list(self._settled_picks(entry)) for entry in entries]
        by_morning: dict[date | None, list[_SettledPick]] = defaultdict(list)
        for pick in chain.from_iterable(settled):
            if pick.expected is None:
                by_morning[self._picked_on(pick.key)].append(pick)
        for number, (day, picks) in enumerate(by_morning.items()):
            progress("Weighing luck", number / len(by_morning))
            self._value_on(day, picks)
            gc.collect(1)  # A morning's simulation is large and holds cycles, and a season has dozens.
        return [Luck([pick.luck for pick in picks]) for picks in settled]

    def _value_on(self, day: date | None, picks: Iterable[_SettledPick]) -> None:
        morning = _Morning(self.contest, day, self._crowd)
        for pick in picks:
            pick.expected = morning.expected(pick.key, pick.item, pick.entry, pick.bets)

    def _settled_picks(self, entry: Entry) -> Iterator[_SettledPick]:
        kept = scores_in_force(self.contest, self._kept[entry.name])
        for key in filterfalse(self._is_unforecast, entry.picks):
            by_item: dict[Pick, list[Bet]] = {}
            for pick_bet in self.contest.pick_bets_of(key, entry, self._crowd):
                by_item.setdefault(pick_bet.item, []).append(pick_bet.bet)
            for item, bets in by_item.items():
                values, days = zip(*(self._outcome(bet.fact) for bet in bets), strict=True)
                if not all(days) or all(bet.fact == Settled(NOTHING) for bet in bets):
                    continue
                earned = sum(float(bet.pays.points[value]) for bet, value in zip(bets, values, strict=True))
                yield _SettledPick(entry, key, item, bets, earned, max(days), kept.get((key, item)))

    def _is_unforecast(self, key: Key) -> bool:
        return any(answer.key is key and not answer.is_modelled for answer in self.contest.answers)


def luck_of(field: Field, entry: Entry) -> Luck:
    (luck,) = LuckReckoner(field).of([entry])
    return luck


def expected_and_earned(field: Field, progress: Progress = silently) -> list[Luck]:
    """For each known contestant."""
    return LuckReckoner(field).of([person.entry for person in field.known], progress)
