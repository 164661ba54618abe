"""Group orders, rounds, podium and predicted pairings, chosen together in one integer programme."""

from collections import defaultdict
from functools import cached_property

import numpy as np

from poolcast.contest.expected_points import ExpectedPoints
from poolcast.contest.keys import (
    CHAMPION,
    FOURTH,
    PODIUM_KEYS,
    RUNNER_UP,
    THIRD,
    Key,
    MatchKey,
    ReachKey,
)
from poolcast.contest.outcomes import FIRST_WINS, SECOND_WINS, picked_outcome
from poolcast.contest.picks import Pick, Picks
from poolcast.files.errors import InputError
from poolcast.formats.structure import Pairing, Slot
from poolcast.optimiser.group_plans import GroupPlans, Plan
from poolcast.optimiser.programme import Programme, Sum, total
from poolcast.optimiser.single_picks import ranked_items

ByTeam = dict[int, Sum]
_PAIRINGS_A_MATCH = 32


class TiePicks:
    """The best pick on a predicted knockout match, given who is to win it."""

    def __init__(self, expectation: ExpectedPoints, fixed: Picks) -> None:
        self.expectation, self.contest, self.fixed = expectation, expectation.contest, fixed
        self._ranked: dict[tuple[Key, int | None], list[tuple[float, Pick]]] = {}

    def best(self, match: int, home: int, away: int, winner: int) -> tuple[float, Picks] | None:
        """None if a fixed pick has the other team win."""
        stage = self.contest.tournament.fixtures[match].stage
        asker = self.contest.predicted[stage]
        key = asker.key_of(Pairing(stage, home, away).tie)
        first, seat = key.match.first, None
        if asker.pairing == "slots":
            seat = self.contest.context.require_bracket().seat(match, 0 if first == home else 1)
        if (key, seat) not in self._ranked:
            form_field = asker.form_field(key)
            seats = {} if seat is None else {(stage, first): seat}
            assert form_field
            self._ranked[key, seat] = (
                [(self.expectation.worth_of({key: self.fixed[key]}, seats), self.fixed[key])]
                if key in self.fixed
                else ranked_items(self.expectation, form_field, seats=seats)
            )
        losing = SECOND_WINS if winner == first else FIRST_WINS
        for worth, pick in self._ranked[key, seat]:
            if picked_outcome({key: pick}, key) != losing:
                return worth, {key: pick}
        return None

    @cached_property
    def meetings(self) -> dict[str, np.ndarray]:
        """By stage, how often each two teams meet."""
        tournament, teams = self.contest.tournament, self.expectation.worlds.teams
        size, meetings = len(tournament.teams), {}
        for stage in self.contest.predicted:
            home, away = teams[:, tournament.by_stage[stage]].reshape(2, -1).astype(np.int16)
            counts = np.bincount(home * size + away, minlength=size * size).reshape(size, size)
            meetings[stage] = counts + counts.T
        return meetings


