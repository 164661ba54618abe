"""How strong teams look to people: the strengths that their picks are compared with."""

from functools import cached_property

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.forecast.forecast import Forecast
from poolcast.formats.structure import Pairing
from poolcast.ratings.models import DEFAULT_MODEL, Strengths


class Reputations:
    """People pick as they do whichever model the user believes, and their habits were fitted to the default."""

    def __init__(self, forecast: Forecast) -> None:
        self._forecast = forecast.by_model(DEFAULT_MODEL)
        self._actual = forecast.actual
        self._at_venues: dict[tuple[tuple[str, ...], bool], Floats] = {}

    @cached_property
    def _at_opening(self) -> Strengths:
        return self._forecast.at_opening.model_strengths

    @cached_property
    def of_teams(self) -> Floats:
        """[team]: on the eve of the tournament, with the advantage of those who host it."""
        venues = tuple(
            {venue: None for fixture in self._actual.tournament.fixtures for venue in fixture.venues}
        )
        return self._at_opening.strength_at(venues)

    def in_fixture(self, index: int) -> Floats:
        """[team]: as they stand today if the match is still to come, and else as they did at first."""
        fixture = self._actual.tournament.fixtures[index]
        venues = self._actual.venues(index)
        setting = venues, fixture.is_over
        if setting not in self._at_venues:
            strengths = self._at_opening if fixture.is_over else self._forecast.model_strengths
            self._at_venues[setting] = strengths.strength_at(venues)
        return self._at_venues[setting]

    def lead(self, match: Pairing) -> float:
        index = self._actual.fixture_of.get(match)
        strengths = self.of_teams if index is None else self.in_fixture(index)
        return float(strengths[match.first] - strengths[match.second])

    def leads_in(self, index: int, sides: Ints) -> Floats:
        """[…]: from the teams of a fixture as sides[side, …]."""
        home, away = self.in_fixture(index).take(sides)
        has_unknown_host = self._actual.tournament.fixtures[index].leg and not self._actual.venues(index)
        return np.asarray(home - away + (np.mean(self._at_opening.home_lead) if has_unknown_host else 0))

    def outcomes(self, leads: Floats) -> Floats:
        """[…, outcome]: the chances in matches with these leads."""
        strengths = self._at_opening
        return strengths.law.outcomes(leads, np.full_like(leads, 2 * strengths.openness.mean()))
