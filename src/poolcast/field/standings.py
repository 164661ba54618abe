"""The table of a pool: where everyone stands, and what the rest of the tournament may do to it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Flags, Floats, Ints
from poolcast.contest.keys import Key
from poolcast.contest.notation import Line, Notation
from poolcast.contest.picks import Entry, Pick
from poolcast.field.batch import Batch
from poolcast.field.expectations import Expectations
from poolcast.field.field import Field
from poolcast.field.line_up import LineUp
from poolcast.field.ranking import paid_out
from poolcast.field.scored_entries import Measure
from poolcast.field.simulated_pools import SimulatedPools
from poolcast.files.errors import InputError, suggest
from poolcast.forecast.progress import Progress, silently

_MATCHES_AHEAD = 80
_UNSEEN = 1e-12
"""Shown as under 0.1%: a win that no simulation found is not a win ruled out."""


class Swing(NamedTuple):
    """How one coming match moves one contestant's chance to win."""

    fixture: int
    chances: list[float | None]
    """After each outcome; None for one that never came up."""
    cheer_for: int | None
    """The best outcome, if the match matters beyond the noise."""


@dataclass(frozen=True)
class Outlook:
    """Each array is [known contestant], unless it says otherwise."""

    runs: int
    expected_points: Floats
    win_chance: Floats
    expected_prize: Floats
    prize_chance: Floats
    coming: list[int]
    outcome_counts: Floats  # [coming match, outcome]
    wins_by_outcome: Floats  # [coming match, outcome, known contestant]

    def swings(self, contestant: int) -> list[Swing]:
        counts, wins = self.outcome_counts, self.wins_by_outcome[..., contestant]  # [coming match, outcome]
        is_seen = counts > 0
        chances = wins / np.maximum(counts, 1)
        best = np.where(is_seen, chances, -1).argmax(axis=1)
        worst = np.where(is_seen, chances, 2).argmin(axis=1)
        compared = np.arange(len(counts)), np.array([best, worst])  # Picks out [best or worst, coming match].
        # From the two outcomes together: by itself, a rare one without a win would seem to have no error.
        together = wins[compared].sum(axis=0) / counts[compared].sum(axis=0)
        error = np.sqrt((together / counts[compared]).sum(axis=0))
        # Many matches are looked at, so a gap of two standard errors would often be noise.
        matters = np.subtract(*chances[compared]) > np.maximum(4 * error, 0.0005)
        by_outcome = np.where(is_seen, chances, np.array(None)).tolist()
        return list(map(Swing, self.coming, by_outcome, np.where(matters, best, np.array(None)).tolist()))


class Earned(NamedTuple):
    line: Line
    points: float
    settled: bool


