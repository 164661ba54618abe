"""Whether the totals beside a sheet's picks are only their sums, or hold points that the pool would lose."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache, cached_property
from math import isclose

from poolcast.actions.door.names import Identified
from poolcast.contest.picks import Picks
from poolcast.exchange.importing.found import Doubt, Findings, KeptTotals, Option, sheet_title
from poolcast.exchange.importing.layout import Layout
from poolcast.exchange.importing.shares import at_least_half
from poolcast.field.banked import Reading
from poolcast.field.contestant import Contestant
from poolcast.field.leaderboard import Leaderboard
from poolcast.store.snapshot import Snapshot

_ROUNDING = 0.01


def doubt_kept_totals(
    findings: Findings, snapshot: Snapshot, reading: Reading, identify: Callable[[Iterable[str]], Identified]
) -> None:
    names = [submission.author.name for submission in findings.submissions]
    who = identify([*names, *(name for kept in findings.kept_totals for name in kept.points)])
    offered: dict[str, Picks] = defaultdict(dict)
    for submission in findings.submissions:
        offered[who.contestant(submission.author.name)] |= submission.picks
    known = _KnownPoints(snapshot, offered, reading)
    for kept in findings.kept_totals:
        if known.explain({who.contestant(name): total for name, total in kept.points.items()}):
            findings.pass_over(kept.column.lasting, "worked out anew from the picks")
        else:
            findings.ask(_are_they_the_points_so_far(kept, known.lacks_results))


def _are_they_the_points_so_far(kept: KeptTotals, lacks_results: bool) -> Doubt:
    name, most = max(kept.points.items(), key=lambda total: total[1])
    question = (
        f"In {sheet_title(kept.sheet)}, {kept.column} has totals that the picks do not explain,"
        f" such as {name}'s {most:g}. Are they the points so far?"
    )
    if lacks_results:
        question += " If they only add up these picks, say no, or record the results first."
    options = (
        Option("Yes: they hold all that has been played", Layout(totals=[kept.column.lasting])),
        Option("No: work the points out from the picks", Layout(ignore=[kept.column.lasting])),
    )
    return Doubt(question, options)


class _KnownPoints:
    """What people can have earned with the pool's picks and those `offered`, by the time of a `reading`."""

    def __init__(self, snapshot: Snapshot, offered: Mapping[str, Picks], reading: Reading) -> None:
        self._snapshot = snapshot
        self._contest = snapshot.contest
        self._tournament = snapshot.pool.contest_now.tournament
        self._offered = offered
        self._fixture_of = cache(snapshot.pool.contest_now.fixture_of)
        self._most_in = cache(self._find_most_in)
        self._played = {
            index
            for question in self._contest.match_questions
            for index in question.fixtures
            if reading.holds(self._tournament, index)
        }

    def explain(self, totals: Mapping[str, float]) -> bool:
        """An organiser's sums may be stale or slightly off, so they need not be right unless rounds are missing."""
        scoring = {name: total for name, total in totals.items() if total}
        if any(total > self._most(name) + _ROUNDING for name, total in scoring.items()):
            return False
        return not scoring or not at_least_half(
            self._lacks_a_round(name) and not self._has(name, total) for name, total in scoring.items()
        )

    @property
    def lacks_results(self) -> bool:
        """Of the sheet's matches that have been played."""
        on_sheet = {index for picks in self._offered.values() for index in self._picked(picks)}
        return any(not self._tournament.fixtures[index].is_over for index in on_sheet & self._played)

    @cached_property
    def _stored(self) -> dict[str, Contestant]:
        return {person.name: person for person in self._snapshot.contestants}

    def _picks(self, name: str) -> Picks:
        return self._snapshot.pool.written.picks.get(name, {}) | self._offered.get(name, {})

    def _picked(self, picks: Picks) -> set[int]:
        return {index for index in map(self._fixture_of, picks) if index is not None}

    def _find_most_in(self, index: int) -> float:
        questions = self._contest.match_questions
        return sum(question.bounds_in(index).high for question in questions if index in question.fixtures)

    @cached_property
    def _most_beside_matches(self) -> float:
        contest = self._contest
        return sum(one.bounds().high for one in contest.questions if one not in contest.match_questions)

    def _most(self, name: str) -> float:
        """With every pick right."""
        beside_picks = self._stored[name].points_beside_picks(None) if name in self._stored else 0
        picks = self._picks(name) | (self._stored[name].entry.picks if name in self._stored else {})
        played = self._picked(picks) & self._played
        return beside_picks + sum(map(self._most_in, played)) + (self._most_beside_matches if played else 0)

    @cached_property
    def _played_rounds(self) -> list[set[int]]:
        """Up to the last that the sheet is about."""
        on_sheet = {index for picks in self._offered.values() for index in self._picked(picks)}
        rounds = [set(indices) for indices in self._tournament.by_round.values()]
        last = max((number for number, indices in enumerate(rounds) if indices & on_sheet), default=-1)
        return [indices & self._played for indices in rounds[: last + 1] if indices & self._played]

    def _lacks_a_round(self, name: str) -> bool:
        """One in which they have no pick, and which no earlier total holds."""
        picked, person = self._picked(self._picks(name)), self._stored.get(name)
        return any(
            not indices & picked
            and not (person and all(person.has_banked(self._tournament, index) for index in indices))
            for indices in self._played_rounds
        )

    def _has(self, name: str, total: float) -> bool:
        """Now, or on the last leaderboard."""
        banked = self._stored[name].banked if name in self._stored else None
        figures = [self._points.get(name, 0), *([banked.points] if banked else [])]
        return any(isclose(total, figure, abs_tol=_ROUNDING) for figure in figures)

    @cached_property
    def _points(self) -> dict[str, float]:
        entries = self._contest.complete({name: self._picks(name) for name in self._offered})
        people = self._stored | {
            entry.name: replace(self._stored.get(entry.name, Contestant(entry)), entry=entry)
            for entry in entries
        }
        points = Leaderboard(self._contest, list(people.values())).points_now
        return dict(zip(people, points.tolist(), strict=True))
