"""Forecasters in order of merit. They are only ever ranked on the very same matches or teams."""

from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

import numpy as np

from poolcast.evaluation.claims import Claims
from poolcast.evaluation.review import Marked, MeanScores, Review, mean_scores


class Placing(NamedTuple):
    claims: Claims
    marked: Marked

    @property
    def scores(self) -> MeanScores:
        return mean_scores(self.marked.chances, self.marked.happened)


class ForecasterRanking(NamedTuple):
    subject: str
    """The matches, the round of elimination, or a stage."""
    placings: list[Placing]
    """The lowest RPS first."""
    chosen_by: list[str]
    """Those who forecast these matches or teams and no others; nobody if the ranking is on all of them."""


def rankings(reviewed: Review) -> list[ForecasterRanking]:
    """One for each set of matches or teams that somebody forecast, among all who forecast the whole set."""
    by_subject: dict[str, list[Placing]] = {mark.subject: [] for mark in reviewed.marks}
    for claims in reviewed.everyone:
        for subject, marked in reviewed.subjects(claims):
            if marked.subjects:
                by_subject[subject].append(Placing(claims, marked))
    return [
        ranking
        for subject, forecasts in by_subject.items()
        for ranking in sorted(_rankings_of(subject, forecasts), key=lambda ranking: -len(ranking.placings))
    ]


def _rankings_of(subject: str, forecasts: list[Placing]) -> Iterator[ForecasterRanking]:
    choosers: dict[frozenset[int], list[str]] = {}
    for claims, marked in forecasts:
        choosers.setdefault(frozenset(marked.subjects), []).append(claims.forecaster)
    everything = frozenset[int]().union(*choosers)
    for chosen, names in choosers.items():
        placings = [
            Placing(claims, _only(marked, chosen))
            for claims, marked in forecasts
            if chosen.issubset(marked.subjects)
        ]
        placings.sort(key=lambda placing: placing.scores.rps)
        yield ForecasterRanking(subject, placings, [] if chosen == everything else names)


def _only(marked: Marked, chosen: frozenset[int]) -> Marked:
    kept = np.isin(marked.subjects, list(chosen))
    return Marked(list(compress(marked.subjects, kept)), marked.chances[kept], marked.happened[kept])
