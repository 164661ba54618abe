from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from making import SIX_TEAMS, entries_file, rulebook

from poolcast.actions.advice import Picker
from poolcast.contest.keys import CHAMPION
from poolcast.contest.rulebook import bundled_rulebooks
from poolcast.field.fit_habits import fit_habits
from poolcast.field.habits import fitted_habits
from poolcast.forecast.progress import Stopped
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot


def picker_of(name, **options):
    return Picker(Snapshot.open(str(name), Options(**{"sims": 4096, **options})).wound_back())


def office_of(picker, size, seed=0):
    rivals, rng = picker.rivals, np.random.default_rng(seed)
    return rivals.office(size, rivals.view(rng), rivals.favourites(1, rng)[0], rng)


@pytest.mark.parametrize("name", bundled_rulebooks())
def test_imagined_rivals_are_whole_legal_and_varied(name):
    picker = picker_of(name, sims=1024)
    office, contest = office_of(picker, 20), picker.contest
    assert not any(contest.breaches(office))
    for entry in office:
        assert all(own.key in entry.picks for own in contest.form(entry.picks) if own.is_open and own.options)
    assert len({str(entry.picks) for entry in office}) > 15


def test_an_office_herds_on_its_local_team():
    picker = picker_of("essex-2022", local_team="Spain")
    plain = picker_of("essex-2022", local_team="Brazil")
    spain = picker.contest.tournament.number_of["Spain"]
    shares = [
        Counter(entry.picks[CHAMPION] for entry in office_of(own, 300))[spain] for own in (picker, plain)
    ]
    assert shares[0] > 3 * shares[1]


def test_habits_are_recovered_from_the_rivals_that_they_made():
    picker, made = picker_of("bolao-2022"), fitted_habits()
    fitted = fit_habits([(picker.contest, [entry.picks for entry in office_of(picker, 100)])])
    leads = np.array([0.0, 0.2, 0.5])
    before, after = (np.exp(own.score_logits(leads)) for own in (made, fitted))
    assert after / after.sum(axis=1, keepdims=True) == pytest.approx(
        before / before.sum(axis=1, keepdims=True), abs=0.05
    )


def test_playing_to_win_gains_a_quarter_and_holds_under_another_model():
    options = Options(rivals=100)
    picker = Picker(Snapshot.open("essex-2022", options).wound_back())
    choice = picker.choose("win", {})
    assert choice.prospects.wins.mean() > 1.25 * choice.baseline.wins.mean()
    assert any("of rivals take Brazil" in note for note in choice.notes)
    assert not picker.contest.breaches([choice.summary.entry])[0]
    judge = Picker(
        Snapshot.open("essex-2022", replace(options, model="eloratings", seed=5)).wound_back()
    ).offices()
    for_points = picker.choose("points", {}).summary.entry
    assert judge.prospects(choice.summary.entry).wins.mean() > 1.15 * judge.prospects(for_points).wins.mean()


def test_against_a_known_herd_another_champion_wins_more(cli):
    rules = rulebook(SIX_TEAMS, "champion: {points: 1}", top="prizes: [2, 1]")
    herd = entries_file({f"P{n}": ["champion=Spain"] for n in range(9)})
    for objective in ("win", "prize"):
        told = cli(f"pick --objective {objective} --sims 4000 --format json", rules, "--entries", herd).json
        assert [own["pick"] for own in told["picks"]] == ["Brazil"]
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
    picker, searched = picker_of("essex-2022", rivals=200, pins=("reach:SF=Japan",)), []

    def stop_soon(doing, share):
        searched.extend([share] * (doing == "Searching"))
        if len(searched) > 20:
            raise Stopped

    choice = picker.choose("win", picker.snapshot.pins, stop_soon)
    assert len(searched) == 21
    ((key, (japan,)),) = picker.snapshot.pins.items()
    assert japan in choice.summary.entry.picks[key]
    assert choice.prospects.wins.mean() >= choice.baseline.wins.mean()


def test_a_selection_under_a_budget_beats_the_fair_share_in_a_crowd(cli):
    found = cli("pick budget --objective win --rivals 100 --sims 8192 --format json").json
    assert found["win_chance"] > 2 * max(found["fair_share"], found["baseline_win_chance"])
