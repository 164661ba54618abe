"""A tournament file merged with the formats that it builds on."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path

from poolcast.files.documents import Document, read_document
from poolcast.files.errors import Faults, InputError, located
from poolcast.files.storage import BUNDLED_DATA, find_yaml
from poolcast.formats.spec import TournamentSpec

TOURNAMENTS = BUNDLED_DATA / "tournaments"
FORMATS = TOURNAMENTS / "formats"
_MOST_FILES = 12


@dataclass
class Source:
    """The merged keys, and the file that each came from."""

    path: Path
    spec: TournamentSpec = field(default_factory=TournamentSpec)
    faults: Faults = field(default_factory=Faults)
    _documents: dict[str, Document] = field(default_factory=dict)
    _files_read: int = 0

    @classmethod
    def read(cls, path: Path) -> "Source":
        source = cls(path)
        source._merge(read_document(path))
        return source

    def _merge(self, document: Document) -> None:
        own = document.parse(TournamentSpec)
        for name in own.format:
            with located(document.path, document.line("format")):
                self._files_read += 1
                if self._files_read > _MOST_FILES:
                    raise InputError("The formats build on each other without end.", "Remove the loop.")
                base = find_yaml(name, "format", [FORMATS, TOURNAMENTS], document.path.parent)
            self._merge(read_document(base))
        given = {key: getattr(own, key) for key in own.model_fields_set}
        if "thirds" in given:
            given["thirds"] = self.spec.thirds.model_copy(update=own.thirds.model_dump(exclude_unset=True))
        self.spec = self.spec.model_copy(update=given)
        self._documents |= dict.fromkeys(given, document)

    def checking(self, key: str, *trail: str | int) -> AbstractContextManager[None]:
        """Collect a fault with the file and line of a key."""
        if document := self._documents.get(key):
            return document.checking(self.faults, key, *trail)
        return self.faults.at(self.path, 1)

    @property
    def awaits_draw(self) -> bool:
        return bool(self.spec.groups) and not any(self.spec.groups.values())
