"""Fitting `Habits` to real pools by maximum likelihood."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_expit, log_softmax, logsumexp, softmax

from poolcast.arrays import Floats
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
)
_START = Habits((0.0,) * len(SCORELINES), 1, 1, 0, 0, 1, 0.2, 0.1, 5, 0.3, 7, 1, 0, 0)
_STEP = 1e-6
_LEADS = np.linspace(-1.5, 1.5, 61)


def _weight(pool: RealPool) -> float:
    return min(_MOST_PEOPLE_A_POOL / len(pool.fitting_scores), 1)


def _with_numbers(numbers: Floats) -> Habits:
    popularity, others = numbers[: len(SCORELINES)].tolist(), numbers[len(SCORELINES) :].tolist()
    return replace(_START, popularity=tuple(popularity), **dict(zip(_OF_SCORES, others, strict=True)))


def _logits(habits: Habits) -> Floats:
    """[cup or league, lead, skill level, score]"""
    return np.array([each.score_logits(_LEADS[:, None], SKILLS) for each in (habits, habits.in_league())])


def _score_fit(fitting: Floats, chances: Floats) -> tuple[float, Floats]:
    """The log likelihood of fitting[match, person, score], and its slope by each logit.

    Chances and slopes are [match, skill level, score].
    """
    of_picks = fitting @ chances.transpose(0, 2, 1)  # [match, person, skill level]
    by_person = np.log(of_picks).sum(axis=0)
    skill_chances = softmax(by_person, axis=1)
    credited = (skill_chances / of_picks).transpose(0, 2, 1) @ fitting
    return float(logsumexp(by_person, axis=1).sum()), chances * (
        credited - skill_chances.sum(axis=0)[:, None]
    )


def _score_loss(numbers: Floats, pools: Sequence[RealPool]) -> tuple[float, Floats]:
    """With its gradient, which is taken through the logits since they are much cheaper than the likelihood."""
    habits, popularity = _with_numbers(numbers), numbers[: len(SCORELINES)]
    logits = _logits(habits)
    chances, slopes = softmax(logits, axis=-1), np.zeros_like(logits)
    loss = float(_PRIOR * popularity @ popularity)
    for pool in pools:
        cells = int(pool.view is None), abs(pool.leads[:, None] - _LEADS).argmin(axis=1)
        fit, slope = _score_fit(pool.fitting_scores.transpose(1, 0, 2).astype(float), chances[cells])
        loss -= _weight(pool) * fit
        np.subtract.at(slopes, cells, _weight(pool) * slope)
    by_score = np.exp(habits.skill_on_scorelines * SKILLS) @ slopes.sum(axis=(0, 1))
    by_popularity = np.bincount(SCORELINE_OF, by_score) + 2 * _PRIOR * popularity
    steps = _STEP * np.eye(len(numbers))[len(SCORELINES) :]
    by_others = [np.vdot(slopes, _logits(_with_numbers(numbers + step)) - logits) / _STEP for step in steps]
    return loss, np.concatenate([by_popularity, by_others])


def _fit_scores(pools: Sequence[RealPool], near: Habits) -> Habits:
    start = np.array([*near.popularity, *(getattr(near, name) for name in _OF_SCORES)])
    numbers = minimize(
        _score_loss, start, (pools,), jac=True, method="L-BFGS-B", options={"ftol": 1e-6}
    ).x.round(3)
    # Levels of skill are symmetric, so the fit could as well have them upside down.
    numbers[-2:] *= np.sign(numbers[-2])
    return _with_numbers(numbers)


def _fitted(habits: Habits, names: Sequence[str], log_likelihood: Callable[[Habits], float]) -> Habits:
    def with_numbers(numbers: Floats) -> Habits:
        changes: dict[str, Any] = dict(zip(names, numbers.tolist(), strict=True))
        return replace(habits, **changes)

    def loss(numbers: Floats) -> float:
        return -log_likelihood(with_numbers(numbers))

    return with_numbers(minimize(loss, np.array([getattr(habits, name) for name in names])).x.round(3))


def _duel_fit(pools: Sequence[RealPool], habits: Habits) -> float:
    slopes = habits.duel_slopes(SKILLS)[:, None]
    return sum(
        _weight(pool) * float(np.logaddexp.reduce(log_expit(slopes * leads).sum(axis=1)))
        for pool in pools
        for leads in pool.duel_leads
        if leads.size
    )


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
    habits = _fitted(_fit_scores(pools, near), ("duel_slope", "skill_on_duels"), partial(_duel_fit, pools))
    habits = _fitted(habits, ("champion_slope", "herding"), partial(_champion_fit, pools))
    # A small pool's view is shrunk towards the model's, so it varies less than the true one.
    spreads = [
        pool.view.var() / pool.reputations.var() / reliability(len(pool.fitting_scores))
        for pool in pools
        if pool.view is not None
    ]
    of_results = np.sum([pool.log_likelihood_of_results for pool in pools], axis=0)
    return replace(
        habits,
        skill_on_duels=abs(habits.skill_on_duels),
        view_spread=round(float(np.sqrt(np.mean(spreads))), 3),
        knowledge=round(float(KNOWLEDGE_TRIED[of_results.argmax()]), 3),
    )


def habits_text(habits: Habits) -> str:
    lines = (f'  "{name}": {json.dumps(value)}' for name, value in asdict(habits).items())
    return "{\n" + ",\n".join(lines) + "\n}\n"
