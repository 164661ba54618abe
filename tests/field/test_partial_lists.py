"""A leaderboard that shows only some people still tells where the others stand."""

from datetime import date
from pathlib import Path

import pytest
from making import rulebook, write

from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot
from poolcast.tui.panes.pages import final_page
from poolcast.views.leaderboard import place_text
from poolcast.views.today import Today
from poolcast.views.today_panels import next_up_grid

SCORES = "scores: {lines: {exact: 4, outcome: 2}}"
TOP = "deadline: match\nknockout_score: 90"
EVE_OF_THE_FINAL = "2024-07-13"


@pytest.fixture
def euro(cli):
    cli("new pool --me Sam --rivals 30 --rules", rulebook("euro-2024", SCORES, top=TOP))
    return lambda rows, day=EVE_OF_THE_FINAL: cli("import pool --yes --as-of", day, write("list.txt", rows))


@pytest.fixture
def cup(cli, monkeypatch):
    cli("new pool --me Sam --rivals 30 --rules", rulebook("asian-cup-2027", SCORES, top=TOP))

    def paste(day, played, rows):
        monkeypatch.setenv("POOLCAST_NOW", f"{day}T10:00Z")
        cli("import pool --yes --played", played, write("list.txt", rows))

    return paste


def opened(day=EVE_OF_THE_FINAL):
    return Snapshot.open("pool", Options(as_of=day and date.fromisoformat(day), sims=256, rivals=30))


def unlisted(snapshot):
    return [person.banked.points for person in snapshot.field.contestants if person.imagined]


def table(cli, *more):
    return {row["contestant"]: row for row in cli("standings pool --format csv --sims 256", *more).rows}


@pytest.mark.parametrize("rows", ["1. Sam 50\n2. Ida 45\n31. Uwe 9\n", "Sam 50\nIda 45\n"])
def test_nobody_who_is_left_out_can_catch_a_leader_out_of_reach(euro, cli, rows):
    euro(rows)
    assert float(table(cli, "--rivals", 30, "--as-of", EVE_OF_THE_FINAL)["Sam"]["win_chance"]) == 1
    assert max(unlisted(opened())) <= 45


def test_what_their_totals_hold_is_not_paid_to_those_left_out_again(cli):
    cli(
        "new pool --me Sam --rivals 30 --rules",
        rulebook("euro-2024", SCORES, "group_order: {each: 3}", top=TOP),
    )
    cli(
        "import pool --yes --as-of", EVE_OF_THE_FINAL, write("list.txt", "1. Sam 90\n2. Ida 85\n31. Uwe 50\n")
    )
    assert opened().standings.outlook().win_chance.max() == 1


def test_those_left_out_lie_between_the_ranks_on_either_side(euro):
    euro("4. Ida 70\n5. Uwe 66\n12. Sam 60\n")
    totals = unlisted(opened())
    assert len(totals) == 28
    assert totals == sorted(totals, reverse=True)
    assert totals[2] >= 70 and totals[3] <= 66 and totals[8] >= 60 >= totals[9]
    assert totals[0] > 70 and totals[-1] < 55
    assert place_text(opened().standings).startswith("12th of 31")


def test_without_ranks_the_users_row_at_the_foot_caps_nobody(euro):
    euro("Ida 70\nUwe 66\nSam 30\n")
    assert 60 < max(unlisted(opened())) <= 66
    assert place_text(opened().standings).startswith("3rd of the 3 known")


def test_someone_known_by_their_picks_fills_a_place_that_is_left_out(euro, cli):
    cli("import pool --yes --as-of 2024-06-01", write("eva.csv", "Name,Germany v Scotland\nEva,5-1\n"))
    euro("1. Ida 4\n3. Sam 2\n", "2024-06-15")
    snapshot = opened("2024-06-15")
    assert max(unlisted(snapshot)) <= 2
    assert dict(zip(snapshot.standings.names, snapshot.standings.places, strict=True))["Sam"] == 3


