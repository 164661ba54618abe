"""The best pick on a predicted knockout match, given who is to win it."""

from functools import cached_property

import numpy as np

from poolcast.arrays import Ints
from poolcast.contest.expected_points import ExpectedPoints
from poolcast.contest.keys import Key, MatchKey
from poolcast.contest.outcomes import FIRST_WINS, SECOND_WINS, picked_outcome
from poolcast.contest.picks import Picks
from poolcast.formats.structure import Pairing
from poolcast.optimiser.best_match import MatchPlan, match_plans


class TiePicks:
    def __init__(self, expectation: ExpectedPoints, fixed: Picks) -> None:
        self.expectation = expectation
        self.contest = expectation.contest
        self.fixed = fixed
        self._plans: dict[tuple[Key, int | None], list[MatchPlan]] = {}

    def key(self, stage: str, home: int, away: int) -> MatchKey:
        return self.contest.predicted[stage].key_of(Pairing(stage, home, away).tie)

    def best(self, fixture: int, home: int, away: int, winner: int) -> MatchPlan | None:
        """None if a fixed pick has the other team win."""
        stage = self.contest.tournament.fixtures[fixture].stage
        key = self.key(stage, home, away)
        if not (form_field := self.contest.form_field(key)):
            return MatchPlan(0, {})
        first = key.match.first
        seat = None
        if self.contest.predicted[stage].pairing == "slots":
            seat = self.contest.context.require_bracket().seat(fixture, 0 if first == home else 1)
        if (key, seat) not in self._plans:
            seats = {} if seat is None else {(stage, first): seat}
            self._plans[key, seat] = match_plans(self.expectation, [form_field], self.fixed, seats)
        losing = SECOND_WINS if winner == first else FIRST_WINS
        return next(
            (plan for plan in self._plans[key, seat] if picked_outcome(plan.picks, key) != losing), None
        )

    @cached_property
    def meetings(self) -> dict[str, Ints]:
        """By stage, [team, team]: how often they meet."""
        tournament = self.contest.tournament
        size = len(tournament.teams)
        meetings = {}
        for stage in self.contest.predicted:
            sides = self.expectation.worlds.sides(tournament.knockout[stage].deciders)
            home, away = sides.reshape(2, -1).astype(np.int16)
            counts = np.bincount(home * size + away, minlength=size * size).reshape(size, size)
            meetings[stage] = counts + counts.T
        return meetings
