"""The table of a pool: where everyone stands, and what the rest of the tournament may do to it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Flags, Floats, Ints
from poolcast.contest.keys import Key
from poolcast.contest.notation import Line, Notation
from poolcast.contest.picks import Entry, Pick, entry_named
from poolcast.contest.questions.round_bonus import RoundBonus
from poolcast.contest.side_tables import SideTable
from poolcast.field.expectations import Expectations
from poolcast.field.field import Field
from poolcast.field.matter import Matter, spelling_matter
from poolcast.field.matters import Matters, other_rules_matter
from poolcast.field.outlook import Outlook, RunningOutlook
from poolcast.field.ranking import in_the_money, paid_out
from poolcast.field.scored_entries import Measure
from poolcast.field.side_standings import SideStanding, side_standings
from poolcast.field.simulated_pools import SimulatedPools
from poolcast.files.errors import InputError
from poolcast.files.text import fold
from poolcast.forecast.progress import Progress, silently

_MATCHES_AHEAD = 80
_UNSEEN = 1e-12
"""Shown as under 0.1%: a win that no simulation found is not a win ruled out."""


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
                "There are no entries yet.",
                "Import them, or store your own: Ctrl+S under Entry, or 'pick --save'.",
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
        self.coming = field.coming[:_MATCHES_AHEAD]

    def entry_of(self, name: str) -> Entry:
        return entry_named(self.entries, name)

    @property
    def points(self) -> Floats:
        return self.board.points_now

    @property
    def ranks(self) -> Ints:
        return self.board.ranks_now

    @cached_property
    def places(self) -> list[int | None]:
        """The ranks to show. There are none while some people's points hold matches that others' lack."""
        if self.behind_the_results or self.field.against_fate:
            return [None] * len(self.names)
        return [self._place_among_all(number) for number in range(len(self.names))]

    @cached_property
    def counts_the_unlisted(self) -> bool:
        """Whether the places are among everyone who plays, since a partial leaderboard gives its ranks."""
        return self.field.latest_list.is_ranked and bool(self.field.unlisted_totals)

    def _place_among_all(self, number: int) -> int:
        person, rank = self.field.known[number], int(self.ranks[number])
        if not self.counts_the_unlisted:
            return rank
        latest, points = self.field.latest_list, self.points[number]
        if (row := latest.rows.get(person)) and row.rank and row.points == points:
            return row.rank if latest.left_out_above[person] else rank
        sign = self.contest.sign
        return rank + sum(bool(sign * (total.points - points) > 0) for total in self.field.unlisted_totals)

    def order(self, outlook: Outlook | None) -> list[int]:
        """The contestants as the table lists them. Of those who share a place, the likelier winner is first."""
        chances = outlook.win_chance if outlook else np.zeros(len(self.names))
        return sorted(
            range(len(self.names)),
            key=lambda person: (
                self.places[person] or 0,
                -chances[person],
                self.ranks[person],
                self.names[person].casefold(),
            ),
        )

    @cached_property
    def movement(self) -> Ints:
        """Places gained lately. Survivors only take turns."""
        if self.behind_the_results or self.fates:
            return np.zeros(len(self.names), int)
        return self._movement_in_ranks() if self.counts_the_unlisted else self.board.movement()

    def _movement_in_ranks(self) -> Ints:
        """Of those whom the leaderboard before ranked too."""
        earlier = [person.banked_before for person in self.field.known]
        day = max((total.read.day for total in earlier if total), default=None)
        return np.array(
            [
                total.rank - place if total and total.rank and place and total.read.day == day else 0
                for total, place in zip(earlier, self.places, strict=True)
            ]
        )

    @cached_property
    def out(self) -> Flags:
        """Who is proven unable to finish first."""
        if self.matters or self.field.against_fate:
            return np.zeros(len(self.names), bool)
        if self.is_final:
            return self.ranks > 1
        return self.board.out_of_the_running() & ~np.isin(self.names, self._awaiting_a_spelling)

    @property
    def _awaiting_a_spelling(self) -> list[str]:
        """Those whose near miss the organiser may yet accept."""
        return [
            name
            for near_miss in self.contest.near_misses(self.entries)
            if spelling_matter(near_miss).identity not in self.field.settled
            for name in near_miss.people
        ]

    @property
    def least_win_chance(self) -> Floats:
        """What stands in for a chance that no simulation found."""
        return np.where(self.out, 0, _UNSEEN)

    @cached_property
    def fates(self) -> list[str]:
        """Who is still in, and when the others went out. Empty where nobody goes out."""
        fates = filter(None, self.board.fates)
        return ["Still in" if self.matters and not fate.is_out else fate.text for fate in fates]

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
    def _is_played_out(self) -> bool:
        """Whether every question that could change the prizes is settled."""
        is_over = self.contest.tournament.finished and self.board.is_settled()
        if not (is_over or self.field.is_decided_early) or None in self.places:
            return False
        level = self.points[:, None] == self.points
        on_top = (self.ranks == 1) | in_the_money(self.ranks, self.may_take_prizes, self.contest.rules.prizes)
        for breaker, scores in zip(self.contest.tie_breakers, self.board.tie_breaks_now, strict=False):
            is_needed = (level.sum(axis=1) > 1)[on_top].any()
            if is_needed and not breaker.wins_rounds and not self.board.is_settled(Measure(breaker)):
                return False
            level &= scores[:, None] == scores
        return True

    @cached_property
    def awaited(self) -> list[Matter]:
        """What any prize that has been won waits for. Until the table is played out, those are side tables'."""
        with_prizes = [table for table in self.contest.side_tables if table.terms.prizes]
        sides = side_standings(self.expectations, with_prizes, self._is_played_out) if with_prizes else []
        won = [side for side in sides if side.is_final]
        if not won and not self._is_played_out:
            return []
        return Matters(self.field, self.board, won, self._breaches, self._is_played_out).open()

    @property
    def matters(self) -> list[Matter]:
        """What the overall prizes wait for, once the table is played out."""
        return self.awaited if self._is_played_out else []

    @property
    def is_final(self) -> bool:
        """Whether the prizes can be paid."""
        return self._is_played_out and not self.matters

    @property
    def is_provisional(self) -> bool:
        """Whether play is over, and yet they cannot."""
        return bool(self.matters) or (self.contest.tournament.finished and not self.is_final)

    @property
    def has_chances(self) -> bool:
        """Whether anything is left to chance. How the organiser will rule is not."""
        return not self._is_played_out

    def side_tables(self, tables: Sequence[SideTable] | None = None) -> list[SideStanding]:
        """By default the rulebook's, and the rounds. Their prizes wait while any matter does."""
        if tables is None:
            tables = list(dict.fromkeys([*self.contest.side_tables, *self.contest.tables_per("round")]))
        found = side_standings(self.expectations, tables, self.is_final)
        return [side.held_open() if self.awaited and side.table.terms.prizes else side for side in found]

    def side_table_named(self, name: str) -> SideStanding:
        """A month is looked for too, even if the rulebook has no tables by month."""
        found = self.side_tables()
        if name[:4].isdecimal() and "-" in name:
            found += self.side_tables(self.contest.tables_per("month"))
        for side in found:
            if fold(name) in (fold(side.table.name), fold(side.table.title)):
                return side
        names = ", ".join(dict.fromkeys(side.table.name for side in found))
        mend = f"There are tables for: {names}." if found else "It takes everyone's picks, and a result."
        raise InputError(f"There is no table for '{name}'.", mend)

    def prizes(self) -> list[tuple[str, float]]:
        """Who is paid what, best first. Empty until the table is final."""
        if not self.is_final:
            return []
        return paid_out(self.names, self.ranks, self.may_take_prizes, self.contest.rules.prizes)

    @cached_property
    def _breaches(self) -> list[list[str]]:
        return self.contest.breaches(self.entries)

    def breaches(self) -> list[str]:
        by_entry = zip(self.names, self._breaches, strict=True)
        return [f"{name}: {breach}" for name, breaches in by_entry for breach in breaches]

    def outlooks(self, progress: Progress = silently) -> Iterator[Outlook]:
        """Ever sharper, batch by batch."""
        return map(self._with_what_is_certain, self._simulated(progress))

    def outlook(self, progress: Progress = silently) -> Outlook:
        return self._with_what_is_certain(self.rough_outlook(progress))

    def rough_outlook(self, progress: Progress = silently) -> Outlook:
        """From the simulation alone, which is quicker."""
        *_, last = self._simulated(progress)
        return last

    @cached_property
    def _mine(self) -> Entry | None:
        """With the advised picks in its gaps."""
        if self.me is None:
            return None
        return Entry(self.names[self.me], self.expectations.completed(self.field.my_picks))

    def _simulated(self, progress: Progress) -> Iterator[Outlook]:
        pools = SimulatedPools(self.expectations, progress=progress)
        running = RunningOutlook(pools.line_up(self._mine), self.coming)
        for batch in pools.batches(progress):
            running.add(batch)
            yield running.so_far()

    @cached_property
    def _expected_totals(self) -> dict[int, float]:
        return self.expectations.expected_totals(self._mine)

    def _with_what_is_certain(self, outlook: Outlook) -> Outlook:
        """A chance is 0 only for someone who is proven out, and a whole entry expects what its picks add up to."""
        expected = outlook.expected_points.copy()
        expected[list(self._expected_totals)] = list(self._expected_totals.values())
        may_be_paid = ~self.out & self.may_take_prizes
        return replace(
            outlook,
            expected_points=expected,
            win_chance=np.maximum(outlook.win_chance, self.least_win_chance),
            prize_chance=np.maximum(outlook.prize_chance, np.where(may_be_paid, _UNSEEN, 0)),
        )

    def earned(self, entry: Entry) -> list[Earned]:
        """Every pick with what it has earned by itself."""
        points: dict[tuple[Key, Pick], float] = defaultdict(float)
        unsettled = set()
        for pick_bet in self.contest.pick_bets(entry, self.board.scored.crowd):
            if isinstance(pick_bet.question, RoundBonus):
                continue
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

    def round_bonuses(self, entry: Entry) -> dict[str, float]:
        """What picks have earned together, by round. A bonus for the whole tournament is under ''."""
        points: dict[str, float] = defaultdict(float)
        if any(isinstance(question, RoundBonus) for question in self.contest.questions):
            for pick_bet in self.contest.pick_bets(entry, self.board.scored.crowd):
                if isinstance(pick_bet.question, RoundBonus):
                    points[pick_bet.round] += self.board.paid_so_far[pick_bet.bet]
        return {name: round(bonus, 3) for name, bonus in points.items() if bonus}

    def open_questions(self) -> list[str]:
        """What someone has to record before the table is final."""
        actual = self.contest.actual
        texts = [f"{actual.tie_text(tie)} Record the official ruling." for tie in actual.open_ties]
        if self.field.unaccounted:
            texts.append(str(self.field.unaccounted))
        if self.board.under_other_rules and self.has_chances:
            matter = other_rules_matter(self.board)
            texts.append(f"{matter.sentence} {matter.mend}.")
        unsettled = [question.title for question in self.contest.answers if not question.right]
        if unsettled and actual.tournament.finished:
            texts.append(f"Not settled yet: {', '.join(unsettled)}.")
        return texts
