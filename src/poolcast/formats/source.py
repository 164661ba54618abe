"""A tournament file merged with the formats that it builds on."""

import re
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path

from poolcast.files.documents import Document, Trail, read_document
from poolcast.files.errors import Faults, InputError, located
from poolcast.files.storage import BUNDLED_DATA, find_yaml
from poolcast.formats.spec import MatchSpec, TournamentSpec

TOURNAMENTS = BUNDLED_DATA / "tournaments"
FORMATS = TOURNAMENTS / "formats"
COMPETITIONS = TOURNAMENTS / "competitions"
BUNDLED_FOLDERS = [FORMATS, TOURNAMENTS, COMPETITIONS]
_MOST_FILES = 12
_SEASONS = re.compile(r"(?:(from|to) )?(\d{4}-\d\d)")


@dataclass
class TournamentSource:
    """The merged keys, and the file that each came from."""

    path: Path
    spec: TournamentSpec = field(default_factory=TournamentSpec)
    faults: Faults = field(default_factory=Faults)
    club_competition: str | None = None
    """The id of the bundled club competition whose rules it builds on."""
    omits_knockouts: bool = False
    """Whether its fixture list ends in knockouts for which there is no bracket."""
    takes_local_zone: bool = False
    """Whether its kick-off times are taken to be this computer's, since nothing gives a zone."""
    _origins: dict[str, tuple[Document, Trail]] = field(default_factory=dict)
    _match_origins: list[tuple[Path | str, int | None]] = field(default_factory=list)
    _files_read: int = 0

    @classmethod
    def read(cls, path: Path, season: str | None = None) -> "TournamentSource":
        source = cls(path)
        source.set(season=season)
        source.merge(path)
        return source

    def set(self, **keys: object) -> None:
        self.spec = self.spec.model_copy(update=keys)

    def merge(self, path: Path) -> None:
        """Lay a file over what is there: first its formats, then its own keys, then those for the season."""
        document = read_document(path)
        spec = document.parse(TournamentSpec)
        self.set(season=self.spec.season or spec.season)
        if path.parent == COMPETITIONS:
            self.club_competition = path.stem
        for name in spec.format:
            with located(path, document.line("format")):
                self._files_read += 1
                if self._files_read > _MOST_FILES:
                    raise InputError("The formats build on each other without end.", "Remove the loop.")
                base = find_yaml(name, "format", BUNDLED_FOLDERS, path.parent)
            self.merge(base)
        self._lay(spec, document, ())
        for seasons, special in spec.seasons.items():
            with located(path, document.line("seasons", seasons)):
                if _covers(seasons, self.spec.season):
                    self._lay(special, document, ("seasons", seasons))

    def _lay(self, spec: TournamentSpec, document: Document, trail: Trail) -> None:
        given = {key: getattr(spec, key) for key in spec.model_fields_set - {"season"}}
        if "thirds" in given:
            given["thirds"] = self.spec.thirds.model_copy(update=spec.thirds.model_dump(exclude_unset=True))
        if trail and "assumed" in given:
            given["assumed"] = [*self.spec.assumed, *spec.assumed]
        if "tie_breaks" in given and not trail:
            given["tie_breaks_assumed"] = spec.tie_breaks_assumed
        self.set(**given)
        self._origins |= dict.fromkeys(given, (document, trail))

    def list_matches(self, matches: Sequence[tuple[MatchSpec, int | None]], origin: Path | str) -> None:
        """Take the matches from somewhere else, each with its line there."""
        self.set(matches=[match for match, _ in matches])
        self._match_origins = [(origin, line) for _, line in matches]

    def gives(self, key: str) -> bool:
        return key in self._origins

    def folder_of(self, key: str) -> Path:
        """Where the file stands that gave a key."""
        document, _ = self._origins[key]
        return document.path.parent

    def checking(self, key: str, *trail: str | int) -> AbstractContextManager[None]:
        """Collect a fault with the file and line of a key."""
        if key == "matches" and trail and self._match_origins:
            return self.faults.at(*self._match_origins[int(trail[0])])
        if key not in self._origins:
            return self.faults.at(self.path, 1)
        document, start = self._origins[key]
        return document.checking(self.faults, *start, key, *trail)

    @property
    def awaits_draw(self) -> bool:
        return bool(self.spec.groups) and not any(self.spec.groups.values())


def _covers(seasons: str, season: str | None) -> bool:
    """Whether `2023-24`, `from 2023-24` or `to 2023-24` holds a season. Without one, the latest rules apply."""
    if not (found := _SEASONS.fullmatch(seasons)):
        raise InputError(f"'{seasons}' does not name seasons.", "Write 2023-24, from 2023-24 or to 2023-24.")
    if season is None:
        return found[1] == "from"
    return season == found[2] or found[1] == ("from" if season > found[2] else "to")
