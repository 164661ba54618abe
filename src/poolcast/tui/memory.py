"""Keeping a long sitting from piling up simulations that are no longer on show."""

import ctypes
import gc
import platform
from collections.abc import Iterable
from concurrent.futures import Future, wait
from functools import cache

_M_ARENA_MAX = -8
_OBJECTS_BETWEEN_COLLECTIONS = 30_000
RUNS_WORTH_FREEING = 10_000
"""Fewer take so little memory that they can wait for the collector's own time."""


def share_one_heap() -> None:
    """glibc gives each thread a heap, and what one tab's thread has freed would be of no use to the next."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


@cache
def collect_less() -> None:
    """Once the imports are done. Drawing makes so many small objects that collecting took a third of the time."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, 20, 20)


def free_old_snapshots(work_on_them: Iterable[Future[None]]) -> None:
    """They are large and hold cycles, and the collector counts objects, not bytes."""
    wait(work_on_them)
    gc.collect()
