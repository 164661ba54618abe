"""Counts and lists, as they stand in a sentence."""

from collections.abc import Iterable, Sequence


def counted(count: int, one: str, several: str = "") -> str:
    return f"{count:,} {one if count == 1 else several or one + 's'}"


def in_words(names: Iterable[str]) -> str:
    """`Spain, Japan and Ghana`."""
    *first, last = names
    return f"{', '.join(first)} and {last}" if first else last


def cut_short(texts: Sequence[str], most: int, rest: str = "and {:,} more") -> list[str]:
    """The first `most`, and then `rest` with the number of the others, if there are any."""
    others = len(texts) - most
    return [*texts[:most], rest.format(others)] if others > 0 else list(texts)


def some_of(names: Sequence[str], most: int = 10) -> str:
    return in_words(cut_short(names, most, "{:,} more")) if len(names) > most else ", ".join(names)


def ordinal(number: int) -> str:
    """`1st`, `12th`, `23rd`."""
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if 11 <= number % 100 <= 13 else ending}"
