"""A sheet as a rectangle of texts, upright or turned so that its questions run down."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from poolcast.exchange.importing.found import Cell
from poolcast.files.errors import InputError
from poolcast.files.tables import Sheet
from poolcast.files.workbook import MAX_CELLS, column_name


@dataclass(frozen=True, eq=False)
class View:
    """Empty rows and columns are left out, so that spacers part nothing."""

    sheet: Sheet
    cells: Sequence[Sequence[str]]  # [row][column]
    sheet_lines: Sequence[int]
    sheet_columns: Sequence[int]
    is_turned: bool = False

    @classmethod
    def of(cls, sheet: Sheet) -> "View":
        filled = sorted({column for row in sheet.rows for column, text in enumerate(row.cells) if text})
        if len(filled) * len(sheet.rows) > MAX_CELLS:
            raise InputError(f"It spans over {MAX_CELLS:,} cells.", "Is it the right file?", sheet.path)
        cells = [[_whole(row.cell(column)) for column in filled] for row in sheet.rows]
        return cls(sheet, cells, [row.line for row in sheet.rows], filled)

    def turned(self) -> "View":
        return replace(self, cells=list(zip(*self.cells, strict=True)), is_turned=not self.is_turned)

    def corner(self, height: int, width: int) -> "View":
        return replace(self, cells=[row[:width] for row in self.cells[:height]])

    @property
    def height(self) -> int:
        return len(self.cells)

    @property
    def width(self) -> int:
        return len(self.cells[0])

    def text(self, row: int, column: int) -> str:
        return self.cells[row][column] if 0 <= row < self.height and 0 <= column < self.width else ""

    def cell(self, row: int, column: int, text: str) -> Cell:
        if self.is_turned:
            row, column = column, row
        return Cell(self.sheet, self.sheet_lines[row], self.sheet_columns[column], text)

    def column_letter(self, column: int) -> str:
        """As the user sees it: `C`, or `row 3` in a turned view."""
        return (
            f"row {self.sheet_lines[column]}" if self.is_turned else column_name(self.sheet_columns[column])
        )

    def row_letter(self, row: int) -> str:
        return column_name(self.sheet_columns[row]) if self.is_turned else f"row {self.sheet_lines[row]}"


def _whole(text: str) -> str:
    """Some programs write 2 goals as 2.0."""
    return text[:-2] if text.endswith(".0") and text[:-2].isdigit() else text
