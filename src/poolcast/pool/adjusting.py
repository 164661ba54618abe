"""Changing what a workspace assumes. A pool stores the change; a bare contest keeps it in its options."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from poolcast.files.errors import InputError
from poolcast.files.storage import write_atomically
from poolcast.files.text import read_bytes, read_text, tidy
from poolcast.files.values import parse_number
from poolcast.pool.folder import RULEBOOK, PoolSettings
from poolcast.pool.importing.collector import checked_name
from poolcast.pool.options import MAX_RIVALS, Options
from poolcast.pool.workspace import Workspace


def rivals_typed(text: str) -> int:
    if not (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= MAX_RIVALS):
        raise InputError(f"Give a whole number from 1 to {MAX_RIVALS:,}.")
    return int(text)


def _tried(workspace: Workspace, **asked: Any) -> Options:
    """The options with a change that has been seen to work."""
    options = replace(workspace.options, **asked)
    forecast = Workspace(workspace.name, options).plain_forecast()
    forecast.strengths, forecast.race  # noqa: B018
    return options


def _kept(workspace: Workspace, options: Options, edit: Callable[[PoolSettings], dict[str, Any]]) -> Options:
    if not workspace.folder:
        return options
    workspace.folder.change_settings("a change of settings", edit)
    return workspace.options


def set_plainly(workspace: Workspace, **asked: Any) -> Options:
    """For the settings that are one value: me, rivals, local_team and model."""
    if "me" in asked:
        asked["me"] = checked_name(tidy(asked["me"]))
    options = _kept(workspace, _tried(workspace, **asked), lambda _: asked)
    # What the pool now stores must not be overridden by an option given earlier.
    unset: dict[str, Any] = dict.fromkeys(asked if workspace.folder else ())
    return replace(options, **unset)


def shift_team(workspace: Workspace, team: str, typed: str) -> Options:
    points = parse_number(typed)

    def edit(settings: PoolSettings) -> dict[str, Any]:
        others = {own: by for own, by in settings.shifts.items() if workspace.whole.roster.team(own) != team}
        return {"shifts": others | ({team: points} if points else {})}

    return _kept(workspace, _tried(workspace, shifts=(*workspace.options.shifts, f"{team}={points}")), edit)


def strike_out(workspace: Workspace, player: str) -> Options:
    options = _tried(workspace, absent=(*workspace.options.absent, player))
    return _kept(workspace, options, lambda settings: {"absent": [*settings.absent, player]})


def add_odds(workspace: Workspace, path: Path) -> Options:
    options = _tried(workspace, odds=(*workspace.options.odds, path))
    if not workspace.folder:
        return options
    suffix = ".xlsx" if path.suffix.lower().startswith(".xls") else ".csv"
    names = (workspace.folder.path / f"odds-{number:02}{suffix}" for number in range(1, 1000))
    write_atomically(next(own for own in names if not own.exists()), read_bytes(path))
    return workspace.options


def rewrite_rulebook(workspace: Workspace, before: str, text: str) -> None:
    """Replace a pool's rulebook, if the new one is sound and nobody else has changed the old."""
    folder = workspace.require_folder()
    with TemporaryDirectory() as scratch:
        for path in folder.path.glob("*.yaml"):
            write_atomically(Path(scratch, path.name), text if path.name == RULEBOOK else read_bytes(path))
        try:
            Workspace(scratch, Options(history=workspace.options.history)).contest  # noqa: B018
        except InputError as error:
            raise InputError.of(replace(fault, file=None) for fault in error.faults) from error

    def edit() -> str:
        if read_text(folder.path / RULEBOOK) != before:
            raise InputError("The rulebook has been changed elsewhere since you opened it.", "Open it again.")
        return text

    folder.change(RULEBOOK, "a change of the rules", edit)
