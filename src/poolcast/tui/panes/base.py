"""What the tabs have in common: they work out their contents in a job, and only when they are looked at."""

from dataclasses import dataclass
from typing import ClassVar

from textual.containers import Vertical
from textual.message import Message

from poolcast.actions.advice import with_someone_to_follow
from poolcast.forecast.progress import Stopped
from poolcast.store.snapshot import Snapshot
from poolcast.tui.jobs import AppWithJobs, Failed, Job, Work

NEEDS_A_CONTEST = "This is a tournament with no contest. Press h to start a new pool on it."


class Pane(Vertical):
    TITLE: ClassVar[str]
    TERMS: ClassVar[dict[str, str]]
    """Each figure on the tab, in plain words."""
    app: AppWithJobs

    @dataclass
    class SnapshotChanged(Message):
        """A tab has made a snapshot from the one on show, and the others should follow."""

        before: Snapshot
        after: Snapshot
        shown_by: "Pane | None" = None

    def __init__(self) -> None:
        self.lane = self.TITLE.lower()
        super().__init__(id=self.lane)
        self.snapshot: Snapshot | None = None
        self._is_current = False

    def suits(self, snapshot: Snapshot | None) -> bool:
        """Whether it is among the tabs."""
        return True

    def fill(self, snapshot: Snapshot, job: Job) -> None:
        """Runs off the interface's thread."""
        raise NotImplementedError

    def take_focus(self) -> None:
        raise NotImplementedError

    def outdate(self) -> None:
        """A tab also lets go of its simulations here, since they are large."""
        self._is_current = False
        self.app.jobs.drop(self.lane)

    def catch_up(self) -> None:
        if (snapshot := self.snapshot) and self.is_mounted and not self._is_current:
            self._is_current = True
            self.start(lambda job: self.fill(snapshot, job))

    def finds_someone_to_follow(self, snapshot: Snapshot, job: Job) -> bool:
        """If that makes another snapshot, every tab is filled anew from it."""
        followed = with_someone_to_follow(snapshot, job.progress)
        if followed is not snapshot:
            job.post(self.SnapshotChanged(snapshot, followed))
        return followed is not snapshot

    def start(self, work: Work) -> None:
        self.app.jobs.start(self, self.lane, work, self._failed)

    def _failed(self, error: Exception) -> None:
        """Work that was stopped starts again when the tab is next opened."""
        if isinstance(error, Stopped):
            self._is_current = False
        self.post_message(Failed(error))
