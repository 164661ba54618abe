"""What the side tables pay, such as a prize for each round, in simulated worlds."""

from collections.abc import Callable
from itertools import groupby

import numpy as np

from poolcast.contest.contest import Contest
from poolcast.contest.rules import SideTableTerms
from poolcast.contest.scorer import Points
from poolcast.contest.side_tables import SideTable
from poolcast.field.expectations import Expectations
from poolcast.field.field import Field
from poolcast.field.leaderboard import Leaderboard
from poolcast.field.pot import is_same_unit
from poolcast.field.ranking import shares
from poolcast.field.scored_entries import Measure

Scores = Callable[[Measure], Points]
"""Gives [contestant, world]."""


def _rate(terms: SideTableTerms, field: Field) -> float | None:
    """What one unit of a side table's prizes is in the unit of the overall ones, if that can be told."""
    rules = field.contest.rules
    if "prizes" not in rules.model_fields_set:
        return None
    if is_same_unit(terms.prize_unit, rules.prize_unit):
        return 1
    if not field.pot:
        return None
    pot = field.pot._replace(entries=max(field.pot.entries, field.size))  # Imagined rivals pay too.
    side, overall = pot.worth_of(terms), pot.worth_of(rules)
    return side / overall if side and overall else None


def paying_tables(expectations: Expectations) -> list[SideTable]:
    """Those whose prizes add to the overall ones: all that have prizes, or else none."""
    field = expectations.field
    tables = [table for table in field.contest.side_tables if table.terms.prizes]
    is_convertible = all(_rate(table.terms, field) for table in tables)
    return tables if is_convertible and expectations.knows_every_pick else []


def all_prizes(expectations: Expectations) -> float:
    """What the overall prizes and the paying tables' come to, in the unit of the overall ones."""
    field = expectations.field
    sides = (
        sum(table.terms.prizes) * (_rate(table.terms, field) or 0) for table in paying_tables(expectations)
    )
    return sum(field.contest.rules.prizes) + sum(sides)


def leaves_out_side_prizes(expectations: Expectations) -> bool:
    has_side_prizes = any(table.terms.prizes for table in expectations.field.contest.side_tables)
    return has_side_prizes and not paying_tables(expectations)


def add_side_prizes(prizes: Points, expectations: Expectations, scores: Scores) -> None:
    """Add to prizes[contestant, world]."""
    field, board = expectations.field, expectations.board
    for terms, of_series in groupby(paying_tables(expectations), lambda table: table.terms):
        series = list(of_series)
        rate = _rate(terms, field) or 0
        rolled_over = np.zeros(1, np.float32)  # [world], in multiples of one table's prizes
        for table in series:
            merit = _merit(table, field, board, scores)
            at_stake = 1 + rolled_over
            is_shared = (merit == merit.max(axis=0)).sum(axis=0) > 1
            rolled_over = at_stake * is_shared * (0 if table is series[-1] else terms.rollover)
            if (may_take := field.may_take_prizes[: len(merit)]).any():
                won = shares(merit[may_take], terms.prizes).prize
                prizes[np.flatnonzero(may_take)] += (at_stake - rolled_over) * rate * won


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
