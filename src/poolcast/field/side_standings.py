"""The tables beside the overall one, such as each round's: their ranks, winners and prizes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.contest.side_tables import SideTable
from poolcast.field.ranking import count_ahead, paid_out
from poolcast.field.standings import Standings
from poolcast.files.errors import InputError
from poolcast.files.text import fold


class SideStanding(NamedTuple):
    """Arrays are by known contestant. Those level on points share a rank and its prizes."""

    table: SideTable
    is_final: bool
    points: Floats
    ranks: Ints
    winners: list[str]
    """Empty until it is final, or if nobody scored."""
    prizes: list[tuple[str, float]]


def side_standings(standings: Standings, tables: Sequence[SideTable] | None = None) -> list[SideStanding]:
    """Of the tables that have begun: by default the rulebook's, and the rounds.

    A banked total is not split by round, so a pool that has any has no such tables.
    """
    contest, board = standings.contest, standings.board
    if board.readings:
        return []
    if tables is None:
        tables = list(dict.fromkeys([*contest.side_tables, *contest.tables_per("round")]))
    found: list[SideStanding] = []
    rolled_over, series = np.zeros(0), None
    for table in tables:
        if table.terms is not series:
            rolled_over, series = np.zeros(len(table.terms.prizes)), table.terms
        # What has rolled over waits in this table until it is final, though later ones may end first.
        prizes = rolled_over + table.terms.prizes
        rolled_over = np.zeros_like(prizes)
        fixtures = contest.tournament.fixtures
        counted = fixtures if table.fixtures is None else [fixtures[index] for index in table.fixtures]
        if not any(fixture.result for fixture in counted):
            continue
        points = board.points_in(table)
        ranks = count_ahead([contest.sign * points]) + 1
        is_final = (
            standings.is_final if table.fixtures is None else all(fixture.is_over for fixture in counted)
        )
        if not is_final:
            found.append(SideStanding(table, False, points, ranks, [], []))
            continue
        leaders = [standings.names[number] for number in np.flatnonzero(ranks == 1)]
        is_last = table is [other for other in tables if other.terms is series][-1]
        passes_on = table.terms.rollover if len(leaders) > 1 and not is_last else 0
        rolled_over = (passes_on * prizes).round(2)
        paid = paid_out(
            standings.names, ranks, standings.may_take_prizes, (prizes - rolled_over).round(2).tolist()
        )
        found.append(SideStanding(table, True, points, ranks, leaders if points.any() else [], paid))
    return found


def side_standing_named(standings: Standings, name: str) -> SideStanding:
    """A month is looked for too, even if the rulebook has no tables by month."""
    found = side_standings(standings)
    if name[:4].isdecimal() and "-" in name:
        found += side_standings(standings, standings.contest.tables_per("month"))
    for standing in found:
        if fold(name) in (fold(standing.table.name), fold(standing.table.title)):
            return standing
    names = ", ".join(dict.fromkeys(standing.table.name for standing in found))
    mend = f"There are tables for: {names}." if found else "It takes everyone's picks, and a result."
    raise InputError(f"There is no table for '{name}'.", mend)
