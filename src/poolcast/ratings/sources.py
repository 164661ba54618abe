"""Rating sources: each is a population of teams, with its names, its history and where that is downloaded."""

import os
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path

from poolcast.files.errors import InputError
from poolcast.files.storage import user_data_folder
from poolcast.ratings.history import History, history_files, read_history
from poolcast.ratings.history.download import Progress, download_history
from poolcast.ratings.history.reading import RESULTS
from poolcast.teams import Roster, world_teams

GET_A_HISTORY = "Run `poolcast update` to download it, or name a file or folder with --history."
URL_VARIABLE = "POOLCAST_HISTORY_URL"
"""Names another place that serves the same files."""


@dataclass(frozen=True)
class RatingSource(ABC):
    id: str
    """Names its tuned settings, its bundled ratings and its folder of downloads."""
    title: str
    url: str

    @abstractmethod
    def team(self, typed: str) -> str:
        """The usual name of one of its teams. Raises UnknownTeamError for any other."""

    @abstractmethod
    def files(self, path: Path) -> list[Path]:
        """Those that the history at `path` is read from."""

    @abstractmethod
    def read(self, path: Path) -> History: ...

    @abstractmethod
    def downloaded(self) -> Path | None:
        """The folder of its downloaded history, if there is one."""

    @abstractmethod
    def download(self, progress: Progress | None = None) -> History:
        """Replace the downloaded history, if the new one is sound."""

    def open(self, history: History | Path | None) -> History:
        """The history given, the one at that path, or else the downloaded one."""
        if isinstance(history, History):
            return history
        if path := history or self.downloaded():
            return self.read(path)
        raise InputError("This needs the match history.", GET_A_HISTORY)

    @property
    def folder(self) -> Path:
        return user_data_folder() / "history" / self.id

    @property
    def base_url(self) -> str:
        return (os.environ.get(URL_VARIABLE) or self.url).rstrip("/")


@dataclass(frozen=True)
class Nations(RatingSource):
    """National teams, from Mart Jürisoo's results."""

    kept_spellings: tuple[str, ...] = ()
    """Names that this history uses in place of the usual one. They are kept as typed."""

    def team(self, typed: str) -> str:
        return typed if typed in self.kept_spellings else Roster(world_teams()).team(typed)

    def files(self, path: Path) -> list[Path]:
        return list(history_files(path).values())

    def read(self, path: Path) -> History:
        return read_history(path)

    def downloaded(self) -> Path | None:
        return self.folder if (self.folder / RESULTS).is_file() else None

    def download(self, progress: Progress | None = None) -> History:
        return download_history(self.base_url, self.folder, progress)


_JURISOO = "https://raw.githubusercontent.com/martj42"
MEN = Nations("men", "men's national teams", f"{_JURISOO}/international_results/master")
WOMEN = Nations(
    "women", "women's national teams", f"{_JURISOO}/womens-international-results/master", ("China PR",)
)


def chosen_source(*, women: bool = False) -> RatingSource:
    """The source that a command's flags, or a tournament file's keys, ask for."""
    return WOMEN if women else MEN
