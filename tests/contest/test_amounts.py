import pytest

from poolcast.contest.amounts import parse_amount, parse_money


@pytest.mark.parametrize(
    ("text", "amount"),
    [("€1.000", 1000), ("1.500 kr", 1500), ("$1,250.50", 1250.5), ("12,50 €", 12.5), ("33.333%", 33.333)],
)
def test_a_prize_is_read_as_people_write_it(text, amount):
    assert parse_money(text) == amount


def test_a_price_may_have_three_decimals():
    assert parse_amount("1.125") == 1.125
