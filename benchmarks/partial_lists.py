"""The chances from part of a leaderboard against those from the whole one that it was cut from.

    python benchmarks/partial_lists.py [POOLS]

Each pool is 61 imagined people under the classic rules, scored on real results. The user is 1st, 2nd, 4th, 8th or
20th. The figures are the mean and the largest difference in their chance to win, in percentage points.
"""

import sys
from dataclasses import replace
from datetime import date

import numpy as np
from tables import print_table

from poolcast.contest.picks import Entry
from poolcast.field.banked import Banked, Reading
from poolcast.field.contestant import Contestant
from poolcast.field.field import Field
from poolcast.field.imagined import imagined_entries
from poolcast.field.leaderboard import Leaderboard
from poolcast.field.standings import Standings
from poolcast.forecast.forecast import Forecast
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot

PEOPLE, RUNS = 61, 4096
MY_ROWS = (0, 1, 3, 7, 19)
MOMENTS = [
    ("euro-2024", date(2024, 6, 19)),
    ("euro-2024", date(2024, 6, 27)),
    ("bundesliga-2024-25", date(2025, 1, 1)),
    ("bundesliga-2024-25", date(2025, 5, 6)),
]
CUTS = [
    "Whole, another seed",
    "Top five and you",
    "The same, no ranks",
    "Five around you",
    "Top five, uncapped",
]


class Uncapped(Field):
    """Those who are left out are drawn from the first match on."""

    unlisted_totals = ()


def whole_list(opening, contest, seed):
    entries = imagined_entries(opening.field, PEOPLE, seed)
    people = [Contestant(Entry(f"P{number}", picks)) for number, picks in enumerate(entries)]
    totals = sorted(Leaderboard(contest, people).points_now.tolist(), reverse=True)
    return [
        Contestant(
            Entry(f"P{row}", {}), banked=Banked(total, Reading(contest.day), rank=totals.index(total) + 1)
        )
        for row, total in enumerate(totals)
    ]


def chance(contest, people, me, kind=Field):
    field = kind(contest, people, me.name, PEOPLE - 1)
    return 100 * Standings(field).rough_outlook().win_chance[field.me]


def differences(contest, reseeded, people, row):
    """[cut]"""
    me = people[row]
    top = list(dict.fromkeys([*people[:5], me]))
    unranked = [replace(person, banked=replace(person.banked, rank=None)) for person in top]
    cut = [
        chance(reseeded, people, me),
        chance(contest, top, me),
        chance(contest, unranked, me),
        chance(contest, people[max(row - 2, 0) :][:5], me),
        chance(contest, top, me, Uncapped),
    ]
    return np.abs(np.array(cut) - chance(contest, people, me))


def compared(tournament, day, pools):
    snapshot = Snapshot.open("classic", Options(tournament=tournament, sims=RUNS))
    opening, contest = snapshot.wound_back(), snapshot.on(day).contest
    reseeded = contest.on(Forecast(snapshot.whole, replace(contest.forecast.settings, seed=99)))
    lists = [whole_list(opening, contest, seed) for seed in range(pools)]
    found = np.array([differences(contest, reseeded, people, row) for people in lists for row in MY_ROWS])
    return [tournament, day, *(f"{of_cut.mean():.1f} / {of_cut.max():.1f}" for of_cut in found.T)]


if __name__ == "__main__":
    pools = int(sys.argv[1]) if sys.argv[1:] else 4
    print_table(["Tournament", "Day", *CUTS], (compared(*moment, pools) for moment in MOMENTS))
