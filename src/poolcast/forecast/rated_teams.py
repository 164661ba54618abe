"""A tournament's teams as the model rates them on one morning, before anybody's opinion is added."""

from dataclasses import replace
from datetime import date
from functools import cached_property

from poolcast.forecast.open_places import with_open_places
from poolcast.forecast.settings import Settings
from poolcast.formats.actual import Actual
from poolcast.formats.structure import Tournament
from poolcast.ratings.history import Played
from poolcast.ratings.models import State, Strengths, load_state
from poolcast.ratings.models.strengths import Meeting
from poolcast.ratings.squads.users_table import with_users_squads


class RatedTeams:
    """Knows only what was recorded before `settings.as_of`."""

    def __init__(self, whole: Tournament, settings: Settings) -> None:
        self.whole = whole
        self.settings = settings
        self.actual = Actual.on(whole, settings.as_of)
        self._squads_morning = settings.morning
        self._origin = self
        """The morning that was asked for. Those made from it share the files that it has read."""

    def on(self, day: date | None) -> "RatedTeams":
        other = RatedTeams(self.whole, replace(self.settings, as_of=day))
        other._origin = self._origin
        if other.fitted_before == self.fitted_before:
            other.eve_state = self.eve_state
        return other

    def with_results_of(self, day: date | None) -> "RatedTeams":
        """As on another morning, but with this one's squads."""
        other = self.on(day)
        other._squads_morning = self._squads_morning
        return other

    @property
    def fitted_before(self) -> date | None:
        return min(filter(None, (self.whole.opening_day, self.settings.as_of)), default=None)

    @property
    def rated_on(self) -> date | None:
        """The day that the strengths hold for."""
        return max(filter(None, (self.whole.opening_day, *self.actual.tournament.match_days)), default=None)

    @cached_property
    def eve_state(self) -> State:
        """The ratings of every team of the source, on the opening day."""
        settings = self.settings
        whole = self.whole
        state = load_state(
            settings.model,
            whole.source,
            before=self.fitted_before,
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
        day = self.settings.as_of or date.max
        elsewhere = [match for match in self._origin._played_elsewhere if match.day < day]
        eve = self.eve_state
        if self.settings.squads:
            eve = with_users_squads(eve, self.settings.squads, self.whole.source, self._squads_morning)
        return eve.moved_on(self.whole.teams, [*self.actual.played.values(), *elsewhere])

    @cached_property
    def _played_elsewhere(self) -> list[Played]:
        """Of the whole season, so that its mornings read the other competitions once."""
        whole = self.whole
        if not whole.opening_day:
            return []
        closing_day = max(fixture.day or whole.opening_day for fixture in whole.fixtures)
        return whole.source.played_elsewhere(
            self.settings.history, whole.teams, whole.opening_day, closing_day
        )

    @cached_property
    def strengths(self) -> Strengths:
        tournament = self.actual.tournament
        strengths = self.state.strengths(tournament.teams, self.rated_on)
        return with_open_places(strengths, tournament.open_places, self.eve_state)

    def meeting(self, index: int, pair: tuple[int, int] | None = None) -> Meeting:
        """A fixture between its own teams, or between `pair`."""
        fixture = self.actual.tournament.fixtures[index]
        home, away = pair or self.actual.require_pairing(index)
        return Meeting(home, away, self.actual.venues(index, home), not fixture.in_table)