class Standings:
    """Arrays are by known contestant, in the order of `names`. Imagined rivals count only in the chances."""

    def __init__(self, field: Field, expectations: Expectations | None = None) -> None:
        """`expectations` of the same field save simulating it again."""
        if not field.known:
            raise InputError(
                "There are no entries yet.", "Import them, or store your own with 'pick --save'."
            )
        self.field = field
        self.contest = field.contest
        self.expectations = expectations or Expectations(field)
        self.board = self.expectations.board
        self.entries = [person.entry for person in field.known]
        self.names = [entry.name for entry in self.entries]
        self.me = field.me
        self.may_take_prizes = field.may_take_prizes[: len(self.names)]
        self._notation = Notation(self.contest)
        self._is_settled = cache(lambda fact: len(fact.possible(self.contest.actual)) == 1)
        self.coming = self.contest.actual.coming[:_MATCHES_AHEAD]

    def entry_of(self, name: str) -> Entry:
        for entry in self.entries:
            if entry.name.casefold() == name.casefold():
                return entry
        raise InputError(f"There is no entry for '{name}'.", suggest(name, self.names))

    @property
    def points(self) -> Floats:
        return self.board.points_now

    @property
    def ranks(self) -> Ints:
        return self.board.ranks_now

    @cached_property
    def places(self) -> list[int | None]:
        """The ranks to show. There are none while some people's points hold matches that others' lack."""
        return [None if self.behind_the_results else rank for rank in self.ranks.tolist()]

    def order(self, outlook: Outlook | None) -> list[int]:
        """The contestants as the table lists them. Of those who share a place, the likelier winner is first."""
        chances = outlook.win_chance if outlook else np.zeros(len(self.names))
        return sorted(
            range(len(self.names)),
            key=lambda person: (self.places[person] or 0, -chances[person], self.names[person].casefold()),
        )

    @cached_property
    def movement(self) -> Ints:
        """Places gained lately. Survivors only take turns."""
        if self.behind_the_results or self.fates:
            return np.zeros(len(self.names), int)
        return self.board.movement()

    @cached_property
    def out(self) -> Flags:
        """Who is proven unable to finish first."""
        return self.ranks > 1 if self.is_final else self.board.out_of_the_running()

    @cached_property
    def fates(self) -> list[str]:
        """Who is still in, and when the others went out. Empty where nobody goes out."""
        return [fate.text for fate in self.board.fates if fate]

    @cached_property
    def separated_by(self) -> list[str]:
        """For each, the first tie-break that sets them apart from someone on the same points, if any."""
        texts = [""] * len(self.names)
        level = self.points[:, None] == self.points
        for breaker, scores in zip(self.contest.tie_breakers, self.board.tie_breaks_now, strict=False):
            for number in np.flatnonzero((level & (scores[:, None] != scores)).any(axis=1)):
                texts[number] = texts[number] or breaker.text
        return texts

    @property
    def behind_the_results(self) -> list[str]:
        return self.expectations.unknowns.behind_the_results

    @cached_property
    def is_final(self) -> bool:
        """Whether the prizes can be paid: every question that could change them is settled."""
        is_played_out = self.contest.tournament.finished and self.board.is_settled()
        if not (is_played_out or self.field.is_decided_early) or self.behind_the_results:
            return False
        level = self.points[:, None] == self.points
        payable_ahead = ((self.ranks < self.ranks[:, None]) & self.may_take_prizes).sum(axis=1)
        in_the_money = payable_ahead < len(self.contest.rules.prizes)
        for breaker, scores in zip(self.contest.tie_breakers, self.board.tie_breaks_now, strict=False):
            is_needed = (level.sum(axis=1) > 1)[in_the_money].any()
            if is_needed and not breaker.wins_rounds and not self.board.is_settled(Measure(breaker)):
                return False
            level &= scores[:, None] == scores
        return True

    def prizes(self) -> list[tuple[str, float]]:
        """Who is paid what, best first. Empty until the table is final."""
        if not self.is_final:
            return []
        return paid_out(self.names, self.ranks, self.may_take_prizes, self.contest.rules.prizes)

    def breaches(self) -> list[str]:
        by_entry = zip(self.names, self.contest.breaches(self.entries), strict=True)
        return [f"{name}: {breach}" for name, breaches in by_entry for breach in breaches]

    def outlooks(self, progress: Progress = silently, with_proofs: bool = True) -> Iterator[Outlook]:
        """Ever sharper, batch by batch. `with_proofs`, a chance is 0 only for someone who is proven out."""
        pools = SimulatedPools(self.expectations, progress=progress)
        line_up = pools.line_up(None if self.me is None else self.entries[self.me])
        runs = 0
        totals = np.zeros((4, len(self.names)))  # [points, wins, prizes or times paid; known contestant]
        # [coming match and outcome; how often it came, and then each known contestant's wins with it]
        by_outcome = np.zeros((3 * len(self.coming), 1 + len(self.names)))
        for batch in pools.batches(progress):
            runs += len(batch.worlds)
            self._add_up(line_up, batch, totals, by_outcome)
            points, wins, prizes, paid = totals / runs
            counted = by_outcome.reshape(len(self.coming), 3, 1 + len(self.names)).copy()
            if with_proofs:
                wins = np.maximum(wins, np.where(self.out, 0, _UNSEEN))
                paid = np.maximum(paid, np.where(self.out | ~self.may_take_prizes, 0, _UNSEEN))
            yield Outlook(runs, points, wins, prizes, paid, self.coming, counted[..., 0], counted[..., 1:])

    def _add_up(self, line_up: LineUp, batch: Batch, totals: Floats, by_outcome: Floats) -> None:
        points, known = line_up.scores(batch), slice(len(self.names))
        first_place, prize = line_up.shares(batch, points)
        totals += [array[known].sum(axis=1, dtype=float) for array in (points, first_place, prize, prize > 0)]
        happened = np.empty((len(self.coming), 3, len(batch.worlds)), np.float32)
        for flags, fixture in zip(happened, self.coming, strict=True):
            home, away = batch.worlds.score(fixture, "shoot_out")
            flags[:] = home > away, home == away, home < away
        flat = happened.reshape(len(by_outcome), len(batch.worlds))
        by_outcome[:, 0] += flat.sum(axis=1)
        by_outcome[:, 1:] += flat @ first_place[known].T

    def outlook(self, progress: Progress = silently, with_proofs: bool = True) -> Outlook:
        return list(self.outlooks(progress, with_proofs))[-1]

    def earned(self, entry: Entry) -> list[Earned]:
        """Every pick with what it has earned."""
        points: dict[tuple[Key, Pick], float] = defaultdict(float)
        unsettled = set()
        for pick_bet in self.contest.pick_bets(entry, self.board.scored.crowd):
            picked = pick_bet.key, pick_bet.item
            points[picked] += self.board.paid_so_far[pick_bet.bet]
            if not self._is_settled(pick_bet.bet.fact):
                unsettled.add(picked)
        rows = []
        for line in self._notation.lines(entry):
            picked = line.form_field.key, line.item
            # An item that is written twice earns in its first row.
            earned = points.pop(picked, 0)
            rows.append(Earned(line, earned and round(earned, 3), picked not in unsettled))
            unsettled.discard(picked)
        return rows

    def open_questions(self) -> list[str]:
        """What someone has to record before the table is final."""
        actual = self.contest.actual
        texts = [f"{actual.tie_text(tie)} Record the official ruling." for tie in actual.open_ties]
        if unsettled := [question.title for question in self.contest.answers if not question.right]:
            texts.append(f"Not settled yet: {', '.join(unsettled)}.")
        return texts
