"""Picks for last man standing that name no round. They are for the one that was due when they were made."""

from dataclasses import replace
from datetime import datetime

from poolcast.exchange.importing.found import Findings
from poolcast.exchange.importing.meaning.questions import THIS_ROUND, Questions
from poolcast.exchange.importing.meaning.words import FILLER, Role, heading, word_list, words_of
from poolcast.files.errors import InputError
from poolcast.files.tables import Row, Sheet
from poolcast.files.text import fold

_TEAM = frozenset({"team", "club", "selection", "choice"})
_ROUND = frozenset({"round", "week", "gameweek", "gw", "matchday", "md"})
_THIS_ROUND = frozenset(f"this {word}" for word in _ROUND)


def _heads_the_picks(text: str) -> bool:
    if fold(text) in _THIS_ROUND:
        return True
    words = set(words_of(text)) - FILLER - word_list("my")
    return bool(words) and words <= _TEAM | word_list("pick")


def headed_with_this_round(sheet: Sheet) -> Sheet | None:
    """`Name,Pick` as being about the round that is due. None if the sheet is otherwise, or speaks of rounds."""
    cells = (cell for row in sheet.rows for cell in row.cells)
    if any(_ROUND.intersection(words_of(cell)) and not _heads_the_picks(cell) for cell in cells):
        return None
    for number, row in enumerate(sheet.rows):
        heads_names = any(heading(cell).role == Role.NAME for cell in row.cells)
        if heads_names and sum(map(_heads_the_picks, row.cells)) == 1:
            header = Row(
                row.line, [THIS_ROUND.round if _heads_the_picks(cell) else cell for cell in row.cells]
            )
            return replace(sheet, rows=[*sheet.rows[:number], header, *sheet.rows[number + 1 :]])
    return None


def name_the_rounds(findings: Findings, questions: Questions, handed_in: datetime) -> None:
    """`handed_in` is for the picks that bear no time."""
    for submission in findings.submissions:
        if THIS_ROUND in submission.picks:
            cell = submission.cells[THIS_ROUND]
            submission.remove(THIS_ROUND)
            try:
                submission.add(
                    questions.pick_for_round_at(submission.author.stamp or handed_in, cell.text), cell
                )
            except InputError as error:
                findings.refuse(error, cell)
