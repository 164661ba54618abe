"""The forecast of one tournament on one day."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date, timedelta
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from poolcast.arrays import Floats
from poolcast.files.errors import InputError
from poolcast.files.text import counted
from poolcast.forecast import market
from poolcast.forecast.market import Nudge, Priced
from poolcast.forecast.odds import Odds, OddsFile, TitleList, odds_on, read_odds_file
from poolcast.forecast.open_places import with_open_places
from poolcast.forecast.progress import Progress, silently
from poolcast.forecast.settings import MAX_SHIFT, Settings
from poolcast.forecast.tallies import goals_so_far, known_tallies, line_ups
from poolcast.forecast.title_odds import TitleRace, contenders
from poolcast.formats.actual import Actual
from poolcast.formats.structure import Tournament
from poolcast.formats.worlds import Worlds
from poolcast.now import DAYS_A_YEAR
from poolcast.ratings.history import Played
from poolcast.ratings.models import State, Strengths, load_state
from poolcast.ratings.models.strengths import Meeting
from poolcast.ratings.squads.levels import Squads
from poolcast.ratings.squads.users_table import users_squads
from poolcast.simulation.simulator import Simulator
from poolcast.simulation.top_scorer import TopScorerModel

T = TypeVar("T")

# Streams of random numbers. Whatever is chosen on one is reported on another.
REPORTING = 0
CHOOSING = 1
_SCORERS_STREAM = 8
_YEAR = timedelta(days=DAYS_A_YEAR)


class Forecast:
    """Knows only what was recorded before `settings.as_of`. Nothing is computed until it is asked for.

    `crowd_shift` gives what the pool's own picks suggest adding to each strength.
    """

    def __init__(
        self, whole: Tournament, settings: Settings, crowd_shift: Callable[[], Floats] | None = None
    ) -> None:
        self.whole = whole
        self.settings = settings
        self.actual = Actual.on(whole, settings.as_of)
        self.tournament = self.actual.tournament
        self._crowd_shift = crowd_shift
        self._origin: Forecast | None = None
        """The forecast that was asked for, if this one was made from it for another morning."""
        self._simulators: dict[int, Simulator] = {}

    def on(self, day: date | None, runs: int | None = None, with_crowd_shift: bool = False) -> "Forecast":
        """The forecast on another morning. Only with `with_crowd_shift` does it keep the crowd's shift."""
        settings = replace(self.settings, as_of=day, runs=runs or self.settings.runs)
        other = Forecast(self.whole, settings, self._crowd_shift if with_crowd_shift else None)
        other._origin = self._origin or self
        if other._fitted_before == self._fitted_before:
            other.eve_state = self.eve_state
        return other

    def by_model(self, model: str) -> "Forecast":
        if model == self.settings.model:
            return self
        return Forecast(self.whole, replace(self.settings, model=model))

    def validate(self) -> None:
        """Raise the faults of the model, odds, squads, shifts, tallies and absent players, which are read on demand."""
        self.strengths = self._shifted_strengths()
        self.top_scorer_model = self._new_top_scorer_model()

    @cached_property
    def at_opening(self) -> "Forecast":
        return self.on(self._fitted_before)

    @property
    def _fitted_before(self) -> date | None:
        return min(filter(None, (self.whole.opening_day, self.settings.as_of)), default=None)

    @property
    def _rated_on(self) -> date | None:
        """The day that the strengths hold for."""
        return max(filter(None, (self.whole.opening_day, *self.tournament.match_days)), default=None)

    @cached_property
    def eve_state(self) -> State:
        """The ratings of every team of the source, on the opening day."""
        settings = self.settings
        whole = self.whole
        state = load_state(
            settings.model,
            whole.source,
            before=self._fitted_before,
            history=settings.history,
            eve_of=whole.id if whole.bundled else None,
        )
        # A play-off place has no history either, but that is no news.
        teams = [team for number, team in enumerate(whole.teams) if number not in whole.open_places]
        state = state.including(teams)
        return replace(state.including(whole.teams), notes=state.notes) if whole.open_places else state

    @cached_property
    def state(self) -> State:
        """Its own teams' ratings, moved on by its results and by those of the same clubs elsewhere."""
        played = [*self.actual.played.values(), *self._played_elsewhere()]
        state = self.eve_state.moved_on(self.whole.teams, played)
        return replace(state, squads=self._users_squads) if self._users_squads else state

    @cached_property
    def _users_squads(self) -> Squads | None:
        path = self.settings.squads
        whole = self.whole
        return users_squads(path, self.eve_state, whole.source, self.settings.morning) if path else None

    def _played_elsewhere(self) -> list[Played]:
        day = self.settings.as_of or date.max
        return [match for match in (self._origin or self)._all_played_elsewhere if match.day < day]

    @cached_property
    def _all_played_elsewhere(self) -> list[Played]:
        """Of the whole season, so that its mornings read the other competitions once."""
        whole = self.whole
        if not whole.opening_day:
            return []
        closing_day = max(fixture.day or whole.opening_day for fixture in whole.fixtures)
        return whole.source.played_elsewhere(
            self.settings.history, whole.teams, whole.opening_day, closing_day
        )

    @cached_property
    def model_strengths(self) -> Strengths:
        strengths = self.state.strengths(self.tournament.teams, self._rated_on)
        return with_open_places(strengths, self.tournament.open_places, self.eve_state)

    @cached_property
    def odds_files(self) -> list[OddsFile]:
        if self._origin:
            return self._origin.odds_files
        kept = [read_odds_file(path, self.whole, is_kept=True) for path in self.settings.kept_odds]
        return kept + [read_odds_file(path, self.whole) for path in self.settings.odds]

    @cached_property
    def odds(self) -> Odds:
        return odds_on(self.settings.morning, self.odds_files, self.actual)

    @cached_property
    def _crowd(self) -> Floats:
        """[team], as leads."""
        return self._crowd_shift() if self._crowd_shift else np.zeros(len(self.whole.teams))

    @cached_property
    def _user_shifts(self) -> Floats:
        """[team], as leads."""
        shifts = np.zeros(len(self.whole.teams))
        for name, points in self.settings.shifts.items():
            if abs(points) > MAX_SHIFT:
                raise InputError(f"A shift of {points:g} is over the limit of {MAX_SHIFT} Elo points.")
            shifts[self.whole.number_of[self.whole.roster.team(name)]] += points
        return shifts / self.model_strengths.elo_per_lead

    def _plus(self, shifts: Floats) -> Strengths:
        return replace(self.model_strengths, strength=self.model_strengths.strength + shifts)

    def _title_race(self, morning: date | None) -> TitleRace:
        """Prices speak of the day of their quote; later results then move the ratings on."""
        then = self.on(max(filter(None, (morning, self._fitted_before)), default=None))
        return TitleRace(then.actual, then._plus(self._crowd))

    @cached_property
    def _undated_morning(self) -> date | None:
        """Undated title odds are from before the tournament, or else as late as their teams allow.

        Of the two, it is the morning whose chances they resemble more.
        """
        undated = [quoted for quoted in self.odds.titles if not quoted.morning]
        teams = {team for quoted in undated for team in quoted.prices}
        after_results = (day + timedelta(days=1) for day in reversed(self.tournament.match_days))
        latest = next((day for day in after_results if teams <= contenders(Actual.on(self.whole, day))), None)
        if not undated or not latest:
            return self._fitted_before
        races = {morning: self._title_race(morning) for morning in (self._fitted_before, latest)}
        return min(races, key=lambda morning: sum(map(races[morning].misfit, undated)))

    @cached_property
    def _title_lists(self) -> list[TitleList]:
        """The newest morning's, each with that morning."""
        lists = [
            quoted if quoted.morning else replace(quoted, morning=(self._origin or self)._undated_morning)
            for quoted in self.odds.titles
        ]
        today = max(self.settings.morning or date.max, self.whole.opening_day or date.min)
        known = [quoted for quoted in lists if (quoted.morning or date.min) <= today]
        newest = max((quoted.morning or date.min for quoted in known), default=None)
        return [quoted for quoted in known if (quoted.morning or date.min) == newest]

    def _priced(self) -> list[Priced]:
        priced = []
        for index, quote in self.odds.matches.items():
            day = quote.day or self.tournament.fixtures[index].date
            years_ago = max((self._rated_on - day) / _YEAR, 0) if day and self._rated_on else 0
            priced.append(Priced(self.meeting(index), quote.chances, years_ago))
        return priced

    def _shifted_strengths(self) -> Strengths:
        """Each opinion is set against the strengths that those before it have left, so none counts twice."""
        shifts = self._crowd
        if lists := self._title_lists:
            shifts = shifts + self._title_race(lists[0].morning).shifts(lists)
        if priced := self._priced():
            shifts = shifts + market.taught_shifts(self._plus(shifts), priced)
        return self._plus(shifts + self._user_shifts)

    @cached_property
    def strengths(self) -> Strengths:
        return self._shifted_strengths()

    def ratings(self) -> dict[str, float]:
        """On the Elo scale, with every shift in force, best first."""
        moved = (self.strengths.strength - self.model_strengths.strength) * self.strengths.elo_per_lead
        by_model = self.state.ratings(self._rated_on)
        rated = {
            team: by_model[self.state.spelling(team)] + points
            for team, points in zip(self.whole.teams, moved.tolist(), strict=True)
        }
        return {team: rated[team] for team in sorted(rated, key=rated.__getitem__, reverse=True)}

    def squad_points(self) -> dict[str, float]:
        """The part of each rating that comes from the squads; empty without any."""
        points = self.state.squad_points(self._rated_on)
        return {team: points[self.state.spelling(team)] for team in self.whole.teams} if points else {}

    def meeting(self, index: int, pair: tuple[int, int] | None = None) -> Meeting:
        """A fixture between its own teams, or between `pair`."""
        fixture = self.tournament.fixtures[index]
        home, away = pair or self.actual.require_pairing(index)
        return Meeting(home, away, self.actual.venues(index, home), not fixture.in_table)

    @cached_property
    def _nudges(self) -> dict[int, Nudge]:
        """A priced match is blended with the forecast that knows no odds, so its own are counted once."""
        without_odds = self._plus(self._crowd + self._user_shifts)
        nudges = {}
        for index, quote in self.odds.matches.items():
            if not self.tournament.fixtures[index].is_over:
                meeting = self.meeting(index)
                ours = market.outcomes(without_odds, meeting)
                target = market.blend(ours, quote.chances, market.MATCH_WEIGHT)
                nudges[index] = market.nudge_towards(self.strengths, meeting, target)
        return nudges

    def match_grid(self, index: int, pair: tuple[int, int] | None = None) -> Floats:
        """[home goals, away goals] after 90 minutes, for the match's own teams or for `pair`."""
        return market.score_grid(
            self.strengths, self.meeting(index, pair), self._nudges.get(index, market.NO_NUDGE)
        )

    def _new_top_scorer_model(self) -> TopScorerModel | None:
        settings = self.settings
        shares = [self.eve_state.scorers(team) for team in self.tournament.teams]
        if self.model_strengths.law.simplified or not any(shares):
            return None
        tallies = known_tallies(self.whole, settings.tallies)
        so_far = goals_so_far(self.actual, tallies, settings.morning)
        players = line_ups(shares, so_far, settings.absent, {tally.player for tally in tallies})
        return TopScorerModel(players, so_far, (settings.seed, _SCORERS_STREAM))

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
        odds = self.odds
        said = []
        if odds.matches:
            said.append(f"odds on {counted(len(odds.matches), 'match', 'matches')}")
        if odds.unplaced:
            said.append(f"{counted(odds.unplaced, 'quote')} for no known match")
        if lists := self._title_lists:
            morning = lists[0].morning
            is_opening = not morning or not any(day < morning for day in self.tournament.match_days)
            said.append("outright odds" if is_opening else f"outright odds of {morning}")
        if self._users_squads:
            said.append("your squads")
        said += [f"{team} {points:+g}" for team, points in self.settings.shifts.items()]
        said += [f"without {player}" for player in self.settings.absent]
        if self._crowd_shift:
            said.append("pool's view")
        return said
