"""Bytes to text, and text made comparable or safe to show."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

from poolcast.files.errors import InputError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 50 * MEGABYTE
PASTED = Path("pasted text")
"""What messages call text that came from no file."""

_PLAIN_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ð": "d", "đ": "d", "ł": "l", "ı": "i"})
_CONTROLS = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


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


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """Lower-case words without accents or punctuation, for comparing what people type."""
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(_PLAIN_LETTERS)
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W_]+", bare))


def squashed(text: str) -> str:
    """Folded, and without spaces either."""
    return fold(text).replace(" ", "")


def keyword(text: str) -> str:
    """`Quarter-final` as `quarter_final`."""
    return fold(text).replace(" ", "_")


def counted(count: int, one: str, several: str = "") -> str:
    return f"{count:,} {one if count == 1 else several or one + 's'}"


def in_words(names: Iterable[str]) -> str:
    """`Spain, Japan and Ghana`."""
    *first, last = names
    return f"{', '.join(first)} and {last}" if first else last


def printable(text: str) -> str:
    """The text without the characters that would steer a terminal."""
    return _CONTROLS.sub("", text)


@lru_cache(maxsize=8192)
def tidy(text: str) -> str:
    """One printable line with single spaces."""
    return unicodedata.normalize("NFC", " ".join(printable(text).split()))


def cut_short(texts: Sequence[str], most: int, rest: str = "and {:,} more") -> list[str]:
    """The first `most`, and then `rest` with the number of the others, if there are any."""
    others = len(texts) - most
    return [*texts[:most], rest.format(others)] if others > 0 else list(texts)


def some_of(names: Sequence[str], most: int = 10) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def ordinal(number: int) -> str:
    """`1st`, `12th`, `23rd`."""
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if 11 <= number % 100 <= 13 else ending}"
