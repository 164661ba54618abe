"""The people of one simulated pool: how they see the teams, and so how they answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.contest.contest import Contest
from poolcast.contest.expected_points import ExpectedPoints
from poolcast.contest.facts import Fact
from poolcast.contest.keys import Key
from poolcast.contest.picks import Crowd, FormField, Limit, Pick, Picks
from poolcast.field.habits import MARGINS, SCORES, SKILLS, Habits
from poolcast.field.reputations import Reputations
from poolcast.files.values import Score
from poolcast.forecast.forecast import CHOOSING
from poolcast.formats.structure import Pairing
from poolcast.optimiser.single_picks import best_within_limits, ranked_items

_WORLDS = 16384
# No real pool shows these habits, so they are assumed.
_NEXT_BEST = 0.65  # How popular an answer is beside the one ranked above it.
CHANCES_NOISE = 0.12  # The deviation of the lead that someone states chances for.


class CommonKnowledge:
    """What the people of every simulated pool share."""

    def __init__(self, contest: Contest, habits: Habits) -> None:
        self.contest = contest
        self.habits = habits.in_league() if contest.tournament.is_league else habits
        self.reputations = Reputations(contest.forecast)
        self._ranked: dict[Key, Sequence[Pick]] = {}
        self._best: dict[tuple[Key, ...], Picks] = {}

    @cached_property
    def expectation(self) -> ExpectedPoints:
        """A rough one, which is all that people have."""
        forecast = self.contest.forecast
        runs = min(_WORLDS, forecast.settings.runs)
        return ExpectedPoints(self.contest, lambda: forecast.simulator(CHOOSING).worlds(runs), Crowd((), 0))

    @cached_property
    def view_spread(self) -> float:
        """The deviation of what a pool adds to a team's reputation."""
        return self.habits.view_spread * float(self.reputations.of_teams.std())

    def ranked(self, form_field: FormField) -> Sequence[Pick]:
        """A field's options, best first."""
        if form_field.key not in self._ranked:
            weighed = [item for _, item in ranked_items(self.expectation, form_field)]
            self._ranked[form_field.key] = weighed or form_field.options
        return self._ranked[form_field.key]

    def best(self, form_fields: Sequence[FormField], limits: Sequence[Limit]) -> Picks:
        keys = tuple(form_field.key for form_field in form_fields)
        if keys not in self._best:
            self._best[keys] = best_within_limits(self.expectation, form_fields, limits, {})
        return self._best[keys]


@dataclass(frozen=True, eq=False)
class PoolPeople:
    """What questions know as `People`."""

    common: CommonKnowledge
    view: Floats
    """[team]: what this pool adds to each reputation."""
    skill_levels: Ints
    """[person]: which of SKILLS."""
    rng: np.random.Generator
    known: Sequence[Picks] = ()

    def __len__(self) -> int:
        return len(self.skill_levels)

    @cached_property
    def seen(self) -> Floats:
        """[team]: strengths as the pool takes them."""
        return self.common.reputations.of_teams + self.view

    def _leads(self, matches: Sequence[Pairing]) -> Floats:
        """[match]"""
        first, second = np.reshape([match.teams for match in matches], (-1, 2)).astype(int).T
        known = np.array([self.common.reputations.lead(match) for match in matches])
        return np.asarray(known + self.view[first] - self.view[second])

    def scores(self, matches: Sequence[Pairing], draws: Sequence[bool]) -> list[list[Score]]:
        weights = np.exp(self.common.habits.score_logits(self._leads(matches)))
        weights[:, ~np.array(draws, bool)[:, None] & (MARGINS == 0)] = 0
        edges = weights.cumsum(axis=-1)[self.skill_levels]  # [person, match, score]
        drawn = (edges < self.rng.random((*edges.shape[:2], 1)) * edges[..., -1:]).sum(axis=-1)
        return [list(map(SCORES.__getitem__, numbers)) for numbers in drawn.tolist()]

    def chances(self, matches: Sequence[Pairing]) -> Floats:
        noisy = self.rng.normal(self._leads(matches), CHANCES_NOISE, (len(self), len(matches)))
        return self.common.reputations.outcomes(noisy)

    def distribution(self, fact: Fact) -> Floats:
        return self.common.expectation.distribution(fact)

    def preference(self) -> Floats:
        """[person, team]"""
        habits = self.common.habits
        renown = habits.renown(self.common.reputations.of_teams) + self.view
        logits = np.outer(habits.duel_slopes(SKILLS[self.skill_levels]), renown)
        return logits + self.rng.gumbel(size=logits.shape)

    def popular(self, form_field: FormField) -> list[Pick]:
        items = self.common.ranked(form_field)
        if not items:
            return [None] * len(self)
        # Among several picks, the rank at which popularity has fallen as far is as many times lower.
        appeal = np.arange(len(items)) * np.log(_NEXT_BEST) / (form_field.count or 1)
        orders = np.argsort(-appeal - self.rng.gumbel(size=(len(self), len(items))), axis=1)
        chosen = [
            tuple(items[number] for number in order) for order in orders[:, : form_field.count or 1].tolist()
        ]
        return [picked if form_field.count else picked[0] for picked in chosen]

    def best(self, form_fields: Sequence[FormField], limits: Sequence[Limit]) -> Picks:
        return self.common.best(form_fields, limits)
