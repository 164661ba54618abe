"""Changing what a snapshot assumes. A pool stores the change; a bare contest keeps it in its options."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from poolcast.exchange.contestant_names import name_typed
from poolcast.files.errors import InputError
from poolcast.files.reading import read_bytes
from poolcast.files.tables import WORKBOOK_SUFFIXES
from poolcast.files.values import day_in_name, parse_number
from poolcast.forecast.odds import EVENING
from poolcast.now import today
from poolcast.ratings.squads.tables import read_squad_tables, squad_tables_text
from poolcast.store.options import MAX_RIVALS, Options
from poolcast.store.snapshot import Snapshot
from poolcast.store.spec import SQUADS, PoolSettings


def rivals_typed(text: str) -> int:
    if not (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= MAX_RIVALS):
        raise InputError(f"Give a whole number from 1 to {MAX_RIVALS:,}.")
    return int(text)


def _tried(snapshot: Snapshot, **asked: Any) -> Options:
    """The options with a change that has been seen to work."""
    options = replace(snapshot.options, **asked)
    Snapshot.open(snapshot.name, options).plain_forecast().validate()
    return options


def _kept(snapshot: Snapshot, options: Options, edit: Callable[[PoolSettings], dict[str, Any]]) -> Options:
    if not snapshot.folder:
        return options
    snapshot.folder.change_settings("a change of settings", edit)
    return snapshot.options


def set_values(snapshot: Snapshot, **asked: Any) -> Options:
    """For the settings that are one value: me, rivals, local_team and model."""
    if "me" in asked:
        asked["me"] = name_typed(asked["me"])
    options = _kept(snapshot, _tried(snapshot, **asked), lambda _: asked)
    # What the pool now stores must not be overridden by an option given earlier.
    unset: dict[str, Any] = dict.fromkeys(asked if snapshot.folder else ())
    return replace(options, **unset)


def shift_team(snapshot: Snapshot, team: str, typed: str) -> Options:
    points = parse_number(typed)

    def edit(settings: PoolSettings) -> dict[str, Any]:
        others = {
            other: by for other, by in settings.shifts.items() if snapshot.whole.roster.team(other) != team
        }
        return {"shifts": others | ({team: points} if points else {})}

    return _kept(snapshot, _tried(snapshot, shifts=(*snapshot.options.shifts, f"{team}={points}")), edit)


def strike_out(snapshot: Snapshot, player: str) -> Options:
    options = _tried(snapshot, absent=(*snapshot.options.absent, player))
    return _kept(snapshot, options, lambda settings: {"absent": [*settings.absent, player]})


def add_odds(snapshot: Snapshot, path: Path) -> Options:
    options = _tried(snapshot, odds=(*snapshot.options.odds, path))
    if not snapshot.folder:
        return options
    suffix = ".xlsx" if path.suffix.lower() in WORKBOOK_SUFFIXES else ".csv"
    # The name dates the rows that have no date of their own.
    day = min(filter(None, (day_in_name(path), snapshot.day or today())))
    evening = EVENING if day in snapshot.forecast.tournament.match_days else ""
    names = (f"odds-{day}{evening}-{number:02}{suffix}" for number in count(1))
    with snapshot.folder.changing("the added odds") as change:
        change.write(next(name for name in names if not change.file(name)), read_bytes(path))
    return snapshot.options


def add_squads(snapshot: Snapshot, path: Path) -> Options:
    """A pool keeps its earlier tables too, for replays. An undated one is of the day on which it came."""
    options = _tried(snapshot, squads=path)
    if not snapshot.folder:
        return options
    day = snapshot.day or today()
    added = [replace(table, day=table.day or day) for table in read_squad_tables(path, str)]
    with snapshot.folder.changing("the added squads") as change:
        stored = change.file(SQUADS)
        earlier = read_squad_tables(stored, str) if stored else []
        change.write(SQUADS, squad_tables_text({table.day: table for table in (*earlier, *added)}.values()))
    return replace(snapshot.options, squads=None)
