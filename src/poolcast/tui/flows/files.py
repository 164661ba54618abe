"""Entries in; entries, forms and reports out; other people's forecasts to compare."""

import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from poolcast.actions.entries import Import, remember_spellings
from poolcast.actions.stored_forecasts import others_claims
from poolcast.contest.picks import Entry
from poolcast.exchange.exporting import export
from poolcast.files.errors import InputError, nearest
from poolcast.files.text import counted
from poolcast.pages.report import write_report
from poolcast.store.snapshot import Snapshot
from poolcast.tui.dialogs import AskPath, Choose, Dialog, Notice, Offer, Preview, fault_lines
from poolcast.tui.jobs import Job
from poolcast.views.grid import Grid
from poolcast.views.leaderboard import import_grid

if TYPE_CHECKING:
    from poolcast.tui.pool_screen import PoolScreen


async def import_entries(desk: "PoolScreen", snapshot: Snapshot) -> None:
    ask, snapshot, meanings = desk.app.push_screen_wait, snapshot.on(None), dict[str, str]()

    def read(path: Path) -> tuple[Path, Import, Grid]:
        found = Import.of(snapshot, [path], meanings)
        return path, found, import_grid(found)

    text = ["A CSV or xlsx file, or a folder of them. Type its path, or drag it here."]
    if not (outcome := await ask(AskPath("Import entries", text, read, desk.last_import))):
        return
    path, found, grid = outcome
    desk.last_import = str(path)
    for typed in found.read.unknown_teams:
        close = nearest(typed, snapshot.whole.teams)
        offers = [Offer(team, team) for team in dict.fromkeys([*close, *sorted(snapshot.whole.teams)])]
        if not (
            team := await ask(Choose(f"Which team is '{typed}'?", offers, ["Your answer is remembered."]))
        ):
            break
        meanings[typed] = team
    if meanings:
        await desk.written(lambda: remember_spellings(snapshot, meanings))
        path, found, grid = await desk.written(lambda: read(path))
    if found.read.faults:
        await ask(
            Notice("Nothing was imported: mend these first", fault_lines(InputError.of(found.read.faults)))
        )
    elif await ask(Preview("What was understood", grid, lambda _: [found.commit()], "Import")):
        desk.notify(
            f"Imported {counted(len(found.read.entries), 'entry', 'entries')}. Press u to undo.", timeout=3
        )
    desk.load()


async def export_entry(desk: "PoolScreen", snapshot: Snapshot, entry: Entry | None = None) -> bool:
    """Without an entry, a blank form. Tells whether a file was written."""
    ask, title = (
        desk.app.push_screen_wait,
        "Export your entry" if entry else "Write a blank form to send round",
    )

    def write(path: Path) -> Path:
        export(snapshot.contest, entry or Entry("", {}), path)
        return path.absolute()

    def write_if_new(path: Path) -> tuple[Path, bool]:
        return (path, False) if os.path.lexists(path) else (write(path), True)

    text = ["End the name with .xlsx for a spreadsheet, or with .csv or .txt."]
    if outcome := await ask(
        AskPath(title, text, write_if_new, "my-entry.xlsx" if entry else "entry-form.xlsx")
    ):
        path, done = outcome
        if done or (
            path := await ask(Dialog(title, [f"{path} exists."], lambda _: write(outcome[0]), "Replace it"))
        ):
            desk.notify(f"Wrote {path}", markup=False)
            return True
    return False


async def report(desk: "PoolScreen", snapshot: Snapshot) -> None:
    def work(job: Job) -> None:
        path, text = write_report(snapshot, None, job.progress)
        lines = [f"The web page is {path.absolute()}", "", "This is on your clipboard, for a group chat:", ""]
        job.show(desk.app.copy_to_clipboard, text)
        job.show(desk.app.push_screen, Notice("Report", [*lines, *text.splitlines()]))

    desk.app.jobs.start(desk, "report", work)


async def compare_forecast(desk: "PoolScreen", snapshot: Snapshot) -> None:
    def added(path: Path) -> tuple[Path, ...]:
        paths = tuple(dict.fromkeys((*snapshot.options.forecasts, path)))
        others_claims(snapshot, paths)
        return paths

    text = [
        "A CSV or xlsx file with the columns home, away, p_home, p_draw, p_away;",
        "or team, stage, probability. Type its path, or drag it here.",
    ]
    if paths := await desk.app.push_screen_wait(AskPath("Compare someone's forecast", text, added)):
        desk.load(replace(desk.options, forecasts=paths))
        desk.notify(f"{paths[-1].name} is scored on the matches played so far.", markup=False, timeout=3)
