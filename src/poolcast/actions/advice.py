"""Advice for a contest that has no entries."""

from poolcast.contest.picks import Entry
from poolcast.field.imagined import imagined_entries
from poolcast.forecast.progress import Progress, silently
from poolcast.store.snapshot import Snapshot
from poolcast.strategy import picker


def with_someone_to_follow(snapshot: Snapshot, progress: Progress = silently) -> Snapshot:
    """A contest without entries gets the best one, as it would have been picked before the first match."""
    if snapshot.folder or snapshot.options.entries or snapshot.entries:
        return snapshot
    then = snapshot.on(snapshot.whole.opening_day) if snapshot.contest.tournament.started else snapshot
    return snapshot.with_my_entry(
        picker.Picker(then.field).choose("points", then.pins, progress).summary.entry.picks
    )


class Picker(picker.Picker):
    """The earlier interface, for the demo pool."""

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot.field)
        self.rivals = self

    def view(self, rng: object) -> int:
        return 0

    def favourites(self, count: int, rng: object) -> list[int]:
        return [0]

    def office(self, size: int, *_: object) -> list[Entry]:
        return [Entry("", picks) for picks in imagined_entries(self.field, size, seed=2022)]
