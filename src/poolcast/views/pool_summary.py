"""The line that sums up a pool on the first screen."""

from poolcast.field.due import due_fields
from poolcast.store.snapshot import Snapshot
from poolcast.views.leaderboard import place_text
from poolcast.views.times import countdown_text, day_text


def pool_summary(snapshot: Snapshot) -> str:
    """The competition, the user's place and the next deadline."""
    contest, parts = snapshot.contest, [snapshot.whole.name]
    if snapshot.contestants and contest.tournament.started:
        parts.append(place_text(snapshot.standings))
    if contest.tournament.finished:
        parts.append("over")
    elif snapshot.is_rehearsal and snapshot.day:
        parts.append(f"replaying {day_text(snapshot.day)}")
    elif due := due_fields(contest, snapshot.field.my_picks):
        parts.append(countdown_text(due[0].closes, contest))
    return " · ".join(filter(None, parts))
