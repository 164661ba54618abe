"""Betting odds as people write them. A spreadsheet saves +700 as 700, so a list is read as a whole."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Floats
from poolcast.files.errors import InputError
from poolcast.files.text import fold
from poolcast.files.values import parse_number

SMALLEST_BOOK, LARGEST_BOOK = 0.9, 1.6
"""What the implied chances of all a market's outcomes can add up to."""

_FRACTION = re.compile(r"(\d{1,6})\s*(?:/|-|to)\s*([1-9]\d{0,5})")
_WHOLE = re.compile(r"([+−–-]?) ?([1-9]\d{2,6}|[1-9]\d{0,2}(?:[,.' ]\d{3}){1,2})(?:[.,]0{1,2})?")
_SPREADSHEET_DATE = re.compile(r"\d+([./-])\d+\1\d+.*|\d+[./ -]+[^\W\d]{3,}.*|[^\W\d]{3}[./ -]+\d\d?")
_HOW_TO_WRITE = "Write them like 2.5, 3/2, +150 or -200."


class Price(NamedTuple):
    """The chance that a text implies, margin included, under each way of reading it."""

    decimal: float
    grouped: float
    """As decimal odds in which 1,001 is a thousand and one."""
    american: float | None
    """None if it cannot stand in a list of American odds."""
    fractional: float | None = None
    """None if it cannot stand in a list of fractions, where 7 is short for 7/1."""
    is_fraction: bool = False


def read_price(text: str) -> Price:
    if (chance := _unmistakable(text)) is not None:
        return Price(chance, chance, chance, chance, is_fraction=not text.endswith("%"))
    fractional = 1 / (int(text) + 1) if re.fullmatch(r"[1-9]\d{0,5}", text) else None
    if found := _WHOLE.fullmatch(text):
        sign = found[1]
        amount = int(re.sub(r"\D", "", found[2]))
        american = 100 / (100 + amount) if sign in ("", "+") else amount / (100 + amount)
        if sign:
            return Price(american, american, american)
        with_decimals = re.fullmatch(r"\d+[.,]\d{3}", text)
        return Price(1 / (parse_number(text) if with_decimals else amount), 1 / amount, american, fractional)
    if _SPREADSHEET_DATE.fullmatch(text):
        raise InputError(
            f"'{text}' looks like fractional odds that a spreadsheet turned into a date.",
            "Format the cells as text and type them again, or use decimal odds.",
        )
    if (decimal := parse_number(text)) <= 1 or text.startswith("+"):
        raise InputError(f"'{text}' are not odds.", _HOW_TO_WRITE)
    return Price(1 / decimal, 1 / decimal, None, fractional)


def _unmistakable(text: str) -> float | None:
    if fold(text) in ("evens", "evs", "even", "ev"):
        return 0.5
    if found := _FRACTION.fullmatch(text):
        return int(found[2]) / (int(found[1]) + int(found[2]))
    if text.endswith("%"):
        if not 0 < (chance := parse_number(text)) <= 1:
            raise InputError(f"{text} is not a chance.", "Give more than 0% and at most 100%.")
        return chance
    return None


def readings(prices: Sequence[Price], complete: bool) -> list[Floats]:
    """The implied chances [price] under each notation that makes the list a market, American first.

    A `complete` list prices every outcome that can happen.
    """
    as_decimal = np.array([price.decimal for price in prices])
    if any(price.is_fraction for price in prices) and all(price.fractional for price in prices):
        candidates = [np.array([price.fractional for price in prices])]
    else:
        candidates = [as_decimal, np.array([price.grouped for price in prices])]
    if all(price.american for price in prices):
        candidates.insert(0, np.array([price.american for price in prices]))
    least = SMALLEST_BOOK if complete else 0
    if markets := [implied for implied in candidates if least <= implied.sum() <= LARGEST_BOOK]:
        return markets
    raise InputError(
        f"These odds add up to a chance of {candidates[0].sum():.0%}, so they cannot be one market.",
        "Check them, and write them all in one way: like 2.5, like 3/2, or like +150.",
    )


def implied_chances(odds: Sequence[str]) -> Floats:
    """[price], margin included, of any list. It is American if every price in it can be."""
    prices = [read_price(text) for text in odds]
    is_american = all(price.american for price in prices)
    return np.array([price.american if is_american else price.decimal for price in prices])


def match_chances(odds: Sequence[str]) -> Floats:
    """[3]: win, draw and loss, with the bookmaker's margin taken off in proportion."""
    implied = readings([read_price(text) for text in odds], complete=True)[0]
    return np.asarray(implied / implied.sum())


def without_margin(implied: Floats, total: float) -> Floats:
    """Chances that add up to `total`, by a common power, since long shots carry most of the margin."""
    powers = np.linspace(0.5, 3, 501)
    sums = (implied[:, None] ** powers).sum(axis=0)
    chances = implied ** powers[np.abs(sums - total).argmin()]
    return np.asarray(chances / chances.sum() * total)
