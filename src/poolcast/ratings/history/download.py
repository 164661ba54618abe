"""Downloading Mart Jürisoo's international results into the user's data folder."""

import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

from poolcast.files.errors import InputError
from poolcast.files.storage import write_atomically
from poolcast.files.text import MEGABYTE
from poolcast.ratings.history.reading import FILE_NAMES, read_history
from poolcast.ratings.history.records import History

SILENCE_SECONDS = 20.0
SECONDS_A_FILE = 300.0
MAX_BYTES = 30 * MEGABYTE
MIN_MATCHES = 1000
# Upstream corrections remove a few matches now and then.
MIN_SHARE_KEPT = 0.98
USUAL_GOALS_A_MATCH = 1.5, 6.0

Progress = Callable[[int, int | None], None]


def download_history(base_url: str, folder: Path, progress: Progress | None = None) -> History:
    """Replace the stored history, if the new one is sound.

    `progress` hears the bytes received of the file in hand, and its size where that is known.
    """
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch)
        try:
            for name in FILE_NAMES:
                write_atomically(draft / name, _fetch(f"{base_url}/{name}", progress))
            history = read_history(draft)
            _check(history, _stored(folder))
        except InputError as error:
            raise InputError.of(
                replace(
                    fault,
                    file=f"{base_url}/{fault.file.name}" if isinstance(fault.file, Path) else fault.file,
                    mend="Your data is as it was. Try `poolcast update` again later.",
                )
                for fault in error.faults
            ) from error
        # Results go last: newer scorers beside older results are harmless, should this be cut short.
        for name in reversed(FILE_NAMES):
            write_atomically(folder / name, (draft / name).read_bytes())
    return history


def _stored(folder: Path) -> History | None:
    try:
        return read_history(folder)
    except InputError:
        return None  # A missing or damaged copy must not block its own repair.


def _fetch(url: str, progress: Progress | None) -> bytes:
    import httpx

    content = bytearray()
    deadline = time.monotonic() + SECONDS_A_FILE
    try:
        with httpx.stream("GET", url, timeout=SILENCE_SECONDS, follow_redirects=True) as response:
            if not response.is_success:
                raise InputError(f"The server answered {response.status_code}.", file=url)
            size = response.headers.get("content-length", "")
            for chunk in response.iter_bytes():
                content += chunk
                if len(content) > MAX_BYTES:
                    raise InputError(f"It is over the limit of {MAX_BYTES / MEGABYTE:g} MB.", file=url)
                if time.monotonic() > deadline:
                    raise InputError("The download is too slow.", file=url)
                if progress:
                    progress(response.num_bytes_downloaded, int(size) if size.isdecimal() else None)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise InputError(f"The download failed: {str(error).rstrip('.')}.", file=url) from error
    return bytes(content)


def _check(new: History, old: History | None) -> None:
    needed = max(MIN_MATCHES, int(MIN_SHARE_KEPT * len(old)) if old else 0)
    if len(new) < needed:
        raise InputError(f"The download holds {len(new):,} matches, where at least {needed:,} are expected.")
    if old and new.last_match < old.last_match - timedelta(days=7):
        raise InputError(f"The download ends on {new.last_match}, before the data that you have.")
    if old and _goals_listed(new) < MIN_SHARE_KEPT * _goals_listed(old):
        raise InputError("The download lists far fewer scorers than the data that you have.")
    if new.last_match > date.today() + timedelta(days=2):
        raise InputError(f"The download holds a result from the future, {new.last_match}.")
    goals = new.goals.sum() / len(new)
    if not USUAL_GOALS_A_MATCH[0] <= goals <= USUAL_GOALS_A_MATCH[1]:
        raise InputError(f"The download has {goals:.1f} goals a match, which is not football.")


def _goals_listed(history: History) -> int:
    return sum(len(match.scorers) for match in history.matches)
