"""Print the accuracy table and the timings of docs/methods/club-ratings.md.

python benchmarks/club_ratings.py ../shared/data/clubs
"""

import argparse
import os
import tempfile
import time
from datetime import date
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
import pandas as pd

from poolcast.evaluation.backtest import backtest
from poolcast.evaluation.scores import rps
from poolcast.ratings.models import DEFAULT_MODEL, load_state, presets_of
from poolcast.ratings.sources import CLUBS

SINCE = date(2016, 8, 1)
MATCH = ["date", "home", "away"]
CHANCES = ["p_home", "p_draw", "p_away"]


def print_timings(archive):
    print("| Task | CPU time |\n|---|--:|")
    for title, history in (
        ("Load the bundled ratings", None),
        ("Read and fit every club", archive),
        ("The same, cached", archive),
    ):
        start = time.process_time()
        load_state(DEFAULT_MODEL, CLUBS, before=None, history=history)
        print(f"| {title} | {time.process_time() - start:.2f} s |")


def print_accuracy(archive):
    history = CLUBS.read(archive)
    rival = pd.read_csv(archive / "fivethirtyeight.csv")
    rival["date"] = pd.to_datetime(rival["date"]).dt.date
    rival["rival_rps"] = rps(rival[CHANCES], 1 - np.sign(rival["home_score"] - rival["away_score"]))
    print(
        f"{len(history):,} matches of {len(history.teams)} clubs; FiveThirtyEight: {rival.rival_rps.mean():.4f}\n"
    )
    print("| Model | FiveThirtyEight's matches | Behind it by | All since 2016 | European cups |")
    print("|---|--:|--:|--:|--:|")
    for model in presets_of(CLUBS):
        tested = backtest(model, history, SINCE, source=CLUBS).to_frame()
        both = tested.merge(rival[[*MATCH, "rival_rps"]], on=MATCH)
        gap = both["rps"] - both["rival_rps"]
        cups = tested[tested["competition"].str.match("Champions L|Europa|Conference")]
        print(
            f"| `{model}` | {both.rps.mean():.5f} | {gap.mean():.4f} ± {gap.sem():.4f} "
            f"| {tested.rps.mean():.4f} | {cups.rps.mean():.4f} |"
        )
    print(f"| Matches | {len(both):,} | | {len(tested):,} | {len(cups):,} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("history", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as os.environ["POOLCAST_HOME"]:
        print_timings(arguments.history)
    print()
    print_accuracy(arguments.history)
