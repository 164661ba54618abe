"""On which morning a list of title odds without a date was quoted."""

from bisect import bisect_left
from collections.abc import Callable
from datetime import date, timedelta

from poolcast.forecast.odds import TitleList
from poolcast.forecast.rated_teams import RatedTeams
from poolcast.forecast.title_odds import TitleRace
from poolcast.formats.actual import Actual
from poolcast.formats.structure import Tournament

# The market knows things that results show only later, so any list drifts toward a later day's chances.
# One that was quoted later is this many times nearer to them, with this much to spare.
_TIMES_NEARER = 2
_TO_SPARE = 0.015


def likely_morning(
    quoted: TitleList, rated: RatedTeams, race_on: Callable[[date | None], TitleRace]
) -> date | None:
    """Before the tournament, or else as late as its teams allow: the morning whose chances it resembles more.

    In a replay it may be one that is still to come. Later results then only serve to keep the list out.
    """
    opening = rated.fitted_before
    today = rated.settings.morning or date.max
    mornings = _mornings_with_all_in(quoted, rated.whole)
    if not mornings:
        return opening
    so_far = [morning for morning in mornings if morning <= today]
    misfits = {morning: race_on(morning).misfit(quoted) for morning in (opening, *so_far[-1:])}
    likeliest = min(misfits, key=misfits.__getitem__)
    last = mornings[-1]
    if last > today and misfits[likeliest] > _TIMES_NEARER * race_on(last).misfit(quoted) + _TO_SPARE:
        return last
    return likeliest


def _mornings_with_all_in(quoted: TitleList, whole: Tournament) -> list[date]:
    """Those after a day of results on which every listed team could still win."""
    mornings = [day + timedelta(days=1) for day in whole.match_days]

    def is_anyone_out(morning: date) -> bool:
        return not quoted.prices.keys() <= Actual.on(whole, morning).possible.title_contenders

    return mornings[: bisect_left(mornings, True, key=is_anyone_out)]
