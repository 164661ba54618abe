"""Sharing a table's width among its columns, so that nothing is cut off and no two columns touch."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

_GAP, _WIDEST_GAP = 2, 4
_NARROWEST_TEXT = 10
_USUAL_SHARE = 0.97


class Needs(NamedTuple):
    """What one column would like."""

    title: str
    lengths: Sequence[int]
    """Of its cells, shortest first."""
    wraps: bool = False
    optional: int = 0
    picture_widths: Sequence[int] = ()

    @property
    def whole(self) -> int:
        """With nothing wrapped."""
        return (
            self.picture_widths[0] if self.picture_widths else max([cell_len(self.title), *self.lengths[-1:]])
        )

    def _holding(self, length: int) -> int:
        return self.whole if self.picture_widths else max([length, *map(cell_len, self.title.split())])

    @property
    def title_wrapped(self) -> int:
        return self._holding(max(self.lengths[-1:], default=0))

    @property
    def usual(self) -> int:
        """With only its few longest texts wrapped."""
        if self.wraps and self.lengths:
            return self._holding(self.lengths[int(_USUAL_SHARE * len(self.lengths))])
        return self.whole

    @property
    def least(self) -> int:
        return min(self._holding(_NARROWEST_TEXT), self.title_wrapped) if self.wraps else self.title_wrapped


class Widths(NamedTuple):
    by_column: dict[int, int]
    """Only the columns that are shown."""
    gap: int

    @property
    def total(self) -> int:
        return sum(self.by_column.values()) + self.gap * (len(self.by_column) - 1)


def share_out(columns: Sequence[Needs], room: int) -> Widths:
    """Optional columns go first. Then titles wrap if that is enough, or else texts.

    A table that is still too wide scrolls."""
    shown = dict(enumerate(columns))
    for number in sorted(shown, key=lambda number: (columns[number].optional, number), reverse=True):
        usual = Widths({kept: needs.usual for kept, needs in shown.items()}, _GAP)
        if columns[number].optional and usual.total > room:
            del shown[number]
    widths = {number: needs.whole for number, needs in shown.items()}

    def spare() -> int:
        return room - Widths(widths, _GAP).total

    def wrap_titles() -> None:
        for number in sorted(shown, key=lambda number: shown[number].title_wrapped - widths[number]):
            if spare() < 0:
                widths[number] = min(widths[number], shown[number].title_wrapped)

    if sum(needs.whole - needs.title_wrapped for needs in shown.values()) >= -spare():
        wrap_titles()
    for _ in range(-spare()):
        if not (yielding := [n for n in shown if shown[n].wraps and widths[n] > shown[n].least]):
            break
        # The text that gives way is the one of which the fewest cells wrap.
        widths[max(yielding, key=lambda n: (bisect_left(shown[n].lengths, widths[n]), widths[n]))] -= 1
    wrap_titles()
    for number, needs in shown.items():
        fitting = [width for width in needs.picture_widths if width <= widths[number] + spare()]
        widths[number] = max(fitting, default=widths[number])
    return Widths(widths, min(_GAP + max(spare(), 0) // max(len(widths) - 1, 1), _WIDEST_GAP))
