"""Who picks which team: Poolcast's plan, people as they are, and the rulebook for a missed pick."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache, cached_property, partial
from math import log

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.contest.keys import Team
from poolcast.contest.people import People
from poolcast.contest.picks import Picks
from poolcast.contest.questions.elimination import Rivalry
from poolcast.contest.questions.survivor.herding import Herding
from poolcast.contest.questions.survivor.keys import NO_TEAM, UNSEEN_WIN
from poolcast.contest.questions.survivor.outlasting import Outlasting
from poolcast.contest.questions.survivor.planner import Planner
from poolcast.contest.questions.survivor.rounds import Round
from poolcast.contest.questions.survivor.run import Runs, UsedTeams, is_safe
from poolcast.files.text import fold
from poolcast.files.values import Score
from poolcast.forecast.forecast import CHOOSING
from poolcast.formats.actual import Actual
from poolcast.formats.worlds import Worlds

_WORLDS = 16384
_LEAST_CHANCE = 1e-4
_PLANNED_ANEW = 3
# Minus the log of the chance of winning every round. Past this, about one run in 700 is still going.
_HOPELESS, _HOPELESS_PER_LIFE = 4, 2.5


class Chooser:
    def __init__(self, runs: Runs) -> None:
        self._runs = runs
        self._terms = runs.terms
        self._rounds = runs.rounds
        self._context = runs.rounds[0].context
        self._teams = range(len(self._context.tournament.teams))
        self._herding = Herding(runs)
        self._default_orders: dict[Round, list[Team]] = {}

    @cached_property
    def _worlds(self) -> Worlds:
        forecast = self._context.forecast
        return forecast.simulator(CHOOSING).worlds(min(_WORLDS, forecast.settings.runs))

    @cached_property
    def _chance_of(self) -> dict[Round, dict[int, float]]:
        """Of a win, by pick."""
        worlds = self._worlds
        return {
            round_: {
                pick: np.count_nonzero(round_.wins(pick).values(worlds)) / len(worlds)
                for pick in round_.options
            }
            for round_ in self._rounds
        }

    @cached_property
    def _better_match(self) -> dict[Round, dict[Team, int]]:
        """The pick to make for each team, which may play twice."""
        return {
            round_: {round_.club(pick): pick for pick in sorted(chance_of, key=chance_of.__getitem__)}
            for round_, chance_of in self._chance_of.items()
        }

    @cached_property
    def _chances(self) -> dict[Round, Floats]:
        """[team]: of a win."""
        return {
            round_: np.array([self._chance_of[round_].get(picks.get(team, team), 0) for team in self._teams])
            for round_, picks in self._better_match.items()
        }

    # Poolcast's picks

    def _best_of(self, round_: Round, teams: Collection[Team]) -> int:
        return self._better_match[round_][max(sorted(teams), key=self._chances[round_].__getitem__)]

    def plan(self, fixed: Picks) -> Picks:
        """For every open round, around the `fixed` picks."""
        used = UsedTeams(self._terms)
        planned = dict[Round, Team]()
        picks: Picks = {}
        rounds = self._rounds[self._runs.of(fixed).start :]
        for number, round_ in enumerate(rounds):
            pick = fixed.get(round_.key)
            if round_.is_open and pick is None:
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
        rounds = [round_ for round_ in rounds if round_.is_open][: len(self._teams) - len(spent)]
        reserved = {round_: round_.club(fixed[round_.key]) for round_ in rounds if round_.key in fixed}
        taken = spent | set(reserved.values())
        allowed = np.zeros((len(rounds), len(self._teams)), bool)
        for row, round_ in zip(allowed, rounds, strict=True):
            row[[reserved[round_]] if round_ in reserved else list(round_.teams - taken)] = True
        terms = self._terms
        safe = np.array([is_safe(round_, terms) for round_ in rounds])
        chances = np.array([self._chances[round_] for round_ in rounds])
        points = np.where(safe, terms.group_win or 0.0, terms.points)
        planner = Planner(chances, allowed, points, safe, self._runs.of(fixed).so_far.lives)
        return dict(zip(rounds, planner.best(), strict=True))

    def pick_to_win(self, fixed: Picks, rivalries: Iterable[Rivalry]) -> Picks:
        """Every team is tried in the longest run's plan, and for the best few the later rounds are planned anew."""
        due = next((round_ for round_ in self._rounds if round_.is_open), None)
        if due is None or due.key in fixed:
            return {}
        draws = list(rivalries)
        everyone = [fixed, *draws[0].partners, *draws[0].rivals]
        longest = len(self._rounds) - self._runs.start(everyone)
        win_chance = Outlasting(self._runs, self._worlds, draws, longest).win_chance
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

    @property
    def _deciding_scores(self) -> Ints:
        """[side, world]"""
        return self._worlds.score(self._rounds[-1].last_match, "90")

    def nearest_score(self, scores: Sequence[Score]) -> Score:
        return min(scores, key=lambda score: abs(self._deciding_scores.T - score).sum())

    # People's picks

    def likely_score(self, rng: np.random.Generator) -> Score:
        home, away = self._deciding_scores[:, rng.integers(len(self._worlds))].tolist()
        return max(home, 0), max(away, 0)

    def typical(self, rounds: Collection[Round], people: People, entries: Sequence[Picks]) -> list[Picks]:
        """People take one of the round's favourites that they have left, with no thought for later."""
        orders = cache(
            partial(self._preferences, people=people, herding=self._herding.drawn(people.known, people.rng))
        )
        return [
            {} if self._runs.of(known).ended_in else self._one_persons(known, rounds, orders, person)
            for person, known in enumerate(entries)
        ]

    def _preferences(self, round_: Round, people: People, herding: float) -> list[list[Team]]:
        """[person]: the teams, the best liked first."""
        chances = np.tile(self._chances[round_], (len(people), 1))  # [person, team]
        actual = self._context.actual
        # They picked without knowing the result.
        if played := [index for index in round_.fixtures if actual.tournament.fixtures[index].result]:
            matches = [actual.pairings[index] for index in played]
            outcomes = people.chances(matches)
            chances[:, [match.first for match in matches]] = outcomes[..., 0]
            chances[:, [match.second for match in matches]] = outcomes[..., 2]
        appeal = herding * np.log(np.maximum(chances, _LEAST_CHANCE)) + people.rng.gumbel(size=chances.shape)
        return list(np.argsort(-appeal, axis=1).tolist())

    def _one_persons(
        self,
        known: Picks,
        wanted: Collection[Round],
        orders: Callable[[Round], list[list[Team]]],
        person: int,
    ) -> Picks:
        """Rounds that the run has next to no chance of reaching are left empty, which saves most of the work."""
        terms = self._terms
        used = UsedTeams(terms)
        reserved = {
            round_.club(known[round_.key])
            for round_ in self._rounds
            if round_.is_open and round_.key in known
        }
        picks: Picks = {}
        risk = 0.0
        for round_ in self._rounds[self._runs.of(known).start :]:
            pick = known.get(round_.key)
            if pick == UNSEEN_WIN:
                winners = round_.winners & used.left_for(round_)
                pick = next((team for team in orders(round_)[person] if team in winners), NO_TEAM)
            elif pick is None and round_ in wanted:
                left = used.left_for(round_)
                free = left - reserved or left
                team = next(team for team in orders(round_)[person] if team in free)
                pick = picks[round_.key] = self._better_match[round_][team] if round_.is_open else team
                if round_.is_open and not is_safe(round_, terms):
                    risk -= log(max(self._chance_of[round_][pick], _LEAST_CHANCE))
            if risk > _HOPELESS + _HOPELESS_PER_LIFE * terms.lives:
                break
            if pick is not None:
                used.add(round_, pick)
                reserved.discard(round_.club(pick))
        return picks

    # The rulebook's picks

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
