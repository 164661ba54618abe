"""Downloading Mart Jürisoo's international results into the user's data folder."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

from poolcast.files.errors import Fault, InputError
from poolcast.files.storage import write_atomically
from poolcast.now import today
from poolcast.ratings.fetching import at_its_address, connect, fetch, keeping_old_data
from poolcast.ratings.history.files import FILE_NAMES
from poolcast.ratings.history.reading import read_history
from poolcast.ratings.history.records import History
from poolcast.ratings.progress import DownloadProgress

MIN_MATCHES = 1000
# Upstream corrections remove a few matches now and then.
MIN_SHARE_KEPT = 0.98
DAYS_LOST = timedelta(days=7)
USUAL_GOALS_A_MATCH = 1.5, 6.0


def download_history(
    base_url: str, folder: Path, bundled_to: date, progress: DownloadProgress | None
) -> History:
    """Replace the history in `folder`, if the new one is sound and reaches the bundled ratings' last day."""

    def url_of(file: Path) -> str:
        return f"{base_url}/{file.name}"

    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch)
        with keeping_old_data(draft, url_of), connect() as client:
            for name in FILE_NAMES:
                write_atomically(draft / name, fetch(client, url_of(Path(name)), progress))
            history = read_history(draft, until=today() + timedelta(days=2))
            _check(history, _stored(folder), bundled_to)
        # Results go last: newer scorers beside older results are harmless, should this be cut short.
        for name in reversed(FILE_NAMES):
            write_atomically(folder / name, _without_faults(draft / name, history.skipped))
    return replace(history, skipped=tuple(at_its_address(fault, draft, url_of) for fault in history.skipped))


def _without_faults(file: Path, faults: Sequence[Fault]) -> bytes:
    faulty = {fault.line for fault in faults if fault.file == file}
    lines = file.read_bytes().splitlines(keepends=True)
    return b"".join(line for number, line in enumerate(lines, 1) if number not in faulty)


def _stored(folder: Path) -> History | None:
    try:
        return read_history(folder)
    except InputError:
        return None  # A missing or damaged copy must not block its own repair.


def _check(new: History, old: History | None, bundled_to: date) -> None:
    needed = max(MIN_MATCHES, int(MIN_SHARE_KEPT * len(old)) if old else 0)
    if len(new) < needed:
        raise InputError(f"The download holds {len(new):,} matches, where at least {needed:,} are expected.")
    if old and new.last_match < old.last_match - DAYS_LOST:
        raise InputError(f"The download ends on {new.last_match}, before the data that you have.")
    if new.last_match < bundled_to - DAYS_LOST:
        raise InputError(
            f"The download ends on {new.last_match}, but Poolcast's own ratings run to {bundled_to}."
        )
    if old and _goals_listed(new) < MIN_SHARE_KEPT * _goals_listed(old):
        raise InputError("The download lists far fewer scorers than the data that you have.")
    goals = new.goals.sum() / len(new)
    fewest, most = USUAL_GOALS_A_MATCH
    if not fewest <= goals <= most:
        raise InputError(f"The download has {goals:.1f} goals a match, which is not football.")


def _goals_listed(history: History) -> int:
    return sum(len(match.scorers) for match in history.matches)
