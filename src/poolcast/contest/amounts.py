"""Prizes and prices as people write them: 50, €12.50, 30% or 200 kr."""

import re

from poolcast.files.errors import InputError
from poolcast.files.values import parse_number

_UNIT = r"[^\d\s{}.,+−-]{1,4}"
_AMOUNT = re.compile(rf"((?:{_UNIT} ?)?)([-−]?[\d.,]+)((?: ?{_UNIT})?)")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+")


def parse_amount(text: str) -> float:
    found = _AMOUNT.fullmatch(text.strip())
    digits = found[2] if found else text
    if _THOUSANDS.fullmatch(digits):
        raise InputError(f"'{text}' could be thousands or a decimal.", "Write it without the separator.")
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
