"""A match with neither a date nor a result may have been played. A leaderboard's points can prove that."""

from collections.abc import Collection
from functools import cache, partial

from poolcast.contest.contest import Contest
from poolcast.field.banked import Banked, Reading
from poolcast.field.contestant import Contestant
from poolcast.files.errors import Fault

_ROUNDING = 1e-3


def unaccounted_points(contest: Contest, people: Collection[Contestant]) -> Fault | None:
    """If a total holds more matches than it is said to. Simulating them would count them twice."""
    if all(fixture.day or fixture.is_over for fixture in contest.tournament.fixtures):
        return None
    most_between = cache(partial(_most_between, contest))

    def is_too_far(now: Banked, before: Banked | None) -> bool:
        gain = now.points - (before.points if before else 0)
        return abs(gain) > most_between(before.read if before else None, now.read) + _ROUNDING

    def is_unsound(now: Banked, before: Banked | None) -> bool:
        """An earlier total that was impossible itself proves nothing."""
        is_comparable = before is not None and not is_too_far(before, None)
        return is_too_far(now, None) or (is_comparable and is_too_far(now, before))

    days = [one.banked.read.day for one in people if one.banked and is_unsound(one.banked, one.banked_before)]
    if not days:
        return None
    return Fault(
        f"The leaderboard of {max(days)} has more points than its matches can pay, so no chance is given.",
        "Import a newer one, or that one again with the last round or match that it holds: "
        f"poolcast import POOL FILE --as-of {max(days)} --played ROUND",
    )


def _most_between(contest: Contest, earlier: Reading | None, later: Reading) -> float:
    """No total can move further from one leaderboard to the other, up or down."""
    tournament = contest.tournament
    matches = later.held(tournament) - (earlier.held(tournament) if earlier else frozenset())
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


def _answers_held(contest: Contest, reading: Reading | None) -> set[str]:
    return set(reading.known(contest.actual).tournament.answers) if reading else set()