def test_whoever_drops_off_the_top_is_one_of_those_left_out(cup, cli):
    cup("2027-12-29", "MD1", "1. Ida 24\n2. Uwe 22\n3. Eva 22\n17. Sam 12\n")
    cup("2028-01-02", "MD2", "1. Eva 40\n2. Max 38\n3. Ida 36\n9. Sam 32\n")
    rows = table(cli)
    assert {name: (row["rank"], row["movement"]) for name, row in rows.items()} == {
        "Eva": ("1", "2"),
        "Max": ("2", "0"),
        "Ida": ("3", "-2"),
        "Sam": ("9", "8"),
    }
    field = opened(None).field
    assert field.size == 31
    assert 32 <= next(one for one in field.contestants if one.name == "Uwe").banked.points <= 36
    chance = float(rows["Sam"]["win_chance"])
    assert "9th of 31, with 32" in cli("next pool --sims 256").out
    assert cli("pick pool --sims 256 --format json").json["win_chance"] == pytest.approx(chance, abs=1e-3)


def test_the_middle_of_a_final_leaderboard_wins_no_prize(euro):
    euro("11. Ida 70\n12. Sam 66\n13. Uwe 60\n", "2024-07-20")
    standings = opened(None).standings
    assert standings.places == [11, 12, 13]
    assert not standings.prizes()


def test_a_sound_leaderboard_lifts_the_block_of_an_impossible_one(cup, cli):
    cup("2027-12-26", "none", "1. Ida 8\n2. Uwe 6\n9. Sam 4\n")
    assert "--as-of 2027-12-26 --played" in cli("standings pool --sims 256").out
    cup("2027-12-29", "MD1", "1. Ida 20\n2. Max 18\n9. Sam 14\n")
    assert float(table(cli)["Sam"]["win_chance"]) > 0


def test_matches_that_the_totals_hold_are_not_next_up(cup):
    cup("2027-12-29", "MD1", "1. Ida 20\n2. Max 18\n9. Sam 14\n")
    snapshot = opened(None)
    fixtures, coming = snapshot.contest.tournament.fixtures, snapshot.standings.coming
    assert {fixtures[index].round for index in coming} == {"MD2", "MD3"}
    grid = next_up_grid(Today.advised(snapshot.picker, "points", {}), None)
    assert grid.value(0, "match") == snapshot.contest.actual.title(coming[0])


def test_knockouts_without_teams_are_still_to_come(cup):
    cup("2028-01-06", "MD3", "1. Ida 50\n2. Max 48\n9. Sam 40\n")
    standings = opened(None).standings
    assert not standings.coming
    assert final_page(standings, None).grid.title.startswith("Who plays next")


def test_a_rank_in_the_file_must_be_one(euro, cli):
    euro("1. Ida 70\n17. Sam 66\n")
    points = Path("pool/points.csv")
    write(points, points.read_text(encoding="utf-8").replace(",17\n", ",-3\n"))
    assert "'-3' is not a rank" in cli("standings pool", status=2).err


@pytest.fixture
def survivors(cli):
    cli("new pool --rules last-man-standing --tournament euro-2024 --not-playing")
    entries = write("week.csv", "Name,Matchday 1\nIda,Germany\nUwe,Spain\nEva,Scotland\n")
    cli("import pool --yes --as-of 2024-06-01", entries)


@pytest.mark.parametrize("row", ["Eva,total,1", "Ida,total,0", "Eva,adjustment,1"])
def test_points_that_contradict_who_is_out_give_no_table(survivors, cli, row):
    write("pool/points.csv", f"date,contestant,kind,points\n2024-06-19,{row}\n")
    rows = table(cli, "--as-of", "2024-06-19").values()
    assert {(row["rank"], row["win_chance"]) for row in rows} == {("", "")}
    assert "points.csv" in cli("standings pool --as-of 2024-06-19").out


def test_a_survivors_total_that_agrees_stands_but_cannot_be_adjusted(survivors, cli):
    write("pool/points.csv", "date,contestant,kind,points\n2024-06-19,Ida,total,1\n2024-06-19,Eva,total,0\n")
    assert table(cli, "--as-of", "2024-06-19")["Eva"]["rank"] == "3"
    assert "Only the rounds survived count" in cli("adjust pool Eva 1", status=2).err
