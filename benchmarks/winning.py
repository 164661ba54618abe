"""Playing to win against playing for points: python benchmarks/winning.py [RULEBOOK ...]

Both entries are judged on worlds and rivals from a seed that the search never saw.
"""

import sys
from dataclasses import replace

from tables import print_table

from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot
from poolcast.strategy.picker import Picker

RULEBOOKS = ("bracket-challenge", "budget", "classic", "essex-2022", "priced", "quota", "upset-bonus")
JUDGES = ("bayes-elo", "eloratings", "elo-odm-poisson")
SIZES = (5, 25, 200)


def picker(name, options):
    return Picker(Snapshot.open(name, options).wound_back().field)


def compared(name, rivals, judges=(None,)):
    """For each judging model: the chance of the entry for points, and what playing to win adds."""
    options = Options(rivals=rivals)
    choice = picker(name, options).choose("win", {})
    for model in judges:
        judge = picker(name, replace(options, seed=1, model=model))
        before = judge.prospects(choice.for_points or choice.summary.entry).win_chance
        gain = (
            judge.prospects(choice.summary.entry).win_chance.gain_over(before) if choice.for_points else None
        )
        yield (
            f"{before.mean:.1%}",
            f"{100 * gain.mean:+.1f} ± {100 * gain.error:.1f}" if gain else "same entry",
        )


def main(names):
    print_table(
        ["essex-2022, 100 rivals, judged by", "Most points", "Gain"],
        ([model, *row] for model, row in zip(JUDGES, compared("essex-2022", 100, JUDGES), strict=True)),
    )
    print_table(
        ["Rulebook", *(f"{size} rivals" for size in SIZES)],
        ([name, *(", ".join(next(compared(name, size))) for size in SIZES)] for name in names),
    )


if __name__ == "__main__":
    main(sys.argv[1:] or RULEBOOKS)
