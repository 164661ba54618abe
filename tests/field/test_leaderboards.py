"""Totals from leaderboards that are newer or older than the pool's results."""

from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest
from making import entries_file, rulebook, write

from poolcast.contest.picks import Entry
from poolcast.field.banked import Banked, Reading
from poolcast.field.contestant import Contestant
from poolcast.field.imagined import imagined_entries
from poolcast.field.standings import Standings
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot
from poolcast.tui.opening import on_its_first_day

SCORES = "scores: {lines: {exact: 4, outcome: 2}}"
WEEKLY = "deadline: match\nknockout_score: 120"
OPENING, LAST_16, SEMI_FINALS, AFTER = (date(2024, *day) for day in ((6, 14), (6, 29), (7, 9), (7, 15)))


def still_to_earn(question, results_until, read_on, picks_known):
    """In Euro 2024, on average over some people who each have 50 points."""
    rules = rulebook("euro-2024", question, top=WEEKLY)
    snapshot = Snapshot.open(str(rules), Options(sims=512))
    entries = imagined_entries(snapshot.on(OPENING).field, 6, seed=1) if picks_known else [{}] * 6
    people = [
        Contestant(Entry(f"P{number}", picks), banked=Banked(50, Reading(read_on)))
        for number, picks in enumerate(entries)
    ]
    table = Standings(replace(snapshot.on(results_until).field, known=people))
    assert table.places == [1] * 6
    return table.outlook().expected_points.mean() - 50


@pytest.mark.parametrize("picks_known", [True, False])
@pytest.mark.parametrize(
    ("question", "settled_by"),
    [
        ("scores: {stages: group, lines: {exact: 4, outcome: 2}}", LAST_16),
        ("group_order: {each: 3}", LAST_16),
        ("reach: {stage: semi_final, each: 5}", SEMI_FINALS),
        ("champion: {points: 10}", AFTER),
        ("answer: {id: top_scorer, points: 10}", AFTER),
    ],
)
def test_a_total_holds_matches_whose_results_the_pool_lacks(question, settled_by, picks_known):
    assert still_to_earn(question, OPENING, settled_by, picks_known) == pytest.approx(0, abs=1e-3)


def test_what_such_a_total_leaves_open_is_still_played_for():
    champion = "champion: {points: 10}"
    untouched = still_to_earn(champion, OPENING, OPENING, True)
    assert 0.3 < still_to_earn(champion, OPENING, SEMI_FINALS, True) == pytest.approx(untouched)
    with_results = still_to_earn(SCORES, SEMI_FINALS, SEMI_FINALS, False)
    assert 1 < still_to_earn(SCORES, LAST_16, SEMI_FINALS, False) == pytest.approx(with_results, rel=0.25)


def table(cli, *more):
    return {row["contestant"]: row for row in cli("standings pool --format csv --sims 64", *more).rows}


def test_an_answer_recorded_on_the_day_of_the_paste_counts_once(cli, monkeypatch):
    rules = rulebook(
        "asian-cup-2027", "champion: {points: 1}", "answer: {id: mascot, options: [Japan, Iran], points: 7}"
    )
    cli("new pool --me Sam --rules", rules)
    cli("import pool --yes", entries_file({"Sam": ["mascot=Japan"]}))
    monkeypatch.setenv("POOLCAST_NOW", "2027-01-06T12:00Z")
    cli("result pool mascot Japan")
    cli("import pool", write("t.txt", "1. Sam 7\n2. Ana 0\n"))
    assert table(cli)["Sam"]["points"] == "7"


def paste(cli, day, text):
    cli(f"import pool --as-of {day}", write("t.txt", text))


def test_no_screen_gives_a_place_or_a_gap_from_totals_that_are_out_of_date(cli):
    cli("new pool --rules classic --tournament euro-2024 --me Sam")
    paste(cli, "2024-07-09", "1. Ana 60\n2. Bo 57\n3. Sam 54\n")
    assert "3rd of 3, with 54 points. You are 6 behind Ana." in cli("next pool --sims 64").out
    assert [row["rank"] for row in table(cli, "--as-of", "2024-07-09").values()] == ["1", "2", "3"]
    later = "--as-of 2024-07-10 --sims 256"
    assert [row["rank"] for row in table(cli, *later.split()).values()] == [""] * 3
    told = cli(f"next pool --objective win {later}").out + cli(f"report pool --out r.html {later}").out
    for text in (told, Path("r.html").read_text(encoding="utf-8")):
        assert "so no place is given" in text
        assert not any(claim in text for claim in ("Place ", "of 3,", "behind Ana", "1. Ana"))


def test_someone_known_by_picks_has_no_place_beside_totals_that_are_ahead_of_the_results():
    field = Snapshot.open(str(rulebook("euro-2024", SCORES, top=WEEKLY)), Options(as_of=OPENING)).field
    people = [Contestant(Entry("You", {})), Contestant(Entry("Ana", {}), banked=Banked(9, Reading(LAST_16)))]
    assert Standings(replace(field, known=people)).places == [None, None]


def test_movement_is_between_two_leaderboards_and_a_newcomer_moves_nobody(cli):
    cli("new pool --rules classic --tournament euro-2024 --me Sam")
    paste(cli, "2024-07-05", "1. Ana 50\n2. Bo 47\n3. Sam 44\n")
    paste(cli, "2024-07-09", "1. Cy 70\n2. Sam 58\n3. Ana 57\n4. Bo 49\n")
    moves = {name: row["movement"] for name, row in table(cli, "--as-of", "2024-07-09").items()}
    assert moves == {"Cy": "0", "Sam": "2", "Ana": "-1", "Bo": "-1"}


def test_after_a_final_leaderboard_nothing_is_due_and_nothing_is_drawn(cli):
    cli("new pool --rules classic --tournament euro-2024 --me Sam")
    paste(cli, "2024-07-20", "1. Ana 60\n2. Sam 54\n")
    for command in ("next", "pick --objective win", "standings"):
        ran = cli(f"{command} pool --sims 64")
        assert "goes back" not in ran.err and "hidden picks" not in ran.out
    assert [row["win_chance"] for row in table(cli).values()] == ["1.0", "0.0"]


def test_pick_and_standings_expect_the_same_in_the_end(cli):
    cli("new pool --rules classic --tournament euro-2024 --me Sam")
    paste(cli, "2024-07-05", "1. Ana 50\n2. Sam 44\n")
    in_the_table = float(table(cli, "--as-of", "2024-07-05")["Sam"]["expected_points"])
    assert f"{in_the_table:.1f} expected in the end" in cli("pick pool --sims 64").out


@pytest.mark.parametrize(("made", "opens_on"), [("2024-06-20", None), ("2027-01-05", SEMI_FINALS)])
def test_the_app_replays_from_the_latest_leaderboard_unless_the_pool_was_played_live(
    cli, monkeypatch, made, opens_on
):
    monkeypatch.setenv("POOLCAST_NOW", f"{made}T12:00Z")
    cli("new pool --rules classic --tournament euro-2024 --me Sam")
    paste(cli, SEMI_FINALS, "1. Ana 50\n2. Sam 44\n")
    assert on_its_first_day(Snapshot.open("pool", Options())).day == opens_on
