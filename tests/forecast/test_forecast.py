from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from making import write_rows

from poolcast.forecast.forecast import Forecast
from poolcast.forecast.ratings import ratings_over_time
from poolcast.forecast.settings import Settings
from poolcast.formats.loading import load_tournament
from poolcast.formats.structure import Result
from poolcast.ratings.models import MODELS

OPENING, MID_GROUPS = date(2022, 11, 20), date(2022, 11, 26)


def world_cup(**settings):
    return Forecast(load_tournament("world-cup-2022"), Settings(**{"as_of": OPENING, **settings}))


def made_up_history(name, scrambled_from):
    teams, rng, rows = load_tournament("world-cup-2022").teams, np.random.default_rng(0), []
    for day in np.arange("2021-06-01", "2023-03-01", dtype="datetime64[D]").tolist():
        home, away = rng.choice(teams, 2, replace=False)
        goals = rng.poisson(1.3, 2)
        rows.append((day, home, away, *(goals if day < scrambled_from else goals[::-1] + 2)))
    return write_rows(name, [("date", "home_team", "away_team", "home_score", "away_score"), *rows])


@pytest.mark.parametrize("model", MODELS)
def test_no_result_from_the_day_on_changes_a_forecast(model):
    whole = scrambled = load_tournament("world-cup-2022")
    for index, match in enumerate(whole.fixtures):
        if match.date >= MID_GROUPS:
            scrambled = scrambled.with_result(index, Result((index % 3, 4), day=match.date))
    scrambled = replace(scrambled, answers={})

    def worlds(tournament, history, day):
        return Forecast(tournament, Settings(model, history, day, 500)).simulator().worlds(500).goals

    histories = made_up_history("real.csv", date.max), made_up_history("scrambled.csv", MID_GROUPS)
    for real, other in (histories, (None, None)):
        assert (worlds(whole, real, MID_GROUPS) == worlds(scrambled, other, MID_GROUPS)).all()
    assert (worlds(whole, None, date(2022, 11, 27)) != worlds(scrambled, None, date(2022, 11, 27))).any()


def test_a_finished_tournament_goes_back_to_its_opening_day_and_says_so(cli):
    ran = cli("forecast euro-2024 --sims 2000 --format csv")
    assert "2024-06-14" in ran.err
    assert ran.out == cli("forecast euro-2024 --sims 2000 --format csv --as-of 2024-06-14").out
    assert ran.out != cli("forecast euro-2024 --sims 2000 --format csv --seed 1").out


@pytest.mark.parametrize(
    ("table", "column", "total"),
    [("groups", "position_1", 8), ("orders", "probability", 8), ("stages", "final", 2)],
)
def test_chances_add_up_and_carry_their_error(cli, table, column, total):
    rows = cli(f"forecast world-cup-2022 --sims 2500 --format csv --table {table}").rows
    assert sum(float(row[column]) for row in rows) == pytest.approx(total)
    assert 0.005 < max(float(row["sampling_error"]) for row in rows) <= 0.01


def test_a_shift_moves_one_rating_and_is_shown(cli):
    plain, shifted = world_cup().ratings(), world_cup(shifts={"brasil": -40}).ratings()
    assert {
        team: round(shifted[team] - plain[team], 6) for team in plain if shifted[team] != plain[team]
    } == {"Brazil": -40}
    assert "Brazil -40" in cli("forecast world-cup-2022 --sims 100 --shift BRA=-40").out


def test_ratings_move_on_with_the_tournament():
    rated = ratings_over_time(world_cup(as_of=date(2022, 11, 23)), "Argentina")
    assert [day for day, _ in rated] == [date(2022, 11, 19), date(2022, 11, 22)]
    assert rated[1][1] < rated[0][1]
    history = made_up_history("results.csv", date.max)
    assert len(ratings_over_time(world_cup(history=history), "Argentina")) > 20
