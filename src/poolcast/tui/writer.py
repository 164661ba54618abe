"""The app's changes to files, made one at a time and off the interface's thread."""

import asyncio
from collections.abc import Callable
from concurrent.futures import wait
from typing import ParamSpec, TypeVar

from textual.dom import DOMNode

from poolcast.tui.jobs import WRITING, Job, Jobs
from poolcast.tui.watcher import FileWatcher

P = ParamSpec("P")
T = TypeVar("T")
_LONGEST_DELAY_SECONDS = 5


class Writer:
    def __init__(self, owner: DOMNode, jobs: Jobs, watcher: FileWatcher) -> None:
        self._owner = owner
        self._jobs = jobs
        self._watcher = watcher

    @property
    def is_busy(self) -> bool:
        return bool(self._jobs.running(WRITING))

    async def run(self, write: Callable[[], T]) -> T:
        """Take a turn among the writes, and give the outcome."""
        outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._jobs.start(
            self._owner, WRITING, lambda job: job.show(outcome.set_result, write()), outcome.set_exception
        )
        return await outcome

    def later(self, write: Callable[[], object]) -> None:
        """A write that can wait until the screen has its numbers."""
        under_way = [job.future for job in self._jobs.running()]

        def work(_: Job) -> None:
            wait(under_way, timeout=_LONGEST_DELAY_SECONDS)
            write()

        self._jobs.start(self._owner, WRITING, work)

    def unwatched(self, write: Callable[P, T]) -> Callable[P, T]:
        """For a write whose outcome the caller shows, so that the files need not be read again."""

        def overlooked(*args: P.args, **kwargs: P.kwargs) -> T:
            with self._watcher.overlooking():
                return write(*args, **kwargs)

        return overlooked