class BracketProgramme:
    """`cut` is the merit that a third needs to advance, where tables follow from scores."""

    def __init__(
        self,
        expectation: ExpectedPoints,
        groups: list[GroupPlans],
        ties: TiePicks,
        fixed: Picks,
        cut: int | None,
    ) -> None:
        self.expectation, self.contest, self.ties, self.fixed = expectation, expectation.contest, ties, fixed
        self.bracket, self.tournament = self.contest.context.require_bracket(), self.contest.tournament
        self.programme, self.all_pairings = Programme(), True
        self.teams = range(len(self.tournament.teams))
        self.named: dict[Key, ByTeam] = {}
        """For a reach or podium key, whether it names each team."""
        self.options: list[tuple[GroupPlans, Plan, bool, Sum]] = []
        self._in_row: dict[int, ByTeam] = defaultdict(lambda: defaultdict(dict))
        self._third_on: ByTeam = defaultdict(dict)
        self._add_groups(groups, cut)
        if self.bracket.kind == "legal":
            self._add_matches()
        else:
            self._add_rounds()
        for key, named in self.named.items():
            for team in (
                fixed.get(key, ()) if isinstance(key, ReachKey) else [fixed[key]] if key in fixed else ()
            ):
                self.programme.exactly(named.get(team, {}), 1)
            if key in PODIUM_KEYS:
                for team, chosen in named.items():
                    self.programme.reward(chosen, expectation.worth_of({key: team}))
        self.programme.solve()

    def _add_groups(self, groups: list[GroupPlans], cut: int | None) -> None:
        thirds = self.tournament.thirds if self.bracket.start == "own" else None
        for group in groups:
            own = [
                (group, plan, advances, self.programme.choice(group.worth(plan, advances)))
                for advances in ((False, True) if thirds else (False,))
                for plan in group.best_by_order(advances, cut).values()
            ]
            self.programme.exactly(total(chosen for *_, chosen in own), 1)
            for _, plan, advances, chosen in own:
                for row, team in zip(group.members, plan.order, strict=True):
                    self._in_row[row][team] |= chosen
                if advances:
                    self._third_on[plan.order[2]] |= chosen
            self.options += own
        if thirds:
            self.programme.exactly(total(self._third_on.values()), thirds.advance)

    def _add_rounds(self) -> None:
        """Rounds as sets, without regard to who meets whom."""
        programme, bracket = self.programme, self.bracket
        before: ByTeam = {}
        for stage in bracket.rounds:
            key = ReachKey(stage)
            there = self.named[key] = {
                team: programme.choice(self.expectation.worth_of({key: (team,)})) for team in self.teams
            }
            programme.exactly(total(there.values()), bracket.size(stage))
            for team in self.teams:
                if not before and bracket.start == "own":
                    ways = [self._in_row[row][team] for row in bracket.qualifying_rows]
                    programme.exactly(total([there[team]], [*ways, self._third_on[team]]), 0)
                elif bracket.nests(stage):
                    programme.at_most(total([there[team]], [before[team]]), 0)
            before = there
        places = PODIUM_KEYS if "third_place" in self.tournament.by_stage else PODIUM_KEYS[:2]
        for place in places:
            self.named[place] = {team: programme.choice() for team in self.teams}
            programme.exactly(total(self.named[place].values()), 1)
        for team in self.teams:
            on_podium = [self.named[key][team] for key in places]
            programme.at_most(total(on_podium), 1)
            if bracket.kind != "free":
                programme.at_most(total(on_podium[:2], [before[team]]), 0)
                if len(places) > 2:
                    programme.at_most(total(on_podium, [self.named[ReachKey("semi_final")][team]]), 0)

    def _add_matches(self) -> None:
        """One legal bracket: each match has one winner, who is one of its two sides."""
        programme, tournament = self.programme, self.tournament
        thirds = self._allot_thirds()
        self.sides: dict[int, list[ByTeam]] = {}
        self.winners: dict[int, ByTeam] = {}
        self.losers: dict[int, ByTeam] = {}
        self._pinned_ties: dict[Key, Sum] = defaultdict(dict)
        for index in tournament.knockouts:
            match = tournament.fixtures[index]
            sides = self.sides[index] = [
                self._side(index, side, slot, thirds) for side, slot in enumerate(match.sides)
            ]
            playing = {
                team: total(side.get(team, {}) for side in sides) for team in sorted({*sides[0], *sides[1]})
            }
            wins = self.winners[index] = {team: programme.choice() for team in playing}
            self.losers[index] = {team: total([playing[team]], [wins[team]]) for team in playing}
            programme.exactly(total(wins.values()), 1)
            for team in playing:
                programme.at_most(total([wins[team]], [playing[team]]), 0)
            if match.stage != "third_place":
                self._reward_reaching(index, playing)
            if match.stage in self.contest.predicted:
                self._add_pairings(index)
        for stage, keys in (("final", (CHAMPION, RUNNER_UP)), ("third_place", (THIRD, FOURTH))):
            for index in tournament.by_stage.get(stage, ()):
                self.named |= {keys[0]: self.winners[index], keys[1]: self.losers[index]}
        for key in self.fixed:
            asker = self.contest.predicted.get(key.match.stage) if isinstance(key, MatchKey) else None
            if asker and isinstance(key, asker.key_type):
                programme.exactly(self._pinned_ties[key], 1)

    def _side(self, index: int, side: int, slot: Slot, thirds: dict[int, ByTeam]) -> ByTeam:
        if slot.kind in ("winner", "loser"):
            return (self.winners if slot.kind == "winner" else self.losers)[slot.index]
        if self.bracket.start == "own":
            if slot.kind == "third":
                return thirds[slot.index]
            filled = {team: self.programme.choice(whole=False) for team in self._in_row[slot.index]}
            for team, ways in self._in_row[slot.index].items():
                self.programme.exactly(total([filled[team]], [ways]), 0)
            return filled
        certain = self.programme.choice()
        self.programme.exactly(certain, 1)
        return {int(self.contest.actual.world.teams[side, index, 0]): certain}

    def _allot_thirds(self) -> dict[int, ByTeam]:
        """For each group winner who meets a third, which team that is, by the official table."""
        thirds, programme = self.tournament.thirds, self.programme
        if not thirds or self.bracket.start != "own":
            return {}
        rows = [(row, programme.choice(whole=False)) for row in thirds.rows]
        programme.exactly(total(chosen for _, chosen in rows), 1)
        allotted: dict[int, ByTeam] = {winner: {} for winner in thirds.winners}
        for group, members in enumerate(self.tournament.groups.values()):
            for column, winner in enumerate(thirds.winners):
                if ways := [chosen for row, chosen in rows if row[column] == group]:
                    own = {team: programme.choice(whole=False) for team in members}
                    programme.exactly(total(own.values(), ways), 0)
                    allotted[winner] |= own
            for team in members:
                programme.exactly(
                    total((own.get(team, {}) for own in allotted.values()), [self._third_on[team]]), 0
                )
        return allotted

    def _reward_reaching(self, index: int, playing: ByTeam) -> None:
        stage = self.tournament.fixtures[index].stage
        key = ReachKey(stage)
        named = self.named.setdefault(key, {})
        for team, there in playing.items():
            named[team] = total([named.get(team, {}), there])
        for side, filled in enumerate(self.sides[index]):
            seat = 2 * (index - self.tournament.by_stage[stage].start) + side
            for team, there in filled.items():
                self.programme.reward(there, self.expectation.worth_of({key: (team,)}, {(stage, team): seat}))

    def _add_pairings(self, index: int) -> None:
        """A variable for each likely pairing and its winner. Rare pairings are worth next to nothing."""
        stage, (homes, aways) = self.tournament.fixtures[index].stage, self.sides[index]
        asker, meetings = self.contest.predicted[stage], self.ties.meetings[stage]
        pairs = [(home, away) for home in homes for away in aways if home != away]
        pairs.sort(
            key=lambda pair: (asker.key_of(Pairing(stage, *pair).tie) not in self.fixed, -meetings[pair])
        )
        self.all_pairings &= not any(meetings[pair] for pair in pairs[_PAIRINGS_A_MATCH:])
        needs: dict[tuple[int, int], Sum] = defaultdict(dict)
        for home, away in pairs[:_PAIRINGS_A_MATCH]:
            for winner, loser in ((home, away), (away, home)):
                if best := self.ties.best(index, home, away, winner):
                    chosen = self.programme.choice(best[0], whole=False)
                    for role, team in enumerate((home, away, winner, loser)):
                        needs[role, team] |= chosen
                    self._pinned_ties[asker.key_of(Pairing(stage, home, away).tie)] |= chosen
        roles = homes, aways, self.winners[index], self.losers[index]
        for (role, team), chosen in needs.items():
            self.programme.at_most(total([chosen], [roles[role][team]]), 0)

    def chosen_groups(self) -> list[tuple[GroupPlans, Plan, bool]]:
        return [
            (group, plan, advances)
            for group, plan, advances, own in self.options
            if self.programme.holds(own)
        ]

    def picks(self) -> Picks:
        picks: Picks = {}
        for group, plan, _ in self.chosen_groups():
            picks |= plan.scores | dict(zip(group.keys, plan.order, strict=True))
        for key, named in self.named.items():
            teams = [team for team, own in named.items() if self.programme.holds(own)]
            if isinstance(key, ReachKey):
                reached = self.expectation.worlds.reached(key.stage).sum(axis=1)
                picks[key] = tuple(sorted(teams, key=(-reached).__getitem__))
            else:
                picks[key] = teams[0]
        for tie in self.bracket.ties(picks) if self.contest.predicted else ():
            if tie.stage in self.contest.predicted and (
                best := self.ties.best(tie.match, tie.home, tie.away, tie.winner)
            ):
                picks |= best[1]
        return picks


