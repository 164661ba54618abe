"""Walking forward through a history: every match is predicted from earlier days only."""

from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from poolcast.files.errors import InputError
from poolcast.ratings.history import History
from poolcast.ratings.models.predictor import Predictor
from poolcast.ratings.models.presets import find_model
from poolcast.ratings.models.state import replay
from poolcast.ratings.sources import MEN, RatingSource


@dataclass(frozen=True, eq=False)
class Backtest:
    """One row a match, in the history's order and with its names."""

    date: list[date]
    home: list[str]
    away: list[str]
    competition: list[str]
    chances: NDArray[np.float64]
    """[n, 3]: a home win, a draw and an away win after 90 minutes."""
    outcome: NDArray[np.int64]

    def __len__(self) -> int:
        return len(self.outcome)


def backtest(
    model: str,
    history: History | Path | None,
    since: date,
    until: date | None = None,
    source: RatingSource = MEN,
) -> Backtest:
    """The matches from `since` to `until`, both included, each with the settings tuned before its day."""
    found = find_model(model, source)
    known = source.open(history)
    matches = known.between(since, until or date.max)
    if not matches:
        cause = f"The history has no match from {since}{f' to {until}' if until else ' on'}."
        raise InputError(cause, f"It runs from {known.matches[0].day} to {known.last_match}.")
    first, last = matches[0].day, matches[-1].day
    refits = [day for day in found.cut_offs(source) if first < day <= last]
    chances = []
    for start, end in pairwise([first, *refits, last + timedelta(days=1)]):
        predictor, earlier = Predictor(found, found.settings_on(start, source)), known.before(end)
        traces = {name: trace for name, (_, trace) in replay(predictor, earlier).items()}
        chances.append(
            predictor.outlook(earlier, traces, slice(earlier.count_before(start), None)).outcomes()
        )
    names = [match.listed_as or (match.home, match.away) for match in matches]
    return Backtest(
        [match.day for match in matches],
        [home for home, _ in names],
        [away for _, away in names],
        [match.competition for match in matches],
        np.concatenate(chances),
        known.outcomes[known.count_before(first) :][: len(matches)],
    )
