"""Where Poolcast's files live, and writing that either happens whole or not at all."""

import os
import uuid
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from poolcast.files.errors import InputError, suggest

_PACKAGE = Path(__file__).resolve().parents[1]
# The wheel carries contests/ and data/ inside the package; a checkout has them at its top.
_BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parents[1]
BUNDLED_DATA = _BUNDLED / "data"
BUNDLED_CONTESTS = _BUNDLED / "contests"


def user_data_folder() -> Path:
    from platformdirs import user_data_path

    return Path(os.environ.get("POOLCAST_HOME") or user_data_path("poolcast"))


def user_cache_folder() -> Path:
    from platformdirs import user_cache_path

    home = os.environ.get("POOLCAST_HOME")
    return Path(home, "cache") if home else user_cache_path("poolcast")


def bundled_names(folder: Path) -> list[str]:
    return sorted(path.stem for path in folder.glob("*.yaml"))


def find_yaml(name: str, what: str, folders: list[Path], beside: Path = Path()) -> Path:
    """The bundled file of that name, or else the user's file at that path."""
    bundled = {stem: folder / f"{stem}.yaml" for folder in folders for stem in bundled_names(folder)}
    if (stem := "-".join(name.lower().split())) in bundled:
        return bundled[stem]
    return users_file(name, what, bundled, beside)


def users_file(name: str, what: str, bundled: Iterable[str], beside: Path = Path()) -> Path:
    """For a name that is none of the `bundled`, but may be a slip for one."""
    if os.path.isfile(beside / name):  # noqa: PTH113 (Path.is_file raises on an overlong name)
        return beside / name
    mend = "Check the path." if Path(name).suffix else suggest(name, bundled)
    raise InputError(f"There is no {what} or file called '{name}'.", mend)


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace the file in one step, so that a kill or a full disk leaves the old one."""
    draft = path.parent / f".{path.name}.{uuid.uuid4().hex}.tmp"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(content.encode("utf-8") if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise InputError(f"Cannot write it: {error.strerror}.", "The file is as it was.", path) from error
    finally:
        with suppress(OSError):
            draft.unlink()
