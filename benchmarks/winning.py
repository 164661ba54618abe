"""Playing to win against playing for points: python benchmarks/winning.py [RULEBOOK ...]

Both entries are judged on worlds and rivals from a seed that the search never saw.
"""

import sys
import time
from dataclasses import replace

from tables import print_table

from poolcast.contest.rulebook import bundled_rulebooks
from poolcast.field.simulated_pools import standard_error
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot
from poolcast.strategy.picker import Picker


def compared(name, rivals, judges=(None,)):
    options, start = Options(rivals=rivals), time.perf_counter()
    picker = Picker(Snapshot.open(name, options).wound_back().field)
    winning = picker.choose("win", {}).summary.entry
    seconds = time.perf_counter() - start
    entries = picker.choose("points", {}).summary.entry, winning
    for model in judges:
        offices = Picker(Snapshot.open(name, replace(options, seed=1, model=model)).wound_back()).offices()
        before, after = (offices.prospects(entry).wins for entry in entries)
        gain = f"{100 * (after - before).mean():+.1f} ± {100 * standard_error(after - before):.1f}"
        yield (
            f"{before.mean():.1%}",
            f"{after.mean():.1%}",
            gain,
            f"{after.mean() / before.mean():.2f}",
            f"{seconds:.0f} s",
        )


def main(names):
    judges = "bayes-elo", "eloratings", "elo-odm-poisson"
    print_table(
        ["essex-2022, 100 rivals, judged by", "Most points", "To win", "Gain", "Ratio", "Search"],
        ([model, *row] for model, row in zip(judges, compared("essex-2022", 100, judges), strict=True)),
    )

    def cell(name, rivals):
        before, _, gain, _, _ = next(compared(name, rivals))
        return f"{before} {gain}"

    sizes = 5, 25, 200
    print_table(
        ["Rulebook", *(f"{n} rivals" for n in sizes)],
        ([name, *(cell(name, n) for n in sizes)] for name in names),
    )


if __name__ == "__main__":
    main(sys.argv[1:] or bundled_rulebooks())
