"""A predicted table without titles: numbered rows of teams, or a list of the teams with a place for each."""

from collections import Counter
from collections.abc import Iterator, Mapping

from poolcast.exchange.importing.grids.anchors import Spot
from poolcast.exchange.importing.grids.view import View
from poolcast.exchange.importing.meaning.labels import Label, LabelKind, Labels
from poolcast.exchange.importing.meaning.words import POSITION, Role, heading
from poolcast.files.text import fold

_COLUMNS_SEARCHED = 9
_MORE_PLACES_THAN_GOALS = 10
_DIGITS_IN_A_PLACE = 2

PlacedLabel = tuple[Label, int, tuple[int]]
"""A label, its row and its column."""


def numbered_places(view: View, labels: Labels) -> Iterator[PlacedLabel]:
    """The rows `1, Arsenal` and `2, Leeds`. With other numbers in them, they are matches or a helper's table."""
    for column in range(min(view.width - 1, _COLUMNS_SEARCHED)):
        are_places = labels.questions.asks_for_one_table
        title = ""
        for row, cells in enumerate(view.cells):
            text = cells[column]
            number = text.rstrip(".")
            if number.isdecimal() and len(number) <= _DIGITS_IN_A_PLACE:
                after = [cell for cell in cells[column + 1 : column + _COLUMNS_SEARCHED] if cell]
                if not after or not _are_teams(after, labels):
                    continue
                if are_places:
                    yield Label(text, LabelKind.PLACE, place=int(number)), row, (column,)
                elif (
                    title
                    and (label := labels.label(f"{title} {number}"))
                    and label.kind == LabelKind.QUESTION
                ):
                    yield label, row, (column,)  # `3` under `Round`, where a team is picked each round.
            elif fold(text) in POSITION:
                are_places = True
            elif heading(text).role == Role.OTHER:
                title = text
                are_places = False  # They are the numbers of matches or rounds.


def _are_teams(texts: list[str], labels: Labels) -> bool:
    teams = [text for text in texts if labels.team(text)]
    has_figures = any(
        text[0].isdigit() or text in ("X", "x", "v", "-") for text in texts if text not in teams
    )
    return not has_figures and bool(teams or labels.is_nearly_a_team(texts[0]))


def teams_with_places(view: View, labels: Labels, teams: Mapping[Spot, str]) -> Iterator[PlacedLabel]:
    """The rows `Arsenal, 2` and `Leeds, 17`."""
    questions = labels.questions
    if not teams or not questions.asks_for_one_table:
        return
    ((column, _),) = Counter(column for _, column in teams).most_common(1)
    rows = {row: team for (row, at), team in teams.items() if at == column}
    numbers = {view.text(row, column + 1) for row in rows}
    are_places = len(numbers) >= _MORE_PLACES_THAN_GOALS and all(map(str.isdigit, numbers - {""}))
    if are_places or not questions.contest.match_questions:
        for row, team in rows.items():
            places = questions.places(questions.group_of(team) or "")
            yield Label(team, LabelKind.TEAM_IN_GRID, (team,), asked=places), row, (column,)
