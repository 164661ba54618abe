"""A real pool's picks, beside the model's leads and the results, as `fit_habits` reads them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from poolcast.arrays import Flags, Floats, Ints
from poolcast.contest.contest import Contest
from poolcast.contest.keys import CHAMPION, ScoreKey
from poolcast.contest.outcomes import picked_outcome, picked_score
from poolcast.contest.picks import Picks
from poolcast.field.crowd_shift import crowd_view
from poolcast.field.habits import MARGINS, SCORES
from poolcast.field.reputations import Reputations
from poolcast.forecast.market import NO_NUDGE, score_grid
from poolcast.formats.tables import UNKNOWN

KNOWLEDGE_TRIED = np.linspace(0, 1, 21)


@dataclass(frozen=True, eq=False)
class RealPool:
    reputations: Floats  # [team]
    view: Floats | None
    """[team]. None in a league, where opinions change through the season."""
    leads: Floats
    """[match]: as the pool saw them."""
    fitting_scores: Flags
    """[person, match, score]: those of SCORES that a pick allows. All, where there was no pick to go by."""
    duels: list[Ints]
    """For each person, [the team sent on or the other, tie of their bracket]."""
    champions: Floats
    """[team]: how many took each."""
    log_likelihood_of_results: Floats
    """For each of KNOWLEDGE_TRIED."""

    @staticmethod
    def of(at_opening: Contest, entries: Sequence[Picks]) -> "RealPool":
        reputations = Reputations(at_opening.forecast).of_teams
        view = None if at_opening.tournament.is_league else crowd_view(at_opening, entries)
        added = np.zeros(len(reputations)) if view is None else view
        fitting = np.array(
            [[_fitting_scores(picks, key) for key in at_opening.tables.score_keys] for picks in entries]
        )
        picked = np.flatnonzero(~fitting.all(axis=(0, 2)))
        champions = [picks[CHAMPION] for picks in entries if CHAMPION in picks]
        return RealPool(
            reputations,
            view,
            _leads(at_opening, picked.tolist(), added),
            fitting[:, picked],
            [_duels(at_opening, picks) for picks in entries],
            np.bincount(np.array(champions, int), minlength=len(reputations)).astype(float),
            _log_likelihood_of_results(at_opening, added),
        )


def _fitting_scores(picks: Picks, key: ScoreKey) -> list[bool]:
    if (score := picked_score(picks, key)) is not None:
        # Wilder scores are jokes, or stand for a missed pick.
        return [score == each or score not in SCORES for each in SCORES]
    outcome = picked_outcome(picks, key)
    return [outcome in (None, 1 - sign) for sign in np.sign(MARGINS).tolist()]


def _leads(contest: Contest, fixtures: list[int], view: Floats) -> Floats:
    """In a league, by the ratings on the morning of each match's round."""
    whole, forecast = contest.forecast.whole, contest.forecast
    by_round = {"": Reputations(forecast)}
    leads = []
    for index in fixtures:
        name = whole.fixtures[index].round if whole.is_league else ""
        if name not in by_round:
            days = [fixture.date for fixture in whole.fixtures if fixture.round == name and fixture.date]
            by_round[name] = Reputations(forecast.on(min(days)))
        match = contest.actual.pairings[index]
        leads.append(by_round[name].lead(match) + view[match.first] - view[match.second])
    return np.array(leads)


def _duels(contest: Contest, picks: Picks) -> Ints:
    bracket = contest.bracket
    ties = bracket.ties(picks) if bracket and bracket.follows_groups else []
    decided = (tie for tie in ties if UNKNOWN not in (tie.winner, tie.home, tie.away))
    return np.array([(tie.winner, tie.loser) for tie in decided], int).reshape(-1, 2).T


def _log_likelihood_of_results(contest: Contest, view: Floats) -> Floats:
    """Of every score after 90 minutes, if so much of the view is added to the opening day's strengths."""
    forecast = contest.forecast
    ended, totals = forecast.on(None), np.zeros(len(KNOWLEDGE_TRIED))
    for number, share in enumerate(KNOWLEDGE_TRIED if view.any() else ()):
        strengths = forecast.model_strengths.plus(share * view)
        for index, fixture in enumerate(ended.tournament.fixtures):
            if fixture.result:
                totals[number] += np.log(
                    score_grid(strengths, ended.rated.meeting(index), NO_NUDGE)[fixture.result.goals_90]
                )
    return totals
