"""Simulated worlds as they would stand with only some of the coming matches played."""

from collections.abc import Set
from dataclasses import replace

import numpy as np

from poolcast.arrays import Ints
from poolcast.formats.structure import Fixture, Result, Slot, Tournament
from poolcast.formats.tables import UNKNOWN
from poolcast.formats.worlds import Worlds

_ANY_RESULT = Result((0, 0))


def played_only(worlds: Worlds, fixtures: Set[int]) -> Worlds:
    """As in the real world, whatever these and the recorded results leave open is UNKNOWN."""
    before = worlds.tournament
    # The scores differ from world to world, so the tournament only tells which matches are over.
    tournament = before.with_fixtures(
        {index: replace(before.fixtures[index], result=_ANY_RESULT) for index in fixtures}
    )
    rows = {index: row for index, row in worlds.table_scores.rows.items() if index in fixtures}
    unfinished = {
        fixture.group for fixture in tournament.fixtures if fixture.in_table and not fixture.is_over
    }
    is_placed = [group not in unfinished for group in tournament.group_of.values()]
    knockouts = [tournament.fixtures[index] for index in tournament.knockouts]
    is_played = [fixture.is_over for fixture in knockouts]
    is_decided = [_is_decided(tournament, index) for index in tournament.knockouts]
    is_seated = [
        [_is_filled(tournament, fixture, fixture.sides[side], unfinished) for fixture in knockouts]
        for side in range(2)
    ]
    return replace(
        worlds,
        tournament=tournament,
        table_scores=replace(worlds.table_scores, rows={index: row for row, index in enumerate(rows)}),
        table_codes=worlds.table_codes[list(rows.values())],
        order=_kept(worlds.order, is_placed),
        places=_kept(worlds.places, is_placed),
        tie_sides=_kept(worlds.tie_sides, is_seated),
        tie_goals=_kept(worlds.tie_goals, is_played),
        tie_winners=_kept(worlds.tie_winners, is_decided),
        extra=_kept(worlds.extra, is_played, otherwise=0),
        penalties=_kept(worlds.penalties, is_played, otherwise=0),
        is_real=True,
    )


def _kept(values: Ints, where: list[bool] | list[list[bool]], otherwise: int = UNKNOWN) -> Ints:
    """`where` is by the axes of `values` that come just before the worlds'."""
    return np.where(np.array(where, bool)[..., None], values, np.int8(otherwise))


def _is_decided(tournament: Tournament, index: int) -> bool:
    return all(tournament.fixtures[leg].is_over for leg in tournament.legs_of(index))


def _is_filled(tournament: Tournament, fixture: Fixture, slot: Slot, unfinished_groups: Set[str]) -> bool:
    if fixture.is_over or slot.kind == "team":
        return True
    if slot.kind == "place":
        return tournament.group_of[slot.index] not in unfinished_groups
    if slot.kind == "third":
        return not unfinished_groups
    return slot.kind != "drawn" and _is_decided(tournament, slot.index)
