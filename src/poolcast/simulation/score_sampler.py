"""Score grids tabulated on a lattice of lead and pace, so that drawing a score is one look-up."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poolcast.arrays import Floats, Ints
from poolcast.ratings.models import GOALS, ScoreLaw

LEAD_STEP = 1 / 24
PACE_STEP = 1 / 16
# A cell has this many equally likely scorelines, dealt out among slices. A batch reads one slice, which stays in
# the processor's cache and takes one random byte a draw.
_SLICES, _DRAWS_A_SLICE = 4, 256
_DRAWS = _SLICES * _DRAWS_A_SLICE
_CELLS_AT_ONCE = 128
_OPENNESS_SHIFT = 64  # Keeps the low byte of a level positive, and the sum of two within a byte.
_GOLDEN_RATIO = 1.6180339887  # Its multiples spread most evenly between whole numbers.
_PENALTY_SCORED = 0.72
_LONGEST_SHOOT_OUT = 14

_CODES = np.arange(GOALS * GOALS, dtype=np.uint8)
# With scorelines in order of margin, rounding moves a win, draw or loss by one draw at most.
_BY_MARGIN = np.argsort((_CODES >> 4).astype(int) - (_CODES & 15), kind="stable")


def _inverse_table(grids: NDArray[np.float64], first_cell: int = 0) -> Ints:
    """[slice, cell, draw] → scoreline as 16 × first + second. Cells round differently, so errors cancel."""
    cumulative = grids.reshape(-1, GOALS * GOALS).take(_BY_MARGIN, axis=1).cumsum(axis=1)
    cells = np.arange(len(cumulative))
    first_slice, dither = np.divmod(((first_cell + cells) * _GOLDEN_RATIO + 0.5) % 1 * _SLICES, 1)
    edges = (cumulative * (_DRAWS / cumulative[:, -1:]) + dither[:, None] * 0.999998 + 1e-6).astype(np.intp)
    codes = np.repeat(np.tile(_CODES[_BY_MARGIN], len(edges)), np.diff(edges, axis=1, prepend=0).ravel())
    slices = (np.arange(_SLICES)[:, None] - first_slice.astype(int)) % _SLICES  # [slice, cell]
    return np.ascontiguousarray(codes.reshape(len(cells), _DRAWS_A_SLICE, _SLICES)[cells, :, slices])


def _tabulated(grids: Callable[[Floats, Floats], Floats], lead: Floats, pace: Floats) -> Ints:
    """The inverse table of lead[cell] and pace[cell], in pieces that stay in the processor's cache."""
    table = np.empty((_SLICES, len(lead), _DRAWS_A_SLICE), np.uint8)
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
        return _shared_sampler(
            law, -(-int(leads) // 16) * 16, int(lowest) // 8 * 8, -(-int(highest) // 8) * 8
        )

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


def random_bits(rng: np.random.Generator, count: int) -> Ints:
    """[count]: uniform 16-bit numbers, four from each word of the generator."""
    return rng.bit_generator.random_raw((count + 3) // 4).view(np.uint16)[:count]


def look_up(table: Ints, where: Ints) -> Ints:
    """`table[where]` for indices that are known to be in range. Of numpy's ways, "wrap" checks them fastest."""
    return np.asarray(table.take(where, mode="wrap"))


class Dice(NamedTuple):
    """A batch's source of chance. Batches take turns at the slices, so that together they read whole tables."""

    rng: np.random.Generator
    turn: int

    def codes(self, table: Ints, cells: Ints) -> Ints:
        """A scoreline's code for each of `cells`, from a table of them."""
        draws = random_bits(self.rng, (cells.size + 1) // 2).view(np.uint8)[: cells.size]
        where = cells.astype(np.int32)
        where *= _DRAWS_A_SLICE
        where += draws.reshape(cells.shape).astype(np.int32)
        return look_up(table[self.turn % _SLICES].ravel(), where)


_shared_sampler = lru_cache(maxsize=3)(ScoreSampler)


@cache
def shoot_out_chances() -> Floats:
    """[the winner's goals, the loser's], from five kicks each and then sudden death."""
    going = {(0, 0): 1.0}
    ended = np.zeros((GOALS, GOALS))
    for kick in range(2 * _LONGEST_SHOOT_OUT):
        kicks_each = max(5, kick // 2 + 1)
        left = kicks_each - kick // 2 - 1, kicks_each - (kick + 1) // 2
        following: dict[tuple[int, int], float] = defaultdict(float)
        for (first, second), chance in going.items():
            for goal, odds in ((1, _PENALTY_SCORED), (0, 1 - _PENALTY_SCORED)):
                a, b = (first, second + goal) if kick % 2 else (first + goal, second)
                if a > b + left[1] or b > a + left[0]:
                    ended[max(a, b), min(a, b)] += chance * odds
                else:
                    following[a, b] += chance * odds
        going = following
    return np.asarray(ended / ended.sum())
