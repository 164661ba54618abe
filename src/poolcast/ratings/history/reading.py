"""Reading a results file, joined with the scorers and shoot-outs that a folder holds beside it."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

import pandas as pd

from poolcast.files.errors import Fault, InputError
from poolcast.files.tables import read_table
from poolcast.files.text import fold
from poolcast.files.values import day_comes_first, parse_date
from poolcast.ratings.history.extra_time import score_after_90
from poolcast.ratings.history.files import RESULTS, SCORERS, SHOOTOUTS, history_files
from poolcast.ratings.history.records import SKIPPED, Goal, History, Played

MAX_TEAMS = 1000
YEARS = range(1850, 2200)
# One faulty row in this many is a slip, and is skipped. More suggest that the file is misread.
ROWS_A_SLIP = 1000
MOST_FAULTS_SHOWN = 10
_MOST_FAULTS = 100

_MATCH = ["date", "home_team", "away_team"]
_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—"}
_YES = {"true", "t", "yes", "y", "1", "wahr", "vrai", "verdadero", "verdadeiro", "waar", "vero"}
_NO = {"false", "f", "no", "n", "0", "falsch", "faux", "falso", "onwaar"}
_GOALS = re.compile(r"(\d{1,2})(?:[.,]0+)?(?:[eE]\+0+)?")
_MINUTE = re.compile(r"(\d{1,3})(?:[.,]0+)?'?(?: ?\+ ?\d+'?)?")

TimedGoal = tuple[Goal, int | None]


def read_history(path: Path, until: date = date.max) -> History:
    """Rows without a score are left out. A result dated after `until` is a fault."""
    files = history_files(path)
    faults: list[Fault] = []
    results = _read_results(files[RESULTS], until, faults)
    goals = _goals_by_line(results, files[SCORERS], faults) if SCORERS in files else {}
    winners = _winners_by_line(results, files[SHOOTOUTS], faults) if SHOOTOUTS in files else {}
    if len(faults) > len(results) // ROWS_A_SLIP:
        faults.sort(key=lambda fault: (fault.file != files[RESULTS], fault.line))
        raise InputError.of(faults[:MOST_FAULTS_SHOWN])
    if results.empty:
        raise InputError("It holds no match with a score.", "Is it the right file?", files[RESULTS])
    rows: list[Any] = list(results.itertuples(index=False))
    matches = [_played(row, goals.get(row.line, []), winners.get(row.line)) for row in rows]
    history = History.of(_in_usual_spellings(matches))
    if len(history.teams) > MAX_TEAMS:
        raise InputError(f"It names over {MAX_TEAMS:,} teams.", "Keep only national teams.", files[RESULTS])
    return replace(history, skipped=tuple(replace(fault, mend=SKIPPED) for fault in faults))


class _Rows:
    """A file of matches as a frame. A row that cannot be read leaves it, and is added to `faults`."""

    def __init__(
        self, path: Path, required: Sequence[str], optional: Sequence[str], faults: list[Fault]
    ) -> None:
        self._path = path
        self._faults = faults
        table = read_table(path, [*_MATCH, *required], optional, faults)
        self.frame = pd.DataFrame([row.cells for row in table.rows], columns=table.columns, dtype=object)
        self.frame["line"] = [row.line for row in table.rows]

    def parse(self, column: str, parser: Callable[[str], object]) -> None:
        values = {}
        for text in self.frame[column].unique():
            try:
                values[text] = parser(text)
            except InputError as error:
                self.reject(self.frame[column] == text, error.faults[0])
        self.frame[column] = pd.Series(map(values.get, self.frame[column]), self.frame.index, dtype=object)

    def parse_matches(self, until: date = date.max) -> None:
        day_first = day_comes_first(self.frame["date"].unique())
        self.parse("date", lambda text: _day(text, day_first, until))
        home = self.frame["home_team"].map(fold)
        away = self.frame["away_team"].map(fold)
        unnamed = (home == "") | (away == "") | (home == away)
        self.reject(unnamed, Fault("A match needs two different teams.", "Name them both."))

    def reject(self, faulty: "pd.Series[bool]", fault: Fault) -> None:
        self._faults += [replace(fault, file=self._path, line=line) for line in self.frame["line"][faulty]]
        self.frame = self.frame[~faulty].copy()
        # A column of nonsense is refused at once, and not value by value.
        if len(self._faults) > _MOST_FAULTS:
            raise InputError.of(self._faults[:MOST_FAULTS_SHOWN])

    def joined_to(self, results: pd.DataFrame) -> pd.DataFrame:
        """The rows that belong to a result, each with that result's `line`."""
        return self.frame.drop(columns="line").merge(results[[*_MATCH, "line"]], on=_MATCH)


