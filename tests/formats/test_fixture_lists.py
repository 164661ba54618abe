"""Fixture lists and tournament files that describe leagues."""

from datetime import UTC, date, datetime

import pytest
from making import write, write_rows

from poolcast.formats.actual import Actual
from poolcast.formats.loading import load_tournament

LOCAL = """\
Date,Round,Home,Away,Result
2026-09-05,1,Red Lion,Post Office,5-0
2026-09-05,1,Rangers,The Crown,1-1
2026-09-12,2,Post Office,Rangers,0-2
2026-09-12,2,The Crown,Red Lion,0 - 4
2027-02-06,3,Red Lion,Rangers,
2027-02-06,3,Post Office,The Crown,postponed
"""


def loaded(name, text):
    return load_tournament(str(write(name, text)))


def test_a_downloaded_list_takes_its_leagues_rules_and_time_zone(shared):
    season = load_tournament(str(shared / "data/clubs/samples/epl-2026-UTC.csv"))
    assert (season.name, len(season.teams), len(season.fixtures)) == ("Premier League 2026-27", 20, 380)
    assert Actual(season).title(1) == "Hull City v Manchester United"
    assert season.fixtures[1].kick_off == datetime(2026, 8, 22, 11, 30, tzinfo=UTC)
    assert season.fixtures[1].venues == ("Hull City",)
    assert [zone.id for zone in season.table.zones] == ["top_four", "relegated"]


def test_a_local_league_is_rated_from_its_own_results_and_says_so(cli):
    write("sunday.csv", LOCAL)
    rows = cli("forecast sunday.csv --sims 2000 --format csv").rows
    assert rows[0]["team"] == "Red Lion"
    assert 7.5 < float(rows[0]["expected_points"]) < 9
    assert "own results" in " ".join(cli("forecast sunday.csv --sims 2000").out.split())
    assert cli("table sunday.csv --table matches --format csv").rows[-1]["result"] == "postponed"


def test_a_list_of_36_clubs_with_eight_matches_each_gets_the_champions_leagues_knockouts():
    real = load_tournament("champions-league-2024-25")
    rows = [
        (fixture.round[2:], f"{fixture.day:%d/%m/%Y} 20:00", *(slot.text for slot in fixture.sides))
        for fixture in real.fixtures[:144]
    ]
    rows.append(("R16 Game 1", "04/03/2025 20:00", "To be announced", "To be announced"))
    write_rows("champions-league-2024-UTC.csv", [("Round Number", "Date", "Home Team", "Away Team"), *rows])
    listed = load_tournament("champions-league-2024-UTC.csv")
    assert (listed.teams, listed.rounds) == (real.teams, real.rounds)
    assert listed.opening_day == date(2024, 9, 17)


def test_a_week_of_internationals_is_one_table_with_the_first_team_at_home():
    week = loaded(
        "week.csv", "Home;Away;Date;Time\nWales;Italy;25.03.2027;20:45\nUSA;Peru;26.03.2027;19:00\n"
    )
    assert week.teams == ("Italy", "Peru", "United States", "Wales")
    assert [fixture.venues for fixture in week.fixtures] == [("Wales",), ("United States",)]
    zoned = loaded("week.yaml", "fixtures: week.csv\ntimezone: Europe/Rome")
    assert zoned.fixtures[0].kick_off == datetime(2027, 3, 25, 19, 45, tzinfo=UTC)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("0-2", "0-2 or so", "line 4: '0-2 or so' is not a score"),
        ("Post Office,Rangers", "Post Office,", "line 4: A team is missing"),
        ("Post Office,Rangers", "Rangers,Rangers", "line 4: Rangers cannot play itself"),
        ("2026-09-12,2,Post", "09/12/2026,2,Post", "line 4: The date '09/12/2026' could be day first"),
        ("2026-09-12,2,Post Office,Rangers,0-2", "2026-09-05,1,Red Lion,Post Office,5-0", "listed twice"),
        (
            "postponed\n",
            "postponed\n2027-02-13,4,Red Lyon,Rangers,\n",
            "line 8: 'Red Lyon' has only this match",
        ),
        ("Home,Away", "One,Other", "not a fixture list"),
    ],
)
def test_a_faulty_list_is_refused_with_its_line(cli, old, new, cause):
    assert cause in cli("table", write("sunday.csv", LOCAL.replace(old, new)), status=2).err


