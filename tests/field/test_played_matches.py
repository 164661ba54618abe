"""A leaderboard may hold matches that have neither a result nor a time in the pool. None counts twice."""

from datetime import date

import pytest
from making import entries_file, rulebook, write

from poolcast.actions.import_queries import next_query
from poolcast.actions.import_replies import ImportReplies
from poolcast.actions.importing import Import
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot

SCORES = "scores: {stages: group, lines: {exact: 4, outcome: 2}}"
LEAGUE = """\
Round,Date,Home,Away
1,2027-08-28,Mainz,Freiburg
1,2027-08-28,Bochum,Augsburg
2,2027-09-04,Freiburg,Bochum
2,2027-09-04,Augsburg,Mainz
"""


@pytest.fixture
def at(monkeypatch):
    return lambda moment: monkeypatch.setenv("POOLCAST_NOW", f"2027-{moment}Z")


@pytest.fixture
def cup(cli, at):
    cli("new pool --me Sam --rules", rulebook("asian-cup-2027", SCORES, top="deadline: match"))
    at("12-27T20:00")


@pytest.fixture
def league(cli):
    write("liga.csv", LEAGUE)
    cli("new pool --me Sam --rules", rulebook("liga.csv", SCORES, top="deadline: match"))


def totals(sam, ana=0):
    return write("totals.txt", f"1. Sam {sam}\n2. Ana {ana}\n")


def sam(cli, *more):
    rows = cli("standings pool --format csv --sims 256", *more).rows
    return next(row for row in rows if row["contestant"] == "Sam")


def held():
    snapshot = Snapshot.open("pool", Options())
    reading = snapshot.contestants[0].banked.read
    return {snapshot.contest.actual.title(index) for index in reading.unrecorded(snapshot.whole)}


def test_nothing_is_imported_until_it_is_known_what_the_totals_hold(cli, cup):
    assert "--played none or --played MD1" in cli("import pool --yes", totals(6), status=2).err
    assert not Snapshot.open("pool", Options()).files.totals


def test_nothing_is_asked_before_the_opening_or_of_totals_without_points(cli, cup, at):
    cli("import pool --yes", totals(0))
    at("12-22T20:00")
    cli("import pool --yes", totals(1))


def test_matches_that_the_totals_hold_are_neither_played_for_again_nor_due(cli, cup):
    cli("import pool --yes --played MD3", totals(60, 50))
    assert (float(sam(cli)["expected_points"]), float(sam(cli)["win_chance"])) == (60, 1)
    cli("import pool --yes --played MD2", totals(60, 50))
    assert 60 + 6 < float(sam(cli)["expected_points"]) < 60 + 24
    due = [row["question"] for row in cli("next pool --format csv --sims 64").rows]
    assert len(due) == 12 and "score:Japan v Qatar" in due


def test_a_match_brings_the_earlier_ones_of_its_teams_and_a_later_leaderboard_holds_them_too(cli, cup, at):
    cli("import pool --yes --played 'Kuwait v Palestine'", totals(6))
    assert held() == {"Saudi Arabia v Palestine", "Kuwait v Oman", "Palestine v Kuwait"}
    at("12-28T20:00")
    cli("import pool --yes --played 'Iran v China'", totals(8))
    assert len(held()) == 4


def test_a_mornings_leaderboard_is_known_that_morning_and_its_matches_are_open_before(cli, cup):
    cli("import pool --yes --as-of 2027-12-27 --played MD1", totals(6))
    assert sam(cli, "--as-of", "2027-12-27")["points"] == "6"
    for day, is_open in ((26, True), (27, False)):
        contest = Snapshot.open("pool", Options(as_of=date(2027, 12, day))).contest
        assert contest.match_questions[0].is_open(0) is is_open


def test_an_answer_that_the_points_disprove_gives_no_chance(cli, cup):
    cli("import pool --yes --played 'Saudi Arabia v Palestine'", totals(6))
    assert (sam(cli)["points"], sam(cli)["win_chance"]) == ("6", "")


def test_a_result_that_is_typed_later_is_not_added_to_a_total_that_holds_it(cli, league, at):
    cli(
        "import pool --yes",
        entries_file({"Sam": ["score:Mainz v Freiburg=1-0", "score:Bochum v Augsburg=1-0"]}),
    )
    at("08-28T17:00")
    assert "the points of matchday 1" in cli("import pool --yes", totals(4), status=2).err
    cli("import pool --yes --played 'Mainz v Freiburg'", totals(4))
    cli("result pool 'Mainz v Freiburg' 1-0")
    cli("result pool 'Bochum v Augsburg' 2-0")
    assert sam(cli)["points"] == "6"


def test_a_postponed_match_may_have_been_played_since_but_is_no_part_of_its_round(cli, league, at):
    at("08-27T12:00")
    cli("result pool 'Mainz v Freiburg' postponed")
    at("09-02T12:00")
    assert "Mainz v Freiburg" in cli("import pool --yes", totals(4), status=2).err
    assert "does not settle" in cli("import pool --yes --played MD1", totals(4), status=2).err
    cli("import pool --yes --played none", totals(4))
    assert held() == {"Bochum v Augsburg"}
    cli("import pool --yes --played 'Mainz v Freiburg'", totals(4))
    assert held() == {"Bochum v Augsburg", "Mainz v Freiburg"}


def test_the_question_is_put_until_the_user_says_that_there_are_no_more(cup):
    found = Import(Snapshot.open("pool", Options()), [totals(6)], ImportReplies())
    for wanted in ("Matchday 1: all of it", "Palestine v Kuwait", "No more"):
        query = next_query(found)
        found = found.answered(next(reply.leads_to for reply in query.replies if reply.text == wanted))
    assert next_query(found) is None
    found.commit()
    assert len(held()) == 13


def test_what_an_earlier_leaderboard_held_is_not_asked_about_again(cli, cup, at):
    cli("import pool --yes --played MD1", totals(6))
    at("12-28T20:00")
    assert "points of matchday 2," in cli("import pool --yes", totals(8), status=2).err


def test_a_round_without_dates_is_not_asked_about_while_an_earlier_one_lies_ahead(cli, at):
    write("liga.csv", LEAGUE + "3,,Mainz,Bochum\n3,,Freiburg,Augsburg\n")
    cli("new pool --me Sam --rules", rulebook("liga.csv", SCORES, top="deadline: match"))
    at("08-30T12:00")
    cli("import pool --yes", totals(4))
    at("09-06T12:00")
    cli("import pool --yes", totals(6), status=2)


def test_a_stamped_pick_stays_when_a_leaderboard_shows_its_match_to_be_over(cli, cup):
    cli("import pool --yes", write("form.csv", "Timestamp,Name,Iran v China\n2027-12-24 10:00,Sam,1-0\n"))
    cli("import pool --yes --played MD1", totals(6))
    assert len(Snapshot.open("pool", Options()).written["Sam"]) == 1
