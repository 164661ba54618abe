"""The guesses that people choose among for one match, and how likely each is."""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.contest.people import Guess
from poolcast.field.habits import MARGINS, SCORES, SKILLS, Habits
from poolcast.field.people import CHANCES_NOISE
from poolcast.field.reputations import Reputations

_LEAD_STEP, _STEPS_EACH_WAY = 0.02, 75
_LEADS: Floats = np.arange(-_STEPS_EACH_WAY, _STEPS_EACH_WAY + 1, dtype=float) * _LEAD_STEP
QUANTILES = 512


def lead_steps(leads: Floats) -> Ints:
    """The nearest of the leads that menus are tabulated for."""
    return (
        np.rint(leads / _LEAD_STEP).clip(-_STEPS_EACH_WAY, _STEPS_EACH_WAY).astype(np.intp) + _STEPS_EACH_WAY
    )


@dataclass(frozen=True, eq=False)
class Menu:
    """Guesses run from the first team's widest win, so that one random number gives guesses that agree."""

    guesses: list[Guess]
    chances: Floats  # [skill level, lead step, guess]

    def guess_at(self, skill_levels: Ints, leads: Floats, quantiles: Ints) -> Ints:
        """The three are broadcast together."""
        where = skill_levels * (len(_LEADS) * QUANTILES) + quantiles
        return np.asarray(self._by_quantile.take(where + lead_steps(leads) * QUANTILES))

    @cached_property
    def _by_quantile(self) -> Ints:
        """[skill level, lead step, quantile]: the guess."""
        edges = np.rint(self.chances.cumsum(axis=-1) * QUANTILES).astype(int)
        counts = np.diff(edges, axis=-1, prepend=0)
        numbers = np.broadcast_to(np.arange(len(self.guesses), dtype=np.uint8), counts.shape)
        return np.repeat(numbers.ravel(), counts.ravel()).reshape(*counts.shape[:2], QUANTILES)


def _menu(guesses: list[Guess], weights: Floats) -> Menu:
    return Menu(guesses, weights / weights.sum(axis=-1, keepdims=True))


@cache
def score_menu(habits: Habits, may_draw: bool) -> Menu:
    offered = np.flatnonzero((MARGINS != 0) | may_draw)
    weights = np.exp(habits.score_logits(_LEADS))[..., offered]
    return _menu([Guess(SCORES[number]) for number in offered], weights)


@lru_cache(maxsize=1)
def chances_menu(reputations: Reputations) -> Menu:
    stated = _LEADS[::-5]
    guesses = [Guess((0, 0), tuple(chances)) for chances in reputations.outcomes(stated).round(2).tolist()]
    weights = np.exp(-0.5 * ((stated - _LEADS[:, None]) / CHANCES_NOISE) ** 2)
    return _menu(guesses, np.tile(weights, (len(SKILLS), 1, 1)))
