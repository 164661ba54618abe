"""An entry, or a blank form, as a workbook, CSV or plain text."""

import io
from itertools import groupby
from pathlib import Path

from poolcast.contest.codecs import ScoreCodec
from poolcast.contest.contest import Contest
from poolcast.contest.keys import OutcomeKey
from poolcast.contest.notation import ENTRY_COLUMNS, Line, Notation
from poolcast.contest.picks import Entry
from poolcast.files.errors import InputError
from poolcast.files.storage import write_atomically
from poolcast.files.tables import csv_text
from poolcast.formats.structure import STAGE_CODES, STAGE_TITLES

KINDS = (".xlsx", ".csv", ".txt")
_SCORES_LISTED = 36
_FIRST_ROW = 4


def entry_csv(contest: Contest, entry: Entry) -> str:
    lines = Notation(contest).lines(entry, empty_too=not entry.picks)
    return csv_text(ENTRY_COLUMNS, ((entry.name, line.question, line.pick) for line in lines))


def entry_text(contest: Contest, entry: Entry) -> str:
    """For a message, or for copying into another site."""
    text = [f"{contest.rules.name}: {entry.name}".rstrip()]
    for section, lines in groupby(
        Notation(contest).lines(entry, empty_too=True), lambda line: line.form_field.section
    ):
        text += ["", section]
        for (title, _), same in groupby(lines, lambda line: (line.title, line.question)):
            picks = ", ".join(line.pick for line in same if line.pick)
            text.append(f"  {picks}" if title == section and picks else f"  {title}: {picks}".rstrip())
    return "\n".join(text) + "\n"


def entry_workbook(contest: Contest, entry: Entry) -> bytes:
    """Every cell is text, so that no score becomes a date and no name a formula."""
    import xlsxwriter

    content = io.BytesIO()
    book = xlsxwriter.Workbook(
        content, {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    )
    sheet, lists = book.add_worksheet("Entry"), book.add_worksheet("Lists")
    lists.hide()
    bold, grey = book.add_format({"bold": True}), book.add_format({"font_color": "#888888"})
    to_fill = book.add_format(
        {"num_format": "@", "bg_color": "#FFF8DC", "border": 1, "border_color": "#CCCCCC"}
    )
    sheet.write_string(
        0, 0, f"{contest.rules.name}: {contest.tournament.name}. Fill in the yellow cells.", bold
    )
    sheet.write_string(1, 1, "Name", bold)
    sheet.write_string(1, 2, entry.name, to_fill)
    sheet.write_row(_FIRST_ROW - 1, 0, ("Section", "About", "Pick", "Question"), bold)
    for column, width in enumerate((18, 40, 26, 46)):
        sheet.set_column(column, column, width)
    sheet.freeze_panes(_FIRST_ROW, 0)
    choices: dict[tuple[str, ...], int] = {}
    lines = list(Notation(contest).lines(entry, empty_too=True))
    for row, line in enumerate(lines, _FIRST_ROW):
        for column, (text, style) in enumerate(
            ((line.form_field.section, None), (line.title, None), (line.pick, to_fill), (line.question, grey))
        ):
            sheet.write_string(row, column, text, style)
        if options := _options(line):
            column = choices.setdefault(options, len(choices))
            lists.write_column(0, column, options, book.add_format({"num_format": "@"}))
            area = xlsxwriter.utility.xl_range_abs(0, column, len(options) - 1, column)
            strict = not isinstance(line.form_field.codec, ScoreCodec)
            sheet.data_validation(
                row, 2, row, 2, {"validate": "list", "source": f"=Lists!{area}", "show_error": strict}
            )
    row = _FIRST_ROW + len(lines)
    # A blank form cannot know who meets in the entrant's own bracket, so the entrant types the pairing.
    for stage, asker in contest.predicted.items() if not entry.picks else ():
        for _ in contest.tournament.by_stage[stage]:
            sheet.write_string(row, 0, f"{STAGE_TITLES[stage]}: type A v B")
            sheet.write_string(row, 1, "", to_fill)
            sheet.write_string(row, 2, "", to_fill)
            prefix = f"ko_{asker.key_type.kind}:{STAGE_CODES[stage]}:"
            sheet.write_formula(row, 3, f'="{prefix}"&B{row + 1}', grey, prefix)
            row += 1
    book.close()
    return content.getvalue()


def _options(line: Line) -> tuple[str, ...]:
    options = line.form_field.options
    if isinstance(line.form_field.codec, ScoreCodec):
        return tuple(sorted(map(line.text_of, options[:_SCORES_LISTED])))
    texts = map(line.text_of, options)
    return tuple(texts if isinstance(line.form_field.key, OutcomeKey) else sorted(texts))


def export(contest: Contest, entry: Entry, path: Path) -> None:
    writers = dict(zip(KINDS, (entry_workbook, entry_csv, entry_text), strict=True))
    if path.suffix.lower() not in writers:
        raise InputError(f"Poolcast cannot write '{path.name}'.", f"End the name with {', '.join(KINDS)}.")
    write_atomically(path, writers[path.suffix.lower()](contest, entry))  # type: ignore[arg-type]
