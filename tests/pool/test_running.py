"""A pool from its first entry to its report."""

from pathlib import Path

import openpyxl
import pytest
from making import SIX_TEAMS, entries_file, read_rows, rulebook, write, write_rows

ENTRIES = {
    "Ann": ["score:Spain v Japan=2-0", "score:Brazil v Norway=1-0", "champion=Spain", "boot=Rodri"],
    "Bo": ["score:Spain v Japan=0-1", "score:Brazil v Norway=1-0", "champion=Japan"],
}
GROUPS = [
    "Spain v Japan",
    "Spain v Ghana",
    "Japan v Ghana",
    "Brazil v Norway",
    "Brazil v Mexico",
    "Norway v Mexico",
]


@pytest.fixture
def pool(cli):
    questions = (
        "scores: {lines: {exact: 3, outcome: 1}}",
        "champion: {points: 5}",
        "answer: {id: boot, kind: player, points: 1}",
    )
    cli(
        "new pool --me Ann --rules",
        rulebook(SIX_TEAMS, *questions, top="knockout_score: 90\nprizes: [70, 30]"),
    )
    cli("import pool", entries_file(ENTRIES))
    return Path("pool")


def table(cli, more=""):
    return {row["contestant"]: row for row in cli(f"standings pool --sims 4000 --format json {more}").json}


def points(cli, more=""):
    return [table(cli, more)[name]["points"] for name in ENTRIES]


def play_the_groups(cli):
    for match in GROUPS:
        cli(f"result pool '{match}' 2-0 --date 2027-03-01")


def test_a_second_import_doubles_nothing_and_totals_follow_a_correction(cli, pool):
    cli("import pool entries.csv")
    cli("result pool 'Spain v Japan' 2-0")
    assert points(cli) == [3, 0]
    cli("result pool 'japon - ESP' 1:0")
    assert points(cli) == [0, 3]
    assert len(read_rows(pool / "results.csv")) == 1


def test_changes_are_undone_one_by_one(cli, pool):
    cli("import pool", entries_file({"Bo": ["score:Spain v Japan=2-0"]}))
    cli("result pool 'Spain v Japan' 2-0")
    assert points(cli) == [3, 3]
    cli("undo pool")
    assert points(cli) == [0, 0]
    cli("undo pool")
    assert points(cli, "--what-if 'Spain v Japan=2-0'") == [3, 0]


def test_undo_does_not_lose_an_edit_made_by_hand(cli, pool):
    edited = (pool / "entries.csv").read_text(encoding="utf-8") + "Cy,champion,Ghana\n"
    write(pool / "entries.csv", edited)
    assert "edited since" in cli("undo pool", status=2).err
    assert "Cy" in table(cli)


def test_the_organiser_can_void_one_late_pick(cli, pool):
    cli("result pool 'Spain v Japan' 2-0")
    cli("result pool 'Brazil v Norway' 1-0")
    cli("void pool ann 'score:Japan v Spain'")
    assert points(cli) == [3, 3]


def test_what_if_stores_nothing(cli, pool):
    assert points(cli, "--what-if 'Spain v Japan=0-1'") == [0, 3]
    assert not (pool / "results.csv").exists()


def test_whom_to_cheer_for_explanations_and_comparisons(cli, pool):
    swing = next(
        row
        for row in cli("standings pool --cheer --sims 8000 --format json").json
        if "Japan" in row["match"] and "Spain" in row["match"]
    )
    assert swing["cheer_for"] == "Spain"
    cli("result pool 'Spain v Japan' 1-0")
    assert [
        row["points"] for row in cli("standings pool --explain Ann --format json").json if not row["open"]
    ] == [1]
    differing = cli("standings pool --versus Bo --format json").json
    assert [(row["pick_a"], row["pick_b"]) for row in differing] == [
        ("2-0", "0-1"),
        ("Spain", "Japan"),
        ("Rodri", ""),
    ]


def test_an_open_tie_is_asked_about_and_a_ruling_settles_it(cli, pool):
    play_the_groups(cli)
    cli("result pool 'Spain v Ghana' 1-0")
    cli("result pool 'Japan v Ghana' 1-0")
    assert "Spain and Japan are level" in cli("result pool 'Spain v Japan' 0-0").out
    assert "ruling" in cli("result pool 'Japan v Norway' 1-0", status=2).err
    cli("result pool ruling 'Japan, Spain'")
    cli("result pool 'Japan v Norway' 1-0")


