"""Importing into a pool: options, questions in a terminal, and what the pool remembers."""

from pathlib import Path

import pytest
from making import CUP, read_rows, rulebook, write

KUWAIT, IRAN = "Kuwait v Oman", "Iran v China"


@pytest.fixture(autouse=True)
def pool(cli):
    cli("new pool --rules classic --tournament asian-cup-2027 --me Sam")


def stored():
    rows = read_rows("pool/entries.csv") if Path("pool/entries.csv").exists() else []
    return {(row["contestant"], row["question"].removeprefix("score:")): row["pick"] for row in rows}


def test_the_preview_shows_cells_what_was_passed_over_and_what_is_missing(cli):
    shown = cli("import pool --dry-run", write("Ana.csv", f"Match,Result,My tip\n{KUWAIT},2-0,0-1\n")).out
    assert f"C2 {KUWAIT} 0-1" in shown
    assert "Passed over (the real results): 'Result'" in shown
    assert "Nothing was found for: champion, 35 matches" in shown


def test_a_doubt_names_its_options_and_the_answer_holds_next_round(cli):
    path = write("Ana 1.csv", f"{KUWAIT},2-0,0-1\n")
    assert "--picks C --ignore B" in cli("import pool --yes", path, status=2).err
    cli("import pool --picks C --ignore B --owner Ana", path)
    cli("import pool", write("Bo.csv", f"{IRAN},1-1,3-0\n"))
    # A letter says nothing about a column that has a heading.
    cli("import pool", write("all.csv", f"Match,Cy,Dee\n{IRAN},1-0,2-0\n"))
    assert stored() == {
        ("Ana", KUWAIT): "0-1",
        ("Bo", IRAN): "3-0",
        ("Cy", IRAN): "1-0",
        ("Dee", IRAN): "2-0",
    }
    cli("import pool --forget-layout Bo.csv", status=2)


def test_remembered_picks_under_result_do_not_outrank_a_column_of_picks(cli):
    cli("import pool --picks Result", write("Ana.csv", f"Match,Result\n{KUWAIT},2-0\n"))
    path = write("Bo.csv", f"Match,Result,My tip\n{KUWAIT},2-0,0-1\n")
    assert "could each hold the picks" in cli("import pool", path, status=2).err


def test_an_option_that_names_no_column_is_refused(cli):
    path = write("Ana.csv", f"{KUWAIT},2-0\n")
    assert "No column or heading is called 'Tpi'" in cli("import pool --picks Tpi", path, status=2).err


def test_a_bad_cell_can_be_left_out_and_is_listed(cli):
    path = write("in.csv", f"Name,{KUWAIT},{IRAN}\nAna,2-0,two\nBo,1-1,1-0\n")
    assert "--skip-bad" in cli("import pool", path, status=2).err
    assert "cell C2, Ana: 'two' is not a score" in cli("import pool --skip-bad", path).out
    assert stored() == {("Ana", KUWAIT): "2-0", ("Bo", KUWAIT): "1-1", ("Bo", IRAN): "1-0"}


def test_reading_no_picks_is_a_failure(cli):
    cli("export pool --blank --out form.xlsx")
    assert "No picks" in cli("import pool form.xlsx", status=2).err


def test_a_terminal_asks_about_a_team_and_a_near_name(cli, typing):
    cli("import pool", write("Eli.csv", f"{KUWAIT},2-0\n"))
    typing("1", "2", "y")
    asked = cli("import pool", write("Elli.csv", "Iran v Chinna,1-0\n")).out
    assert "Which team is 'Chinna'?" in asked
    assert stored() == {("Eli", KUWAIT): "2-0", ("Eli", IRAN): "1-0"}


