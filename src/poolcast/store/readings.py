"""What a leaderboard holds that its date does not tell. Its rows in points.csv name those matches and answers."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta

from poolcast.field.banked import Reading
from poolcast.formats.actual import Actual
from poolcast.formats.match_names import MatchNames
from poolcast.formats.structure import Fixture, Tournament
from poolcast.store.points import DatedPoints

_EVENING, _MORNING = "after ", "including "
_BETWEEN = "; "


def last_day(day: date, is_evening: bool) -> date:
    """On which a match that a leaderboard holds can have been played."""
    return day if is_evening or day == date.min else day - timedelta(days=1)


def _by_number(fixture: Fixture) -> str:
    return f"match {fixture.id}"


def match_name(names: MatchNames, index: int) -> str:
    """A match whose teams the pool does not know yet goes by its number."""
    if pairing := names.actual.pairings.get(index):
        return names.full_name(pairing)
    return _by_number(names.tournament.fixtures[index])


def reason_naming(actual: Actual, fixtures: Sequence[int], answers: Sequence[str], is_evening: bool) -> str:
    names = MatchNames(actual)
    held = [*(match_name(names, index) for index in fixtures), *answers]
    return (_EVENING if is_evening else _MORNING) + _BETWEEN.join(held) if held else ""


def is_of_the_evening(total: DatedPoints) -> bool:
    """Whether it holds more than was settled on the morning of its day."""
    return total.reason.startswith(_EVENING)


def reading_of(actual: Actual, day: date, reason: str) -> Reading:
    """From what `reason_naming` wrote."""
    if not reason.startswith((_EVENING, _MORNING)):
        return Reading(day)
    named = frozenset(reason.partition(" ")[2].split(_BETWEEN))
    names, tournament = MatchNames(actual), actual.tournament
    fixtures = {index for index, match in actual.pairings.items() if names.full_name(match) in named}
    fixtures |= {index for index, fixture in enumerate(tournament.fixtures) if _by_number(fixture) in named}
    return Reading(day, frozenset(fixtures), named.intersection(tournament.answers))


def played_by(actual: Actual, totals: Iterable[DatedPoints]) -> dict[int, date]:
    """For each fixture that some leaderboard names, the day by which it had been played."""
    leaderboards = {(total.day, total.reason, is_of_the_evening(total)) for total in totals}
    return {
        index: last_day(day, is_evening)
        for day, reason, is_evening in sorted(leaderboards, reverse=True)
        for index in reading_of(actual, day, reason).fixtures
    }


def with_played_matches(tournament: Tournament, totals: Sequence[DatedPoints]) -> Tournament:
    """So that they are closed, and later leaderboards hold them too."""
    if not any(total.reason for total in totals):
        return tournament
    fixtures = tournament.fixtures
    return tournament.with_fixtures(
        {
            index: replace(fixtures[index], played_by=day)
            for index, day in played_by(Actual(tournament), totals).items()
            if not fixtures[index].is_over
        }
    )
