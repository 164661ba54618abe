"""Keeping a long sitting from piling up simulations that are no longer on show."""

import ctypes
import gc
import platform

_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """glibc gives each thread a heap, and what one tab's thread has freed would be of no use to the next."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def free_old_snapshots() -> None:
    """They are large and hold cycles, and the collector counts objects, not bytes."""
    gc.collect()
