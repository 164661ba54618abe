"""Do the picks for points beat people by as much as the score grids say? python benchmarks/edge.py DATA_FOLDER

All figures are points a match under 4/3/2, with each round's ratings taken on its first morning.
"""

import sys
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
from real_pools import RULEBOOKS, opened
from seasons import paid
from tables import print_table

from poolcast.contest.outcomes import picked_score
from poolcast.field.habits import SCORES, fitted_habits
from poolcast.field.menus import lead_steps, score_menu
from poolcast.field.reputations import Reputations
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot

SEASONS = [
    f"{league}-{year}-{year - 1999}"
    for league in ("bundesliga", "premier-league")
    for year in range(2018, 2025)
]
RESULTS = list(product(range(16), repeat=2))
PAID = np.array([[paid((4, 3, 2), pick, result) for result in RESULTS] for pick in SCORES])


def edges(snapshot):
    """For each match, the edge over the average person: imagined, and real if the snapshot has entries."""
    whole, menu = snapshot.whole, score_menu(fitted_habits().in_league(), True)

    @cache
    def before(round_name):
        return snapshot.forecast.on(min(each.date for each in whole.fixtures if each.round == round_name))

    for index, key in enumerate(snapshot.contest.tables.score_keys):
        picks = [picked_score(entry.picks, key) for entry in snapshot.entries]
        picks = [SCORES.index(pick) for pick in picks if pick in SCORES]
        if snapshot.entries and not picks:
            continue
        fixture = whole.fixtures[index]
        forecast = before(fixture.round)
        expected = PAID @ forecast.match_grid(index).ravel()  # [pick]
        earned = PAID[:, RESULTS.index(tuple(fixture.result.goals_90))]
        imagined = menu.chances[:, lead_steps(np.array(Reputations(forecast).lead(key.match)))].mean(axis=0)
        crowd = np.bincount(picks, minlength=len(SCORES)) / len(picks) if picks else imagined
        apart = np.eye(len(SCORES))[expected.argmax()] - crowd
        yield expected.max() - imagined @ expected, apart @ expected, apart @ earned


def row(name, found):
    imagined, expected, earned = np.array(found).T
    error = earned.std(ddof=1) / np.sqrt(len(earned))
    return (
        name,
        len(earned),
        f"{imagined.mean():.2f}",
        f"{expected.mean():.2f}",
        f"{earned.mean():.2f} ± {error:.2f}",
    )


def rows(data):
    for name in RULEBOOKS:
        if (snapshot := opened(data, name, True)).whole.is_league:
            yield row(name, list(edges(snapshot)))
    seasons = (Snapshot.open("classic", Options(tournament=name, history=data / "clubs")) for name in SEASONS)
    yield row(
        f"imagined people in {len(SEASONS)} real seasons",
        [each for season in seasons for each in edges(season)],
    )


if __name__ == "__main__":
    header = [
        "Rivals",
        "Matches",
        "Expected over imagined people",
        "Expected over these",
        "Earned over these",
    ]
    print_table(header, rows(Path(sys.argv[1])))
