"""The user's key to football-data.org. It is kept with the downloads, and never in a pool or a message."""

import os
import re
from pathlib import Path

from poolcast.files.errors import InputError
from poolcast.files.reading import read_text
from poolcast.files.storage import user_data_folder, write_atomically

KEY_VARIABLE = "POOLCAST_FOOTBALL_DATA_KEY"
WHERE_FROM = "A free key comes by email from https://www.football-data.org/client/register"
_KEY = re.compile(r"[\w-]{4,100}", re.ASCII)


def stored_key() -> str | None:
    written = os.environ.get(KEY_VARIABLE) or (read_text(_key_file()) if _key_file().is_file() else "")
    return _checked(written) if written.strip() else None


def store_key(typed: str) -> str:
    """Keep the key or, given none, forget it. Returns what to tell the user."""
    path = _key_file()
    if not typed.strip():
        path.unlink(missing_ok=True)
        return "No key is kept. Club results come from openfootball, about weekly."
    key = _checked(typed)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write it: {error.strerror}.", file=path) from error
    write_atomically(path, key)
    return "The key is kept. Updates of club results now ask football-data.org too."


def _checked(written: str) -> str:
    key = written.strip()
    if not _KEY.fullmatch(key):
        raise InputError("That is not a key to football-data.org.", "Give only its letters and digits.")
    return key


def _key_file() -> Path:
    return user_data_folder() / "keys" / "football-data.txt"
