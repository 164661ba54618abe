"""A leaderboard that is read after some of the day's matches holds their points. Its rows name those matches."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta

from poolcast.field.banked import Reading
from poolcast.formats.actual import Actual
from poolcast.formats.match_names import MatchNames
from poolcast.formats.structure import Fixture
from poolcast.store.points import DatedPoints

_PREFIX = "after "
_BETWEEN = "; "
_LENGTH_OF_A_MATCH = timedelta(hours=2)


def _has_ended(fixture: Fixture, moment: datetime) -> bool:
    if not fixture.kick_off:
        return fixture.result is not None and fixture.date == moment.date()
    if fixture.result:
        return fixture.kick_off <= moment
    return fixture.status == "scheduled" and fixture.kick_off + _LENGTH_OF_A_MATCH <= moment


def ended_today(actual: Actual, moment: datetime) -> list[int]:
    """The fixtures that have ended since the morning, going by their results or else by the clock."""
    return [
        index
        for index, fixture in enumerate(actual.tournament.fixtures)
        if (fixture.date or date.min) >= moment.date() and _has_ended(fixture, moment)
    ]


def answered_today(actual: Actual, today: date) -> list[str]:
    return [name for name, answer in actual.tournament.answers.items() if (answer.day or date.min) >= today]


def _by_number(fixture: Fixture) -> str:
    return f"match {fixture.id}"


def reason_naming(actual: Actual, fixtures: Sequence[int], answers: Sequence[str]) -> str:
    """A match whose teams the pool does not know yet goes by its number."""
    names, pairings = MatchNames(actual), actual.pairings
    matches = [
        names.full_name(pairings[index])
        if index in pairings
        else _by_number(actual.tournament.fixtures[index])
        for index in fixtures
    ]
    return _PREFIX + _BETWEEN.join([*matches, *answers]) if matches or answers else ""


def also_covered(total: DatedPoints) -> tuple[str, ...]:
    """What `reason_naming` wrote."""
    return (
        tuple(total.reason.removeprefix(_PREFIX).split(_BETWEEN)) if total.reason.startswith(_PREFIX) else ()
    )


def reading_on(actual: Actual, day: date, named: tuple[str, ...]) -> Reading:
    if not named:
        return Reading(day)
    names, tournament = MatchNames(actual), actual.tournament
    fixtures = {index for index, match in actual.pairings.items() if names.full_name(match) in named}
    fixtures |= {index for index, fixture in enumerate(tournament.fixtures) if _by_number(fixture) in named}
    return Reading(day, frozenset(fixtures), frozenset(named).intersection(tournament.answers))
