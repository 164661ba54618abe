"""The tables beside the overall one, such as each round's: their ranks, winners and prizes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.contest.side_tables import SideTable
from poolcast.field.expectations import Expectations
from poolcast.field.ranking import count_ahead, paid_out


class SideStanding(NamedTuple):
    """Arrays are by known contestant. Those level on points share a rank and its prizes."""

    table: SideTable
    is_final: bool
    points: Floats
    ranks: Ints
    winners: list[str]
    """Empty until it is final, or if nobody scored."""
    prizes: list[tuple[str, float]]

    def held_open(self) -> "SideStanding":
        return self._replace(is_final=False, winners=[], prizes=[])


def side_standings(
    expectations: Expectations, tables: Sequence[SideTable], is_played_out: bool
) -> list[SideStanding]:
    """Of the tables that have begun. There are none unless the picks behind every banked total are known."""
    field, board = expectations.field, expectations.board
    contest, names = field.contest, [person.name for person in field.known]
    if not expectations.knows_every_pick:
        return []
    may_take = field.may_take_prizes[: len(names)]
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
        is_final = is_played_out if table.fixtures is None else all(fixture.is_over for fixture in counted)
        if not is_final:
            found.append(SideStanding(table, False, points, ranks, [], []))
            continue
        leaders = [names[number] for number in np.flatnonzero(ranks == 1)]
        is_last = table is [other for other in tables if other.terms is series][-1]
        passes_on = table.terms.rollover if len(leaders) > 1 and not is_last else 0
        rolled_over = (passes_on * prizes).round(2)
        paid = paid_out(names, ranks, may_take, (prizes - rolled_over).round(2).tolist())
        found.append(SideStanding(table, True, points, ranks, leaders if points.any() else [], paid))
    return found
