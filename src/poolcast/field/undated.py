"""A match with neither a date nor a result may have been played. Only a leaderboard's points can tell."""

from collections.abc import Sequence
from datetime import timedelta
from functools import cache, partial

from poolcast.contest.contest import Contest
from poolcast.field.banked import Banked, Reading
from poolcast.field.contestant import Contestant
from poolcast.files.errors import Fault
from poolcast.formats.structure import Tournament

_ROUNDING = 1e-3
# The bundled cups play on every day of their groups, and rest for at most three days after that.
_REST_IN_GROUPS, _REST_IN_KNOCKOUTS = timedelta(0), timedelta(days=3)


def has_undated_matches(tournament: Tournament) -> bool:
    """Among those to play. No leaderboard is taken to hold them."""
    return any(fixture.day is None and not fixture.is_over for fixture in tournament.fixtures)


def unaccounted_points(contest: Contest, people: Sequence[Contestant]) -> Fault | None:
    """If a total, or its day, shows that such matches were played. Simulating them would count them twice."""
    if not has_undated_matches(contest.tournament):
        return None
    most_between = cache(partial(_most_between, contest))

    def is_too_far(now: Banked, before: Banked | None) -> bool:
        gain = now.points - (before.points if before else 0)
        return abs(gain) > most_between(before.read if before else None, now.read) + _ROUNDING

    totals = [(person.banked, person.banked_before) for person in people if person.banked]
    if any(is_too_far(now, None) or is_too_far(now, before) for now, before in totals):
        cause = "The leaderboard has points that the pool's results cannot account for"
    elif any(now.points and _follows_unrecorded_days(contest.tournament, now.read) for now, _ in totals):
        cause = "The leaderboard is days newer than the pool's last result"
    else:
        return None
    return Fault(
        f"{cause}, so no chance is given.", "Record the results so far, then import the leaderboard again."
    )


def _follows_unrecorded_days(tournament: Tournament, reading: Reading) -> bool:
    if not tournament.bundled or not tournament.match_days:
        return False
    is_in_groups = any(fixture.in_table and not fixture.is_over for fixture in tournament.fixtures)
    idle = reading.day - tournament.match_days[-1] - timedelta(days=1)
    return idle > (_REST_IN_GROUPS if is_in_groups else _REST_IN_KNOCKOUTS)


def _most_between(contest: Contest, earlier: Reading | None, later: Reading) -> float:
    """No total can move further from one leaderboard to the other, up or down."""
    tournament = contest.tournament
    matches = _matches_held(tournament, later) - _matches_held(tournament, earlier)
    answers = _answers_held(contest, later) - _answers_held(contest, earlier)
    if not matches and not answers:
        return 0
    on_matches = [
        question.bounds_in(index)
        for question in contest.match_questions
        for index in matches.intersection(question.fixtures)
    ]
    others = [question.bounds() for question in contest.questions if question not in contest.match_questions]
    return sum(max(high, -low) for low, high in [*on_matches, *others])


def _matches_held(tournament: Tournament, reading: Reading | None) -> set[int]:
    return {
        index for index in range(len(tournament.fixtures)) if reading and reading.holds(tournament, index)
    }


def _answers_held(contest: Contest, reading: Reading | None) -> set[str]:
    return set(reading.known(contest.actual).tournament.answers) if reading else set()
