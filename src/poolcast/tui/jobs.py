"""Work off the interface's thread. Each lane runs one job at a time, and a newer job replaces an older one."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, ParamSpec

from textual.app import App
from textual.dom import DOMNode
from textual.message import Message

from poolcast.forecast.progress import Stopped

WRITING = "writing"
"""The lane whose jobs are never replaced, and are finished even when the app closes."""

P = ParamSpec("P")
OnFailure = Callable[[Exception], object]


@dataclass
class Failed(Message):
    """Work went wrong, and the user should be told."""

    error: Exception


@dataclass(eq=False)
class Job:
    """A job that is `stopped` may still show its best so far; one that is `dropped` shows nothing."""

    owner: DOMNode
    lane: str
    doing: str = "Working"
    share: float = 0
    stopped: bool = False
    dropped: bool = False
    undelivered: set[object] = field(default_factory=set)
    future: Future[None] = field(init=False)

    def progress(self, doing: str, share: float) -> None:
        if self.stopped or self.dropped:
            raise Stopped
        self.doing = doing
        self.share = share

    def show(self, callback: Callable[P, Any], *args: P.args, **kwargs: P.kwargs) -> None:
        """Have the interface's thread make a call, unless the job has been dropped by then."""

        def deliver() -> None:
            try:
                if not self.dropped:
                    callback(*args, **kwargs)
            finally:
                self.undelivered.discard(deliver)

        self.undelivered.add(deliver)
        if not self.owner.call_later(deliver):
            self.undelivered.discard(deliver)

    def post(self, message: Message) -> None:
        """Have the owner post a message, unless the job has been dropped by then."""
        self.show(self.owner.post_message, message)

    @property
    def is_busy(self) -> bool:
        return not self.future.done() or bool(self.undelivered and not self.dropped and self.owner.is_running)


Work = Callable[[Job], object]


class Jobs:
    def __init__(self) -> None:
        self._lanes: dict[str, ThreadPoolExecutor] = {}
        self._jobs: list[Job] = []

    def start(self, owner: DOMNode, lane: str, work: Work, on_failure: OnFailure | None = None) -> Job:
        self.drop(lane)
        job = Job(owner, lane)

        def run() -> None:
            try:
                job.progress(job.doing, 0)
                work(job)
            except Exception as error:
                if on_failure:
                    job.show(on_failure, error)
                else:
                    job.post(Failed(error))

        job.future = self._lanes.setdefault(lane, ThreadPoolExecutor(1, lane)).submit(run)
        self._jobs = [*self.running(), job]
        return job

    def running(self, *lanes: str) -> list[Job]:
        """In the named lanes, or in any."""
        return [job for job in self._jobs if job.is_busy and (job.lane in lanes or not lanes)]

    def _readers(self, *lanes: str) -> list[Job]:
        return [job for job in self.running(*lanes) if job.lane != WRITING]

    def drop(self, *lanes: str) -> None:
        for job in self._readers(*lanes):
            job.dropped = True

    def winding_down(self) -> list[Future[None]]:
        """The work that has been dropped, and has yet to notice."""
        return [job.future for job in self.running() if job.dropped]

    def stop(self) -> bool:
        """Tells whether there was anything to stop."""
        jobs = [job for job in self._readers() if not job.dropped]
        for job in jobs:
            job.stopped = True
        return bool(jobs)

    def close(self) -> None:
        self.drop()
        for name, lane in self._lanes.items():
            lane.shutdown(wait=name == WRITING)


class AppWithJobs(App[None]):
    """All that a screen or a widget needs to know of the app."""

    def __init__(self) -> None:
        super().__init__()
        self.jobs = Jobs()

    def on_unmount(self) -> None:
        self.jobs.close()
