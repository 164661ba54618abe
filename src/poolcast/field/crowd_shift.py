"""What a pool's own picks say about the teams' strengths."""

from collections.abc import Sequence

import numpy as np

from poolcast.arrays import Floats
from poolcast.contest.contest import Contest
from poolcast.contest.keys import ReachKey
from poolcast.contest.outcomes import picked_outcome
from poolcast.contest.picks import Picks
from poolcast.field.habits import fitted_habits
from poolcast.field.reputations import Reputations

FEWEST_FOR_A_CROWD_SHIFT = 10
_LATER_DEADLINES = ("match", "round", "knockouts")
_USUAL_SLOPE = 3  # The log odds of a duel for each unit of lead, before any pick is seen.
_NEWTON_STEPS = 25


def fit_crowd_shift(at_opening: Contest, rivals: Sequence[Picks]) -> Floats | None:
    """[team]: from the picks that were made before the tournament, so that a replay learns nothing later."""
    if len(rivals) < FEWEST_FOR_A_CROWD_SHIFT:
        return None
    early = {
        key
        for key in set().union(*rivals)
        if all(question.deadline not in _LATER_DEADLINES for question in at_opening.readers(key))
    }
    view = crowd_view(at_opening, [{key: picks[key] for key in picks if key in early} for picks in rivals])
    return fitted_habits().knowledge * view if view.any() else None


def _times_above(contest: Contest, entries: Sequence[Picks]) -> Floats:
    """[a, b]: how often the entries put team a above team b."""
    tournament, tables = contest.tournament, contest.tables
    wins = np.zeros((len(tournament.teams), len(tournament.teams)))
    first, second = np.reshape([key.match.teams for key in tables.score_keys], (-1, 2)).astype(int).T
    outcomes = np.array(
        [[picked_outcome(picks, key) for key in tables.score_keys] for picks in entries], float
    )
    np.add.at(wins, (first, second), np.nansum(1 - outcomes / 2, axis=0))
    np.add.at(wins, (second, first), np.nansum(outcomes / 2, axis=0))
    for picks, has_outcomes in zip(entries, np.isfinite(outcomes).any(axis=1), strict=True):
        for group, members in () if has_outcomes else tournament.groups.items():
            order = [picks[key] for key in tables.keys_of[group] if key in picks]
            for place, team in enumerate(order):
                wins[team, [other for other in members if other not in order[: place + 1]]] += 1
        before: Sequence[int] = ()
        for stage in tournament.rounds:
            there = picks.get(ReachKey(stage), ())
            if there and (dropped := [team for team in before if team not in there]):
                wins[np.ix_(there, dropped)] += 1 / len(dropped)
            before = there or before
    return wins


def crowd_view(contest: Contest, entries: Sequence[Picks]) -> Floats:
    """[team]: how much stronger than the model the entries hold each to be.

    Abilities come from a Bradley-Terry fit to the duels. A general taste for favourites is no opinion
    about any team, so only what a parabola through the model's strengths leaves over counts.
    """
    wins = _times_above(contest, entries)
    games = wins + wins.T
    if not games.any():
        return np.zeros(len(games))
    known = Reputations(contest.forecast).of_teams
    if np.ptp(known) < 0.05:
        return np.zeros(len(known))
    prior = _USUAL_SLOPE * (known - known.mean())
    abilities = prior.copy()
    for _ in range(_NEWTON_STEPS):
        chances = 1 / (1 + np.exp(abilities - abilities[:, None]))
        weights = games * chances * (1 - chances)
        slope = (wins - games * chances).sum(axis=1) - (abilities - prior)
        abilities += np.linalg.solve(np.diag(weights.sum(axis=1) + 1) - weights, slope).clip(-1, 1)
    scale = np.polyfit(known, abilities, 1)[0]
    taste = np.polynomial.Polynomial.fit(known, abilities, 2)(known)
    view = (abilities - taste) / max(scale, _USUAL_SLOPE)
    return np.asarray(view * reliability(len(entries)))


def reliability(people: int) -> float:
    """The share of the variance in so many people's view that is the pool's, and not their own noise."""
    return people / (people + FEWEST_FOR_A_CROWD_SHIFT)
