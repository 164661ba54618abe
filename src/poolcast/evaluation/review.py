"""Claims against what happened: scores, paired comparisons, calibration and surprises."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.contest.questions.lines import outcome_of
from poolcast.evaluation import scores
from poolcast.evaluation.claims import BEFORE_TOURNAMENT, Claims
from poolcast.formats.actual import Actual

KNOW_NOTHING = "know-nothing"
_CALIBRATION_BINS = 10


class Marked(NamedTuple):
    """Forecasts of some matches or teams, with what happened to each."""

    subjects: list[int]
    chances: Floats
    happened: Ints

    def rps_by_subject(self) -> dict[int, float]:
        return dict(zip(self.subjects, scores.rps(self.chances, self.happened).tolist(), strict=True))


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


def mean_scores(chances: Floats, happened: Ints) -> tuple[int, float, float, float, float]:
    """The count, Brier score, log loss, RPS and accuracy."""
    brier, log_loss, rps, accuracy = (
        float(rule(chances, happened).mean())
        for rule in (scores.brier, scores.log_loss, scores.rps, scores.accuracy)
    )
    return len(happened), brier, log_loss, rps, accuracy


def calibration(chances: Floats, happened: Ints) -> list[Bin]:
    """Every outcome's chance, in bins, against how often such outcomes came."""
    import pandas as pd

    outcomes = pd.DataFrame({"chance": chances.ravel(), "came": np.eye(chances.shape[1])[happened].ravel()})
    bins = outcomes.groupby(
        (outcomes["chance"] * _CALIBRATION_BINS).astype(int).clip(upper=_CALIBRATION_BINS - 1)
    )
    return [
        Bin(
            low, low + 1 / _CALIBRATION_BINS, len(own), float(own["chance"].mean()), float(own["came"].mean())
        )
        for number, own in bins
        for low in [float(str(number)) / _CALIBRATION_BINS]
    ]


@dataclass(frozen=True)
class Review:
    """`own` holds the claims made before the tournament, then those made before each match."""

    actual: Actual
    own: Sequence[Claims]
    others: Sequence[Claims] = ()

    def matches(self, claims: Claims) -> Marked:
        played = {index: match for index, match in self.actual.played.items() if index in claims.matches}
        chances = np.array([claims.matches[index] for index in played]).reshape(-1, 3)
        return Marked(
            list(played), chances, np.array([outcome_of(match.goals_90) for match in played.values()], int)
        )

    def _subjects(self, claims: Claims) -> Iterator[tuple[str, Marked]]:
        yield "matches", self.matches(claims)
        stages, reached = (*self.actual.tournament.rounds, "winner"), self._reached()
        if self.actual.tournament.finished and all(stage in claims.stages for stage in stages):
            yield "elimination", _by_depth([claims.stages[stage] for stage in stages], list(reached.values()))
        for stage in reached:
            if stage in claims.stages:
                yield stage, _by_depth([claims.stages[stage]], [reached[stage]])

    def _reached(self) -> dict[str, Ints]:
        """The stages whose teams are all known."""
        actual, tournament = self.actual, self.actual.tournament
        reached = {
            stage: np.any([actual.world.reached(later)[:, 0] for later in tournament.rounds[number:]], axis=0)
            for number, stage in enumerate(tournament.rounds)
            if all(map(actual.pairing, tournament.by_stage[stage]))
        }
        return reached | (
            {"winner": actual.world.reached("winner")[:, 0]} if tournament.fixtures[-1].result else {}
        )

    def _know_nothing(self) -> Claims:
        teams = len(self.actual.tournament.teams)
        stages = {stage: np.full(teams, reached.sum() / teams) for stage, reached in self._reached().items()}
        return Claims(
            KNOW_NOTHING, BEFORE_TOURNAMENT, dict.fromkeys(self.actual.played, np.full(3, 1 / 3)), stages
        )

    @cached_property
    def marks(self) -> list[Mark]:
        marks = []
        ours = {claims.made: dict(self._subjects(claims)) for claims in self.own}
        for number, claims in enumerate((*self.own, *self.others, self._know_nothing())):
            for subject, marked in self._subjects(claims):
                if marked.subjects:
                    own = ours.get(claims.made, {}).get(subject) if number >= len(self.own) else None
                    figures = mean_scores(marked.chances, marked.happened)
                    marks.append(
                        Mark(claims.forecaster, subject, *figures, claims.made, *_paired(marked, own))
                    )
        order = ["matches", "elimination", *self.actual.tournament.rounds, "winner"]
        return sorted(marks, key=lambda mark: order.index(mark.subject))

    def running_brier(self, claims: Claims) -> Floats:
        _, chances, happened = self.matches(claims)
        return np.asarray(scores.brier(chances, happened).cumsum() / np.arange(1, len(happened) + 1))

    def surprises(self) -> list[tuple[int, float]]:
        """The played matches with the chance that their outcome had, least likely first."""
        matches, chances, happened = self.matches(self.own[0])
        return sorted(
            zip(matches, chances[np.arange(len(matches)), happened].tolist(), strict=True),
            key=lambda own: own[1],
        )


def _by_depth(chances: Sequence[Floats], reached: Sequence[Ints]) -> Marked:
    """From chances of reaching ever later stages to chances of stopping at each."""
    reach = np.array(chances).T
    teams = np.flatnonzero(~np.isnan(reach).any(axis=1))
    stopping = -np.diff(reach[teams], prepend=1, append=0)
    return Marked(teams.tolist(), stopping, np.sum(reached, axis=0)[teams])


def _paired(theirs: Marked, own: Marked | None) -> tuple[float | None, float | None]:
    if own is None:
        return None, None
    ours, other = own.rps_by_subject(), theirs.rps_by_subject()
    both = np.array([(ours[subject], other[subject]) for subject in other if subject in ours]).reshape(-1, 2)
    if len(both) < 2:
        return None, None
    return float(both[:, 0].mean()), float(np.diff(both).std(ddof=1) / np.sqrt(len(both)))
