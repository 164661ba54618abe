"""The pools that the user opened lately."""

from contextlib import suppress
from pathlib import Path

from poolcast.files.errors import InputError
from poolcast.files.storage import user_data_folder, write_atomically

_KEPT = 8


def recent_pools() -> list[Path]:
    with suppress(OSError, ValueError):
        lines = (user_data_folder() / "recent.txt").read_text(encoding="utf-8").splitlines()
        return [Path(line) for line in lines if (Path(line) / "pool.yaml").is_file()]
    return []


def remember_pool(path: Path) -> None:
    pools = list(dict.fromkeys([path.resolve(), *recent_pools()]))[:_KEPT]
    with suppress(InputError, UnicodeError):  # The list is only a convenience.
        write_atomically(user_data_folder() / "recent.txt", "".join(f"{pool}\n" for pool in pools))