def _read_results(path: Path, until: date, faults: list[Fault]) -> pd.DataFrame:
    scores = ["home_score", "away_score"]
    rows = _Rows(path, scores, ["tournament", "country", "neutral"], faults)
    # These go first, since a match to come may not have its teams or its day yet.
    unplayed = rows.frame[scores].map(str.lower).isin(_MISSING).all(axis="columns")
    rows.frame = rows.frame[~unplayed].copy()
    rows.parse_matches(until)
    for column in scores:
        rows.parse(column, _goal_count)
    rows.parse("neutral", _flag)
    return rows.frame


def _goals_by_line(results: pd.DataFrame, path: Path, faults: list[Fault]) -> dict[int, list[TimedGoal]]:
    rows = _Rows(path, ["team", "scorer"], ["minute", "own_goal"], faults)
    rows.parse_matches()
    rows.parse("minute", _minute)
    rows.parse("own_goal", _flag)
    goals = rows.joined_to(results)
    credited = ~goals["scorer"].map(str.lower).isin(_MISSING) & ~goals["own_goal"].astype(bool)
    scorers = goals["scorer"].where(credited, "")
    timed = list(zip(map(Goal, goals["team"], scorers), goals["minute"], strict=True))
    places: dict[Any, Any] = goals.groupby("line").indices
    return {line: [timed[place] for place in found] for line, found in places.items()}


def _winners_by_line(results: pd.DataFrame, path: Path, faults: list[Fault]) -> dict[int, str]:
    rows = _Rows(path, ["winner"], [], faults)
    rows.parse_matches()
    shootouts = rows.joined_to(results)
    winner = shootouts["winner"]
    decided = shootouts[(winner == shootouts["home_team"]) | (winner == shootouts["away_team"])]
    return dict(zip(decided["line"], decided["winner"], strict=True))


def _played(row: Any, scored: list[TimedGoal], shootout_winner: str | None) -> Played:
    teams = row.home_team, row.away_team
    final = row.home_score, row.away_score
    if scored:
        minutes = [[minute for goal, minute in scored if goal.team == team] for team in teams]
        after_90, certain = score_after_90(final, minutes)
    else:
        after_90 = final
        certain = final == (0, 0)
    return Played(
        row.date,
        *teams,
        goals_90=after_90,
        goals=final,
        venue=row.country,
        competition=row.tournament,
        shootout_winner=shootout_winner,
        certain_90=certain,
        # With neither a venue nor a flag, the home team is taken at its word.
        neutral=row.neutral if row.country else bool(row.neutral),
        scorers=tuple(goal for goal, _ in scored),
    )


def _in_usual_spellings(matches: list[Played]) -> list[Played]:
    """Names that differ only in case, accents or punctuation are one team, under the commonest."""
    commonest: dict[str, str] = {}
    names = Counter(name for match in matches for name in (match.home, match.away))
    usual = {name: commonest.setdefault(fold(name), name) for name, _ in names.most_common()}
    respelt = {name: usual[name] for name in usual if usual[name] != name}
    return [match.respelt(respelt) for match in matches]


def _day(text: str, day_first: bool | None, until: date) -> date:
    day = parse_date(text, day_first)
    if day.year not in YEARS:
        raise InputError(f"The year {day.year} cannot be right.", "Correct the date.")
    if day > until:
        raise InputError(f"This is a result from the future, {day}.", "Correct the date.")
    return day


def _goal_count(text: str) -> int:
    if found := _GOALS.fullmatch(text):
        return int(found[1])
    mend = "Write a whole number, or leave both scores empty for a match not yet played."
    raise InputError(f"'{text[:60]}' is not a number of goals.", mend)


def _minute(text: str) -> int | None:
    """90+3 is minute 90."""
    if text.lower() in _MISSING:
        return None
    if found := _MINUTE.fullmatch(text):
        return int(found[1])
    raise InputError(f"'{text[:60]}' is not a minute.", "Write it like 67 or 90+3.")


def _flag(text: str) -> bool | None:
    word = text.lower()
    if word in _MISSING:
        return None
    if word in _YES or word in _NO:
        return word in _YES
    raise InputError(f"'{text[:60]}' is neither true nor false.", "Write TRUE or FALSE.")