def test_a_closed_pick_needs_its_time_or_the_organisers_word(cli, typing):
    cli("import pool", write("in.csv", f"Name,{KUWAIT}\nAna,1-0\nBo,1-0\n"))
    cli(f"result pool '{KUWAIT}' 3-3")
    assert "--handed-in" in cli("import pool --yes", write("Ana.csv", f"{KUWAIT},3-3\n")).out
    assert "still to come" in cli("import pool Ana.csv --handed-in 2028-03-01", status=2).err
    assert stored()["Ana", KUWAIT] == "1-0"
    cli("import pool Ana.csv --handed-in '2027-01-01 18:00'")
    typing("2")
    assert "Did they come in time?" in cli("import pool --yes", write("Bo.csv", f"{KUWAIT},2-2\n")).out
    assert stored() == {("Ana", KUWAIT): "3-3", ("Bo", KUWAIT): "2-2"}


def test_namesakes_stay_two_people(cli):
    text = f"Name,Email,{KUWAIT}\nDavid,ruiz@example.org,2-1\nDavid,li@example.org,0-0\n"
    cli("import pool", write("in.csv", text))
    assert stored() == {("David", KUWAIT): "2-1", ("David (li@example.org)", KUWAIT): "0-0"}


def test_a_voided_pick_that_comes_again_is_said_to_be_void(cli):
    cli("import pool", write("Ana.csv", f"{KUWAIT},2-0\n"))
    cli(f"void pool Ana 'score:{KUWAIT}'")
    assert "still void" in cli("import pool Ana.csv").out


def test_a_leaderboard_from_standard_input_gives_the_points_so_far(cli, typing):
    typing("1. Ana 31", "2. Sammy 28", is_terminal=False)
    cli("import pool - --same Sammy=Sam --as-of 2027-01-02")
    assert {row["date"] for row in read_rows("pool/points.csv")} == {"2027-01-02"}
    rows = cli("standings pool --format csv --sims 64").rows
    assert {row["contestant"]: row["points"] for row in rows} == {"Ana": "31", "Sam": "28"}
    cli("undo pool")
    assert not Path("pool/points.csv").exists()


def points_in_the_table(cli, *options):
    return {
        row["contestant"]: row["points"]
        for row in cli("standings pool --format csv --sims 64", *options).rows
    }


def test_an_evenings_leaderboard_does_not_count_that_days_matches_twice(cli, monkeypatch):
    cli("import pool", write("Sam.csv", f"{KUWAIT},2-0\n{IRAN},1-0\n"))
    monkeypatch.setenv("POOLCAST_NOW", "2027-12-26T12:00Z")
    cli(f"result pool '{KUWAIT}' 2-0 --date 2027-12-26")
    assert f"and for {KUWAIT}." in " ".join(
        cli("import pool --played none", write("t.txt", "1. Ana 5\n2. Sam 4\n")).out.split()
    )
    assert points_in_the_table(cli) == {"Ana": "5", "Sam": "4"}
    assert "newer leaderboard" not in cli("standings pool --sims 64").out
    assert points_in_the_table(cli, "--as-of", "2027-12-26") == {"Sam": "0"}
    cli(f"result pool '{IRAN}' 1-0 --date 2027-12-26")
    assert points_in_the_table(cli) == {"Ana": "5", "Sam": "8"}
    assert "newer leaderboard" in cli("standings pool --sims 64").out


def test_a_match_that_is_over_by_the_clock_is_in_the_total_though_its_result_comes_later(cli, monkeypatch):
    fixtures = "Date,Time,Home,Away\n2027-01-09,10:00,Crown,Lion\n2027-01-09,20:00,Ship,Bell\n"
    cli("new pub --rules classic --me Sam --tournament", write("pub-UTC.csv", fixtures))
    cli("import pub", write("Sam.csv", "Crown v Lion,2-0\nShip v Bell,1-0\n"))
    monkeypatch.setenv("POOLCAST_NOW", "2027-01-09T15:00Z")
    cli("import pub", write("t.txt", "1. Ana 5\n2. Sam 4\n"))
    cli("result pub 'Crown v Lion' 2-0")
    assert [row["points"] for row in cli("standings pub --format csv --sims 64").rows] == ["5", "4"]


