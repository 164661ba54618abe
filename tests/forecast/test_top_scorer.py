from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest
from making import entries_file, rulebook, write

from poolcast.actions.scorers import fill_tallies
from poolcast.forecast.forecast import Forecast
from poolcast.forecast.settings import Settings
from poolcast.forecast.tallies import BUNDLED_TALLIES, Tally, goals_so_far, known_tallies
from poolcast.formats.actual import Actual
from poolcast.formats.loading import load_tournament
from poolcast.ratings.history import History, Played
from poolcast.ratings.history.records import Goal
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot
from poolcast.views.scorers import scorers_grid


def race(cli, arguments):
    rows = cli(f"scorers {arguments} --sims 2000 --format csv").rows
    return {row["player"]: (int(row["goals"]), float(row["probability"])) for row in rows}


def test_on_the_morning_of_the_final_those_who_are_out_and_behind_have_no_chance(cli):
    players = race(cli, "world-cup-2026 --as-of 2026-07-19")
    assert players["Harry Kane"] == (6, 0)
    assert players["Erling Haaland"] == (7, 0)
    assert players["Kylian Mbappé"][0] == 10
    assert players["Kylian Mbappé"][1] > 0.95
    assert 0 < players["Lionel Messi"][1] < 0.2
    assert race(cli, "world-cup-2026 --as-of 2026-07-19 --absent Messi")["Lionel Messi"] == (8, 0)


@pytest.mark.parametrize("name", sorted(path.stem for path in BUNDLED_TALLIES.iterdir()))
def test_the_bundled_tallies_end_at_the_official_award(name):
    tournament = load_tournament(name)
    teams = goals_so_far(Actual(tournament), known_tallies(tournament, None), None)
    tallies = [(goals, player) for team in teams for player, goals in team.tallies.items()]
    most = max(tallies)[0]
    assert [str(most)] == list(tournament.answers["top_scorer_goals"].right)
    assert {player for goals, player in tallies if goals == most} >= {*tournament.answers["top_scorer"].right}


def test_a_morning_knows_no_later_goal():
    whole, day = replace(load_tournament("euro-2024"), bundled=False), date(2024, 6, 15)

    def rows(later):
        path = write("goals.csv", f"date,player,team,goals\n2024-06-14,Kai Havertz,Germany,1\n{later}")
        settings = Settings(as_of=day, runs=500, tallies=path)
        forecast = Forecast(whole, settings)
        forecast.rated.eve_state = Forecast(load_tournament("euro-2024"), settings).eve_state
        return scorers_grid(forecast).rows

    assert rows("2024-06-15,Newcomer,Spain,3") == rows("")
    assert rows("2024-06-14,Newcomer,Germany,3") != rows("")


def test_only_a_goal_after_a_tally_can_add_to_it():
    actual = Actual.on(load_tournament("euro-2024"), date(2024, 6, 20))
    teams = goals_so_far(actual, [Tally(date(2024, 6, 14), "Kai Havertz", "Germany", 1)], None)
    germany = teams[actual.tournament.number_of["Germany"]]
    assert germany.total == 7
    assert germany.unexplained == [{"Kai Havertz"}] * 4 + [set()] * 2


@pytest.fixture
def running(cli):
    write("rules.yaml", "tournament: asian-cup-2027\nquestions:\n  - answer: {id: top_scorer, points: 10}\n")
    cli("new pool --rules rules.yaml --me Sam")
    write("pool/entries.csv", "contestant,question,pick\nSam,top_scorer,Firas Al-Buraikan\n")
    write("pool/results.csv", "date,question,answer\n2027-12-23,score:Saudi Arabia v Palestine,5-1\n")


def test_unknown_scorers_are_said_to_be_so_until_they_are_typed(cli, running):
    assert "who scored 6 of the 6 goals" in "".join(cli("standings pool --sims 200")[1:])
    cli("scorers pool 'Al-Buraikan 4' 'Ali Newcomer (Saudi Arabia) 1' '3. Omar Other, Palestine, 1 goal'")
    assert "who scored" not in "".join(cli("standings pool --sims 200")[1:])
    goals, chance = race(cli, "pool")["Firas Al-Buraikan"]
    assert goals == 4
    assert chance > 0.3


def test_tallies_that_a_corrected_score_cannot_bear_do_not_count(cli, running):
    cli("scorers pool 'Al-Buraikan 4'")
    assert "Firas Al-Buraikan 4. Those tallies" in cli("result pool 'Saudi Arabia v Palestine' 3-1").out
    cli("result pool 'Saudi Arabia v Oman' 2-0 --date 2027-12-28")
    assert race(cli, "pool")["Firas Al-Buraikan"][0] == 0
    cli("scorers pool 'Al-Buraikan 3'")
    assert race(cli, "pool")["Firas Al-Buraikan"][0] == 3


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Al-Buraikan 6", "Saudi Arabia 5 goals"),
        ("Nobody Known 1", "add the team"),
        ("Afif", "number of goals"),
    ],
)
def test_a_tally_that_cannot_be_right_stores_nothing(cli, running, typed, cause):
    assert cause in cli("scorers pool", typed, status=None).err
    assert not Path("pool/scorers.csv").exists()


def test_a_download_replaces_its_own_tallies_and_respells_typed_ones(cli, running):
    def download(*scorers):
        goals = tuple(Goal("Saudi Arabia", scorer) for scorer in scorers)
        match = Played(date(2027, 12, 24), "Palestine", "Saudi Arabia", (1, 5), (1, 5), scorers=goals)
        snapshot = Snapshot.open("pool", Options())
        with snapshot.changing("a download") as change:
            fill_tallies(change, snapshot, History.of([match]))
        return {player: goals for player, (goals, _) in race(cli, "pool").items() if goals}

    cli("scorers pool 'Newcomer (Saudi Arabia) 2'")
    assert download("Ali Newcomer", "Ali Newcomer", "Ali Wrong", "Ali Wrong") == {
        "Ali Newcomer": 2,
        "Ali Wrong": 2,
    }
    assert download("Ali Newcomer", "Ali Newcomer", "Ali Right", "Ali Right") == {
        "Ali Newcomer": 2,
        "Ali Right": 2,
    }


def test_a_beaten_player_cannot_save_a_backer_who_is_behind(cli):
    rules = rulebook("world-cup-2026", "answer: {id: top_scorer, points: 10}", "podium: {third: 1}")
    picks = {
        "Ana": ["third=England", "top_scorer=Haaland"],
        "Bo": ["third=France", "top_scorer=Kane"],
        "Cy": ["third=France", "top_scorer=Messi"],
    }
    rows = cli(
        f"standings {rules} --as-of 2026-07-19 --sims 64 --format json --entries", entries_file(picks)
    ).json
    assert {row["contestant"]: row["out"] for row in rows} == {"Ana": False, "Bo": True, "Cy": False}
    assert [row["contestant"] for row in rows if row["win_chance"] == 0][-1] == "Bo"