def test_to_the_final_with_extra_time_answers_and_a_report(cli, pool):
    play_the_groups(cli)
    assert "needs a winner" in cli("result pool 'Spain v Norway' 1-1", status=2).err
    cli("result pool 'Spain v Norway' 1-1 2-1 aet --date 2027-03-05")
    cli("result pool 'Brazil v Japan' 0-0 3-4 pens --date 2027-03-05")
    cli("result pool 'Norway v Brazil' 1-0 --date 2027-03-08")
    assert not table(cli)["Bo"]["out"]
    cli("result pool 'Spain v Japan' 1-0 --date 2027-03-09")
    assert "Not settled yet: Boot" in cli("standings pool --sims 100").out
    cli("result pool boot 'Rodrigo Hernández'")
    assert points(cli) == [9, 1]
    cli("result pool spelling:boot Rodri")
    assert points(cli) == [10, 1]
    assert points(cli, "--as-of 2027-03-09") == [4, 1]
    assert [(row["win_chance"], row["out"]) for row in table(cli).values()] == [(1, False), (0, True)]
    assert "Prizes: Ann 70, Bo 30" in cli("report pool --sims 1000").out
    page = (pool / "report.html").read_text(encoding="utf-8")
    assert "Luck" in page
    assert "<polyline" in page
    assert "http" not in page.replace("http-equiv", "")


def test_a_pool_is_scored_on_the_forecasts_that_it_froze(cli, pool):
    cli("result pool 'Spain v Japan' 2-0")

    def brier():
        return cli("evaluate pool --sims 500 --format csv").rows[0]["brier"]

    before = brier()
    write(pool / "pool.yaml", "format: 1\nme: Ann\nshifts: {Spain: -500}\n")
    cli("result pool 'Spain v Japan' 3-0")
    assert brier() == before
    (pool / "forecasts.csv").unlink()
    assert float(brier()) > float(before)


def test_update_fills_results_but_what_was_typed_wins(cli, pool):
    header = "date", "home_team", "away_team", "home_score", "away_score"
    played = [("2027-03-02", *match.split(" v "), 2, 0) for match in GROUPS]
    earlier = [("2026-01-01", *row[1:]) for row in played]
    history = write_rows(
        "h/results.csv", [header, *earlier, *played, ("2027-03-05", "Norway", "Spain", 1, 2)]
    )
    cli("result pool 'Spain v Japan' 1-0")
    told = cli("update pool --history", history).out
    assert "5 new results" in told
    assert "Spain v Japan: 1-0 (typed) counts, but the download has 2-0" in told
    assert "Spain v Norway: the download does not tell the score after 90 minutes" in told
    assert points(cli) == [2, 1]


def test_names_stay_text_everywhere(cli, pool):
    names = "=1+1", "<b>x</b>", "[red]x"
    cli("import pool", entries_file({name: ["champion=Ghana"] for name in names}))
    cli("result pool 'Spain v Japan' 1-0")
    assert set(names) < set(table(cli))
    assert all(name in cli("standings pool --sims 100").out for name in names)
    for text in (
        cli("standings pool --sims 100 --format csv").out,
        (pool / "entries.csv").read_text(encoding="utf-8"),
    ):
        assert "'=1+1" in text
    cli("report pool --sims 100")
    page = (pool / "report.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;x&lt;/b&gt;" in page
    assert "<b>x</b>" not in page
    cli("export pool --me =1+1 --out one.xlsx")
    cell = openpyxl.load_workbook("one.xlsx")["Entry"]["C2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_no_file_of_the_users_is_overwritten(cli, pool):
    mine = write("mine.csv", "precious")
    for line in (
        "export pool --out mine.csv",
        "report pool --out mine.csv",
        "draw euro-2028 --out mine.csv",
        "new pool",
    ):
        assert "exists" in cli(line, status=2).err
    assert mine.read_text(encoding="utf-8") == "precious"


def test_a_newer_format_is_refused(cli, pool):
    write(pool / "pool.yaml", "format: 3\nnovelty: 1\n")
    assert "Upgrade Poolcast" in cli("standings pool", status=2).err


def test_a_row_of_results_that_counts_for_nothing_is_never_silent(cli):
    cli("new office --me Sam")
    cli("pick office --save --sims 64")
    write("office/results.csv", "date,question,answer\n2027-12-23,Saudi Arabia v Palestine,2-1\n")
    assert "line 2" in cli("standings office", status=2).err
    write("office/results.csv", "date,question,answer\n2027-12-23,top_scorrer,Afif\n")
    assert "does not ask: top_scorrer" in cli("standings office --sims 64").err
