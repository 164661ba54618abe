"""Choosing the user's entry, and saying what it is worth."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from poolcast.contest.expected_points import ExpectedPoints
from poolcast.contest.keys import MatchKey, PlaceKey
from poolcast.contest.notation import Line, Notation
from poolcast.contest.picks import Crowd, Entry, Picks
from poolcast.field.leaderboard import Leaderboard
from poolcast.field.rivals import Rivals
from poolcast.field.simulated_pools import Prospects, SimulatedPools, standard_error
from poolcast.files.errors import InputError
from poolcast.forecast.forecast import CHOOSING, REPORTING
from poolcast.forecast.progress import Progress, silently
from poolcast.formats.worlds import Worlds
from poolcast.optimiser.best_entry import best_entry
from poolcast.optimiser.entry_summary import EntrySummary, summarise
from poolcast.store.snapshot import Snapshot
from poolcast.strategy.winning import WinSearch

MOST_WORLDS_HELD = 400_000
_CHANGES_TOLD = 8


@dataclass(frozen=True)
class Choice:
    summary: EntrySummary
    method: str
    pin_cost: float | None = None
    prospects: Prospects | None = None
    baseline: Prospects | None = None
    """Those of the entry with the most expected points."""
    notes: list[str] = field(default_factory=list)


class Picker:
    """Picks are chosen on one set of worlds and rivals, and every figure comes from a fresh set."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, contest = snapshot, snapshot.contest
        mine = snapshot.my_entry
        self.own: Picks = mine.picks if mine else {}
        self.late = (
            not mine
            and not contest.tournament.finished
            and not any(form_field.is_open for form_field in contest.form({}))
        )
        self.late &= not any(contest.bounds(only_open=True))
        self.contest = contest.on(contest.forecast, late=True) if self.late else contest
        self._offices: dict[int, SimulatedPools] = {}

    def _appraiser(self, stream: int) -> ExpectedPoints:
        forecast, snapshot = self.contest.forecast, self.snapshot
        worlds = forecast.simulator(stream).worlds(min(forecast.settings.runs, MOST_WORLDS_HELD))
        crowd = Crowd((), snapshot.rivals)
        if self.contest.reads_crowd:
            rng = np.random.default_rng([forecast.settings.seed, stream, 6])
            crowd = self._rivals_on(worlds).crowd(snapshot.known_rivals, snapshot.rivals, rng)
        return ExpectedPoints(self.contest, worlds, crowd)

    def _rivals_on(self, worlds: Worlds) -> Rivals:
        return Rivals(
            ExpectedPoints(self.contest, worlds.take(slice(8192)), Crowd((), 0)), self.snapshot.local_team
        )

    @cached_property
    def choosing(self) -> ExpectedPoints:
        return self._appraiser(CHOOSING)

    @cached_property
    def reporting(self) -> ExpectedPoints:
        return self._appraiser(REPORTING)

    @cached_property
    def rivals(self) -> Rivals:
        return self._rivals_on(self.reporting.worlds)

    def offices(self, stream: int = REPORTING, progress: Progress = silently) -> SimulatedPools:
        if stream not in self._offices:
            snapshot = self.snapshot
            self._offices[stream] = SimulatedPools(
                self.rivals, snapshot.rivals, snapshot.known_rivals, stream, progress
            )
        return self._offices[stream]

    def share_with(self, line: Line) -> float | None:
        """The share of rivals who make a row's pick, once they have been imagined."""
        offices = self._offices.get(REPORTING)
        return (
            offices.share_with(line.form_field.key, line.item) if offices and line.item is not None else None
        )

    def entry(self, picks: Picks) -> Entry:
        name = self.snapshot.my_name
        asked = {key: pick for key, pick in picks.items() if self.contest.form_field(key)}
        return Entry(name, asked if self.late else self.contest.derive([asked])[0])

    def summarise(self, picks: Picks) -> EntrySummary:
        return summarise(self.reporting, self.entry(picks))

    def choose(
        self,
        objective: str,
        pins: Picks,
        progress: Progress = silently,
        with_odds: bool = False,
        own: Picks | None = None,
    ) -> Choice:
        own = self.own if own is None else own
        progress("Simulating", 0)
        expectation = self.choosing
        progress("Choosing", 0.3)
        best = best_entry(expectation, own, pins)
        progress("Weighing", 0.8)
        choice = Choice(
            self.summarise(best.picks), "exact" if best.exact else "search", notes=list(self._notes())
        )
        if pins:
            self.refuse_breaches(choice.summary.entry, own, "The pins break a rule.", "Remove a pin.")
            unpinned = self.summarise(best_entry(expectation, own, {}).picks)
            choice = replace(
                choice, pin_cost=max(self.contest.sign * (unpinned.expected - choice.summary.expected), 0)
            )
        if objective != "points":
            return self._play_to_win(choice, objective, pins, progress)
        if with_odds:
            prospects = self.offices(progress=progress).prospects(choice.summary.entry)
            choice = replace(choice, prospects=prospects, baseline=prospects)
        return choice

    def refuse_breaches(self, entry: Entry, own: Picks, cause: str, mend: str) -> None:
        """Breaches that `own` already has are let pass."""
        now, before = self.contest.breaches([entry, Entry("", own)])
        if broken := [breach for breach in now if breach not in before]:
            raise InputError(f"{cause} {broken[0]}", mend)

    def _notes(self) -> Iterator[str]:
        contest, form = self.contest, self.contest.form(self.own)
        if self.late:
            yield "Every deadline has passed, so this is a late entry for what is still undecided."
        elif not any(form_field.is_open for form_field in form):
            yield "No pick is open on this day."
        if contest.awaits_pairings:
            yield "Knockout matches are picked once their teams are known, and are not in the expected score yet."
        if contest.context.awaits_bracket:
            yield "The bracket is picked once the groups are over."
        if unknown := [own.title for own in contest.answers if not own.is_modelled and not own.right]:
            yield f"Yours to choose, and outside the expected score: {', '.join(unknown)}."

    def _play_to_win(self, baseline: Choice, objective: str, pins: Picks, progress: Progress) -> Choice:
        start = baseline.summary.entry
        # The judging field comes first, so that a search which is stopped can still be judged at once.
        fresh = self.offices(REPORTING, progress)
        search = WinSearch(self.choosing, self.offices(CHOOSING, progress), start.picks, pins, objective)
        found = self.summarise(search.run(progress))
        before, after = fresh.prospects(start), fresh.prospects(found.entry)
        gain = after.of(objective) - before.of(objective)
        if gain.mean() <= 2 * standard_error(gain):
            note = "No entry did better beyond the noise, so this is the one with the most expected points."
            return replace(baseline, prospects=before, baseline=before, notes=[*baseline.notes, note])
        notes = [*baseline.notes, *self._changes(start, found.entry, fresh)]
        return Choice(found, "search", baseline.pin_cost, after, before, notes)

    def _changes(self, before: Entry, after: Entry, offices: SimulatedPools) -> Iterator[str]:
        """The picks that changed, latest round first, each with how popular the old and the new are."""
        told = []
        lines = {line.form_field.key: line for line in Notation(self.contest).lines(after)}
        latest_first = reversed(lines.items())
        for key, line in sorted(latest_first, key=lambda own: isinstance(own[0], MatchKey)):
            form_field = line.form_field
            old, new = form_field.items(before.picks.get(key)), form_field.items(after.picks[key])
            title = f"{form_field.section}, {line.title}" if isinstance(key, PlaceKey) else line.title
            for dropped, taken in zip(
                [o for o in old if o not in new], [n for n in new if n not in old], strict=False
            ):
                told.append((title, line, dropped, taken))
        for title, line, *items in told[:_CHANGES_TOLD]:
            was, now = map(line.text_of, items)
            old_share, new_share = (offices.share_with(line.form_field.key, item) for item in items)
            yield f"{title}: {now} instead of {was} ({old_share:.0%} of rivals take {was}, {new_share:.0%} {now})."
        if len(told) > _CHANGES_TOLD:
            yield f"And {len(told) - _CHANGES_TOLD} smaller changes."

    def deciders(self) -> list[tuple[str, float]]:
        """Each question's share of the variance in how imagined rivals finish against each other."""
        rivals, rng = self.rivals, np.random.default_rng(self.contest.forecast.settings.seed)
        race = Leaderboard(
            self.contest,
            [
                entry
                for own in rivals.favourites(4, rng)
                for entry in rivals.office(25, rivals.view(rng), own, rng)
            ],
        )
        worlds = self.reporting.sample(4096)
        parts = [race.scorer_for(question).points(worlds) for question in self.contest.questions]
        gaps = [own - own.mean(axis=0) for own in parts]
        total = np.sum(gaps, axis=0)
        variance = max(float((total * total).mean()), 1e-12)
        return [
            (question.describe()[0], float((gap * total).mean()) / variance)
            for question, gap in zip(self.contest.questions, gaps, strict=True)
        ]


def with_someone_to_follow(snapshot: Snapshot, progress: Progress = silently) -> Snapshot:
    """A contest without entries gets the best one, as it would have been picked before the first match."""
    if snapshot.folder or snapshot.options.entries or snapshot.entries:
        return snapshot
    then = snapshot.on(snapshot.whole.opening_day) if snapshot.contest.tournament.started else snapshot
    return snapshot.with_my_entry(Picker(then).choose("points", then.pins, progress).summary.entry.picks)
