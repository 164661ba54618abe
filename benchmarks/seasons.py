"""Playing to win each week against always taking the most points.

    python benchmarks/seasons.py [SEASONS [RUNS [WEEKS]]]

With WEEKS, advice is taken only in so many last weeks, and earlier picks are the opening day's for points.

Each season is a simulated Bundesliga with 20 rivals, of whom the advice sees only the totals. Counting titles
would take many thousands of seasons, so the gain is also measured week by week: what that week's picks add to
the chance of someone who takes the most points from then on. Over a season those add up to the whole gain.
Seasons and weekly gains both come from seeds that the search never saw.
"""

import sys
from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp

import numpy as np
from tables import print_table

from poolcast.contest.picks import Entry
from poolcast.field.banked import Banked, Reading
from poolcast.field.contestant import Contestant
from poolcast.field.expectations import Expectations
from poolcast.field.field import Field
from poolcast.field.leaderboard import Leaderboard
from poolcast.field.missing import due_fields
from poolcast.field.scored_entries import Measure
from poolcast.field.simulated_pools import SimulatedPools
from poolcast.forecast.forecast import Forecast
from poolcast.formats.structure import Result
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot
from poolcast.strategy.picker import Picker

RULES = """\
tournament: bundesliga-2024-25
deadline: round
questions:
  - scores: {lines: {exact: 4, margin and not draw: 3, outcome: 2}}
"""
RIVALS, ME = 20, "You"
SEED_OF_SEASONS, SEEDS_OF_SEARCHES, SEEDS_OF_JUDGES = 1, 1000, 2000


class Season:
    def __init__(self, opening, line_up, batch, number, runs):
        self.opening, self.line_up, self.batch = opening, line_up, batch
        self.number, self.runs = number, runs
        whole = opening.forecast.whole
        # Every match is played on its round's first day.
        self.days = {}
        for fixture in whole.fixtures:
            self.days[fixture.round] = min(fixture.day, self.days.get(fixture.round, fixture.day))
        fixtures = [
            replace(fixture, day=day, kick_off=None, result=Result(tuple(goals), day=day))
            for fixture, goals in zip(whole.fixtures, batch.worlds.goals[..., 0].T.tolist(), strict=True)
            for day in [self.days[fixture.round]]
        ]
        self.whole = replace(whole, fixtures=tuple(fixtures))

    def field(self, day, picks, seeds):
        settings = replace(
            self.opening.forecast.settings, as_of=day, runs=self.runs, seed=seeds + self.number
        )
        forecast = Forecast(self.whole, settings)
        forecast.rated.eve_state = self.opening.forecast.eve_state
        played = frozenset(
            index for index, fixture in enumerate(forecast.tournament.fixtures) if fixture.result
        )
        totals = self.line_up.scores(self.batch, Measure(fixtures=played))[:, 0].tolist()
        rivals = [
            Contestant(Entry(f"P{n}", {}), banked=Banked(total, Reading(day)))
            for n, total in enumerate(totals)
        ]
        return Field(self.opening.on(forecast), [*rivals, Contestant(Entry(ME, picks))], ME)

    def share_of_title(self, picks):
        field = self.field(max(self.days.values()).replace(year=2100), picks, 0)
        ranks = Leaderboard(field.contest, field.known).ranks_now
        return (ranks[-1] == 1) / (ranks == 1).sum()

    def played(self, weeks, at_first):
        """The shares of the title for points and to win, the weeks in which the picks differed, and their gain."""
        days = sorted(self.days.values())[-weeks:]
        earlier = {
            key: pick
            for key, pick in at_first.items()
            if self.days[self.opening.form_field(key).round] < days[0]
        }
        for_points, to_win, gains = dict(earlier), dict(earlier), []
        for day in days:
            picker = Picker(self.field(day, to_win, SEEDS_OF_SEARCHES))
            choice = picker.choose("win", {})
            bold, plain = choice.summary.entry, choice.for_points or choice.summary.entry
            if choice.for_points:
                judge = Picker(self.field(day, to_win, SEEDS_OF_JUDGES))
                gains.append(judge.prospects(bold).win_chance.mean - judge.prospects(plain).win_chance.mean)
            due = [asked.key for asked in due_fields(picker.contest, {})]
            to_win = to_win | {key: bold.picks[key] for key in due}
            for_points |= {key: plain.picks[key] for key in due}
        return self.share_of_title(for_points), self.share_of_title(to_win), len(gains), sum(gains)


def rows(seasons=40, runs=8192, weeks=34):
    rules = Path(mkdtemp()) / "rules.yaml"
    rules.write_text(RULES, encoding="utf-8")
    field = (
        Snapshot.open(str(rules), Options(sims=seasons, seed=SEED_OF_SEASONS, rivals=RIVALS))
        .wound_back()
        .field
    )
    pools = SimulatedPools(Expectations(field))
    line_up, batch, found = pools.line_up(None), next(pools.batches()), []
    for_advice = Snapshot.open(str(rules), Options()).wound_back().field
    at_first = Picker(for_advice).choose("points", {}).summary.entry.picks
    for number in range(seasons):
        found.append(
            Season(field.contest, line_up, batch.take(np.array([number])), number, runs).played(
                weeks, at_first
            )
        )
        for_points, to_win, differing, gains = np.array(found).T
        error = gains.std(ddof=1) / np.sqrt(len(found)) if number else np.nan
        gain = f"{100 * gains.mean():+.2f} ± {100 * error:.2f}"
        yield len(found), f"{for_points.sum():g}", f"{to_win.sum():g}", f"{differing.mean():.1f}", gain


if __name__ == "__main__":
    header = [
        "Seasons so far",
        "Titles for points",
        "Titles to win",
        "Weeks that differ",
        "Gain, percentage points",
    ]
    print_table(header, rows(*map(int, sys.argv[1:])))
