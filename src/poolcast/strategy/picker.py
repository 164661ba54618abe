"""Choosing the user's entry, and saying what it is worth."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import hypot
from typing import NamedTuple

from poolcast.contest.expected_points import ExpectedPoints
from poolcast.contest.notation import Line
from poolcast.contest.picks import Entry, Picks
from poolcast.field.expectations import Expectations
from poolcast.field.field import Field
from poolcast.field.prospects import Estimate, Prospects
from poolcast.field.simulated_pools import SimulatedPools
from poolcast.field.standings import Standings
from poolcast.files.errors import InputError
from poolcast.forecast.forecast import CHOOSING, REPORTING
from poolcast.forecast.progress import Progress, silently
from poolcast.optimiser.best_entry import best_entry
from poolcast.optimiser.entry_summary import EntrySummary, summarise
from poolcast.strategy.trials import Trials
from poolcast.strategy.winning import WinSearch


@dataclass(frozen=True)
class Advice:
    summary: EntrySummary
    method: str
    notes: list[str]
    pin_cost: float | None = None
    prospects: Prospects | None = None
    baseline: Prospects | None = None
    """Those of the entry with the most expected points."""
    for_points: Entry | None = None
    """That entry, if another was chosen."""


class _Found(NamedTuple):
    entry: Entry
    endgame_gain: Estimate | None
    """What it gained in the search's own worlds, if wins were counted exactly there."""


