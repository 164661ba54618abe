"""The days that a snapshot can be looked at on. None stands for the latest."""

from collections import defaultdict
from contextlib import suppress
from datetime import date

from poolcast.files.errors import InputError
from poolcast.files.values import parse_date
from poolcast.store.snapshot import Snapshot


def morning_title(day: date) -> str:
    return f"Morning of {day.day} {day:%b %Y}"


def day_title(snapshot: Snapshot, day: date | None) -> str:
    tournament = snapshot.recorded
    played = tournament.match_days
    if day and played and played[0] < day <= played[-1]:
        return morning_title(day)
    if not played and not day and any(total.points for total in snapshot.files.totals):
        return "Latest"
    if not played or (day and day <= played[0]):
        return "Before kick-off"
    if not tournament.finished:
        return "Latest"
    return "After the final" if tournament.knockout else "After the last match"


def stops(snapshot: Snapshot) -> list[tuple[date | None, str, str]]:
    """The latest, and then each morning, with its title and the matches that are about to be played."""
    tournament = snapshot.recorded
    rounds: dict[date | None, dict[str, None]] = defaultdict(dict)
    for fixture in tournament.fixtures:
        if fixture.result:
            is_matchday = fixture.in_table and len(tournament.groups) == 1
            title = (
                fixture.round.replace("MD", "matchday ")
                if is_matchday
                else tournament.stage_title(fixture.stage)
            )
            rounds[fixture.date][title.lower()] = None
    mornings = [
        (day, day_title(snapshot, day), f"next: {', '.join(rounds[day])}") for day in tournament.match_days
    ]
    return [(None, day_title(snapshot, None), ""), *mornings]


def day_typed(snapshot: Snapshot, text: str) -> date:
    """The year may be left out of a day on which the competition was under way."""
    if days := snapshot.days:
        for year in range(days[0].year, days[-1].year + 1):
            with suppress(InputError):
                if days[0] <= (day := parse_date(f"{text} {year}")) <= days[-1]:
                    return day
    return parse_date(text)


def stepped(snapshot: Snapshot, by: int) -> date | None:
    """The next match day's morning in that direction."""
    shown, played = snapshot.day, snapshot.recorded.match_days
    if by > 0:
        return next((day for day in played if shown and day > shown), None)
    return next((day for day in reversed(played) if not shown or day < shown), shown)
