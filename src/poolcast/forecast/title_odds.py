"""What odds on the title say about each team's strength."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from poolcast.arrays import Floats
from poolcast.files.errors import InputError, located
from poolcast.forecast.market import blend
from poolcast.forecast.odds import TitleList
from poolcast.forecast.prices import readings, without_margin
from poolcast.formats.actual import Actual
from poolcast.formats.structure import TITLE
from poolcast.ratings.models import Strengths
from poolcast.simulation.simulator import BATCH, Simulator

TITLE_WEIGHT = 0.5
# Every step plays the same random numbers, so that noise is not taken for a gap.
_STEPS = 6
_RUNS = 2 * BATCH
_SEED = (0, 9)
# A unit of strength adds about this to a team's log odds of the title: in a cup, and in a league for each
# square root of its matches to come.
_CUP_SLOPE = 7.0
_LEAGUE_SLOPE = 3.5
_LARGEST_STEP = 0.3
# Where fewer simulated titles than this are counted, a team is moved less.
_ENOUGH_TITLES = 20
# A price is doubted when it is this many times longer than ours, and its American reading is this near.
_FAR_LONGER = 25
_NEAR = 3


@dataclass(frozen=True, eq=False)
class TitleRace:
    """The race on one morning as the model sees it, to set prices against."""

    actual: Actual
    strengths: Strengths

    @cached_property
    def chances(self) -> Floats:
        """[team]"""
        return self._chances_with(np.zeros(len(self.strengths.teams)))

    def _chances_with(self, shifts: Floats) -> Floats:
        shifted = self.strengths.plus(shifts)
        simulator = Simulator(self.actual, shifted, _SEED)
        titles = sum(simulator.map(lambda worlds: worlds.reached(TITLE).sum(axis=1), _RUNS))
        return np.asarray((titles + 0.5) / (_RUNS + len(shifts) / 2))

    def implied(self, quoted: TitleList) -> dict[int, float]:
        """By team, margin included. Where a list could be American or decimal, the model's chances tell."""
        teams = list(quoted.prices)
        prices = list(quoted.prices.values())
        with located(quoted.path):
            markets = readings(prices, complete=self.actual.possible.title_contenders <= set(teams))
            implied = min(markets, key=lambda market: _distance(market, self.chances[teams]))
            for team, price, chance in zip(teams, prices, implied, strict=True):
                self._refuse_lost_sign(team, chance, price.american)
        return dict(zip(teams, implied.tolist(), strict=True))

    def _refuse_lost_sign(self, team: int, chance: float, american: float | None) -> None:
        ours = self.chances[team]
        if american and ours > _FAR_LONGER * chance and ours / _NEAR < american < ours * _NEAR:
            amount = round(1 / chance)
            raise InputError(
                f"{self.actual.tournament.teams[team]}'s {amount} stands among decimal odds, but looks like "
                f"+{amount} without its sign: we give that team {ours:.0%}.",
                f"Write {1 / american:g} if it is American, or {amount - 1}/1 if it is decimal.",
            )

    def misfit(self, quoted: TitleList) -> float:
        """How unlike the model's chances a list is."""
        prices = readings(list(quoted.prices.values()), complete=False)
        return min(_distance(market, self.chances[list(quoted.prices)]) for market in prices)

    def shifts(self, lists: Sequence[TitleList]) -> Floats:
        """[team]: what to add to each strength so that simulated title chances agree with the blend."""
        implied = {team: chance for quoted in lists for team, chance in self.implied(quoted).items()}
        alive = self.actual.possible.title_contenders
        priced = [team for team in implied if team in alive]
        shifts = np.zeros(len(self.strengths.teams))
        if len(priced) < 2:
            return shifts
        ours = self.chances[priced]
        market = without_margin(np.array([implied[team] for team in priced]), ours.sum())
        target = blend(ours, market, TITLE_WEIGHT)
        shifts[priced] = self._step(ours, target)
        for _ in range(_STEPS):
            shifts[priced] += self._step(self._chances_with(shifts)[priced], target)
        return shifts

    def _step(self, chances: Floats, target: Floats) -> Floats:
        tournament = self.actual.tournament
        to_come = 2 * sum(not fixture.is_over for fixture in tournament.fixtures) / len(tournament.teams)
        slope = max(_CUP_SLOPE, _LEAGUE_SLOPE * np.sqrt(to_come))
        titles = np.maximum(target, chances) * _RUNS
        gaps = np.log(target / (1 - target)) - np.log(chances / (1 - chances))
        step = gaps / slope * titles / (titles + _ENOUGH_TITLES)
        return np.asarray(step.clip(-_LARGEST_STEP, _LARGEST_STEP))


def _distance(first: Floats, second: Floats) -> float:
    """Hellinger's, squared: it is not ruled by long shots, whose simulated chances are rough."""
    return float(np.square(np.sqrt(first) - np.sqrt(second)).sum())
