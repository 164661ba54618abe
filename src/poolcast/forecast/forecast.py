"""The forecast of one tournament on one day."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from poolcast.arrays import Floats
from poolcast.forecast import market
from poolcast.forecast.final_scores import deciding_grid
from poolcast.forecast.market import Nudge
from poolcast.forecast.opinions import CrowdShift, Opinions
from poolcast.forecast.progress import Progress, silently
from poolcast.forecast.rated_teams import RatedTeams
from poolcast.forecast.settings import Settings
from poolcast.forecast.tallies import goals_so_far, known_tallies, scorers_by_team
from poolcast.formats.structure import Tournament
from poolcast.formats.worlds import Basis, Worlds
from poolcast.ratings.models import State, Strengths
from poolcast.simulation.simulator import Simulator
from poolcast.simulation.top_scorer import TopScorerModel

T = TypeVar("T")

# Streams of random numbers. Whatever is chosen on one is reported on another.
REPORTING = 0
CHOOSING = 1
_SCORERS_STREAM = 8


class Forecast:
    """Knows only what was recorded before `settings.as_of`. Nothing is computed until it is asked for."""

    def __init__(
        self,
        whole: Tournament,
        settings: Settings,
        crowd_shift: CrowdShift | None = None,
        origin: "Forecast | None" = None,
    ) -> None:
        """It shares what an `origin`, the same forecast on another morning, has read and fitted."""
        self.whole = whole
        self.settings = settings
        self.rated: RatedTeams = origin.rated.on(settings.as_of) if origin else RatedTeams(whole, settings)
        self.opinions: Opinions = Opinions(self.rated, crowd_shift, origin.opinions if origin else None)
        self.actual = self.rated.actual
        self.tournament = self.actual.tournament
        self._simulators: dict[int, Simulator] = {}
        self._grids_by_round: dict[str, dict[int, Floats]] = {}
        self._coming_grids: dict[tuple[int, Basis], Floats | None] = {}

    def on(self, day: date | None, runs: int | None = None, with_crowd_shift: bool = False) -> "Forecast":
        """The forecast on another morning. Only with `with_crowd_shift` does it keep the crowd's shift."""
        settings = replace(self.settings, as_of=day, runs=runs or self.settings.runs)
        return Forecast(self.whole, settings, self.opinions.crowd_shift if with_crowd_shift else None, self)

    def by_model(self, model: str) -> "Forecast":
        if model == self.settings.model:
            return self
        return Forecast(self.whole, replace(self.settings, model=model))

    def validate(self) -> None:
        """Raise the faults of the model, odds, squads, shifts, tallies and absent players, which are read on demand."""
        self.strengths = self.opinions.shifted_strengths()
        self.top_scorer_model = self._new_top_scorer_model()

    @cached_property
    def at_opening(self) -> "Forecast":
        return self.on(self.rated.fitted_before)

    @property
    def eve_state(self) -> State:
        return self.rated.eve_state

    @property
    def state(self) -> State:
        return self.rated.state

    @property
    def model_strengths(self) -> Strengths:
        return self.rated.strengths

    @cached_property
    def strengths(self) -> Strengths:
        """With every opinion in force."""
        return self.opinions.shifted_strengths()

    def ratings(self) -> dict[str, float]:
        """On the Elo scale, with every shift in force, best first."""
        moved = (self.strengths.strength - self.model_strengths.strength) * self.strengths.elo_per_lead
        by_model = self.state.ratings(self.rated.rated_on)
        rated = {
            team: by_model[self.state.spelling(team)] + points
            for team, points in zip(self.whole.teams, moved.tolist(), strict=True)
        }
        return {team: rated[team] for team in sorted(rated, key=rated.__getitem__, reverse=True)}

    def squad_points(self) -> dict[str, float]:
        """The part of each rating that comes from the squads; empty without any."""
        points = self.state.squad_points(self.rated.rated_on)
        return {team: points[self.state.spelling(team)] for team in self.whole.teams} if points else {}

    @cached_property
    def _nudges(self) -> dict[int, Nudge]:
        return self.opinions.nudges(self.strengths)

    def match_grid(self, index: int, pair: tuple[int, int] | None = None) -> Floats:
        """[home goals, away goals] after 90 minutes, for the match's own teams or for `pair`."""
        if pair is None and index in (grids := self._unpriced_grids(self.tournament.fixtures[index].round)):
            return grids[index]
        return market.score_grid(
            self.strengths, self.rated.meeting(index, pair), self._nudges.get(index, market.NO_NUDGE)
        )

    def _unpriced_grids(self, round_name: str) -> dict[int, Floats]:
        """For a round's coming matches that no odds nudge. Together they take a third of the time."""
        if round_name not in self._grids_by_round:
            coming = (index for index in self.actual.coming if index not in self._nudges)
            matches = [index for index in coming if self.tournament.fixtures[index].round == round_name]
            grids = self.strengths.match_grids(list(map(self.rated.meeting, matches))) if matches else ()
            self._grids_by_round[round_name] = dict(zip(matches, grids, strict=True))
        return self._grids_by_round[round_name]

    def coming_grid(self, index: int, basis: Basis) -> Floats | None:
        """[home goals, away goals] under a basis. None for a match that is over, or that waits for others."""
        if (index, basis) not in self._coming_grids:
            self._coming_grids[index, basis] = self._new_coming_grid(index, basis)
        return self._coming_grids[index, basis]

    def _new_coming_grid(self, index: int, basis: Basis) -> Floats | None:
        fixture = self.tournament.fixtures[index]
        if fixture.is_over or index not in self.actual.pairings:
            return None
        if basis == "90" or not fixture.needs_winner:
            return self.match_grid(index)
        if not (carried := self.tournament.carried(index) if fixture.leg else (0, 0)):
            return None
        meeting = self.rated.meeting(index)
        strengths = market.nudged(self.strengths, meeting, self._nudges.get(index, market.NO_NUDGE))
        return deciding_grid(strengths, meeting, basis, fixture.extra_time, carried)

    def _new_top_scorer_model(self) -> TopScorerModel | None:
        settings = self.settings
        shares = [self.eve_state.scorers(team) for team in self.tournament.teams]
        if self.model_strengths.law.simplified or not any(shares):
            return None
        tallies = known_tallies(self.whole, settings.tallies)
        so_far = goals_so_far(self.actual, tallies, settings.morning)
        players = scorers_by_team(shares, so_far, settings.absent, {tally.player for tally in tallies})
        return TopScorerModel(players, so_far, (settings.seed, _SCORERS_STREAM), settings.runs)

    @cached_property
    def top_scorer_model(self) -> TopScorerModel | None:
        """None where there is no record of scorers, or the model's goals are not meant."""
        return self._new_top_scorer_model()

    def simulator(self, stream: int = REPORTING, errors: NDArray[np.float32] | None = None) -> Simulator:
        if errors is None and stream in self._simulators:
            return self._simulators[stream]
        made = Simulator(
            self.actual,
            self.strengths,
            (self.settings.seed, stream),
            self.top_scorer_model,
            errors,
            self._nudges,
            self.settings.runs,
        )
        return made if errors is not None else self._simulators.setdefault(stream, made)

    def stream(self, digest: Callable[[Worlds], T], progress: Progress = silently) -> Iterator[T]:
        """`digest` of each batch of the reported worlds."""
        simulator = self.simulator()
        runs = self.settings.runs
        for done, digested in enumerate(simulator.map(digest, runs), 1):
            progress("Simulating", min(done * simulator.batch_size / runs, 1))
            yield digested

    def in_force(self) -> list[str]:
        """What has been added to the model, in words."""
        said = self.opinions.odds_in_words()
        if (squads := self.state.squads) and squads.is_users:
            said.append(squads.title)
        said += [f"{team} {points:+g}" for team, points in self.settings.shifts.items()]
        said += [f"without {player}" for player in self.settings.absent]
        if self.opinions.crowd_shift:
            said.append("pool's view")
        return said
