from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from ratings.clubs.made_up_seasons import FIRST, SECOND, season_entries, write_archive, write_season

from poolcast.evaluation.backtest import backtest
from poolcast.evaluation.scores import rps
from poolcast.files.errors import InputError
from poolcast.files.tables import read_table
from poolcast.ratings.history import History, Played
from poolcast.ratings.models import State, load_state, outcome_chances, presets_of
from poolcast.ratings.models.predictor import Predictor
from poolcast.ratings.sources import CLUBS, OWN_RESULTS


@pytest.fixture
def archive(tmp_path):
    return write_archive(tmp_path / "clubs")


@pytest.mark.parametrize("model", presets_of(CLUBS))
def test_each_model_ranks_two_divisions_together(archive, model):
    ratings = load_state(model, CLUBS, before=None, history=archive).ratings()
    assert ratings["Arsenal"] > ratings["Everton"] > ratings["Barnsley"]


@pytest.mark.parametrize("model", presets_of(CLUBS))
def test_a_backtest_is_what_a_forecast_that_morning_would_say(archive, model):
    tested = backtest(model, archive, date(2025, 8, 1), source=CLUBS)
    last = CLUBS.read(archive).matches[-1]
    state = load_state(model, CLUBS, before=last.day, history=archive)
    grid = state.strengths([last.home, last.away], last.day).match_grid(0, 1, (last.home,))
    assert tested.chances[-1] == pytest.approx(outcome_chances(grid), abs=1e-4)


def test_later_results_change_no_earlier_forecast(archive):
    matches = CLUBS.read(archive).matches
    day = matches[200].day
    changed = [replace(match, goals_90=(0, 6)) if match.day >= day else match for match in matches]
    real, other = (
        backtest("bayes-elo", History.of(played), matches[0].day, source=CLUBS).chances
        for played in (matches, changed)
    )
    known = sum(match.day <= day for match in matches)
    assert np.array_equal(real[:known], other[:known])
    assert not np.allclose(real[known:], other[known:])


def test_a_promoted_club_brings_its_rating_and_a_sunken_one_loses_it(archive):
    def chances_on_promotion(club):
        write_season(archive, 2026, season_entries([*FIRST[:5], club], 2026))
        return backtest("bayes-elo", archive, date(2026, 8, 1), source=CLUBS).chances[0]

    assert chances_on_promotion(SECOND[0])[2] > 1.3 * chances_on_promotion(SECOND[-1])[2]
    assert not load_state("bayes-elo", CLUBS, before=None, history=archive).knows("Burnley")


def test_a_club_is_at_home_on_its_own_ground_and_drifts():
    strengths = load_state("bayes-elo", CLUBS, before=None).strengths(["Everton", "Fulham"])
    home, neutral, away = (
        outcome_chances(strengths.match_grid(0, 1, venues))[0] for venues in [("Everton",), (), ("Fulham",)]
    )
    assert home > neutral + 0.03 > away + 0.06
    assert (strengths.yearly_drift > 0).all()


def test_a_stranger_starts_among_the_weakest_and_is_named():
    teams = ["Arsenal", "Liverpool", "Fulham", "Burnley", "Newtown"]
    state = load_state("bayes-elo", CLUBS, before=None).including(teams).only(teams)
    ratings = state.ratings()
    assert ratings["Burnley"] < ratings["Newtown"] < ratings["Fulham"]
    assert "Newtown" in state.notes[0]
    variances = state.strengths(teams).covariance.diagonal()[: len(teams)]
    assert variances.argmax() == teams.index("Newtown")


@pytest.mark.parametrize("model", presets_of(OWN_RESULTS))
def test_a_local_league_is_rated_from_its_own_results(model):
    teams = ["Rangers", "Red Lion", "Team 10"]
    start = load_state(model, OWN_RESULTS, before=date(2030, 9, 1)).including(teams)
    assert len(set(start.ratings().values())) == 1
    win = Played(date(2030, 9, 1), "Red Lion", "Rangers", (5, 1), (5, 1), "Red Lion")
    assert list(start.moved_on(teams, [win]).ratings()) == ["Red Lion", "Team 10", "Rangers"]


def test_a_cup_learns_from_its_clubs_league_matches(archive):
    found = CLUBS.played_elsewhere(
        archive, ["Arsenal", "Liverpool", "Inter"], date(2025, 8, 1), date(2026, 1, 1)
    )
    assert len(found) == 16
    assert not CLUBS.played_elsewhere(archive, ["Arsenal"], date(2025, 8, 1), date(2025, 8, 15))


def test_the_commands_take_clubs(cli, archive):
    rows = cli(f"backtest --clubs --table matches --since 2025-08-01 --format csv --history {archive}").rows
    assert (len(rows), rows[0]["home"]) == (60, "Arsenal FC")
    assert "Bayern Munich" in [row["team"] for row in cli("ratings --clubs --format csv").rows[:5]]
    assert "poolcast update --clubs" in cli("backtest --clubs", status=2).err
    with pytest.raises(InputError, match="model of national teams"):
        load_state("essex", CLUBS, before=None)


def test_the_default_meets_its_target_on_fivethirtyeights_matches(shared):
    archive = shared / "data/clubs"
    tested = backtest("bayes-elo", archive, date(2016, 8, 1), date(2023, 7, 1), CLUBS)
    listed = {
        tuple(row.cells) for row in read_table(archive / "fivethirtyeight.csv", ["date", "home", "away"]).rows
    }
    matches = zip(map(str, tested.date), tested.home, tested.away, strict=True)
    scores = rps(tested.chances, tested.outcome)[[match in listed for match in matches]]
    assert len(scores) == 9650
    assert round(scores.mean(), 4) <= 0.1972


def test_a_summer_pulls_a_club_back_toward_its_stature(archive):
    model = presets_of(CLUBS)["bayes-elo"]
    history = CLUBS.read(archive)
    freak_run = [
        Played(date(2025, 11, day), "Burnley", "Arsenal", (5, 0), (5, 0), "Burnley") for day in range(1, 9)
    ]
    state = State.fit(Predictor(model, replace(model.settings, summer_pull=0.5)), history).after(freak_run)
    spring, autumn = (state.strengths(["Burnley"], date(2026, month, 1)) for month in (6, 8))
    assert autumn.strength[0] < spring.strength[0] - 0.05
    assert autumn.covariance[0, 0] > spring.covariance[0, 0] + model.settings.summer_drift**2


def test_a_promotion_counts_once_whether_it_is_seen_on_the_eve_or_at_the_first_match(archive):
    model = presets_of(CLUBS)["bayes-elo"]
    state = State.fit(Predictor(model, replace(model.settings, promotion_shift=-0.2)), CLUBS.read(archive))
    teams = ["Arsenal", "Chelsea", "Leeds United"]
    eve = state.including(teams)
    assert eve.ratings()["Leeds United"] < state.ratings()["Leeds United"] - 50
    opener = [
        Played(date(2026, 5, 1), "Arsenal", "Leeds United", (1, 1), (1, 1), "Arsenal", "Premier League")
    ]
    assert eve.after(opener).ratings() == pytest.approx(state.after(opener).ratings(), abs=0.01)
