"""Writing an entry sheet as a workbook, CSV or plain text."""

from itertools import groupby
from pathlib import Path

from poolcast.contest.notation import ENTRY_COLUMNS
from poolcast.exchange.entry_sheet import EntrySheet
from poolcast.files.errors import InputError
from poolcast.files.storage import write_atomically
from poolcast.files.tables import csv_text


def entry_csv(sheet: EntrySheet) -> str:
    """An entry's empty rows are left out, and a blank form's are kept."""
    rows = [row for row in sheet.rows if row.pick] or sheet.rows
    return csv_text(ENTRY_COLUMNS, ((sheet.name, row.question, row.pick) for row in rows))


def entry_text(sheet: EntrySheet) -> str:
    """For a message, or for copying into another site."""
    text = [f"{sheet.title}: {sheet.name}".rstrip()]
    for section, of_section in groupby(sheet.rows, lambda row: row.section):
        text += ["", section]
        for (about, _), of_question in groupby(of_section, lambda row: (row.about, row.question)):
            picks = ", ".join(row.pick for row in of_question if row.pick)
            text.append(f"  {picks}" if about == section and picks else f"  {about}: {picks}".rstrip())
    return "\n".join(text) + "\n"


def write_sheet(sheet: EntrySheet, path: Path) -> None:
    match path.suffix.lower():
        case ".xlsx":
            from poolcast.exchange.entry_workbook import entry_workbook  # It is slow to import.

            write_atomically(path, entry_workbook(sheet))
        case ".csv":
            write_atomically(path, entry_csv(sheet))
        case ".txt":
            write_atomically(path, entry_text(sheet))
        case _:
            mend = "End the name with .xlsx, .csv or .txt; or, for a blank form, with .html."
            raise InputError(f"Poolcast cannot write '{path.name}'.", mend)
