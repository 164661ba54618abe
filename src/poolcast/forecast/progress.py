"""How long work reports to a front end, and how the front end stops it."""

from collections.abc import Callable

from poolcast.ratings.progress import DownloadProgress

Progress = Callable[[str, float], None]
"""Called with what is being done and the share of it that is done. It may raise `Stopped`."""


class Stopped(Exception):
    """The user no longer wants the work."""


def silently(doing: str, share: float) -> None:
    pass


def downloading(progress: Progress) -> DownloadProgress:
    """For a download, which tells how much is done and, if it is known, the size."""
    return lambda done, size: progress("Downloading", done / size if size else 0)
