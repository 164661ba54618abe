"""What the points so far say about each contestant's skill, and about the level of the pool."""

from dataclasses import dataclass

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.contest.contest import Contest
from poolcast.contest.questions.holdings import Holdings
from poolcast.contest.questions.jokers import Jokers
from poolcast.contest.questions.round_bonus import RoundBonus
from poolcast.field.field import Field
from poolcast.field.habits import SKILLS
from poolcast.field.leaderboard import Leaderboard
from poolcast.field.match_bets import MatchBets
from poolcast.field.menus import lead_steps
from poolcast.field.people import CommonKnowledge

# A pool's people share some of their luck. Both are in deviations of one person's total.
_SHARED_LUCK, _SHIFTS_TRIED = 0.4, np.linspace(-2.5, 2.5, 15)
# Some totals stray so many times further than luck explains, as when picks were missed.
_STRAY_SHARE, _STRAY_WIDTH = 0.1, 3


@dataclass(frozen=True, eq=False)
class Skills:
    """A case is one level of the pool, with one amount of luck that its people have shared."""

    case_chances: Floats  # [case]
    in_case: Floats
    """[case, contestant, skill level]: the chances."""

    @staticmethod
    def unseen(field: Field) -> "Skills":
        by_pool = field.habits.skills_by_pool()
        return Skills(np.full(len(by_pool), 1 / len(by_pool)), by_pool[:, None].repeat(field.size, axis=1))

    @staticmethod
    def shown(field: Field, board: Leaderboard, common: CommonKnowledge) -> "Skills":
        """Each total is set beside what people of each skill would have earned on the same results."""
        unseen = Skills.unseen(field)
        if not (board.contestants and board.contest.tournament.started):
            return unseen
        means, variances = _typical_points(board, common, field.size - 1)
        judged = np.flatnonzero(variances.min(axis=1) > 0)
        if not judged.size:
            return unseen
        is_banked = np.array([bool(person.banked) for person in board.contestants])
        surplus = np.where(is_banked, board.points_now, board.match_points)[judged, None] - means[judged]
        only_matches = not is_banked.any() or _only_matches_have_paid(board.contest)
        shift_weights, likelihoods = _likelihoods(surplus, variances[judged].mean(axis=1), only_matches)
        # [shift, pool level, contestant, skill level]
        joint = np.tile(unseen.in_case, (len(shift_weights), 1, 1, 1))
        if field.me is not None:
            joint[:, :, field.me] = 1  # Whoever has our advice says nothing of the pool's level.
        joint[:, :, judged] *= likelihoods[:, None]
        totals = joint.sum(axis=-1)
        logs = np.log(totals).sum(axis=-1) + np.log(shift_weights)[:, None]
        weights = np.exp(logs - logs.max()).ravel()
        return Skills(
            weights / weights.sum(), (joint / totals[..., None]).reshape(len(weights), field.size, -1)
        )

    @property
    def chances(self) -> Floats:
        """[contestant, skill level]"""
        return np.tensordot(self.case_chances, self.in_case, 1)

    def draw(self, pools: int, rng: np.random.Generator) -> Ints:
        """[pool, contestant]: skill levels. The cases are spread as evenly as their chances allow."""
        quantiles = (rng.permutation(pools) + rng.random()) / pools
        cases = np.searchsorted(self.case_chances.cumsum()[:-1], quantiles)
        edges = self.in_case[cases, :, :-1].cumsum(axis=-1)
        return np.asarray((edges < rng.random((*edges.shape[:2], 1))).sum(axis=-1))


def _only_matches_have_paid(contest: Contest) -> bool:
    """A league's long-term picks pay at its end."""
    return all(
        question in contest.match_questions
        or (contest.tournament.is_league and not isinstance(question, Jokers | RoundBonus | Holdings))
        for question in contest.questions
    )


def _likelihoods(surplus: Floats, variances: Floats, only_matches: bool) -> tuple[Floats, Floats]:
    """The weights of shifts that all totals may share, and likelihoods[shift, person, skill level].

    `surplus` [person, skill level] is by how much a total exceeds the typical points, whose `variances` are
    [person]. Where totals hold other points too, their level says nothing, and they are more widely spread.
    """
    over_average = surplus.mean(axis=1)
    if not only_matches:
        variances = variances * max(over_average.var() / (variances + surplus.var(axis=1)).mean(), 1)
    deviation = np.sqrt(variances.mean())
    shifts = np.median(over_average) + deviation * _SHIFTS_TRIED
    # With long tails, since a leaderboard may have begun late, or count by other rules.
    weights = 1 / (1 + (shifts / (_SHARED_LUCK * deviation)) ** 2) if only_matches else np.ones(len(shifts))
    squares = (surplus - shifts[:, None, None]) ** 2 / variances[:, None]
    logs = np.logaddexp(
        np.log(1 - _STRAY_SHARE) - squares / 2,
        np.log(_STRAY_SHARE / _STRAY_WIDTH) - squares / (2 * _STRAY_WIDTH**2),
    )
    return weights, np.exp((logs - logs.max(axis=(0, 2), keepdims=True)).clip(-50))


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
