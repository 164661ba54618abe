"""What a name on the command line can stand for."""

import os
from pathlib import Path

from poolcast.files.documents import read_document
from poolcast.files.errors import InputError
from poolcast.files.storage import BUNDLED_CONTESTS, bundled_names, find_yaml
from poolcast.formats.loading import is_fixture_list
from poolcast.formats.seasons import season_named
from poolcast.formats.source import COMPETITIONS, TOURNAMENTS
from poolcast.store.folder import is_pool

_TOURNAMENT_KEYS = {"groups", "teams", "format", "bracket", "matches", "fixtures"}


def require_known(name: str) -> Path:
    """A pool's folder, or else the file of a contest or tournament: bundled, or the user's."""
    if is_pool(name):
        return Path(name)
    if season := season_named(name):
        return season.rules
    if os.path.isdir(name) and name not in bundled_names(BUNDLED_CONTESTS):  # noqa: PTH112 (see find_yaml)
        raise InputError(f"The folder '{name}' is not a pool.", "Make one with 'poolcast new'.")
    return find_yaml(name, "contest, tournament, pool", [BUNDLED_CONTESTS, TOURNAMENTS, COMPETITIONS])


def is_rulebook(path: Path) -> bool:
    """Whether a file is a contest's rather than a tournament's."""
    if path.parent in (BUNDLED_CONTESTS, TOURNAMENTS, COMPETITIONS) or is_fixture_list(path):
        return path.parent == BUNDLED_CONTESTS
    content = read_document(path).content
    keys = set(content) if isinstance(content, dict) else set()
    return bool(keys & {"questions", "tournament"}) or not keys & _TOURNAMENT_KEYS
