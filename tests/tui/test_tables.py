"""Tables fit their room: nothing is cut off, and no two columns touch."""

from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len
from textual.app import App

from poolcast.tui.widgets.table import GridTable
from poolcast.tui.widgets.table_layout import TableLayout
from poolcast.views.grid import OUTCOME_BAR, Column, Grid, MarkedPoints

COLUMNS = [
    Column("about", "About"),
    Column("pick", "Likeliest against"),
    OUTCOME_BAR,
    Column("points", "Gets there", "count"),
    Column("chance", "Chance", "chance", optional=1),
]
words = st.lists(st.text("abé[]漢", min_size=1, max_size=14), min_size=1, max_size=6).map(" ".join)
rows = st.tuples(words, words, st.just((0.5, 0.3, 0.2)), st.integers(0, 9999), st.floats(0, 1))


@settings(max_examples=40)
@given(st.lists(rows, min_size=1, max_size=5), st.integers(45, 140))
def test_every_letter_is_shown_within_the_room(rows, room):
    table = TableLayout(Grid("", COLUMNS, rows))
    table.fit(room)
    assert table.widths.total <= room
    assert table.widths.gap >= 2
    for number, row in enumerate(rows):
        lines = [
            ["".join(span.text for span in cell) for cell in table.line(number, depth)]
            for depth in range(table.height_of(number))
        ]
        for line in lines:
            assert list(map(cell_len, line)) == list(table.widths.by_column.values())
        for column in (0, 1):
            assert "".join(line[column] for line in lines).replace(" ", "") == row[column].replace(" ", "")


def test_an_optional_column_goes_before_any_text_wraps():
    table = TableLayout(Grid("", COLUMNS, [("Netherlands v Argentina", "Croatia", (0.5, 0.3, 0.2), 1, 0.5)]))
    table.fit(80)
    assert 4 in table.widths.by_column
    table.fit(64)
    assert 4 not in table.widths.by_column
    assert table.height_of(0) == 1


def test_an_outcome_bar_is_shared_as_the_chances_are():
    table = TableLayout(Grid("", [OUTCOME_BAR], [((0.5, 0.3, 0.2),)]))
    table.fit(20)
    (bar,) = table.line(0, 0)
    assert [len(span.text) for span in bar] == [10, 6, 4]


def test_a_long_name_wraps_between_its_words_while_another_column_can_give_way():
    name, status = "Maximiliane von Hohenzollern-Sigmaringen", "Out in matchday 1 (Tottenham Hotspur)"
    columns = [Column("name", "Name"), Column("status", "Status")]
    table = TableLayout(Grid("", columns, [(name, "In"), *[("Bo", status)] * 5]))
    table.fit(52)
    lines = [table.line(0, depth)[0][0].text.strip() for depth in range(table.height_of(0))]
    assert lines == ["Maximiliane von", "Hohenzollern-Sigmaringen"]


async def test_picks_sort_by_their_points_even_where_some_have_only_a_mark():
    marked = [MarkedPoints(None, "hit"), MarkedPoints(1, "near"), None, MarkedPoints(3, "hit")]
    grid = Grid("", [Column("points", "Points", "marked")], [(points,) for points in marked])
    async with App().run_test() as pilot:
        await pilot.app.mount(table := GridTable())
        table.show(grid, heat=False, marks={}, footnotes=())
        table.sort_by("points")
        assert table.row == 3
        table.action_move(1)
        assert table.row == 1
