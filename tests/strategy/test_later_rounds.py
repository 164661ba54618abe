from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from making import rulebook

from poolcast.contest.picks import Entry
from poolcast.field.banked import Banked, Reading
from poolcast.field.contestant import Contestant
from poolcast.field.due import due_fields
from poolcast.field.habits import SKILLS
from poolcast.field.ranking import shares
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot
from poolcast.strategy.later_rounds import SeasonAim
from poolcast.strategy.picker import Picker

THREE_ROUNDS_LEFT, HALF_WAY = date(2025, 5, 1), date(2025, 1, 14)
SCORES = "scores: {lines: {exact: 4, margin and not draw: 3, outcome: 2}}"


@pytest.mark.parametrize("prizes", [[1], [5, 3, 2]])
@pytest.mark.parametrize("lead", [-5, 10, 25])
def test_the_curve_pays_what_ranking_every_pair_of_runs_pays(prizes, lead):
    rng = np.random.default_rng(1)
    now = rng.normal(0, 3, (30, 50)).astype(np.float32)
    rest = rng.normal(np.linspace(0, -20, 30)[:, None], 8, (30, 1000)).astype(np.float32)
    rest[0] += lead
    aim = SeasonAim(now, rest, 0, np.arange(30) > 0, prizes)
    ranked = shares((now[:, :, None] + rest[:, None]).reshape(30, -1), prizes).prize[0].reshape(50, -1)
    assert aim.gains(now[0].astype(float)) == pytest.approx(ranked.mean(axis=1), abs=0.025 * prizes[0])


def by_totals(day, totals, *questions):
    """The first is the user's."""
    rules = rulebook("bundesliga-2024-25", SCORES, *questions, top="deadline: round")
    field = Snapshot.open(str(rules), Options(as_of=day, sims=4096)).field
    names = [field.my_name, *(f"P{number}" for number in range(1, len(totals)))]
    people = [
        Contestant(Entry(name, {}), banked=Banked(total, Reading(day)))
        for name, total in zip(names, totals, strict=True)
    ]
    return replace(field, known=people)


def test_a_leader_who_makes_the_same_picks_is_chased_before_the_last_round():
    field = by_totals(THREE_ROUNDS_LEFT, [338, 345])
    plain = Picker(field).choose("points", {}).summary.entry
    shown = {asked.key: plain.picks[asked.key] for asked in due_fields(field.contest, {})}
    me, leader = field.known
    picker = Picker(replace(field, known=[me, replace(leader, entry=Entry(leader.name, shown))]))
    advice = picker.choose("win", {})
    assert advice.prospects.win_chance.mean > advice.baseline.win_chance.mean + 0.005


def test_one_rounds_worlds_weigh_a_change_as_whole_seasons_do_with_less_noise():
    picker = Picker(by_totals(THREE_ROUNDS_LEFT, [340, 344, 340, 335]))
    plain = picker.choose("points", {}).summary.entry
    trials = picker.trials(plain)
    draws = plain.picks | {asked.key: (0, 0) for asked in due_fields(picker.contest, {})[:3]}
    quiet = trials.gain(trials.start, trials.tried(trials.start, draws))
    counted = picker.prospects(picker.entry(draws)).win_chance.gain_over(picker.prospects(plain).win_chance)
    assert trials.is_one_round
    assert quiet.mean == pytest.approx(counted.mean, abs=3 * counted.error)
    assert 0 < quiet.error < counted.error / 3 and counted.mean < -4 * counted.error


def test_a_lone_rivals_total_is_evidence_unless_jokers_are_in_it():
    def skill(total, *questions):
        skills = Picker(by_totals(HALF_WAY, [170, total], *questions)).expectations.skills
        return (skills.chances @ SKILLS)[1]

    assert skill(195) > 0.4 and skill(140) < -0.4
    assert skill(195, "jokers: {}") < skill(195)
