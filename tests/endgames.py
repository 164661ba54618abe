"""Small endgames, and an exact count of each entry's chance in them that shares no code with the simulation."""

from dataclasses import replace
from datetime import date
from itertools import product
from random import Random

import numpy as np

from poolcast.contest.picks import Entry
from poolcast.field.banked import Banked, Reading
from poolcast.field.contestant import Contestant
from poolcast.field.habits import SCORES, fitted_habits
from poolcast.field.reputations import Reputations
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot
from poolcast.strategy.picker import Picker

LAST_DAY = date(2025, 5, 17)
RESULTS = list(product(range(7), repeat=2))
# Everyone picks alike and knows nothing more than the model, so that their picks can be counted through.
HABITS = replace(
    fitted_habits(), skill_on_leads=0, skill_on_scorelines=0, following=0, view_spread=0, knowledge=0
)
MOST = 4


def paid(pick, result):
    margin, real_margin = pick[0] - pick[1], result[0] - result[1]
    if np.sign(margin) != np.sign(real_margin):
        return 0
    return 4 if pick == result else 3 if margin == real_margin != 0 else 2


PAID = np.eye(MOST + 1)[
    [[paid(pick, result) for result in RESULTS] for pick in SCORES]
]  # [pick, result, points]


def endgame(seed, folder, runs):
    """Two or three matches are left. Some rivals show their picks, and the user is up to 7 behind or 3 ahead."""
    rng = Random(seed)
    actual = Snapshot.open("bundesliga-2024-25", Options(as_of=LAST_DAY)).forecast.actual
    matches = ", ".join(map(actual.title, rng.sample(actual.coming, rng.randint(2, 3))))
    rules = folder / f"endgame-{seed}.yaml"
    question = f"scores: {{matches: [{matches}], lines: {{exact: 4, margin and not draw: 3, outcome: 2}}}}"
    rules.write_text(
        f"tournament: bundesliga-2024-25\ndeadline: match\nquestions:\n  - {question}", encoding="utf-8"
    )
    field = Snapshot.open(str(rules), Options(as_of=LAST_DAY, sims=runs, seed=seed)).field
    keys, lead = [asked.key for asked in field.contest.form({})], rng.randint(-7, 3)
    people = [Contestant(Entry(field.my_name, {}), banked=Banked(50 + lead, Reading(LAST_DAY)))]
    for number in range(rng.randint(1, 4)):
        picks = {
            key: rng.choice([(2, 1), (1, 0), (1, 1), (1, 2), (2, 0)]) for key in keys if rng.random() < 0.4
        }
        total = 50 - (number and rng.randint(0, 4))
        people.append(Contestant(Entry(f"P{number}", picks), banked=Banked(total, Reading(LAST_DAY))))
    return replace(field, known=people, habits=HABITS), keys


def totals_by_result(by_match):
    """[result of each match, …, total] from each match's [result, points]."""
    totals = np.ones(1)
    for points in by_match:
        grown = np.zeros((*totals.shape[:-1], len(RESULTS), totals.shape[-1] + MOST))
        for earned in range(MOST + 1):
            grown[..., earned : earned + totals.shape[-1]] += totals[..., None, :] * points[:, earned, None]
        totals = grown
    return totals


def exact_chances(field, keys):
    """[pick for each match, …]: the user's share of first place."""
    contest, (me, *rivals) = field.contest, field.known
    leads = np.array([Reputations(contest.forecast).lead(key.match) for key in keys])
    weights = np.exp(HABITS.in_league().score_logits(leads)[0])
    usual = weights / weights.sum(axis=1, keepdims=True)
    mine = me.banked.points + np.arange(MOST * len(keys) + 1)
    # With k others level, the share is the integral of u**k from 0 to 1.
    nodes, node_weights = np.polynomial.legendre.leggauss(3)
    unbeaten = 1
    for rival in rivals:
        picked = [
            np.eye(len(SCORES))[SCORES.index(rival.entry.picks[k])] if k in rival.entry.picks else u
            for k, u in zip(keys, usual, strict=True)
        ]
        totals = totals_by_result([np.tensordot(chances, PAID, 1) for chances in picked])
        theirs = rival.banked.points + np.arange(totals.shape[-1])[:, None]
        unbeaten = unbeaten * np.array(
            [totals @ ((theirs < mine) + u * (theirs == mine)) for u in (nodes + 1) / 2]
        )
    share = np.tensordot(node_weights / 2, unbeaten, 1)  # [result of each match, …, my points]
    for key in keys:
        grid = contest.forecast.match_grid(contest.actual.fixture_of[key.match])[:7, :7].ravel()
        left = share.shape[-1] - MOST
        # The first axis is summed over, and this match's pick is put just before the points.
        share = sum(
            np.moveaxis(
                np.tensordot(PAID[..., earned] * grid / grid.sum(), share[..., earned : earned + left], 1),
                0,
                -2,
            )
            for earned in range(MOST + 1)
        )
    return share[..., 0]


def searched(seed, folder, runs):
    """The exact chances of the entry for points, the one that the search finds and the best; and what was claimed."""
    field, keys = endgame(seed, folder, runs)
    chances, choice = exact_chances(field, keys), Picker(field).choose("win", {})
    for_points, found = (
        float(chances[tuple(SCORES.index(entry.picks[key]) for key in keys)])
        for entry in (choice.for_points or choice.summary.entry, choice.summary.entry)
    )
    return for_points, found, float(chances.max()), choice.prospects.win_chance.mean
