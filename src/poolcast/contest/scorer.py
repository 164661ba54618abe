"""The one scorer: bets and worlds in, points for each entry and world out."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poolcast.arrays import Flags
from poolcast.contest.bets import Bet, PayTable
from poolcast.contest.facts import NOTHING, Fact
from poolcast.contest.keys import Key
from poolcast.formats.actual import Actual
from poolcast.formats.worlds import Worlds

Points = NDArray[np.float32]

_ROWS_AT_ONCE = 384
_WORLDS_PER_STAND_IN = 256


class StandIn(NamedTuple):
    """Typical picks, to stand for one that a contestant has yet to make. `key` is None until it can be made."""

    key: Key | None
    bets: Sequence[Bet]
    chances: Sequence[float]


class _Block(NamedTuple):
    """Entries' points are `weights` times the payoffs: for each fact, its `tables` looked up in each world."""

    facts: list[tuple[Fact, Points]]
    weights: Points


class PointsScorer:
    """Entries share most of their bets, so each distinct bet is settled once and a matrix product adds them up.

    `awaited[entry, stand-in]` marks picks still to come, for which typical ones are drawn in simulated worlds.
    """

    def __init__(
        self,
        bets: Sequence[Sequence[Bet]],
        actual: Actual,
        stand_ins: Sequence[StandIn] = (),
        awaited: Flags | None = None,
    ) -> None:
        self.actual, self.size = actual, len(bets)
        self._by_fact = self._gather(bets)
        needed = [] if awaited is None else np.flatnonzero(awaited.any(axis=0)).tolist()
        self._stand_ins = [
            (stand_ins[number], awaited[:, number]) for number in needed if awaited is not None
        ]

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
    def _plan(self) -> tuple[Points, list[Fact], list[_Block]]:
        """The points that are settled, the facts that are rare, and the rest in blocks."""
        settled, rare, blocks = np.zeros(self.size, np.float32), [], []
        facts, weights, rows = [], [], 0
        for fact, (own, tables) in self._by_fact.items():
            if len(possible := fact.possible(self.actual)) == 1:
                settled += own @ tables[:, possible[0]]
            elif fact.is_rare(self.actual):
                rare.append(fact)
            else:
                facts.append((fact, tables))
                weights.append(own)
                if (rows := rows + len(tables)) >= _ROWS_AT_ONCE:
                    blocks.append(_Block(facts, np.hstack(weights)))
                    facts, weights, rows = [], [], 0
        return settled, rare, blocks + ([_Block(facts, np.hstack(weights))] if facts else [])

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
        if self._stand_ins:
            self._add_stand_ins(points, worlds)
        return np.round(points, 3, out=points)

    def _rare_points(self, facts: list[Fact], worlds: Worlds) -> Points:
        """[world, entry]. Each fact is paid only in the few worlds where it has a value."""
        points = np.zeros((len(worlds), self.size), np.float32)
        for fact in facts:
            (weights, tables), values = self._by_fact[fact], fact.values(worlds)
            where = np.flatnonzero(values != NOTHING)
            points[where] += tables.take(values[where], axis=1).T @ weights.T
        return points

    def _add_stand_ins(self, points: Points, worlds: Worlds) -> None:
        """Each entry gets new typical picks for every few worlds, so that none is lucky throughout."""
        rng = np.random.default_rng(worlds.salt[:1])
        chunks = range(0, len(worlds), _WORLDS_PER_STAND_IN)
        payoffs, held = [], []
        for stand_in, awaited in self._stand_ins:
            payoffs.append(
                np.stack([bet.pays.points for bet in stand_in.bets])[:, stand_in.bets[0].fact.values(worlds)]
            )
            edges = np.cumsum(stand_in.chances) / sum(stand_in.chances)
            drawn = np.searchsorted(edges[:-1], rng.random((len(chunks), self.size, 1), np.float32))
            held.append((drawn == np.arange(len(edges))) & awaited[:, None])
        every_payoff, weights = np.vstack(payoffs), np.concatenate(held, axis=2)
        for start, own in zip(chunks, weights, strict=True):
            some = slice(start, start + _WORLDS_PER_STAND_IN)
            points[:, some] += own.astype(np.float32) @ every_payoff[:, some]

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
