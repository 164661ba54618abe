"""The goals that players have scored in a tournament: bundled for played ones, and in a pool's own file."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from poolcast.files.errors import Faults, InputError, suggest
from poolcast.files.storage import BUNDLED_DATA
from poolcast.files.tables import csv_text, read_table
from poolcast.files.text import fold
from poolcast.files.values import day_comes_first, parse_date, parse_number
from poolcast.files.wording import counted
from poolcast.forecast.published import DAYS_OUT
from poolcast.formats.actual import Actual
from poolcast.formats.structure import Tournament
from poolcast.ratings.history import History
from poolcast.simulation.top_scorer import MOST_GOALS, GoalsSoFar, Player, possible_scorers
from poolcast.teams import identity, same_player

BUNDLED_TALLIES = BUNDLED_DATA / "scorers"
NOBODY = "own goals"
"""Stands as the player for goals that count for no one."""
_DOWNLOAD = "download"
_COLUMNS = ("date", "player", "team", "goals")


class Tally(NamedTuple):
    """A player's goals in the tournament by the end of a day."""

    day: date
    player: str
    team: str
    goals: int
    downloaded: bool = False


def tally_typed(text: str) -> int:
    if (goals := parse_number(text)) not in range(MOST_GOALS + 1):
        raise InputError(f"'{text}' is not a number of goals.", f"Give a whole number up to {MOST_GOALS}.")
    return int(goals)


def read_tallies(path: Path, tournament: Tournament) -> list[Tally]:
    table = read_table(path, _COLUMNS, ["source"])
    day_first = day_comes_first(table.column("date"))
    faults = Faults()
    tallies = []
    for line, (day, player, team, goals, source) in table.rows:
        with faults.at(path, line):
            if not fold(player):
                raise InputError("The player is missing.", "Name the player.")
            team = tournament.roster.team(team)
            downloaded = fold(source) == _DOWNLOAD
            tallies.append(Tally(parse_date(day, day_first), player, team, tally_typed(goals), downloaded))
    faults.raise_any()
    return tallies


def tallies_text(tallies: Iterable[Tally]) -> str:
    rows = [
        (tally.day, tally.player, tally.team, tally.goals, _DOWNLOAD if tally.downloaded else "typed")
        for tally in tallies
    ]
    return csv_text((*_COLUMNS, "source"), rows)


def known_tallies(tournament: Tournament, typed: Path | None) -> list[Tally]:
    """Those of `typed` come last, and so stand over the bundled ones of the same day."""
    bundled = BUNDLED_TALLIES / f"{tournament.id}.csv"
    paths = [bundled if tournament.bundled and bundled.is_file() else None, typed]
    return [tally for path in paths if path for tally in read_tallies(path, tournament)]


def tallies_in(history: History, actual: Actual) -> Iterator[Tally]:
    """The running tallies that a history's scorers give for the matches played, on the tournament's own days."""
    running: Counter[tuple[str, str]] = Counter()
    for played in actual.played.values():
        teams = {identity(team): team for team in (played.home, played.away)}
        near = history.between(played.day - DAYS_OUT, played.day + DAYS_OUT)
        found = next((m for m in near if {identity(m.home), identity(m.away)} == teams.keys()), None)
        goals = [goal for goal in (found.scorers if found else ()) if identity(goal.team) in teams]
        scorers = [(goal.scorer or NOBODY, teams[identity(goal.team)]) for goal in goals]
        running.update(scorers)
        for player, team in dict.fromkeys(scorers):
            yield Tally(played.day, player, team, running[player, team], downloaded=True)


def goals_so_far(actual: Actual, tallies: Iterable[Tally], as_of: date | None) -> list[GoalsSoFar]:
    """By team, on the morning of `as_of`."""
    tournament = actual.tournament
    newest: dict[str, dict[str, Tally]] = {team: {} for team in tournament.teams}
    for tally in sorted(tallies, key=lambda tally: tally.day):
        if as_of is None or tally.day < as_of:
            newest[tally.team][fold(tally.player)] = tally
    totals = dict.fromkeys(tournament.teams, 0)
    goal_days: dict[str, list[date]] = {team: [] for team in tournament.teams}
    for index, fixture in enumerate(tournament.fixtures):
        if fixture.result:
            for team, goals in zip(actual.names(index), fixture.result.goals, strict=True):
                totals[team] += goals
                if fixture.status != "awarded":
                    goal_days[team] += [fixture.date or date.min] * goals
    return [
        _of_team(team, totals[team], goal_days[team], list(newest[team].values()))
        for team in tournament.teams
    ]


def _of_team(team: str, total: int, goal_days: list[date], tallies: list[Tally]) -> GoalsSoFar:
    named = [tally for tally in tallies if tally.player != NOBODY]
    if not all(tally.downloaded for tally in named) and (cause := _excess(team, total, goal_days, named)):
        # As after a corrected score. Nothing tells whose goal it was that has gone.
        trusted = _of_team(team, total, goal_days, [tally for tally in tallies if tally.downloaded])
        return trusted._replace(overstated=cause)
    unexplained = sorted(goal_days)
    for tally in sorted(tallies, key=lambda tally: tally.day):
        explained = min(tally.goals, sum(day <= tally.day for day in unexplained))
        del unexplained[:explained]
    return GoalsSoFar(
        total,
        {tally.player: tally.goals for tally in named},
        [frozenset(tally.player for tally in named if tally.day >= day) for day in unexplained],
    )


def _excess(team: str, total: int, goal_days: list[date], tallies: list[Tally]) -> str:
    """In words, if on some day the players had more goals than their team."""
    for day in sorted({tally.day for tally in tallies}):
        by_then = [tally for tally in tallies if tally.day <= day and tally.goals]
        scored = total - sum(goal_day > day for goal_day in goal_days)
        if sum(tally.goals for tally in by_then) > scored:
            listed = ", ".join(f"{tally.player} {tally.goals}" for tally in by_then)
            return f"The results give {team} {counted(scored, 'goal')} by {day}, fewer than its players have: {listed}."
    return ""


def scorers_by_team(
    shares: Sequence[Mapping[str, float]],
    so_far: Sequence[GoalsSoFar],
    absent: Iterable[str],
    later_scorers: Collection[str],
) -> list[list[Player]]:
    """By team. A player who is only known by goals after the day can be named absent, to no effect yet."""
    listed = {name for team in shares for name in team} | {name for team in so_far for name in team.tallies}
    struck_out = {one_player(typed, listed, later_scorers) for typed in absent}
    return [
        possible_scorers(team, goals.tallies, struck_out) for team, goals in zip(shares, so_far, strict=True)
    ]


def one_player(typed: str, listed: Collection[str], others: Collection[str] = ()) -> str:
    """The player whom a name fits: of the `listed`, or failing that of the `others`."""
    found = players_named(typed, listed) or players_named(typed, others)
    if len(found) != 1:
        raise InputError(
            f"'{typed}' does not name one listed scorer.", suggest(typed, found or sorted(listed))
        )
    return found[0]


def players_named(typed: str, names: Collection[str]) -> list[str]:
    exact = [name for name in names if fold(name) == fold(typed)]
    return sorted(exact or [name for name in names if same_player(typed, name)])
