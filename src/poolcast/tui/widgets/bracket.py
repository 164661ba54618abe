"""The bracket, drawn as large as the room allows."""

from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size
from textual.content import Content
from textual.geometry import Size

from poolcast.files.text import printable
from poolcast.teams import short_code
from poolcast.views.bracket import Seat, Tree

PICKED = "●"
_JOINT = 3
_WIDEST_NAME, _NARROWEST_NAME, _CODE = 24, 9, 3


def _seats(seat: Seat) -> Iterator[Seat]:
    yield seat
    for feeder in seat.feeders:
        yield from _seats(feeder)


class _Drawing:
    """A column for each round. A seat is a mark, a name and a figure, and lines join it to its feeders."""

    def __init__(self, tree: Tree, room: Size) -> None:
        seats = list(_seats(tree.champion))
        leaves = sum(not seat.feeders for seat in seats)
        self.stages = list(tree.titles)
        self.figure_width = max(len(seat.figure) for seat in seats)
        beside_the_name = len(PICKED) + 1 + self.figure_width + _JOINT
        name_room = (room.width + _JOINT) // len(self.stages) - beside_the_name
        self.name_width = min(name_room, _WIDEST_NAME) if name_room >= _NARROWEST_NAME else _CODE
        self.column_width = self.name_width + beside_the_name
        spacing = 2 if 2 * leaves <= room.height else 1
        height = spacing * (leaves - 1) + 1
        self.canvas = [[" "] * (self.column_width * len(self.stages)) for _ in range(height)]
        self._free_rows = iter(range(0, height, spacing))
        self._draw(tree.champion)

    def _write(self, row: int, column: int, text: str) -> None:
        self.canvas[row][column : column + cell_len(text)] = [text, *[""] * (cell_len(text) - 1)]

    def _left_of(self, seat: Seat) -> int:
        return self.column_width * self.stages.index(seat.stage)

    def _draw(self, seat: Seat) -> int:
        """Gives the seat's row."""
        row = self._join_feeders(seat) if seat.feeders else next(self._free_rows)
        name = printable(seat.team)
        if self.name_width == _CODE or cell_len(name) > self.name_width:
            name = printable(short_code(seat.team))
        mark = PICKED if seat.picked else " "
        text = f"{mark}{set_cell_size(name, self.name_width)} {seat.figure:>{self.figure_width}}"
        self._write(row, self._left_of(seat), text)
        return row

    def _join_feeders(self, seat: Seat) -> int:
        rows = [self._draw(feeder) for feeder in seat.feeders]
        top, bottom, joint = rows[0], rows[-1], self._left_of(seat) - 2
        for feeder, row in zip(seat.feeders, rows, strict=True):
            for column in range(self._left_of(feeder) + self.column_width - _JOINT + 1, joint):
                self._write(row, column, "─")
        for row in range(top, bottom + 1):
            self._write(row, joint, "┐" if row == top else "┘" if row == bottom else "│")
        middle = (top + bottom + 1) // 2
        self._write(middle, joint, "──" if top == bottom else "┴─" if middle == bottom else "├─")
        return middle


def drawn_bracket(tree: Tree, room: Size) -> Content:
    drawing = _Drawing(tree, room)
    header = "".join(f" {title}".ljust(drawing.column_width) for title in tree.titles.values())
    body = (
        Content("\n".join("".join(row).rstrip() for row in drawing.canvas))
        .highlight_regex("[┐┘│┴├─]+", style="$border-blurred")
        .highlight_regex(r"[<>]?[\d.]+%", style="$text-primary")
        .highlight_regex(PICKED, style="$text-accent")
    )
    return Content("\n").join([Content.styled(header.rstrip(), "bold $text-muted"), body])
