"""How strongly a pool's people crowd on the favourites, as far as their picks so far tell."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from poolcast.arrays import Floats
from poolcast.contest.picks import Picks
from poolcast.contest.questions.survivor.rounds import Round
from poolcast.contest.questions.survivor.run import Run, Runs, UsedTeams
from poolcast.ratings.models import outcome_chances

# A team's popularity goes by a power of its chance to win. No real pool's picks were at hand, so this is assumed.
POWERS = np.linspace(3, 9, 13)


class Herding:
    """Every power is as likely as any other, until closed picks speak for some."""

    def __init__(self, runs: Runs) -> None:
        self._runs = runs
        self._weights = cache(self._weigh)
        self._log_chances = cache(_log_chances)

    def drawn(self, known: Sequence[Picks], rng: np.random.Generator) -> float:
        return float(rng.choice(POWERS, p=self._weights(tuple(map(self._runs.of, known)))))

    def _weigh(self, runs: tuple[Run, ...]) -> Floats:
        """[power]"""
        evidence = sum(map(self._log_likelihood, runs), np.zeros(len(POWERS)))
        return np.asarray(np.exp(evidence - np.logaddexp.reduce(evidence)))

    def _log_likelihood(self, run: Run) -> Floats:
        """[power]"""
        evidence = np.zeros(len(POWERS))
        used = UsedTeams(self._runs.terms)
        for round_, step in run.steps.items():
            left = used.left_for(round_)
            if round_.in_table and not round_.is_open and step.pick in left:
                log_chances = self._log_chances(round_)
                appeal = np.outer(POWERS, [log_chances[team] for team in left])  # [power, team]
                evidence += POWERS * log_chances[step.pick] - np.logaddexp.reduce(appeal, axis=1)
            used.add(round_, step.pick)
        return evidence


def _log_chances(round_: Round) -> dict[int, float]:
    """Of each team's win, as if its match were still to be played."""
    context = round_.context
    by_team: dict[int, float] = {}
    for index in round_.fixtures:
        home, away = context.actual.require_pairing(index)
        home_wins, _, away_wins = np.log(outcome_chances(context.forecast.match_grid(index))).tolist()
        by_team |= {home: home_wins, away: away_wins}
    return by_team
