"""How one value of a `Grid` is drawn: as text in a tone, or as a small picture that fills its column."""

from collections.abc import Sequence
from datetime import date
from itertools import accumulate, pairwise
from math import ceil
from typing import Any, Literal, NamedTuple

from poolcast.files.text import printable
from poolcast.views.grid import Column
from poolcast.views.times import day_text

Tone = Literal["plain", "strong", "muted", "faint", "good", "near", "bad", "away"]
_MARK_TONES: dict[str, Tone] = {"hit": "good", "near": "near", "miss": "bad"}
_OUTCOME_STROKES: tuple[tuple[str, Tone], ...] = (("■", "good"), ("▪", "muted"), ("■", "away"))
_HEIGHTS = "▁▂▃▄▅▆▇"
_WORTH_A_MARK = 0.005
_PLACE_WIDTH = 3
_MOST_PLACES_SIDE_BY_SIDE = 20
"""On a narrow screen, a longer table has two places to a bar."""


class Span(NamedTuple):
    text: str
    tone: Tone = "plain"
    heat: float = 0
    """From 0 to 1: how much to shade the background."""


def picture_widths(column: Column, value: Any) -> Sequence[int]:
    """The widths at which a picture can be drawn, narrowest first; none for text."""
    match column.kind:
        case "outcomes":
            return (10, 15, 20)
        case "bar":
            return (8, 12, 16)
        case "places":
            halved = [ceil(len(value) / 2)] if len(value) > _MOST_PLACES_SIDE_BY_SIDE else []
            return (*halved, len(value), _PLACE_WIDTH * len(value))
    return ()


def cell_text(column: Column, value: Any) -> str:
    if isinstance(value, date):
        return day_text(value)
    return printable(column.show(value)).replace("\n", " ")


def tone_of(column: Column, value: Any) -> Tone:
    if column.kind == "remark" or isinstance(value, date) or (column.kind == "chance" and value == 0):
        return "muted"
    if column.kind == "strong":
        return "strong"
    if column.kind == "marked" and value:
        return _MARK_TONES.get(value.mark, "muted")
    if column.kind in ("movement", "change") and value:
        return "good" if value > 0 else "bad"
    if column.kind == "cost" and value:
        return "bad" if value > 0 else "good"
    return "plain"


def picture(column: Column, value: Any, width: int) -> list[Span]:
    if value is None:
        return [Span(" " * width)]
    if column.kind == "outcomes":
        edges = [round(width * share / sum(value)) for share in accumulate(value, initial=0)]
        return [
            Span(stroke * (end - start), tone)
            for (start, end), (stroke, tone) in zip(pairwise(edges), _OUTCOME_STROKES, strict=True)
        ]
    if column.kind == "bar":
        filled = round(width * value)
        return [Span("■" * filled, "good"), Span("·" * (width - filled), "faint")]
    if width < len(value):
        value = [sum(value[place : place + 2]) for place in range(0, len(value), 2)]
    return [_place(chance, max(value), width // len(value)) for chance in value]


def _place(chance: float, highest: float, width: int) -> Span:
    if chance < _WORTH_A_MARK:
        return Span(("·" if chance else "").rjust(width), "faint")
    if width < _PLACE_WIDTH:
        return Span(_HEIGHTS[round((len(_HEIGHTS) - 1) * chance / highest)], "good")
    return Span(("●" if chance == 1 else str(min(max(round(100 * chance), 1), 99))).rjust(width), heat=chance)


def picture_title(column: Column, value: Any, width: int) -> str:
    if column.kind == "outcomes":
        return f"1{'X':^{width - 2}}2"
    if column.kind != "places":
        return column.title
    if width < _PLACE_WIDTH * len(value):
        return "1" + str(len(value)).rjust(width - 1, "·")
    return "".join(str(place).rjust(_PLACE_WIDTH) for place in range(1, len(value) + 1))
