"""Random numbers, and scorelines drawn from tables with them."""

from typing import NamedTuple

import numpy as np

from poolcast.arrays import Ints

# A cell has this many equally likely scorelines, dealt out among slices. A batch reads one slice, which stays in
# the processor's cache and takes one random byte a draw.
SLICES, DRAWS_A_SLICE = 4, 256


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
        where *= DRAWS_A_SLICE
        where += draws.reshape(cells.shape).astype(np.int32)
        return look_up(table[self.turn % SLICES].ravel(), where)
