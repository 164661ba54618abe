"""Choosing the day to look at."""

from collections.abc import Sequence

from poolcast.actions import days
from poolcast.store.snapshot import Snapshot
from poolcast.tui.menu import Choose, MenuItem
from poolcast.tui.open_pool import OpenPool


async def choose_day(
    pool: OpenPool, snapshot: Snapshot, title: str = "Look at which day?", text: Sequence[str] = ()
) -> Snapshot | None:
    """Goes to the day that is chosen, if one is, and gives the pool on that day."""

    def typed(words: str) -> MenuItem:
        day = max(days.day_typed(snapshot, words), snapshot.days[0])
        return MenuItem(days.morning_title(day), (day,))

    # Days come wrapped, since None is both the latest day and a cancelled dialog.
    offers = [MenuItem(name, (day,), detail) for day, name, detail in days.stops(snapshot)]
    chosen = await pool.ask(Choose(title, offers, text, typed=typed, current=(snapshot.options.as_of,)))
    if not chosen:
        return None
    pool.go_to(*chosen)
    return pool.snapshot
