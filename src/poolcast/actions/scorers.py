"""Keeping a pool's tallies of goals, from which the race for top scorer starts."""

import re
from collections.abc import Iterable, Sequence
from datetime import date

from poolcast.files.errors import Faults, InputError
from poolcast.files.text import fold, tidy
from poolcast.files.wording import counted
from poolcast.forecast.forecast import Forecast
from poolcast.forecast.tallies import (
    NOBODY,
    Tally,
    goals_so_far,
    known_tallies,
    players_named,
    read_tallies,
    tallies_in,
    tallies_text,
    tally_typed,
)
from poolcast.formats.actual import Actual
from poolcast.ratings.history import History
from poolcast.simulation.top_scorer import TYPE_THEM_AGAIN
from poolcast.store.folder import Change
from poolcast.store.snapshot import Snapshot
from poolcast.store.spec import SCORERS

HOW_TO_TYPE = "Write it like Harry Kane 3, or Harry Kane (England) 3."
_LINE = re.compile(
    r"(?:\d+[.)=]? )?(?P<player>[^(,;\d]+?) ?(?:[(,;] ?(?P<team>[^\d()]+?)\)?)?[ ,;:=]+(?P<goals>\d+)(?: goals?)?"
)


def record_tallies(snapshot: Snapshot, lines: Iterable[str], day: date | None = None) -> list[str]:
    """Store players' goals so far, as of `day` or else of the last result, and say what was stored."""
    folder = snapshot.require_folder()
    forecast = snapshot.plain_forecast().on(None)
    if not forecast.top_scorer_model:
        raise InputError(
            f"There is no forecast of the top scorer of {forecast.whole.name} to start from them."
        )
    if not (day := day or max(forecast.tournament.match_days, default=None)):
        raise InputError("No match has been played yet.", "Record the results first.")
    with folder.changing("the tallies of goals") as change:
        path = change.file(SCORERS)
        earlier = known_tallies(forecast.whole, path)
        faults = Faults()
        typed: list[Tally] = []
        for line in filter(None, map(tidy, lines)):
            with faults.at(None):
                typed.append(_read_line(line, day, forecast, [*earlier, *typed]))
        faults.raise_any()
        if not typed:
            raise InputError("No tally was given.", HOW_TO_TYPE)
        _check_against_results(forecast.actual, earlier, typed)
        renewed = {(tally.player, tally.team) for tally in typed}
        kept = [
            tally
            for tally in (read_tallies(path, forecast.whole) if path else [])
            if tally.day != day or (tally.player, tally.team) not in renewed
        ]
        change.write(SCORERS, tallies_text([*kept, *typed]))
    return [f"{tally.player} ({tally.team}) has {counted(tally.goals, 'goal')} by {day}." for tally in typed]


def _read_line(line: str, day: date, forecast: Forecast, earlier: Sequence[Tally]) -> Tally:
    if not (found := _LINE.fullmatch(line[:200])) or not fold(found["player"]):
        raise InputError(f"'{line[:80]}' is not a player and a number of goals.", HOW_TO_TYPE)
    typed, goals = found["player"], tally_typed(found["goals"])
    teams = [forecast.whole.roster.team(found["team"])] if found["team"] else forecast.whole.teams
    known = {(player, team) for team in teams for player in forecast.eve_state.scorers(team)}
    known |= {
        (tally.player, tally.team) for tally in earlier if tally.team in teams and tally.player != NOBODY
    }
    names = players_named(typed, {player for player, _ in known})
    fitting = sorted((player, team) for player, team in known if player in names)
    if len(fitting) > 1:
        choices = " or ".join(f"{player} ({team})" for player, team in fitting)
        raise InputError(f"'{typed}' fits {len(fitting)} players.", f"Write {choices}.")
    if not fitting and not found["team"]:
        mend = f"Check the spelling, or add the team, as in {typed} (TEAM) {goals}."
        raise InputError(f"'{typed}' is not among the known scorers.", mend)
    player, team = fitting[0] if fitting else (typed, teams[0])
    return Tally(day, player, team, goals)


def _check_against_results(actual: Actual, earlier: Sequence[Tally], typed: Sequence[Tally]) -> None:
    by_team = dict(zip(actual.tournament.teams, goals_so_far(actual, [*earlier, *typed], None), strict=True))
    for team in dict.fromkeys(tally.team for tally in typed):
        if cause := by_team[team].overstated:
            raise InputError(cause, "Record the missing results first, or correct a tally.")


def overstated_tallies(snapshot: Snapshot, change: Change) -> list[str]:
    """What to say of typed tallies that the results no longer bear out."""
    if not (path := change.file(SCORERS)):
        return []
    by_team = goals_so_far(Actual(snapshot.whole), known_tallies(snapshot.whole, path), None)
    return [f"{team.overstated} {TYPE_THEM_AGAIN}" for team in by_team if team.overstated]


def fill_tallies(change: Change, snapshot: Snapshot, history: History) -> None:
    """Replace a pool's downloaded tallies by the history's. Typed ones stay, under the history's spelling."""
    downloaded = list(tallies_in(history, Actual(snapshot.whole)))
    if not downloaded:
        return

    def respelt(tally: Tally) -> Tally:
        names = players_named(
            tally.player, {other.player for other in downloaded if other.team == tally.team}
        )
        return tally._replace(player=names[0]) if len(names) == 1 else tally

    stored = read_tallies(path, snapshot.whole) if (path := change.file(SCORERS)) else []
    typed = [respelt(tally) for tally in stored if not tally.downloaded]
    change.write(SCORERS, tallies_text([*downloaded, *typed]))
