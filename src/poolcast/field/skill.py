"""What the points so far say about each contestant's skill."""

import numpy as np

from poolcast.arrays import Floats
from poolcast.field.habits import SKILLS
from poolcast.field.leaderboard import Leaderboard
from poolcast.field.match_bets import MatchBets
from poolcast.field.menus import lead_steps
from poolcast.field.people import CommonKnowledge

_FEWEST_TO_COMPARE = 3


def skill_chances(board: Leaderboard, common: CommonKnowledge, size: int) -> Floats:
    """[contestant, skill level] for a field of `size`, of whom the leaderboard holds the first.

    People are compared with each other, since a run of surprises or of favourites' wins moves everyone.
    """
    chances = np.ones((size, len(SKILLS)))
    people = board.contestants
    if len(people) >= _FEWEST_TO_COMPARE and board.contest.tournament.started:
        means, variances = _typical_points(board, common, size - 1)
        points = np.where([bool(person.banked) for person in people], board.points_now, board.match_points)
        judged = variances.min(axis=1) > 0
        if judged.sum() >= _FEWEST_TO_COMPARE:
            surplus = points[judged, None] - means[judged]
            surplus -= np.median(surplus.mean(axis=1))
            # Jokers, bonuses and missed picks spread real totals wider than the matches alone would.
            widening = max(
                surplus.mean(axis=1).var() / (variances[judged] + means[judged].var(axis=1)[:, None]).mean(),
                1,
            )
            logs = -0.5 * surplus**2 / (widening * variances[judged].mean(axis=1, keepdims=True))
            chances[np.flatnonzero(judged)] = np.exp(logs - logs.max(axis=1, keepdims=True))
    return np.asarray(chances / chances.sum(axis=1, keepdims=True))


def _typical_points(board: Leaderboard, common: CommonKnowledge, rivals: int) -> tuple[Floats, Floats]:
    """[contestant, skill level]: the mean and the variance of the points for the matches that each has picked."""
    contest = board.contest
    means, variances = np.zeros((2, len(board.contestants), len(SKILLS)))
    for question in contest.match_questions:
        for fixture in filter(question.asks_about, question.fixtures):
            result = contest.tournament.fixtures[fixture].result
            match = MatchBets(common, question, fixture, rivals)
            if not result or not (payoffs := match.payoffs()):
                continue
            earned = payoffs.pays[payoffs.fact.now(contest.actual), payoffs.columns[0]]  # [guess]
            picked = match.menu.chances[:, lead_steps(match.leads)[0]]  # [skill level, guess]
            key = question.key_for(fixture)
            took_part = [
                key in person.entry.picks or person.has_banked(contest.tournament, fixture)
                for person in board.contestants
            ]
            means[took_part] += picked @ earned
            variances[took_part] += picked @ earned**2 - (picked @ earned) ** 2
    return means, variances
