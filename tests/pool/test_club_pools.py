"""A pool on a club season, from its download to its updates."""

from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest
from driving import using
from making import entries_file, rulebook, write, write_rows
from ratings.clubs.made_up_seasons import FIRST, SECOND, season_entries, write_archive, write_season
from ratings.serving import serving

from poolcast.actions.update.additions import Additions
from poolcast.actions.update.reports import ListedMatches
from poolcast.field.unknowns import Unknowns
from poolcast.formats.actual import Actual
from poolcast.ratings.clubs import download
from poolcast.ratings.clubs.seasons import read_season
from poolcast.store.options import Options
from poolcast.store.pool import Pool
from poolcast.store.snapshot import Snapshot

CLUBS = [
    *FIRST,
    *SECOND,
    "Brentford",
    "Sunderland",
    "Southampton",
    "Middlesbrough",
    "Stoke City",
    "Norwich City",
]
CLUBS += ["Aston Villa", "Crystal Palace"]
SCORES = "scores: {lines: {exact: 4, outcome: 2}}"


@pytest.fixture
def upstream(tmp_path, monkeypatch):
    monkeypatch.setenv("POOLCAST_NOW", "2026-09-01T12:00Z")
    monkeypatch.setattr(download, "FIRST_SEASON", 2024)
    folder = write_archive(tmp_path / "upstream", range(2024, 2026))
    write_season(folder, 2026, season_entries(CLUBS, 2026, played_before=date(2026, 9, 1)))
    with serving(folder, monkeypatch):
        yield folder


def tournament():
    return Snapshot.open("pool", Options()).whole


def played():
    return sum(bool(fixture.result) for fixture in tournament().fixtures)


def test_only_its_own_update_changes_a_pool(cli, upstream, monkeypatch):
    rules = rulebook("premier-league", SCORES, top="deadline: match")
    assert "--download" in cli("new pool --rules", rules, status=2).err
    cli("new pool --download --rules", rules)
    assert "premier-league-2026-27" in Path("pool/rulebook.yaml").read_text(encoding="utf-8")

    entries = season_entries(CLUBS, 2026, played_before=date(2026, 9, 10))
    entries[0]["score"] = {"ft": [9, 0]}
    entries[40] |= {"date": "2026-09-30", "time": "20:00"}
    write_season(upstream, 2026, entries)
    monkeypatch.setenv("POOLCAST_NOW", "2026-09-14T12:00Z")
    cli("update --clubs")
    assert played() == 30

    told = cli("update pool").out
    assert "10 new results.\n1 match has a new date or time." in told
    assert "and the source now has 9-0" in told
    assert "(2026-09-12), and 4 more" in told
    assert all(fixture.result.goals != (9, 0) for fixture in tournament().fixtures if fixture.result)
    moved, unmoved = (f"score:{entry['team1']} v {entry['team2']}=1-0" for entry in entries[40:42])
    cli("import pool -y", entries_file({"Bo": [moved, unmoved]}), status=None)
    assert len(Snapshot.open("pool", Options()).written["Bo"]) == 1

    cli("undo pool")
    cli("undo pool")
    assert played() == 30


async def test_the_app_downloads_a_season_for_a_new_pool(upstream):
    async with using(sims=64) as user:
        await user.press("enter")
        await user.answer("Premier League 2026-27")
        await user.press("enter")
        await user.answer("4-3-2")
        await user.press("ctrl+s")
        for answer in ("Sam", "3", "pool"):
            await user.answer(answer)
        assert "Premier League 2026-27" in user.text
        assert "closes" in user.text
    assert played() == 30


def test_a_pool_made_from_a_folder_goes_on_using_it(cli, upstream):
    cli("new pool --history upstream --rules", rulebook("premier-league", SCORES, top="deadline: match"))
    assert cli("pick pool --sims 64 --format csv").rows


def test_an_update_brings_the_draws_and_both_legs(shared):
    """From the league phase's last evening, to the tournament as the whole source has it."""
    clubs = shared / "data" / "clubs"
    whole = Snapshot.open("champions-league-2024-25", Options(history=clubs)).whole
    snapshot = Snapshot.open(
        str(rulebook("champions-league-2024-25", SCORES, top="knockout_score: 90")), Options()
    )
    early = replace(snapshot.files, tournament=whole.as_of(date(2025, 1, 29)))
    snapshot = Snapshot(Pool(early, snapshot.settings), None)
    additions = Additions(snapshot, ListedMatches(read_season("champions-league", 2024, clubs)), False)
    updated = snapshot.with_records(additions.records)
    assert updated.record_notes == []

    def results(tournament):
        actual = Actual(tournament)
        return {
            actual.title(index) + fixture.round: fixture.result
            for index, fixture in enumerate(tournament.fixtures)
        }

    assert results(updated.whole) == results(whole)


