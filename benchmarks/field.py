"""Imagined rivals and claimed chances against real pools: python benchmarks/field.py DATA_FOLDER [POOL ...] [--quick]

For each pool, people's habits are fitted to the others. With --quick, no pool is played through.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from real_pools import LOCAL_TEAMS, RANDOM_ENTRIES, RULEBOOKS, opened, real_pool
from tables import print_table

from poolcast.contest.picks import Entry
from poolcast.field.contestant import Contestant
from poolcast.field.due import due_fields
from poolcast.field.fit_habits import fit_habits
from poolcast.field.habits import fitted_habits
from poolcast.field.imagined import imagined_entries
from poolcast.field.leaderboard import Leaderboard
from poolcast.field.standings import Standings
from poolcast.forecast.forecast import Forecast
from poolcast.strategy.picker import Picker

ME, IMAGINED_POOLS = "Poolcast", 10
SEEDS = 4  # One run imagines too few large pools to fix a small chance.


def joined_by(field, picks, habits):
    people = [person for person in field.known if person.name != ME]
    mine = Contestant(Entry(ME, field.contest.derive([picks])[0]))
    return replace(field, known=[*people, mine], my_name=ME, habits=habits)


def played_through(blind, habits):
    """The picks of someone who takes the advice for points each time that something is due."""
    picks = {}
    for day in blind.days:
        field = blind.on(day, 8192).field
        due = due_fields(field.contest, picks)
        if any(
            asked.key not in picks and asked.options and (asked.closes.day or day) <= day for asked in due
        ):
            advised = Picker(joined_by(field, picks, habits)).choose("points", {}).summary.entry.picks
            later = {asked.key for asked in field.contest.form(advised)} - {
                asked.key for asked in due_fields(field.contest, advised)
            }
            picks = {key: pick for key, pick in advised.items() if key not in later} | picks
    return picks


def totals(ended, entries, keys):
    """The final points of the picks on the opening day's form, and of brackets' matches."""
    people = [Contestant(Entry("", {k: p for k, p in picks.items() if keys(k)})) for picks in entries]
    return Leaderboard(ended, people).points_now


def leaning_by(habits, real):
    """The real field on the opening day, with only as much of its view in the forecast as `habits` credit."""
    opening = real.on(real.whole.opening_day)
    if (shift := opening.pool.crowd_shift) is None:
        return opening.field
    scale = habits.knowledge / fitted_habits().knowledge
    forecast = Forecast(opening.whole, opening.forecast.settings, lambda: scale * shift)
    return replace(opening.field, contest=opening.contest.on(forecast))


def claim(field, entry, seed):
    forecast = field.contest.forecast
    reseeded = Forecast(forecast.whole, replace(forecast.settings, seed=seed), origin=forecast)
    return Picker(replace(field, contest=field.contest.on(reseeded))).prospects(entry).win_chance.mean


def compared(data, name, habits, is_played_through):
    real = opened(data, name, True)
    entries = [entry.picks for entry in real.entries if entry.name != RANDOM_ENTRIES.get(name)]
    blind = opened(data, name, False, rivals=len(real.entries), local_team=LOCAL_TEAMS.get(name))
    opening = replace(blind.on(blind.whole.opening_day).field, habits=habits)
    entry = Picker(opening).choose("points", {}).summary.entry
    against_real = Standings(joined_by(leaning_by(habits, real), entry.picks, habits))
    claimed = np.mean([claim(opening, entry, seed) for seed in range(SEEDS)])
    found = against_real.outlook().win_chance[-1]
    size, finished = len(against_real.names), ""
    if is_played_through:
        final = Standings(joined_by(real.field, played_through(blind, habits), habits))
        finished = f"{final.ranks[-1]} of {size}"

    answered = {key for picks in entries for key in picks}
    form = {asked.key for asked in opening.contest.form({})}
    unforecast = {answer.key for answer in opening.contest.answers}

    def counts(key):
        is_predicted = getattr(key, "match", None) and key.match.stage in opening.contest.predicted
        return is_predicted or (key in form and key in answered and key not in unforecast)

    theirs = totals(real.contest, entries, counts)
    imagined = [
        totals(real.contest, imagined_entries(opening, len(entries), seed), counts)
        for seed in range(IMAGINED_POOLS)
    ]
    return (
        name,
        f"{theirs.mean():.0f} / {np.mean(imagined):.0f}",
        f"{theirs.std(ddof=1):.0f} / {np.std(imagined, axis=1, ddof=1).mean():.0f}",
        f"{1 / size:.1%}",
        f"{claimed:.1%}",
        f"{found:.1%}",
        f"{claimed / found:.2f}",
        finished,
    )


def main(data, names, is_played_through):
    pools = {name: real_pool(data, name) for name in RULEBOOKS}

    def habits_without(name):
        return fit_habits([pools[other] for other in pools if other != name], fitted_habits())

    print_table(
        [
            "Pool",
            "Mean total",
            "Deviation",
            "Fair share",
            "Claimed",
            "Against the real entries",
            "Ratio",
            "Finished",
        ],
        (compared(data, name, habits_without(name), is_played_through) for name in names),
    )


if __name__ == "__main__":
    folder, *names = (word for word in sys.argv[1:] if word != "--quick")
    main(Path(folder), names or RULEBOOKS, "--quick" not in sys.argv)
