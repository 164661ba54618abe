"""Questions that their heading does not tell: `Who goes through?` after each match, or a column named by letter."""

import re
from collections.abc import Sequence

from poolcast.exchange.importing.grids.view import View
from poolcast.exchange.importing.meaning.labels import Label, LabelKind, Labels
from poolcast.exchange.importing.meaning.words import DRAW, FILLER, word_list, words_of

_GOES_ON = word_list("goes on", "after a draw", "past 90 minutes") - FILLER - {"goes", "go"}
_ROUND_IT = FILLER | DRAW | word_list("goes on", "round who goes on", "minutes")
_COLUMNS_LOOKED_AT = 10
_LETTER = re.compile(r"[A-Z]{1,3}|row \d+")


def asks_who_goes_on(text: str) -> bool:
    """A form may number the headings that it has twice."""
    words = {word.rstrip("0123456789") for word in words_of(text)} - {""}
    return bool(words & _GOES_ON) and words <= _GOES_ON | _ROUND_IT | {"go", "time"}


def who_goes_on(answers: Sequence[str], matches: Sequence[Label], labels: Labels) -> Label | None:
    """Of the `matches` before it, the one whose teams it holds most often; between equals, the nearest."""
    teams = list(filter(None, map(labels.team, answers)))

    def held(match: Label) -> int:
        return sum(team in match.teams for team in teams)

    match = max(reversed(matches), key=held, default=None)
    if not match or (teams and not held(match)) or not all(map(labels.roster.find, match.teams)):
        return None
    if not (asked := labels.questions.advancer(match.teams, labels.stage_around(match.rest))):
        return None
    return Label(labels.questions.notation.question(asked.key), LabelKind.MATCH, asked=(asked,))


def mapped_by_letter(view: View, labels: Labels) -> dict[tuple[int, int], Label]:
    """By the spot of its heading, each question that the user has named by its column's letter, or as `row 3`."""
    said = labels.choices.layout.questions
    questions = {name: meant for name, meant in said.items() if _LETTER.fullmatch(name)}
    if not questions:
        return {}
    columns = [
        [cells[column] for cells in view.cells] for column in range(min(view.width, _COLUMNS_LOOKED_AT))
    ]
    headings = max(columns, key=lambda texts: sum(bool(labels.label(text)) for text in texts))
    mapped = {}
    for row, text in enumerate(headings):
        letter = view.row_letter(row)
        is_by_letter = letter in labels.choices.given.questions and letter not in headings
        name = letter if is_by_letter else text
        if name in questions:
            labels.choices.mark_used(name, lasting=text if headings.count(text) == 1 or name == text else "")
            mapped[row, columns.index(headings)] = labels.meaning(text, questions[name])
    return mapped
