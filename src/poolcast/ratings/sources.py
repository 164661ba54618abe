"""Rating sources: each is a population of teams, with its names, its history and where that is downloaded."""

import os
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from pathlib import Path
from typing import ClassVar

from poolcast.files.errors import InputError
from poolcast.files.storage import user_data_folder
from poolcast.ratings.bundled import last_bundled_match
from poolcast.ratings.clubs.archive import (
    ArchivedSeason,
    active_clubs,
    played_between,
    read_archive,
    seasons_in,
)
from poolcast.ratings.clubs.competitions import COMPETITIONS
from poolcast.ratings.history import History, Played
from poolcast.ratings.history.files import RESULTS, history_files
from poolcast.ratings.progress import DownloadProgress
from poolcast.teams import Roster, world_teams
from poolcast.teams.clubs import all_clubs

GET_A_HISTORY = "Run `poolcast update` to download it, or name a file or folder with --history."
URL_VARIABLE = "POOLCAST_HISTORY_URL"
"""Names another place that serves the same files."""


@dataclass(frozen=True)
class RatingSource(ABC):
    id: str
    """Names its tuned settings, its bundled ratings and its folder of downloads."""
    title: str

    of_clubs: ClassVar[bool] = True
    """Whether its teams have a ground of their own, and play in seasons."""
    is_bundled: ClassVar[bool] = True

    @abstractmethod
    def find(self, typed: str) -> str | None:
        """The usual name of one of its teams."""

    @abstractmethod
    def team(self, typed: str) -> str:
        """As `find`, but raises UnknownTeamError."""

    def files(self, path: Path) -> list[Path]:
        """Those that the history at `path` is read from."""
        return list(history_files(path).values())

    def read(self, path: Path) -> History:
        from poolcast.ratings.history.reading import read_history

        return read_history(path)

    def downloaded(self) -> Path | None:
        """The folder of its downloaded history, if there is one."""
        return self.folder if (self.folder / RESULTS).is_file() else None

    @abstractmethod
    def download(self, progress: DownloadProgress | None = None, competition: str = "") -> History:
        """Bring the downloaded history up to date, if the new one is sound. Show the user its `skipped`.

        `competition` is the title of the one whose newest results are wanted.
        """

    def open(self, history: History | Path | None) -> History:
        """The history given, the one at that path, or else the downloaded one."""
        if isinstance(history, History):
            return history
        if path := history or self.downloaded():
            return self.read(path)
        raise InputError("This needs the match history.", self.how_to_get_history)

    def still_rated(self, history: History) -> Sequence[str]:
        """The teams whose ratings are worth keeping at the end of a history."""
        return history.teams

    def played_elsewhere(
        self, history: Path | None, teams: Collection[str], first: date, before: date
    ) -> list[Played]:
        """What a competition's teams have played against others while it runs."""
        return []

    @property
    def update_command(self) -> str:
        return "poolcast update" if self == MEN else f"poolcast update --{self.id}"

    @property
    def how_to_get_history(self) -> str:
        return GET_A_HISTORY.replace("poolcast update", self.update_command)

    @property
    def folder(self) -> Path:
        return user_data_folder() / "history" / self.id


@dataclass(frozen=True)
class Nations(RatingSource):
    """National teams, from Mart Jürisoo's results."""

    repository: str
    kept_spellings: tuple[str, ...] = ()
    """Names that this history uses in place of the usual one. They are kept as typed."""

    of_clubs = False

    def find(self, typed: str) -> str | None:
        return typed if typed in self.kept_spellings else _nations().find(typed)

    def team(self, typed: str) -> str:
        return self.find(typed) or _nations().team(typed)

    def download(self, progress: DownloadProgress | None = None, competition: str = "") -> History:
        from poolcast.ratings.history.download import download_history

        base_url = _mirror() or f"{_GITHUB}/martj42/{self.repository}/master"
        return download_history(base_url, self.folder, last_bundled_match(self.id), progress)


