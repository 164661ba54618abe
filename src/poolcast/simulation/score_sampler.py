"""Score grids tabulated on a lattice of lead and pace, so that drawing a score is one look-up."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from math import ceil, floor

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.formats.table_scores import unpacked
from poolcast.ratings.models import GOALS, ScoreLaw
from poolcast.simulation.dice import DRAWS_A_SLICE, SLICES
from poolcast.simulation.shoot_outs import shoot_out_chances

LEAD_STEP = 1 / 24
PACE_STEP = 1 / 16
_DRAWS = SLICES * DRAWS_A_SLICE
_CELLS_AT_ONCE = 128
_OPENNESS_SHIFT = 64  # Keeps the low byte of a level positive, and the sum of two within a byte.
_GOLDEN_RATIO = 1.6180339887  # Its multiples spread most evenly between whole numbers.

_CODES = np.arange(GOALS * GOALS, dtype=np.uint8)
# With scorelines in order of margin, rounding moves a win, draw or loss by one draw at most.
_BY_MARGIN = np.argsort(np.subtract(*unpacked(_CODES)), kind="stable")


def _inverse_table(grids: Floats, first_cell: int = 0) -> Ints:
    """[slice, cell, draw] → scoreline as 16 × first + second. Cells round differently, so errors cancel."""
    cumulative = grids.reshape(-1, GOALS * GOALS).take(_BY_MARGIN, axis=1).cumsum(axis=1)
    cells = np.arange(len(cumulative))
    first_slice, dither = np.divmod(((first_cell + cells) * _GOLDEN_RATIO + 0.5) % 1 * SLICES, 1)
    edges = (cumulative * (_DRAWS / cumulative[:, -1:]) + dither[:, None] * 0.999998 + 1e-6).astype(np.intp)
    codes = np.repeat(np.tile(_CODES[_BY_MARGIN], len(edges)), np.diff(edges, axis=1, prepend=0).ravel())
    slices = (np.arange(SLICES)[:, None] - first_slice.astype(int)) % SLICES  # [slice, cell]
    return np.ascontiguousarray(codes.reshape(len(cells), DRAWS_A_SLICE, SLICES)[cells, :, slices])


def _tabulated(grids: Callable[[Floats, Floats], Floats], lead: Floats, pace: Floats) -> Ints:
    """The inverse table of lead[cell] and pace[cell], in pieces that stay in the processor's cache."""
    table = np.empty((SLICES, len(lead), DRAWS_A_SLICE), np.uint8)
    for start in range(0, len(lead), _CELLS_AT_ONCE):
        cells = slice(start, start + _CELLS_AT_ONCE)
        table[:, cells] = _inverse_table(grids(lead[cells], pace[cells]), start)
    return table


class ScoreSampler:
    """Covers leads of ±`leads` steps and paces from `lowest` to `highest` steps."""

    def __init__(self, law: ScoreLaw, leads: int, lowest: int, highest: int) -> None:
        lead, pace = np.meshgrid(
            np.arange(-leads, leads + 1) * LEAD_STEP,
            np.arange(lowest, highest + 1) * PACE_STEP,
            indexing="ij",
        )
        self._lead_stride = lead.shape[1]
        self._origin = leads * self._lead_stride - lowest
        self._law = law
        self._lead = lead.ravel()
        self._pace = pace.ravel()
        self.scores = _tabulated(law.grids, self._lead, self._pace)
        first_wins = law.shootout_chance(lead[:, 0])[:, None, None]
        scores = shoot_out_chances()
        self.shoot_outs = _inverse_table(first_wins * scores + (1 - first_wins) * scores.T)
        """Pace does not matter in them, so a cell is found by `without_pace`."""

    @cached_property
    def extra_time(self) -> Ints:
        return _tabulated(self._law.extra_time_grids, self._lead, self._pace)

    @staticmethod
    def covering(law: ScoreLaw, leads: int, lowest: int, highest: int) -> "ScoreSampler":
        """Bounds in round numbers let similar forecasts share one lattice."""
        return _shared_sampler(law, 16 * ceil(leads / 16), 8 * floor(lowest / 8), 8 * ceil(highest / 8))

    def step(self, lead: Ints, pace: Ints) -> Ints:
        """How far so many steps of lead and pace move a match's cell."""
        return np.asarray(lead.astype(np.int16) * self._lead_stride + pace.astype(np.int16))

    def without_pace(self, cells: Ints) -> Ints:
        return np.asarray(cells // self._lead_stride)

    def cells(self, first: Ints, second: Ints) -> Ints:
        """Those of matches between teams of these levels."""
        lead = (first >> 8) - (second >> 8)
        pace = (first + second) & 255
        return np.asarray(lead * self._lead_stride + pace + (self._origin - 2 * _OPENNESS_SHIFT))


def packed_level(strength: Ints, openness: Ints) -> Ints:
    """Steps of lead in the high byte and steps of pace in the low one, so that a team takes one look-up."""
    return np.asarray((strength.astype(np.int16) << 8) + (openness + _OPENNESS_SHIFT))


_shared_sampler = lru_cache(maxsize=3)(ScoreSampler)
