"""Prizes and prices as people write them: 50, €12.50, 30% or 200 kr."""

import re

from poolcast.files.values import parse_number

_UNIT = r"[^\d\s{}.,+−-]{1,4}"
_AMOUNT = re.compile(rf"((?:{_UNIT} ?)?)([-−]?[\d.,]+)((?: ?{_UNIT})?)")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?P<separator>[.,])\d{3}(?:(?P=separator)\d{3})*(?:[.,]\d\d)?")
_THREE_DECIMALS = re.compile(r"\d+[.,]\d{3}")
_MULTIPLE = re.compile(r"\d ?(k|m|mio|bn)$", re.IGNORECASE)


def _digits(text: str) -> str:
    found = _AMOUNT.fullmatch(text.strip())
    return found[2] if found else text


def parse_points(text: str) -> float:
    """1,000 is a thousand, since nobody ends three decimals with 0. A point is a decimal one, as in YAML."""
    found = _THOUSANDS.fullmatch(text.strip())
    if not found or (found["separator"] == "." and _THREE_DECIMALS.fullmatch(found[0])):
        return parse_number(text)
    if _THREE_DECIMALS.fullmatch(found[0]) and not found[0].endswith("0"):
        raise ValueError(
            f"write {text.replace(',', '')} or {text.replace(',', '.')}: {text} could be either."
        )
    return parse_money(text)


def parse_amount(text: str) -> float:
    """A price or a budget. £1.000 is money, but 1.125 and £1.125m have three decimals."""
    digits = _digits(text)
    is_money = digits != text.strip() and not _MULTIPLE.search(text)
    return parse_money(text) if is_money else parse_points(digits)


def parse_money(text: str) -> float:
    """Money has two decimals at most, so 1,000 and 1.000 are both a thousand. A percentage may have more."""
    digits = _digits(text)
    if "%" not in text and (found := _THOUSANDS.fullmatch(digits)):
        digits = digits.replace(found["separator"], "")
    return parse_number(digits)


def unit_of(amounts: object) -> str:
    """The unit that some amounts were written in, with {} for the number. One of them may give it for all."""
    listed = amounts if isinstance(amounts, list) else [amounts]
    written = (_AMOUNT.fullmatch(str(amount).strip()) for amount in listed)
    units = {found[1].strip() or found[3].strip(): f"{found[1]}{{}}{found[3]}" for found in written if found}
    units.pop("", None)
    if len(units) > 1:
        raise ValueError(f"they mix {' and '.join(units)}. Write them all in one unit.")
    return next(iter(units.values()), "{}")


def amount_text(amount: float, unit: str) -> str:
    return unit.format(f"{amount:.2f}".removesuffix(".00"))
