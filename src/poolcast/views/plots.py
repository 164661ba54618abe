"""The charts of a pool, a team and a review."""

from collections.abc import Sequence
from datetime import date

import numpy as np
from numpy.typing import ArrayLike

from poolcast.actions.standings import Day, Standings
from poolcast.evaluation.review import KNOW_NOTHING, Review, calibration
from poolcast.views.plot import Plot, Series

_CHARTED = 6


def _scaled(values: ArrayLike, start: float, end: float) -> list[float]:
    scaled: list[float] = ((np.asarray(values, float) - start) / (end - start)).clip(0, 1).tolist()
    return scaled


def _along(days: Sequence[date]) -> list[float]:
    numbers = [day.toordinal() for day in days]
    return _scaled(numbers, numbers[0], numbers[-1])


def race_plots(standings: Standings, days: Sequence[Day]) -> list[Plot]:
    """The chance to win and the rank, for the leaders and the user."""
    if len(days) < 2:
        return []
    order = np.argsort(standings.ranks, kind="stable").tolist()
    mine = [own for own in order[_CHARTED:] if own == standings.me]
    shown = [*order[: _CHARTED - len(mine)], *mine]
    along, ends = _along([day.morning for day in days]), [f"{days[n].morning:%d %b}" for n in (0, -1)]
    chances = np.array([day.win_chances for day in days])[:, shown]
    ranks = np.array([day.ranks for day in days])[:, shown]
    top, last = max(np.ceil(chances.max() * 10) / 10, 0.1), max(int(ranks.max()) | 1, 3)

    def series(values: ArrayLike, start: float, end: float) -> list[Series]:
        by_person = zip(shown, np.transpose(values), strict=True)
        return [Series(standings.names[n], along, _scaled(up, start, end)) for n, up in by_person]

    return [
        Plot("Chance to win", ends, [f"{own:.0%}" for own in (0, top / 2, top)], series(chances, 0, top)),
        Plot("Rank", ends, [str(last), str((last + 1) // 2), "1"], series(ranks, last, 1)),
    ]


def rating_plots(team: str, ratings: Sequence[tuple[date, float]]) -> list[Plot]:
    if len({day for day, _ in ratings}) < 2:
        return []
    days, values = zip(*ratings, strict=True)
    low, high = 20 * np.floor(min(values) / 20), 20 * np.floor(max(values) / 20) + 20
    series = Series(team, _along(days), _scaled(values, low, high))
    labels = [f"{own:.0f}" for own in (low, (low + high) / 2, high)]
    return [Plot("Rating, from results alone", [f"{days[n]:%d %b %Y}" for n in (0, -1)], labels, [series])]


def brier_plots(reviewed: Review) -> list[Plot]:
    """Each forecaster's mean Brier score so far, match by match."""
    played = list(reviewed.actual.played)
    if len(played) < 2:
        return []
    lines = [
        (claims.forecaster, [played.index(index) for index in matches], reviewed.running_brier(claims))
        for claims in (reviewed.own[0], *reviewed.others[: _CHARTED - 2])
        if (matches := reviewed.matches(claims).subjects)
    ]
    lines.append((KNOW_NOTHING, list(range(len(played))), np.full(len(played), 2 / 3)))
    # The first few matches swing widely, and would flatten the rest.
    settled = np.concatenate([scores[len(scores) // 8 :] for *_, scores in lines])
    low, high = np.floor(settled.min() * 10) / 10, np.ceil(settled.max() * 10) / 10
    series = [
        Series(name, _scaled(numbers, 0, len(played) - 1), _scaled(scores, low, high))
        for name, numbers, scores in lines
    ]
    labels = [f"{own:.2f}" for own in (low, (low + high) / 2, high)]
    return [Plot("Brier score so far, by match (lower is better)", ["1", str(len(played))], labels, series)]


def calibration_plots(reviewed: Review) -> list[Plot]:
    bins, shares = calibration(*reviewed.matches(reviewed.own[0])[1:]), ["0%", "50%", "100%"]
    said, happened = ([getattr(own, name) for own in bins] for name in ("forecast", "happened"))
    diagonal = [0.0, 1.0]
    series = [Series("ours", said, happened), Series("perfect", diagonal, diagonal)]
    return [Plot("How often it happened, by what we said", shares, shares, series)] if bins else []


def histogram(totals: ArrayLike, most_bars: int) -> tuple[list[float], float, float]:
    """Bar heights, and the scores at the two ends. Bars hold equally many of the possible scores."""
    low, high = np.quantile(np.asarray(totals), (0.002, 0.998), method="nearest").tolist()
    scores = np.unique(totals)
    step = float(np.diff(scores).min()) if len(scores) > 1 else 1.0
    width = step * np.ceil((high - low + step) / most_bars / step)
    counts, _ = np.histogram(totals, np.arange(low - step / 2, high + width, width))
    return counts.tolist(), round(low, 1), round(high, 1)
