"""Zip archives, opened only if what they unpack to is within the limit."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from poolcast.files.errors import InputError
from poolcast.files.reading import MEGABYTE

MAX_UNPACKED_BYTES = 200 * MEGABYTE


def unpacked(content: bytes, path: Path) -> Iterator[tuple[str, bytes]]:
    """The name and content of each file in the archive."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES // MEGABYTE
            raise InputError(f"It unpacks to over {limit} MB.", "Is it the right file?", path)
        for member in archive.infolist():
            if not member.is_dir():
                yield member.filename, archive.read(member)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise InputError("This is not a readable workbook or archive.", "Save it again.", path) from error
