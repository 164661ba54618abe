"""A user's own table of squads, laid over the bundled one."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

import numpy as np

from poolcast.arrays import Floats
from poolcast.files.errors import InputError
from poolcast.ratings.models import State
from poolcast.ratings.sources import RatingSource
from poolcast.ratings.squads.levels import Squad, Squads, bundled_before
from poolcast.ratings.squads.tables import SquadTable, read_squad_tables
from poolcast.teams import identity

FEWEST_TEAMS = 8
# A measure that goes with the ratings less than this is more likely the wrong column than news.
_LEAST_CORRELATION = 0.3
_LOWEST_RANK = 250
# No squad is worth this many times the next best; a slip of units makes it a thousand.
_WIDEST_LEAD = 30


def with_users_squads(state: State, path: Path, source: RatingSource, day: date | None) -> State:
    """With each team's newest measure on the morning of `day`, under the weights that were fitted by then."""

    def spelling(typed: str) -> str:
        return state.spelling(typed if state.knows(typed) else source.team(typed))

    tables = read_squad_tables(path, spelling)
    known = [table for table in tables if not (table.day and day and table.day > day)]
    if not known:
        note = f"{path.name} has no table from {day} or before, so it is not used."
        return replace(state, notes=(*state.notes, note))
    if not (weights := bundled_before(day)):
        raise InputError(f"The weights of squads were fitted to matches after {day}.", "Leave it out.", path)
    yardsticks = _yardsticks(state)
    pull = max(squad.pull for squad in weights.teams.values())
    # The bundled squads stretch every team. Without them, only the listed teams are, about their own mean.
    stretch = 0 if state.squads else weights.stretch
    squads = state.squads or Squads(None, {}, 0)
    for table in _still_counting(known):
        levels = _best_levels(table, yardsticks)
        levels = (pull * levels - stretch * levels.mean()) / (pull - stretch)
        listed = {
            identity(team): Squad(level, (pull - stretch) * measured.trust)
            for (team, measured), level in zip(table.teams.items(), levels.tolist(), strict=True)
        }
        others = squads.redated(table.day, state.last_match)
        squads = Squads(table.day, {**others.teams, **listed}, others.stretch, is_users=True)
    return replace(state, squads=squads)


def _still_counting(tables: Sequence[SquadTable]) -> Iterator[SquadTable]:
    """The newest, after those that hold some team's newest measure and are long enough to scale."""
    for number, table in enumerate(tables[:-1], 1):
        listed_later = {team for later in tables[number:] for team in later.teams}
        if len(table.teams) >= FEWEST_TEAMS and table.teams.keys() - listed_later:
            yield table
    yield tables[-1]


def _yardsticks(state: State) -> dict[str, float]:
    """By team, what a measure is scaled to: its bundled level, or else its strength by results.

    Among a few favourites, results say too little about the squads to draw a line through.
    """
    bundled = state.squads.teams if state.squads else {}
    return {
        team: bundled[identity(team)].level if identity(team) in bundled else strength
        for team, strength in state.strengths_by_results().items()
    }


def _best_levels(table: SquadTable, strengths: Mapping[str, float]) -> Floats:
    """By the measure or by its logarithm, whichever follows the ratings more closely."""
    rated = np.array([team in strengths for team in table.teams], bool)
    values = np.array([measured.value for measured in table.teams.values()])
    if rated.sum() < FEWEST_TEAMS or not np.ptp(values[rated]):
        cause = f"It tells fewer than {FEWEST_TEAMS} of these teams apart, too few to scale its measure."
        raise InputError(cause, "List them all.", table.path)
    second, first = np.sort(values)[-2:]
    if first > _WIDEST_LEAD * second > 0:
        cause = (
            f"{list(table.teams)[values.argmax()]}'s value is {first / second:,.0f} times the next highest."
        )
        raise InputError(cause, "Write them all in the same units.", table.path)
    strength = [strengths[team] for team in table.teams if team in strengths]
    is_a_ranking = values.max() <= _LOWEST_RANK and (values == values.round()).all()
    if np.corrcoef(values[rated], strength)[0, 1] < -_LEAST_CORRELATION and not is_a_ranking:
        cause = "Its measure is lower for the stronger teams, and is no ranking."
        raise InputError(cause, "Check the column and its units, or list more teams.", table.path)
    candidates = [table.fitted(strengths)]
    if values.min() > 0:
        candidates.append(table.fitted(strengths, np.log))
    correlations = [np.corrcoef(levels[rated], strength)[0, 1] for levels in candidates]
    if not max(correlations) >= _LEAST_CORRELATION:
        cause = "Its measure has next to nothing to do with how strong the teams are."
        raise InputError(cause, "Check the column, and that its units are the same throughout.", table.path)
    return candidates[int(np.argmax(correlations))]
