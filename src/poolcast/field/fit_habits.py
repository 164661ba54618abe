"""Fitting `Habits` to real pools by maximum likelihood, all but the spreads between pools."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_expit, log_softmax, logsumexp, softmax

from poolcast.arrays import Floats, Ints
from poolcast.field.crowd_shift import reliability
from poolcast.field.habits import SCORELINE_OF, SCORELINES, SKILLS, Habits
from poolcast.field.real_pool import KNOWLEDGE_TRIED, RealPool

_MOST_PEOPLE_A_POOL = 25  # People in one pool are alike, so a larger one counts for no more than this.
_PRIOR = 0.02  # Keeps scorelines that nobody picked possible.
_OF_SCORES = (
    "win_pull",
    "margin_pull",
    "draw_pull",
    "goals_pull",
    "league_heed",
    "skill_on_leads",
    "skill_on_scorelines",
    "following",
    "followers_skill",
)
_START = Habits(
    popularity=(0.0,) * len(SCORELINES),
    win_pull=1,
    margin_pull=1,
    draw_pull=0,
    goals_pull=0,
    league_heed=1,
    skill_on_leads=0.3,
    skill_on_scorelines=0.3,
    following=2,
    followers_skill=1,
    pool_effect=0,
    duel_slope=5,
    skill_on_duels=0.3,
    fame=0,
    champion_slope=7,
    herding=1,
    view_spread=0,
    knowledge=0,
)
_STEP = 1e-6
_LEADS = np.linspace(-1.5, 1.5, 61)


def _weight(pool: RealPool) -> float:
    return min(_MOST_PEOPLE_A_POOL / len(pool.fitting_scores), 1)


def _with_numbers(numbers: Floats) -> Habits:
    popularity, others = numbers[: len(SCORELINES)].tolist(), numbers[len(SCORELINES) :].tolist()
    return replace(_START, popularity=tuple(popularity), **dict(zip(_OF_SCORES, others, strict=True)))


def _logits(habits: Habits) -> Floats:
    """[cup or league, lead, skill level, score]"""
    return np.array([each.score_logits(_LEADS) for each in (habits, habits.in_league())]).swapaxes(1, 2)


def _cells(pool: RealPool) -> tuple[Ints, Ints]:
    """Where its matches are among the logits."""
    return np.array(int(pool.view is None)), abs(pool.leads[:, None] - _LEADS).argmin(axis=1)


def _score_fit(fitting: Floats, chances: Floats) -> tuple[float, Floats]:
    """The log likelihood of fitting[match, person, score], and its slope by each logit.

    Chances and slopes are [match, skill level, score].
    """
    of_picks = fitting @ chances.transpose(0, 2, 1)  # [match, person, skill level]
    by_person = np.log(of_picks).sum(axis=0)
    skill_chances = softmax(by_person, axis=1)
    credited = (skill_chances / of_picks).transpose(0, 2, 1) @ fitting
    slopes = chances * (credited - skill_chances.sum(axis=0)[:, None])
    return float(logsumexp(by_person, axis=1).sum()), slopes


def _score_loss(numbers: Floats, pools: Sequence[RealPool]) -> tuple[float, Floats]:
    """With its gradient, which is taken through the logits since they are much cheaper than the likelihood."""
    habits, popularity = _with_numbers(numbers), numbers[: len(SCORELINES)]
    logits = _logits(habits)
    chances, slopes = softmax(logits, axis=-1), np.zeros_like(logits)
    loss = float(_PRIOR * popularity @ popularity)
    for pool in pools:
        cells = _cells(pool)
        fit, slope = _score_fit(pool.fitting_scores.transpose(1, 0, 2).astype(float), chances[cells])
        loss -= _weight(pool) * fit
        np.subtract.at(slopes, cells, _weight(pool) * slope)
    by_score = np.exp(habits.skill_on_scorelines * habits.skills_at_scores) @ slopes.sum(axis=(0, 1))
    by_popularity = np.bincount(SCORELINE_OF, by_score) + 2 * _PRIOR * popularity
    steps = _STEP * np.eye(len(numbers))[len(SCORELINES) :]
    by_others = [np.vdot(slopes, _logits(_with_numbers(numbers + step)) - logits) / _STEP for step in steps]
    return loss, np.concatenate([by_popularity, by_others])


def _fit_scores(pools: Sequence[RealPool], near: Habits) -> Habits:
    start = np.array([*near.popularity, *(getattr(near, name) for name in _OF_SCORES)])
    numbers = minimize(
        _score_loss, start, (pools,), jac=True, method="L-BFGS-B", options={"ftol": 1e-6}
    ).x.round(3)
    return _with_numbers(numbers)


def _pool_effect(pools: Sequence[RealPool], habits: Habits) -> float:
    """By an analysis of variance of each person's likeliest skill."""
    if len(pools) < 2:
        return 0
    chances = softmax(_logits(habits), axis=-1)
    skills = []
    for pool in pools:
        of_picks = np.einsum("pms,mks->pmk", pool.fitting_scores, chances[_cells(pool)])
        skills.append(softmax(np.log(of_picks).sum(axis=1), axis=1) @ habits.skills_at_scores)
    within = np.mean([each.var(ddof=1) for each in skills])
    by_chance = within * np.mean([1 / len(each) for each in skills])
    between = max(np.var([each.mean() for each in skills], ddof=1) - by_chance, 0)
    return round(float(np.sqrt(between / (between + within))), 3)


