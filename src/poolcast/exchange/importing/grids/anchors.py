"""A match or a question in its place on a sheet. A match may be one cell, or a cell for each team."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field

from poolcast.exchange.importing.meaning.labels import Label, LabelKind, SheetSection
from poolcast.exchange.importing.meaning.prompts import Prompt

BETWEEN = frozenset({"-", "–", ":", "v", "vs", "vs.", "x", "V", "VS", "Vs", "X"})
WIDEST_PAIR = 9
Spot = tuple[int, int]


@dataclass(eq=False)
class Anchor:
    """A label in its place. Its picks stand in its `rows`, before the column `end`."""

    label: Label
    row: int
    columns: tuple[int, ...]
    rows: list[int] = field(default_factory=list)
    is_stacked: bool = False
    """Whether each of its rows stands for one team."""
    end: int = 0
    section: SheetSection | None = None
    prompt: Prompt = field(init=False)

    def __post_init__(self) -> None:
        self.rows = self.rows or [self.row]

    @property
    def is_match(self) -> bool:
        return self.label.kind == LabelKind.MATCH

    def row_by_row(self) -> Iterator["Anchor"]:
        """A match that is merged over several people's rows, as an anchor for each."""
        for row in self.rows if self.is_match and not self.is_stacked else ():
            anchor = copy(self)
            anchor.row = row
            anchor.rows = [row]
            yield anchor
        if self.is_stacked or not self.is_match:
            yield self
