from dataclasses import replace
from datetime import date

import pytest
from ratings.history.made_up import made_up_matches, write_results

from poolcast.evaluation.backtest import backtest
from poolcast.evaluation.scores import rps
from poolcast.evaluation.tuning import tune, write_settings
from poolcast.files.errors import InputError
from poolcast.ratings.history import History

# Older than every bundled cut-off, with far more home advantage than the untuned settings expect.
MATCHES = made_up_matches(1200, first_day=date(1985, 1, 1), home_lead=0.7)
HISTORY = History.of(MATCHES)
DAY = MATCHES[600].day


@pytest.mark.parametrize("model", ["elo-logit", "odm-poisson", "elo-odm-logit"])
def test_tuning_helps_on_later_matches(model, tmp_path):
    heard = []
    path = tmp_path / "tuned.yaml"
    write_settings(path, tune(model, HISTORY, DAY, heard.append))
    tuned, untuned = (backtest(name, HISTORY, DAY) for name in (str(path), model))
    assert rps(tuned.chances, tuned.outcome).mean() < rps(untuned.chances, untuned.outcome).mean()
    assert any("RPS" in line for line in heard)
    with pytest.raises(InputError, match="has seen"):
        backtest(str(path), HISTORY, MATCHES[599].day)


def test_tuning_is_blind_to_later_matches():
    scrambled = [replace(m, goals=(0, 7), goals_90=(0, 7)) if m.day >= DAY else m for m in MATCHES]
    assert tune("bayes-elo", HISTORY, DAY) == tune("bayes-elo", History.of(scrambled), DAY)


def test_shootouts_and_extra_time_are_calibrated():
    def settled(match):
        if match.goals[0] != match.goals[1]:
            return replace(match, competition="FIFA World Cup")
        favourite = min(
            match.home, match.away, key=["Brazil", "Spain", "France", "Japan", match.home, match.away].index
        )
        return replace(match, competition="FIFA World Cup", shootout_winner=favourite)

    settings = tune("essex", History.of([settled(match) for match in MATCHES]))
    assert settings["shootout_slope"] > 0.5
    assert settings["extra_time_pace"] < -1.5


def test_a_users_own_settings_are_kept(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text("preset: eloratings\nmargin: none\nk_by_competition: {Friendly: 5}\n")
    write_settings(path, tune(str(path), HISTORY, DAY))
    again = tune(str(path), HISTORY)
    assert (again["margin"], again["k_by_competition"]) == ("none", {"Friendly": 5})


def test_too_few_matches():
    with pytest.raises(InputError, match="needs 200 recent matches"):
        tune("elo-logit", HISTORY, MATCHES[50].day)


def test_the_commands_tune_a_model_and_then_predict_each_later_match(cli, tmp_path):
    history = write_results(tmp_path / "results.csv", MATCHES)
    cli(f"tune --model elo-logit --as-of {DAY} --out mine.yaml --history", history)
    rows = cli(
        f"backtest --model mine.yaml --since {DAY} --table matches --format csv --history", history
    ).rows
    assert [(row["date"], row["home"]) for row in rows] == [
        (str(match.day), match.home) for match in MATCHES[600:]
    ]
    assert all(
        sum(float(row[f"p_{side}"]) for side in ("home", "draw", "away")) == pytest.approx(1) for row in rows
    )
