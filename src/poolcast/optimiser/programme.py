"""A programme in yes-or-no variables, solved exactly by scipy's `milp`."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from poolcast.files.errors import InputError

Sum = dict[int, float]
"""Variables and their coefficients."""

ByTeam = dict[int, Sum]

NO_LEGAL_ENTRY = "No legal entry holds all the pinned picks.", "Remove a pin."
_MOST_NODES = 200


def total(plus: Iterable[Sum], minus: Iterable[Sum] = ()) -> Sum:
    summed: Sum = defaultdict(float)
    for sign, sums in ((1, plus), (-1, minus)):
        for terms in sums:
            for variable, coefficient in terms.items():
                summed[variable] += sign * coefficient
    return summed


class Programme:
    def __init__(self) -> None:
        self._worth: list[float] = []
        self._whole: list[bool] = []
        self._rows: list[tuple[Sum, float, float]] = []
        self.is_exact = True
        """Whoever leaves possibilities out of it sets this to False."""

    def choice(self, worth: float = 0, whole: bool = True) -> Sum:
        """A new variable. One that the others already force to 0 or 1 need not be `whole`."""
        self._worth.append(worth)
        self._whole.append(whole)
        return {len(self._worth) - 1: 1}

    def reward(self, when: Sum, worth: float) -> None:
        for variable, coefficient in when.items():
            self._worth[variable] += coefficient * worth

    def exactly(self, summed: Sum, value: float) -> None:
        self._rows.append((summed, value, value))

    def at_most(self, summed: Sum, value: float) -> None:
        self._rows.append((summed, -np.inf, value))

    def solve(self) -> None:
        from scipy.optimize import Bounds, LinearConstraint, milp
        from scipy.sparse import csr_array

        sums, lows, highs = zip(*self._rows, strict=True)
        matrix = csr_array(
            (
                np.array([value for terms in sums for value in terms.values()], float),
                np.array([variable for terms in sums for variable in terms], np.int32),
                np.cumsum([0, *map(len, sums)], dtype=np.int32),
            ),
            shape=(len(sums), len(self._worth)),
        )
        # A limit on nodes, unlike one on time, gives the same entry on every machine.
        result = milp(
            -np.array(self._worth),
            constraints=LinearConstraint(matrix, lows, highs),
            integrality=np.array(self._whole, int),
            bounds=Bounds(0, 1),
            options={"mip_rel_gap": 1e-9, "node_limit": _MOST_NODES},
        )
        if result.x is None:
            raise InputError(*NO_LEGAL_ENTRY)
        self._solution = result.x
        self.is_exact &= result.status == 0

    def holds(self, summed: Sum) -> bool:
        return bool(sum(self._solution[variable] * weight for variable, weight in summed.items()) > 0.5)
