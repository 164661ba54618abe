"""The fee, and the pot that the entries make."""

from typing import NamedTuple

from poolcast.contest.amounts import amount_text, parse_money, unit_of
from poolcast.contest.rules import Rules, SideTableTerms
from poolcast.files.errors import InputError

_LARGEST_FEE = 10**9


class Fee(NamedTuple):
    amount: float
    unit: str
    """With {} for the amount."""

    def __str__(self) -> str:
        return amount_text(self.amount, self.unit)


class Pot(NamedTuple):
    fee: Fee
    entries: int
    fees_owed: int
    rolled_over: int = 0
    """The fees of earlier games that nobody won."""

    @property
    def total(self) -> float:
        return self.fee.amount * (self.entries + self.rolled_over)

    def worth_of(self, terms: Rules | SideTableTerms) -> float | None:
        """What one unit of these prizes takes from the pot. None if they are in another currency, or in none."""
        if "%" in terms.prize_unit:
            return self.total / 100
        are_weights = isinstance(terms, Rules) and terms.prize_unit == "{}" and sum(terms.prizes) in (1, 100)
        return 1 if is_same_unit(terms.prize_unit, self.fee.unit) and not are_weights else None

    def text(self, amount: float) -> str:
        return amount_text(amount, self.fee.unit)

    def share_text(self, percent: float) -> str:
        """Rounded down to the cent, so that the prizes never come to more than the pot."""
        return self.text(int(self.total * percent + 1e-6) / 100)


def is_same_unit(first: str, second: str) -> bool:
    """A bare number beside money is in that currency."""
    symbols = {unit.format("").strip() for unit in (first, second)}
    return len(symbols) == 1 or ("" in symbols and "%" not in symbols)


def prize_text(rules: Rules, amount: float, pot: Pot | None) -> str:
    """A share of a known pot is also given as money."""
    text = rules.prize_text(amount)
    return f"{text} ({pot.share_text(amount)})" if pot and "%" in rules.prize_unit else text


def parse_fee(text: str) -> Fee:
    fee = Fee(parse_money(text), unit_of(text))
    if "%" in text or not 0 <= fee.amount <= _LARGEST_FEE:
        raise InputError(f"'{text}' is not a fee.", "Write it like 10, or €2.50.")
    return fee
