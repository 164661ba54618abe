"""The last changes to a pool, each with the files as they were before it."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from poolcast.files.errors import InputError
from poolcast.files.reading import MEGABYTE, read_bytes

_FOLDER = ".undo"
_STEPS_KEPT = 50
_LARGEST_STEP = 400 * MEGABYTE
# Latin-1 maps bytes to text one for one, so an old file comes back exactly, whatever its encoding.
_BYTES_AS_TEXT = "latin-1"


class Replaced(NamedTuple):
    name: str
    before: bytes | None
    digest_after: str


class UndoStep(NamedTuple):
    record: Path
    what: str
    files: list[Replaced]


class UndoHistory:
    """Writes nothing itself. It gives files by their names within the pool, for the folder to commit."""

    def __init__(self, pool: Path) -> None:
        self._pool = pool

    def recording(self, what: str, written: Mapping[str, bytes]) -> tuple[dict[str, bytes], list[str]]:
        """The record of a change that is about to be made, and the old records that make way for it."""
        records = self._records()
        number = int(records[-1].stem) + 1 if records else 1
        files = [
            {
                "file": name,
                "before": None if (before := self._content(name)) is None else before.decode(_BYTES_AS_TEXT),
                "after": _digest(after),
            }
            for name, after in written.items()
        ]
        record = {f"{_FOLDER}/{number:08}.json": json.dumps({"what": what, "files": files}).encode()}
        return record, [f"{_FOLDER}/{old.name}" for old in records[: 1 - _STEPS_KEPT]]

    def last(self) -> UndoStep | None:
        """The last change that is still in force."""
        for record in reversed(self._records()):
            with suppress(ValueError, KeyError, TypeError, AttributeError):
                step = _read_step(record)
                if any(self._content(file.name) != file.before for file in step.files):
                    return step
        return None

    def reverting(self, step: UndoStep) -> dict[str, bytes | None]:
        """The files that take a step back; None for one to delete."""
        for file in step.files:
            now = self._content(file.name)
            if now not in (None, file.before) and _digest(now or b"") != file.digest_after:
                cause = "It has been edited since, and undoing would lose that edit."
                raise InputError(cause, "Correct it by hand.", self._pool / file.name)
        spent = [f"{_FOLDER}/{record.name}" for record in self._records() if record >= step.record]
        return {file.name: file.before for file in step.files} | dict.fromkeys(spent)

    def forgetting(self) -> dict[str, None]:
        """The files to delete, so that nothing can be taken back."""
        return dict.fromkeys(f"{_FOLDER}/{record.name}" for record in self._records())

    def _records(self) -> list[Path]:
        return sorted(path for path in (self._pool / _FOLDER).glob("*.json") if path.stem.isdecimal())

    def _content(self, name: str) -> bytes | None:
        path = self._pool / name
        return read_bytes(path) if path.is_file() else None


def _read_step(record: Path) -> UndoStep:
    stored = json.loads(read_bytes(record, _LARGEST_STEP))
    files = [
        Replaced(
            file["file"],
            None if file["before"] is None else file["before"].encode(_BYTES_AS_TEXT),
            file["after"],
        )
        for file in stored.get("files", [stored])  # A step of format 1 is about one file.
    ]
    if any(Path(file.name).name != file.name or file.name.startswith(".") for file in files):
        raise ValueError("The step names a file outside the pool.")
    return UndoStep(record, str(stored["what"]), files)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
