"""Prizes by round and by month, when a match is put off or a bonus spans several matches."""

from datetime import date

import pytest
from making import entries_file, rulebook, standings, write

from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot

FIXTURES = """\
Date,Round,Home,Away
2027-01-16,1,Spain,Japan
2027-01-17,1,Ghana,Norway
2027-01-23,2,Spain,Ghana
2027-01-24,2,Japan,Norway
2027-01-30,3,Spain,Norway
2027-01-31,3,Japan,Ghana
"""
MATCHES = [" v ".join(line.split(",")[2:]) for line in FIXTURES.splitlines()[1:]]
PUT_OFF = "Japan v Norway"


@pytest.fixture
def play(cli, monkeypatch):
    """Ana has every match right, and Bo those of the first round. One of the second round is postponed."""

    def make_and_play(*questions, tables):
        monkeypatch.setenv("POOLCAST_NOW", "2027-01-10 12:00")
        write("list.csv", FIXTURES)
        rules = rulebook(
            "list.csv", "scores: {lines: {exact: 1}}", *questions, top=f"side_tables: [{tables}]"
        )
        cli("new pool --me Ana --rules", rules)
        picks = [f"score:{match}=1-0" for match in MATCHES]
        cli("import pool --yes", entries_file({"Ana": picks, "Bo": picks[:2]}))
        monkeypatch.setenv("POOLCAST_NOW", "2027-02-10 12:00")
        for match in MATCHES:
            cli("result pool", match, "postponed" if match == PUT_OFF else "1-0")

    return make_and_play


def tables():
    standings = Snapshot.open("pool", Options(sims=64)).standings
    return {side.table.name: side for side in standings.side_tables(standings.contest.side_tables)}


def test_a_rollover_waits_in_a_round_that_is_not_finished(cli, play):
    play(tables="{per: round, prizes: [10], rollover: 100%}")
    assert [side.prizes for side in tables().values()] == [[], [], [("Ana", 10)]]
    cli("result pool", PUT_OFF, "1-0", "--date", "2027-02-09")
    assert [side.prizes for side in tables().values()] == [[], [("Ana", 20)], [("Ana", 10)]]


def test_a_postponed_match_and_its_rounds_bonus_leave_a_finished_month_alone(cli, play):
    play("round_bonus: {right: {all: 10}}", tables="{per: month}")
    assert tables()["2027-01"].is_final
    assert tables()["2027-01"].points.tolist() == [25, 12]
    cli("result pool", PUT_OFF, "1-0", "--date", "2027-02-09")
    assert [side.points.tolist() for side in tables().values()] == [[25, 12], [11, 0]]


def test_a_bonus_for_the_whole_tournament_wins_no_round(play):
    play("round_bonus: {per: tournament, right: {5: 10}}", tables="{per: round}")
    assert tables()["MD1"].winners == ["Ana", "Bo"]


def test_the_expected_prize_counts_round_prizes_and_ends_on_what_is_paid():
    top = "deadline: start\nprizes: [€100]\nside_tables: [{per: round, prizes: [€6, €2], rollover: 50%}]"
    rules = rulebook("euro-2024", "scores: {stages: group, lines: {exact: 4, outcome: 2}}", top=top)
    both = ["score:Germany v Scotland=5-1"]
    entries = {"Ana": [*both, "score:Germany v Hungary=2-0"], "Bo": [*both, "score:Albania v Spain=0-2"]}
    final = standings(rules, entries)
    paid = {"Ana": 0, "Bo": 0}
    for name, amount in [
        *final.prizes(),
        *(prize for table in final.side_tables() for prize in table.prizes),
    ]:
        paid[name] += amount
    assert paid == {"Ana": 100 + 2 + 9 + 2, "Bo": 2 + 3 + 6}
    assert final.outlook().expected_prize == pytest.approx(list(paid.values()))
    assert standings(rules, entries, as_of=date(2024, 6, 19)).outlook().expected_prize.sum() == pytest.approx(
        124
    )
