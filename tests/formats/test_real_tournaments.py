"""The bundled tournaments against official tables and fixture lists."""

import pytest
from making import read_rows

from poolcast.formats.actual import Actual
from poolcast.formats.loading import load_tournament, played_tournaments


def test_seventeen_are_bundled_with_every_result():
    played = played_tournaments()
    assert len(played) == 17
    assert all(cup.finished and not Actual(cup).open_ties for cup in played)


def test_every_official_table_row(cli, shared):
    official = read_rows(shared / "data/tournaments/standings.csv")
    columns = "group", "position", "team", "points", "gd", "gf"
    names = dict.fromkeys(row["tournament"] for row in official)
    assert len(names) == 17
    for name in names:
        ours = [[row[column] for column in columns] for row in cli(f"table {name} --format csv").rows]
        assert sorted(ours) == sorted(
            [row[column] for column in columns] for row in official if row["tournament"] == name
        )


def test_every_knockout_pairing_follows_from_the_results(shared):
    for tournament in played_tournaments():
        actual, fixtures = (
            Actual(tournament),
            read_rows(shared / f"data/tournaments/fixtures/{tournament.id}.csv"),
        )
        real = {
            (row["date"], frozenset((row["home"], row["away"])))
            for row in fixtures
            if row["stage"] != "group"
        }
        ours = {(str(tournament.fixtures[n].date), frozenset(actual.names(n))) for n in tournament.knockouts}
        assert ours == real, tournament.id


def test_thirds_are_placed_by_the_official_table():
    tournament = load_tournament("world-cup-2026")
    pairings = set(map(Actual(tournament).title, tournament.by_stage["round_of_32"]))
    assert {"Germany v Paraguay", "France v Sweden", "Belgium v Senegal", "Switzerland v Algeria"} <= pairings
    assert len(tournament.thirds.rows) == 495


def test_tables_are_not_sorted_on_points_alone(cli):
    group = [row for row in cli("table world-cup-2022 --format csv").rows if row["group"] == "H"]
    assert [(row["team"], row["points"]) for row in group[1:3]] == [("South Korea", "4"), ("Uruguay", "4")]


@pytest.mark.parametrize("name", ["afcon-2027", "euro-2028", "womens-world-cup-2027"])
def test_a_draw_is_never_invented(cli, name):
    assert f"poolcast draw {name}" in cli(f"forecast {name}", status=2).err
