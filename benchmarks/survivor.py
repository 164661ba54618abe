"""Last man standing: the planner against always taking the biggest favourite. python benchmarks/survivor.py

Each entry is fixed before the first round, and judged on seasons and rivals from a seed that it never saw.
"""

from dataclasses import replace
from datetime import date

from tables import print_table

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
    (survivor,) = chooser.contest.questions
    worlds, used, picks = chooser.expectations.choosing.worlds, UsedTeams(survivor.terms), {}
    for round_ in (each for each in survivor.rounds if each.is_open):
        chances = {team: round_.wins(team).values(worlds).mean() for team in used.left_for(round_)}
        picks[round_.key] = max(chances, key=chances.get)
        used.add(round_, picks[round_.key])
    return picks


def compared(season, start):
    """The favourites' chance to win, and what the plan adds for each objective."""
    options = Options(tournament=season, rivals=RIVALS, as_of=start)
    chooser, judge = picker(options), picker(replace(options, seed=1))
    choice = chooser.choose("win", {})
    greedy = judge.prospects(judge.entry(biggest_favourites(chooser))).win_chance
    yield f"{greedy.mean:.1%}"
    for entry in (choice.for_points or choice.summary.entry, choice.summary.entry):
        gain = judge.prospects(entry).win_chance.gain_over(greedy)
        yield f"{100 * gain.mean:+.2f} ± {100 * gain.error:.2f}"


if __name__ == "__main__":
    print_table(
        ["Season", "From", "Biggest favourite", "Plan for points", "Plan to win"],
        ([season, start or "the start", *compared(season, start)] for season in SEASONS for start in STARTS),
    )
