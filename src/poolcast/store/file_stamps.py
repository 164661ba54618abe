"""Telling whether the files behind a snapshot have changed."""

from contextlib import suppress
from pathlib import Path

from poolcast.store.folder import is_pool
from poolcast.store.options import Options
from poolcast.store.spec import (
    COLUMNS,
    SCORERS,
    SQUADS,
)


def file_stamps(name: str, options: Options) -> dict[Path, tuple[int, int]]:
    """The time and size of every file that a snapshot may read, to tell when one has changed."""
    path = Path(name)
    if is_pool(name):
        read = [
            file
            for pattern in ("*.yaml", "odds*", "fixtures*", SCORERS, SQUADS, *COLUMNS)
            for file in path.glob(pattern)
        ]
    else:
        read = [path, *path.parent.glob("*.yaml")] if path.suffix else [path]
    stamps = {}
    for file in (*read, *options.entries, *options.odds, *options.forecasts):
        with suppress(OSError):
            status = file.stat()
            stamps[file] = status.st_mtime_ns, status.st_size
    return stamps
