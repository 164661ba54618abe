"""The simulator's speed and memory: python benchmarks/simulator.py"""

import time
from dataclasses import replace
from datetime import date

from measuring import measured
from tables import print_table

from poolcast.forecast.forecast import Forecast
from poolcast.forecast.settings import Settings
from poolcast.formats.loading import load_tournament
from poolcast.formats.source import COMPETITIONS, TournamentSource

RUNS = 1_000_000
CASES = [
    ("world-cup-2026", date(2026, 6, 11)),
    ("world-cup-2026", date(2026, 6, 20)),
    ("world-cup-2026", date(2026, 7, 2)),
    ("world-cup-2022", date(2022, 11, 20)),
    ("euro-2024", date(2024, 6, 14)),
    ("asian-cup-2027", None),
    ("copa-america-2024", date(2024, 6, 20)),
    ("premier-league-2024-25", date(2024, 8, 16)),
    ("premier-league-2024-25", date(2025, 1, 1)),
    ("head-to-head first", date(2024, 8, 16)),
    ("champions-league-2024-25", date(2024, 9, 17)),
]


def tournament_named(name):
    if name != "head-to-head first":
        return load_tournament(name)
    # The slowest rules: La Liga's, on the bundled season's 380 matches.
    season = load_tournament("premier-league-2024-25")
    tie_breaks = TournamentSource.read(COMPETITIONS / "la-liga.yaml").spec.tie_breaks
    return replace(season, stages=(replace(season.table, tie_breaks=tuple(tie_breaks)),))


def a_second(name, day, threads):
    """Whole worlds under the default model, with the set-up counted."""
    start = time.perf_counter()
    simulator = Forecast(tournament_named(name), Settings(as_of=day)).simulator()
    return f"{round(sum(simulator.map(len, RUNS, threads)) / (time.perf_counter() - start), -3):,.0f}"


print_table(
    ["Tournament", "From", "A second, one thread", "Two threads"],
    ([name, day or "the start", a_second(name, day, 1), a_second(name, day, 2)] for name, day in CASES),
)
print_table(
    ["`forecast world-cup-2026 --sims`", "Whole process"],
    (
        [f"{runs:,}", measured("forecast", "world-cup-2026", "--sims", runs)]
        for runs in (100_000, RUNS, 10 * RUNS)
    ),
)
