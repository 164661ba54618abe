"""A pool's folder: plain files, changed under a lock. A change happens whole or not at all, and can be undone."""

import json
import os
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from poolcast.files.errors import InputError
from poolcast.files.reading import read_bytes
from poolcast.files.storage import write_atomically
from poolcast.store.rows import StoredRow, read_rows, rows_text
from poolcast.store.spec import COLUMNS, FORMAT, SETTINGS, PoolSettings, read_settings
from poolcast.store.undo import UndoHistory

_LOCK_SECONDS = 30
# A change is drafted in one folder. Renaming it to the other commits it, and its files then move into place.
_DRAFT, _COMMITTED = ".draft", ".committed"
_DELETIONS = "deletions.json"


def is_pool(name: str | Path) -> bool:
    return os.path.isfile(Path(name) / SETTINGS)  # noqa: PTH113 (Path.is_file raises on an overlong name)


class PoolFolder:
    def __init__(self, path: Path) -> None:
        if not is_pool(path):
            raise InputError(f"'{path}' is not a pool folder.", "Make one with 'poolcast new'.")
        self.path = path
        self._history = UndoHistory(path)
        if (path / _COMMITTED).is_dir():
            with self.locked():
                pass  # Taking the lock waits for that change, or finishes it if its writer was killed.

    def file(self, name: str) -> Path | None:
        return self.path / name if (self.path / name).is_file() else None

    def content(self, name: str) -> bytes | None:
        path = self.file(name)
        return read_bytes(path) if path else None

    def settings(self) -> PoolSettings:
        return read_settings(self.path / SETTINGS)

    def odds_files(self) -> tuple[Path, ...]:
        return tuple(sorted(path for path in self.path.glob("odds*") if path.suffix in (".csv", ".xlsx")))

    @contextmanager
    def locked(self) -> Iterator[None]:
        from filelock import FileLock, Timeout

        try:
            with FileLock(self.path / ".lock", timeout=_LOCK_SECONDS):
                self._move_committed_into_place()
                shutil.rmtree(self.path / _DRAFT, ignore_errors=True)
                try:
                    yield
                finally:
                    shutil.rmtree(self.path / _DRAFT, ignore_errors=True)
        except Timeout as error:
            cause = "Another Poolcast is still writing to this pool."
            raise InputError(cause, "Try again.", self.path) from error
        except OSError as error:
            cause = f"Cannot write to it: {error.strerror}."
            raise InputError(cause, "Nothing was changed.", self.path) from error

    @contextmanager
    def changing(self, what: str) -> Iterator["Change"]:
        """One undo step. The block runs under the lock, so it sees every other writer's work."""
        with self.locked():
            change = Change(self, what)
            try:
                yield change
            except InputError as error:
                error.faults = [fault.elsewhere(change.draft) for fault in error.faults]
                raise
            if not change.written:
                return
            if change.settings().format < FORMAT:
                change.set(format=FORMAT)
            step, forgotten = self._history.recording(change.what, change.written)
            self._commit(step | dict.fromkeys(forgotten))

    def change_settings(self, what: str, edit: Callable[[PoolSettings], dict[str, Any]]) -> bool:
        with self.changing(what) as change:
            change.set(**edit(change.settings()))
        return bool(change.written)

    def forget_changes(self) -> None:
        with self.locked():
            self._commit(self._history.forgetting())

    def last_change(self) -> str | None:
        step = self._history.last()
        return step.what if step else None

    def undo(self) -> str:
        """Take back the last change, and say what it was."""
        with self.locked():
            if not (step := self._history.last()):
                raise InputError("There is nothing to undo.")
            self._commit(self._history.reverting(step))
        return step.what

    def _commit(self, files: Mapping[str, bytes | None]) -> None:
        """Commit the draft together with `files`, in which None deletes."""
        draft = self.path / _DRAFT
        for name, content in files.items():
            if content is not None:
                write_atomically(draft / name, content)
        write_atomically(draft / _DELETIONS, json.dumps([name for name in files if files[name] is None]))
        draft.rename(self.path / _COMMITTED)
        self._move_committed_into_place()

    def _move_committed_into_place(self) -> None:
        committed = self.path / _COMMITTED
        if not committed.is_dir():
            return
        deletions = committed / _DELETIONS
        if deletions.is_file():
            for name in json.loads(read_bytes(deletions)):
                if self.path.resolve() in (self.path / name).resolve().parents:
                    (self.path / name).unlink(missing_ok=True)
            deletions.unlink()
        for source in sorted(filter(Path.is_file, committed.rglob("*"))):
            target = self.path / source.relative_to(committed)
            target.parent.mkdir(exist_ok=True)
            source.replace(target)
        shutil.rmtree(committed)


class Change:
    """The folder as it will be. Whatever is read through it holds what has been written through it."""

    def __init__(self, folder: PoolFolder, what: str) -> None:
        self.folder = folder
        self.what = what
        """Completes the sentence 'Undone: …'."""
        self.written: dict[str, bytes] = {}
        self.draft = folder.path / _DRAFT

    def file(self, name: str) -> Path | None:
        return self.draft / name if name in self.written else self.folder.file(name)

    def write(self, name: str, content: str | bytes) -> None:
        encoded = content.encode() if isinstance(content, str) else content
        if name in self.written or encoded != self.folder.content(name):
            write_atomically(self.draft / name, encoded)
            self.written[name] = encoded

    def settings(self) -> PoolSettings:
        return read_settings(self.file(SETTINGS) or self.folder.path / SETTINGS)

    def set(self, **values: Any) -> None:
        """Change some keys of pool.yaml."""
        before = self.settings()
        if (after := before.model_copy(update=values)) != before:
            self.write(SETTINGS, after.text())

    def rows(self, name: str) -> list[StoredRow]:
        path = self.file(name)
        return list(read_rows(path, COLUMNS[name]).values()) if path else []

    def write_rows(self, name: str, rows: list[StoredRow]) -> None:
        if rows or self.file(name):
            self.write(name, rows_text(rows, COLUMNS[name]))

    def drop_rows(self, name: str, drops: Callable[[StoredRow], bool]) -> None:
        rows = self.rows(name)
        if len(kept := [row for row in rows if not drops(row)]) < len(rows):
            self.write_rows(name, kept)
