"""The one scorer: bets and worlds in, points for each entry and world out."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poolcast.contest.bets import Bet, PayTable
from poolcast.contest.facts import NOTHING, Fact
from poolcast.formats.actual import Actual
from poolcast.formats.worlds import Worlds

Points = NDArray[np.float32]

_ROWS_AT_ONCE = 384


class _Block(NamedTuple):
    """Entries' points are `weights` times the payoffs: for each fact, its `tables` looked up in each world."""

    facts: list[tuple[Fact, Points]]
    weights: Points


class _Plan(NamedTuple):
    settled: Points  # [entry]
    rare: list[Fact]
    """Those that are NOTHING in most worlds."""
    blocks: list[_Block]


class PointsScorer:
    """Entries share most of their bets, so each distinct bet is settled once and a matrix product adds them up."""

    def __init__(self, bets: Sequence[Sequence[Bet]], actual: Actual) -> None:
        self.actual = actual
        self.size = len(bets)
        self._by_fact = self._gather(bets)

    def _gather(self, bets: Sequence[Sequence[Bet]]) -> dict[Fact, tuple[Points, Points]]:
        """For each fact, how often each entry holds each distinct table, and those tables."""
        holders: dict[Bet, list[int]] = defaultdict(list)
        for entry, held in enumerate(bets):
            for bet in held:
                holders[bet].append(entry)
        grouped: dict[Fact, dict[PayTable, list[int]]] = defaultdict(lambda: defaultdict(list))
        for bet, entries in holders.items():
            if bet.pays.points.any():
                grouped[bet.fact][bet.pays] += entries
        gathered = {}
        for fact, columns in grouped.items():
            weights = np.zeros((self.size, len(columns)), np.float32)
            tables = np.zeros((len(columns), max(len(pays.points) for pays in columns)), np.float32)
            for column, (pays, entries) in enumerate(columns.items()):
                weights[:, column] = np.bincount(entries, minlength=self.size)
                tables[column, : len(pays.points)] = pays.points
            paying = np.flatnonzero(tables.any(axis=0))
            if len(paying) < len(tables):  # Fewer rows if each paying value is its own.
                weights, tables = (
                    weights @ tables[:, paying],
                    np.eye(tables.shape[1], dtype=np.float32)[paying],
                )
            gathered[fact] = weights, tables
        return gathered

    @cached_property
    def _plan(self) -> _Plan:
        settled, rare, blocks = np.zeros(self.size, np.float32), [], []
        facts, weights, rows = [], [], 0
        for fact, (held, tables) in self._by_fact.items():
            if len(possible := fact.possible(self.actual)) == 1:
                settled += held @ tables[:, possible[0]]
            elif fact.is_rare(self.actual):
                rare.append(fact)
            else:
                facts.append((fact, tables))
                weights.append(held)
                if (rows := rows + len(tables)) >= _ROWS_AT_ONCE:
                    blocks.append(_Block(facts, np.hstack(weights)))
                    facts, weights, rows = [], [], 0
        if facts:
            blocks.append(_Block(facts, np.hstack(weights)))
        return _Plan(settled, rare, blocks)

    @property
    def is_settled(self) -> bool:
        """Whether nothing that is still to come can change anyone's points."""
        return not (self._plan.rare or self._plan.blocks)

    def earned(self, actual: Actual) -> NDArray[np.float64]:
        """[entry]: the points so far, on the scorer's day or an earlier one."""
        points = np.zeros(self.size)
        for fact, (weights, tables) in self._by_fact.items():
            if (value := fact.now(actual)) != NOTHING:
                points += weights @ tables[:, value].astype(float)
        return points.round(3)

    def points(self, worlds: Worlds) -> Points:
        """[entry, simulated world], rounded so that fractions which should tie do tie."""
        settled, rare, blocks = self._plan
        points = np.repeat(settled[:, None], len(worlds), axis=1)
        if rare:
            points += self._rare_points(rare, worlds).T
        for block in blocks:
            payoffs, row = np.empty((block.weights.shape[1], len(worlds)), np.float32), 0
            for fact, tables in block.facts:
                _look_up(tables, fact, worlds, payoffs[row : row + len(tables)])
                row += len(tables)
            points += block.weights @ payoffs
        return np.round(points, 3, out=points)

    def _rare_points(self, facts: list[Fact], worlds: Worlds) -> Points:
        """[world, entry]. Each fact is paid only in the few worlds where it has a value."""
        points = np.zeros((len(worlds), self.size), np.float32)
        for fact in facts:
            (weights, tables), values = self._by_fact[fact], fact.values(worlds)
            where = np.flatnonzero(values != NOTHING)
            points[where] += tables.take(values[where], axis=1).T @ weights.T
        return points

    def best_leads(self, over: Sequence[int], sign: int) -> NDArray[np.float64]:
        """[entry, rival in `over`]: a bound on the lead at the end, as if every fact fell its way."""
        leads = np.zeros((len(over), self.size))
        for fact, (weights, tables) in self._by_fact.items():
            possible = tables[:, np.asarray(fact.possible(self.actual))]
            # Values that pay alike need only one look. A random projection finds them.
            _, distinct = np.unique(
                np.random.default_rng(0).random(len(possible)) @ possible, return_index=True
            )
            outcomes = sign * (possible[:, distinct].T @ weights.T)
            leads += (outcomes[:, None] - outcomes[:, over, None]).max(axis=0)
        return leads.T


def _look_up(tables: Points, fact: Fact, worlds: Worlds, out: Points) -> None:
    values = fact.values(worlds)
    if tables.shape[1] == 3 and values.min() >= 0:  # A yes or no needs no look-up.
        np.multiply(tables[:, 1:2] - tables[:, :1], values, out=out)
        out += tables[:, :1]
    else:
        tables.take(values, axis=1, out=out, mode="wrap")
