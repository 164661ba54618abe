"""Some simulated worlds, with the drawn pool that plays in each."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.formats.worlds import Worlds


@dataclass(frozen=True, eq=False)
class Batch:
    worlds: Worlds
    draw_of_world: Ints
    """[world], never falling."""
    pool_of_draw: Ints  # [draw]
    views: Floats  # [draw, team]
    skill_levels: Ints  # [draw, contestant]
    seed: tuple[int, ...]

    @property
    def draws(self) -> int:
        """How often everyone's match picks are drawn anew, so that nobody is lucky in all the worlds."""
        return len(self.pool_of_draw)

    def take(self, worlds: Ints) -> "Batch":
        """`worlds` must rise."""
        return replace(self, worlds=self.worlds.take(worlds), draw_of_world=self.draw_of_world[worlds])

    def rng(self, *purpose: int) -> np.random.Generator:
        """The same purpose always gives the same numbers, whichever worlds were taken."""
        return np.random.default_rng([*self.seed, *purpose])

    @cached_property
    def pool_of_world(self) -> Ints:
        return np.asarray(self.pool_of_draw[self.draw_of_world])

    def by_pool(self) -> Iterator[tuple[int, slice, Worlds]]:
        """Each pool's number, and its worlds as a slice and taken."""
        pools, starts, counts = np.unique(self.pool_of_world, return_index=True, return_counts=True)
        spans = [slice(start, start + count) for start, count in zip(starts, counts, strict=True)]
        for pool, span in zip(pools.tolist(), spans, strict=True):
            yield pool, span, self.worlds.take(span)