@dataclass(frozen=True)
class Clubs(RatingSource):
    """Europe's clubs, from openfootball."""

    def find(self, typed: str) -> str | None:
        return _clubs().find(typed)

    def team(self, typed: str) -> str:
        return _clubs().team(typed)

    def files(self, path: Path) -> list[Path]:
        return [file for season in seasons_in(path) for file in season.files(path)]

    def read(self, path: Path) -> History:
        return read_archive(path)

    def downloaded(self) -> Path | None:
        return self.folder if seasons_in(self.folder) else None

    def download(self, progress: DownloadProgress | None = None, competition: str = "") -> History:
        from poolcast.ratings.clubs.download import download_archive, download_latest

        faults = download_archive(self._url_of, self.folder, progress)
        faults += download_latest(self.folder, competition)
        return replace(self.read(self.folder), skipped=tuple(faults))

    def download_season(
        self, competition: str, first_year: int, progress: DownloadProgress | None = None
    ) -> History:
        """Download everything, since the season's ratings come from the seasons before it."""
        season = ArchivedSeason(COMPETITIONS[competition], first_year)
        history = self.download(progress, season.competition.title)
        if not season.files(self.folder):
            mend = "Give its fixture list as a file or, for a running season, a key with `poolcast key`."
            raise InputError(
                f"openfootball does not have the {season}.", " ".join([*map(str, history.skipped), mend])
            )
        return history

    def still_rated(self, history: History) -> Sequence[str]:
        return active_clubs(history)

    def played_elsewhere(
        self, history: Path | None, teams: Collection[str], first: date, before: date
    ) -> list[Played]:
        matches = played_between(history or self.folder, first, before)
        return [match for match in matches if (match.home in teams) != (match.away in teams)]

    @staticmethod
    def _url_of(file: Path) -> str:
        if mirror := _mirror():
            return f"{mirror}/{file.as_posix()}"
        repository, *rest = file.parts
        return "/".join([_GITHUB, "openfootball", repository, "master", *rest])


@dataclass(frozen=True)
class OwnResults(RatingSource):
    """Teams that only the user's files know. They start level, or from the results given with --history."""

    is_bundled = False

    def find(self, typed: str) -> str | None:
        return typed

    def team(self, typed: str) -> str:
        return typed

    def download(self, progress: DownloadProgress | None = None, competition: str = "") -> History:
        raise InputError(
            "No download knows these teams.",
            "Type the results, or add them to the pool's copy of the fixture list.",
        )

    @property
    def how_to_get_history(self) -> str:
        return "Name a file of earlier results with --history."


_GITHUB = "https://raw.githubusercontent.com"
MEN = Nations("men", "men's national teams", "international_results")
WOMEN = Nations("women", "women's national teams", "womens-international-results", ("China PR",))
CLUBS = Clubs("clubs", "clubs")
OWN_RESULTS = OwnResults("own", "teams rated from their own results")


def chosen_source(*, women: bool = False, clubs: bool = False) -> RatingSource:
    """The source that a command's flags, or a tournament file's keys, ask for."""
    if women and clubs:
        raise InputError("There are no ratings of women's clubs.", "Give their fixture list as a file.")
    if clubs:
        return CLUBS
    return WOMEN if women else MEN


def source_for(names: Collection[str], *, women: bool = False) -> RatingSource:
    """The source that knows most of these teams. A local league's Rangers and Wolves are not the famous ones."""
    candidates = [WOMEN] if women else [MEN, CLUBS]
    known = {source: sum(source.find(name) is not None for name in names) for source in candidates}
    best = max(candidates, key=known.__getitem__)
    return best if 2 * known[best] > len(names) else OWN_RESULTS


def _mirror() -> str:
    return os.environ.get(URL_VARIABLE, "").rstrip("/")


@cache
def _nations() -> Roster:
    return Roster(world_teams())


@cache
def _clubs() -> Roster:
    return Roster(list(all_clubs()))
