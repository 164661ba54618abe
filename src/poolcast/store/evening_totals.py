"""A leaderboard that is read after some of the day's matches holds their points. Its rows name those matches."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta

from poolcast.formats.actual import Actual
from poolcast.formats.match_names import MatchNames
from poolcast.formats.structure import Fixture
from poolcast.store.points import DatedPoints

_LEAD, _BETWEEN = "after ", "; "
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
        if index in actual.pairings
        and (fixture.date or date.min) >= moment.date()
        and _has_ended(fixture, moment)
    ]


def reason_naming(actual: Actual, fixtures: Sequence[int]) -> str:
    names = [MatchNames(actual).full_name(actual.pairings[index]) for index in fixtures]
    return _LEAD + _BETWEEN.join(names) if names else ""


def also_covered(total: DatedPoints) -> tuple[str, ...]:
    """The matches that `reason_naming` wrote."""
    return tuple(total.reason.removeprefix(_LEAD).split(_BETWEEN)) if total.reason.startswith(_LEAD) else ()


def fixtures_among(actual: Actual, matches: tuple[str, ...]) -> frozenset[int]:
    if not matches:
        return frozenset()
    names = MatchNames(actual)
    return frozenset(index for index, match in actual.pairings.items() if names.full_name(match) in matches)
