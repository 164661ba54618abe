"""Finding a tournament by its name or its file."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from poolcast.files.errors import InputError
from poolcast.files.storage import bundled_names, find_yaml
from poolcast.formats.building import build_tournament
from poolcast.formats.changes import ruling_of as ruling_of
from poolcast.formats.source import TOURNAMENTS, Source
from poolcast.formats.spec import MAX_TEAMS as MAX_TEAMS
from poolcast.formats.structure import Tournament
from poolcast.ratings.sources import chosen_source

MAX_GROUP_SIZE = 6


def bundled_tournaments() -> list[str]:
    return bundled_names(TOURNAMENTS)


def find_tournament(name: str, beside: Path = Path()) -> Path:
    return find_yaml(name, "tournament", [TOURNAMENTS], beside)


def load_tournament(name: str, beside: Path = Path(), history: Path | None = None) -> Tournament:
    """A bundled tournament by its id, or a user's file."""
    path = find_tournament(name, beside)
    return _load_bundled(path) if path.parent == TOURNAMENTS else _load_file(path)


@cache
def _load_bundled(path: Path) -> Tournament:
    return replace(_load_file(path), bundled=True)


def _load_file(path: Path) -> Tournament:
    source = Source.read(path)
    if source.awaits_draw:
        raise InputError(
            f"The draw of {path.stem} is not filled in.", f"Run 'poolcast draw {path.stem}' and type it in."
        )
    return build_tournament(source, path.stem, chosen_source(women=source.spec.women))


def played_tournaments() -> list[Tournament]:
    drawn = [name for name in bundled_tournaments() if not Source.read(find_tournament(name)).awaits_draw]
    return [tournament for tournament in map(load_tournament, drawn) if tournament.started]
