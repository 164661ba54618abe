import subprocess
import sys
from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from ratings.history.made_up import TEAMS, made_up_matches, write_results

from poolcast.files.errors import InputError
from poolcast.files.storage import user_cache_folder, user_data_folder
from poolcast.ratings.history import History
from poolcast.ratings.models import MODELS, RatingHistory, load_state, loading
from poolcast.ratings.sources import MEN, WOMEN

MATCHES = made_up_matches()
DAY = MATCHES[300].day
OPENING = date(2022, 11, 20)


@pytest.fixture
def results(tmp_path):
    return write_results(tmp_path / "results.csv", MATCHES)


def load(model="bayes-elo", before=None, **options):
    return load_state(model, before=before, **options)


@pytest.mark.parametrize("model", MODELS)
def test_no_forecast_sees_its_future(model, results, tmp_path):
    scrambled = [replace(m, goals=(m.goals[1] + 2, m.goals[0])) if m.day >= DAY else m for m in MATCHES]
    other = write_results(tmp_path / "scrambled.csv", scrambled)

    def forecast(history, before):
        return (
            load(model, before, history=history).strengths(TEAMS, before).match_grid(0, 3, ("Japan",), True)
        )

    assert np.array_equal(forecast(results, DAY), forecast(other, DAY))
    assert not np.allclose(forecast(results, MATCHES[330].day), forecast(other, MATCHES[330].day))


@pytest.mark.parametrize("model", MODELS)
def test_bundled_states(model):
    eve = load(model, OPENING, eve_of="world-cup-2022")
    assert len(eve.teams) == 32 and eve.last_match < OPENING
    assert "Brazil" in list(eve.ratings())[:3]
    assert eve.predictor.settings == MODELS[model].settings_on(OPENING, MEN)
    assert "Kylian Mbappé" in eve.scorers("France")
    assert "Spain" in list(load_state(model, WOMEN, before=None).ratings())[:5]


def test_which_source_is_used(results):
    with pytest.raises(InputError, match=r"poolcast update.*--history"):
        load(before=date(2022, 11, 19), eve_of="world-cup-2022")
    assert len(load(before=date(2100, 1, 1), eve_of="our-own-cup").teams) > 300
    assert len(load(before=OPENING, eve_of="world-cup-2022", history=results).teams) == 8
    write_results(user_data_folder() / "history/men/results.csv", MATCHES)
    assert len(load(before=OPENING, eve_of="world-cup-2022").teams) == 32
    assert len(load(before=date(2022, 11, 19), eve_of="world-cup-2022").teams) == 8
    with pytest.raises(InputError, match="no match before 2001"):
        load(before=date(2001, 1, 1))


def test_fits_are_cached_by_content(results, monkeypatch):
    first = load(history=results).ratings()
    with monkeypatch.context() as patch:
        patch.delattr(loading, "known_before")
        assert load(history=results).ratings() == first
    (cached,) = (user_cache_folder() / "fits").iterdir()
    cached.write_bytes(cached.read_bytes()[:200])
    assert load(history=results).ratings() == first
    assert load(history=write_results(results, MATCHES[:-1])).ratings() != first


def test_a_bundled_state_needs_no_heavy_library():
    script = (
        "import sys; from poolcast.ratings.models import load_state;"
        "load_state('bayes-elo', before=None).strengths(['Peru', 'Chile'], None);"
        "print(*{'pandas', 'scipy', 'httpx', 'pydantic'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""


def test_a_model_file_overrides_its_preset(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text(
        "preset: essex\nstart_rating: 1000\nhome_advantage: 0\nk_by_competition: {friendly: 10}\n"
    )
    match = replace(MATCHES[0], home="Peru", away="Chile", goals=(4, 0), competition="Friendly")
    history = write_results(tmp_path / "one.csv", [match])
    assert load(str(path), history=history).ratings() == pytest.approx({"Peru": 1005, "Chile": 995})
    with pytest.raises(InputError, match="poolcast update"):
        load(str(path), OPENING, eve_of="world-cup-2022")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("preset: esex", "line 1: .*Did you mean essex"),
        ("preset: essex\nhome_advantge: 3", "line 2: .*Did you mean home_advantage"),
        ("preset: essex\nk: -3", "line 2: k"),
        ("preset: essex\nmargin: wide", "line 2: margin"),
        ("preset: bayes-elo\nk: 30", "line 2: bayes-elo has no use for k"),
        ("preset: essex\ntuned_before: 2020-01-01", "has seen"),
    ],
)
def test_faults_in_a_model_file(tmp_path, results, text, message):
    (tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(InputError, match=message):
        load(str(tmp_path / "mine.yaml"), DAY, history=results)


def test_a_misspelt_model():
    with pytest.raises(InputError, match="Did you mean bayes-elo"):
        load("bayes-ello")


def test_rating_history_passes_through_the_states(results):
    points = RatingHistory("essex", History.of(MATCHES)).of("China")
    earlier = [rating for day, rating in points if day < DAY]
    assert earlier[-1] == pytest.approx(load("essex", DAY, history=results).ratings()["China PR"])
    assert points[-1][1] == pytest.approx(load("essex", history=results).ratings()["China PR"])
