"""Matches that the fixture list itself has as off. It does not say since when, which last man standing must know."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from poolcast.contest.contest import Contest
from poolcast.formats.actual import Actual
from poolcast.formats.structure import Tournament
from poolcast.now import now


def _name(actual: Actual, index: int) -> str:
    """It holds if the list's rows are put in another order."""
    return f"{actual.tournament.fixtures[index].round}:{actual.title(index)}"


def newly_seen_off(contest: Contest) -> dict[str, datetime]:
    off = contest.game.off_unannounced() if contest.game else ()
    return {_name(contest.actual, index): now().replace(microsecond=0) for index in off}


def with_announcements(listed: Tournament, seen_off: Mapping[str, datetime]) -> Tournament:
    if not seen_off:
        return listed
    actual = Actual(listed)
    return listed.with_fixtures(
        {
            index: replace(listed.fixtures[index], announced=moment)
            for index in listed.table_fixtures
            if (moment := seen_off.get(_name(actual, index)))
        }
    )
