"""Where only outlasting the others counts, points are rounds survived, and must agree with who is out."""

from collections.abc import Sequence

from poolcast.contest.contest import Contest
from poolcast.field.contestant import Contestant
from poolcast.field.leaderboard import Leaderboard
from poolcast.files.errors import Fault

NO_ADJUSTMENTS = "Only the rounds survived count in this game, so points cannot be added or taken off."
_NO_TABLE = "No place or chance is given."


def points_against_fate(contest: Contest, people: Sequence[Contestant]) -> Fault | None:
    if not (contest.game and contest.game.is_all_or_nothing):
        return None
    for person in people:
        if sum(adjustment.points for adjustment in person.adjustments_on(contest.day)):
            return Fault(
                f"{NO_ADJUSTMENTS} {_NO_TABLE}", f"Take the adjustment for {person.name} out of points.csv."
            )
    if not any(person.banked for person in people):
        return None
    board = Leaderboard(contest, people)
    for person, fate, surplus in zip(people, board.fates, board.beyond_known_picks, strict=True):
        # A total may know results that the pool lacks.
        if not (fate and person.banked) or person.banked.read.unrecorded(contest.tournament):
            continue
        if surplus > 0 if fate.is_out else surplus < 0:
            return Fault(
                f"The total of {person.banked.points:g} for {person.name} on {person.banked.read.day} "
                f"contradicts their picks, which say '{fate.text}'. {_NO_TABLE}",
                "Correct the pick or the result, or take the total out of points.csv.",
            )
    return None
