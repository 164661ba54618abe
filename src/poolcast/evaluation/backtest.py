"""Walking forward through a history: every match is predicted from earlier days only."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from poolcast.arrays import Floats, Ints
from poolcast.evaluation.scores import RULES
from poolcast.files.errors import InputError
from poolcast.ratings.history import History
from poolcast.ratings.models.model import Model
from poolcast.ratings.models.predictor import Predictions, Predictor
from poolcast.ratings.models.presets import find_model
from poolcast.ratings.models.state import replay
from poolcast.ratings.sources import MEN, RatingSource
from poolcast.ratings.squads.levels import bundled_squads


@dataclass(frozen=True, eq=False)
class Backtest:
    """One row a match, in the history's order and with its names."""

    date: list[date]
    home: list[str]
    away: list[str]
    competition: list[str]
    chances: Floats
    """[match, 3]: a home win, a draw and an away win after 90 minutes."""
    outcome: Ints
    """[match]"""

    def __len__(self) -> int:
        return len(self.outcome)

    def to_frame(self) -> pd.DataFrame:
        """With each match's chances, and its score under each scoring rule."""
        matches = {"date": self.date, "home": self.home, "away": self.away, "competition": self.competition}
        chances = dict(zip(("p_home", "p_draw", "p_away"), self.chances.T, strict=True))
        scores = {name: rule(self.chances, self.outcome) for name, rule in RULES.items()}
        return pd.DataFrame({**matches, **chances, **scores})


class Period(NamedTuple):
    """Some days' matches, which share their tuned settings. `rows` are theirs in `history`, which ends with them."""

    history: History
    rows: slice
    predictions: Predictions
    strengths: Floats  # [match of the history, side]: by results, on the match's morning

    def outcomes_with(self, leads: Floats | float) -> Floats:
        """[match, 3], with something added to each lead."""
        return self.predictions._replace(leads=self.predictions.leads + leads).outcomes()

    def strengths_before(self, day: date) -> dict[str, float]:
        """Each team's strength at its last match before `day`."""
        count = self.history.count_before(day)
        sides = self.history.sides[:count].ravel()
        strengths = self.strengths[:count].ravel()
        return {
            self.history.teams[team]: strength
            for team, strength in dict(zip(sides, strengths, strict=True)).items()
        }


def walk(model: Model, history: History, source: RatingSource, first: date, last: date) -> Iterator[Period]:
    """The forecasts from results alone, from `first` to `last`."""
    refits = [day for day in model.cut_offs(source) if first < day <= last]
    for start, end in pairwise([first, *refits, last + timedelta(days=1)]):
        predictor = Predictor(model, model.settings_on(start, source))
        earlier = history.before(end)
        traces = {name: trace for name, (_, trace) in replay(predictor, earlier).items()}
        rows = slice(earlier.count_before(start), len(earlier))
        ratings = predictor.ratings({name: trace.strength for name, trace in traces.items()})
        yield Period(earlier, rows, predictor.predict(earlier, traces, rows), predictor.strength_of(ratings))


def _squad_leads(period: Period) -> Floats:
    """[match]: what the newest squads before its day add to its lead."""
    history = period.history
    rows = np.arange(len(history))[period.rows]
    tables = bundled_squads()
    table_days = [(squads.day or date.min).toordinal() for squads in tables]
    newest = np.searchsorted(table_days, history.days[rows]) - 1  # -1 before the first
    leads = np.zeros(len(rows))
    for number in set(newest.tolist()) - {-1}:
        its = rows[newest == number]
        squads = tables[number].on_scale_of(period.strengths_before(date.fromordinal(table_days[number])))
        teams = [history.teams[team] for team in history.sides[its].ravel()]
        shifts = squads.shifts(
            teams, period.strengths[its].ravel(), history.days[its].repeat(2).astype(float)
        )
        leads[newest == number] = shifts.reshape(-1, 2) @ [1, -1]
    return leads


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
    chances = []
    for period in walk(found, known, source, first, last):
        leads = _squad_leads(period) if found.uses_squads(source) else 0
        chances.append(period.outcomes_with(leads))
    names = [match.listed_as or (match.home, match.away) for match in matches]
    return Backtest(
        [match.day for match in matches],
        [home for home, _ in names],
        [away for _, away in names],
        [match.competition for match in matches],
        np.concatenate(chances),
        known.outcomes[known.count_before(first) :][: len(matches)],
    )
