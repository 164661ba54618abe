"""An xlsx workbook as sheets of text."""

import io
import re
import zipfile
import zlib
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from poolcast.files.errors import InputError
from poolcast.files.text import MEGABYTE, read_bytes

MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_CELLS = 10_000_000
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]{1,3})(\d{1,9})["'][^<>]*(?<!/)>""")


def read_workbook(path: Path) -> list[tuple[str, list[list[str]]]]:
    """The visible worksheets by name. A formula is read as the value that was saved with it."""
    content = read_bytes(path)
    try:
        _refuse_oversize(content, path)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = {
            sheet.name: book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
        }
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise InputError("This is not a readable workbook.", "Save it again as xlsx or CSV.", path) from error
    return [(name, [[_text(cell) for cell in row] for row in rows]) for name, rows in sheets.items()]


def column_letters(index: int) -> str:
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def _refuse_oversize(content: bytes, path: Path) -> None:
    # The reader allocates the whole rectangle up to the last filled cell, however empty it is.
    archive = zipfile.ZipFile(io.BytesIO(content))
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise InputError(f"It unpacks to over {MAX_UNPACKED_BYTES // MEGABYTE} MB.", "Save it as CSV.", path)
    area = 0
    for name in archive.namelist():
        if cells := _FILLED_CELL.findall(archive.read(name)):
            widest = max({letters for letters, _ in cells}, key=lambda letters: (len(letters), letters))
            width = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(widest)))
            area += width * max(int(row) for _, row in cells)
    if area > MAX_CELLS:
        raise InputError(
            f"It spans over {MAX_CELLS:,} cells.", "Delete stray cells far from the table.", path
        )
