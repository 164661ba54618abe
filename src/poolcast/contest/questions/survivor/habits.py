"""The picks that people make, as opposed to the best ones."""

from collections.abc import Callable, Collection, Sequence
from functools import cache, partial
from math import log

import numpy as np

from poolcast.contest.keys import Team
from poolcast.contest.people import People
from poolcast.contest.picks import Picks
from poolcast.contest.questions.survivor.herding import Herding
from poolcast.contest.questions.survivor.keys import FAVOURITE, NO_TEAM, UNSEEN_WIN
from poolcast.contest.questions.survivor.prospects import Prospects
from poolcast.contest.questions.survivor.rounds import Round
from poolcast.contest.questions.survivor.run import Runs, UsedTeams, is_safe
from poolcast.files.values import Score

_LEAST_CHANCE = 1e-4
# Minus the log of the chance of winning every round. Past this, about one run in 700 is still going.
_HOPELESS = 4
_HOPELESS_PER_LIFE = 2.5


class PickingHabits:
    def __init__(self, runs: Runs, prospects: Prospects) -> None:
        self._runs = runs
        self._terms = runs.terms
        self._rounds = runs.rounds
        self._prospects = prospects
        self._herding = Herding(runs)

    def likely_score(self, rng: np.random.Generator) -> Score:
        home, away = self._prospects.deciding_scores[:, rng.integers(len(self._prospects.worlds))].tolist()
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
        """[person]: the teams, the best liked first. Before a round is paired, their ranks as favourites."""
        by_choice = self._prospects.by_rank if round_.awaits_pairings else self._prospects.by_team
        chances = np.tile(by_choice[round_], (len(people), 1))  # [person, team]
        actual = round_.context.actual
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
            round_.team_of(known[round_.key])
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
            elif pick is None and round_ in wanted and round_.awaits_pairings:
                rank = orders(round_)[person][0]
                pick = picks[round_.key] = FAVOURITE - rank
                risk -= log(max(self._prospects.by_rank[round_][rank], _LEAST_CHANCE))
            elif pick is None and round_ in wanted:
                left = used.left_for(round_)
                free = left - reserved or left
                team = next(team for team in orders(round_)[person] if team in free)
                pick = picks[round_.key] = (
                    self._prospects.better_pick[round_][team] if round_.is_open else team
                )
                if round_.is_open and not is_safe(round_, terms):
                    risk -= log(max(self._prospects.by_pick[round_][pick], _LEAST_CHANCE))
            if risk > _HOPELESS + _HOPELESS_PER_LIFE * terms.lives:
                break
            if pick is not None:
                used.add(round_, pick)
                reserved.discard(round_.team_of(pick))
        return picks
