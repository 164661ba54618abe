"""A folder of club seasons, laid out as openfootball's repositories are."""

import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from poolcast.files.errors import InputError
from poolcast.ratings.clubs.competitions import (
    COMPETITIONS,
    CUPS_REPOSITORY,
    LAPSED_AFTER_DAYS,
    LEAGUES_REPOSITORY,
    ClubCompetition,
    season_name,
)
from poolcast.ratings.clubs.football_json import read_football_json
from poolcast.ratings.clubs.football_txt import read_football_txt
from poolcast.ratings.clubs.listed import Listed, Listing
from poolcast.ratings.history import History, Played
from poolcast.teams.clubs import bare_name, country_of

_DAYS_OUT_OF_EUROPE = 6 * 365
_SEASON_FOLDER = re.compile(r"(\d{4})-\d\d")


class Season(NamedTuple):
    competition: ClubCompetition
    first_year: int

    def __str__(self) -> str:
        return f"{self.competition.title} {season_name(self.first_year)}"

    def path(self, archive: Path) -> Path:
        return archive / self.competition.repository / season_name(self.first_year) / self.competition.file

    def read(self, archive: Path) -> Listing:
        if self.competition.country:
            return read_football_json(self.path(archive), self.competition)
        return read_football_txt(self.path(archive), self.competition, self.first_year)


def seasons_in(archive: Path) -> list[Season]:
    """Oldest first."""
    folders = [folder for name in (LEAGUES_REPOSITORY, CUPS_REPOSITORY) for folder in archive.glob(f"{name}/*")]
    years = sorted({int(found[1]) for folder in folders if (found := _SEASON_FOLDER.fullmatch(folder.name))})
    seasons = [Season(competition, year) for year in years for competition in COMPETITIONS.values()]
    return [season for season in seasons if season.path(archive).is_file()]


def read_archive(archive: Path) -> History:
    """Every match that was played out. An awarded score says nothing of the clubs."""
    seasons = seasons_in(archive)
    played = []
    skipped = []
    for season in seasons:
        listing = season.read(archive)
        skipped += listing.skipped
        played += filter(None, (as_played(match, season.competition) for match in listing.matches))
    if not played:
        mend = f"It needs files such as {LEAGUES_REPOSITORY}/2024-25/en.1.json."
        raise InputError("It holds no club match with a score.", mend, archive)
    return replace(History.of(_with_one_name_a_club(played)), skipped=tuple(skipped))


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
