"""Last man standing: the advice against always taking the biggest favourite. python benchmarks/survivor.py

Each entry is fixed before the first round, and judged on seasons and rivals from a seed that it never saw.
"""

from dataclasses import replace
from datetime import date
from unittest.mock import patch

import numpy as np
from tables import print_table

from poolcast.contest.questions.survivor import herding
from poolcast.contest.questions.survivor.run import UsedTeams
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot
from poolcast.strategy.picker import Picker

SEASONS = ("premier-league-2024-25", "bundesliga-2024-25")
STARTS = (None, date(2024, 11, 1), date(2025, 2, 1))
RIVALS = 19


def picker(options):
    return Picker(Snapshot.open("last-man-standing", options).wound_back().field)


def biggest_favourites(chooser):
    survivor = chooser.contest.game
    worlds, used, picks = chooser.expectations.choosing.worlds, UsedTeams(survivor.terms), {}
    for round_ in (each for each in survivor.rounds if each.is_open):
        chances = {team: round_.wins(team).values(worlds).mean() for team in used.left_for(round_)}
        picks[round_.key] = max(chances, key=chances.get)
        used.add(round_, picks[round_.key])
    return picks


def gain(judge, picks, favourites):
    wins, favourites_win = (judge.prospects(judge.entry(each)).win_chance for each in (picks, favourites))
    more = wins.gain_over(favourites_win)
    return f"{100 * more.mean:+.2f} ± {100 * more.error:.2f}"


def compared(season, start):
    """The favourites' chance to win, and what each plan adds to that."""
    options = Options(tournament=season, rivals=RIVALS, as_of=start)
    chooser, judge = picker(options), picker(replace(options, seed=1))
    favourites = biggest_favourites(chooser)
    advised = chooser.expectations.advised({}, {})
    yield f"{judge.prospects(judge.entry(favourites)).win_chance.mean:.1%}"
    yield gain(judge, advised, favourites)
    yield gain(judge, chooser.choose("points", {}).summary.entry.picks, favourites)
    for power in herding.POWERS[[0, -1]]:  # The same advice, if the rivals are at either end of the range.
        with patch.object(herding, "POWERS", np.array([power])):
            yield gain(picker(replace(options, seed=2)), advised, favourites)


if __name__ == "__main__":
    print_table(
        [
            "Season",
            "From",
            "Biggest favourite",
            "Default advice",
            "Longest run",
            "Little herding",
            "Much herding",
        ],
        ([season, start or "the start", *compared(season, start)] for season in SEASONS for start in STARTS),
    )
