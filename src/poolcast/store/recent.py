"""The pools that the user opened lately."""

from contextlib import suppress
from pathlib import Path

from poolcast.files.errors import InputError
from poolcast.files.storage import user_data_folder, write_atomically
from poolcast.store.folder import is_pool

_FILE = "recent.txt"
_KEPT = 8


def recent_pools() -> list[Path]:
    with suppress(OSError, ValueError):
        lines = (user_data_folder() / _FILE).read_text(encoding="utf-8").splitlines()
        return [Path(line) for line in lines if is_pool(line)]
    return []


def remember_pool(path: Path) -> None:
    pools = list(dict.fromkeys([path.resolve(), *recent_pools()]))[:_KEPT]
    with suppress(InputError, UnicodeError):  # The list is only a convenience.
        write_atomically(user_data_folder() / _FILE, "".join(f"{pool}\n" for pool in pools))
