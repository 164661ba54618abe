"""The day and the tab that the app opens on."""

from datetime import date

from poolcast.store.snapshot import Snapshot

_DEMO_STAGE = "quarter_final"


def on_its_first_day(snapshot: Snapshot) -> Snapshot:
    """A competition that is over is replayed from its start, unless the pool has got further than that."""
    tournament = snapshot.whole
    if snapshot.settings.demo and _DEMO_STAGE in tournament.by_stage:
        return snapshot.on(
            min(filter(None, (tournament.fixtures[i].date for i in tournament.by_stage[_DEMO_STAGE])))
        )
    if snapshot.leaderboard_day:
        was_played_live = snapshot.files.stored.made.date() <= max(tournament.match_days, default=date.max)
        return snapshot if was_played_live else snapshot.wound_back()
    return snapshot if snapshot.folder and snapshot.written else snapshot.wound_back()


def first_tab(snapshot: Snapshot) -> str:
    if not snapshot.has_contest:
        return "forecast"
    if not snapshot.contest.tournament.started:
        return "entry"
    is_only_watching = snapshot.contestants and snapshot.field.me is None
    return "live" if is_only_watching or not snapshot.settings.plays else "today"
