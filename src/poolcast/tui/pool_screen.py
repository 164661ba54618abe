"""The main screen: one workspace on one day, seen through six tabs."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import wait
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING, Any, TypeVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen
from textual.widgets import ContentSwitcher, Footer, Tab, Tabs

from poolcast.actions import days
from poolcast.store.options import Options
from poolcast.store.recent import remember_pool
from poolcast.store.snapshot import Snapshot, file_stamps
from poolcast.tui.dialogs import Choose, Dialog, Notice, Offer, fault_lines
from poolcast.tui.flows import files, results, settings
from poolcast.tui.jobs import WRITING, Job
from poolcast.tui.keys import help_lines
from poolcast.tui.panes.base import Pane
from poolcast.tui.panes.bracket import BracketPane
from poolcast.tui.panes.entry import EntryPane
from poolcast.tui.panes.forecast import ForecastPane
from poolcast.tui.panes.live import LivePane
from poolcast.tui.panes.review import ReviewPane
from poolcast.tui.panes.rules import RulesPane
from poolcast.tui.widgets.header import Header
from poolcast.tui.widgets.panel import Lines
from poolcast.views.tournament import basis_sentence

if TYPE_CHECKING:
    from poolcast.tui.app import Poolcast

T = TypeVar("T")
Flow = Callable[["PoolScreen", Snapshot], Awaitable[object]]
_FLOWS: dict[str, Flow] = {
    "result": results.record_result,
    "what_if": results.suppose_result,
    "undo": results.undo_change,
    "update": results.update,
    "import": files.import_entries,
    "form": files.export_entry,
    "report": files.report,
    "forecast": files.compare_forecast,
    "settings": settings.change_setting,
    "rules": settings.edit_rules,
}
_NEED_A_POOL, _NEED_A_CONTEST = {"result", "undo", "import", "rules"}, {"what_if", "form", "report"}
_WATCH_SECONDS = 0.5
_TERMS = {
    "The bottom line": "The model, the number of simulated tournaments, the age of the ratings, and any odds "
    "or shifts. With \"pool's view\", the forecast leans a little toward the other contestants' picks.",
    "Keys": "1 to 6 choose a tab, and Ctrl+P lists every command.",
}


class PoolScreen(Screen[None]):
    app: "Poolcast"
    BINDINGS = [
        Binding("d", "choose_day", "Day", tooltip="Look at another day"),
        Binding(
            "comma,left_square_bracket", "step_day(-1)", "Day before", show=False, tooltip="Go back a day"
        ),
        Binding(
            "full_stop,right_square_bracket", "step_day(1)", "Day after", show=False, tooltip="Go on a day"
        ),
        Binding(
            "r",
            "flow('result')",
            "Record a result",
            show=False,
            tooltip="Type or correct a result or an answer",
        ),
        Binding("i", "flow('import')", "Import entries", show=False, tooltip="Read the contestants' entries"),
        Binding("b", "flow('form')", "Blank form", show=False, tooltip="Write an entry form to send round"),
        Binding("u", "flow('undo')", "Undo", show=False, tooltip="Take back the pool's last change"),
        Binding("U", "flow('update')", "Update", show=False, tooltip="Download the newest results"),
        Binding(
            "S",
            "flow('settings')",
            "Settings",
            show=False,
            tooltip="Rivals, your name, odds, injuries, the model",
        ),
        *(Binding(str(n), f"tab({n})", show=False) for n in range(1, 7)),
        Binding("escape", "stop", "Stop", show=False, tooltip="Stop long work, or leave a what-if"),
        Binding("question_mark", "help", "Help", tooltip="Explain this screen"),
        Binding("h", "leave(False)", "Home", show=False, tooltip="Go to the list of pools"),
        Binding("q", "leave(True)", "Quit", tooltip="Leave Poolcast"),
    ]

    def __init__(self, name: str, options: Options) -> None:
        super().__init__()
        self.source, self.options = name, options
        self.snapshot: Snapshot | None = None
        self.entry = EntryPane(self)
        self.panes: list[Pane] = [
            self.entry,
            *(kind(self) for kind in (ForecastPane, BracketPane, LivePane, ReviewPane, RulesPane)),
        ]
        self._header, self._faults, self._basis = Header(), Lines("faults"), Lines("basis")
        self._tabs = Tabs(
            *(Tab(f"{n} {own.TITLE}", id=own.id) for n, own in enumerate(self.panes, 1)), id="tabs"
        )
        self._tabs.can_focus = False
        self._switcher = ContentSwitcher(initial=self.entry.id)
        self._stamps = file_stamps(name, options)
        self._loading = True
        self.last_import = ""

    def compose(self) -> ComposeResult:
        yield from (self._header, self._tabs, self._faults)
        with self._switcher:
            yield self.entry
        yield self._basis
        yield Footer(compact=True, show_command_palette=False)

    def on_mount(self) -> None:
        self.load()
        self.set_interval(_WATCH_SECONDS, self._watch_files)
        self.set_interval(0.1, lambda: self._header.show_progress(self.app.jobs.running()))

    @property
    def pane(self) -> Pane:
        return next(own for own in self.panes if own.id == self._tabs.active)

    def load(self, options: Options | None = None) -> None:
        """Read the files again. If they are at fault, the last sound reading stays on show."""
        options = self.options = options or self.options
        first = self.snapshot is None

        def read(job: Job) -> None:
            job.progress("Reading", 0)
            snapshot = Snapshot(self.source, options)
            if first and options.as_of is None:
                snapshot = days.where_to_start(snapshot)
            if first and snapshot.folder:
                remember_pool(snapshot.folder.path)
            if snapshot.has_contest:
                snapshot.entries, snapshot.pins  # noqa: B018 (their faults belong here)
            basis_sentence(snapshot.forecast)
            job.show(self._loaded, snapshot, first)

        self._loading, self._stamps = True, file_stamps(self.source, options)
        self.app.jobs.start(self, "reading", read, self._unreadable)

    def _loaded(self, snapshot: Snapshot, first: bool) -> None:
        self._loading = False
        self._faults.say([])
        if first:
            self._tabs.active = days.tab_for(snapshot)
        self.show(self.entry.carried_to(snapshot))

    def _unreadable(self, error: Exception) -> None:
        self._loading = False
        self._faults.say([*fault_lines(error), "Mend it and save: Poolcast reads it again by itself."])

    def _watch_files(self) -> None:
        if not self.app.jobs.running(WRITING) and file_stamps(self.source, self.options) != self._stamps:
            self.load()

    def own_write(self, write: Callable[..., T], *arguments: Any) -> T:
        """For a job that changes a file and already knows the outcome, so that nothing is read again."""
        untouched = file_stamps(self.source, self.options) == self._stamps
        written = write(*arguments)
        if untouched:
            self._stamps = file_stamps(self.source, self.options)
        return written

    async def written(self, write: Callable[[], T]) -> T:
        outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self.app.jobs.start(
            self, WRITING, lambda job: job.show(outcome.set_result, write()), outcome.set_exception
        )
        return await outcome

    def afterwards(self, write: Callable[[], object]) -> None:
        """A write that can wait until the screen has its numbers."""
        shown = [job.future for job in self.app.jobs.running(self.pane.lane)]

        def work(_: Job) -> None:
            wait(shown, timeout=5)
            write()

        self.app.jobs.start(self, WRITING, work)

    def show(self, snapshot: Snapshot, current: Pane | None = None) -> None:
        """Every pane but `current` is out of date, and catches up when it is looked at."""
        self.snapshot, self.options = snapshot, replace(self.options, as_of=snapshot.options.as_of)
        self._header.show(snapshot)
        for pane in self.panes:
            if pane is not current:
                pane.outdate()
        self.pane.catch_up()
        self.app.jobs.start(
            self,
            "basis",
            lambda job: job.show(self._basis.say, [basis_sentence(snapshot.forecast)]),
            lambda _: None,
        )
        self.refresh_bindings()

    @on(Tabs.TabActivated, "#tabs")
    async def _switch(self, event: Tabs.TabActivated) -> None:
        pane = next(own for own in self.panes if own.id == event.tab.id)
        if not pane.is_attached:
            await self._switcher.add_content(pane)
        self._switcher.current = pane.id
        pane.take_focus()
        pane.catch_up()

    def action_tab(self, number: int) -> None:
        self._tabs.active = str(self.panes[number - 1].id)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action not in ("flow", "choose_day", "step_day"):
            return True
        if not (snapshot := self.snapshot):
            return False
        if action != "flow":
            return bool(snapshot.days)
        if parameters[0] in _NEED_A_POOL:
            return bool(snapshot.folder)
        return snapshot.has_contest or parameters[0] not in _NEED_A_CONTEST

    def action_flow(self, name: str) -> None:
        self.run_flow(_FLOWS[name])

    @work(group="flow")
    async def run_flow(self, flow: Flow) -> None:
        while self._loading:  # Keys that come early wait for the files, and are not lost.
            await asyncio.sleep(0.02)
        try:
            if self.snapshot and self.is_active:
                await flow(self, self.snapshot)
        except Exception as error:
            self.app.complain(error)

    def go_to(self, day: date | None) -> None:
        if self.snapshot and (day != self.snapshot.options.as_of or self.snapshot.what_if):
            self.show(self.snapshot.on(day))

    def action_step_day(self, by: int) -> None:
        if self.snapshot:
            self.go_to(days.stepped(self.snapshot, by))

    def action_choose_day(self) -> None:
        if snapshot := self.snapshot:
            offers = [Offer(title, (day,), detail) for day, title, detail in days.stops(snapshot)]
            dialog = Choose("Look at which day?", offers, current=(snapshot.options.as_of,))
            self.app.push_screen(dialog, lambda chosen: self.go_to(chosen[0]) if chosen else None)

    def action_stop(self) -> None:
        if self.snapshot and self.snapshot.what_if:
            self.go_to(self.snapshot.options.as_of)
        elif not self._loading and self.app.jobs.stop():
            self.notify("Stopped.", timeout=2)

    def action_help(self) -> None:
        terms = self.pane.TERMS | _TERMS
        self.app.push_screen(Notice(f"Help: {self.pane.TITLE}", help_lines(self, terms)))

    @work(group="leave", exclusive=True)
    async def action_leave(self, quit_too: bool) -> None:
        text = [
            "This is not a pool, so your changes to the entry are not stored.",
            "Press x under Entry to export it.",
        ]
        if self.entry.would_be_lost and not await self.app.push_screen_wait(
            Dialog("Leave?", text, ok="Leave")
        ):
            return
        self.app.jobs.drop()
        if quit_too:
            self.app.exit()
        else:
            self.app.pop_screen()
