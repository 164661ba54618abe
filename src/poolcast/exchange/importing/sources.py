"""From files, folders, zips and pasted text to sheets. Every file is either read or named."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from poolcast.exchange.importing.found import Findings
from poolcast.files.archives import unpacked
from poolcast.files.errors import InputError
from poolcast.files.reading import decoded, read_bytes
from poolcast.files.tables import TABLE_SUFFIXES, WORKBOOK_SUFFIXES, Sheet, parse_csv, parse_sheets
from poolcast.files.text import PASTED

_KINDS = "Poolcast reads xlsx, xls, ods, CSV, txt and zip."
_SYSTEM_FILES = ("thumbs.db", "desktop.ini")
_DEEPEST_FOLDER = 4
LISTS_SHEET = "Lists"
"""The hidden sheet of Poolcast's own form."""


class ImportSource(NamedTuple):
    """`text` is the whole of a source that may be a chat rather than a table."""

    path: Path
    sheets: list[Sheet]
    text: str = ""


def sources(given: Sequence[Path | str], findings: Findings) -> Iterator[ImportSource]:
    """A `str` is pasted text. What cannot be read goes to the findings."""
    for path in given:
        if isinstance(path, str):
            yield ImportSource(PASTED, [parse_csv(path, PASTED)], path)
        elif os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on an overlong name)
            files = list(_files_in(path, _DEEPEST_FOLDER))
            if not files:
                raise InputError("This folder holds no file.", "Check the path.", path)
            for file in files:
                yield from _listed_if_unreadable(file, None, findings)
        else:
            yield from _opened(path, read_bytes(path), findings)


def _is_hidden(name: str) -> bool:
    """A spreadsheet's lock file, or something that the system left."""
    return name.startswith(("~", ".", "__MACOSX")) or name.lower() in _SYSTEM_FILES


def _files_in(folder: Path, depth: int) -> Iterator[Path]:
    try:
        paths = sorted(path for path in folder.iterdir() if not _is_hidden(path.name))
    except OSError as error:
        raise InputError(f"Cannot read it: {error.strerror}.", "Check the path.", folder) from error
    for path in paths:
        if path.is_dir() and depth:
            yield from _files_in(path, depth - 1)
        else:
            yield path


def _listed_if_unreadable(path: Path, content: bytes | None, findings: Findings) -> list[ImportSource]:
    """`content` is given for a member of a zip."""
    suffixes = TABLE_SUFFIXES | {".zip"} if content is None else TABLE_SUFFIXES
    try:
        if path.suffix.lower() not in suffixes:
            raise InputError("This kind of file cannot be read.", _KINDS)
        return list(_opened(path, read_bytes(path) if content is None else content, findings))
    except InputError as error:
        findings.refuse_file(error, path)
        return []


def _opened(path: Path, content: bytes, findings: Findings) -> Iterator[ImportSource]:
    suffix = path.suffix.lower()
    if suffix == ".zip":
        for name, member in unpacked(content, path):
            parts = [part for part in PurePosixPath(name).parts if part not in ("/", "..")]
            if not any(map(_is_hidden, parts)):
                yield from _listed_if_unreadable(path.joinpath(*parts), member, findings)
    elif suffix in WORKBOOK_SUFFIXES | {".csv", ".tsv"}:
        yield ImportSource(path, parse_sheets(content, path))
        if suffix in WORKBOOK_SUFFIXES:
            _name_hidden_sheets(content, findings)
    else:
        text = decoded(content, path)
        yield ImportSource(path, [parse_csv(text, path)], text)


def _name_hidden_sheets(content: bytes, findings: Findings) -> None:
    from poolcast.files.workbook import hidden_sheets

    for name in hidden_sheets(content):
        if name != LISTS_SHEET:
            findings.pass_over(f"sheet {name}", "hidden")
