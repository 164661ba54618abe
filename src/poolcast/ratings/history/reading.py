"""Reading a results file, with the scorers and shoot-outs that a folder holds beside it."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import cache, partial
from pathlib import Path

from poolcast.files.errors import InputError, located
from poolcast.files.tables import read_table
from poolcast.files.text import fold
from poolcast.files.values import day_comes_first, parse_date
from poolcast.ratings.history.extra_time import score_after_90
from poolcast.ratings.history.records import Goal, History, Played

RESULTS, SCORERS, SHOOTOUTS = FILE_NAMES = "results.csv", "goalscorers.csv", "shootouts.csv"
MAX_TEAMS = 1000
YEARS = range(1850, 2200)

_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—"}
_YES = {"true", "t", "yes", "y", "1", "wahr", "vrai", "verdadero", "verdadeiro", "waar", "vero"}
_NO = {"false", "f", "no", "n", "0", "falsch", "faux", "falso", "onwaar"}
_GOALS = re.compile(r"(\d{1,2})(?:[.,]0+)?(?:[eE]\+0+)?")
_MINUTE = re.compile(r"(\d{1,3})(?:[.,]0+)?'?(?: ?\+ ?\d+'?)?")

Fixture = tuple[date, str, str]


def history_files(path: Path) -> dict[str, Path]:
    """The files that a history is read from: a results file alone, or those in a folder."""
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on an overlong name)
        return {RESULTS: path}
    return {name: path / name for name in FILE_NAMES if name == RESULTS or (path / name).exists()}


def read_history(path: Path) -> History:
    """Matches without a score are left out."""
    files = history_files(path)
    goals = _read_goals(files[SCORERS]) if SCORERS in files else {}
    winners = _read_shootouts(files[SHOOTOUTS]) if SHOOTOUTS in files else {}
    results, matches = files[RESULTS], []
    rows = _fixtures(results, ["home_score", "away_score"], ["tournament", "country", "neutral"])
    for line, fixture, (home_score, away_score, competition, venue, neutral) in rows:
        if home_score.lower() in _MISSING and away_score.lower() in _MISSING:
            continue
        try:
            final, on_neutral_ground = (_goal_count(home_score), _goal_count(away_score)), _flag(neutral)
        except InputError:
            with located(results, line):
                raise
        scored = goals.get(fixture, [])
        minutes = [[minute for goal, minute in scored if goal.team == team] for team in fixture[1:]]
        after_90, certain = score_after_90(final, minutes) if scored else (final, final == (0, 0))
        matches.append(
            Played(
                *fixture,
                goals_90=after_90,
                goals=final,
                venue=venue,
                competition=competition,
                shootout_winner=winners.get(fixture),
                certain_90=certain,
                # With neither a venue nor a flag, the home team is taken at its word.
                neutral=on_neutral_ground if venue else bool(on_neutral_ground),
                scorers=tuple(goal for goal, _ in scored),
            )
        )
    history = History.of(_in_usual_spellings(matches))
    if not matches:
        raise InputError("It holds no match with a score.", "Is it the right file?", results)
    if len(history.teams) > MAX_TEAMS:
        raise InputError(f"It names over {MAX_TEAMS:,} teams.", "Keep only national teams.", results)
    return history


def _fixtures(
    path: Path, required: Sequence[str], optional: Sequence[str] = ()
) -> Iterator[tuple[int, Fixture, list[str]]]:
    """Each row's line, its match, and its cells in the named columns."""
    table = read_table(path, ["date", "home_team", "away_team", *required], optional)
    read_day = cache(partial(parse_date, day_first=day_comes_first(dict.fromkeys(table.column("date")))))
    for line, (written_day, home, away, *cells) in table.rows:
        try:
            day = read_day(written_day)
        except InputError:
            with located(path, line):
                raise
        if day.year not in YEARS:
            raise InputError(f"The year {day.year} cannot be right.", "Correct the date.", path, line)
        if not home or not away or fold(home) == fold(away):
            raise InputError("A match needs two different teams.", "Name them both.", path, line)
        yield line, (day, home, away), cells


def _in_usual_spellings(matches: list[Played]) -> list[Played]:
    """Names that differ only in case, accents or punctuation are one team, under the commonest."""
    commonest: dict[str, str] = {}
    names = Counter(name for match in matches for name in (match.home, match.away))
    usual = {name: commonest.setdefault(fold(name), name) for name, _ in names.most_common()}

    def respelt(match: Played) -> Played:
        if (usual[match.home], usual[match.away]) == (match.home, match.away):
            return match
        return replace(
            match,
            home=usual[match.home],
            away=usual[match.away],
            shootout_winner=usual.get(match.shootout_winner or ""),
            scorers=tuple(goal._replace(team=usual.get(goal.team, goal.team)) for goal in match.scorers),
        )

    return list(map(respelt, matches))


def _read_goals(path: Path) -> dict[Fixture, list[tuple[Goal, int | None]]]:
    goals = defaultdict(list)
    rows = _fixtures(path, ["team", "scorer"], ["minute", "own_goal"])
    for line, fixture, (team, scorer, minute, own_goal) in rows:
        try:
            credited = scorer.lower() not in _MISSING and not _flag(own_goal)
            goals[fixture].append((Goal(team, scorer if credited else ""), _minute(minute)))
        except InputError:
            with located(path, line):
                raise
    return goals


def _read_shootouts(path: Path) -> dict[Fixture, str]:
    return {fixture: winner for _, fixture, (winner,) in _fixtures(path, ["winner"]) if winner in fixture}


@cache
def _goal_count(text: str) -> int:
    if found := _GOALS.fullmatch(text):
        return int(found[1])
    mend = "Write a whole number, or leave both scores empty for a match not yet played."
    raise InputError(f"'{text[:60]}' is not a number of goals.", mend)


@cache
def _minute(text: str) -> int | None:
    """90+3 is minute 90."""
    if text.lower() in _MISSING:
        return None
    if found := _MINUTE.fullmatch(text):
        return int(found[1])
    raise InputError(f"'{text[:60]}' is not a minute.", "Write it like 67 or 90+3.")


@cache
def _flag(text: str) -> bool | None:
    word = text.lower()
    if word in _MISSING:
        return None
    if word in _YES or word in _NO:
        return word in _YES
    raise InputError(f"'{text[:60]}' is neither true nor false.", "Write TRUE or FALSE.")
