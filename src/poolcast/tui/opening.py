"""The day and the tab that the app opens on."""

from poolcast.store.snapshot import Snapshot

_DEMO_STAGE = "quarter_final"


def on_its_first_day(snapshot: Snapshot) -> Snapshot:
    """A competition that is over is replayed from its start, unless the pool has got further than that."""
    tournament = snapshot.whole
    if snapshot.settings.demo and _DEMO_STAGE in tournament.by_stage:
        return snapshot.on(
            min(filter(None, (tournament.fixtures[i].date for i in tournament.by_stage[_DEMO_STAGE])))
        )
    if snapshot.folder and snapshot.written:
        return snapshot
    leaderboard_days = (
        [person.banked.day for person in snapshot.contestants if person.banked] if snapshot.folder else []
    )
    if leaderboard_days and tournament.finished:
        return snapshot.on(max(leaderboard_days))
    return snapshot.wound_back()


def first_tab(snapshot: Snapshot) -> str:
    if not snapshot.has_contest:
        return "forecast"
    if not snapshot.contest.tournament.started:
        return "entry"
    is_only_watching = snapshot.contestants and snapshot.field.me is None
    return "live" if is_only_watching or not snapshot.settings.plays else "today"
