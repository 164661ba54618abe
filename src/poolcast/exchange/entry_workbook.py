"""An entry sheet as an xlsx workbook. Every cell is text, so that no score becomes a date and no name a formula."""

import io

import xlsxwriter
from xlsxwriter.utility import xl_range_abs, xl_rowcol_to_cell

from poolcast.exchange.entry_sheet import EntrySheet
from poolcast.exchange.importing.sources import LISTS_SHEET

_WIDTHS = {"Section": 18, "About": 44, "Pick": 26, "When": 24, "Question": 46}
_SECTION, _ABOUT, _PICK, _WHEN, _QUESTION = range(len(_WIDTHS))
_NAME_ROW = 1
_FIRST_ROW = 4


def entry_workbook(sheet: EntrySheet) -> bytes:
    content = io.BytesIO()
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(content, options) as book:
        writer = _Writer(book)
        writer.write_top(sheet)
        writer.write_rows(sheet)
        writer.write_own_pairings(sheet)
    return content.getvalue()


class _Writer:
    def __init__(self, book: xlsxwriter.Workbook) -> None:
        self.page = book.add_worksheet("Entry")
        self.lists = book.add_worksheet(LISTS_SHEET)
        self.lists.hide()
        self.bold = book.add_format({"bold": True})
        self.grey = book.add_format({"font_color": "#888888"})
        self.text = book.add_format({"num_format": "@"})
        self.to_fill = book.add_format(
            {"num_format": "@", "bg_color": "#FFF8DC", "border": 1, "border_color": "#CCCCCC"}
        )
        self._areas: dict[tuple[str, ...], str] = {}

    def write_top(self, sheet: EntrySheet) -> None:
        heading = f"{sheet.title}. Fill in the yellow cells. {sheet.deadline}".rstrip()
        self.page.write_string(0, _SECTION, heading, self.bold)
        self.page.write_string(_NAME_ROW, _ABOUT, "Name", self.bold)
        self.page.write_string(_NAME_ROW, _PICK, sheet.name, self.to_fill)
        self.page.write_row(_FIRST_ROW - 1, _SECTION, list(_WIDTHS), self.bold)
        for column, width in enumerate(_WIDTHS.values()):
            self.page.set_column(column, column, width)
        self.page.freeze_panes(_FIRST_ROW, 0)

    def write_rows(self, sheet: EntrySheet) -> None:
        for number, row in enumerate(sheet.rows, _FIRST_ROW):
            self.page.write_string(number, _SECTION, row.section)
            self.page.write_string(number, _ABOUT, row.about)
            self.page.write_string(number, _PICK, row.pick, self.to_fill)
            self.page.write_string(number, _WHEN, row.when)
            self.page.write_string(number, _QUESTION, row.question, self.grey)
            if row.choices:
                rule = {
                    "validate": "list",
                    "source": self._area_of(row.choices),
                    "show_error": row.only_choices,
                }
                self.page.data_validation(number, _PICK, number, _PICK, rule)

    def _area_of(self, choices: tuple[str, ...]) -> str:
        """Where the hidden sheet lists these choices."""
        if choices not in self._areas:
            column = len(self._areas)
            self.lists.write_column(0, column, choices, self.text)
            self._areas[choices] = f"={LISTS_SHEET}!{xl_range_abs(0, column, len(choices) - 1, column)}"
        return self._areas[choices]

    def write_own_pairings(self, sheet: EntrySheet) -> None:
        for number, pairing in enumerate(sheet.own_pairings, _FIRST_ROW + len(sheet.rows)):
            self.page.write_string(number, _SECTION, f"{pairing.stage_title}: type A v B")
            self.page.write_string(number, _ABOUT, "", self.to_fill)
            self.page.write_string(number, _PICK, "", self.to_fill)
            formula = f'="{pairing.question_start}"&{xl_rowcol_to_cell(number, _ABOUT)}'
            self.page.write_formula(number, _QUESTION, formula, self.grey, pairing.question_start)
