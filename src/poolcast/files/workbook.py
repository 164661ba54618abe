"""A workbook (xlsx, xls or ods) as sheets of text."""

import io
from pathlib import Path
from string import ascii_letters, digits
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from poolcast.files.archives import unpacked
from poolcast.files.errors import InputError

MAX_CELLS = 10_000_000
_ZIP_SIGNATURE = b"PK"


def parse_workbook(content: bytes, path: Path) -> dict[str, list[list[str]]]:
    """The visible worksheets by name. A formula is read as the value that was saved with it."""
    try:
        if content.startswith(_ZIP_SIGNATURE):
            # The reader allocates the whole rectangle up to the last filled cell, however empty it is.
            parts = unpacked(content, path)
            _limit_cells(sum(_cells_spanned(part) for name, part in parts if "worksheets/" in name), path)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [
            book.get_sheet_by_name(sheet.name, load_merged_cells=False)
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
        ]
        _limit_cells(sum((sheet.total_height + 1) * (sheet.total_width + 1) for sheet in sheets), path)
        return {
            sheet.name: [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
            for sheet in sheets
        }
    except (CalamineError, expat.ExpatError, ValueError) as error:
        raise InputError("This is not a readable workbook.", "Save it again as xlsx or CSV.", path) from error


def hidden_sheets(content: bytes) -> list[str]:
    """Of a workbook that has been parsed."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    return [sheet.name for sheet in book.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible]


def cell_name(line: int, column: int) -> str:
    """`B3` for line 3 and column 1."""
    return f"{column_name(column)}{line}"


def column_name(column: int) -> str:
    from xlsxwriter.utility import xl_col_to_name

    return str(xl_col_to_name(column))


def _text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def _limit_cells(count: int, path: Path) -> None:
    if count > MAX_CELLS:
        mend = "Delete stray cells far from the table."
        raise InputError(f"It spans over {MAX_CELLS:,} cells.", mend, path)


def _cells_spanned(worksheet: bytes) -> int:
    """The area from A1 to the last filled row and column of an xlsx worksheet."""
    from xlsxwriter.utility import xl_cell_to_rowcol

    filled: list[str] = []
    reference = "A1"

    def element_starts(tag: str, attributes: dict[str, str]) -> None:
        nonlocal reference
        name = tag.rpartition(":")[2]
        if name == "c":
            reference = attributes.get("r", reference)
        elif name in ("v", "is"):
            filled.append(reference)

    if not worksheet.lstrip(b"\xef\xbb\xbf").startswith(b"<"):
        return 0  # Printer settings and the like stand beside the worksheets.
    parser = expat.ParserCreate()
    parser.StartElementHandler = element_starts
    parser.Parse(worksheet, True)
    height = max((int(cell.lstrip(ascii_letters)) for cell in filled), default=0)
    columns = {cell.rstrip(digits).upper() for cell in filled}
    width = max((xl_cell_to_rowcol(f"{letters or 'A'}1")[1] + 1 for letters in columns), default=0)
    return int(height * width)
