"""Writing the user's entry, or a blank form, to a file."""

import os
from pathlib import Path

from poolcast.contest.picks import Entry
from poolcast.exchange.exporting import export
from poolcast.store.snapshot import Snapshot
from poolcast.tui.dialogs import AskPath, Dialog
from poolcast.tui.flow import flow, in_a_contest
from poolcast.tui.open_pool import OpenPool


async def export_entry(pool: OpenPool, snapshot: Snapshot, entry: Entry | None = None) -> bool:
    """Without an entry, a blank form. Tells whether a file was written."""
    title = "Export your entry" if entry else "Write a blank form to send round"

    def write(path: Path) -> Path:
        export(snapshot.contest, entry or Entry("", {}), path)
        return path.absolute()

    def write_if_new(path: Path) -> tuple[Path, bool]:
        return (path, False) if os.path.lexists(path) else (write(path), True)

    text = ["End the name with .xlsx for a spreadsheet, or with .csv or .txt."]
    if outcome := await pool.ask(
        AskPath(title, text, write_if_new, "my-entry.xlsx" if entry else "entry-form.xlsx")
    ):
        path, done = outcome
        if done or (await pool.ask(Dialog(title, [f"{path} exists."], lambda _: write(path), "Replace it"))):
            pool.notify(f"Wrote {path.absolute()}")
            return True
    return False


@flow("b", "Blank form", "Write an entry form to send round", in_a_contest)
async def write_blank_form(pool: OpenPool, snapshot: Snapshot) -> None:
    await export_entry(pool, snapshot)
