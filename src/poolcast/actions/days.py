"""The days that a workspace can be looked at on. None stands for the latest."""

from collections import Counter
from datetime import date

from poolcast.formats.structure import STAGE_TITLES
from poolcast.store.snapshot import Snapshot


def day_title(snapshot: Snapshot, day: date | None) -> str:
    played = snapshot.recorded.match_days
    if day and played and played[0] < day <= played[-1]:
        return f"Morning of {day.day} {day:%b %Y}"
    if not played or (day and day <= played[0]):
        return "Before kick-off"
    return "After the final" if snapshot.recorded.finished else "Latest"


def stops(snapshot: Snapshot) -> list[tuple[date | None, str, str]]:
    """The latest, and then each morning, with its title and the matches that are about to be played."""
    listed: list[tuple[date | None, str, str]] = []
    for day in snapshot.recorded.match_days:
        stages = Counter(
            match.stage for match in snapshot.recorded.fixtures if match.result and match.date == day
        )
        listed.append(
            (
                day,
                day_title(snapshot, day),
                "next: " + ", ".join(STAGE_TITLES[own].lower() for own in stages),
            )
        )
    return [(None, day_title(snapshot, None), ""), *listed]


def stepped(snapshot: Snapshot, by: int) -> date | None:
    """The next match day's morning in that direction."""
    today, played = snapshot.options.as_of, snapshot.recorded.match_days
    if by > 0:
        return next((day for day in played if today and day > today), None)
    return next((day for day in reversed(played) if not today or day < today), today)


def where_to_start(snapshot: Snapshot) -> Snapshot:
    """A real pool with entries opens on its latest day. Anything else that is over opens at its start."""
    is_real = snapshot.folder and snapshot.written and not snapshot.settings.demo
    return snapshot if is_real else snapshot.wound_back()


def tab_for(snapshot: Snapshot) -> str:
    if not snapshot.has_contest:
        return "forecast"
    under_way = snapshot.contest.tournament.started or snapshot.settings.demo
    return "live" if under_way and snapshot.entries else "entry"
