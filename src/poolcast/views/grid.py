"""A table of results, with how to show each column."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal, NamedTuple

Kind = Literal[
    "text", "count", "points", "tenths", "hundredths", "score", "chance", "change", "movement", "flag"
]


class Column(NamedTuple):
    """`name` heads it in CSV and JSON. One without a `title` is left out of tables meant for reading."""

    name: str
    title: str = ""
    kind: Kind = "text"

    def show(self, value: Any) -> str:
        if value is None:
            return ""
        match self.kind:
            case "chance":
                return chance_text(value)
            case "movement":
                return f"▲{value}" if value > 0 else f"▼{-value}" if value else ""
            case "change":
                return f"{value:+z.2f}"
            case "flag":
                return "yes" if value else ""
            case "points":
                return f"{round(value, 2):.10g}"
            case "tenths" | "hundredths" | "score":
                return f"{value:z.{ {'tenths': 1, 'hundredths': 2, 'score': 4}[self.kind] }f}"
        return str(value)

    def stored(self, value: Any) -> Any:
        """The value for a program to read."""
        if isinstance(value, float):
            return int(value) if self.kind == "points" and value.is_integer() else round(value, 8)
        return value.isoformat() if isinstance(value, date) else value


@dataclass(frozen=True)
class Grid:
    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Any]]
    notes: Sequence[str] = field(default=())

    def records(self) -> list[dict[str, Any]]:
        return [
            {own.name: own.stored(value) for own, value in zip(self.columns, row, strict=True)}
            for row in self.rows
        ]

    def readable(self, without: Sequence[str] = ()) -> "Grid":
        """Only the columns with a title and something in them."""
        kept = [
            number
            for number, column in enumerate(self.columns)
            if column.title
            and column.name not in without
            and (not self.rows or any(column.show(row[number]) for row in self.rows))
        ]
        return Grid(
            self.title,
            [self.columns[n] for n in kept],
            [[row[n] for n in kept] for row in self.rows],
            self.notes,
        )


def chance_text(chance: float) -> str:
    """Only certainty is shown as 0% or 100%."""
    if chance <= 0 or chance >= 1 - 1e-9:
        return "0%" if chance <= 0 else "100%"
    if chance < 0.001 or chance > 0.995:
        return "<0.1%" if chance < 0.5 else ">99%"
    return f"{chance:.1%}" if chance < 0.0995 else f"{chance:.0%}"
