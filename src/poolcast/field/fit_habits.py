"""Fitting `Habits` to real pools by maximum likelihood."""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_expit, log_softmax, logsumexp

from poolcast.arrays import Floats
from poolcast.contest.contest import Contest
from poolcast.contest.keys import CHAMPION
from poolcast.contest.picks import Picks
from poolcast.field.habits import SCORELINES, SCORES, Habits, crowd_view, reputations
from poolcast.forecast.market import lead_gap
from poolcast.forecast.odds import read_odds
from poolcast.formats.tables import UNKNOWN

_NODES, _NODE_WEIGHTS = np.polynomial.hermite_e.hermegauss(9)


class _Pool:
    def __init__(self, contest: Contest, entries: Sequence[Picks]) -> None:
        self.known, self.view = reputations(contest.forecast), crowd_view(contest, entries)
        seen, keys = self.known + self.view, contest.tables.score_keys
        self.leads = np.array([seen[key.match.first] - seen[key.match.second] for key in keys])
        self.scores = np.array(
            [
                [SCORES.index((min(picks[key][0], 5), min(picks[key][1], 5))) for key in keys]
                for picks in entries
            ]
        )
        self.shown, self.borne_out = _beside_the_market(contest, self.view)
        self.champions = np.bincount([picks[CHAMPION] for picks in entries], minlength=len(seen))
        self.upsets = np.array(
            [
                2 * seen[tie.winner] - seen[tie.home] - seen[tie.away]
                for picks in entries
                for tie in contest.context.require_bracket().ties(picks)
                if tie.winner != UNKNOWN
            ]
        )

    def log_likelihood(self, habits: Habits) -> float:
        boldness = np.exp(habits.boldness_spread * _NODES)[:, None]
        logs = log_softmax(habits.score_logits(boldness * self.leads), axis=-1)
        by_person = logs[:, np.arange(len(self.leads)), self.scores].sum(axis=2)
        scores = logsumexp(by_person, axis=0, b=_NODE_WEIGHTS[:, None] / _NODE_WEIGHTS.sum()).sum()
        own_team = np.arange(len(self.known)) == self.champions.argmax()
        champions = self.champions @ log_softmax(
            habits.champion_slope * self.known + habits.herding * own_team
        )
        return float(scores + champions + log_expit(habits.duel_slope * self.upsets).sum())


def _beside_the_market(contest: Contest, view: Floats) -> Floats:
    """[the crowd's, the market's, match]: the lead that each adds to the model's in the priced group matches."""
    forecast, gaps = contest.forecast, []
    # Each match's last odds, although they were quoted after the picks were made.
    for index, quote in read_odds(forecast.settings.odds, contest.actual, None).matches.items():
        meeting = forecast.meeting(index)
        gap = lead_gap(forecast.model_strengths, meeting, quote.chances)
        gaps.append((view[meeting.home] - view[meeting.away], gap))
    return np.reshape(gaps, (-1, 2)).T


def fit_habits(pools: Sequence[tuple[Contest, Sequence[Picks]]]) -> Habits:
    """Each pool needs every group score and a legal bracket's picks. Without match odds, `knowledge` is 0."""
    read = [_Pool(contest, entries) for contest, entries in pools]
    lines = len(SCORELINES)

    def habits_of(numbers: Floats) -> Habits:
        own = numbers.tolist()
        return Habits(tuple(own[:lines]), tuple(own[lines:-4]), *own[-4:], office_spread=0, knowledge=0)  # type: ignore[misc]

    def loss(numbers: Floats) -> float:
        # A weak prior keeps scorelines that nobody picked possible.
        return float(
            0.02 * numbers[:lines] @ numbers[:lines]
            - sum(pool.log_likelihood(habits_of(numbers)) for pool in read)
        )

    start = np.array([*[0.0] * lines, 1, 1, 0, 0, 0.3, 4, 6, 1])
    fitted = habits_of(minimize(loss, start, method="L-BFGS-B").x.round(3))
    spread = np.sqrt(np.mean([pool.view.var() for pool in read]))
    shown, borne_out = np.hstack([(pool.shown, pool.borne_out) for pool in read])
    return replace(
        fitted,
        boldness_spread=abs(fitted.boldness_spread),
        office_spread=round(float(spread), 3),
        knowledge=round(float(shown @ borne_out / max(shown @ shown, 1e-9)), 3),
    )


def habits_text(habits: Habits) -> str:
    return (
        "{\n" + ",\n".join(f'  "{name}": {json.dumps(own)}' for name, own in asdict(habits).items()) + "\n}\n"
    )
