import pytest
from hypothesis import given
from hypothesis import strategies as st

from poolcast.files.errors import InputError
from poolcast.forecast.prices import implied_chances, match_chances


@pytest.mark.parametrize(
    ("text", "chance"),
    [("2.5", 0.4), ("2,5", 0.4), ("3/2", 0.4), ("+150", 0.4), ("-300", 0.75), ("evens", 0.5), ("20%", 0.2)],
)
def test_odds_in_every_notation(text, chance):
    assert implied_chances([text]) == pytest.approx([chance])


@pytest.mark.parametrize(
    "saved",
    [
        ["-500", "700", "1600"],
        ["−500", "+700", "+1,600"],
        ["-500.00", "700.00", "1,600.00"],
        ["-500", "700", "1.600"],
        ["1,200", "8,000", "17,000"],
        ["1/5", "7/1", "16/1"],
    ],
)
def test_one_market_however_it_was_saved(saved):
    assert match_chances(saved) == pytest.approx(match_chances(["1.2", "8", "17"]))


@given(st.floats(0.03, 0.94), st.floats(0.15, 0.85))
def test_american_odds_without_their_plus_are_read_as_with_it(win, draw_share):
    chances = [win, (1 - win) * draw_share, (1 - win) * (1 - draw_share)]
    american = [round(100 / p - 100) if p <= 0.5 else -round(100 * p / (1 - p)) for p in chances]
    assert match_chances([f"{price:,}" for price in american]) == pytest.approx(chances, abs=0.004)


@pytest.mark.parametrize(
    ("odds", "cause"),
    [
        (["1.2", "1.3", "1.4"], "cannot be one market"),
        (["2.5", "220", "180"], "cannot be one market"),
        (["2-Nov", "3", "4"], "turned into a date"),
        (["0.5", "3", "4"], "not odds"),
    ],
)
def test_what_cannot_be_a_market_is_refused(odds, cause):
    with pytest.raises(InputError, match=cause):
        match_chances(odds)