class Picker:
    def __init__(self, field: Field) -> None:
        self.field = field.with_me()
        self.expectations = Expectations(self.field)
        self.contest = self.expectations.contest
        self.late = self.expectations.is_late
        self.my_picks = self.field.my_picks
        self._pools: SimulatedPools | None = None

    @property
    def reporting(self) -> ExpectedPoints:
        return self.expectations.reporting

    @cached_property
    def standings(self) -> Standings:
        return Standings(self.field, self.expectations)

    def pools(self, progress: Progress = silently) -> SimulatedPools:
        """The same as those behind the standings."""
        self._pools = self._pools or SimulatedPools(self.expectations, REPORTING, progress, keep=True)
        return self._pools

    def prospects(self, entry: Entry, progress: Progress = silently) -> Prospects:
        return self.pools(progress).prospects(entry, progress)

    def win_chance(self, prospects: Prospects) -> float:
        """As the table gives it: 0 only where that is proven."""
        return prospects.win_chance.mean or float(self.standings.least_win_chance[self.field.mine].max())

    def trials(self, entry: Entry, objective: str = "win") -> Trials:
        """For weighing changes to an entry, on worlds that it was not chosen on."""
        return Trials(self.pools(), self.reporting, entry, objective)

    def share_with(self, line: Line) -> float | None:
        """The share of rivals who make a row's pick, once they have been imagined."""
        return (
            self._pools.share_with(line.form_field, line.item)
            if self._pools and self.field.rivals and line.item is not None
            else None
        )

    def entry(self, picks: Picks) -> Entry:
        asked = {key: pick for key, pick in picks.items() if self.contest.form_field(key)}
        return Entry(self.field.my_name, asked if self.late else self.contest.derive([asked])[0])

    def summarise(self, picks: Picks) -> EntrySummary:
        return summarise(self.reporting, self.entry(picks))

    def choose(
        self,
        objective: str,
        pins: Picks,
        progress: Progress = silently,
        with_prospects: bool = False,
        held: Picks | None = None,
    ) -> Advice:
        """Of the `held` picks, by default the user's stored ones, those that have closed stay."""
        held = self.my_picks if held is None else held
        progress("Simulating", 0)
        expectation = self.expectations.choosing
        progress("Choosing", 0.3)
        best = best_entry(expectation, held, pins)
        progress("Weighing", 0.8)
        advice = Advice(self.summarise(best.picks), "exact" if best.exact else "search", list(self._notes()))
        if pins:
            self.refuse_breaches(advice.summary.entry, held, "The pins break a rule.", "Remove a pin.")
            unpinned = self.summarise(best_entry(expectation, held, {}).picks)
            cost = self.contest.sign * (unpinned.expected - advice.summary.expected)
            advice = replace(advice, pin_cost=max(cost, 0))
        if objective == "points" and not with_prospects:
            return advice
        # These come first, so that a search which is stopped can still be judged at once.
        prospects = self.prospects(advice.summary.entry, progress)
        advice = replace(advice, prospects=prospects, baseline=prospects)
        if objective == "points" or not self.field.rivals:
            return advice
        if objective == self.contest.objective:
            return self._outlast(advice, held, pins)
        return self._play_to_win(advice, objective, pins, progress)

    def refuse_breaches(self, entry: Entry, held: Picks, cause: str, mend: str) -> None:
        """Breaches that the `held` picks already have are let pass."""
        now, before = self.contest.breaches([entry, Entry("", held)])
        if broken := [breach for breach in now if breach not in before]:
            raise InputError(f"{cause} {broken[0]}", mend)

    def _notes(self) -> Iterator[str]:
        contest, unknowns = self.contest, self.expectations.unknowns
        if not contest.has_picks:
            yield "There is nothing to pick: 'poolcast sweepstake' draws everyone's teams."
        elif (fate := contest.fate(self.my_picks)) and fate.is_out:
            yield f"{fate.text}."
        elif self.field.is_decided_early:
            yield "The game is over."
        elif self.late:
            yield "Every deadline has passed, so this is a late entry for what is still undecided."
        elif not any(form_field.is_open for form_field in contest.form(self.my_picks)):
            yield "No pick is open on this day."
        if unknowns.later_bracket:
            yield "The bracket is picked once the groups are over, and is not in the expected score yet."
        elif unknowns.awaits_pairings:
            yield "Knockout matches are picked once their teams are known, and are not in the expected score yet."
        if contest.game and any(field.is_open for field in contest.game.form_fields(self.my_picks)):
            yield "Strong teams are saved for later rounds. Those are only a plan: ask again each round."
        asked = [answer for answer in contest.answers if contest.form_field(answer.key)]
        if unknown := [answer.title for answer in asked if not answer.can_be_forecast]:
            yield f"Yours to choose, and outside the expected score: {', '.join(unknown)}."

    def _outlast(self, longest_run: Advice, held: Picks, pins: Picks) -> Advice:
        """The same pick that the standings count on, so no second look may overrule it."""
        start = longest_run.summary.entry
        summary = self.summarise(self.expectations.advised(held, pins))
        if summary.entry.picks == start.picks:
            return longest_run
        advice = replace(longest_run, summary=summary, prospects=self.prospects(summary.entry))
        assert advice.prospects and advice.baseline
        if advice.prospects.win_chance.mean > advice.baseline.win_chance.mean:
            return replace(advice, for_points=start)
        return replace(
            advice, notes=[*advice.notes, "The pick for the longest run is as good, within the noise."]
        )

    def _search(self, start: Entry, objective: str, pins: Picks, progress: Progress) -> _Found:
        search = WinSearch(SimulatedPools(self.expectations, CHOOSING, progress), start, objective, pins)
        entry, trials = self.entry(search.run(progress)), search.trials
        return _Found(entry, trials.gain(search.start, search.best) if trials.is_exact else None)

    def _is_beyond_the_noise(self, gain: Estimate, start: Entry, found: _Found, objective: str) -> bool:
        """`gain` is from worlds that the search never saw."""
        if self.contest.reads_crowd or gain.mean > 3 * gain.error:
            return gain.mean > gain.error
        if seen := found.endgame_gain:
            # A long shot wins in few worlds, so those of the search count too.
            return gain.mean + seen.mean > hypot(gain.error, seen.error)
        # Far from the end many changes are worth next to nothing, so they get a second look with less noise.
        trials = self.trials(start, objective)
        quiet = trials.gain(trials.start, trials.tried(trials.start, found.entry.picks))
        return quiet.mean > (2 if trials.is_one_round else 1) * quiet.error

    def _play_to_win(self, baseline: Advice, objective: str, pins: Picks, progress: Progress) -> Advice:
        start, before = baseline.summary.entry, baseline.prospects
        found = self._search(start, objective, pins, progress)
        if before and found.entry.picks != start.picks:
            after = self.prospects(found.entry)
            gain = after.of(objective).gain_over(before.of(objective))
            if gain.mean > 0 and self._is_beyond_the_noise(gain, start, found, objective):
                summary = self.summarise(found.entry.picks)
                return replace(baseline, summary=summary, method="search", prospects=after, for_points=start)
        note = "No entry did better beyond the noise, so this is the one with the most expected points."
        return replace(baseline, notes=[*baseline.notes, note])
