"""Text that is pasted into the terminal, or piped in."""

import sys

from poolcast.files.reading import MAX_FILE_BYTES, decoded, read_stream
from poolcast.files.text import PASTED


def pasted(what: str, limit: int = MAX_FILE_BYTES) -> str:
    if sys.stdin.isatty():
        print(f"Paste {what}, then press Enter and Ctrl+D (on Windows, Ctrl+Z and Enter).", file=sys.stderr)
    return decoded(read_stream(sys.stdin.buffer, PASTED, limit), PASTED)
