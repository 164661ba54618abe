"""The ways to fill in one group: each order with its worth, and the best scores that lead to it."""

from dataclasses import dataclass
from itertools import permutations

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.contest.expected_points import ExpectedPoints
from poolcast.contest.outcomes import picked_outcome
from poolcast.contest.picks import Entry, Picks
from poolcast.formats.spec import MAX_TEAMS
from poolcast.formats.tables import THIRD_IN_GROUP
from poolcast.optimiser.best_match import MatchPlan, match_plans

Order = tuple[int, ...]
LARGEST_BY_ORDERS = 6
_MOST_COMBINATIONS = 120_000
_MOST_SAMPLED_SCORES = 2_000_000
_MOST_PLANS_OF_A_LARGE_GROUP = 200


@dataclass(frozen=True)
class GroupPlan:
    order: Order
    worth: float
    scores: Picks
    third_merit: int = 0
    """How its third compares with other groups' thirds; no two groups share a value."""


def _best_of_each(kinds: Ints, worth: Floats) -> Ints:
    """[distinct kind]: the first of its combinations that is worth most. Both are given as [combination]."""
    distinct, kind = np.unique(kinds, return_inverse=True)
    most = np.full(len(distinct), -np.inf)
    np.maximum.at(most, kind, worth)
    best = np.flatnonzero(worth == most[kind])
    _, firsts = np.unique(kind[best], return_index=True)
    return best[firsts]


class GroupPlans:
    def __init__(self, expectation: ExpectedPoints, group: str, fixed: Picks) -> None:
        self.expectation = expectation
        self.contest = expectation.contest
        self.group = group
        self.fixed = fixed
        self.members = self.contest.tournament.groups[group]
        self.keys = self.contest.tables.keys_of[group]
        self.is_exact = True
        self._order_worths: dict[tuple[Order, bool], float] = {}
        if self.contest.tables.from_scores:
            plans = self._from_scores()
        else:
            plans = [GroupPlan(order, 0, {}) for order in permutations(self.members)]
        self.plans = [
            plan
            for plan in plans
            if all(fixed.get(key, team) == team for key, team in zip(self.keys, plan.order, strict=True))
        ]

    def worth(self, plan: GroupPlan, third_advances: bool) -> float:
        if (plan.order, third_advances) not in self._order_worths:
            picks: Picks = dict(zip(self.keys, plan.order, strict=True))
            if third_advances:
                picks[self.contest.context.require_bracket().first_round] = (plan.order[THIRD_IN_GROUP],)
            self._order_worths[plan.order, third_advances] = self.expectation.worth(
                Entry("", picks, {}), self.keys
            )
        return plan.worth + self._order_worths[plan.order, third_advances]

    def best_by_order(self, third_advances: bool, cut: int | None) -> dict[Order, GroupPlan]:
        """With a `cut`, only thirds of at least that merit advance."""
        fitting = (plan for plan in self.plans if cut is None or (plan.third_merit >= cut) == third_advances)
        return {plan.order: plan for plan in sorted(fitting, key=lambda plan: plan.worth)}

    def _choices(self, index: int, most: int) -> list[MatchPlan]:
        """The best few scores for a match, among them a win, a draw and a loss."""
        contest = self.contest
        key = self.contest.tables.score_keys[index]
        fixture = contest.tournament.fixtures[index]
        if key in self.fixed or fixture.is_over:
            real = fixture.result.goals_90 if fixture.result else (0, 0)
            return [MatchPlan(0, {key: self.fixed.get(key, real)})]
        keys = dict.fromkeys(question.key_of(key.match) for question in contest.match_questions)
        plans = match_plans(self.expectation, list(filter(None, map(contest.form_field, keys))), self.fixed)
        self.is_exact &= len(plans) <= most
        best_of_outcome = {picked_outcome({key: plan.picks[key]}, key): plan for plan in reversed(plans)}
        return sorted(plans, key=lambda plan: plan not in best_of_outcome.values())[:most]

    def _combinations(self, sizes: list[int]) -> Ints:
        """[match, combination]: which of each match's choices."""
        if np.log(sizes).sum() <= np.log(_MOST_COMBINATIONS):
            return np.array(np.meshgrid(*map(np.arange, sizes), indexing="ij"), np.int8).reshape(
                len(sizes), -1
            )
        # A big group: a sample that favours each match's best scores, the more so the more matches there are.
        self.is_exact = False
        count = min(_MOST_COMBINATIONS, _MOST_SAMPLED_SCORES // len(sizes))
        draws = np.random.default_rng(0).geometric(max(0.55, 1 - 8 / len(sizes)), (len(sizes), count)) - 1
        draws[:, 0] = 0
        return np.asarray(draws % np.array(sizes)[:, None])

    def _from_scores(self) -> list[GroupPlan]:
        tournament = self.contest.tournament
        tables = self.contest.tables
        matches = tournament.fixtures_of(self.group)
        most = max(int(_MOST_COMBINATIONS ** (1 / len(matches))), 3)
        choices = [self._choices(index, most) for index in matches]
        varying = [number for number, plans in enumerate(choices) if len(plans) > 1] or [0]
        combinations = self._combinations([len(choices[number]) for number in varying])
        chosen = np.zeros((len(matches), combinations.shape[1]), np.int8)  # [match, combination]
        chosen[varying] = combinations
        goals = np.zeros((2, matches[-1] + 1, chosen.shape[1]), np.int8)  # [side, fixture, combination]
        worth = np.zeros(chosen.shape[1])  # [combination]
        for index, plans, which in zip(matches, choices, chosen, strict=True):
            scores = [plan.picks[tables.score_keys[index]] for plan in plans]
            goals[:, index] = np.array(scores, np.int8).T.take(which, axis=1)
            worth += np.array([plan.worth for plan in plans]).take(which)
        ranking, record = tables.ranker.rank((self.group,), goals)
        places = ranking.places()  # [member, combination]
        merits = self._third_merits(places, record)
        kinds = merits
        for place in places:  # A number that differs wherever the order or the merit does.
            kinds = kinds * (2 * len(places) + 1) + place
        best = _best_of_each(kinds, worth)
        if len(self.members) > LARGEST_BY_ORDERS:
            best = best[np.lexsort([best, -worth[best]])][:_MOST_PLANS_OF_A_LARGE_GROUP]

        def plan_of(column: int, order: list[int]) -> GroupPlan:
            scores: Picks = {}
            for plans, which in zip(choices, chosen[:, column].tolist(), strict=True):
                scores |= plans[which].picks
            return GroupPlan(tuple(order), float(worth[column]), scores, int(merits[column]))

        orders = self.members.start + np.argsort(places[:, best].T)  # [plan, place]
        return list(map(plan_of, best.tolist(), orders.tolist()))

    def _third_merits(self, places: Ints, record: dict[str, Ints]) -> Ints:
        """[combination]"""
        tournament = self.contest.tournament
        bracket = self.contest.bracket
        merits = np.zeros(places.shape[1], np.int64)
        if not (tournament.thirds and bracket and bracket.follows_groups):
            return merits
        is_third = places == THIRD_IN_GROUP
        for criterion in dict.fromkeys(("points", *tournament.thirds.tie_breaks)):
            if criterion not in record:
                break
            merits = merits * 256 + 128 + (record[criterion] * is_third).sum(axis=0)
        ranker = self.contest.tables.ranker
        if "alphabet" in ranker.criteria:
            thirds = self.members.start + is_third.argmax(axis=0)
            return np.asarray(merits * MAX_TEAMS + ranker.alphabet[thirds, 0])
        return merits * MAX_TEAMS - list(tournament.groups).index(self.group)
