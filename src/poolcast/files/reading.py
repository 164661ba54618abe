"""A file's bytes, up to a limit, and the text that they hold."""

import math
from pathlib import Path
from typing import BinaryIO

from poolcast.files.errors import InputError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 50 * MEGABYTE


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            return read_stream(file, path, limit)
    except OSError as error:
        raise InputError(f"Cannot read it: {error.strerror}.", "Check the path.", path) from error


def read_stream(stream: BinaryIO, path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    content = stream.read(limit + 1)
    if len(content) > limit:
        raise InputError(f"It is over the limit of {limit / MEGABYTE:g} MB.", "Is it the right file?", path)
    return content


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    return decoded(read_bytes(path, limit), path)


def decoded(content: bytes, path: Path) -> str:
    from charset_normalizer import from_bytes

    # With a sample of one character, the first encoding that fits wins. Longer ones take flags for noise.
    reading = from_bytes(
        content,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    if reading is None:
        raise InputError("This is not a text file.", "Save it as UTF-8 text.", path)
    return str(reading)
