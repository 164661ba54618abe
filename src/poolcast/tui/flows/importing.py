"""Reading the contestants' entries."""

from pathlib import Path

from poolcast.actions.entries import Import, remember_spellings
from poolcast.files.errors import InputError, nearest
from poolcast.files.text import counted
from poolcast.store.snapshot import Snapshot
from poolcast.tui.dialogs import AskPath, Choose, Notice, Offer, Preview, fault_lines
from poolcast.tui.flow import flow, in_a_pool
from poolcast.tui.open_pool import OpenPool
from poolcast.views.grid import Grid
from poolcast.views.importing import import_grid


@flow("i", "Import", "Read the contestants' entries", in_a_pool, tabs=("live",))
async def import_entries(pool: OpenPool, snapshot: Snapshot) -> None:
    ask, snapshot, meanings = pool.ask, snapshot.on(None), dict[str, str]()

    def read(path: Path) -> tuple[Path, Import, Grid]:
        found = Import.of(snapshot, [path], meanings)
        return path, found, import_grid(found)

    text = ["A CSV or xlsx file, or a folder of them. Type its path, or drag it here."]
    if not (outcome := await ask(AskPath("Import entries", text, read, pool.last_paths.get("import", "")))):
        return
    path, found, grid = outcome
    pool.last_paths["import"] = str(path)
    for typed in found.read.unknown_teams:
        close = nearest(typed, snapshot.whole.teams)
        offers = [Offer(team, team) for team in dict.fromkeys([*close, *sorted(snapshot.whole.teams)])]
        if not (
            team := await ask(Choose(f"Which team is '{typed}'?", offers, ["Your answer is remembered."]))
        ):
            break
        meanings[typed] = team
    if meanings:
        await pool.writer.run(lambda: remember_spellings(snapshot, meanings))
        path, found, grid = await pool.writer.run(lambda: read(path))
    if found.read.faults:
        await ask(
            Notice("Nothing was imported: mend these first", fault_lines(InputError.of(found.read.faults)))
        )
    elif await ask(Preview("What was understood", grid, lambda _: [found.commit()], "Import")):
        pool.notify(f"Imported {counted(len(found.read.entries), 'entry', 'entries')}. Press u to undo.")
    pool.reload()
