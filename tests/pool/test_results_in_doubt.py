"""Results that may be another meeting's, that a source changes, or that tell too little."""

from pathlib import Path

import pytest
from making import CUP, entries_file, read_rows, rulebook, write, write_rows

SCORES = "scores: {lines: {exact: 4, outcome: 2}}"
DATED_CUP = """\
starts: 2027-03-01
competition: Cup
groups: {A: [Spain, Japan], B: [Brazil, Norway]}
bracket:
  semi_final: {3: 1A v 2B, 4: 1B v 2A}
  final: {5: W3 v W4}
"""
DATES = "matches: [{teams: Spain v Japan, date: 2027-03-01}, {match: 5, date: 2027-03-20}]"
LEAGUE = "Date,Home,Away\n2027-03-01,Lion,Crown\n2027-09-01,Crown,Lion\n"


@pytest.fixture(autouse=True)
def in_march(monkeypatch):
    monkeypatch.setenv("POOLCAST_NOW", "2027-03-21T12:00Z")


def stored():
    rows = read_rows("pool/results.csv") if Path("pool/results.csv").exists() else []
    return [(row["date"], row["answer"]) for row in rows]


def new_pool(cli, tournament, *questions, basis=120):
    cli(
        "new pool --not-playing --rules",
        rulebook(tournament, SCORES, *questions, top=f"knockout_score: {basis}"),
    )


def download(cli, *played, minutes=(), more=""):
    """`minutes` has the team and minute of each goal of the first match."""
    columns = "date", "home_team", "away_team"
    rows = [(*match, "Cup") for match in played]
    write_rows("history/results.csv", [(*columns, "home_score", "away_score", "tournament"), *rows])
    goals = [(*played[0][:3], team, "Someone", minute) for team, minute in minutes]
    write_rows("history/goalscorers.csv", [(*columns, "team", "scorer", "minute"), *goals])
    return " ".join(cli(f"update pool --history history {more}").out.split())


def test_a_date_that_fits_a_possible_final_needs_the_stage(cli):
    new_pool(cli, DATED_CUP + DATES)
    assert "(final, 2027-03-20) better" in cli("result pool 'Spain v Japan' 0-1 yesterday", status=2).err
    cli("result pool 'Spain v Japan' 2-0 --date 2027-03-04")
    assert "is far from" in cli("result pool 'Spain v Japan' 0-1 --date 2027-03-09", status=2).err
    cli("result pool 'Spain v Japan' 2-0 --date 2027-03-09")
    assert stored() == [("2027-03-09", "2-0")]
    cli("result pool 'group:Spain v Japan' 0-1 yesterday")
    assert stored() == [("2027-03-20", "0-1")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 March 2027\nCrown 0-2 Lion", "fits Lion v Crown (2027-03-01) better"),
        ("20 July 2027\nCrown 0-2 Lion", "long before"),
        ("FA Cup\nLion 0-2 Crown", "stands under 'FA Cup'"),
    ],
)
def test_a_paste_does_not_settle_another_meeting(cli, text, cause):
    cli("new pool --tournament", write("sunday.csv", LEAGUE))
    assert cause in cli("paste pool", write("pasted.txt", text), status=2).err
    assert not stored()


def test_an_undated_return_match_with_the_away_team_first_keeps_the_first(cli, monkeypatch):
    cli("new pool --tournament", write("sunday.csv", LEAGUE))
    cli("result pool Lion 1-0 Crown")
    cli("result pool Lion 2-0 Crown")
    monkeypatch.setenv("POOLCAST_NOW", "2027-09-02T12:00Z")
    assert "put the home team first" in cli("result pool Lion 3-3 Crown", status=2).err
    cli("result pool 'league: Lion 3-0 Crown'")
    assert stored() == [("2027-03-01", "3-0")]


@pytest.mark.parametrize("dates", [DATES, ""])
def test_a_downloaded_final_is_not_taken_for_a_missing_group_match(cli, dates):
    new_pool(cli, DATED_CUP + dates)
    told = download(cli, ("2027-03-10", "Spain", "Norway", 1, 0), ("2027-03-20", "Spain", "Japan", 5, 0))
    assert "only a later meeting" in told
    assert not stored()


