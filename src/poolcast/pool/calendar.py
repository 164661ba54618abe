"""The days that a workspace can be looked at on. None stands for the latest."""

from collections import Counter
from datetime import date

from poolcast.pool.workspace import Workspace
from poolcast.tournament.structure import STAGE_TITLES


def day_title(workspace: Workspace, day: date | None) -> str:
    played = workspace.recorded.match_days
    if day and played and played[0] < day <= played[-1]:
        return f"Morning of {day.day} {day:%b %Y}"
    if not played or (day and day <= played[0]):
        return "Before kick-off"
    return "After the final" if workspace.recorded.finished else "Latest"


def stops(workspace: Workspace) -> list[tuple[date | None, str, str]]:
    """The latest, and then each morning, with its title and the matches that are about to be played."""
    listed: list[tuple[date | None, str, str]] = []
    for day in workspace.recorded.match_days:
        stages = Counter(
            match.stage for match in workspace.recorded.matches if match.result and match.date == day
        )
        listed.append(
            (
                day,
                day_title(workspace, day),
                "next: " + ", ".join(STAGE_TITLES[own].lower() for own in stages),
            )
        )
    return [(None, day_title(workspace, None), ""), *listed]


def stepped(workspace: Workspace, by: int) -> date | None:
    """The next match day's morning in that direction."""
    today, played = workspace.options.as_of, workspace.recorded.match_days
    if by > 0:
        return next((day for day in played if today and day > today), None)
    return next((day for day in reversed(played) if not today or day < today), today)


def where_to_start(workspace: Workspace) -> Workspace:
    """A real pool with entries opens on its latest day. Anything else that is over opens at its start."""
    is_real = workspace.folder and workspace.written and not workspace.settings.demo
    return workspace if is_real else workspace.wound_back()


def tab_for(workspace: Workspace) -> str:
    if not workspace.has_contest:
        return "forecast"
    under_way = workspace.contest.tournament.started or workspace.settings.demo
    return "live" if under_way and workspace.entries else "entry"
