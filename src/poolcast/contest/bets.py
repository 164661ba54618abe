"""Bets: what a pick earns for each value of a fact."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray

from poolcast.arrays import Floats
from poolcast.contest.facts import Fact

_TABLES: WeakValueDictionary[bytes, "PayTable"] = WeakValueDictionary()


@dataclass(frozen=True, eq=False)
class PayTable:
    """Made by `of`, so that equal tables are one object and equal bets are found cheaply."""

    points: NDArray[np.float32]
    """[the fact's value], and a last cell of 0 for NOTHING."""

    @cached_property
    def values_paid(self) -> int:
        """How many values earn or cost something."""
        return int(np.count_nonzero(self.points))

    @cached_property
    def multiple(self) -> int:
        """The largest whole number that all its points are multiples of, or 1."""
        whole = self.points.astype(np.int64)
        return int(np.gcd.reduce(whole) or 1) if (whole == self.points).all() else 1

    @cached_property
    def in_lowest_terms(self) -> "PayTable":
        return PayTable.of(self.points[:-1] / self.multiple)

    @staticmethod
    def of(by_value: ArrayLike) -> "PayTable":
        points = np.append(by_value, 0).astype(np.float32)
        return _TABLES.setdefault(points.tobytes(), PayTable(points))


@lru_cache(maxsize=65536)
def pay_table(*by_value: float) -> PayTable:
    return PayTable.of(by_value)


@lru_cache(maxsize=16384)
def scaled(table: PayTable, factor: float) -> PayTable:
    return PayTable.of(table.points[:-1] * factor)


class Bet(NamedTuple):
    """What one pick earns from one fact."""

    fact: Fact
    pays: PayTable
    label: str = ""
    hit: int | None = None
    """The value at which the pick is right. With None, it is right wherever it pays."""
    prize: float = 0
    """If given, the table holds this times the chance of winning it, which depends on other people."""

    @property
    def can_pay(self) -> bool:
        return self.pays.values_paid > 0

    def expected(self, chances: Floats) -> float:
        """From the chances of the fact's first so many values."""
        return float(chances.dot(self.pays.points[: len(chances)]))


def if_true(fact: Fact, points: float, label: str = "") -> Bet:
    return Bet(fact, pay_table(0, points), label, 1)


class Bounds(NamedTuple):
    """The least and the most that some picks can earn."""

    low: float
    high: float

    @staticmethod
    def total(parts: "list[Bounds]") -> "Bounds":
        return Bounds(sum(part.low for part in parts), sum(part.high for part in parts))
