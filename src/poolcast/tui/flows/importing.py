"""Reading the contestants' entries, or a leaderboard, from a file or from pasted text."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Button

from poolcast.actions.import_queries import Query, next_query, what_to_change
from poolcast.actions.import_replies import ImportReplies
from poolcast.actions.importing import Import
from poolcast.files.errors import InputError
from poolcast.store.snapshot import Snapshot
from poolcast.tui.dialogs import AskPath, Compose, Notice, Preview, fault_lines
from poolcast.tui.flow import A_POOL, flow
from poolcast.tui.flows.days import choose_day
from poolcast.tui.menu import Choose, MenuItem
from poolcast.tui.open_pool import OpenPool
from poolcast.views.grid import Grid
from poolcast.views.importing import TITLE, import_grid

_CHANGE = "change"
_PASTE = "paste"


class _Step(NamedTuple):
    """An import with all that is slow already worked out, off the interface's thread."""

    found: Import
    query: Query | None
    grid: Grid

    @classmethod
    def of(cls, found: Import) -> "_Step":
        return cls(found, next_query(found), import_grid(found))


class _AskFile(AskPath):
    def buttons(self) -> ComposeResult:
        yield Button("Paste text instead", id=_PASTE, compact=True)
        yield from super().buttons()

    @on(Button.Pressed, f"#{_PASTE}")
    def _paste(self) -> None:
        self.close_with(_PASTE)


class _Preview(Preview):
    BINDINGS = [Binding("c", "change", "Change")]

    def buttons(self) -> ComposeResult:
        yield Button("Change… (c)", id=_CHANGE, compact=True)
        yield from super().buttons()

    @on(Button.Pressed, f"#{_CHANGE}")
    def action_change(self) -> None:
        self.close_with(_CHANGE)


@flow("i", "Import", "Read the contestants' entries, or a leaderboard, from a file", A_POOL, tabs=("live",))
async def import_entries(pool: OpenPool, snapshot: Snapshot) -> None:
    def read(path: Path) -> _Step:
        step = _first_step(snapshot, path)
        pool.last_paths["import"] = str(path)
        return step

    text = [
        "A sheet, a form's answers, a chat, or a folder or zip of them.",
        "Type its path, or drag it here.",
    ]
    step = await pool.ask(_AskFile("Import", text, read, pool.last_paths.get("import", "")))
    if step == _PASTE:
        await paste_entries(pool, snapshot)
    elif step:
        await _finish(pool, snapshot, step)


@flow("I", "Paste", "Paste picks from a chat, or a leaderboard from a website", A_POOL, tabs=("today",))
async def paste_entries(pool: OpenPool, snapshot: Snapshot) -> None:
    text = [
        "Picks as people sent them, such as a name and then 'Spain 2-1 Japan';",
        "or a leaderboard, with a name and a total for each person.",
    ]
    if step := await pool.ask(Compose("Paste", text, lambda pasted: _first_step(snapshot, pasted), "")):
        await _finish(pool, snapshot, step)


def _first_step(snapshot: Snapshot, source: Path | str) -> _Step:
    """With nothing to show or to ask, the fault stays in the dialog, where it can be mended."""
    step = _Step.of(Import(snapshot, [source], ImportReplies()))
    if step.found.is_blocked and not step.query:
        raise InputError.of(step.found.faults)
    return step


async def _finish(pool: OpenPool, snapshot: Snapshot, step: _Step) -> None:
    if step.found.has_points_before_kick_off:
        text = ["You are looking at the start, when nobody had points."]
        if not (later := await choose_day(pool, snapshot, "Which day is this leaderboard from?", text)):
            return
        step = await pool.writer.run(partial(_Step.of, step.found.as_of(later)))
    while True:
        query = step.query
        if not query and step.found.is_blocked:
            faults = fault_lines(InputError.of(step.found.faults))
            await pool.ask(Notice("Nothing was imported: mend these first", faults))
            return
        if not query:
            outcome = await pool.ask(_Preview(TITLE, step.grid, _committing(step.found), "Import"))
            if outcome != _CHANGE:
                break
            query = what_to_change(step.found)
        if answered := await _answered(pool, step.found, query):
            step = answered
        elif query is step.query:
            return
    if outcome:
        pool.notify(outcome)
        pool.reload()


def _committing(found: Import) -> Callable[[object], str]:
    return lambda _: (
        f"Imported {found.summary}. Press u to undo." if found.commit() else "Nothing has changed."
    )


async def _answered(pool: OpenPool, found: Import, query: Query) -> _Step | None:
    def accept(answer: ImportReplies | Query) -> _Step | Query:
        return answer if isinstance(answer, Query) else _Step.of(found.answered(answer))

    def typed(text: str) -> MenuItem:
        assert query.typed
        return MenuItem(*query.typed(text))

    offers = [MenuItem(*reply) for reply in query.replies]
    text = [query.question, *query.details, *([f"You can also type {query.hint}."] if query.hint else [])]
    outcome = await pool.ask(Choose("Import", offers, text, accept, typed if query.typed else None))
    return await _answered(pool, found, outcome) if isinstance(outcome, Query) else outcome
