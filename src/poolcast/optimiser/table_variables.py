"""An entry's tables in the integer programme: a small group by its whole orders, a large one place by place."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Floats
from poolcast.contest.expected_points import ExpectedPoints
from poolcast.contest.keys import PODIUM_KEYS, PlaceKey, ReachKey
from poolcast.contest.picks import Entry, Picks
from poolcast.contest.questions.group_order import GroupOrder
from poolcast.files.errors import InputError
from poolcast.formats.tables import THIRD_IN_GROUP
from poolcast.optimiser.group_plans import LARGEST_BY_ORDERS, GroupPlans
from poolcast.optimiser.programme import NO_LEGAL_ENTRY, ByTeam, Programme, Sum, total

_WHOLE_ORDERS_WEIGHED = 200
_IMPOSSIBLE = -1e12
_WORTH_OF_A_PIN = 1e6


class _Option(NamedTuple):
    picks: Picks
    chosen: Sum


class TableVariables:
    def __init__(self, programme: Programme, expectation: ExpectedPoints, fixed: Picks) -> None:
        self.programme = programme
        self.expectation = expectation
        self.contest = contest = expectation.contest
        self.fixed = fixed
        self.in_row: dict[int, ByTeam] = defaultdict(lambda: defaultdict(dict))
        self.third_goes_on: ByTeam = defaultdict(dict)
        self._options: list[_Option] = []
        self._feed_the_bracket = contest.bracket is not None and contest.bracket.follows_groups
        self._thirds = contest.tournament.thirds if self._feed_the_bracket else None
        fields = filter(None, map(contest.form_field, contest.tables.row_keys))
        if self._feed_the_bracket or any(form_field.is_open for form_field in fields):
            self._add_groups()

    def _add_groups(self) -> None:
        by_orders = []
        for group, members in self.contest.tournament.groups.items():
            if len(members) <= LARGEST_BY_ORDERS or self.contest.tables.from_scores:
                by_orders.append(GroupPlans(self.expectation, group, self.fixed))
            else:
                self._add_places(group, members)
        cut = self._likely_cut(by_orders) if self._thirds and self.contest.tables.from_scores else None
        for plans in by_orders:
            self._add_orders(plans, cut)
        if cut is not None or not all(plans.is_exact for plans in by_orders):
            self.programme.is_exact = False
        if self._thirds:
            self.programme.exactly(total(self.third_goes_on.values()), self._thirds.advance)

    def _add_orders(self, plans: GroupPlans, cut: int | None) -> None:
        choices = []
        for advances in (False, True) if self._thirds else (False,):
            for plan in plans.best_by_order(advances, cut).values():
                chosen = self.programme.choice(plans.worth(plan, advances))
                choices.append(chosen)
                self._options.append(
                    _Option(plan.scores | dict(zip(plans.keys, plan.order, strict=True)), chosen)
                )
                for row, team in zip(plans.members, plan.order, strict=True):
                    self.in_row[row][team] |= chosen
                if advances:
                    self.third_goes_on[plan.order[THIRD_IN_GROUP]] |= chosen
        self.programme.exactly(total(choices), 1)

    def _add_places(self, group: str, members: range) -> None:
        programme = self.programme
        worth_of = self.expectation.worth_of
        keys = [key for key in self.contest.tables.keys_of[group] if self.contest.form_field(key)]
        for key in keys:
            there = self.in_row[members[key.place]]
            for team in members:
                there[team] = programme.choice(worth_of({key: team}))
                self._options.append(_Option({key: team}, there[team]))
            programme.exactly(total(there.values()), 1)
            if key in self.fixed:
                programme.exactly(there[self.fixed[key]], 1)
        for team in members:
            programme.at_most(total(self.in_row[members[key.place]][team] for key in keys), 1)
            if self._thirds:
                alone: Picks = {keys[THIRD_IN_GROUP]: team}
                sent_on = Entry("", alone | {self.contest.context.require_bracket().first_round: (team,)}, {})
                gain = self.expectation.worth(sent_on, alone) - worth_of(alone)
                self.third_goes_on[team] = programme.choice(gain)
                programme.at_most(
                    total([self.third_goes_on[team]], [self.in_row[members[THIRD_IN_GROUP]][team]]), 0
                )
        self._add_whole_orders(keys, members)

    def _add_whole_orders(self, keys: list[PlaceKey], members: range) -> None:
        """The bonus for having every place right, for the orders that come up most."""
        if not any(
            isinstance(question, GroupOrder) and question.terms.all_correct
            for question in self.contest.questions
        ):
            return
        top = self.expectation.worlds.order[members.start : members.start + len(keys)]  # [place, world]
        orders, counts = np.unique(top.T, axis=0, return_counts=True)
        if len(orders) > _WHOLE_ORDERS_WEIGHED:
            self.programme.is_exact = False
        for order in orders[np.argsort(-counts, kind="stable")[:_WHOLE_ORDERS_WEIGHED]].tolist():
            picks: Picks = dict(zip(keys, order, strict=True))
            apart = sum(self.expectation.worth_of({key: team}) for key, team in picks.items())
            chosen = self.programme.choice(self.expectation.worth_of(picks) - apart, whole=False)
            for row, team in zip(members, order, strict=False):
                self.programme.at_most(total([chosen], [self.in_row[row][team]]), 0)

    def _likely_cut(self, groups: list[GroupPlans]) -> int:
        """The merit that a third needs to advance, under which the groups and the first round are worth most."""
        assert self._thirds
        bracket = self.contest.context.require_bracket()
        fixed = self.fixed
        wanted = {team for key, pick in fixed.items() if isinstance(key, ReachKey) for team in pick}
        wanted |= {fixed[key] for key in PODIUM_KEYS if key in fixed}
        through = [
            self.expectation.worth_of({bracket.first_round: (team,)})
            + (_WORTH_OF_A_PIN if team in wanted else 0)
            for team in range(len(self.contest.tournament.teams))
        ]
        cuts = np.unique([plan.third_merit for group in groups for plan in group.plans])
        if not cuts.size:
            raise InputError(*NO_LEGAL_ENTRY)

        def best_by_cut(group: GroupPlans, advances: bool) -> Floats:
            """[cut]"""
            going = [row - group.members.start for row in bracket.qualifying_rows if row in group.members]
            going += [THIRD_IN_GROUP] if advances else []
            orders = {plan.order for plan in group.plans}
            going_on = {order: sum(through[order[place]] for place in going) for order in orders}
            worth = np.array([group.worth(plan, advances) + going_on[plan.order] for plan in group.plans])
            merits = np.array([plan.third_merit for plan in group.plans])
            by_merit = np.full(len(cuts), _IMPOSSIBLE)
            np.maximum.at(by_merit, np.searchsorted(cuts, merits), worth)
            if advances:  # The best at each cut or above; otherwise, the best below it.
                return np.maximum.accumulate(by_merit[::-1])[::-1]
            return np.append(_IMPOSSIBLE, np.maximum.accumulate(by_merit[:-1]))

        staying, advancing = (np.array([best_by_cut(group, on) for group in groups]) for on in (False, True))
        gains = np.sort(advancing - staying, axis=0)[-self._thirds.advance :]  # [group, cut]
        return int(cuts[(staying.sum(axis=0) + gains.sum(axis=0)).argmax()])

    def picks(self) -> Picks:
        """Once the programme is solved."""
        return {
            key: pick
            for option in self._options
            if self.programme.holds(option.chosen)
            for key, pick in option.picks.items()
        }
