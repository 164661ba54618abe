"""A folder of club seasons, laid out as openfootball's repositories are."""

import os
import re
from dataclasses import replace
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from poolcast.files.errors import InputError
from poolcast.files.reading import read_bytes
from poolcast.ratings.clubs.competitions import (
    COMPETITIONS,
    CUPS_REPOSITORY,
    LAPSED_AFTER_DAYS,
    LEAGUES_REPOSITORY,
    ClubCompetition,
    season_name,
    season_of,
)
from poolcast.ratings.clubs.football_data import read_football_data
from poolcast.ratings.clubs.football_json import read_football_json
from poolcast.ratings.clubs.football_txt import read_football_txt
from poolcast.ratings.clubs.listed import Listed, Listing, with_legs
from poolcast.ratings.history import History, Played
from poolcast.teams.clubs import bare_name, country_of

_API_FOLDER = "football-data"
_DAYS_OUT_OF_EUROPE = 6 * 365
_SEASON_FOLDER = re.compile(r"(\d{4})-\d\d")


class ArchivedSeason(NamedTuple):
    competition: ClubCompetition
    first_year: int

    def __str__(self) -> str:
        return f"{self.competition.title} {season_name(self.first_year)}"

    def path(self, archive: Path) -> Path:
        return archive / self.competition.repository / season_name(self.first_year) / self.competition.file

    def api_path(self, archive: Path) -> Path:
        return archive / _API_FOLDER / season_name(self.first_year) / f"{self.competition.id}.json"

    def files(self, archive: Path) -> list[Path]:
        """Those that the archive holds."""
        return list(filter(os.path.isfile, (self.path(archive), self.api_path(archive))))

    def read_openfootball(self, archive: Path) -> Listing:
        return _read(self, self.path(archive), read_bytes(self.path(archive)))

    def read(self, archive: Path) -> Listing:
        files = self.files(archive)
        listings = [_read(self, file, read_bytes(file)) for file in files]
        if len(files) == 1:
            return listings[0]
        api_is_newer = self.api_path(archive).stat().st_mtime >= self.path(archive).stat().st_mtime
        return _overlaid(*listings, api_is_newer=api_is_newer)


@lru_cache(maxsize=2 * len(COMPETITIONS))
def _read(season: ArchivedSeason, file: Path, content: bytes) -> Listing:
    """`content` is only the cache's key: a replay asks for the same files on each of its days."""
    if file.name != season.competition.file:
        return read_football_data(file, season.competition)
    if season.competition.country:
        return read_football_json(file, season.competition)
    return read_football_txt(file, season.competition, season.first_year)


def _overlaid(openfootball: Listing, api: Listing, *, api_is_newer: bool) -> Listing:
    """Two sources' lists as one. A result from either is kept; otherwise the newer source is right."""
    matches = {(match.stage, match.home, match.away): match for match in openfootball.matches}
    clubs = {club for match in openfootball.matches for club in (match.home, match.away)}
    for match in api.matches:
        # A club that the two spell differently must not play its matches twice.
        if {match.home, match.away} <= clubs:
            key = match.stage, match.home, match.away
            other = matches.get(key, match)
            newest_first = (match, other) if api_is_newer else (other, match)
            matches[key] = max(newest_first, key=lambda listed: listed.goals_90 is not None)
    return Listing(with_legs(list(matches.values())), openfootball.skipped + api.skipped)


def seasons_in(archive: Path) -> list[ArchivedSeason]:
    """Oldest first."""
    if not os.path.isdir(archive):  # noqa: PTH112 (Path.is_dir raises on an overlong name)
        return []
    folders = [
        folder
        for name in (LEAGUES_REPOSITORY, CUPS_REPOSITORY, _API_FOLDER)
        for folder in archive.glob(f"{name}/*")
    ]
    years = sorted({int(found[1]) for folder in folders if (found := _SEASON_FOLDER.fullmatch(folder.name))})
    seasons = [ArchivedSeason(competition, year) for year in years for competition in COMPETITIONS.values()]
    return [season for season in seasons if season.files(archive)]


def read_archive(archive: Path) -> History:
    """Every match that was played out. An awarded score says nothing of the clubs."""
    seasons = seasons_in(archive)
    played: list[Played] = []
    skipped = []
    for season in seasons:
        listing = season.read(archive)
        skipped += listing.skipped
        played += filter(None, (as_played(match, season.competition) for match in listing.matches))
    if not played:
        mend = f"It needs files such as {LEAGUES_REPOSITORY}/2024-25/en.1.json."
        raise InputError("It holds no club match with a score.", mend, archive)
    return replace(History.of(_with_one_name_a_club(played)), skipped=tuple(skipped))


def played_between(archive: Path, first: date, before: date) -> list[Played]:
    years = range(season_of(first), season_of(before) + 1)
    seasons = [ArchivedSeason(competition, year) for year in years for competition in COMPETITIONS.values()]
    return [
        played
        for season in seasons
        if season.files(archive)
        for match in season.read(archive).matches
        if first <= match.day < before and (played := as_played(match, season.competition))
    ]


def as_played(match: Listed, competition: ClubCompetition) -> Played | None:
    if not match.goals_90 or match.status:
        return None
    shootout_winner = None
    if match.penalties:
        shootout_winner = match.home if match.penalties[0] > match.penalties[1] else match.away
    return Played(
        match.day,
        match.home,
        match.away,
        match.goals_90,
        match.after_extra_time or match.goals_90,
        competition=competition.title,
        shootout_winner=shootout_winner,
        neutral=match.is_neutral,
        listed_as=match.listed_as,
    )


def active_clubs(history: History) -> list[str]:
    """Without those that have sunk out of the data, whose old ratings say little."""
    countries = {competition.title: competition.country for competition in COMPETITIONS.values()}
    country_played = {}
    club_played = {}
    for match in history.matches:
        country = countries.get(match.competition)
        country_played[country] = match.day
        club_played[match.home] = club_played[match.away] = country, match.day
    return [
        club
        for club, (country, day) in club_played.items()
        if (country_played[country] - day).days <= (LAPSED_AFTER_DAYS if country else _DAYS_OUT_OF_EUROPE)
    ]


def _with_one_name_a_club(played: list[Played]) -> list[Played]:
    """A club that is not in the table of names keeps its identity too, under its newest spelling."""
    names = dict.fromkeys(name for match in played for name in (match.home, match.away))
    unlisted = [name for name in names if not country_of(name)]
    newest = {bare_name(name): name for name in unlisted}
    respelt = {name: newest[bare_name(name)] for name in unlisted if newest[bare_name(name)] != name}
    return [match.respelt(respelt) for match in played] if respelt else played
