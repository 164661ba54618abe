"""Finding a tournament by its name or its file: a bundled one, a club season, a tournament file or a fixture list."""

import os
from dataclasses import replace
from functools import cache
from pathlib import Path
from zoneinfo import ZoneInfo

from poolcast.files.errors import InputError
from poolcast.files.storage import bundled_names, find_yaml
from poolcast.files.tables import TABLE_SUFFIXES
from poolcast.formats.building import build_tournament
from poolcast.formats.list_rules import list_fixtures
from poolcast.formats.seasons import Season, list_season, season_named
from poolcast.formats.source import COMPETITIONS, TOURNAMENTS, TournamentSource
from poolcast.formats.structure import Tournament
from poolcast.formats.zones import zone_of_bare_times
from poolcast.ratings.sources import OWN_RESULTS, chosen_source


def bundled_tournaments() -> list[str]:
    return bundled_names(TOURNAMENTS)


def find_tournament(name: str, beside: Path = Path()) -> Path:
    """Its file. For a season, that is the file of its competition's rules."""
    if season := season_named(name):
        return season.rules
    return find_yaml(name, "tournament", [TOURNAMENTS, COMPETITIONS], beside)


def is_fixture_list(path: Path) -> bool:
    return path.suffix.lower() in TABLE_SUFFIXES and os.path.isfile(path)  # noqa: PTH113 (see users_file)


def load_tournament(
    name: str, beside: Path = Path(), history: Path | None = None, zone: ZoneInfo | None = None
) -> Tournament:
    """`history` is a folder of club results, which gives a season's fixtures. `zone` is for times that have none."""
    if season := season_named(name):
        if season.bundled_file and not history:
            return _load_bundled_season(season)
        return _load(TournamentSource.read(season.rules, season.years), season.id, history)
    path = find_tournament(name, beside)
    if path.parent == TOURNAMENTS:
        return _load_bundled(path)
    return _load(
        TournamentSource(path) if is_fixture_list(path) else TournamentSource.read(path),
        path.stem,
        history,
        zone,
    )


@cache
def _load_bundled(path: Path) -> Tournament:
    return replace(_load(TournamentSource.read(path), path.stem), bundled=True)


@cache
def _load_bundled_season(season: Season) -> Tournament:
    return replace(_load(TournamentSource.read(season.rules, season.years), season.id), bundled=True)


def _load(
    source: TournamentSource, name: str, history: Path | None = None, zone: ZoneInfo | None = None
) -> Tournament:
    spec = source.spec
    if source.awaits_draw:
        raise InputError(
            f"The draw of {name} is not filled in.", f"Run 'poolcast draw {name}' and type it in."
        )
    if is_fixture_list(source.path) or spec.fixtures:
        path = source.folder_of("fixtures") / spec.fixtures if spec.fixtures else source.path
        return build_tournament(source, name, list_fixtures(source, path, zone), any_names=True)
    if not source.gives("timezone") and any(match.time for match in spec.matches):
        source.set(timezone=zone_of_bare_times(source, zone))
    if source.club_competition and spec.season and not spec.matches:
        list_season(source, Season(source.club_competition, int(spec.season[:4])), history)
    if spec.own_teams:
        return build_tournament(source, name, OWN_RESULTS)
    return build_tournament(
        source, name, chosen_source(women=spec.women, clubs=spec.clubs), any_names=spec.clubs
    )


def played_tournaments() -> list[Tournament]:
    """The bundled tournaments of national teams that have begun."""
    drawn = [
        name for name in bundled_tournaments() if not TournamentSource.read(find_tournament(name)).awaits_draw
    ]
    return [tournament for tournament in map(load_tournament, drawn) if tournament.started]
