"""Random entries in simulated worlds: the one scorer against the plain one."""

import random

import numpy as np
import pytest
import reference
from making import CUP, LEAGUE, SIX_TEAMS, TWO_LEGS, rulebook

from poolcast.contest.keys import ReachKey
from poolcast.contest.picks import Crowd, Entry
from poolcast.contest.scorer import PointsScorer
from poolcast.forecast.forecast import CHOOSING
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot

LADDER = "lines: {exact: 3, outcome: 1}"
AFTER_120 = "knockout_score: 120"
RULES = {
    "chosen_matches": (
        LEAGUE,
        "",
        f"scores: {{{LADDER}, matches: [MD1-MD2, Ghana], times: {{Spain: 2, MD2: 3}}}}",
    ),
    "named_and_negative": (
        LEAGUE,
        "",
        "scores: {lines: {exact and 2-0: 5, exact: 4, outcome and margin off by 1: 1.5, outcome: 1, not outcome: -1}}",
    ),
    "lone_outcome": (LEAGUE, "", "scores: {lines: {exact and outcome_alone: 1}}"),
    "independent": (
        LEAGUE,
        "",
        "outcomes: {independent: true, lines: {outcome: 1}}",
        "scores: {lines: {exact: 6, outcome: 2}}",
    ),
    "match_goals": (TWO_LEGS, AFTER_120, "match_goals: {points: 2}"),
    "round_bonus": (
        LEAGUE,
        "",
        "round_bonus: {right: {1: 2, all: 7}}",
        f"scores: {{{LADDER}}}",
        "round_bonus: {per: tournament, of: exact_scores, right: {2: 20}}",
    ),
    "closest_scores": (LEAGUE, "", "closest_scores: {points: [3, 2, 1]}"),
    "legs_and_advancers": (TWO_LEGS, AFTER_120, f"scores: {{{LADDER}}}", "advancers: {points: 5}"),
    "shoot_out_after_a_draw": (
        CUP,
        AFTER_120,
        f"scores: {{{LADDER}}}",
        "advancers: {points: 5, after_draw: true}",
    ),
    "pairing_alone": (
        CUP,
        f"{AFTER_120}\nbracket: legal",
        "scores: {pairing: predicted, pay: sum, lines: {pairing: 4, exact: 1}}",
    ),
    "steps": (
        SIX_TEAMS,
        "",
        "reach: {stage: semi_final, each: 1, steps: {3: 4, all: 9}}",
        "reach: {stage: third_place, each: 2}",
    ),
    "duels": (SIX_TEAMS, "lowest_wins: true", "duels: {rule: log_loss}"),
    "goal_records": (
        SIX_TEAMS,
        "",
        *(
            f"answer: {{id: {name}, points: {points}}}"
            for points, name in enumerate(
                ("most_goals", "fewest_goals", "most_conceded", "fewest_conceded"), 1
            )
        ),
    ),
    "how_far": (SIX_TEAMS, "", "answer: {id: how_far, team: Japan, points: 1}"),
    "league_bonuses": (
        LEAGUE + "tie_breaks: [goal_difference, goals]\n",
        "",
        "answer: {id: relegated, points: 1}",
        "answer: {id: halfway_leader, points: 3}",
        "answer: {id: japan, about: place, team: Japan, points: 6}",
        "champion: {points: 12}",
        "answer: {id: last, points: 24}",
    ),
    "places_listed_twice": (LEAGUE, "", "group_order: {places: 3, each: 5, member: 2}"),
    "holdings": (
        TWO_LEGS,
        AFTER_120,
        "holdings: {count: 2, win: 3, loss: -1, goal_against: -0.5, clean_sheet: 2}",
    ),
}


def random_picks(contest, rng):
    """Not always legal, since an illegal entry is scored too."""
    picks = {}
    while empty := [form_field for form_field in contest.form(picks) if form_field.key not in picks]:
        for form_field in empty:
            options = list(form_field.options[:9]) or (
                [1, 2, 3, 4] if form_field.key.sides is None else [0.2, 0.7]
            )
            picks[form_field.key] = (
                tuple(rng.sample(options, form_field.count)) if form_field.count else rng.choice(options)
            )
        if contest.predicted:
            picks[ReachKey("final")] = rng.choice((0, 1)), rng.choice((2, 3))
    return picks


@pytest.mark.parametrize("name", RULES)
def test_the_scorer_agrees_with_the_plain_one(name):
    tournament, top, *questions = RULES[name]
    contest = Snapshot.open(str(rulebook(tournament, *questions, top=top)), Options()).contest
    worlds = contest.forecast.simulator(CHOOSING).worlds(120)
    rng = random.Random(name)
    pool = [random_picks(contest, rng) for _ in range(6)]
    entries = [Entry(f"P{number}", picks) for number, picks in enumerate(pool)]
    crowd = Crowd(entries)
    bets = [[pick_bet.bet for pick_bet in contest.pick_bets(entry, crowd)] for entry in entries]
    stories = [reference.Story(worlds, number) for number in range(len(worlds))]
    plain = np.array(
        [[getattr(reference, name)(story, picks, pool) for story in stories] for picks in pool], float
    )
    assert len(np.unique(plain)) > 1
    assert PointsScorer(bets, contest.actual).points(worlds) == pytest.approx(plain, abs=2e-3)
    low, high = contest.bounds()
    assert low - 1e-3 <= plain.min() <= plain.max() <= high + 1e-3 or name == "holdings"
    for bet in {bet for held in bets for bet in held}:
        assert set(bet.fact.values(worlds).tolist()) <= set(bet.fact.possible(contest.actual))
