"""How people pick: a small model, fitted to real pools."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from poolcast.arrays import Floats
from poolcast.contest.contest import Contest
from poolcast.contest.keys import ReachKey
from poolcast.contest.outcomes import picked_outcome
from poolcast.contest.picks import Picks
from poolcast.files.storage import BUNDLED_DATA
from poolcast.forecast.forecast import Forecast

HABITS_FILE = BUNDLED_DATA / "habits.json"
SCORES = [(home, away) for home in range(6) for away in range(6)]
SCORELINES = sorted({(max(score), min(score)) for score in SCORES})
_HOME, _AWAY = np.array(SCORES).T
_SCORELINE = [SCORELINES.index((max(score), min(score))) for score in SCORES]

FEWEST_FOR_A_CROWD_SHIFT = 10


@dataclass(frozen=True)
class Habits:
    popularity: Sequence[float]
    """For each of SCORELINES, its log weight in an even match."""
    pulls: Sequence[float]
    """What a lead adds for the favourite's win and its margin, and its size for a draw and for goals."""
    boldness_spread: float
    """People multiply leads by a factor of their own; this is the deviation of its log."""
    duel_slope: float
    """The log odds of sending one team past another, for each unit of lead."""
    champion_slope: float
    herding: float
    """What being the office's own team adds to a champion's log weight."""
    office_spread: float
    """The deviation of an office's view of a team from the model's."""
    knowledge: float
    """How much of that disagreement is right: the share that bookmakers bear out."""

    def score_logits(self, lead: Floats) -> Floats:
        """[…, score]: log weights of SCORES for matches with these leads as a person sees them."""
        signed, size = lead[..., None], abs(lead)[..., None]
        win, margin, draw, goals = self.pulls
        by_side = win * np.sign(_HOME - _AWAY) + margin * (_HOME - _AWAY)
        by_size = draw * (_HOME == _AWAY) + goals * (_HOME + _AWAY)
        return np.asarray(np.array(self.popularity)[_SCORELINE] + signed * by_side + size * by_size)


@cache
def fitted_habits() -> Habits:
    stored = json.loads(HABITS_FILE.read_text(encoding="utf-8"))
    return Habits(**stored)


def reputations(forecast: Forecast) -> Floats:
    """Strengths on the eve of the tournament, with the hosts' advantage: what pickers are compared with."""
    strengths = forecast.at_opening.model_strengths
    venues = tuple({venue: None for match in forecast.tournament.fixtures for venue in match.venues})
    return strengths.strength + strengths.at(venues)[0]


def duels(contest: Contest, entries: Sequence[Picks]) -> Floats:
    """[a, b]: how often the entries put team a above team b."""
    teams, tables = len(contest.tournament.teams), contest.tables
    wins = np.zeros((teams, teams))
    for picks in entries:
        outcomes = [
            (key, outcome) for key in tables.score_keys if (outcome := picked_outcome(picks, key)) is not None
        ]
        for key, outcome in outcomes:
            wins[key.match.first, key.match.second] += 1 - outcome / 2
            wins[key.match.second, key.match.first] += outcome / 2
        for members in () if outcomes else contest.tournament.groups.values():
            order = [picks[key] for key in tables.row_keys[members.start : members.stop] if key in picks]
            for place, team in enumerate(order):
                wins[team, [other for other in members if other not in order[: place + 1]]] += 1
        before: Sequence[int] = ()
        for stage in contest.tournament.rounds:
            there = picks.get(ReachKey(stage), ())
            if there and (dropped := [team for team in before if team not in there]):
                wins[np.ix_(there, dropped)] += 1 / len(dropped)
            before = there or before
    return wins


def crowd_view(contest: Contest, entries: Sequence[Picks]) -> Floats:
    """How much stronger than the model the entries hold each team to be.

    Abilities come from a Bradley-Terry fit to the duels. A general taste for favourites is no opinion
    about any team, so only what a line through the model's strengths leaves over counts.
    """
    wins, known = duels(contest, entries), reputations(contest.forecast)
    games, prior = wins + wins.T, 3 * (known - known.mean())
    if not games.any() or np.ptp(known) < 0.05:
        return np.zeros(len(known))
    abilities = prior.copy()
    for _ in range(25):
        chances = 1 / (1 + np.exp(abilities - abilities[:, None]))
        weights = games * chances * (1 - chances)
        slope = (wins - games * chances).sum(axis=1) - (abilities - prior)
        abilities += np.linalg.solve(np.diag(weights.sum(axis=1) + 1) - weights, slope).clip(-1, 1)
    scale, level = np.polyfit(known, abilities, 1)
    view = (abilities - level - scale * known) / max(scale, 3)
    return np.asarray(view * len(entries) / (len(entries) + FEWEST_FOR_A_CROWD_SHIFT))