def test_deadlines_are_in_the_leagues_zone_unless_the_rulebook_names_one(cli):
    def first_closing(top):
        rules = rulebook("bundesliga-2024-25", SCORES, top=f"deadline: match\n{top}")
        return cli("next --as-of 2025-01-17 --sims 64 --format csv", rules).rows[0]["closes"]

    assert first_closing("") == "2025-01-17 20:30+0100"
    assert first_closing("timezone: UTC") == "2025-01-17 19:30+0000"


def test_a_pick_due_before_the_knockouts_does_not_wait_for_the_final_while_they_are_undrawn():
    rules = rulebook("champions-league-2024-25", "champion: {points: 5, deadline: knockouts}")

    def closes(day):
        return Snapshot.open(str(rules), Options(as_of=day)).contest.form({})[0].closes.day

    assert closes(date(2025, 1, 30)) is None
    assert closes(date(2025, 2, 5)) == date(2025, 2, 11)


def test_imagined_rivals_begin_when_the_pool_does(cli):
    rules = rulebook("bundesliga-2024-25", SCORES, top="deadline: match")

    def rivals_begin(picks):
        options = Options(as_of=date(2025, 3, 1), entries=(entries_file({"Sam": picks}),), me="Sam")
        snapshot = Snapshot.open(str(rules), options)
        drawn = [match.fixture for match in Unknowns(snapshot.field).matches]
        return min(snapshot.whole.fixtures[index].date for index in drawn)

    assert rivals_begin(["score:Frankfurt v Dortmund=1-0"]) == date(2025, 1, 17)
    assert rivals_begin(["score:Hoffenheim v Bayern=1-0"]) == date(2025, 3, 1)


def list_of(entries):
    rows = [(f"{entry['date']} 14:00", entry["team1"], entry["team2"]) for entry in entries]
    return write_rows("epl-2026-UTC.csv", [("Date", "Home", "Away"), *rows])


def test_a_pool_on_a_saved_list_follows_the_download(cli, upstream):
    entries = season_entries(CLUBS, 2026, played_before=date(2026, 9, 1))
    rules = rulebook(list_of(entries).name, SCORES, top="deadline: match")
    cli("new pool --rules", rules)
    assert "30 past matches have no result" in cli("forecast pool --sims 64").out
    entries[40] |= {"date": "2026-09-30", "time": "20:00"}
    write_season(upstream, 2026, entries)
    cli("update pool")
    assert played() == 30
    assert tournament().fixtures[40].day == date(2026, 9, 30)


def test_a_score_for_the_return_match_is_asked_about_while_that_is_not_due(cli, monkeypatch):
    monkeypatch.setenv("POOLCAST_NOW", "2026-09-06T12:00Z")
    write("sunday.csv", "Date,Home,Away\n2026-09-05,Lion,Crown\n2027-02-06,Crown,Lion\n")
    cli("new pool --tournament sunday.csv")
    assert "Is it Lion v Crown, of 2026-09-05?" in cli("result pool", "Crown v Lion", "2-1", status=2).err
    assert "put 'league:' before" in cli("result pool 'Crown v Lion' 2-1 today", status=2).err
    cli("result pool", "league:Crown v Lion", "2-1", "--date", "2026-09-06")
    assert played() == 1


def test_a_pool_on_a_list_remembers_its_history(cli, upstream):
    listed = list_of(season_entries(CLUBS, 2025))
    cli("new pool --history upstream --tournament", listed)
    assert cli("forecast pool --sims 64 --format csv").rows


TWO_LEGS = """\
clubs: true
teams: [Juventus, Benfica]
schedule: listed
two_legs: [final]
bracket: {final: {9: 2 v 1}}
matches:
  - {teams: Benfica v Juventus, date: 2026-08-01, score: 0-1}
  - {match: 9, leg: 1, date: 2026-08-08, score: 5-2}
  - {match: 9, leg: 2, date: 2026-08-15}
"""


@pytest.mark.parametrize("basis", [90, 120])
def test_a_pasted_second_leg_gets_its_90_minutes_from_the_first(cli, basis):
    cli("new pool --rules", rulebook(TWO_LEGS, SCORES, top=f"knockout_score: {basis}"))
    cli("paste pool", write("results.txt", "Juventus 3-2 Benfica aet"))
    assert tournament().fixtures[-1].result.goals_90 == (3, 0)


def test_the_home_team_tells_a_second_leg_from_the_league_match(cli):
    cli("new pool --rules", rulebook(TWO_LEGS, SCORES, top="knockout_score: 90"))
    assert "fits 2 matches" in cli("result pool", "Benfica v Juventus", "1-0", status=2).err
    cli("result pool", "Juventus v Benfica", "1-0")
    assert tournament().finished
