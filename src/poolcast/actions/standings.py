"""The leaderboard: points so far, and what the rest of the tournament may do to it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Flags, Floats, Ints
from poolcast.contest.notation import Line, Notation
from poolcast.contest.picks import Entry
from poolcast.field.leaderboard import Leaderboard, prize_shares
from poolcast.files.errors import InputError
from poolcast.forecast.progress import Progress, silently
from poolcast.formats.worlds import Worlds
from poolcast.simulation.simulator import BATCH
from poolcast.store.snapshot import Snapshot

_CELLS_AT_ONCE = 4_000_000
_RUNS_A_PAST_DAY = 2048
_MOST_ENTRY_DAYS = 6000


@dataclass(frozen=True)
class Outlook:
    """Sums over `runs` worlds. `swings` is [coming match, outcome, worlds or the user's wins]."""

    runs: int
    sums: Floats  # [points, wins, prizes or paid, entry]
    swings: Floats

    def __add__(self, other: "Outlook") -> "Outlook":
        return Outlook(self.runs + other.runs, self.sums + other.sums, self.swings + other.swings)

    @property
    def means(self) -> Floats:
        """Expected points, the chance to win, the expected prize and the chance of a prize, by entry."""
        return self.sums / self.runs


class Earned(NamedTuple):
    line: Line
    points: float
    settled: bool


class Day(NamedTuple):
    morning: date
    ranks: Ints
    win_chances: Floats
    expected: Floats


class Standings:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self.contest, self.entries = snapshot, snapshot.contest, snapshot.entries
        if not self.entries:
            raise InputError(
                "There are no entries yet.", "Import them, or store your own with 'pick --save'."
            )
        self.coming = self.contest.actual.coming
        self.race = Leaderboard(self.contest, self.entries)
        self.names = [entry.name for entry in self.entries]
        self.me = self.names.index(snapshot.my_name) if snapshot.my_name in self.names else None

    @cached_property
    def ranks(self) -> Ints:
        return self.race.ranks_now()

    @cached_property
    def movement(self) -> Ints:
        """Places gained on the last match day."""
        days = self.contest.tournament.match_days
        if len(days) < 2:
            return np.zeros(len(self.entries), int)
        return np.asarray(self.race.ranks_now(self.contest.forecast.on(days[-1]).actual) - self.ranks)

    @cached_property
    def out(self) -> Flags:
        return self.race.out_of_the_running()

    def breaches(self) -> list[str]:
        return [
            f"{name}: {breach}"
            for name, own in zip(self.names, self.contest.breaches(self.entries), strict=True)
            for breach in own
        ]

    def _digest(self, batch: Worlds) -> Outlook:
        sums, swings = np.zeros((4, len(self.entries))), np.zeros((len(self.coming), 3, 2))
        step = max(_CELLS_AT_ONCE // len(self.entries), 256)
        for start in range(0, len(batch), step):
            worlds = batch.take(slice(start, start + step))
            points = self.race.scorer.points(worlds)
            wins, prizes, paid = prize_shares(self.race.merit(points, worlds), self.contest.rules.prizes)
            sums += [own.sum(axis=1, dtype=float) for own in (points, wins, prizes, paid)]
            for row, index in enumerate(self.coming if self.me is not None else ()):
                first, second = worlds.score(index, "shoot_out")
                outcomes = 1 - np.sign(first - second)
                swings[row] += np.column_stack(
                    [np.bincount(outcomes, own, 3) for own in (None, wins[self.me])]
                )
        return Outlook(len(batch), sums, swings)

    def outlooks(self, progress: Progress = silently) -> Iterator[Outlook]:
        """Ever sharper, batch by batch."""
        self.race.prepare()
        total = None
        for part in self.contest.forecast.stream(self._digest, progress):
            total = part if total is None else total + part
            yield total
            if self.contest.tournament.finished and total.runs >= BATCH:
                return

    def outlook(self, progress: Progress = silently) -> Outlook:
        return list(self.outlooks(progress))[-1]

    def earned(self, entry: Entry) -> list[Earned]:
        """Every pick with what it has earned."""
        actual, rows, seen = self.contest.actual, [], set()
        for line in Notation(self.contest).lines(entry):
            repeated = (line.form_field.key, line.item) in seen
            seen.add((line.form_field.key, line.item))
            bets = (
                []
                if repeated
                else [
                    pick_bet.bet
                    for pick_bet in self.contest.pick_bets_of(
                        line.form_field.key, entry, self.race.crowd, line.item
                    )
                ]
            )
            points = sum(float(bet.pays.points[bet.fact.now(actual)]) for bet in bets)
            rows.append(
                Earned(line, round(points, 3), all(len(bet.fact.possible(actual)) == 1 for bet in bets))
            )
        return rows

    def open_questions(self) -> list[str]:
        """What someone has to record before the table is final."""
        contest = self.contest
        ties = [
            f"{contest.actual.tie_text(tie)} Record the official ruling." for tie in contest.actual.open_ties
        ]
        unsettled = [question.title for question in contest.answers if not question.right]
        return ties + [f"Not settled yet: {', '.join(unsettled)}."] * bool(unsettled)


def past_days(snapshot: Snapshot, progress: Progress = silently) -> Iterator[Day]:
    """The race on each morning up to the one that is being looked at. A big pool skips some days."""
    as_of = snapshot.options.as_of
    mornings = [day for day in snapshot.days if as_of is None or day <= as_of]
    every = max(len(mornings) * len(snapshot.entries) // _MOST_ENTRY_DAYS, 1)
    chosen = sorted({*mornings[::every], *mornings[-1:]})
    for number, morning in enumerate(chosen):
        progress("Replaying", number / len(chosen))
        then = Standings(snapshot.on(morning, _RUNS_A_PAST_DAY))
        expected, win_chances = then.outlook().means[:2]
        yield Day(morning, then.ranks, win_chances, expected)