def test_the_first_leaderboard_replaces_the_guess_of_rivals(cli):
    cli("new office --rules classic --tournament asian-cup-2027 --me Sam --rivals 4")
    assert "guess of 4" in cli("import office", write("t.txt", "Name,Total\nAna,0\nBo,0\nCy,0\nSam,0\n")).out
    rows = cli("standings office --format csv --sims 64").rows
    assert sum(float(row["win_chance"]) for row in rows) == pytest.approx(1, abs=0.001)


def test_the_text_export_reads_back_whole(cli):
    cli("export pool --sims 64 --out mine.txt")
    cli("export pool --sims 64 --out mine.csv")
    cli("import pool mine.txt")
    assert len(stored()) == 37
    assert "Nothing has changed" in cli("import pool mine.csv").out


def test_a_team_names_the_match_of_a_rounds_joker(cli):
    cli("new euro --me Ana --rules jokers")
    sheet = "Name,Germany v Scotland,Germany v Hungary,Joker MD2\nAna,1-0,2-0,Germany\n"
    cli("import euro --yes", write("sheet.csv", sheet))
    picks = {row["question"]: row["pick"] for row in read_rows("euro/entries.csv")}
    assert picks["joker:MD2"] == "Germany v Hungary"


def test_how_far_a_team_gets_is_asked_in_plain_words(cli):
    cli("new euro --me Ana --rules", rulebook("euro-2024", "answer: {id: how_far, team: England, points: 1}"))
    cli("import euro --yes", write("sheet.csv", "Name,How far will England go?\nAna,Final\n"))
    assert [row["question"] for row in read_rows("euro/entries.csv")] == ["how_far"]


def test_a_guess_at_the_total_goals_is_no_leaderboard(cli):
    rules = rulebook("asian-cup-2027", "champion: {points: 10}", "answer: {id: total_goals}")
    cli("new goals --me Sam --rules", rules)
    cli("import goals --yes", write("sheet.csv", "Name,Champion,Total goals\nAna,Japan,300\nBo,Iran,20\n"))
    assert [row["points"] for row in cli("standings goals --sims 64 --format csv").rows] == ["0", "0"]
    cli("import goals --yes", write("board.csv", "Name,Total goals,Total\nAna,300,7\nBo,20,3\nSam,99,1\n"))
    assert [row["points"] for row in cli("standings goals --sims 64 --format csv").rows] == ["7", "3", "1"]


def test_matches_are_not_missed_in_a_sheet_of_champions_beside_a_leaderboard(cli):
    champions = write("champions.csv", "Name,Champion\nAna,Japan\n")
    assert "36 matches" in cli("import pool --dry-run", champions).out
    cli("import pool", write("t.txt", "1. Ana 5\n2. Sam 4\n"))
    assert "Nothing was found" not in cli("import pool", champions).out


@pytest.mark.parametrize(
    ("known", "name", "text", "meant"),
    [
        ("Bo", "chat.txt", "Hot Tips\nSpain 2-0 Japan", "Hot Tips"),
        ("Ana", "chat.txt", "Ana Tips\nSpain 2-0 Japan", "Ana"),
        ("Hot Tips", "week 2.csv", "Match,Hot Tips\nSpain v Japan,2-0", "Hot Tips"),
        ("Ana", "week 2.csv", "Match,Ana's tip\nSpain v Japan,2-0", "Ana"),
    ],
)
def test_a_lone_title_keeps_its_words_unless_it_holds_a_contestant(cli, known, name, text, meant):
    cli(
        "new lone --not-playing --rules",
        rulebook(CUP, "scores: {lines: {exact: 4}}", top="knockout_score: 120"),
    )
    cli("add lone", known)
    cli("import lone -y", write(name, text))
    assert [row["contestant"] for row in read_rows("lone/entries.csv")] == [meant]
