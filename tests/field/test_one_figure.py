"""An expected score is the same wherever it is shown, and a known match needs no simulation."""

import re
from datetime import date

import numpy as np
import pytest
from making import TWO_LEGS, entries_file, rulebook

from poolcast.contest.facts import MatchScore, MeetingScore
from poolcast.contest.questions.advancers import WinningSide
from poolcast.contest.questions.probabilities import MatchOutcome
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot

RUNS = 60_000


def assert_as_simulated(forecast, facts):
    worlds = forecast.simulator().worlds(RUNS)
    for fact in facts:
        exact = fact.exact_chances(forecast)
        counted = np.bincount(fact.values(worlds), minlength=len(exact)) / RUNS
        assert exact.sum() == pytest.approx(1, abs=1e-6)
        assert counted == pytest.approx(exact, abs=0.006)


def test_exact_chances_are_the_simulated_ones_on_every_basis():
    forecast = Snapshot.open("euro-2024", Options(as_of=date(2024, 6, 29))).forecast
    match = forecast.tournament.knockouts[2]
    home, away = forecast.actual.pairing(match)
    facts = [MatchScore(match, basis) for basis in ("90", "120", "shoot_out")]
    facts += [MeetingScore("round_of_16", *teams, "120", None) for teams in ((home, away), (away, home))]
    assert_as_simulated(forecast, [*facts, MatchOutcome(facts[1]), WinningSide(match, False)])


def test_a_second_leg_goes_on_when_the_aggregate_is_level(cli):
    cli("new pool --rules", rulebook(TWO_LEGS, "champion: {points: 1}"))
    cli("result pool 'Spain v Japan' 0-1 --date 2027-03-01")
    forecast = Snapshot.open("pool", Options()).forecast
    _, second_leg = forecast.tournament.legs_of(0)
    assert_as_simulated(forecast, [MatchScore(second_leg, "shoot_out"), WinningSide(second_leg, False)])


def test_a_match_picks_value_does_not_depend_on_the_runs(cli):
    few, many = (
        cli(f"pick classic --tournament euro-2024 --as-of 2024-06-29 --format csv --sims {runs}").rows
        for runs in (20, 2000)
    )
    assert len(few) == 8 and few == many


def test_pick_and_standings_expect_the_same_and_so_does_a_rival_with_the_same_entry(cli):
    rules = rulebook("asian-cup-2027", "champion: {points: 10}", "scores: {stages: group, lines: {exact: 3}}")
    cli("new pool --me Sam --rivals 5 --rules", rules)
    told = cli("pick pool --save --sims 500 --format json").json
    cli(
        "import pool --yes",
        entries_file({"Ana": [f"{row['question']}={row['pick']}" for row in told["picks"]]}),
    )
    shown = [row["expected_points"] for row in cli("standings pool --sims 500 --format json").json]
    assert shown == pytest.approx([told["expected_points"]] * 2)


def test_rivals_who_were_never_imported_take_nothing_once_that_is_settled(cli):
    cli(
        "new pool --me Sam --rivals 30 --rules",
        rulebook("euro-2024", "champion: {points: 1}", top="prizes: [9]"),
    )
    cli("import pool --yes", entries_file({"Sam": ["champion=Spain"], "Ana": ["champion=France"]}))
    cli("settle pool --all")
    sam, _ = cli("standings pool --sims 64 --format json").json
    assert (sam["win_chance"], sam["expected_prize"]) == (1, 9)
    shown = cli("standings pool --sims 64").out
    assert "Prizes: Sam 9." in shown and "never imported: 29 declared rivals" in shown
    assert "To win" not in shown


def test_an_alternative_costs_what_it_takes_from_the_whole_entry(cli):
    shown = cli("next essex-2022 --alternatives --sims 500").out
    first, other = re.findall(r"(?:1st|or) +\w+ +(-?\d\.\d\d)", shown)[:2]
    assert float(other) < float(first) - 0.05


def test_a_mid_season_export_leads_with_what_is_due_and_has_no_blank_past(cli):
    cli("new pool --rules jokers --tournament bundesliga-2024-25")
    shown = cli("export pool --as-of 2025-04-25 --sims 64").out
    assert shown.index("Matchday 31") < shown.index("Joker MD31") < shown.index("Matchday 32")
    assert "Matchday 30" not in shown


def test_a_lone_entry_has_nobody_to_beat_once_it_is_over(cli):
    for command in ("pick", "next"):
        assert "to win" not in cli(f"{command} essex-2022 --objective win --as-of 2023-01-01 --sims 64").out
