"""Charts, the bracket, menus and stacked panels keep to their room."""

from datetime import date

import pytest
from driving import using
from textual.geometry import Size

from poolcast.forecast.chances import sharpening_chances
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot
from poolcast.tui.widgets.bracket import drawn_bracket
from poolcast.tui.widgets.chart import strokes
from poolcast.views.bracket import bracket_tree
from poolcast.views.plot import Series


def test_a_line_runs_unbroken_from_corner_to_corner():
    cells = list(strokes(Series("", [0, 0.1, 1], [0, 0.9, 1]), Size(20, 7)))
    assert (cells[0], cells[-1]) == ((6, 0), (0, 19))
    assert {row for row, _ in cells} == set(range(7))
    assert {column for _, column in cells} == set(range(20))


def bracket_lines(name, day, width):
    forecast = Snapshot.open(name, Options(as_of=day, sims=64)).forecast
    tree = bracket_tree(forecast.actual, next(sharpening_chances(forecast)), {})
    return drawn_bracket(tree, Size(width, 16)).plain.splitlines()


@pytest.mark.parametrize(
    ("name", "day"), [("world-cup-2026", date(2026, 6, 11)), ("champions-league-2024-25", date(2025, 4, 8))]
)
def test_the_largest_brackets_fit_eighty_columns(name, day):
    assert max(map(len, bracket_lines(name, day, 76))) <= 76


def test_a_narrow_bracket_names_each_team_once_before_it_uses_a_code():
    text = "\n".join(bracket_lines("world-cup-2022", date(2022, 12, 9), 76))
    assert text.index("Netherlands") < text.index("NED")


async def test_today_shows_as_many_panels_as_fit(cli):
    cli("new office --rules classic --tournament euro-2024 --me Sam")
    async with using("office", (140, 40), sims=64, as_of=date(2024, 7, 9)) as user:
        extras = "Each score", "Who will be champion"
        assert all(title in user.text for title in (*extras, "Why"))
        await user.pilot.resize_terminal(80, 24)
        await user.wait()
        assert "Why" in user.text
        assert not any(title in user.text for title in extras)
        await user.press("d")
        await user.answer("4 Jul 2024")
        assert user.app.screen.pool.options.as_of == date(2024, 7, 4), "and not the 14th, which is listed"
