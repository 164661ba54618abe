"""Downloading club seasons: from openfootball and, with the user's key, from football-data.org."""

import os
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from pathlib import Path

import httpx

from poolcast.files.errors import Fault, InputError
from poolcast.files.reading import read_bytes
from poolcast.files.storage import write_atomically
from poolcast.now import today
from poolcast.ratings.clubs.api_key import stored_key
from poolcast.ratings.clubs.archive import ArchivedSeason, seasons_in
from poolcast.ratings.clubs.competitions import COMPETITIONS, season_of
from poolcast.ratings.clubs.listed import Listing
from poolcast.ratings.fetching import RefusedError, at_its_address, connect, fetch, keeping_old_data
from poolcast.ratings.progress import DownloadProgress

FIRST_SEASON = 2010
CONNECTIONS = 6
# Upstream corrections remove a few results now and then.
MOST_RESULTS_LOST = 3
API_URL = "https://api.football-data.org/v4"
API_URL_VARIABLE = "POOLCAST_FOOTBALL_DATA_URL"

_BAD_KEY = Fault("football-data.org did not accept the key.", "Give it again with `poolcast key`.")
_TOO_OFTEN = Fault("football-data.org allows 10 calls a minute.", "Update again in a minute.")


def download_archive(
    url_of: Callable[[Path], str], archive: Path, progress: DownloadProgress | None
) -> list[Fault]:
    """Bring the archive up to date from openfootball, and return what had to be left out.

    `url_of` gives the address of a file of the archive. `progress` hears the files done, and their number.
    """
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch)
        with keeping_old_data(draft, url_of):
            _fetch_seasons(_wanted(archive), url_of, draft, progress)
            listings = {}
            faults = []
            for season in seasons_in(draft):
                try:
                    listings[season] = _sound_listing(season, draft, archive)
                except InputError as error:
                    faults += [replace(fault, mend="That file is passed over.") for fault in error.faults]
            if not listings:
                raise InputError.of(faults) if faults else InputError("The server has no club season.")
        # Oldest first, so that a download which is cut short here is taken up where it stopped.
        for season, listing in listings.items():
            stored = season.path(archive)
            content = season.path(draft).read_bytes()
            # A file's date tells when its content last changed.
            if not stored.is_file() or read_bytes(stored) != content:
                write_atomically(stored, content)
            faults += listing.skipped
    return [at_its_address(fault, draft, url_of) for fault in faults]


def _wanted(archive: Path) -> list[ArchivedSeason]:
    """Finished seasons are fetched once. The coming one is published in June."""
    running = season_of(today())
    readable = {season: _is_readable(season, archive) for season in seasons_in(archive)}
    stored = [season.first_year for season in readable if readable[season]]
    damaged = [season for season in readable if not readable[season]]
    first = min(max(stored), running) - 1 if stored else FIRST_SEASON
    years = range(first, today().year + 1)
    recent = [ArchivedSeason(competition, year) for year in years for competition in COMPETITIONS.values()]
    return list(dict.fromkeys(damaged + recent))


def _is_readable(season: ArchivedSeason, archive: Path) -> bool:
    try:
        return bool(season.read_openfootball(archive).matches)
    except InputError:
        return False


def _fetch_seasons(
    seasons: list[ArchivedSeason],
    url_of: Callable[[Path], str],
    draft: Path,
    progress: DownloadProgress | None,
) -> None:
    def fetch_one(client: httpx.Client, season: ArchivedSeason) -> None:
        try:
            write_atomically(season.path(draft), fetch(client, url_of(season.path(Path()))))
        except RefusedError as error:
            # Upstream has gaps, in the second divisions above all.
            if error.status != HTTPStatus.NOT_FOUND:
                raise

    with connect() as client:
        threads = ThreadPoolExecutor(CONNECTIONS)
        try:
            for done, _ in enumerate(threads.map(partial(fetch_one, client), seasons), 1):
                if progress:
                    progress(done, len(seasons))
        finally:
            threads.shutdown(cancel_futures=True)


def _sound_listing(season: ArchivedSeason, draft: Path, archive: Path) -> Listing:
    listing = season.read_openfootball(draft)
    had = _results(season.read_openfootball(archive)) if _is_readable(season, archive) else 0
    if not listing.matches:
        raise InputError("It lists no match.", file=season.path(draft))
    if _results(listing) < had - MOST_RESULTS_LOST:
        raise InputError(
            f"It has {_results(listing)} results, and your copy has {had}.", file=season.path(draft)
        )
    return listing


def _results(listing: Listing) -> int:
    return sum(match.goals_90 is not None for match in listing.matches)


def download_latest(archive: Path, competition_title: str) -> list[Fault]:
    """With a key, ask football-data.org for the running season: of one competition, or else of all nine.

    Returns what went wrong, since the update from openfootball stands either way.
    """
    offered = [competition for competition in COMPETITIONS.values() if competition.api_code]
    named = [competition for competition in offered if competition.title == competition_title]
    faults: list[Fault] = []
    try:
        if key := stored_key():
            with connect({"X-Auth-Token": key}) as client:
                for competition in named or offered:
                    faults += _ask_api(client, ArchivedSeason(competition, season_of(today())), archive)
    except InputError as error:
        faults += error.faults
    return faults


def _ask_api(client: httpx.Client, season: ArchivedSeason, archive: Path) -> list[Fault]:
    base_url = (os.environ.get(API_URL_VARIABLE) or API_URL).rstrip("/")
    url = f"{base_url}/competitions/{season.competition.api_code}/matches?season={season.first_year}"
    try:
        content = fetch(client, url)
    except RefusedError as error:
        if error.status == HTTPStatus.NOT_FOUND:
            return []
        if error.status == HTTPStatus.TOO_MANY_REQUESTS:
            raise InputError.of([_TOO_OFTEN]) from error
        if error.status in (HTTPStatus.BAD_REQUEST, HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            raise InputError.of([_BAD_KEY]) from error
        raise
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch)
        write_atomically(season.api_path(draft), content)
        with keeping_old_data(draft, lambda _: url):
            listing = season.read(draft)
    if listing.matches:
        write_atomically(season.api_path(archive), content)
    return [replace(fault, file=url) for fault in listing.skipped]
