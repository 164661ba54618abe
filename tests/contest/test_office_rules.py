"""The smaller rules as an organiser meets them in a running pool."""

import pytest
from making import rulebook, write

FIXTURES = """\
date,round,home,away
2027-03-06,1,Spain,Japan
2027-03-06,1,Brazil,Norway
2027-03-13,2,Japan,Brazil
2027-03-13,2,Norway,Spain
"""
SCORES = "scores: {deadline: match, lines: {exact: 3, outcome: 1}}"


@pytest.fixture
def start(cli, monkeypatch):
    def start(*questions):
        monkeypatch.setenv("POOLCAST_NOW", "2027-03-01T09:00Z")
        cli("new pool --me Ana --rules", rulebook(write("list.csv", FIXTURES).name, *questions))

    return start


@pytest.fixture
def play_round(cli, monkeypatch):
    def play_round():
        monkeypatch.setenv("POOLCAST_NOW", "2027-03-07T09:00Z")
        cli("paste pool", write("results.txt", "Spain 2-0 Japan\nBrazil 1-0 Norway\n"))

    return play_round


def test_a_round_bonus_has_a_row_of_its_own(cli, start, play_round):
    start(SCORES, "round_bonus: {right: {all: 5}}")
    cli("import pool --yes", write("a.csv", "Name,Spain v Japan,Brazil v Norway\nAna,2-0,2-0\nBo,2-0,0-0\n"))
    play_round()
    rows = cli("standings pool --explain Ana --sims 64 --format json").json
    assert [(row["about"], row["points"]) for row in rows] == [
        ("Spain v Japan", 3),
        ("Brazil v Norway", 1),
        ("Round bonus MD1", 5),
    ]
    rows = cli("standings pool --versus Bo --sims 64 --format json").json
    assert sum(row["points_a"] - row["points_b"] for row in rows) == 9 - 3


def test_a_compulsory_joker_that_was_left_out_is_listed_once_its_round_has_closed(cli, start, play_round):
    start(SCORES, "jokers: {compulsory: true}")
    sheet = "Name,Spain v Japan,Japan v Brazil,Joker MD1\nAna,2-0,0-1,Spain v Japan\nBo,2-0,0-1,\nCy,,0-1,\n"
    cli("import pool --yes", write("a.csv", sheet))
    cli("check pool --sims 64")
    play_round()
    listed = cli("check pool --sims 64", status=2).err
    assert "Bo: Joker MD1 had to be played, and was not." in listed
    assert listed.count("had to be played") == 1


def test_a_joker_is_marked_only_on_what_it_multiplies(cli, start):
    start(SCORES, "match_goals: {points: 1}", "jokers: {}")
    assert cli("next pool --sims 64").out.count("★") == 1


def test_several_answers_may_stand_under_numbered_headings(cli, start):
    start(SCORES, "answer: {id: top_scorer, points: 5, count: 2}")
    cli(
        "import pool --yes",
        write("a.csv", "Name,Top scorer 1,2nd top scorer\nAna,Yamal,Haaland\nBo,Kubo,Endrick\n"),
    )
    rows = cli("standings pool --explain Ana --sims 64 --format json").json
    assert [row["pick"] for row in rows] == ["Yamal", "Haaland"]


def test_a_sweepstakes_event_that_never_happened_pays_nobody_and_ends_the_wait(cli):
    cli("new pool --rules sweepstake --tournament copa-america-2024 --me Ana")
    cli("sweepstake pool Ana Bo --seed 1")
    cli("result pool first_red_card Peru")
    assert "Not settled yet: First own goal" in cli("standings pool --sims 64").out
    cli("result pool first_own_goal nobody")
    assert "Not settled" not in cli("standings pool --sims 64").out
    assert sum(row["points"] for row in cli("standings pool --sims 64 --format json").json) == pytest.approx(
        70
    )
