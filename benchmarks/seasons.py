"""Playing to win each week against always taking the most points.

    python benchmarks/seasons.py EXACT/MARGIN/OUTCOME [SEASONS [FIRST_SEASON]]

Each season is a simulated Bundesliga with 20 rivals, of whom the advice sees only the totals. Counting titles
would take many thousands of seasons, so the gain is also measured week by week: what that week's picks add to
the chance of someone who takes the most points from then on. Over a season those add up to the whole gain.
Seasons and weekly gains both come from seeds that the search never saw.
"""

import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import mkdtemp

import numpy as np
from tables import print_table

from poolcast.contest.picks import Entry
from poolcast.field.banked import Banked, Reading
from poolcast.field.contestant import Contestant
from poolcast.field.due import due_fields
from poolcast.field.expectations import Expectations
from poolcast.field.field import Field
from poolcast.field.people import PoolPeople
from poolcast.field.scored_entries import Measure
from poolcast.field.simulated_pools import SimulatedPools
from poolcast.forecast.forecast import Forecast
from poolcast.forecast.settings import DEFAULT_RUNS
from poolcast.formats.structure import Result
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot
from poolcast.strategy.picker import Picker

RULES = """\
tournament: bundesliga-2024-25
deadline: round
questions:
  - scores: {{lines: {{exact: {}, margin and not draw: {}, outcome: {}}}}}
"""
RIVALS, ME = 20, "You"
RUNS, LAST_WEEKS = 4096, 4  # To save time, only so many last weeks get the usual number of runs.
SEEDS_OF_SEASONS, SEEDS_OF_SEARCHES, SEEDS_OF_JUDGES = 10_000_000, 20_000_000, 30_000_000
ROUNDS_JUDGED, RESTS_JUDGED, RESTS_A_ROUND = 8192, 1024, 16


def paid(lines, pick, result):
    for_exact, for_margin, for_outcome = lines
    margin, real_margin = pick[0] - pick[1], result[0] - result[1]
    if np.sign(margin) != np.sign(real_margin):
        return 0
    return for_exact if pick == result else for_margin if margin == real_margin != 0 else for_outcome


def share_of_first(mine, rivals):
    """[world], from mine[world] and rivals[rival, world]."""
    return (mine >= rivals.max(axis=0)) / (1 + (rivals == mine).sum(axis=0))


def weekly_gain(field, plain, bold, due):
    """Runs of this round are each ranked with several runs of the rest. No curve is assumed."""
    expectations = Expectations(field)
    pools, this_round = SimulatedPools(expectations), Measure(fixtures=due)
    batch, seasons = pools.sample(ROUNDS_JUDGED), pools.sample(RESTS_JUDGED)
    line_up = pools.line_up(plain)
    rest = line_up.scores(seasons) - line_up.scores(seasons, this_round)
    now = line_up.scores(batch, this_round)
    more = pools.line_up(bold).scores(batch, this_round)[-1] - now[-1]
    gains, rng = np.zeros(len(more)), batch.rng(99)
    for _ in range(RESTS_A_ROUND):
        totals = now + rest[:, rng.integers(rest.shape[1], size=len(more))]
        rivals, mine = totals[:-1], totals[-1]
        gains += (share_of_first(mine + more, rivals) - share_of_first(mine, rivals)) / RESTS_A_ROUND
    # What the bold picks cost on average is known exactly, so the sample's luck with that is taken out.
    luck = more.mean() - (expectations.reporting.worth(bold) - expectations.reporting.worth(plain))
    return gains.mean() - np.polyfit(more, gains, 1)[0] * luck


