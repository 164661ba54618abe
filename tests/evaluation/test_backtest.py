import csv
from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from ratings.history.made_up import made_up_matches, write_results

from poolcast.evaluation.backtest import backtest
from poolcast.evaluation.scores import rps
from poolcast.files.errors import InputError
from poolcast.ratings.history import History
from poolcast.ratings.models import DEFAULT_MODEL, MODELS, load_state, outcome_chances
from poolcast.ratings.sources import MEN

MATCHES = made_up_matches()
HISTORY = History.of(MATCHES)
DAY = MATCHES[300].day


@pytest.mark.parametrize("model", MODELS)
def test_no_match_sees_its_own_day_or_later(model):
    scrambled = [replace(m, goals=(0, 7), goals_90=(0, 7)) if m.day >= DAY else m for m in MATCHES]
    real, other = (backtest(model, History.of(matches), MATCHES[0].day) for matches in (MATCHES, scrambled))
    known = np.array(real.date) <= DAY
    assert np.array_equal(real.chances[known], other.chances[known])
    assert not np.allclose(real.chances[~known], other.chances[~known])


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("knockout", [False, True])
def test_it_scores_what_a_forecast_would_have_said(model, knockout, tmp_path):
    days = [date(2016, 6, day) for day in range(1, 5 if knockout else 2)]
    finals = [
        replace(MATCHES[0], day=day, home="Ghana", away="Spain", venue="Ghana", competition="FIFA World Cup")
        for day in days
    ]
    path = write_results(tmp_path / "results.csv", MATCHES + finals)
    strengths = load_state(model, before=days[-1], history=path).strengths(["Ghana", "Spain"], days[-1])
    expected = outcome_chances(strengths.match_grid(0, 1, ("Ghana",), knockout))
    assert backtest(model, path, MATCHES[0].day).chances[-1] == pytest.approx(expected, abs=1e-5)


def test_settings_come_from_an_earlier_cut_off():
    model, tuned = (
        MODELS["elo-logit"],
        {"men": {"elo-logit": {"2010-01-01": {"k": 1}, "2014-01-01": {"k": 2}}}},
    )
    days = date(2009, 12, 31), date(2013, 12, 31), date(2014, 1, 1)
    assert [model.settings_on(day, MEN, tuned).k for day in days] == [model.settings.k, 1, 2]


def test_rows_are_the_matches_asked_for():
    tested = backtest("eloratings", HISTORY, MATCHES[90].day, DAY)
    assert list(zip(tested.date, tested.home, tested.away, tested.outcome, strict=True)) == [
        (m.day, m.home, m.away, 1 - np.sign(m.goals[0] - m.goals[1])) for m in MATCHES[90:303]
    ]
    with pytest.raises(InputError, match="no match from 2030"):
        backtest("eloratings", HISTORY, date(2030, 1, 1))
    with pytest.raises(InputError, match="poolcast update"):
        backtest("eloratings", None, DAY)


def test_the_default_meets_its_targets(shared):
    tested = backtest(DEFAULT_MODEL, shared / "data/men", date(2004, 1, 1))
    scores = rps(tested.chances, tested.outcome)
    by_match = dict(
        zip(zip(map(str, tested.date), tested.home, tested.away, strict=True), scores, strict=True)
    )
    with (shared / "data/rivals/match_odds.csv").open(encoding="utf-8") as file:
        assert (
            np.mean([by_match[row["date"], row["home"], row["away"]] for row in csv.DictReader(file)]) <= 0.19
        )
    assert scores[np.array(tested.date) >= date(2018, 1, 1)].mean() <= 0.166
