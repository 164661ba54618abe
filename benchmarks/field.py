"""Simulated rivals and claimed chances against real pools: python benchmarks/field.py DATA_FOLDER"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np
from poolcast.field.rivals import Rivals
from real_pools import LOCAL_TEAMS, RULEBOOKS, people, with_entries
from tables import print_table

from poolcast.contest.keys import CHAMPION
from poolcast.contest.picks import Entry
from poolcast.field.fit_habits import fit_habits
from poolcast.field.habits import reputations
from poolcast.field.leaderboard import Leaderboard
from poolcast.field.standings import Standings
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot
from poolcast.strategy.picker import Picker

OFFICES = 20


def traits(contest, ended, entries):
    known, keys = reputations(contest.forecast), contest.tables.score_keys
    scores = np.array([[picks[key] for key in keys] for picks in entries])
    sides = np.sign(scores[..., 0] - scores[..., 1]) * np.sign(
        [known[key.match.first] - known[key.match.second] for key in keys]
    )
    lines = Counter(map(tuple, np.sort(scores.reshape(-1, 2))[:, ::-1].tolist()))
    champions = [
        count / len(entries) for _, count in Counter(picks[CHAMPION] for picks in entries).most_common(2)
    ]
    totals = Leaderboard(
        ended,
        [
            Entry(
                "",
                {
                    key: pick
                    for key, pick in picks.items()
                    if key.word != "top_scorer" and not key.word.startswith("best_")
                },
            )
            for picks in entries
        ],
    ).points_now
    return {
        "Favourite picked, %": 100 * (sides > 0).mean(),
        "Draw picked, %": 100 * (sides == 0).mean(),
        **{
            f"{a}-{b}, %": 100 * lines[a, b] / sides.size for a, b in ((2, 1), (2, 0), (1, 1), (1, 0), (0, 0))
        },
        "Commonest champion, %": 100 * champions[0],
        "Next champion, %": 100 * [*champions, 0][1],
        "Mean final total": totals.mean(),
        "Deviation of totals": totals.std(ddof=1),
    }


def habits_without(data, name):
    return fit_habits([people(data, other, with_odds=True) for other in RULEBOOKS if other != name])


def left_out(data, name, habits):
    contest, entries = people(data, name)
    ended, rng = Snapshot.open(RULEBOOKS[name], Options()).contest, np.random.default_rng(0)
    picker = Picker(Snapshot.open(RULEBOOKS[name], Options(sims=8192)).wound_back().field)
    rivals = Rivals(picker.reporting, contest.tournament.number_of[LOCAL_TEAMS[name]], habits)
    offices = [rivals.office(len(entries), rivals.view(rng), rivals.local, rng) for _ in range(OFFICES)]
    simulated = [traits(contest, ended, [entry.picks for entry in office]) for office in offices]
    return {
        trait: f"{real:.0f} / {np.mean([own[trait] for own in simulated]):.0f}"
        for trait, real in traits(contest, ended, entries).items()
    }


def claimed_and_real(data, name, habits):
    ended = with_entries(data, name)
    options = Options(rivals=len(ended.entries), local_team=LOCAL_TEAMS[name])
    picker = Picker(Snapshot.open(RULEBOOKS[name], options).wound_back().field)
    picker.rivals = Rivals(picker.rivals.expectation, picker.rivals.local, habits)
    for objective in ("points", "win"):
        choice = picker.choose(objective, {}, with_odds=True)
        entered = ended.with_my_entry(choice.summary.entry.picks)
        final, opening = Standings(entered), Standings(entered.on(ended.whole.opening_day))
        yield (
            name,
            objective,
            ended.whole.teams[choice.summary.entry.picks[CHAMPION]],
            f"{1 / len(final.names):.1%}",
            f"{choice.prospects.wins.mean():.1%}",
            f"{opening.outlook().means[1, opening.me]:.1%}",
            f"{final.ranks[final.me]} of {len(final.names)}",
        )


def main(data):
    habits = {name: habits_without(data, name) for name in RULEBOOKS}
    compared = {name: left_out(data, name, habits[name]) for name in RULEBOOKS}
    traits_named = next(iter(compared.values()))
    print_table(
        ["Real / simulated", *compared], [[own, *(c[own] for c in compared.values())] for own in traits_named]
    )
    print_table(
        ["Pool", "Objective", "Champion", "Fair share", "Claimed", "Against the real entries", "Finished"],
        [row for name in RULEBOOKS for row in claimed_and_real(data, name, habits[name])],
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
