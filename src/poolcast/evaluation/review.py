"""Claims against what happened: scores, paired comparisons, calibration and surprises."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.evaluation import scores
from poolcast.evaluation.claims import BEFORE_TOURNAMENT, Claims
from poolcast.formats.actual import Actual
from poolcast.formats.structure import TITLE, outcome_of

KNOW_NOTHING = "know-nothing"
_CALIBRATION_BINS = 10


class Marked(NamedTuple):
    """Forecasts of some matches or teams, with what happened to each."""

    subjects: list[int]
    chances: Floats  # [subject, outcome]
    happened: Ints  # [subject]

    def rps_of(self, subjects: list[int]) -> Floats:
        rows = list(map(self.subjects.index, subjects))
        return scores.rps(self.chances[rows], self.happened[rows])


class MeanScores(NamedTuple):
    n: int
    brier: float
    log_loss: float
    rps: float
    accuracy: float


class Surprise(NamedTuple):
    fixture: int
    chance: float
    """Of the outcome that it had."""


class Mark(NamedTuple):
    forecaster: str
    subject: str
    n: int
    brier: float
    log_loss: float
    rps: float
    accuracy: float
    made: str
    own_rps: float | None
    """Our forecast's RPS on the same matches or teams, made as early."""
    gap_error: float | None
    """One standard error of the paired difference between the two."""


class Bin(NamedTuple):
    low: float
    high: float
    n: int
    forecast: float
    happened: float


def mean_scores(chances: Floats, happened: Ints) -> MeanScores:
    """Of chances[n, outcome] against happened[n]."""
    return MeanScores(
        len(happened), *(float(rule(chances, happened).mean()) for rule in scores.RULES.values())
    )


def calibration(chances: Floats, happened: Ints) -> list[Bin]:
    """Every chance of chances[n, outcome], in bins, against how often such outcomes came."""
    import pandas as pd

    outcomes = pd.DataFrame({"chance": chances.ravel(), "came": np.eye(chances.shape[1])[happened].ravel()})
    number = (outcomes["chance"] * _CALIBRATION_BINS).astype(int).clip(upper=_CALIBRATION_BINS - 1)
    bins = (
        outcomes.assign(low=number / _CALIBRATION_BINS, high=(number + 1) / _CALIBRATION_BINS)
        .groupby(["low", "high"], as_index=False)
        .agg(n=("came", "size"), forecast=("chance", "mean"), happened=("came", "mean"))
    )
    return [Bin(*row) for row in bins.itertuples(index=False)]


@dataclass(frozen=True)
class Review:
    """`ours` holds the claims made before the tournament, then those made before each match."""

    actual: Actual
    ours: Sequence[Claims]
    others: Sequence[Claims] = ()

    @property
    def opening(self) -> Marked:
        """Our match forecasts from before the tournament."""
        return self.matches(self.ours[0])

    def matches(self, claims: Claims) -> Marked:
        played = {index: match for index, match in self.actual.played.items() if index in claims.matches}
        chances = np.array([claims.matches[index] for index in played]).reshape(-1, 3)
        return Marked(
            list(played), chances, np.array([outcome_of(match.goals_90) for match in played.values()], int)
        )

    def subjects(self, claims: Claims) -> Iterator[tuple[str, Marked]]:
        yield "matches", self.matches(claims)
        stages = (*self.actual.tournament.rounds, TITLE)
        reached = self._reached()
        is_decided = self.actual.tournament.rounds and self.actual.tournament.finished
        if is_decided and all(stage in claims.stages for stage in stages):
            yield "elimination", _by_depth([claims.stages[stage] for stage in stages], list(reached.values()))
        for stage in reached:
            if stage in claims.stages:
                yield stage, _by_depth([claims.stages[stage]], [reached[stage]])

    def _reached(self) -> dict[str, Ints]:
        """[team]: who got there, for each stage whose teams are all known."""
        actual = self.actual
        tournament = self.actual.tournament
        reached = {
            stage: actual.world.got_to(stage)[:, 0]
            for stage in tournament.rounds
            if all(map(actual.pairing, tournament.by_stage[stage]))
        }
        title = actual.world.reached(TITLE)[:, 0]
        return reached | {TITLE: title} if title.any() else reached

    def _know_nothing(self) -> Claims:
        teams = len(self.actual.tournament.teams)
        stages = {stage: np.full(teams, reached.sum() / teams) for stage, reached in self._reached().items()}
        return Claims(
            KNOW_NOTHING, BEFORE_TOURNAMENT, dict.fromkeys(self.actual.played, np.full(3, 1 / 3)), stages
        )

    @property
    def everyone(self) -> list[Claims]:
        return [*self.ours, *self.others, self._know_nothing()]

    @cached_property
    def marks(self) -> list[Mark]:
        ours = {claims.made: dict(self.subjects(claims)) for claims in self.ours}
        marks = [mark for claims in self.ours for mark in self._marks_of(claims, {})]
        for claims in (*self.others, self._know_nothing()):
            marks += self._marks_of(claims, ours.get(claims.made, {}))
        order = ["matches", "elimination", *self.actual.tournament.rounds, TITLE]
        return sorted(marks, key=lambda mark: order.index(mark.subject))

    def _marks_of(self, claims: Claims, ours: Mapping[str, Marked]) -> Iterator[Mark]:
        for subject, marked in self.subjects(claims):
            if marked.subjects:
                figures = mean_scores(marked.chances, marked.happened)
                own_rps, gap_error = _paired(marked, ours.get(subject))
                yield Mark(claims.forecaster, subject, *figures, claims.made, own_rps, gap_error)

    def surprises(self) -> list[Surprise]:
        """The played matches, the least likely outcome first."""
        surprises = [
            Surprise(fixture, float(chances[happened]))
            for fixture, chances, happened in zip(*self.opening, strict=True)
        ]
        return sorted(surprises, key=lambda surprise: surprise.chance)


def _by_depth(chances: Sequence[Floats], reached: Sequence[Ints]) -> Marked:
    """From chances [stage][team] of reaching ever later stages to chances of stopping at each."""
    reach = np.array(chances).T
    teams = np.flatnonzero(~np.isnan(reach).any(axis=1))
    stopping = -np.diff(reach[teams], prepend=1, append=0)
    return Marked(teams.tolist(), stopping, np.sum(reached, axis=0)[teams])


def _paired(theirs: Marked, ours: Marked | None) -> tuple[float | None, float | None]:
    """Our RPS on the subjects that both forecast, and the standard error of the difference."""
    if ours is None:
        return None, None
    shared = [subject for subject in ours.subjects if subject in theirs.subjects]
    if len(shared) < 2:
        return None, None
    our_scores = ours.rps_of(shared)
    gaps = theirs.rps_of(shared) - our_scores
    return float(our_scores.mean()), float(gaps.std(ddof=1) / np.sqrt(len(shared)))
