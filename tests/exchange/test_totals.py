"""Totals beside picks, the ranks on a leaderboard, and a user who is not on it."""

from pathlib import Path

import pytest
import yaml
from making import read_rows, rulebook, write
from sheets import SCORES, contest_of, read

FIXTURES = (
    "Date,Round,Home,Away\n2027-03-01,1,Crown,Lion\n2027-03-01,1,Ship,Bell\n"
    "2027-03-08,2,Lion,Ship\n2027-03-08,2,Bell,Crown\n2027-03-15,3,Crown,Ship\n2027-03-15,3,Lion,Bell\n"
)


@pytest.fixture
def pub(cli, monkeypatch):
    def made(options="--me Sam"):
        monkeypatch.setenv("POOLCAST_NOW", "2027-03-10T12:00Z")
        rules = rulebook(write("pub.csv", FIXTURES).name, "scores: {lines: {exact: 3, outcome: 1}}")
        cli(f"new pub {options} --rules", rules)

    return made


def sheet(text):
    return write("sheet.csv", text.replace(" // ", "\n"))


def banked():
    rows = read_rows("pub/points.csv") if Path("pub/points.csv").exists() else []
    return {row["contestant"]: row["points"] for row in rows}


def rivals():
    return yaml.safe_load(Path("pub/pool.yaml").read_text(encoding="utf-8")).get("rivals")


@pytest.mark.parametrize(
    "text",
    [
        "Name,Total,Crown v Ship,Lion v Bell // Ana,8,1-0,0-0 // Sam,4,2-1,1-2",
        ",Crown v Ship,Lion v Bell,Total // Ana,1-0,0-0,8 // Sam,2-1,1-2,4",
        "Match,Ana,Sam // Crown v Ship,1-0,2-1 // Lion v Bell,0-0,1-2 // Total,8,4",
        "Name,Total,Lion v Ship,Bell v Crown // Ana,8,1-0,0-0 // Sam,4,2-1,1-2",
    ],
)
def test_totals_that_the_picks_cannot_explain_are_asked_about(cli, pub, text):
    pub()
    assert "--totals Total or --ignore Total" in cli("import pub --yes", sheet(text), status=2).err
    cli("import pub sheet.csv --totals Total")
    assert (banked(), len(read_rows("pub/entries.csv"))) == ({"Ana": "8", "Sam": "4"}, 4)
    assert "Nothing has changed" in cli("import pub sheet.csv").out
    cli("undo pub")
    cli("import pub sheet.csv --ignore Total")
    assert (banked(), len(read_rows("pub/entries.csv"))) == ({}, 4)


def test_a_column_that_is_said_to_hold_totals_is_never_dropped(cli, pub):
    pub()
    path = sheet("Name,Total,Crown v Ship // Ana,eight,1-0 // Sam,four,2-1")
    assert "cell B2, Ana" in cli("import pub --totals Total", path, status=2).err


def test_a_sheets_own_sums_are_no_question(cli, pub):
    pub()
    whole = "Name,Points,Crown v Lion,Lion v Ship // Ana,4,1-0,0-0 // Sam,1,2-1,1-2 // Cy,3,,1-1"
    assert "worked out anew" in cli("import pub", sheet(whole)).out
    cli("import pub", sheet("Name,Points,Crown v Ship // Ana,4,1-0 // Sam,1,2-1 // Cy,3,0-0"))
    assert banked() == {}


def test_low_totals_after_a_missing_round_must_be_the_picks_sums(cli, pub):
    pub()
    cli("result pub 'Lion v Ship' 1-0")
    cli("import pub", sheet("Name,Points,Lion v Ship // Ana,2,1-0 // Sam,2,2-1"), status=2)
    cli("import pub", sheet("Name,Points,Lion v Ship // Ana,3,1-0 // Sam,1,2-1"))


