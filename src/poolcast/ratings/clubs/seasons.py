"""One season's fixtures, from a folder that the user names or from the downloads."""

from pathlib import Path

from poolcast.ratings.clubs.archive import ArchivedSeason
from poolcast.ratings.clubs.competitions import COMPETITIONS
from poolcast.ratings.clubs.listed import Listed
from poolcast.ratings.sources import CLUBS


def read_season(competition: str, first_year: int, history: Path | None = None) -> list[Listed] | None:
    """In order of date. None where the season is lacking."""
    season = ArchivedSeason(COMPETITIONS[competition], first_year)
    archive = history or CLUBS.folder
    return season.read(archive).matches if season.files(archive) else None
