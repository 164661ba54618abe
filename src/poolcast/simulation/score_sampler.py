"""Score grids tabulated on a lattice of lead and pace, so that drawing a score is one look-up."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from poolcast.arrays import Floats, Ints
from poolcast.formats.table_scores import unpacked
from poolcast.ratings.models import GOALS, ScoreLaw

LEAD_STEP = 1 / 24
PACE_STEP = 1 / 16
_DRAW_BITS = 11
DRAWS = 1 << _DRAW_BITS
_CELLS_AT_ONCE = 256
_PENALTY_SCORED = 0.72
_LONGEST_SHOOT_OUT = 14

_CODES = np.arange(GOALS * GOALS, dtype=np.uint8)
# With scorelines in order of margin, rounding moves a win, draw or loss by one draw in DRAWS at most.
_BY_MARGIN = np.argsort((_CODES >> 4).astype(int) - (_CODES & 15), kind="stable")


def _inverse_table(grids: NDArray[np.float64], first_cell: int = 0) -> Ints:
    """[cell × draw] → scoreline as 16 × first + second. Cells round differently, so errors cancel."""
    cumulative = grids.reshape(-1, GOALS * GOALS).take(_BY_MARGIN, axis=1).cumsum(axis=1)
    dither = ((first_cell + np.arange(len(cumulative))) * 0.6180339887 + 0.5) % 1
    edges = (cumulative / cumulative[:, -1:] * DRAWS + dither[:, None] * 0.999999).astype(np.intp)
    return np.repeat(np.tile(_CODES[_BY_MARGIN], len(edges)), np.diff(edges, axis=1, prepend=0).ravel())


def _tabulated(grids: Callable[[Floats, Floats], Floats], lead: Floats, pace: Floats) -> Ints:
    """The inverse table of lead[cell] and pace[cell], in pieces that stay in the processor's cache."""
    table = np.empty(len(lead) * DRAWS, np.uint8)
    for start in range(0, len(lead), _CELLS_AT_ONCE):
        stop = start + _CELLS_AT_ONCE
        table[start * DRAWS : stop * DRAWS] = _inverse_table(grids(lead[start:stop], pace[start:stop]), start)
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
        self.scores = _tabulated(law.grids, lead.ravel(), pace.ravel())
        self.extra_time = _tabulated(law.extra_time_grids, lead.ravel(), pace.ravel())
        self.shoot_out_edge = (law.shootout_chance(lead.ravel()) * 65536).astype(np.int32)

    @staticmethod
    def covering(law: ScoreLaw, leads: int, lowest: int, highest: int) -> "ScoreSampler":
        """Bounds in round numbers let similar forecasts share one lattice."""
        return _shared_sampler(
            law, -(-int(leads) // 16) * 16, int(lowest) // 4 * 4, -(-int(highest) // 4) * 4
        )

    def step(self, lead: Ints, pace: Ints) -> Ints:
        """How far so many steps of lead and pace move a match's cell."""
        return np.asarray(lead.astype(np.int16) * self._lead_stride + pace.astype(np.int16))

    def offsets(self, side: int, strength: Ints, openness: Ints) -> Ints:
        """What a team on that side adds to a match's cell."""
        return self.step(-strength, openness) if side else self.step(strength, openness) + self._origin


def random_bits(rng: np.random.Generator, count: int) -> Ints:
    """[count]: uniform 16-bit numbers, four from each word of the generator."""
    return rng.bit_generator.random_raw((count + 3) // 4).view(np.uint16)[:count]


def look_up(table: Ints, where: Ints) -> Ints:
    """`table[where]` for indices that are known to be in range. Of numpy's ways, "wrap" checks them fastest."""
    return np.asarray(table.take(where, mode="wrap"))


def draw_codes(table: Ints, cells: Ints, rng: np.random.Generator) -> Ints:
    """A scoreline's code for each of `cells`, from a table of them."""
    draws = random_bits(rng, cells.size).reshape(cells.shape)
    draws >>= 16 - _DRAW_BITS
    where = cells.astype(np.int32)
    where <<= _DRAW_BITS
    where += draws.astype(np.int32)
    return look_up(table, where)


def draw_scores(table: Ints, cells: Ints, rng: np.random.Generator) -> Ints:
    """[side, …]: a score for each of `cells[…]`."""
    return unpacked(draw_codes(table, cells, rng))


_shared_sampler = lru_cache(maxsize=3)(ScoreSampler)


@cache
def shoot_out_scores() -> Ints:
    """[draw] → a shoot-out's score, the winner's first."""
    return _inverse_table(shoot_out_chances())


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
