"""How much of a row or a column must agree, for it to be judged as a whole."""

from collections.abc import Iterable


def most(verdicts: Iterable[bool]) -> bool:
    """More than half. Of none, it is false."""
    every = list(verdicts)
    return sum(every) > len(every) / 2


def at_least_half(verdicts: Iterable[bool]) -> bool:
    every = list(verdicts)
    return sum(every) >= len(every) / 2
