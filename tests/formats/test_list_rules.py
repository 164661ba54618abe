"""What a fixture list is played by: its time zone, its league, its knockouts and its play-offs."""

from datetime import UTC, date, datetime, timedelta
from itertools import permutations

import pytest
from making import write, write_rows

from poolcast.files.errors import InputError
from poolcast.forecast.forecast import Forecast
from poolcast.forecast.settings import Settings
from poolcast.formats.actual import Actual
from poolcast.formats.changes import with_ruling
from poolcast.formats.loading import load_tournament
from poolcast.formats.seasons import club_competitions
from poolcast.formats.source import COMPETITIONS, TournamentSource
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot
from poolcast.teams.clubs import all_clubs

LUNCH = "Date,Time,Home,Away\n2027-03-06,12:30,Lion,Crown\n2027-03-13,15:00,Crown,Lion\n"
TABLE = """\
Date,Round,Home,Away,Result
2026-09-01,1,Lion,Crown,5-0
2026-09-08,2,Crown,Station,0-1
2026-09-15,3,Station,Lion,0-0
"""


def clubs_of(league):
    return TournamentSource.read(COMPETITIONS / f"{league}.yaml").spec.known_clubs


def season(clubs, upsets=None, name="season.csv"):
    """Each club beats those after it 1-0, but for the scores that `upsets` gives by their numbers."""
    rows = [
        (
            date(2026, 8, 1) + timedelta(row // 4),
            "15:00",
            clubs[home],
            clubs[away],
            (upsets or {}).get((home, away), "1-0" if home < away else "0-1"),
        )
        for row, (home, away) in enumerate(permutations(range(len(clubs)), 2))
    ]
    write_rows(name, [("Date", "Time", "Home", "Away", "Result"), *rows])
    return load_tournament(name)


def holder(tournament, place):
    team = Actual(tournament).world.order[place - 1, 0]
    return tournament.teams[team] if team >= 0 else None


def simulated_firsts(tournament):
    worlds = Forecast(tournament, Settings(runs=200)).simulator().worlds(200)
    return {tournament.teams[team] for team in worlds.order[0]}


def test_bare_times_are_local_and_a_pool_keeps_their_zone(cli, monkeypatch):
    write("lunch.csv", LUNCH)
    monkeypatch.setenv("TZ", "America/Chicago")
    assert "America/Chicago" in cli("new pool --tournament lunch.csv --not-playing").out
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    kept = Snapshot.open("pool", Options()).whole
    assert kept.fixtures[0].kick_off == datetime(2027, 3, 6, 18, 30, tzinfo=UTC)
    write("own.yaml", "clubs: true\nmatches: [{teams: Arsenal v Chelsea, date: 2027-03-06, time: '12:30'}]")
    for name in ("lunch.csv", "own.yaml"):
        assert load_tournament(name).fixtures[0].kick_off == datetime(2027, 3, 6, 3, 30, tzinfo=UTC)
    monkeypatch.setenv("TZ", "Nowhere/Known")
    assert "timezone: Europe/London" in " ".join(cli("table lunch.csv", status=2).err.split())


@pytest.mark.parametrize(
    "row",
    ["Final,Lion,Station", "Final,TBD,TBD", "Semis,,", "4,Winner SF1,Winner SF2", ",1st place,2nd place"],
)
def test_a_list_that_ends_in_knockouts_has_no_champion(row):
    cup = load_tournament(str(write("cup.csv", f"{TABLE}2027-03-22,{row},\n")))
    assert (len(cup.teams), cup.has_champion) == (3, False)
    assert not Actual(cup).world.reached("winner").any()


def test_nobody_is_paid_or_forecast_as_its_champion(cli):
    write("cup.csv", f"{TABLE}2027-03-22,Final,Lion,Station,\n")
    assert "champion is not asked for" in cli("new pool --tournament cup.csv --not-playing").out
    assert "winner" not in cli("forecast cup.csv --sims 200 --format csv").rows[0]
    for question in (
        "champion: {points: 5}",
        "sweepstake: {prizes: {champion: 5}}",
        "holdings: {reach: {winner: 5}}",
    ):
        write("rules.yaml", f"tournament: cup.csv\nquestions:\n  - {question}")
        assert "cup_winner" in cli("check rules.yaml", status=2).err
    write("title.csv", "team,odds\nLion,1.5\nStation,3\n")
    assert "has no champion" in cli("forecast cup.csv --odds title.csv", status=2).err
    write("cup.yaml", "fixtures: cup.csv\nbracket: {final: {9: 1 v 2}}")
    assert Actual(load_tournament("cup.yaml")).title(3) == "Lion v Station"


def test_r16_among_numbered_rounds_is_a_matchday():
    league = load_tournament(str(write("l.csv", "Round,Home,Away\nR15,Lion,Crown\nR16,Crown,Lion\n")))
    assert (len(league.fixtures), league.has_champion) == (2, True)


def test_a_league_is_known_by_its_clubs_and_not_by_the_files_name(monkeypatch):
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    clubs = clubs_of("la-liga")
    liga = season(clubs, {(1, 0): "3-0", (0, 19): "9-0"})
    assert (liga.name, holder(liga, 1)) == ("La Liga 2026-27", clubs[1])
    assert liga.fixtures[0].kick_off == datetime(2026, 8, 1, 13, tzinfo=UTC)
    mine = load_tournament(str(write("mine.yaml", "fixtures: season.csv\ntimezone: UTC")))
    assert (holder(mine, 1), mine.fixtures[0].kick_off) == (clubs[1], datetime(2026, 8, 1, 15, tzinfo=UTC))
    assert not season(clubs_of("championship")[:20], name="premier-league.csv").competition


def test_every_known_club_has_its_usual_name():
    assert {club for league in club_competitions() for club in clubs_of(league)} <= all_clubs().keys()


def test_a_ruling_comes_before_tie_breaks_that_are_only_assumed():
    league = load_tournament(str(write("pubs.csv", TABLE)))
    ruled = with_ruling(league, ["Station", "Lion"], None)
    assert (holder(league, 1), holder(ruled, 1)) == ("Lion", "Station")
    assert ruled.teams[Actual(ruled).tables.order[0, 0]] == "Station"
    assert simulated_firsts(ruled) == {"Station"}
    assert holder(with_ruling(ruled, ["Lion", "Station"], None), 1) == "Lion"
    stated = load_tournament(str(write("pubs.yaml", "fixtures: pubs.csv\ntie_breaks: [goal_difference]")))
    for tournament, order in ((league, ["Crown", "Lion"]), (stated, ["Station", "Lion"])):
        with pytest.raises(InputError):
            with_ruling(tournament, order, None)


def test_serie_a_waits_for_its_play_offs():
    clubs = clubs_of("serie-a")
    level = season(
        clubs, {(0, 1): "2-0", (1, 0): "1-0", (4, 5): "2-0", (5, 4): "1-0", (16, 17): "2-0", (17, 16): "1-0"}
    )
    assert [holder(level, place) for place in (1, 2, 5, 17, 18)] == [None, None, clubs[4], None, None]
    assert "a play-off decides" in Actual(level).tie_text(Actual(level).open_ties[0])
    assert simulated_firsts(level) == set(clubs[:2])
    ruled = with_ruling(with_ruling(level, [clubs[1], clubs[0]], None), [clubs[17], clubs[16]], None)
    assert [holder(ruled, place) for place in (1, 2, 17, 18)] == [clubs[1], clubs[0], clubs[17], clubs[16]]


def test_of_three_level_teams_the_tie_breaks_pick_the_two_that_play_off():
    write("pubs.csv", TABLE.replace("0-1", "2-0").replace("0-0", "4-0"))
    league = load_tournament(str(write("pubs.yaml", "fixtures: pubs.csv\nplay_offs: [1]")))
    assert [holder(league, place) for place in (1, 2, 3)] == [None, None, "Crown"]


def test_spezia_stay_17th_and_go_down(shared):
    write("rules.yaml", "tournament: serie-a-2022-23\nquestions:\n  - answer: {id: relegated, points: 1}")
    snapshot = Snapshot.open("rules.yaml", Options(history=shared / "data/clubs", as_of=date(2023, 7, 1)))
    assert holder(snapshot.whole, 17) == "Spezia"
    (question,) = snapshot.contest.answers
    assert set(map(question.codec.text, question.right)) == {"Spezia", "Cremonese", "Sampdoria"}


@pytest.mark.parametrize(("count", "right"), [(1, ["Lion"]), (2, [])])
def test_promotion_through_play_offs_waits_for_the_typed_answer(count, right):
    write("pubs.csv", TABLE)
    write("pubs.yaml", "fixtures: pubs.csv\nplaces: {Promoted: 1, Play-offs: 2-3}")
    write(
        "rules.yaml",
        f"tournament: pubs.yaml\nquestions:\n  - answer: {{id: promoted, count: {count}, points: 1}}",
    )
    (question,) = Snapshot.open("rules.yaml", Options(as_of=date(2026, 10, 1))).contest.answers
    assert (question.kind, list(map(question.codec.text, question.right))) == ("team", right)


def test_a_table_says_relegated_of_the_club_that_lost_the_play_off(cli, shared):
    rows = cli("table serie-a-2022-23 --format csv --history", shared / "data" / "clubs").rows
    assert [(row["team"], row["zone"]) for row in rows[16:18]] == [
        ("Spezia", "Relegated"),
        ("Hellas Verona", ""),
    ]
