"""A season's cross table: the home teams down the side, the away teams along the top, and a pick where they meet."""

from collections.abc import Sequence

from poolcast.exchange.importing.collecting import Collector
from poolcast.exchange.importing.found import NO_PICK, Author, Cell
from poolcast.exchange.importing.grids.view import View
from poolcast.exchange.importing.listed import ListedPick, collect_listed
from poolcast.exchange.importing.meaning.labels import Label, LabelKind, Labels
from poolcast.exchange.importing.meaning.prompts import looks_like_a_score
from poolcast.exchange.importing.signatures import written_name
from poolcast.files.tables import Sheet

_FEWEST_TEAMS = 3
_HEADER_ROWS = 10
_COLUMNS_SEARCHED = 6


def collect_cross_table(sheet: Sheet, collector: Collector) -> bool:
    """Tells whether the sheet is one."""
    labels = collector.labels
    if not any(_lists_teams(row.cells, labels) for row in sheet.rows[:_HEADER_ROWS]):
        return False
    view = View.of(sheet)
    top = next(row for row, cells in enumerate(view.cells) if _lists_teams(cells, labels))
    aways = {column: team for column, text in enumerate(view.cells[top]) if (team := labels.team(text))}
    side = min(aways) - 1
    homes = {row: team for row in range(top + 1, view.height) if (team := labels.team(view.text(row, side)))}
    if len(homes) != len(aways) or set(homes.values()) != set(aways.values()):
        return False
    picks: dict[tuple[str, str], Cell] = {
        (home, away): view.cell(row, column, text)
        for row, home in homes.items()
        for column, away in aways.items()
        if home != away and (text := view.cells[row][column]) not in NO_PICK
    }
    if not any(looks_like_a_score(cell.text) or cell.text in ("X", "x") for cell in picks.values()):
        return False
    author = Author(written_name(sheet))
    lines = [
        ListedPick(0, author, Label(" v ".join(teams), LabelKind.MATCH, teams), None, cell)
        for teams, cell in picks.items()
    ]
    collect_listed(lines, sheet, collector)
    return True


def _lists_teams(cells: Sequence[str], labels: Labels) -> bool:
    return sum(bool(labels.team(text)) for text in cells[:_COLUMNS_SEARCHED]) >= _FEWEST_TEAMS