@pytest.mark.parametrize(
    ("text", "people"),
    [
        ("Rank,Name,Points // 1,Ana,24 // 2,Bo,23 // ,Cy,23 // 57,Sam,17", 57),
        ("#;Name;Total // 56=;Ana;24 // 56=;Bo;24 // 58;Sam;17", 58),
        ('Name,Points,Position // Ana,24,1st // Sam,17,"1,204"', 1204),
        ("Rank,Name,Points // 1,Ana,2.400E+01 // 57,Sam,1.700E+01", 57),
        ("1. Ana 24 // 2. Bo 23 // ... // 57. Sam 17", 57),
        ("Pos Player Total // 1 // Ana // 24 // 12 // Sam // 17", 12),
        ("Rank,Name,Points // 1,Ana,24 // 2,Bo,23 // 2,Cy,23 // 4,Sam,17", 0),
        ("Rank,Name,Points // 1,Ana,24 // 3,Bo,23 // 3,Cy,23", 0),
        ("Rank,Name,Points // 9,Ana,24 // 1,Bo,23 // 5,Sam,17", 0),
        ("Id,Name,Points // 101,Ana,24 // 102,Sam,17", 0),
    ],
)
def test_ranks_show_that_people_are_missing(text, people):
    findings = read(contest_of("asian-cup-2027", SCORES), text.replace(" // ", "\n"))
    assert (findings.totals["Ana"], findings.fewest_people) == (24, people)


@pytest.mark.parametrize(("declared", "kept"), [("--rivals 200", 200), ("--rivals 20", 56), ("", 56)])
def test_the_rivals_are_at_least_as_many_as_the_ranks_prove(cli, pub, declared, kept):
    pub(f"--me Sam {declared}")
    cli("import pub", sheet("Rank,Name,Points // 1,Ana,9 // 57,Sam,4"))
    assert rivals() == kept


@pytest.mark.parametrize(("answer", "kept"), [("1", 200), ("2", None)])
def test_a_terminal_asks_before_far_fewer_rivals_are_taken(cli, pub, typing, answer, kept):
    pub("--me Sam --rivals 200")
    typing(answer)
    assert "Is that everyone?" in cli("import pub --yes", sheet("Name,Points // Ana,9 // Sam,4")).out
    assert rivals() == kept


@pytest.mark.parametrize(("declared", "kept"), [(200, 200), (4, None)])
def test_a_script_replaces_only_a_guess_that_was_near(cli, pub, declared, kept):
    pub(f"--me Sam --rivals {declared}")
    cli("import pub", sheet("Name,Points // Ana,9 // Bo,7 // Cy,5 // Sam,4"))
    assert rivals() == kept


def test_a_script_must_say_whether_a_like_name_is_the_users(cli, pub):
    pub()
    refused = cli("import pub --yes", sheet("Name,Points // Ana,9 // Sammy K,4"), status=2).err
    assert "--same 'Sammy K=Sam'" in refused and "--same 'Sammy K=Sammy K'" in refused
    cli("import pub sheet.csv --same 'Sammy K=Sammy K'")
    cli("import pub sheet.csv")
    assert banked() == {"Ana": "9", "Sammy K": "4"}


def test_a_terminal_asks_about_names_in_spite_of_yes(cli, pub, typing):
    pub()
    cli("add pub Eli")
    others = " // ".join(f"Player {number},1" for number in range(12))
    typing("nobody", "the oracle", "2")
    cli("import pub --yes", sheet(f"Name,Points // Elli,9 // {others} // The Oracle,4"))
    assert (banked()["Eli"], banked()["Sam"]) == ("9", "4")


@pytest.mark.parametrize("me", ["--me Sam", ""])
def test_a_user_who_is_on_no_leaderboard_has_no_place(cli, pub, me):
    pub(me)
    cli("import pub --yes", sheet("Name,Points // Ana,9 // Youssef,4"))
    for command in ("next pub --save", "standings pub"):
        shown = " ".join(cli(f"{command} --sims 64").out.split())
        assert "No leaderboard has you" in shown
        assert not any(words in shown for words in ("3rd of", "behind", "to win"))
    assert "to win" not in cli("pick pub --sims 64").out
    assert "No leaderboard has you" in cli("next pub --objective win --sims 64", status=2).err


def test_totals_cannot_tell_the_lives_left(cli):
    cli("new lms --me Sam --rules", rulebook(write("pub.csv", FIXTURES).name, "survivor: {lives: 2}"))
    assert "several lives" in cli("import lms --yes", sheet("Name,Points // Ana,2 // Sam,2"), status=2).err


def test_a_list_of_who_is_left_leaves_no_other_rival_in(cli):
    cli("new pub --rules last-man-standing --me Sam --rivals 30")
    cli("import pub --as-of 2024-08-29", sheet("Name,Points // Ana,2 // Sam,2"))
    assert rivals() is None
