"""Advice for a contest that has no entries."""

from poolcast.forecast.progress import Progress, silently
from poolcast.store.snapshot import Snapshot
from poolcast.strategy.picker import Picker


def with_someone_to_follow(snapshot: Snapshot, progress: Progress = silently) -> Snapshot:
    """A contest without entries gets the best one, as it would have been picked before the first match."""
    if snapshot.folder or snapshot.options.entries or snapshot.entries:
        return snapshot
    then = snapshot.on(snapshot.whole.opening_day) if snapshot.contest.tournament.started else snapshot
    return snapshot.with_my_entry(
        Picker(then.field).choose(then.contest.objective, then.pins, progress).summary.entry.picks
    )
