"""The forecast of one tournament on one day."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from poolcast.arrays import Floats
from poolcast.files.errors import InputError, suggest
from poolcast.files.text import counted
from poolcast.forecast.market import match_nudge, nudged, title_shifts
from poolcast.forecast.odds import Odds
from poolcast.forecast.progress import Progress, silently
from poolcast.forecast.settings import MAX_SHIFT, Settings
from poolcast.formats.actual import Actual
from poolcast.formats.structure import Tournament
from poolcast.formats.worlds import Worlds
from poolcast.ratings.models import State, Strengths, load_state
from poolcast.simulation.simulator import Simulator
from poolcast.simulation.top_scorer import TopScorerModel
from poolcast.teams import same_player

T = TypeVar("T")

# Streams of random numbers. Whatever is chosen on one is reported on another.
REPORTING, CHOOSING = 0, 1


class Forecast:
    """Knows only what was recorded before `settings.as_of`. Nothing is computed until it is asked for.

    `lean` gives further shifts of strength, such as what the pool's own picks suggest.
    """

    def __init__(
        self, whole: Tournament, settings: Settings, crowd_shift: Callable[[], Floats] | None = None
    ) -> None:
        self.whole, self.settings, self._crowd_shift = whole, settings, crowd_shift
        self.actual = Actual.on(whole, settings.as_of)
        self.tournament = self.actual.tournament
        self._simulators: dict[int, Simulator] = {}

    def on(self, day: date | None, runs: int | None = None, leaning: bool = False) -> "Forecast":
        """The forecast on another morning."""
        settings = replace(self.settings, as_of=day, runs=runs or self.settings.runs)
        other = Forecast(self.whole, settings, self._crowd_shift if leaning else None)
        if other._fitted_before == self._fitted_before:
            other.eve_state = self.eve_state
        return other

    def by_model(self, model: str) -> "Forecast":
        return (
            self
            if model == self.settings.model
            else Forecast(self.whole, replace(self.settings, model=model))
        )

    @cached_property
    def at_opening(self) -> "Forecast":
        return self.on(self._fitted_before)

    @property
    def _fitted_before(self) -> date | None:
        return min(filter(None, (self.whole.opening_day, self.settings.as_of)), default=None)

    @cached_property
    def eve_state(self) -> State:
        settings, whole = self.settings, self.whole
        return load_state(
            settings.model,
            whole.source,
            before=self._fitted_before,
            history=settings.history,
            eve_of=whole.id if whole.bundled else None,
        ).only(whole.teams)

    @cached_property
    def state(self) -> State:
        """The ratings, moved on by the tournament's results."""
        return self.eve_state.after(list(self.actual.played.values()))

    @cached_property
    def odds(self) -> Odds:
        return Odds.read(self.settings.odds, self.actual, self.settings.as_of)

    @cached_property
    def model_strengths(self) -> Strengths:
        days = (self.whole.opening_day, *self.tournament.match_days)
        return self.state.strengths(self.tournament.teams, max(filter(None, days), default=None))

    @cached_property
    def strengths(self) -> Strengths:
        own, tournament = self.model_strengths, self.tournament
        shifts = self._crowd_shift() if self._crowd_shift else np.zeros(len(own.teams))
        if self.odds.outright:
            # Prices speak of the day on which they were quoted; later results then move the ratings on.
            then = self.on(max(filter(None, (self.odds.quoted, self._fitted_before)), default=None))
            shifts = shifts + title_shifts(then.actual, then.model_strengths, self.odds.outright)
        for name, points in self.settings.shifts.items():
            if abs(points) > MAX_SHIFT:
                raise InputError(f"A shift of {points:g} is over the limit of {MAX_SHIFT} Elo points.")
            team = tournament.number_of[tournament.roster.team(name)]
            shifts = shifts + (np.arange(len(shifts)) == team) * points / own.elo_per_lead
        return replace(own, strength=own.strength + shifts)

    def ratings(self) -> dict[str, float]:
        """On the Elo scale, with every shift in force, best first."""
        moved = (self.strengths.strength - self.model_strengths.strength) * self.strengths.elo_per_lead
        own = self.state.ratings()
        rated = {
            team: own[self.state.spelling(team)] + by
            for team, by in zip(self.whole.teams, moved.tolist(), strict=True)
        }
        return dict(sorted(rated.items(), key=lambda item: -item[1]))

    @cached_property
    def _nudges(self) -> dict[int, tuple[float, float]]:
        matches = self.tournament.fixtures
        return {
            index: match_nudge(
                self.strengths,
                self.actual.require_pairing(index),
                matches[index].venues,
                not matches[index].group,
                market,
            )
            for index, market in self.odds.matches.items()
            if not matches[index].result
        }

    def match_grid(self, index: int, pair: tuple[int, int] | None = None) -> Floats:
        """The chance of each score after 90 minutes, for the match's own teams or for `pair`."""
        match, (home, away) = self.tournament.fixtures[index], pair or self.actual.require_pairing(index)
        strengths = nudged(self.strengths, home, self._nudges.get(index, (0, 0)))
        return strengths.match_grid(home, away, match.venues, not match.group)

    @cached_property
    def race(self) -> TopScorerModel | None:
        """None where there is no record of scorers, or the model's goals are not meant."""
        shares = [self.eve_state.scorers(team) for team in self.tournament.teams]
        if self.model_strengths.law.simplified or not any(shares):
            return None
        for absent in self.settings.absent:
            found = [(own, name) for own in shares for name in own if same_player(absent, name)]
            if len(found) != 1:
                known = [name for _, name in found] or [name for own in shares for name in own]
                raise InputError(f"'{absent}' does not name one listed scorer.", suggest(absent, known))
            del found[0][0][found[0][1]]
        return TopScorerModel(shares, (self.settings.seed, 8))

    def simulator(self, stream: int = REPORTING, errors: NDArray[np.float32] | None = None) -> Simulator:
        if errors is None and stream in self._simulators:
            return self._simulators[stream]
        made = Simulator(
            self.actual,
            self.strengths,
            (self.settings.seed, stream),
            self.race,
            errors,
            self._nudges,
            self.settings.runs,
        )
        return made if errors is not None else self._simulators.setdefault(stream, made)

    def stream(self, digest: Callable[[Worlds], T], progress: Progress = silently) -> Iterator[T]:
        """`digest` of each batch of the reported worlds."""
        simulator, runs = self.simulator(), self.settings.runs
        for done, digested in enumerate(simulator.map(digest, runs), 1):
            progress("Simulating", min(done * simulator.batch_size / runs, 1))
            yield digested

    def in_force(self) -> list[str]:
        """What has been added to the model, in words."""
        odds = self.odds
        return [
            *([f"odds on {counted(len(odds.matches), 'match', 'matches')}"] if odds.matches else []),
            *(["outright odds"] if odds.outright else []),
            *(f"{team} {points:+g}" for team, points in self.settings.shifts.items()),
            *(f"without {player}" for player in self.settings.absent),
            *(["pool's view"] if self._crowd_shift else []),
        ]