class TestNinetyMinutes:
    SEMI_FINAL = "2027-03-01", "Spain", "Japan"
    AFTER_EXTRA_TIME = ("Japan", 20), ("Spain", 80), ("Spain", 110)

    def pool(self, cli, basis):
        new_pool(cli, CUP, basis=basis)
        picks = {"Ana": ["ko_score:SF:Spain v Japan=1-1"], "Bo": ["ko_score:SF:Spain v Japan=2-1"]}
        cli("import pool --handed-in 2027-02-01", entries_file(picks))

    def points(self, cli):
        rows = cli("standings pool --sims 64 --format json").json
        return {row["contestant"]: row["points"] for row in rows if row["points"]}

    def test_a_change_is_shown_though_the_scorers_lag(self, cli):
        self.pool(cli, 90)
        download(cli, (*self.SEMI_FINAL, 2, 1), minutes=self.AFTER_EXTRA_TIME)
        changed = *self.SEMI_FINAL, 0, 3
        assert "the pool has 1-1, 2-1 aet, and the source now has 0-3" in download(cli, changed)
        assert self.points(cli) == {"Ana": 4}
        assert "Type this result" in download(cli, changed, more="--accept-changes")
        assert self.points(cli) == {}
        cli("result pool 'Spain v Japan' 2-1")
        told = download(cli, changed)
        assert "(typed) counts, but the download has 0-3" in told
        assert "Set aside" not in told

    def test_an_accepted_change_takes_away_the_result_in_the_tournaments_file(self, cli):
        played = "matches: [{match: 1, date: 2027-03-01, score: 2-1}]"
        new_pool(cli, f"{CUP}\n{played}", basis=90)
        download(cli, (*self.SEMI_FINAL, 0, 3), more="--accept-changes")
        assert "2-1" not in cli("table pool --table matches").out

    def test_a_change_to_a_draw_without_a_winner_is_shown(self, cli):
        self.pool(cli, 120)
        download(cli, (*self.SEMI_FINAL, 2, 1))
        assert "the source now has 2-2" in download(cli, (*self.SEMI_FINAL, 2, 2))

    def test_an_unknown_score_after_90_minutes_waits_for_the_scorers(self, cli):
        self.pool(cli, 120)
        download(cli, (*self.SEMI_FINAL, 2, 1))
        assert self.points(cli) == {"Bo": 4}
        rules = Path("pool/rulebook.yaml")
        write(rules, rules.read_text(encoding="utf-8").replace("120", "90"))
        assert self.points(cli) == {}
        assert "now has its score" in download(cli, (*self.SEMI_FINAL, 2, 1), minutes=self.AFTER_EXTRA_TIME)
        download(cli, (*self.SEMI_FINAL, 2, 1))
        assert self.points(cli) == {"Ana": 4}


@pytest.mark.parametrize("decision", ["deduction 'Spain -3'", "ruling 'Japan, Spain'"])
def test_a_decision_cannot_be_dated_beyond_today_and_the_results(cli, decision):
    new_pool(cli, DATED_CUP)
    cli("result pool 'Spain v Japan' 0-0 --date 2027-03-25")
    assert "still to come" in cli(f"result pool {decision} --date 2027-03-26", status=2).err
    cli(f"result pool {decision} --date 2027-03-25")


def test_players_are_told_apart_and_a_team_is_none(cli):
    new_pool(cli, CUP, "answer: {id: top_scorer, points: 5}")
    for typed in ("Olmo and Ao Tanaka", "Olmo (Spain, 3 goals) & Ao Tanaka (Japan)", "Olmo/Ao Tanaka"):
        cli("result pool top_scorer", typed)
        assert [answer for _, answer in stored()] == ["Olmo; Ao Tanaka"]
    for typed in ("Spain", "Olmo, Spain", "Trinidad and Tobago"):
        assert "is a team" in cli("result pool top_scorer", typed, status=2).err
