"""The pool, contest or tournament that is open: its latest reading, and all that a flow can do with it."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any, NamedTuple

from textual.screen import Screen
from textual.widget import Widget

from poolcast.actions.draft import Draft
from poolcast.store.options import Options
from poolcast.store.recent import remember_pool
from poolcast.store.snapshot import Snapshot
from poolcast.tui import clipboard
from poolcast.tui.jobs import WRITING, Job, Jobs, Work
from poolcast.tui.opening import on_its_first_day
from poolcast.tui.watcher import FileWatcher
from poolcast.tui.writer import Writer
from poolcast.views.provenance import basis_sentence

_TOAST_SECONDS = 4


class _Unstored(NamedTuple):
    draft: Draft
    seen: Snapshot
    """It holds the user's entry as it is stored."""


class OpenPool:
    def __init__(
        self,
        screen: Screen[Any],
        jobs: Jobs,
        source: str,
        options: Options,
        on_show: Callable[[Snapshot, Widget | None], None],
        on_read: Callable[[Exception | None], None],
    ) -> None:
        """`on_show` gets each new snapshot, and `on_read` the fault, if any, of each reading of the files."""
        self.source = source
        self.options = options
        self.snapshot: Snapshot | None = None
        self.last_paths: dict[str, str] = {}
        """The path that each flow was last given, to offer it again."""
        self.entry_would_be_lost = False
        """Whether a change to the user's entry has been neither stored nor exported."""
        self._screen = screen
        self._jobs = jobs
        self._on_show = on_show
        self._on_read = on_read
        self._entry_was_edited = False
        self._unstored: _Unstored | None = None
        self._watcher = FileWatcher(source, options)
        self.writer = Writer(screen, jobs, self._watcher)
        self.is_read = asyncio.Event()

    async def ask(self, dialog: Screen[Any]) -> Any:
        """The dialog's answer, or None if it was cancelled."""
        return await self._screen.app.push_screen_wait(dialog)

    def open_dialog(self, dialog: Screen[Any]) -> None:
        self._screen.app.push_screen(dialog)

    def notify(self, text: str) -> None:
        self._screen.notify(text, markup=False, timeout=_TOAST_SECONDS)

    def copy(self, text: str, what: str) -> None:
        """It tells the user how that went. `what` names the text, as in "your entry"."""
        self.start("copying", partial(clipboard.copy, self._screen.app, text, what))

    def start(self, lane: str, work: Work) -> None:
        """Long work that shows its progress, and that Escape stops."""
        self._jobs.start(self._screen, lane, work)

    def show(self, snapshot: Snapshot, shown_by: Widget | None = None) -> None:
        """Every tab but `shown_by` is now out of date."""
        self.snapshot = snapshot
        self.options = replace(self.options, as_of=snapshot.options.as_of)
        self._on_show(snapshot, shown_by)

    def go_to(self, day: date | None) -> None:
        """None is the latest day. It also ends a what-if."""
        snapshot = self.snapshot
        if snapshot and (day != snapshot.options.as_of or snapshot.what_if):
            self.hand_in()
            self.show(snapshot.on(day))

    def adopt(self, draft: Draft, shown_by: Widget | None = None) -> None:
        """Make a draft the user's entry, and store it if there is a pool.

        In a rehearsal a pick closes as soon as it is stored, so the draft waits for `hand_in`.
        """
        if snapshot := self.snapshot:
            self._entry_was_edited = True
            self.entry_would_be_lost = not snapshot.folder
            self.show(draft.adopted_by(snapshot), shown_by)
            if snapshot.folder:
                seen = self._unstored.seen if self._unstored else snapshot
                self._unstored = _Unstored(draft, seen)
                # A change to a stored pick is refused, and the user should hear that at once.
                if not snapshot.is_rehearsal or draft.changes_a_pick_in(seen):
                    self.hand_in()

    def hand_in(self) -> None:
        if self._unstored:
            self._jobs.start(self._screen, WRITING, partial(self._store, *self._unstored))
            self._unstored = None

    def _store(self, draft: Draft, seen: Snapshot, job: Job) -> None:
        """If the pool does not take it all, show what the pool holds."""
        is_whole = False
        try:
            saved = self.writer.unwatched(draft.store)(seen)
            if not (is_whole := saved.is_whole):
                job.show(self.notify, "\n".join(saved.notes()))
        finally:
            if not is_whole:
                job.show(self.reload)

    def reload(self, options: Options | None = None) -> None:
        """Read the files again. If they are at fault, the last sound reading stays on show."""
        options = self.options = options or self.options
        is_first = self.snapshot is None

        def read(job: Job) -> None:
            job.progress("Reading", 0)
            snapshot = Snapshot.open(self.source, options)
            if is_first and options.as_of is None:
                snapshot = on_its_first_day(snapshot)
            if is_first and snapshot.folder:
                remember_pool(snapshot.folder.path)
            snapshot.validate()
            basis_sentence(snapshot.forecast)
            job.show(self._take, snapshot)

        self.is_read.clear()
        self._watcher.restart(options)
        self._jobs.start(self._screen, "reading", read, self._finish_reading)

    def reload_if_changed(self) -> None:
        if not self.writer.is_busy and self._watcher.has_news:
            self.reload()

    def _take(self, fresh: Snapshot) -> None:
        self.show(self._with_unstored_entry(fresh))
        self._finish_reading(None)

    def _finish_reading(self, fault: Exception | None) -> None:
        self.is_read.set()
        self._on_read(fault)

    def _with_unstored_entry(self, fresh: Snapshot) -> Snapshot:
        """Until a pool stores it, the user's entry would not outlast a new reading of the files."""
        old = self.snapshot
        if not old or not fresh.has_contest or old.whole.teams != fresh.whole.teams:
            return fresh
        if self._unstored:
            return self._unstored.draft.adopted_by(fresh)
        if fresh.folder or not self._entry_was_edited:
            return fresh
        return fresh.with_my_entry(old.written[old.my_name], old.settings.pins)
