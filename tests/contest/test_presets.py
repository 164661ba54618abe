from pathlib import Path

import pytest
from making import CUP, LEAGUE, write

from poolcast.actions.new_pool import create_pool, forecast_for, starting_rules
from poolcast.contest.writing.presets import contest_of, preset_named, presets, presets_for
from poolcast.field.contestant import Contestant
from poolcast.field.field import Field
from poolcast.field.imagined import imagined_entries
from poolcast.field.standings import Standings
from poolcast.formats.loading import load_tournament
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot
from poolcast.views import catalogue

AT_HAND = [listing.name for listing in catalogue.tournaments() if listing.about in ("to come", "played")]
EVERYWHERE = {"classic", "kicktipp", "superbru", "quota"}


PLAYED_THROUGH = {"asian-cup-2027", "copa-america-2024"}
"""Simulating the others too would take long."""


def assert_works(contest, is_played=True):
    """Somebody can fill it in, legally, and earns points in simulations of it."""
    name = contest.rules.name
    (picks,) = imagined_entries(Field(contest, [], "Ann"), 1)
    (entry,) = contest.complete({"Ann": picks})
    assert picks or not contest.form({}), name
    assert contest.breaches([entry]) == [[]], name
    assert contest.bounds().high > contest.bounds().low, name
    if is_played:
        assert Standings(Field(contest, [Contestant(entry)], "Ann", 1)).outlook().expected_points[0] > 0, name


@pytest.mark.parametrize("name", AT_HAND)
def test_every_offered_preset_works_on_a_bundled_competition(name):
    options = Options(tournament=name, as_of=load_tournament(name).opening_day, sims=16, model="eloratings")
    forecast = forecast_for(options)
    offered = presets_for(forecast)
    assert {preset.name for preset in offered} >= EVERYWHERE
    assert all(preset in offered for preset in presets() if preset.tournament == name)
    for preset in offered:
        assert_works(contest_of(preset.fitted(forecast).text, forecast), name in PLAYED_THROUGH)


@pytest.mark.parametrize("text", [CUP, LEAGUE], ids=["cup", "league"])
def test_every_offered_preset_makes_a_pool_on_a_users_own_file(text):
    options = Options(tournament=str(write("own.yaml", text)), sims=16)
    offered = presets_for(forecast_for(options))
    assert {preset.name for preset in offered} >= EVERYWHERE
    for preset in offered:
        assert_works(create_pool(Path(preset.name), preset.name, options).on(None, sims=16).contest)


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
    cli("new pool --rules two-phases --tournament asian-cup-2027")
    in_a_pool = cli("pick pool --sims 64 --format csv").rows
    assert cli("pick two-phases --tournament asian-cup-2027 --sims 64 --format csv").rows == in_a_pool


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
