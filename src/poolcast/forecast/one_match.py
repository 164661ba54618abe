"""One match between any two clubs or nations, outside any tournament."""

import os
from datetime import date
from typing import NamedTuple

from poolcast.arrays import Floats
from poolcast.files.errors import InputError
from poolcast.forecast.settings import Settings
from poolcast.now import today
from poolcast.ratings.models import State, load_state
from poolcast.ratings.sources import CLUBS, MEN, WOMEN, RatingSource
from poolcast.ratings.squads.users_table import with_users_squads
from poolcast.teams.versus import VERSUS, two_sides


class MatchForecast(NamedTuple):
    teams: tuple[str, str]
    at_home: bool
    day: date
    scores: Floats  # [home goals, away goals], after 90 minutes
    state: State


def names_a_match(text: str) -> bool:
    """Whether it reads like `A v B`, and no file or pool has that name."""
    return bool(VERSUS.search(text.strip())) and not os.path.lexists(text)


def forecast_match(text: str, settings: Settings, *, women: bool, neutral: bool) -> MatchForecast:
    """`Arsenal v Chelsea`. The first is at home, unless the ground is neutral."""
    typed = two_sides(text, "Arsenal v Chelsea")
    source = WOMEN if women else _source_of(typed)
    home, away = map(source.team, typed)
    if home == away:
        raise InputError(f"{home} cannot play itself.", "Name two teams.")
    day = settings.as_of or today()
    state = load_state(settings.model, source, before=settings.as_of, history=settings.history)
    if settings.squads:
        state = with_users_squads(state, settings.squads, source, settings.as_of)
    scores = state.strengths((home, away), day).match_grid(0, 1, () if neutral else (home,))
    return MatchForecast((home, away), not neutral, day, scores, state)


def _source_of(names: tuple[str, str]) -> RatingSource:
    """The one that knows more of the names. Monaco and Andorra are nations unless they meet a club."""
    known = {source: [name for name in names if source.find(name)] for source in (MEN, CLUBS)}
    if len(known[MEN]) == len(known[CLUBS]) == 1 and known[MEN] != known[CLUBS]:
        raise InputError(
            f"{known[MEN][0]} is a nation and {known[CLUBS][0]} a club, and they are rated apart.",
            "Name two clubs, or two nations.",
        )
    return CLUBS if len(known[CLUBS]) > len(known[MEN]) or not known[MEN] else MEN