def _fitted(habits: Habits, names: Sequence[str], log_likelihood: Callable[[Habits], float]) -> Habits:
    def with_numbers(numbers: Floats) -> Habits:
        changes: dict[str, Any] = dict(zip(names, numbers.tolist(), strict=True))
        return replace(habits, **changes)

    def loss(numbers: Floats) -> float:
        return -log_likelihood(with_numbers(numbers))

    return with_numbers(minimize(loss, np.array([getattr(habits, name) for name in names])).x.round(3))


def _duel_fit(pools: Sequence[RealPool], habits: Habits) -> float:
    slopes = habits.duel_slopes(SKILLS)[:, None]
    total = 0.0
    for pool in pools:
        seen = habits.renown(pool.reputations) + (0 if pool.view is None else pool.view)
        for winners, losers in (duels for duels in pool.duels if duels.size):
            by_skill = log_expit(slopes * (seen[winners] - seen[losers])).sum(axis=1)
            total += _weight(pool) * float(np.logaddexp.reduce(by_skill))
    return total


def _champion_fit(pools: Sequence[RealPool], habits: Habits) -> float:
    """A pool's own team is taken to be its commonest champion."""
    total = 0.0
    for pool in pools:
        if pool.view is not None:
            logits = habits.title_logits(pool.reputations, pool.view, int(pool.champions.argmax()))
            total += _weight(pool) * float(pool.champions @ log_softmax(logits))
    return total


def fit_habits(pools: Sequence[RealPool], near: Habits = _START) -> Habits:
    """Starting `near` an earlier fit only saves time."""
    habits = _fit_scores(pools, near)
    habits = _fitted(habits, ("duel_slope", "skill_on_duels", "fame"), partial(_duel_fit, pools))
    habits = _fitted(habits, ("champion_slope", "herding"), partial(_champion_fit, pools))
    # A small pool's view is shrunk towards the model's, so it varies less than the true one, and tells less.
    cups = [
        (pool, pool.view, reliability(len(pool.fitting_scores))) for pool in pools if pool.view is not None
    ]
    spread = np.average(
        [view.var() / pool.reputations.var() / reliable for pool, view, reliable in cups],
        weights=[reliable**2 for _, _, reliable in cups],
    )
    of_results = np.sum([pool.log_likelihood_of_results for pool in pools], axis=0)
    return replace(
        habits,
        pool_effect=_pool_effect(pools, habits),
        skill_on_duels=abs(habits.skill_on_duels),
        view_spread=round(float(np.sqrt(spread)), 3),
        knowledge=round(float(KNOWLEDGE_TRIED[of_results.argmax()]), 3),
    )


def habits_text(habits: Habits) -> str:
    lines = (f'  "{name}": {json.dumps(value)}' for name, value in asdict(habits).items())
    return "{\n" + ",\n".join(lines) + "\n}\n"
