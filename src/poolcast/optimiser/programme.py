"""A programme in yes-or-no variables, solved exactly by HiGHS."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from poolcast.files.errors import InputError

Sum = dict[int, float]
"""Variables and their coefficients."""

ByTeam = dict[int, Sum]

NO_LEGAL_ENTRY = "No legal entry holds all the pinned picks.", "Remove a pin."
_SOLVER_OPTIONS: dict[str, bool | int | float | str] = {
    "output_flag": False,
    "threads": 1,
    "mip_rel_gap": 1e-9,
    "mip_max_nodes": 200,  # A limit on nodes, unlike one on time, gives the same entry on every machine.
    # The first relaxation is nearly always whole, and these two take ten times as long as it does.
    "presolve": "off",
    "mip_heuristic_run_feasibility_jump": False,
}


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
        from highspy import Highs, HighsModelStatus, HighsVarType

        solver = Highs()  # type: ignore[no-untyped-call]
        for option, value in _SOLVER_OPTIONS.items():
            solver.setOptionValue(option, value)
        count = len(self._worth)
        variables = np.arange(count, dtype=np.int32)
        solver.addVars(count, np.zeros(count), np.ones(count))
        solver.changeColsCost(count, variables, -np.array(self._worth, float))
        kinds = np.where(self._whole, HighsVarType.kInteger.value, HighsVarType.kContinuous.value)
        solver.changeColsIntegrality(count, variables, kinds.astype(np.uint8))
        sums, lows, highs = zip(*self._rows, strict=True)
        starts = np.cumsum([0, *map(len, sums)], dtype=np.int32)
        solver.addRows(
            len(sums),
            np.array(lows, float),
            np.array(highs, float),
            starts[-1],
            starts[:-1],
            np.array([variable for terms in sums for variable in terms], np.int32),
            np.array([value for terms in sums for value in terms.values()], float),
        )
        solver.run()
        solution = solver.getSolution()
        if not solution.value_valid or solver.getModelStatus() == HighsModelStatus.kInfeasible:
            raise InputError(*NO_LEGAL_ENTRY)
        self._solution = solution.col_value
        self.is_exact &= solver.getModelStatus() == HighsModelStatus.kOptimal

    def holds(self, summed: Sum) -> bool:
        return bool(sum(self._solution[variable] * weight for variable, weight in summed.items()) > 0.5)
