"""Sharing a table's width among its columns, so that nothing is cut off and no two columns touch."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from math import ceil
from typing import NamedTuple

from rich.cells import cell_len

_GAP, _WIDEST_GAP = 2, 4
_NARROWEST_TEXT = 10
_USUAL_SHARE = 0.97
_LINES_FOR_A_BROKEN_WORD = 1000


def _widest_word(text: str) -> int:
    return max(map(cell_len, text.split()), default=0)


class Needs:
    """What one column would like."""

    def __init__(
        self, title: str, texts: Sequence[str], wraps: bool, optional: int, picture_widths: Sequence[int]
    ) -> None:
        self.title = title
        self.wraps = wraps
        self.optional = optional
        self.picture_widths = picture_widths
        self._texts = texts
        self._lengths = sorted(map(cell_len, texts))
        self._longest = max(self._lengths, default=0)

    @property
    def whole(self) -> int:
        """With nothing wrapped."""
        return self.picture_widths[0] if self.picture_widths else max(cell_len(self.title), self._longest)

    @property
    def usual(self) -> int:
        """With only its few longest texts wrapped."""
        if self.wraps and self._lengths:
            return max(self._lengths[int(_USUAL_SHARE * len(self._lengths))], cell_len(self.title))
        return self.whole

    @property
    def least(self) -> int:
        if self.picture_widths:
            return self.whole
        return max(
            min(self._longest, _NARROWEST_TEXT) if self.wraps else self._longest, _widest_word(self.title)
        )

    @cached_property
    def _longest_word(self) -> int:
        return max(map(_widest_word, set(self._texts)), default=0)

    @cached_property
    def _count_by_length(self) -> Counter[int]:
        return Counter(self._lengths)

    def lines_at(self, width: int) -> int:
        """Roughly how many the column takes. A broken word counts as worse than any wrapping."""
        width = max(width, 1)
        cells = sum(count * ceil(length / width) for length, count in self._count_by_length.items())
        broken = _LINES_FOR_A_BROKEN_WORD * max(self._longest_word - width, 0)
        return ceil(cell_len(self.title) / width) + cells + broken


class Widths(NamedTuple):
    by_column: dict[int, int]
    """Only the columns that are shown."""
    gap: int

    @property
    def total(self) -> int:
        return sum(self.by_column.values()) + self.gap * (len(self.by_column) - 1)


class _Cuts(NamedTuple):
    lines: int
    widths: dict[int, int]


def _narrowed(shown: dict[int, Needs], excess: int) -> dict[int, int]:
    """The widths that save `excess` cells, or as many as can be, for the fewest lines more."""
    best = {0: _Cuts(0, {})}  # By the cells saved.
    for number, needs in shown.items():
        narrowest = max(needs.least, needs.whole - excess)
        lines = {width: needs.lines_at(width) for width in range(needs.whole, narrowest - 1, -1)}
        further: dict[int, _Cuts] = {}
        for saved, cuts in best.items():
            for width, more in lines.items():
                total = saved + needs.whole - width
                if total <= excess and (total not in further or cuts.lines + more < further[total].lines):
                    further[total] = _Cuts(cuts.lines + more, cuts.widths | {number: width})
        best = further
    return best[max(best)].widths


def share_out(columns: Sequence[Needs], room: int, alike: Sequence[int] = ()) -> Widths:
    """Optional columns go first, and then texts and titles wrap. A table that is still too wide scrolls.

    Room that is left makes pictures larger, then the columns `alike` equally wide, and then the gaps wider.
    """
    shown = dict(enumerate(columns))

    def total(width_of: Callable[[Needs], int]) -> int:
        return Widths({number: width_of(needs) for number, needs in shown.items()}, _GAP).total

    for number in sorted(shown, key=lambda number: (columns[number].optional, number), reverse=True):
        if columns[number].optional and total(lambda needs: needs.usual) > room:
            del shown[number]
    if (excess := total(lambda needs: needs.whole) - room) > 0:
        return Widths(_narrowed(shown, excess), _GAP)
    widths = {number: needs.whole for number, needs in shown.items()}

    def spare() -> int:
        return room - Widths(widths, _GAP).total

    for number, needs in shown.items():
        fitting = [width for width in needs.picture_widths if width <= widths[number] + spare()]
        widths[number] = max(fitting, default=widths[number])
    uneven = {number: widths[number] for number in alike if number in shown}
    widest = max(uneven.values(), default=0)
    if widest * len(uneven) - sum(uneven.values()) <= spare():
        widths |= dict.fromkeys(uneven, widest)
    return Widths(widths, min(_GAP + spare() // max(len(widths) - 1, 1), _WIDEST_GAP))
