from collections import Counter
from dataclasses import replace
from datetime import date
from itertools import product

import numpy as np
import pytest
from making import CUP, FOUR_TEAMS, write

from poolcast.forecast.chances import chances_of
from poolcast.forecast.forecast import Forecast
from poolcast.forecast.settings import Settings
from poolcast.formats.loading import load_tournament, played_tournaments
from poolcast.formats.tables import TableRanker
from poolcast.ratings.models import MODELS, outcome_chances


def forecast_of(name, **settings):
    return Forecast(load_tournament(str(name)), Settings(**settings))


def going_through(forecast, index, pair):
    strengths, match = forecast.strengths, forecast.tournament.fixtures[index]
    win, draw, _ = outcome_chances(forecast.match_grid(index, pair))
    lead = np.array([strengths.strength[pair[0]] - strengths.strength[pair[1]]])
    pace = np.array([strengths.openness[list(pair)].sum() + strengths.law.knockout_pace])
    later_win, later_draw, _ = outcome_chances(strengths.law.extra_time_grids(lead, pace)[0])
    assert match.extra_time
    return win + draw * (later_win + later_draw * strengths.law.shootout_chance(lead)[0])


def test_titles_agree_with_exact_enumeration():
    # Elo has no uncertainty to tie one match to another, so chances multiply.
    forecast = forecast_of(write("cup.yaml", FOUR_TEAMS), model="elo-poisson", runs=400_000)
    tops = []
    for index in (0, 1):
        win, draw, loss = outcome_chances(forecast.match_grid(index))
        tops.append(dict(zip(forecast.actual.pairing(index), (win + draw / 2, loss + draw / 2), strict=True)))
    exact = np.zeros(4)
    for (home, first), (away, second) in product(tops[0].items(), tops[1].items()):
        through = going_through(forecast, 2, (home, away))
        exact[[home, away]] += first * second * np.array([through, 1 - through])
    assert chances_of(forecast).stages()["winner"] == pytest.approx(exact, abs=0.003)


def test_group_places_agree_with_exact_enumeration():
    text = "groups: {A: [Japan, Mexico, Ghana]}\nbracket: {final: {9: 1A v 2A}}"
    forecast = forecast_of(write("cup.yaml", text), model="elo-poisson", runs=400_000)
    grids = [forecast.match_grid(index)[:11, :11] for index in range(3)]
    goals = np.indices((11,) * 6, np.int8).reshape(3, 2, -1)
    weights = np.prod([grid[tuple(score)] for grid, score in zip(grids, goals, strict=True)], axis=0)
    goals = np.ascontiguousarray(goals.transpose(1, 0, 2))
    ranking, _ = TableRanker(forecast.tournament).rank(["A"], goals)
    top = ranking.places(share_ties=True) == 0
    exact = (top / top.sum(axis=0)) @ weights
    assert chances_of(forecast).places[:, 0] == pytest.approx(exact, abs=0.003)


def test_scorelines_follow_the_default_models_grid():
    forecast = forecast_of("world-cup-2026", as_of=date(2026, 6, 11))
    worlds = forecast.simulator().worlds(100_000)
    for index in (0, 17, 40):
        counted = np.histogram2d(*worlds.goals[:, index], bins=np.arange(17))[0] / len(worlds)
        assert counted == pytest.approx(forecast.match_grid(index), abs=0.005)


def test_a_team_that_is_better_than_thought_is_better_in_all_its_matches():
    def correlation(model):
        forecast = forecast_of("world-cup-2022", as_of=date(2022, 11, 20), model=model)
        scored, conceded = forecast.simulator().worlds(400_000).team_scores(0, "90", ["group"])
        return np.corrcoef(scored - conceded)[0, 1]

    assert abs(correlation("elo-poisson")) < 0.007 < 0.015 < correlation("bayes-elo")


def test_the_number_of_threads_changes_nothing():
    simulator = forecast_of("euro-2024", as_of=date(2024, 6, 14)).simulator()
    one, three = (list(simulator.map(lambda worlds: worlds.goals.tobytes(), 40_000, n)) for n in (1, 3))
    assert one == three
    assert len(set(one)) == 3


@pytest.mark.parametrize("tournament", played_tournaments(), ids=lambda tournament: tournament.id)
def test_any_moment_gives_whole_tournaments_that_keep_the_results(tournament):
    days = tournament.match_days
    for day in (days[0], days[6], days[-7], days[-2], None):
        forecast = Forecast(tournament, Settings(as_of=day, runs=256))
        worlds, real = forecast.simulator().worlds(256), forecast.actual.world
        for name in ("tie_sides", "goals", "tie_winners", "order"):
            known = getattr(real, name)
            assert ((getattr(worlds, name) == known) | (known < 0)).all()
        for stage in tournament.rounds:
            assert (worlds.reached(stage).sum(axis=0) == 2 * len(tournament.by_stage[stage])).all()
        knockouts = slice(tournament.knockouts.start, None)
        home, away = worlds.score(knockouts, "shoot_out")
        assert (home != away).all()
        assert (worlds.tie_winners == np.where(home > away, *worlds.tie_sides)).all()
        without = [index for index in tournament.knockouts if not tournament.fixtures[index].extra_time]
        assert not worlds.extra[:, [worlds.tie_row(index) for index in without]].any()


@pytest.mark.parametrize("model", MODELS)
def test_every_model_drives_the_simulator_and_the_optimiser(cli, model):
    picks = cli(f"pick essex-2022 --sims 2000 --format json --model {model}").json["picks"]
    assert Counter(pick["question"] for pick in picks)["reach:QF"] == 8


def test_a_knockout_only_cup_and_its_hosts():
    plain, hosted = (
        chances_of(forecast_of(write("cup.yaml", CUP + more), runs=20_000)).stages()
        for more in ("", "hosts: Japan")
    )
    assert plain["semi_final"].tolist() == [1] * 4
    assert hosted["final"][1] > plain["final"][1] + 0.04


def test_lots_stand_in_for_a_ruling_that_is_not_recorded():
    whole = replace(load_tournament("world-cup-2018"), rulings=())
    forecast = Forecast(whole, Settings(as_of=date(2018, 6, 29), runs=4000))
    japan = whole.number_of["Japan"]
    assert [set(tie) for tie in forecast.actual.open_ties] == [{japan, whole.number_of["Senegal"]}]
    assert chances_of(forecast).stages()["round_of_16"][japan] == pytest.approx(0.5, abs=0.03)


def test_a_shoot_out_favours_the_team_that_the_model_favours():
    forecast = forecast_of(write("cup.yaml", "bracket: {final: {1: Spain v Japan}}"), model="elo-poisson")
    strengths = forecast.strengths
    forecast.strengths = replace(strengths, law=replace(strengths.law, shootout_slope=4.0))
    expected = forecast.strengths.law.shootout_chance(strengths.strength[0] - strengths.strength[1])
    first, second = forecast.simulator().worlds(100_000).penalties[:, 0]
    assert expected > 0.6
    assert (first > second).sum() / (first != second).sum() == pytest.approx(expected, abs=0.02)
