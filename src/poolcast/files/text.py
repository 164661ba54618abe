"""Text made comparable, or safe to show."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path

PASTED = Path("pasted text")
"""What messages call text that came from no file."""

_PLAIN_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ð": "d", "đ": "d", "ł": "l", "ı": "i"})
_CONTROLS = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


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


def printable(text: str) -> str:
    """The text without the characters that would steer a terminal."""
    return _CONTROLS.sub("", text)


@lru_cache(maxsize=8192)
def tidy(text: str) -> str:
    """One printable line with single spaces."""
    return unicodedata.normalize("NFC", " ".join(printable(text).split()))
