"""The charts of a pool, a team and a review."""

from collections.abc import Sequence
from datetime import date

import numpy as np
from numpy.typing import ArrayLike

from poolcast.actions.past_days import PastDay
from poolcast.evaluation.rankings import rankings
from poolcast.evaluation.review import Review, calibration
from poolcast.evaluation.scores import brier
from poolcast.field.side_standings import SideStanding
from poolcast.field.standings import Standings
from poolcast.views.plot import Plot, Series, along, bounds, ends, scaled, ticks

_PEOPLE_CHARTED = 4
_FEWEST_CASES_CHARTED = 5


def me_and_the_leaders(standings: Standings) -> list[int]:
    order = np.argsort(standings.ranks, kind="stable").tolist()
    return sorted(order, key=lambda person: person != standings.me)[:_PEOPLE_CHARTED]


def race_plots(standings: Standings, days: Sequence[PastDay], shown: Sequence[int]) -> list[Plot]:
    """The chance to win and the rank of a few contestants."""
    if len(days) < 2:
        return []
    mornings = [day.morning for day in days]
    chances = np.array([day.win_chances for day in days])[:, shown]
    top = max(np.ceil(chances.max() * 10) / 10, 0.1)

    def series(on: Sequence[date], values: ArrayLike, start: float, end: float) -> list[Series]:
        by_person = zip(shown, np.transpose(values), strict=True)
        return [Series(standings.names[n], along(on), scaled(up, start, end)) for n, up in by_person]

    plots = [Plot("Chance to win", ends(mornings), ticks(0, top, ".0%"), series(mornings, chances, 0, top))]
    ranked = {day.morning: day.places for day in days if all(day.places)}
    if len(standings.names) > 1 and len(ranked) > 1:
        mornings = list(ranked)
        ranks = np.array(list(ranked.values()))[:, shown]
        last = max(int(ranks.max()) | 1, 3)  # Odd, so that the middle label is a whole rank.
        plots.append(Plot("Rank", ends(mornings), ticks(last, 1, ".0f"), series(mornings, ranks, last, 1)))
    return plots


def round_plots(standings: Standings, tables: Sequence[SideStanding], shown: Sequence[int]) -> list[Plot]:
    """What a few contestants earned in each round that is over."""
    over = {
        each.table.title: each.points for each in tables if each.table.terms.per == "round" and each.is_final
    }
    if len(over) < 2:
        return []
    first, *_, last = over
    points = np.array(list(over.values()))[:, shown]  # [round, shown contestant]
    low, high = bounds(points)
    across = np.linspace(0, 1, len(over)).tolist()
    by_person = zip(shown, points.T, strict=True)
    series = [Series(standings.names[n], across, scaled(up, low, high)) for n, up in by_person]
    return [Plot("Points in each round", [first, last], ticks(low, high, ".0f"), series)]


def rating_plots(team: str, ratings: Sequence[tuple[date, float]]) -> list[Plot]:
    if len({day for day, _ in ratings}) < 2:
        return []
    days, values = zip(*ratings, strict=True)
    low, high = bounds(values, step=20)
    series = Series(team, along(days), scaled(values, low, high))
    return [Plot("Rating, before odds and shifts", ends(days, "%b %Y"), ticks(low, high, ".0f"), [series])]


def brier_plots(reviewed: Review) -> list[Plot]:
    """The mean Brier score up to each day, of the most forecasters that have the same matches in common."""
    of_matches = (ranking for ranking in rankings(reviewed) if ranking.subject == "matches")
    if not (ranking := next(of_matches, None)):
        return []
    played = reviewed.actual.played
    match_days = np.array([played[fixture].day for fixture in ranking.placings[0].marked.subjects])
    days = sorted(set(match_days) - {None})
    if len(days) < 2:
        return []
    # [day, match]
    is_played_by = np.array([[day is None or day <= until for day in match_days] for until in days])
    in_a_fixed_order = sorted(ranking.placings, key=lambda placing: placing.claims is not reviewed.ours[0])
    curves = {
        claims.forecaster: is_played_by @ brier(marked.chances, marked.happened) / is_played_by.sum(axis=1)
        for claims, marked in in_a_fixed_order
    }
    # The first few days swing widely, and would flatten the rest.
    settled = np.array(list(curves.values()))[:, len(days) // 8 :]
    low, high = np.floor(settled.min() * 10) / 10, np.floor(settled.max() * 10 + 1) / 10
    series = [Series(name, along(days), scaled(curve, low, high)) for name, curve in curves.items()]
    return [Plot("Brier score so far (low is good)", ends(days), ticks(low, high, ".2f"), series)]


def calibration_plots(reviewed: Review) -> list[Plot]:
    bins = calibration(reviewed.opening.chances, reviewed.opening.happened)
    bins = [bin_ for bin_ in bins if bin_.n >= _FEWEST_CASES_CHARTED] or bins
    ours = Series("ours", [bin_.forecast for bin_ in bins], [bin_.happened for bin_ in bins])
    shares = ticks(0, 1, ".0%")
    series = [ours, Series("perfect", [0, 1], [0, 1])]
    return [Plot("Came true, by chance given", shares, shares, series)] if bins else []


def histogram(totals: ArrayLike, most_bars: int) -> tuple[list[float], float, float]:
    """Bar heights, and the scores at the two ends. Bars hold equally many of the possible scores."""
    low, high = np.quantile(np.asarray(totals), (0.002, 0.998), method="nearest").tolist()
    scores = np.unique(totals)
    step = float(np.diff(scores).min()) if len(scores) > 1 else 1.0
    width = step * np.ceil((high - low + step) / most_bars / step)
    counts, _ = np.histogram(totals, np.arange(low - step / 2, high + width, width))
    return counts.tolist(), round(low, 1), round(high, 1)
