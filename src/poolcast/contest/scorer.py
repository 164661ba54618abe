"""The one scorer: bets and worlds in, points for each entry and world out."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from poolcast.arrays import Floats, Ints
from poolcast.contest.bets import Bet, PayTable, pay_table
from poolcast.contest.facts import NOTHING, Fact
from poolcast.formats.actual import Actual
from poolcast.formats.worlds import Worlds

Points = NDArray[np.float32]

_ROWS_AT_ONCE = 192


@lru_cache(maxsize=2048)
def _possible(fact: Fact, actual: Actual) -> Sequence[int] | Ints:
    """The scorer of every drawn pool asks the same."""
    return fact.possible(actual)


def _stacked(tables: Sequence[PayTable]) -> Points:
    """[table, value]. Made when needed, since thousands of pairings would each keep a copy."""
    stacked = np.zeros((len(tables), max(len(table.points) for table in tables)), np.float32)
    for row, table in zip(stacked, tables, strict=True):
        row[: len(table.points)] = table.points
    return stacked


class _Holdings(NamedTuple):
    """The distinct bets on one fact."""

    pays: tuple[PayTable, ...]
    weights: NDArray[Any]
    """[entry, table]: how often it is held."""

    def paid(self, value: int) -> Floats:
        """[entry]"""
        paid = [pays.points[value] if value < len(pays.points) else 0 for pays in self.pays]
        return np.asarray(self.weights @ np.array(paid, float))

    def in_fewest_tables(self) -> "_Holdings":
        """The same, but with a table for each paying value if those are fewer."""
        if any(pays.values_paid >= len(self.pays) for pays in self.pays):
            return self
        tables = _stacked(self.pays)
        paying = np.flatnonzero(tables.any(axis=0))
        if len(paying) >= len(tables):
            return self
        values = np.arange(tables.shape[1] - 1)
        one_each = tuple(pay_table(*(values == value).tolist()) for value in paying)
        return _Holdings(one_each, self.weights @ tables[:, paying])


class _Block(NamedTuple):
    """Entries' points are `weights` times the payoffs: for each fact, its tables looked up in each world."""

    tables: dict[Fact, tuple[PayTable, ...]]
    weights: Points  # [entry, table]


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

    def _gather(self, bets: Sequence[Sequence[Bet]]) -> dict[Fact, _Holdings]:
        holders: dict[Bet, list[int]] = defaultdict(list)
        for entry, held in enumerate(bets):
            for bet in held:
                holders[bet].append(entry)
        # Tables that are multiples of one another, as for a team at different ranks, need only one row.
        grouped: dict[Fact, dict[PayTable, list[Bet]]] = defaultdict(dict)
        for bet in holders:
            if bet.pays.values_paid:
                grouped[bet.fact].setdefault(bet.pays.in_lowest_terms, []).append(bet)
        rows = [alike for by_table in grouped.values() for alike in by_table.values()]
        weights = self._weights(rows, holders)
        gathered, start = {}, 0
        for fact, by_table in grouped.items():
            gathered[fact] = _Holdings(tuple(by_table), weights[start : start + len(by_table)].T)
            start += len(by_table)
        return gathered

    def _weights(self, rows: Sequence[Sequence[Bet]], holders: Mapping[Bet, list[int]]) -> Ints:
        """[row, entry]: how many times it holds the table that the row's bets are multiples of."""
        bets = list(chain.from_iterable(rows))
        counts = [len(holders[bet]) for bet in bets]
        row_numbers = np.arange(len(rows)).repeat(list(map(len, rows))).repeat(counts)
        entries = np.fromiter(chain.from_iterable(map(holders.__getitem__, bets)), np.intp)
        multiples = np.repeat([bet.pays.multiple for bet in bets], counts)
        most = int(np.bincount(entries, multiples).max(initial=0))
        weights = np.zeros((len(rows), self.size), np.min_scalar_type(most))
        np.add.at(weights.ravel(), row_numbers * self.size + entries, multiples.astype(weights.dtype))
        return weights

    @cached_property
    def _plan(self) -> _Plan:
        settled = np.zeros(self.size, np.float32)
        rare = []
        blocks = []
        tables = {}
        weights = []
        rows = 0
        for fact, holdings in self._by_fact.items():
            if len(possible := _possible(fact, self.actual)) == 1:
                settled += holdings.paid(possible[0])
            elif fact.is_rare(self.actual):
                rare.append(fact)
            else:
                fewest = holdings.in_fewest_tables()
                tables[fact] = fewest.pays
                weights.append(fewest.weights)
                if (rows := rows + len(fewest.pays)) >= _ROWS_AT_ONCE:
                    blocks.append(_Block(tables, np.hstack(weights, dtype=np.float32)))
                    tables = {}
                    weights = []
                    rows = 0
        if tables:
            blocks.append(_Block(tables, np.hstack(weights, dtype=np.float32)))
        return _Plan(settled, rare, blocks)

    @property
    def is_settled(self) -> bool:
        """Whether nothing that is still to come can change anyone's points."""
        return not (self._plan.rare or self._plan.blocks)

    def earned(self, actual: Actual) -> Floats:
        """[entry]: the points so far, on the scorer's day or an earlier one."""
        points = np.zeros(self.size)
        for fact, holdings in self._by_fact.items():
            if (value := fact.now(actual)) != NOTHING:
                points += holdings.paid(value)
        return points.round(3)

    def points(self, worlds: Worlds) -> Points:
        """[entry, simulated world], rounded so that fractions which should tie do tie."""
        plan = self._plan
        points = np.repeat(plan.settled[:, None], len(worlds), axis=1)
        if plan.rare:
            points += self._rare_points(plan.rare, worlds).T
        for block in plan.blocks:
            payoffs = np.empty((block.weights.shape[1], len(worlds)), np.float32)
            row = 0
            for fact, tables in block.tables.items():
                _look_up(_stacked(tables), fact, worlds, payoffs[row : row + len(tables)])
                row += len(tables)
            points += block.weights @ payoffs
        return np.round(points, 3, out=points)

    def _rare_points(self, facts: list[Fact], worlds: Worlds) -> Points:
        """[world, entry]. Each fact is paid only in the few worlds where it has a value."""
        points = np.zeros((len(worlds), self.size), np.float32)
        for fact in facts:
            holdings = self._by_fact[fact]
            where, values = fact.occurrences(worlds)
            if where.size:
                payoffs = np.array([pays.points.take(values, mode="clip") for pays in holdings.pays])
                points[where] += payoffs.T @ holdings.weights.T.astype(np.float32)
        return points

    def best_leads(self, over: Sequence[int], sign: int) -> Floats:
        """[entry, rival in `over`]: a bound on the lead at the end, as if every fact fell its way."""
        leads = np.zeros((len(over), self.size))
        rng = np.random.default_rng(0)
        for fact, holdings in self._by_fact.items():
            possible = _stacked(holdings.pays)[:, np.asarray(fact.possible(self.actual))]
            # Values that pay alike need only one look. A random projection finds them.
            _, distinct = np.unique(rng.random(len(possible)) @ possible, return_index=True)
            outcomes = sign * (possible[:, distinct].T @ holdings.weights.T)  # [value, entry]
            leads += (outcomes[:, None] - outcomes[:, over, None]).max(axis=0)
        return leads.T


def _look_up(tables: Points, fact: Fact, worlds: Worlds, out: Points) -> None:
    values = fact.values(worlds)
    if tables.shape[1] == 3 and values.min() >= 0:  # A yes or no needs no look-up.
        np.multiply(tables[:, 1:2] - tables[:, :1], values, out=out)
        out += tables[:, :1]
    else:
        tables.take(values, axis=1, out=out, mode="wrap")
