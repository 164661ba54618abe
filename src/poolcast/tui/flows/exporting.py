"""Writing the user's entry, or a blank form, to a file."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from poolcast.contest.picks import Entry
from poolcast.exchange.entry_sheet import EntrySheet
from poolcast.exchange.exporting import write_sheet
from poolcast.pages.form import BlankForm
from poolcast.pages.form_file import write_form
from poolcast.store.snapshot import Snapshot
from poolcast.tui.dialogs import AskPath, Dialog
from poolcast.tui.flow import A_CONTEST, flow
from poolcast.tui.open_pool import OpenPool


async def _ask_and_write(
    pool: OpenPool, title: str, hint: str, name: str, write: Callable[[Path], None]
) -> bool:
    """Tells whether a file was written."""

    def write_if_new(path: Path) -> tuple[Path, bool]:
        is_new = not os.path.lexists(path)
        if is_new:
            write(path)
        return path, is_new

    if not (outcome := await pool.ask(AskPath(title, [hint], write_if_new, name))):
        return False
    path, written = outcome
    if not written and not await pool.ask(
        Dialog(title, [f"{path} exists."], lambda _: write(path), "Replace it")
    ):
        return False
    pool.notify(f"Wrote {path.absolute()}")
    return True


async def export_entry(pool: OpenPool, snapshot: Snapshot, entry: Entry) -> bool:
    hint = "End the name with .xlsx for a spreadsheet, or with .csv or .txt."
    sheet = EntrySheet.of(snapshot.contest, entry)
    return await _ask_and_write(pool, "Export your entry", hint, "my-entry.xlsx", partial(write_sheet, sheet))


@flow("b", "Blank form", "Write an entry page or form to send round", A_CONTEST)
async def write_blank_form(pool: OpenPool, snapshot: Snapshot) -> None:
    def write(path: Path) -> None:
        write_form(BlankForm.of(snapshot), path)

    hint = "End the name with .html for a page to fill in on a phone, or with .xlsx for a spreadsheet."
    await _ask_and_write(pool, "Write a blank form to send round", hint, "entry-form.html", write)
