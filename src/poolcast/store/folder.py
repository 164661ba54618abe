"""A pool's folder: plain files, changed one at a time under a lock, each change undoable."""

import hashlib
import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from poolcast.files.documents import Number, Spec, Words, read_document, yaml_text
from poolcast.files.errors import InputError
from poolcast.files.storage import write_atomically
from poolcast.files.tables import csv_text, read_sheets
from poolcast.files.text import fold, read_bytes
from poolcast.store.options import MAX_RIVALS

FORMAT = 1
SETTINGS, RULEBOOK, ENTRIES, RESULTS = "pool.yaml", "rulebook.yaml", "entries.csv", "results.csv"
MATCH_FORECASTS, STAGE_FORECASTS = "forecasts.csv", "stage-forecasts.csv"
COLUMNS = {ENTRIES: ("contestant", "question", "pick"), RESULTS: ("date", "question", "answer", "source")}
_UNDO_STEPS = 50
_LOCK_SECONDS = 30
_SETTINGS_HEADER = "# Poolcast rewrites this file, so comments do not last. You may edit its values.\n"


class Void(Spec):
    contestant: str
    question: str


class PoolSettings(Spec):
    format: int
    me: str = "You"
    rivals: Annotated[int, Field(ge=1, le=MAX_RIVALS)] | None = None
    local_team: str | None = None
    model: str | None = None
    shifts: dict[str, Number] = {}
    absent: Words = []
    aliases: dict[str, str] = {}
    pins: list[str] = []
    void: list[Void] = []
    demo: bool = False


def is_pool(name: str | Path) -> bool:
    return os.path.isfile(Path(name) / SETTINGS)  # noqa: PTH113 (Path.is_file raises on an overlong name)


def settings_text(settings: PoolSettings) -> str:
    return _SETTINGS_HEADER + yaml_text(
        settings.model_dump(exclude_none=True, exclude={"demo"} if not settings.demo else None)
    )


class PoolFolder:
    def __init__(self, path: Path) -> None:
        if not is_pool(path):
            raise InputError(f"'{path}' is not a pool folder.", "Make one with 'poolcast new'.")
        self.path, self._history = path, path / ".undo"

    def file(self, name: str) -> Path | None:
        return self.path / name if (self.path / name).is_file() else None

    def settings(self) -> PoolSettings:
        document = read_document(self.path / SETTINGS)
        version = document.content.get("format") if isinstance(document.content, dict) else None
        if isinstance(version, str) and version != str(FORMAT):
            cause = f"This pool has format {version}, and this Poolcast reads format {FORMAT}."
            raise InputError(cause, "Upgrade Poolcast.", document.path, document.line("format"))
        return document.parse(PoolSettings)

    def odds_files(self) -> tuple[Path, ...]:
        return tuple(sorted(path for path in self.path.glob("odds*") if path.suffix in (".csv", ".xlsx")))

    @contextmanager
    def locked(self) -> Iterator[None]:
        from filelock import FileLock, Timeout

        try:
            lock = FileLock(self.path / ".lock", timeout=_LOCK_SECONDS).acquire()
        except Timeout as error:
            raise InputError(
                "Another Poolcast is still writing to this pool.", "Try again.", self.path
            ) from error
        except OSError as error:
            raise InputError(
                f"Cannot write to it: {error.strerror}.", "Nothing was changed.", self.path
            ) from error
        with lock:
            yield

    def change(self, name: str, what: str, edit: Callable[[], str]) -> bool:
        """Replace a file with `edit()`, which runs under the lock and so sees every other writer's work."""
        path = self.path / name
        with self.locked():
            before, after = read_bytes(path) if path.is_file() else None, edit().encode()
            if after == before:
                return False
            steps = self._steps()
            # Latin-1 maps bytes to text one for one, so the old file comes back exactly, whatever its encoding.
            step = {
                "file": name,
                "what": what,
                "before": before and before.decode("latin-1"),
                "after": _digest(after),
            }
            record = self._history / f"{int(steps[-1].stem) + 1 if steps else 1:08}.json"
            write_atomically(record, json.dumps(step))
            write_atomically(path, after)
            for old in steps[:-_UNDO_STEPS]:
                old.unlink()
        return True

    def change_settings(self, what: str, edit: Callable[[PoolSettings], dict[str, Any]]) -> bool:
        def text() -> str:
            settings = self.settings()
            return settings_text(settings.model_copy(update=edit(settings)))

        return self.change(SETTINGS, what, text)

    def change_rows(
        self, name: str, what: str, edit: Callable[[list[list[str]]], Sequence[Sequence[str]]]
    ) -> bool:
        """`edit` gets and gives rows that start with the file's own columns; any that a user added follow."""

        def text() -> str:
            columns, rows = list(COLUMNS[name]), []
            for sheet in read_sheets(self.path / name) if self.file(name) else ():
                header = next(
                    (row.cells for row in sheet.rows if fold(columns[1]) in map(fold, row.cells)), []
                )
                columns += [cell for cell in header if cell and fold(cell) not in columns]
                table = sheet.table(columns[:3], columns[3:])
                if sheet.rows and not table:
                    raise InputError(
                        "Poolcast cannot add to it in this layout.",
                        f"It needs the columns {', '.join(COLUMNS[name])}.",
                        sheet.path,
                        1,
                    )
                rows = [row.cells for row in table.rows] if table else []
            return csv_text(columns, ([*row, *[""] * (len(columns) - len(row))] for row in edit(rows)))

        return self.change(name, what, text)

    def _steps(self) -> list[Path]:
        return sorted(path for path in self._history.glob("*.json") if path.stem.isdecimal())

    def _last_step(self) -> tuple[Path, dict[str, Any]] | None:
        for record in reversed(self._steps()):
            with suppress(ValueError, KeyError, TypeError, AttributeError):
                step = json.loads(read_bytes(record, 400_000_000))
                if step["file"] in (SETTINGS, RULEBOOK, ENTRIES, RESULTS) and isinstance(step["what"], str):
                    step["before"] = step["before"] and step["before"].encode("latin-1")
                    path = self.path / step["file"]
                    step["now"] = read_bytes(path) if path.is_file() else None
                    if (
                        step["now"] != step["before"]
                    ):  # Otherwise the change was cut short before it took effect.
                        return record, step
        return None

    def last_change(self) -> str | None:
        last = self._last_step()
        return last and str(last[1]["what"])

    def undo(self) -> str:
        """Take back the last change, and say what it was."""
        with self.locked():
            if not (last := self._last_step()):
                raise InputError("There is nothing to undo.")
            record, step = last
            path = self.path / step["file"]
            if step["now"] is not None and _digest(step["now"]) != step.get("after"):
                raise InputError(
                    "It has been edited since, and undoing would lose that edit.", "Correct it by hand.", path
                )
            if step["before"] is None:
                path.unlink()
            else:
                write_atomically(path, step["before"])
            for own in self._steps():
                if own >= record:
                    own.unlink()
            return str(step["what"])


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
