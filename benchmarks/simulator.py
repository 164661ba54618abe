"""The simulator's speed and memory: python benchmarks/simulator.py"""

import time
from datetime import date

from measuring import measured
from tables import print_table

from poolcast.forecast.forecast import Forecast
from poolcast.forecast.settings import Settings
from poolcast.formats.loading import load_tournament

RUNS = 1_000_000
CASES = [
    ("world-cup-2026", date(2026, 6, 11)),
    ("world-cup-2026", date(2026, 6, 20)),
    ("world-cup-2026", date(2026, 7, 2)),
    ("world-cup-2022", date(2022, 11, 20)),
    ("euro-2024", date(2024, 6, 14)),
    ("asian-cup-2027", None),
    ("copa-america-2024", date(2024, 6, 20)),
]


def a_second(name, day, threads):
    """Whole worlds under the default model, with the set-up counted."""
    start = time.perf_counter()
    simulator = Forecast(load_tournament(name), Settings(as_of=day)).simulator()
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
