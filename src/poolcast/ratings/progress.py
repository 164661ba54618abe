"""How a download reports. It stands apart so that naming it does not load httpx."""

from collections.abc import Callable

DownloadProgress = Callable[[int, int | None], None]
"""Hears how much of the work in hand is done, and its size where that is known."""
