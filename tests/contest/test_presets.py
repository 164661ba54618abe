import os
from pathlib import Path

import pytest
from making import CUP, LEAGUE, write

from poolcast.actions.new_pool import forecast_for, starting_rules
from poolcast.contest.writing.presets import contest_of, preset_named, presets, presets_for
from poolcast.field.field import Field
from poolcast.field.imagined import imagined_entries
from poolcast.formats.loading import load_tournament
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot
from poolcast.views import catalogue

AT_HAND = [listing.name for listing in catalogue.tournaments() if listing.about in ("to come", "played")]
EVERYWHERE = {"classic", "kicktipp", "superbru", "quota"}


def shape(name):
    tournament = load_tournament(name)
    return len(tournament.groups), tuple(tournament.by_stage)


ONE_OF_EACH_SHAPE = list({shape(name): name for name in reversed(AT_HAND)}.values())
IS_THOROUGH = bool(os.environ.get("EVERY_PRESET"))
"""Every preset as a pool on every competition takes minutes."""
IN_TURN = 1 if IS_THOROUGH else 4


def assert_can_be_filled_in(contest):
    name = contest.rules.name
    (picks,) = imagined_entries(Field(contest, [], "Ann"), 1)
    (entry,) = contest.complete({"Ann": picks})
    assert picks or not contest.form({}), name
    assert contest.breaches([entry]) == [[]], name
    assert contest.bounds().high > contest.bounds().low, name


def assert_makes_a_pool(cli, preset, tournament):
    then = f"--as-of {load_tournament(tournament).opening_day} --sims 16 --format csv"
    cli(f"new {preset} --rules {preset} --me Ann --rivals 1 --tournament", tournament)
    cli(f"sweepstake {preset} Ann Bo" if preset == "sweepstake" else f"pick {preset} --save {then}")
    assert sum(float(row["expected_points"]) for row in cli(f"standings {preset} {then}").rows) > 0, preset


@pytest.mark.parametrize(("turn", "name"), list(enumerate(AT_HAND if IS_THOROUGH else ONE_OF_EACH_SHAPE)))
def test_every_offered_preset_works_on_a_bundled_competition(cli, monkeypatch, turn, name):
    """The presets take turns at being a real pool. Its stored forecasts do not depend on the rules."""
    monkeypatch.setattr("poolcast.actions.new_pool.freeze", lambda snapshot: None)
    forecast = forecast_for(Options(tournament=name, as_of=load_tournament(name).opening_day, sims=16))
    offered = presets_for(forecast)
    assert {preset.name for preset in offered} >= EVERYWHERE
    assert all(preset in offered for preset in presets() if preset.tournament == name)
    for preset in offered:
        if presets().index(preset) % IN_TURN == turn % IN_TURN:
            assert_makes_a_pool(cli, preset.name, name)
        else:
            assert_can_be_filled_in(contest_of(preset.adapted(forecast.tournament).text, forecast))


@pytest.mark.parametrize("text", [CUP, LEAGUE], ids=["cup", "league"])
def test_every_offered_preset_makes_a_pool_on_a_users_own_file(cli, text):
    options = Options(tournament=str(write("own.yaml", text)), sims=16)
    offered = presets_for(forecast_for(options))
    assert {preset.name for preset in offered} >= EVERYWHERE
    for preset in offered:
        assert_makes_a_pool(cli, preset.name, options.tournament)


@pytest.mark.parametrize("preset", presets(), ids=lambda preset: preset.name)
def test_on_its_own_tournament_a_preset_is_as_it_was_written(preset):
    def settings(text):
        return [line for line in text.splitlines() if not line.startswith("#")]

    if not preset.about.matches_a_round:
        assert settings(starting_rules(preset.name, Options()).text) == settings(preset.text)


def test_new_adapts_a_preset_and_says_how(cli):
    told = cli("new pool --rules porra-2026 --tournament asian-cup-2027").out
    assert "has none: last 32" in told
    assert "Third place is not asked for" in told
    text = Path("pool/rulebook.yaml").read_text(encoding="utf-8")
    assert "podium: {champion: 25, runner_up: 20}" in text
    assert "# counts only if those two teams meet" in text


def test_pick_adapts_a_preset_as_new_does(cli):
    cli("new pool --rules essex-2022 --tournament copa-america-2024")
    in_a_pool = cli("pick pool --sims 64 --format csv").rows
    bare = cli("pick essex-2022 --tournament copa-america-2024 --sims 64 --format csv")
    assert bare.rows == in_a_pool
    assert "Your group order gives your quarter-final" in bare.err


def test_super_6_is_found_by_its_name_and_has_six_matches_a_round(cli):
    assert (
        "Assumed: The first 6"
        in cli("new pool --rules 'Sky Super 6' --tournament premier-league-2024-25").out
    )
    (scores,) = Snapshot.open("pool", Options()).contest.questions
    assert len(scores.fixtures) == 6 * 38
    assert "The first 6 matches of each matchday count" in cli("check pool --sims 16").out


def test_a_preset_that_does_not_fit_names_those_that_do(cli):
    ran = cli("new pool --rules poule --tournament", write("league.yaml", LEAGUE), status=None)
    assert "has no knockouts" in ran.err
    assert "kicktipp" in ran.err
    assert not Path("pool").exists()


def test_no_name_fits_two_presets():
    assert all(preset_named(name) is preset for preset in presets() for name in preset.names)


def test_a_seasons_chosen_matches_do_not_fill_the_rules(cli):
    cli("new six --me Ana --rules super-6")
    assert "and 188 more." in " ".join(cli("check six --sims 64").out.split())
