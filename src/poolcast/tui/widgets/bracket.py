"""The bracket, drawn as large as the room allows."""

from collections.abc import Iterator
from itertools import accumulate

from rich.cells import cell_len, set_cell_size
from textual.content import Content
from textual.geometry import Size

from poolcast.files.text import printable
from poolcast.teams import short_code
from poolcast.views.bracket import Seat, Tree

PICKED = "●"
_MARK_WIDTH, _JOINT = 2, 2
_WIDEST_NAME, _NARROWEST_NAME = 24, 11
_LINE = "$border-blurred"


def _seats(seat: Seat) -> Iterator[Seat]:
    yield seat
    for feeder in seat.feeders:
        yield from _seats(feeder)


class _Round:
    """A column of seats. Each is a mark, a name and a figure."""

    def __init__(self, title: str, seats: list[Seat]) -> None:
        self.title = title
        self.has_entrants = any(not seat.feeders for seat in seats)
        self._teams = [seat.team for seat in seats]
        self._figure_width = max(len(seat.figure) for seat in seats)
        self.name_room = _WIDEST_NAME

    def _name(self, team: str) -> str:
        return printable(team if cell_len(team) <= self.name_room else short_code(team))

    @property
    def _name_width(self) -> int:
        return max(cell_len(self._name(team)) for team in self._teams)

    @property
    def width(self) -> int:
        figure = self._figure_width + 1 if self._figure_width else 0
        return _MARK_WIDTH + max(self._name_width + figure, len(self.title))

    def text(self, seat: Seat, is_champion: bool) -> Content:
        name = self._name(seat.team)
        figure = f" {seat.figure:>{self._figure_width}}" if seat.figure else ""
        name_style = "bold" if is_champion else "$text-muted" if seat.lost else ""
        return Content.assemble(
            (PICKED, "$text-accent") if seat.picked else ("─" if seat.feeders else " ", _LINE),
            " ",
            (set_cell_size(name, self._name_width) if figure else name, name_style),
            (figure, "$text-primary" if "%" in figure else name_style),
        )


def _fitted_rounds(tree: Tree, width: int) -> dict[str, _Round]:
    """Names give way to codes until it fits: first where a team has been named already, and the longest first."""
    seats = list(_seats(tree.champion))
    rounds = {
        stage: _Round(title, [seat for seat in seats if seat.stage == stage])
        for stage, title in tree.titles.items()
    }
    *earlier, last = rounds.values()
    for round_ in (*sorted(earlier, key=lambda round_: round_.has_entrants), last):
        while _spare(rounds, width) < 0 and round_.name_room:
            round_.name_room = (
                round_.name_room - 1 if round_.has_entrants and round_.name_room > _NARROWEST_NAME else 0
            )
    return rounds


def _spare(rounds: dict[str, _Round], width: int) -> int:
    return width - sum(round_.width for round_ in rounds.values()) - _JOINT * (len(rounds) - 1)


class _Drawing:
    """Lines join each seat to its feeders."""

    def __init__(self, tree: Tree, room: Size) -> None:
        self._champion = tree.champion
        self._rounds = _fitted_rounds(tree, room.width)
        joint = _JOINT + max(_spare(self._rounds, room.width), 0) // len(self._rounds)
        lefts = accumulate((round_.width + joint for round_ in self._rounds.values()), initial=0)
        self._lefts = dict(zip(self._rounds, lefts, strict=False))
        leaves = sum(not seat.feeders for seat in _seats(tree.champion))
        spacing = 2 if 2 * leaves <= room.height else 1
        height = spacing * (leaves - 1) + 2  # With the titles and the last leaf.
        self.rows: list[dict[int, Content]] = [{} for _ in range(height)]
        """What each holds, by the column in which it starts."""
        self._free_rows = iter(range(1, height, spacing))
        for stage, round_ in self._rounds.items():
            self.rows[0][self._lefts[stage] + _MARK_WIDTH] = Content.styled(round_.title, "bold $text-muted")
        self._draw(tree.champion)

    def _draw(self, seat: Seat) -> int:
        """Gives the seat's row."""
        row = self._join_feeders(seat) if seat.feeders else next(self._free_rows)
        self.rows[row][self._lefts[seat.stage]] = self._rounds[seat.stage].text(seat, seat is self._champion)
        return row

    def _join_feeders(self, seat: Seat) -> int:
        rows = [self._draw(feeder) for feeder in seat.feeders]
        top, bottom, joint = rows[0], rows[-1], self._lefts[seat.stage] - 1
        for feeder, row in zip(seat.feeders, rows, strict=True):
            left = self._lefts[feeder.stage]
            start = left + self.rows[row][left].cell_length + 1
            if start < joint:
                self.rows[row][start] = Content.styled("─" * (joint - start), _LINE)
        for row in range(top, bottom + 1):
            self.rows[row][joint] = Content.styled(
                "╮" if row == top else "╯" if row == bottom else "│", _LINE
            )
        middle = (top + bottom + 1) // 2
        self.rows[middle][joint] = Content.styled("┴" if middle == bottom else "├", _LINE)
        return middle


def drawn_bracket(tree: Tree, room: Size) -> Content:
    lines = []
    for row in _Drawing(tree, room).rows:
        line = Content("")
        for left in sorted(row):
            line = line.pad_right(left - line.cell_length) + row[left]
        lines.append(line)
    return Content("\n").join(lines)
