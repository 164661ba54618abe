"""A table of results, with how to show each column."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise
from typing import Any, Literal, NamedTuple

CellKind = Literal[
    "text", "remark", "count", "points", "tenths", "hundredths", "score", "chance", "change", "cost",
    "movement", "flag", "strong", "section", "marked", "outcomes", "bar", "places",
]  # fmt: skip
"""A remark and strong text have less and more weight, a section heads its rows, and a marked cell holds `MarkedPoints`.
A change is good when it is positive, and a cost when it is negative.

The app draws the last three as pictures: the chances of 1, X and 2; a share from 0 to 1; and the chances of places.
"""
Mark = Literal["hit", "near", "miss", "open", "unpaid", "expected"]
MARK_SIGNS: dict[Mark, str] = {
    "hit": "✓",
    "near": "≈",
    "miss": "✗",
    "open": "…",
    "unpaid": " ",
    "expected": "~",
}
_DECIMALS = {"tenths": 1, "hundredths": 2, "score": 4}


class MarkedPoints(NamedTuple):
    """What a pick has earned. A near miss earned something, and an open pick may still earn more.

    What is unpaid is neither right nor wrong, and what is expected is an average.
    """

    points: float | None
    """None for a pick that only counts towards another, as a place does towards a whole order."""
    mark: Mark


class Column(NamedTuple):
    """`name` heads it in CSV and JSON. One without a `title` is left out of tables meant for reading."""

    name: str
    title: str = ""
    kind: CellKind = "text"
    optional: int = 0
    """Where room is short, the app leaves out such columns, the highest first."""

    def padded(self, text: str, spaces: int) -> str:
        is_left_aligned = self.kind in ("text", "remark", "strong", "marked", "outcomes", "bar", "places")
        return text + " " * spaces if is_left_aligned else " " * spaces + text

    def show(self, value: Any) -> str:
        if value is None:
            return ""
        match self.kind:
            case "chance":
                return chance_text(value)
            case "movement":
                return f"▲{value}" if value > 0 else f"▼{-value}" if value else ""
            case "change" | "cost":
                return f"{value:+z.2f}"
            case "flag":
                return "yes" if value else ""
            case "marked" if value.points is None:
                return MARK_SIGNS[value.mark]
            case "marked" if value.mark == "expected":
                return f"~ {value.points:z.2f}"
            case "marked":
                return f"{MARK_SIGNS[value.mark]} {points_figure(value.points)}"
            case "points":
                return points_figure(value)
            case "tenths" | "hundredths" | "score":
                return f"{value:z.{_DECIMALS[self.kind]}f}"
        return str(value)

    def stored(self, value: Any) -> Any:
        """The value for a program to read."""
        if isinstance(value, float):
            return int(value) if self.kind == "points" and value.is_integer() else round(value, 8)
        return value.isoformat() if isinstance(value, date) else value


OUTCOME_BAR = Column("outcomes", "1 X 2", "outcomes")
SHARE_BAR = Column("bar", " ", "bar", optional=1)


@dataclass(frozen=True)
class Grid:
    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Any]]
    notes: Sequence[str] = ()

    def records(self) -> list[dict[str, Any]]:
        return [
            {column.name: column.stored(value) for column, value in zip(self.columns, row, strict=True)}
            for row in self.rows
        ]

    def value(self, row: int, column: str) -> Any:
        return self.rows[row][[each.name for each in self.columns].index(column)]

    def headings(self) -> dict[int, str]:
        """The rows that start a section, each with its title."""
        for number, column in enumerate(self.columns):
            if column.kind == "section":
                titles = [None, *(row[number] for row in self.rows)]
                return {
                    row: str(title) for row, (above, title) in enumerate(pairwise(titles)) if title != above
                }
        return {}

    def with_optional(self, *names: str) -> "Grid":
        """With the named columns optional, the last to be left out first."""
        ranks = {name: rank for rank, name in enumerate(names, 1)}
        columns = [
            column._replace(optional=ranks.get(column.name, column.optional)) for column in self.columns
        ]
        return replace(self, columns=columns)

    def readable(self, without: Sequence[str] = ()) -> "Grid":
        """Only the columns with a title and something in them. Sections are left to `headings`."""
        kept = [
            number
            for number, column in enumerate(self.columns)
            if column.title
            and column.name not in without
            and column.kind != "section"
            and (not self.rows or any(column.show(row[number]) for row in self.rows))
        ]
        return Grid(
            self.title,
            [self.columns[n] for n in kept],
            [[row[n] for n in kept] for row in self.rows],
            self.notes,
        )


def points_figure(points: float) -> str:
    return f"{round(points, 2):z.10g}"


def chance_text(chance: float) -> str:
    """Only certainty is shown as 0% or 100%."""
    if chance <= 0 or chance >= 1 - 1e-9:
        return "0%" if chance <= 0 else "100%"
    if chance < 0.001 or chance > 0.995:
        return "<0.1%" if chance < 0.5 else ">99%"
    return f"{chance:.1%}" if chance < 0.0995 else f"{chance:.0%}"


def precise_chance_text(chance: float) -> str:
    """Alternatives often differ by less than a percentage point."""
    return f"{chance:.1%}" if 0.1 <= chance <= 0.99 else chance_text(chance)
