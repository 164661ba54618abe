"""Who picks which team: Poolcast's plan, people as they are, and the rulebook for a missed pick."""

from collections.abc import Collection, Sequence
from functools import cached_property
from math import log

import numpy as np

from poolcast.arrays import Floats
from poolcast.contest.keys import Team
from poolcast.contest.people import People
from poolcast.contest.picks import Picks
from poolcast.contest.questions.survivor.planner import Planner
from poolcast.contest.questions.survivor.rounds import Round
from poolcast.contest.questions.survivor.run import NO_TEAM, UsedTeams, is_safe
from poolcast.contest.questions.survivor.terms import SurvivorTerms
from poolcast.files.text import fold
from poolcast.forecast.forecast import CHOOSING
from poolcast.formats.actual import Actual

_WORLDS = 16384
_LEAST_CHANCE = 1e-4
# No real pool shows this, so it is assumed: a team's popularity goes by this power of its chance to win.
_HERDING = 7
# Minus the log of the chance of winning every round. Past this, about one run in 700 is still going.
_HOPELESS, _HOPELESS_PER_LIFE = 4, 2.5


class Chooser:
    def __init__(self, terms: SurvivorTerms, rounds: Sequence[Round]) -> None:
        self._terms = terms
        self._rounds = rounds
        self._context = rounds[0].context
        self._teams = range(len(self._context.tournament.teams))
        self._default_orders: dict[Round, list[Team]] = {}

    @cached_property
    def _chances(self) -> dict[Round, Floats]:
        """[team]: of a win."""
        forecast = self._context.forecast
        worlds = forecast.simulator(CHOOSING).worlds(min(_WORLDS, forecast.settings.runs))
        chances = {round_: np.zeros(len(self._teams)) for round_ in self._rounds}
        for round_, by_team in chances.items():
            for team in round_.teams:
                by_team[team] = np.count_nonzero(round_.wins(team).values(worlds)) / len(worlds)
        return chances

    def plan(self, fixed: Picks, lives: int) -> Picks:
        """For every open round, around the `fixed` picks."""
        used = UsedTeams(self._terms)
        planned = dict[Round, Team]()
        picks: Picks = {}
        for number, round_ in enumerate(self._rounds):
            team = fixed.get(round_.key)
            if round_.is_open:
                left = used.left_for(round_)
                if team is None and planned.get(round_) not in left:
                    planned = self._until_teams_run_out(self._rounds[number:], used, fixed, lives)
                    team = planned[round_]
                    if team not in left:
                        team = max(sorted(left), key=self._chances[round_].__getitem__)
                team = picks[round_.key] = planned[round_] if team is None else team
            if team is not None:
                used.add(round_, team)
        return picks

    def _until_teams_run_out(
        self, rounds: Sequence[Round], used: UsedTeams, fixed: Picks, lives: int
    ) -> dict[Round, Team]:
        spent = set() if rounds[0].teams <= used.teams else used.teams
        rounds = [round_ for round_ in rounds if round_.is_open][: len(self._teams) - len(spent)]
        reserved = {fixed.get(round_.key) for round_ in rounds}
        allowed = np.zeros((len(rounds), len(self._teams)), bool)
        for row, round_ in zip(allowed, rounds, strict=True):
            row[[fixed[round_.key]] if round_.key in fixed else list(round_.teams - spent - reserved)] = True
        terms = self._terms
        safe = np.array([is_safe(round_, terms) for round_ in rounds])
        chances = np.array([self._chances[round_] for round_ in rounds])
        points = np.where(safe, terms.group_win or 0.0, terms.points)
        return dict(zip(rounds, Planner(chances, allowed, points, safe, lives).best(), strict=True))

    def typical(self, rounds: Collection[Round], people: People, entries: Sequence[Picks]) -> list[Picks]:
        """People take one of the round's favourites that they have left, with no thought for later."""
        orders = {round_: self._preferences(round_, people) for round_ in rounds}
        return [
            self._one_persons(picks, {round_: order[person] for round_, order in orders.items()})
            for person, picks in enumerate(entries)
        ]

    def _preferences(self, round_: Round, people: People) -> list[list[Team]]:
        """[person]: the teams, the best liked first."""
        chances = np.tile(self._chances[round_], (len(people), 1))  # [person, team]
        actual = self._context.actual
        # They picked without knowing the result.
        if played := [index for index in round_.fixtures if actual.tournament.fixtures[index].result]:
            matches = [actual.pairings[index] for index in played]
            outcomes = people.chances(matches)
            chances[:, [match.first for match in matches]] = outcomes[..., 0]
            chances[:, [match.second for match in matches]] = outcomes[..., 2]
        appeal = _HERDING * np.log(np.maximum(chances, _LEAST_CHANCE)) + people.rng.gumbel(size=chances.shape)
        return list(np.argsort(-appeal, axis=1).tolist())

    def _one_persons(self, known: Picks, preferences: dict[Round, list[Team]]) -> Picks:
        """Rounds that the run has next to no chance of reaching are left empty, which saves most of the work."""
        terms = self._terms
        used = UsedTeams(self._terms)
        reserved = {known.get(round_.key) for round_ in self._rounds if round_.is_open}
        picks: Picks = {}
        risk = 0.0
        for round_ in self._rounds:
            team = known.get(round_.key)
            if team is None and round_ in preferences:
                left = used.left_for(round_)
                free = left - reserved or left
                team = picks[round_.key] = next(team for team in preferences[round_] if team in free)
            if team is not None:
                used.add(round_, team)
                reserved.discard(team)
            if round_.key in picks and round_.is_open and not is_safe(round_, terms):
                risk -= log(max(self._chances[round_].item(picks[round_.key]), _LEAST_CHANCE))
                if risk > _HOPELESS + _HOPELESS_PER_LIFE * terms.lives:
                    break
        return picks

    def default(self, round_: Round, left: Collection[Team]) -> Team:
        if self._terms.missing == "loses":
            return NO_TEAM
        if round_ not in self._default_orders:
            self._default_orders[round_] = self._default_order(round_)
        return next(team for team in self._default_orders[round_] if team in left)

    def _default_order(self, round_: Round) -> list[Team]:
        """Before any match is played, the table is in alphabetical order too."""
        tournament = self._context.tournament
        order = sorted(round_.teams, key=lambda team: fold(tournament.teams[team]))
        if self._terms.missing == "highest_placed" and tournament.groups:
            fixtures = (tournament.fixtures[index] for index in round_.fixtures)
            first_day = min((fixture.date for fixture in fixtures if fixture.date), default=None)
            then = Actual.on(tournament, first_day)
            if then.tournament.started:
                order.sort(key=lambda team: (then.tables.places[team, 0], -then.world.points[team, 0]))
        return order