class Season:
    """Its teams' true strengths, its people's skills and their view are drawn once, and stay hidden."""

    def __init__(self, opening, number):
        self.opening, self.number = opening, number
        forecast = self.forecast(opening.forecast.whole, opening.day, SEEDS_OF_SEASONS)
        self.truth = SimulatedPools(Expectations(Field(opening.on(forecast), [], ME, RIVALS))).sample(2)
        whole = forecast.whole
        # Every match is played on its round's first day.
        self.days = {}
        for fixture in whole.fixtures:
            self.days[fixture.round] = min(fixture.day, self.days.get(fixture.round, fixture.day))
        fixtures = [
            replace(fixture, day=day, kick_off=None, result=Result(tuple(goals), day=day))
            for fixture, goals in zip(whole.fixtures, self.truth.worlds.goals[..., 0].T.tolist(), strict=True)
            for day in [self.days[fixture.round]]
        ]
        self.whole = replace(whole, fixtures=tuple(fixtures))

    def forecast(self, whole, day, seeds, runs=RUNS):
        seed = seeds + 1000 * self.number + (day - self.opening.day).days
        forecast = Forecast(whole, replace(self.opening.forecast.settings, as_of=day, runs=runs, seed=seed))
        forecast.rated.eve_state = self.opening.forecast.eve_state
        return forecast

    def field(self, day, totals, seeds, runs=RUNS):
        names = [*(f"P{number}" for number in range(RIVALS)), ME]
        people = [
            Contestant(Entry(name, {}), banked=Banked(total, Reading(day)))
            for name, total in zip(names, totals, strict=True)
        ]
        return Field(self.opening.on(self.forecast(self.whole, day, seeds, runs)), people, ME)

    def played(self, pay):
        """The shares of the title for points and to win, the weeks in which the picks differed, and their gain."""
        rivals, for_points, to_win, gains = np.zeros(RIVALS), 0, 0, []
        rng = np.random.default_rng([SEEDS_OF_SEASONS, self.number])
        days = sorted(self.days.values())
        for day in days:
            runs = DEFAULT_RUNS if day in days[-LAST_WEEKS:] else RUNS
            picker = Picker(self.field(day, [*rivals, to_win], SEEDS_OF_SEARCHES, runs))
            advice = picker.choose("win", {})
            bold, plain = advice.summary.entry, advice.for_points or advice.summary.entry
            keys = [asked.key for asked in due_fields(picker.contest, {})]
            due = [picker.contest.actual.fixture_of[key.match] for key in keys]
            if advice.for_points and day == days[-1]:
                judge = Picker(self.field(day, [*rivals, to_win], SEEDS_OF_JUDGES, DEFAULT_RUNS))
                gains.append(judge.prospects(bold).win_chance.mean - judge.prospects(plain).win_chance.mean)
            elif advice.for_points:
                judged = self.field(day, [*rivals, to_win], SEEDS_OF_JUDGES, ROUNDS_JUDGED)
                gains.append(weekly_gain(judged, plain, bold, frozenset(due)))
            results = [self.whole.fixtures[index].result.goals_90 for index in due]
            people = PoolPeople(
                picker.expectations.common, self.truth.views[0], self.truth.skill_levels[0], rng
            )
            guesses = people.scores([key.match for key in keys], [True] * len(keys))
            rivals += [sum(map(pay, picks, results)) for picks in guesses]
            for_points += sum(map(pay, map(plain.picks.get, keys), results))
            to_win += sum(map(pay, map(bold.picks.get, keys), results))
        titles = share_of_first(np.array([for_points, to_win]), rivals[:, None])
        return *titles, len(gains), sum(gains)


def rows(lines, seasons=40, first=0):
    rules = Path(mkdtemp()) / "rules.yaml"
    rules.write_text(RULES.format(*lines), encoding="utf-8")
    opening, found = Snapshot.open(str(rules), Options()).wound_back().contest, []
    for number in range(first, first + seasons):
        found.append(Season(opening, number).played(partial(paid, lines)))
        for_points, to_win, differing, gains = np.array(found).T
        error = gains.std(ddof=1) / np.sqrt(len(found)) if len(found) > 1 else np.nan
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
    print_table(header, rows([*map(int, sys.argv[1].split("/"))], *map(int, sys.argv[2:])))
