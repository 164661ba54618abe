"""The ways to fill in one group: each order with its worth, and the best scores that lead to it."""

from dataclasses import dataclass
from itertools import permutations

import numpy as np

from poolcast.arrays import Ints
from poolcast.contest.expected_points import ExpectedPoints
from poolcast.contest.keys import Key, ReachKey
from poolcast.contest.outcomes import outcome_of
from poolcast.contest.picks import Entry, Pick, Picks
from poolcast.formats.loading import MAX_TEAMS
from poolcast.optimiser.single_picks import ranked_items

Order = tuple[int, ...]
_MOST_COMBINATIONS = 120_000


@dataclass(frozen=True)
class Plan:
    order: Order
    worth: float
    scores: Picks
    third_merit: int = 0
    """How its third compares with other groups' thirds; no two groups share a value."""


class GroupPlans:
    def __init__(self, expectation: ExpectedPoints, group: str, fixed: Picks) -> None:
        self.expectation, self.contest, self.group, self.fixed = (
            expectation,
            expectation.contest,
            group,
            fixed,
        )
        self.members = self.contest.tournament.groups[group]
        self.keys = self.contest.tables.row_keys[self.members.start : self.members.stop]
        self.is_exact = True
        self._order_worths: dict[tuple[Order, bool], float] = {}
        plans = (
            self._from_scores()
            if self.contest.tables.from_scores
            else [Plan(own, 0, {}) for own in permutations(self.members)]
        )
        self.plans = [
            plan
            for plan in plans
            if all(fixed.get(key, team) == team for key, team in zip(self.keys, plan.order, strict=True))
        ]

    def worth(self, plan: Plan, third_advances: bool) -> float:
        if (plan.order, third_advances) not in self._order_worths:
            picks: Picks = dict(zip(self.keys, plan.order, strict=True))
            picks[ReachKey(self.contest.tournament.rounds[0])] = plan.order[2:3] * third_advances
            self._order_worths[plan.order, third_advances] = self.expectation.worth(
                Entry("", picks, {}), self.keys
            )
        return plan.worth + self._order_worths[plan.order, third_advances]

    def best_by_order(self, third_advances: bool, cut: int | None) -> dict[Order, Plan]:
        """With a `cut`, only thirds of at least that merit advance."""
        fitting = (plan for plan in self.plans if cut is None or (plan.third_merit >= cut) == third_advances)
        return {plan.order: plan for plan in sorted(fitting, key=lambda plan: plan.worth)}

    def _choices(self, index: int, key: Key, each: int) -> list[tuple[float, Pick]]:
        """The best few scores for a match, among them a win, a draw and a loss."""
        form_field, result = self.contest.form_field(key), self.contest.tournament.fixtures[index].result
        if key in self.fixed or result or not form_field:
            return [(0, self.fixed.get(key) or (result.goals_90 if result else (0, 0)))]
        ranked = ranked_items(self.expectation, form_field)
        self.is_exact &= len(ranked) <= each
        best_of_outcome = {outcome_of(score): score for _, score in reversed(ranked)}
        return sorted(ranked, key=lambda pair: pair[1] not in best_of_outcome.values())[:each]

    def _from_scores(self) -> list[Plan]:
        tournament, tables = self.contest.tournament, self.contest.tables
        matches = [index for index, match in enumerate(tournament.fixtures) if match.group == self.group]
        each = max(int(_MOST_COMBINATIONS ** (1 / len(matches))), 3)
        choices = [self._choices(index, tables.score_keys[index], each) for index in matches]
        sizes = [len(own) for own in choices]
        if np.prod(sizes, dtype=float) <= _MOST_COMBINATIONS:
            chosen = np.indices(sizes, np.int8).reshape(len(sizes), -1)
        else:  # A big group: a sample that favours each match's best scores.
            draws = np.random.default_rng(0).geometric(0.55, (len(sizes), _MOST_COMBINATIONS)) - 1
            chosen = draws % np.array(sizes)[:, None]
        goals, worth = np.zeros((2, matches[-1] + 1, chosen.shape[1]), np.int8), np.zeros(chosen.shape[1])
        for index, own, which in zip(matches, choices, chosen, strict=True):
            goals[:, index] = np.array([score for _, score in own], np.int8).T.take(which, axis=1)
            worth += np.array([points for points, _ in own]).take(which)
        ranking, record = tables.stage.rank((self.group,), goals)
        places = ranking.places()
        merits = self._third_merits(places, record)
        kinds = merits * 50_000 + np.ravel_multi_index(tuple(places), (len(places),) * len(places))
        best_first = np.argsort(-worth, kind="stable")
        return [
            Plan(
                tuple((self.members.start + np.argsort(places[:, column])).tolist()),
                float(worth[column]),
                {
                    tables.score_keys[index]: own[n][1]
                    for index, own, n in zip(matches, choices, chosen[:, column].tolist(), strict=True)
                },
                int(merits[column]),
            )
            for column in best_first[np.unique(kinds[best_first], return_index=True)[1]].tolist()
        ]

    def _third_merits(self, places: Ints, record: dict[str, Ints]) -> Ints:
        tournament = self.contest.tournament
        merits = np.zeros(places.shape[1], np.int64)
        if not tournament.thirds or self.contest.context.require_bracket().start != "own":
            return merits
        for criterion in dict.fromkeys(("points", *tournament.thirds.tie_breaks)):
            if criterion not in record:
                break
            merits = merits * 256 + 128 + (record[criterion] * (places == 2)).sum(axis=0)
        stage = self.contest.tables.stage
        if "alphabet" in stage.criteria:
            thirds = self.members.start + (places == 2).argmax(axis=0)
            return np.asarray(merits * MAX_TEAMS + stage.alphabet[thirds, 0])
        return merits * MAX_TEAMS - list(tournament.groups).index(self.group)
