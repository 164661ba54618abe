"""Print the accuracy table and the timings of docs/methods/ratings.md.

python benchmarks/models.py HISTORY [--odds match_odds.csv] [--women]
"""

import argparse
import os
import tempfile
import time
from collections import Counter, defaultdict
from datetime import date
from pathlib import Path

import numpy as np

from poolcast.evaluation.backtest import backtest
from poolcast.evaluation.scores import log_loss, rps
from poolcast.files.tables import read_table
from poolcast.ratings.history import MatchKind
from poolcast.ratings.history.reading import read_history
from poolcast.ratings.models import DEFAULT_MODEL, MODELS, load_state
from poolcast.ratings.models.scorers import scorer_shares
from poolcast.ratings.sources import chosen_source

SINCE = date(2002, 1, 1)


def match_sets(matches, odds):
    years = np.array([match.day.year for match in matches])
    world_cup = np.array([match.competition == "FIFA World Cup" for match in matches])
    sets = {
        "World Cups 2002-2014": world_cup & (years <= 2014),
        "World Cups since": world_cup & (years > 2014),
        "All since 2018": years >= 2018,
    }
    if odds:
        priced = {tuple(row.cells) for row in read_table(odds, ["date", "home", "away"]).rows}
        sets["Finals with odds"] = np.array([(str(m.day), m.home, m.away) in priced for m in matches])
    return sets


def print_accuracy(history, odds, women):
    sets = match_sets(history.between(SINCE, date.max), odds)
    print(
        "| Model |", *(f"{name} ({rows.sum():,}) |" for name, rows in sets.items()), "Log loss since 2018 |"
    )
    print("|---|" + "--:|" * (len(sets) + 1))
    for name, model in MODELS.items():
        tested = backtest(name, history, SINCE, source=chosen_source(women=women))
        scores = rps(tested.chances, tested.outcome)
        loss = log_loss(tested.chances, tested.outcome)[sets["All since 2018"]].mean()
        last = "no draws" if model.predictor == "expected" else f"{loss:.4f}"
        print(f"| `{name}` |", *(f"{scores[rows].mean():.4f} |" for rows in sets.values()), f"{last} |")


def print_scorers(history):
    """Goals expected and scored in finals tournaments since 2018, by a player's rank on the eve."""
    editions = defaultdict(list)
    for match, kind in zip(history.matches, history.kinds, strict=True):
        if kind == MatchKind.FINALS and match.day.year >= 2018:
            # A tournament can run over New Year, but none runs over the end of September.
            editions[match.competition, match.day.year + (match.day.month > 9)].append(match)
    expected, scored = Counter(), Counter()
    for matches in editions.values():
        shares = scorer_shares(history.before(matches[0].day))
        for team, scorer in (goal for match in matches for goal in match.scorers):
            for rank, (player, share) in enumerate(shares.get(team, {}).items(), 1):
                expected[rank] += share
                scored[rank] += player == scorer
    print("| Rank in the team |", *(f"{rank} |" for rank in expected))
    print("|---|" + "--:|" * len(expected))
    for title, goals in ("Goals expected", expected), ("Goals scored", scored):
        print(f"| {title} |", *(f"{goals[rank]:.0f} |" for rank in expected))


def print_timings(path):
    def timed(title, task):
        start = time.perf_counter()
        result = task()
        print(f"| {title} | {time.perf_counter() - start:.3f} s |")
        return result

    def load(**source):
        return load_state(DEFAULT_MODEL, before=None, **source)

    print("| Task | Time |\n|---|--:|")
    timed("Load the latest bundled state", load)
    eve = timed("Load a bundled eve", lambda: load(eve_of="world-cup-2026"))
    timed("Read and fit the whole history", lambda: load(history=path))
    timed("The same, cached", lambda: load(history=path))
    timed("Read and backtest since 2002", lambda: backtest(DEFAULT_MODEL, path, SINCE))
    played = read_history(path).between(date(2026, 6, 11), date(2026, 7, 19))
    timed(f"Move an eve on by {len(played)} results", lambda: eve.after(played))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("history", type=Path)
    parser.add_argument("--odds", type=Path, help="a table of matches to score apart: date, home, away")
    parser.add_argument("--women", action="store_true")
    arguments = parser.parse_args()
    if not arguments.women:
        with tempfile.TemporaryDirectory() as os.environ["POOLCAST_HOME"]:
            print_timings(arguments.history)
    matches = read_history(arguments.history)
    print()
    print_accuracy(matches, arguments.odds, arguments.women)
    print()
    print_scorers(matches)
