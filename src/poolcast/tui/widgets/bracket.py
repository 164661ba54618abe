"""The bracket, drawn as large as the room allows."""

from textual.content import Content
from textual.geometry import Size

from poolcast.teams import short_code
from poolcast.views.bracket import Seat, Tree

_FIGURE, _JOINT, _WIDEST_NAME, _NARROWEST_NAME = 5, 3, 22, 9
_PICKED = "●"


def _leaves(seat: Seat) -> int:
    return sum(map(_leaves, seat.feeders)) or 1


def drawn_bracket(tree: Tree, room: Size) -> Content:
    stages, leaves = list(tree.titles), _leaves(tree.champion)
    spacing = 2 if 2 * leaves <= room.height else 1
    name_width = min((room.width + _JOINT) // len(stages) - _FIGURE - _JOINT - 2, _WIDEST_NAME)
    coded = name_width < _NARROWEST_NAME
    name_width = 3 if coded else name_width
    cell = name_width + _FIGURE + 2
    canvas = [[" "] * ((cell + _JOINT) * len(stages) - _JOINT) for _ in range(spacing * (leaves - 1) + 1)]
    free_rows = iter(range(0, len(canvas), spacing))

    def write(row: int, column: int, text: str) -> None:
        canvas[row][column : column + len(text)] = text

    def draw(seat: Seat) -> tuple[int, int]:
        """Gives its row, and the column after it."""
        left, feeders = (cell + _JOINT) * stages.index(seat.stage), [draw(own) for own in seat.feeders]
        row = (feeders[0][0] + feeders[1][0] + 1) // 2 if feeders else next(free_rows)
        if feeders:
            (top, _), (bottom, _) = feeders
            for between in range(top, bottom + 1):
                write(between, left - 2, "┐" if between == top else "┘" if between == bottom else "│")
            for own, end in feeders:
                write(own, end + 1, "─" * (left - 3 - end))
            write(row, left - 2, "┴─" if row == bottom else "├─")
        name = short_code(seat.team) if coded or len(seat.team) > name_width else seat.team
        write(row, left, f"{_PICKED if seat.picked else ' '}{name:{name_width}} {seat.figure:>{_FIGURE}}")
        return row, left + cell

    draw(tree.champion)
    header = "".join(f" {title:{cell + _JOINT - 1}}" for title in tree.titles.values())
    body = Content("\n".join("".join(row).rstrip() for row in canvas))
    body = body.highlight_regex("[┐┘│┴├─]+", style="$text-muted").highlight_regex(
        _PICKED, style="$text-accent"
    )
    return Content("\n").join([Content.styled(header.rstrip(), "bold $text-primary"), body])
