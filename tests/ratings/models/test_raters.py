import csv
from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from ratings.history.made_up import STRENGTHS, TEAMS, made_up_matches

from poolcast.files.errors import InputError
from poolcast.ratings.history import History, Played
from poolcast.ratings.history.reading import read_history
from poolcast.ratings.history.records import Goal
from poolcast.ratings.models import MODELS, State, outcome_chances
from poolcast.ratings.models.gaussian import Gaussian
from poolcast.ratings.models.predictor import Predictor
from poolcast.ratings.models.scorers import scorer_shares

MATCHES = made_up_matches()


def fit(name, matches):
    return State.fit(Predictor(MODELS[name], MODELS[name].settings), History.of(matches))


def test_one_elo_step_by_hand():
    match = Played(date(2020, 1, 1), "Peru", "Chile", (3, 0), (3, 0), "Spain", "FIFA World Cup qualification")
    shortfall = 1 - 1 / (1 + 10**-0.25)
    gains = {
        "essex": 30 * shortfall,
        "essex-text": 30 * 1.75 * shortfall,
        "essex-weighted": 60 * 0.75 * 1.75 * shortfall,
        "eloratings": 40 * 1.75 * 0.5,
    }
    for name, gain in gains.items():
        assert fit(name, [match]).ratings() == pytest.approx({"Peru": 1500 + gain, "Chile": 1500 - gain})


def test_the_published_essex_ratings(shared):
    matches = read_history(shared / "data/essex-2022/history.csv").matches
    with (shared / "data/essex-2022/ratings.csv").open(encoding="utf-8") as file:
        published = {row["team"]: float(row["rating"]) for row in csv.DictReader(file)}
    ratings = fit("essex", matches).ratings()
    assert {team: ratings[team] for team in published} == pytest.approx(published, abs=0.001)
    top_five = dict(list(fit("essex-weighted", matches).ratings().items())[:5])
    printed = {"Brazil": 2217.258, "Argentina": 2175.373, "Spain": 2092.173, "Netherlands": 2089.409}
    assert top_five == pytest.approx(printed | {"Belgium": 2049.297}, abs=0.001)
    assert fit("essex-text", matches).ratings()["Brazil"] == pytest.approx(2200.421, abs=0.001)


def test_essex_has_no_draws_and_no_hosts():
    state = fit("essex", MATCHES)
    expected = 1 / (1 + 10 ** ((state.ratings()["Spain"] - state.ratings()["Japan"]) / 400))
    grid = state.strengths(["Japan", "Spain"], None).match_grid(0, 1, ("Japan",), False)
    assert outcome_chances(grid) == pytest.approx([expected, 0, 1 - expected])


@pytest.mark.parametrize("name", MODELS)
def test_every_model_finds_the_true_order(name):
    assert np.corrcoef(fit(name, MATCHES).strengths(TEAMS, None).strength, STRENGTHS)[0, 1] > 0.9


@pytest.mark.parametrize("name", MODELS)
def test_moving_on_equals_fitting_afresh(name):
    four = TEAMS[2:6]
    later = [match for match in MATCHES[300:] if {match.home, match.away} <= set(four)]
    respelt = [replace(match, away=match.away.replace("China PR", "China")) for match in later]
    moved, afresh = fit(name, MATCHES[:300]).only(four).after(respelt), fit(name, MATCHES[:300] + later)
    assert moved.last_match == afresh.last_match
    for part in "strength", "openness", "covariance":
        ours, theirs = (getattr(state.strengths(four, date(2016, 1, 1)), part) for state in (moved, afresh))
        assert ours == pytest.approx(theirs, abs=1e-5)


def test_the_filter_equals_the_textbook_one():
    random = np.random.default_rng(3)
    mean, covariance = np.zeros(12), np.eye(12)
    gaussian = Gaussian(mean, covariance[:2, :2], np.ones(10))
    gaussian.include(12)
    for count in [*random.integers(1, 9, 30), 60]:
        terms = np.array([random.choice(12, 3, replace=False) for _ in range(count)])
        signs = random.choice([-1, 1], (count, 2, 3)).astype(np.float32)
        design, surprise = (signs @ np.eye(12)[terms]).reshape(-1, 12), random.normal(size=2 * count)
        gaussian.drift(np.full(12, 0.01))
        cross, joint, _ = gaussian.project(terms, signs)
        gaussian.observe(cross, joint + np.eye(2 * count), surprise)
        covariance = covariance + 0.01 * np.eye(12)
        gain = covariance @ design.T @ np.linalg.inv(design @ covariance @ design.T + np.eye(2 * count))
        mean, covariance = mean + gain @ surprise, covariance - gain @ design @ covariance
    assert gaussian.mean == pytest.approx(mean, abs=1e-4)
    assert gaussian.covariance() == pytest.approx(covariance, abs=1e-5)


def test_one_match_between_two_circles_moves_both():
    abroad = [replace(match, home=f"New {match.home}", away=f"New {match.away}") for match in MATCHES]
    state = fit("bayes-elo", MATCHES + abroad)
    moved = state.after([Played(state.last_match, "Spain", "New Spain", (5, 0), (5, 0))])
    assert moved.ratings()["Ghana"] > state.ratings()["Ghana"] + 20
    assert moved.ratings()["New Ghana"] < state.ratings()["New Ghana"] - 20


def test_home_advantage_is_learnt_by_region():
    europe = [replace(m, competition="UEFA Euro") for m in made_up_matches(900, home_lead=0)]
    africa = [
        replace(
            m, home=f"New {m.home}", away=f"New {m.away}", venue=f"New {m.venue}", competition="CECAFA Cup"
        )
        for m in made_up_matches(900, home_lead=0.5)
    ]
    strengths = fit("bayes-elo", europe + africa).strengths(["Spain", "New Spain", "Japan"], None)
    assert strengths.at(("Spain", "New Spain"))[0] == pytest.approx([0, 0.5, 0], abs=0.12)


def test_a_history_whose_dates_are_all_alike_is_refused():
    with pytest.raises(InputError, match="1,200 matches around 2012-01-01"):
        fit("bayes-elo", [replace(match, day=MATCHES[0].day) for match in MATCHES] * 3)


def test_uncertainty_grows_with_time():
    state = fit("bayes-elo", MATCHES)
    soon, late = (state.strengths(TEAMS, date(year, 1, 1)).covariance.diagonal() for year in (2016, 2020))
    assert (late > soon).all()


def test_an_unknown_team_gets_a_suggestion():
    with pytest.raises(InputError, match="Did you mean Brazil"):
        fit("bayes-elo", MATCHES).strengths(["Brazzil"], None)


def test_scorers_shares_are_shrunk_and_fade():
    def won(year, month, *names):
        goals = len(names), 0
        return Played(
            date(year, month, 1), "Peru", "Chile", goals, goals, scorers=tuple(Goal("Peru", n) for n in names)
        )

    early = [won(2019, month, "Retired", "Retired", "Steady") for month in range(1, 9)]
    late = [won(2021, month, "Steady", "", f"Once {month}") for month in range(1, 13)]
    before, after = (scorer_shares(History.of(matches))["Peru"] for matches in (early, early + late))
    assert 0.3 < before["Retired"] < 2 / 3
    assert after["Retired"] < before["Retired"] / 4
    assert next(iter(after)) == "Steady"
    assert "" not in after and len(after) <= 8 and sum(after.values()) < 1