def best_bracket(expectation: ExpectedPoints, fixed: Picks) -> tuple[Picks, bool]:
    """The picks, and whether they are proven best."""
    contest, bracket = expectation.contest, expectation.contest.context.require_bracket()
    groups = [GroupPlans(expectation, group, fixed) for group in contest.tournament.groups]
    ties = TiePicks(expectation, fixed)
    cut = None
    if contest.tables.from_scores and bracket.start == "own" and contest.tournament.thirds:
        cut = _likely_cut(expectation, groups, fixed)
    solved = BracketProgramme(expectation, groups, ties, fixed, cut)
    exact = (
        solved.programme.is_exact
        and solved.all_pairings
        and cut is None
        and all(own.is_exact for own in groups)
    )
    return solved.picks(), exact


def _likely_cut(expectation: ExpectedPoints, groups: list[GroupPlans], fixed: Picks) -> int:
    """The merit for thirds under which the groups and the first round alone are worth most."""
    contest, bracket = expectation.contest, expectation.contest.context.require_bracket()
    assert contest.tournament.thirds
    first_round = ReachKey(bracket.rounds[0])
    wanted = {team for key, pick in fixed.items() if isinstance(key, ReachKey) for team in pick}
    wanted |= {fixed[key] for key in PODIUM_KEYS if key in fixed}
    through = [
        expectation.worth_of({first_round: (team,)}) + 1e6 * (team in wanted)
        for team in range(len(contest.tournament.teams))
    ]
    cuts = np.unique([plan.third_merit for group in groups for plan in group.plans])
    best = np.full((2, len(groups), len(cuts)), -1e12)
    for number, group in enumerate(groups):
        merits = np.array([plan.third_merit for plan in group.plans])
        places = [row - group.members.start for row in bracket.qualifying_rows if row in group.members]
        for advances in (False, True):
            going = [*places, *[2] * advances]
            worth = np.array(
                [
                    group.worth(plan, advances) + sum(through[plan.order[n]] for n in going)
                    for plan in group.plans
                ]
            )
            fits = (merits[:, None] >= cuts) == advances
            best[int(advances), number] = np.where(fits, worth[:, None], -1e12).max(axis=0, initial=-1e12)
    if not cuts.size:
        raise InputError("No legal entry holds all the pinned picks.", "Remove a pin.")
    gains = np.sort(best[1] - best[0], axis=0)[-contest.tournament.thirds.advance :]
    return int(cuts[(best[0].sum(axis=0) + gains.sum(axis=0)).argmax()])
