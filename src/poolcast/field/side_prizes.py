"""What the side tables pay, such as a prize for each round, in simulated worlds."""

from collections.abc import Callable
from itertools import groupby

import numpy as np

from poolcast.contest.contest import Contest
from poolcast.contest.scorer import Points
from poolcast.contest.side_tables import SideTable
from poolcast.field.field import Field
from poolcast.field.leaderboard import Leaderboard
from poolcast.field.ranking import shares
from poolcast.field.scored_entries import Measure

Scores = Callable[[Measure], Points]
"""Gives [contestant, world]."""


def paying_tables(board: Leaderboard) -> list[SideTable]:
    """Those whose prizes add to the overall ones. A banked total is not split by round, so then none does."""
    rules = board.contest.rules
    if board.readings or "prizes" not in rules.model_fields_set:
        return []
    tables = board.contest.side_tables
    return [table for table in tables if table.terms.prizes and table.terms.prize_unit == rules.prize_unit]


def add_side_prizes(prizes: Points, field: Field, board: Leaderboard, scores: Scores) -> None:
    """Add to prizes[contestant, world]."""
    for terms, of_series in groupby(paying_tables(board), lambda table: table.terms):
        series = list(of_series)
        rolled_over = np.zeros(1, np.float32)  # [world], in multiples of one table's prizes
        for table in series:
            merit = _merit(table, field, board, scores)
            at_stake = 1 + rolled_over
            is_shared = (merit == merit.max(axis=0)).sum(axis=0) > 1
            rolled_over = at_stake * is_shared * (0 if table is series[-1] else terms.rollover)
            if (may_take := field.may_take_prizes[: len(merit)]).any():
                won = shares(merit[may_take], terms.prizes).prize
                prizes[np.flatnonzero(may_take)] += (at_stake - rolled_over) * won


def _merit(table: SideTable, field: Field, board: Leaderboard, scores: Scores) -> Points:
    """[contestant, world]. A table that is over has been paid to the known contestants, in one real world."""
    contest = field.contest
    fixtures = contest.tournament.fixtures
    if table.fixtures is not None and all(fixtures[index].is_over for index in table.fixtures):
        return (contest.sign * board.points_in(table)[:, None]).astype(np.float32)
    return np.asarray(contest.sign * np.round(sum(map(scores, _measures(table, contest))), 3))


def _measures(table: SideTable, contest: Contest) -> list[Measure]:
    if not table.terms.parts:
        return [Measure(fixtures=table.fixtures)]
    questions = (question for question in contest.questions if question.part in table.terms.parts)
    return [Measure(fixtures=table.fixtures, question=question) for question in questions]
