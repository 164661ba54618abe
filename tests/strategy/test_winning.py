from dataclasses import replace

import numpy as np
import pytest
from making import SIX_TEAMS, entries_file, rulebook

from poolcast.forecast.progress import Stopped
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot
from poolcast.strategy.picker import Picker
from poolcast.strategy.trials import Trial, best_first
from poolcast.views.reasons import advice_reasons


def test_playing_to_win_gains_a_quarter_and_holds_under_another_model():
    options = Options(rivals=100)
    picker = Picker(Snapshot.open("essex-2022", options).wound_back().field)
    choice = picker.choose("win", {})
    assert choice.prospects.win_chance.mean > 1.25 * choice.baseline.win_chance.mean
    assert any("of rivals take Brazil" in reason for reason in advice_reasons(picker, choice))
    assert not picker.contest.breaches([choice.summary.entry])[0]
    judge = Picker(
        Snapshot.open("essex-2022", replace(options, model="eloratings", seed=5)).wound_back().field
    )
    for_points = picker.choose("points", {}).summary.entry
    assert (
        judge.prospects(choice.summary.entry).win_chance.mean
        > 1.15 * judge.prospects(for_points).win_chance.mean
    )


def test_against_a_known_herd_another_champion_wins_more(cli):
    rules = rulebook(SIX_TEAMS, "champion: {points: 1}", top="prizes: [2, 1]")
    herd = entries_file({f"P{n}": ["champion=Spain"] for n in range(9)})
    for objective in ("win", "prize"):
        told = cli(f"pick --objective {objective} --sims 4000 --format json", rules, "--entries", herd).json
        assert [row["pick"] for row in told["picks"]] == ["Brazil"]
        assert told["fair_share"] == 0.1 == pytest.approx(told["baseline_win_chance"])
        assert told["win_chance"] > 0.2


def test_without_a_gain_the_entry_for_points_is_returned_and_that_is_said(cli):
    rules = rulebook(SIX_TEAMS, "champion: {points: 1}")
    told = cli(
        "pick --objective win --sims 4000 --format json",
        rules,
        "--entries",
        entries_file({"P": ["champion=Ghana"]}),
    ).json
    assert told["win_chance"] == told["baseline_win_chance"]
    assert "beyond the noise" in told["notes"][-1]


def test_a_search_that_is_stopped_keeps_its_best_and_the_pins():
    snapshot = Snapshot.open(
        "essex-2022", Options(sims=4096, rivals=200, pins=("reach:SF=Japan",))
    ).wound_back()
    picker, searched = Picker(snapshot.field), []

    def stop_soon(doing, share):
        if doing == "Searching":
            searched.append(share)
        if len(searched) > 20:
            raise Stopped

    choice = picker.choose("win", snapshot.pins, stop_soon)
    assert len(searched) == 21
    ((key, (japan,)),) = snapshot.pins.items()
    assert japan in choice.summary.entry.picks[key]
    assert choice.prospects.win_chance.mean >= choice.baseline.win_chance.mean


def test_a_selection_under_a_budget_beats_the_fair_share_in_a_crowd(cli):
    found = cli("pick budget --objective win --rivals 100 --sims 8192 --format json").json
    assert found["win_chance"] > 2 * max(found["fair_share"], found["baseline_win_chance"])


def test_starts_that_win_equally_often_are_climbed_in_a_fixed_order():
    *level, best = (Trial({}, np.zeros(1), np.array([gain])) for gain in [*[0.25] * 40, 0.5])
    assert best_first([*level, best, *level]) == [best, *level]
