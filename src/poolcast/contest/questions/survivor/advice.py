"""Poolcast's own picks: for the longest run, or to outlast the rivals."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np

from poolcast.contest.keys import Team
from poolcast.contest.picks import Picks
from poolcast.contest.questions.elimination import Rivalry
from poolcast.contest.questions.survivor.keys import FAVOURITE
from poolcast.contest.questions.survivor.outlasting import Outlasting
from poolcast.contest.questions.survivor.planner import Planner
from poolcast.contest.questions.survivor.prospects import Prospects
from poolcast.contest.questions.survivor.rounds import Round
from poolcast.contest.questions.survivor.run import Runs, UsedTeams, is_safe
from poolcast.files.values import Score

_PLANNED_ANEW = 3


class Adviser:
    def __init__(self, runs: Runs, prospects: Prospects) -> None:
        self._runs = runs
        self._terms = runs.terms
        self._rounds = runs.rounds
        self._prospects = prospects
        self._team_count = len(runs.rounds[0].context.tournament.teams)

    def _best_of(self, round_: Round, teams: Collection[Team]) -> int:
        return self._prospects.better_pick[round_][
            max(sorted(teams), key=self._prospects.by_team[round_].__getitem__)
        ]

    def plan(self, fixed: Picks) -> Picks:
        """For every open round, around the `fixed` picks."""
        used = UsedTeams(self._terms)
        planned = dict[Round, Team]()
        picks: Picks = {}
        rounds = self._rounds[self._runs.of(fixed).start :]
        for number, round_ in enumerate(rounds):
            pick = fixed.get(round_.key)
            if round_.awaits_pairings and pick is None:
                pick = FAVOURITE
            elif round_.is_open and pick is None:
                left = used.left_for(round_)
                if planned.get(round_) not in left:
                    planned = self._until_teams_run_out(rounds[number:], used, fixed)
                pick = self._best_of(round_, left & {planned[round_]} or left)
            if round_.is_open:
                picks[round_.key] = pick
            if pick is not None:
                used.add(round_, pick)
        return picks

    def _until_teams_run_out(
        self, rounds: Sequence[Round], used: UsedTeams, fixed: Picks
    ) -> dict[Round, Team]:
        spent = set() if rounds[0].teams <= used.teams else used.teams
        rounds = [round_ for round_ in rounds if round_.is_open][: self._team_count - len(spent)]
        named = (round_ for round_ in rounds if fixed.get(round_.key, FAVOURITE) != FAVOURITE)
        reserved = {round_: round_.team_of(fixed[round_.key]) for round_ in named}
        taken = spent | set(reserved.values())
        allowed = np.zeros((len(rounds), self._team_count), bool)
        for row, round_ in zip(allowed, rounds, strict=True):
            row[[reserved[round_]] if round_ in reserved else list(round_.teams - taken)] = True
        terms = self._terms
        safe = np.array([is_safe(round_, terms) for round_ in rounds])
        chances = np.array([self._prospects.by_team[round_] for round_ in rounds])
        points = np.where(safe, terms.group_win or 0.0, terms.points)
        planner = Planner(chances, allowed, points, safe, self._runs.of(fixed).so_far.lives)
        return dict(zip(rounds, planner.best(), strict=True))

    def pick_to_win(self, fixed: Picks, rivalries: Iterable[Rivalry]) -> Picks:
        """Every team is tried in the longest run's plan, and for the best few the later rounds are planned anew."""
        due = next((round_ for round_ in self._rounds if round_.is_open), None)
        if due is None or due.key in fixed or due.awaits_pairings:
            return {}
        draws = list(rivalries)
        everyone = [fixed, *draws[0].partners, *draws[0].rivals]
        longest = len(self._rounds) - self._runs.start(everyone)
        win_chance = Outlasting(self._runs, self._prospects.worlds, draws, longest).win_chance
        longest_run = fixed | self.plan(fixed)
        swaps = {pick: self._swapped(longest_run, due, pick, fixed) for pick in due.options}
        legal = [pick for pick, picks in swaps.items() if self._repeats(picks) <= self._repeats(longest_run)]
        plans = [longest_run]
        for pick in sorted(legal, key=lambda pick: -win_chance(swaps[pick]))[:_PLANNED_ANEW]:
            if pick != longest_run[due.key]:
                plans.append(fixed | self.plan(fixed | {due.key: pick}))
        return {due.key: max(plans, key=win_chance)[due.key]}

    def _repeats(self, picks: Picks) -> int:
        return sum(step.is_repeat for step in self._runs.of(picks).steps.values())

    def _swapped(self, plan: Picks, due: Round, pick: int, fixed: Picks) -> Picks:
        """A round that loses its team takes the best that is left by then."""
        swapped = plan | {due.key: pick}
        used = UsedTeams(self._terms)
        for round_ in self._rounds[self._runs.of(plan).start :]:
            if round_.key not in swapped:
                continue
            if round_ is not due and round_.key not in fixed and used.is_repeat(round_, swapped[round_.key]):
                swapped[round_.key] = self._best_of(round_, used.left_for(round_))
            used.add(round_, swapped[round_.key])
        return swapped

    def nearest_score(self, scores: Sequence[Score]) -> Score:
        return min(scores, key=lambda score: abs(self._prospects.deciding_scores.T - score).sum())
