"""The files that a history of national teams is kept in."""

import os
from pathlib import Path

RESULTS = "results.csv"
SCORERS = "goalscorers.csv"
SHOOTOUTS = "shootouts.csv"
FILE_NAMES = RESULTS, SCORERS, SHOOTOUTS


def history_files(path: Path) -> dict[str, Path]:
    """A results file alone, or those in a folder."""
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on an overlong name)
        return {RESULTS: path}
    return {name: path / name for name in FILE_NAMES if name == RESULTS or (path / name).exists()}
