"""How strong a play-off place is, while several teams can still take it."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from poolcast.ratings.models import State, Strengths

# A unit of strength multiplies a team's odds of winning one tie by about e to this power.
_TIE_SLOPE = 3.5


def with_open_places(strengths: Strengths, places: Mapping[int, tuple[str, ...]], state: State) -> Strengths:
    """A place is the mean of its teams, each weighed by its chance of coming through.

    `state` knows those teams. Their differences add to the doubt about the place's strength. For a place that
    names none, the weakest of the field stand in.
    """
    field = [team for number, team in enumerate(strengths.teams) if number not in places]
    if not field:
        return strengths
    strength = strengths.strength.copy()
    openness = strengths.openness.copy()
    covariance = strengths.covariance.copy()
    for place, teams in places.items():
        rivals = state.strengths(teams or state.weakest(field))
        chances = np.exp(_TIE_SLOPE * rivals.strength)
        chances /= chances.sum()
        strength[place] = chances @ rivals.strength
        openness[place] = chances @ rivals.openness
        variances = np.diag(rivals.covariance).reshape(2, -1) @ chances
        variances[0] += chances @ (rivals.strength - strength[place]) ** 2
        rows = [place, len(strength) + place]
        covariance[rows] = covariance[:, rows] = 0
        covariance[rows, rows] = variances
    return replace(strengths, strength=strength, openness=openness, covariance=covariance)