def test_home_and_away_groups_need_no_final(cli):
    text = "schedule: home_and_away\ngroups: {A: [Spain, Malta, Ghana], B: [Brazil, Norway, Peru, Italy]}"
    groups = loaded("groups.yaml", text)
    assert len(Actual(groups).fixture_of) == 6 + 12
    assert {fixture.round for fixture in groups.fixtures} == {f"MD{day}" for day in range(1, 7)}
    rows = cli("forecast groups.yaml --sims 2000 --format csv").rows
    assert (rows[0]["group"], rows[0]["team"]) == ("A", "Spain")
    assert sum(float(row["winner"]) for row in rows) == pytest.approx(2)


def test_a_group_in_which_not_all_pairs_meet_leads_to_a_final():
    cup = loaded(
        "swiss.yaml",
        "teams: [Spain, Japan, Ghana, Peru]\nschedule: listed\nbracket: {final: {9: 1 v 2}}\nmatches:\n"
        "  - {teams: Spain v Japan, date: 2027-03-01, score: 0-1}\n"
        "  - {teams: Ghana v Peru, date: 2027-03-01, score: 3-0}\n",
    )
    assert Actual(cup).title(2) == "Ghana v Japan"


def test_a_pool_keeps_its_own_copy_of_a_list_and_of_the_files_that_a_tournament_builds_on(cli, tmp_path):
    write("lists/sunday.csv", LOCAL)
    write("base.yaml", "fixtures: lists/sunday.csv\nplaces: {Up: 1}")
    write("mine.yaml", "format: base.yaml\nname: Sundays")
    write("rules.yaml", "tournament: mine.yaml\nquestions:\n  - scores: {lines: {exact: 3}}")
    cli("new pool --rules rules.yaml")
    for name in ("lists/sunday.csv", "base.yaml", "mine.yaml"):
        (tmp_path / name).unlink()
    top = cli("table pool --format csv").rows[0]
    assert (top["team"], top["points"], top["zone"]) == ("Red Lion", "6", "Up")


def test_a_correction_is_laid_over_a_listed_match_or_refused(cli):
    write("sunday.csv", LOCAL)
    text = "fixtures: sunday.csv\ncorrections: [{teams: Red Lion v Post Office, score: 0-3, status: awarded}]"
    assert (
        cli("table --table matches --format csv", write("mine.yaml", text)).rows[0]["result"] == "0-3 awarded"
    )
    turned = text.replace("Red Lion v Post Office", "Post Office v Red Lion")
    assert (
        "line 2: Post Office v Red Lion is not listed"
        in cli("table", write("mine.yaml", turned), status=2).err
    )


def days_of(tournament):
    return [str(fixture.day) for fixture in tournament.fixtures]


def test_a_german_list_with_weekdays_and_half_time_scores():
    league = loaded(
        "kreis.csv",
        "Spieltag;Datum;Heim;Gast;Ergebnis\n1. Spieltag;Sa, 05.09.26;Grün-Weiß;TuS Ost;2:1 (0:1)\n"
        "2. Spieltag;So. 10.01.27;TuS Ost;Grün-Weiß;-:-\n",
    )
    assert days_of(league) == ["2026-09-05", "2027-01-10"]
    assert league.fixtures[0].result.goals == (2, 1)


def test_a_weekday_does_not_turn_a_date_round():
    league = loaded("cup.csv", "Date,Match\nSat 05/09/2026,Lion v Crown\nSat 19/09/2026,Crown - Lion\n")
    assert days_of(league) == ["2026-09-05", "2026-09-19"]


@pytest.mark.parametrize("written", ["%d/%m/%Y", "%m/%d/%Y"])
def test_the_order_of_a_list_tells_how_its_dates_are_written(written):
    days = [date(2026, 9, 6), date(2026, 10, 4), date(2026, 11, 1), date(2027, 1, 10)]
    rows = "".join(f"{day:{written}},Lion,Crown\n" for day in days)
    assert days_of(loaded("sunday.csv", f"Date,Home,Away\n{rows}")) == list(map(str, days))


def test_a_slip_in_a_known_name_is_no_new_team(cli):
    text = "Home,Away\nArsenal,Spurs\nLiverpol,Barça\n"
    assert "Is it Liverpool?" in cli("table", write("week.csv", text), status=2).err
    assert "Barcelona B" in loaded("week.csv", text.replace("Liverpol", "Barcelona B")).teams


def test_a_list_in_utc_is_shown_in_its_own_zone():
    write("list-UTC.csv", "Date,Home,Away\n2027-07-03 23:30,Lion,Crown\n")
    league = loaded("league.yaml", "fixtures: list-UTC.csv\ntimezone: Europe/Berlin")
    assert f"{league.fixtures[0].kick_off:%d %H:%M %Z}" == "04 01:30 CEST"
    assert days_of(league) == ["2027-07-04"]
