"""A user's own table of squads, in place of the bundled one."""

from collections.abc import Mapping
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


def users_squads(path: Path, state: State, source: RatingSource, day: date | None) -> Squads | None:
    """From the file's newest table on the morning of `day`, with the weights fitted by then. None if it has none."""

    def spelling(typed: str) -> str:
        return state.spelling(typed if state.knows(typed) else source.team(typed))

    tables = read_squad_tables(path, spelling)
    known = [table for table in tables if not (table.day and day and table.day > day)]
    if not known:
        return None
    if not (weights := bundled_before(day)):
        raise InputError(f"The weights of squads were fitted to matches after {day}.", "Leave it out.", path)
    table = known[-1]
    levels = _best_levels(table, state.strengths_by_results())
    full_pull = max(squad.pull for squad in weights.teams.values())
    teams = {
        identity(team): Squad(level, full_pull * measured.trust)
        for (team, measured), level in zip(table.teams.items(), levels.tolist(), strict=True)
    }
    return Squads(table.day, teams, weights.stretch)


def _best_levels(table: SquadTable, strengths: Mapping[str, float]) -> Floats:
    """By the measure or by its logarithm, whichever follows the ratings more closely."""
    rated = np.array([team in strengths for team in table.teams], bool)
    values = np.array([measured.value for measured in table.teams.values()])
    if rated.sum() < FEWEST_TEAMS or not np.ptp(values[rated]):
        cause = f"It tells fewer than {FEWEST_TEAMS} of these teams apart, too few to scale its measure."
        raise InputError(cause, "List them all.", table.path)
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
