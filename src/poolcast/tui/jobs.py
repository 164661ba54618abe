"""Work off the interface's thread. Each lane runs one job at a time, and a newer job replaces an older one."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, ParamSpec

from textual.dom import DOMNode

from poolcast.forecast.progress import Stopped

WRITING = "writing"
"""The lane whose jobs are never replaced, and are finished even when the app closes."""

P = ParamSpec("P")
Failed = Callable[[Exception], object]


@dataclass(eq=False)
class Job:
    """A job that is `stopped` may still show its best so far; one that is `dropped` shows nothing."""

    owner: DOMNode
    doing: str = "Working"
    share: float = 0
    stopped: bool = False
    dropped: bool = False
    undelivered: set[object] = field(default_factory=set)
    future: Future[None] = field(init=False)

    def progress(self, doing: str, share: float) -> None:
        if self.stopped or self.dropped:
            raise Stopped
        self.doing, self.share = doing, share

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

    @property
    def is_busy(self) -> bool:
        return not self.future.done() or bool(self.undelivered and not self.dropped and self.owner.is_running)


class Jobs:
    def __init__(self, failed: Failed) -> None:
        self._failed = failed
        self._lanes: dict[str, ThreadPoolExecutor] = {}
        self._jobs: list[tuple[str, Job]] = []

    def start(
        self, owner: DOMNode, lane: str, work: Callable[[Job], object], failed: Failed | None = None
    ) -> Job:
        self.drop(lane)
        job = Job(owner)

        def run() -> None:
            try:
                job.progress(job.doing, 0)
                work(job)
            except Exception as error:
                if failed or not isinstance(error, Stopped):
                    job.show(failed or self._failed, error)

        job.future = self._lanes.setdefault(lane, ThreadPoolExecutor(1, lane)).submit(run)
        self._jobs = [*(own for own in self._jobs if own[1].is_busy), (lane, job)]
        return job

    def running(self, *lanes: str) -> list[Job]:
        """In the named lanes, or in any."""
        return [job for lane, job in self._jobs if job.is_busy and (lane in lanes or not lanes)]

    def _readers(self, lanes: tuple[str, ...]) -> list[Job]:
        return [job for job in self.running(*lanes) if job not in self.running(WRITING)]

    def drop(self, *lanes: str) -> None:
        for job in self._readers(lanes):
            job.dropped = True

    def stop(self) -> bool:
        jobs = [job for job in self._readers(()) if not job.dropped]
        for job in jobs:
            job.stopped = True
        return bool(jobs)

    def close(self) -> None:
        self.drop()
        for name, lane in self._lanes.items():
            lane.shutdown(wait=name == WRITING)
