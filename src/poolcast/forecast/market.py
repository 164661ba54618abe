"""Blending the market's chances into a model's."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from poolcast.arrays import Floats
from poolcast.files.errors import InputError
from poolcast.formats.actual import Actual
from poolcast.ratings.models import Strengths, outcome_chances
from poolcast.simulation.simulator import BATCH, Simulator

MARKET_WEIGHT = 0.75
_LARGEST_NUDGE = np.array([1.5, 0.5])
_RUNS_BY_STEP = (BATCH,) * 4 + (3 * BATCH,) * 3
# A unit of strength multiplies a team's odds of the title by about e to this power.
_TITLE_SLOPE = 7.0


def blend(model: Floats, market: Floats) -> Floats:
    """The weighted geometric mean, with the model's total."""
    mixed = model ** (1 - MARKET_WEIGHT) * market**MARKET_WEIGHT
    return np.asarray(mixed / mixed.sum() * model.sum())


def nudged(strengths: Strengths, team: int, nudge: tuple[float, float]) -> Strengths:
    own = np.arange(len(strengths.teams)) == team
    return replace(
        strengths, strength=strengths.strength + own * nudge[0], openness=strengths.openness + own * nudge[1]
    )


def nudged_outcomes(
    strengths: Strengths, pair: tuple[int, int], venues: tuple[str, ...], knockout: bool, nudge: Floats
) -> Floats:
    """A match's win, draw and loss, with a lead and a pace added."""
    return outcome_chances(
        nudged(strengths, pair[0], (nudge[0], nudge[1])).match_grid(*pair, venues, knockout)
    )


def match_nudge(
    strengths: Strengths, pair: tuple[int, int], venues: tuple[str, ...], knockout: bool, market: Floats
) -> tuple[float, float]:
    """The lead and pace to add so that the match's outcomes agree with the blend."""
    outcomes = partial(nudged_outcomes, strengths, pair, venues, knockout)
    nudge = np.zeros(2)
    target = blend(outcomes(nudge), market)
    for _ in range(3):
        now = outcomes(nudge)
        slopes = np.column_stack([(outcomes(nudge + step) - now) / 0.01 for step in 0.01 * np.eye(2)])
        nudge = (nudge + np.linalg.lstsq(slopes, target - now, rcond=1e-3)[0]).clip(
            -_LARGEST_NUDGE, _LARGEST_NUDGE
        )
    return float(nudge[0]), float(nudge[1])


def without_margin(implied: Floats, total: float) -> Floats:
    """Chances that add up to `total`, by a common power, since long shots carry most of the margin."""
    powers = np.linspace(0.5, 3, 501)
    sums = (implied[:, None] ** powers).sum(axis=0)
    chances = implied ** powers[np.abs(sums - total).argmin()]
    return np.asarray(chances / chances.sum() * total)


def title_shifts(actual: Actual, strengths: Strengths, implied: Mapping[int, float]) -> Floats:
    """What to add to each strength so that simulated title chances agree with the blend."""
    teams = len(strengths.teams)
    shifts = np.zeros(teams)

    def title_chances(runs: int) -> Floats:
        simulator = Simulator(actual, replace(strengths, strength=strengths.strength + shifts), (0, 9))
        titles = sum(simulator.map(lambda worlds: np.bincount(worlds.winners[-1], minlength=teams), runs))
        return np.asarray((titles + 0.5) / (runs + teams / 2))

    priced = [team for team in implied if team in actual.alive_for["final"]]
    if len(priced) < 2:
        return shifts
    chances, prices = title_chances(_RUNS_BY_STEP[-1]), np.array([implied[team] for team in priced])
    if len(priced) == len(actual.alive_for["final"]) and prices.sum() < 0.9:
        raise InputError(f"The outright odds add up to a chance of only {prices.sum():.0%}.", "Check them.")
    target = chances.copy()
    target[priced] = blend(chances[priced], without_margin(prices, chances[priced].sum()))
    for runs in _RUNS_BY_STEP:
        # Where titles are too few to count, move only a little.
        counted = np.maximum(target, chances) * runs
        shifts += (
            np.log(target / (1 - target) * (1 - chances) / chances) / _TITLE_SLOPE * counted / (counted + 20)
        )
        chances = title_chances(runs)
    return shifts
