"""The main screen: one pool on one day, seen through tabs."""

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.events import Key
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import ContentSwitcher

import poolcast.tui.flows  # noqa: F401 (it adds the flows)
from poolcast.actions import days
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot
from poolcast.tui.dialogs import Dialog, fault_lines
from poolcast.tui.flow import FLOWS, FlowSteps, FlowWanted, flow_bindings
from poolcast.tui.flows.days import choose_day
from poolcast.tui.jobs import AppWithJobs, Failed
from poolcast.tui.keys import help_dialog
from poolcast.tui.memory import RUNS_WORTH_FREEING, free_old_snapshots
from poolcast.tui.open_pool import OpenPool
from poolcast.tui.opening import first_tab
from poolcast.tui.panes.base import Pane
from poolcast.tui.panes.bracket import BracketPane
from poolcast.tui.panes.entry import EntryPane
from poolcast.tui.panes.forecast import ForecastPane
from poolcast.tui.panes.league import LeaguePane
from poolcast.tui.panes.live import LivePane
from poolcast.tui.panes.review import ReviewPane
from poolcast.tui.panes.rules import RulesPane
from poolcast.tui.panes.today import TodayPane
from poolcast.tui.widgets.header import Header
from poolcast.tui.widgets.key_bar import EVERYWHERE, KeyBar
from poolcast.tui.widgets.lines import Lines
from poolcast.tui.widgets.progress import ProgressLine
from poolcast.tui.widgets.tab_bar import TabBar
from poolcast.views.provenance import basis_sentence

_PANES = (TodayPane, EntryPane, ForecastPane, BracketPane, LeaguePane, LivePane, ReviewPane, RulesPane)
_WATCH_SECONDS = 0.5
_TERMS = {
    "The bottom line": "The model, the number of simulated tournaments, the age of the ratings, and any odds "
    "or shifts. With \"pool's view\", the forecast leans a little toward the other contestants' picks.",
    "1 to 7": "A number chooses a tab, and Ctrl+P lists every command.",
}


class PoolScreen(Screen[None]):
    app: AppWithJobs
    BINDINGS = [
        Binding(
            "comma,left_square_bracket", "step_day(-1)", "Prev day", tooltip="Go back a day", group=EVERYWHERE
        ),
        Binding(
            "full_stop,right_square_bracket",
            "step_day(1)",
            "Next day",
            tooltip="Go on a day",
            group=EVERYWHERE,
        ),
        Binding("d", "choose_day", "Date", tooltip="Look at another day", group=EVERYWHERE),
        *flow_bindings(),
        *(Binding(str(number), f"tab({number - 1})", show=False) for number in range(1, len(_PANES))),
        Binding("escape", "stop", "Stop", show=False, tooltip="Stop long work, or leave a what-if"),
        Binding("h", "leave(False)", "Home", tooltip="Go to the list of pools", group=EVERYWHERE),
        Binding("question_mark", "help", "Help", tooltip="Explain this screen", group=EVERYWHERE),
        Binding("q", "leave(True)", "Quit", tooltip="Leave Poolcast", group=EVERYWHERE),
    ]

    def __init__(self, source: str, options: Options) -> None:
        super().__init__()
        self.pool = OpenPool(self, self.app.jobs, source, options, self._show, self._show_fault)
        self.panes: list[Pane] = [kind() for kind in _PANES]
        self._header = Header()
        self._faults = Lines("faults")
        self._basis = Lines("basis")
        self._tabs = TabBar("bold $text-primary on $block-cursor-background", "tabs")
        self._switcher = ContentSwitcher()
        self.pane = self.panes[0]

    def compose(self) -> ComposeResult:
        yield self._header
        yield HorizontalGroup(self._tabs, ProgressLine(), classes="tab-row")
        yield self._faults
        yield self._switcher
        yield self._basis
        yield KeyBar()

    def on_mount(self) -> None:
        self._show_tabs()
        self.pool.reload()
        self.set_interval(_WATCH_SECONDS, self.pool.reload_if_changed)

    @property
    def _tab_panes(self) -> list[Pane]:
        return [pane for pane in self.panes if pane.suits(self.pool.snapshot)]

    def _show_tabs(self) -> None:
        panes = self._tab_panes
        self._tabs.show(
            [f"{number} {pane.TITLE}" for number, pane in enumerate(panes, 1)], panes.index(self.pane)
        )

    def _show(self, snapshot: Snapshot, shown_by: Widget | None) -> None:
        if self.pane.snapshot is None or not self.pane.suits(snapshot):
            self._switch_to(next(pane for pane in self.panes if pane.id == first_tab(snapshot)))
        self._header.show(snapshot)
        if (old := self.pane.snapshot) and old is not snapshot:
            old.forget_simulations()  # The dialog that made the change may hold on to it for a while.
        for pane in self.panes:
            pane.snapshot = snapshot
            if pane is not shown_by:
                pane.outdate()
        self.pane.catch_up()
        if snapshot.forecast.settings.runs >= RUNS_WORTH_FREEING:
            old_work = self.app.jobs.winding_down()
            self.app.jobs.start(self, "tidying", lambda _: free_old_snapshots(old_work))
        self.app.jobs.start(
            self,
            "basis",
            lambda job: job.show(self._basis.say, [basis_sentence(snapshot.forecast)]),
            on_failure=lambda _: None,  # The tab on show meets the same fault, and reports it.
        )
        self.refresh_bindings()

    def _show_fault(self, fault: Exception | None) -> None:
        mend = "Mend it and save: Poolcast reads it again by itself."
        self._faults.say([*fault_lines(fault), mend] if fault else [])

    @on(Pane.SnapshotChanged)
    def _follow_pane(self, message: Pane.SnapshotChanged) -> None:
        if message.before is self.pool.snapshot:
            self.pool.show(message.after, message.shown_by)

    def _switch_to(self, pane: Pane) -> None:
        self.pane = pane
        self._show_tabs()
        self.call_next(self._put_up_pane)

    async def _put_up_pane(self) -> None:
        """A tab is mounted when it is first looked at."""
        pane = self.pane
        if not pane.is_attached:
            await self._switcher.add_content(pane)
        self._switcher.current = pane.id
        pane.take_focus()
        pane.catch_up()

    def action_tab(self, number: int) -> None:
        self._switch_to(self._tab_panes[number])

    def on_tab_bar_clicked(self, message: TabBar.Clicked) -> None:
        self.action_tab(message.number)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        snapshot = self.pool.snapshot
        if action in ("choose_day", "step_day"):
            return bool(snapshot and snapshot.days)
        if action != "flow":
            return True
        name, in_footer = parameters
        flow = FLOWS[str(name)]
        is_its_tab = flow.is_shown_on(self.pane.id)
        is_offered = is_its_tab if in_footer else flow.everywhere and not is_its_tab
        return bool(snapshot and is_offered and flow.need.is_met(snapshot))

    def on_key(self, event: Key) -> None:
        """A key that has nothing to work on says why."""
        if (snapshot := self.pool.snapshot) and event.key not in self.active_bindings:
            for flow in FLOWS.values():
                is_meant = flow.key == event.key and (flow.everywhere or flow.is_shown_on(self.pane.id))
                if is_meant and not flow.need.is_met(snapshot):
                    self.pool.notify(flow.need.if_unmet)

    def action_flow(self, name: str, in_footer: bool) -> None:
        self._run_flow(FLOWS[name].steps)

    def on_flow_wanted(self, message: FlowWanted) -> None:
        self._run_flow(message.steps)

    @work(group="flow")
    async def _run_flow(self, steps: FlowSteps) -> None:
        await self.pool.is_read.wait()  # Keys that come early wait for the files, and are not lost.
        try:
            if self.pool.snapshot and self.is_active:
                await steps(self.pool, self.pool.snapshot)
        except Exception as error:
            self.post_message(Failed(error))

    def action_step_day(self, by: int) -> None:
        if snapshot := self.pool.snapshot:
            self.pool.go_to(days.stepped(snapshot, by))

    def action_choose_day(self) -> None:
        self._run_flow(choose_day)

    def action_stop(self) -> None:
        snapshot = self.pool.snapshot
        if snapshot and snapshot.what_if:
            self.pool.go_to(snapshot.options.as_of)
        elif self.pool.is_read.is_set() and self.app.jobs.stop():
            self.pool.notify("Stopped.")

    def action_help(self) -> None:
        terms = self.pane.TERMS | _TERMS
        self.app.push_screen(help_dialog(f"Help: {self.pane.TITLE}", self, terms))

    @work(group="leave", exclusive=True)
    async def action_leave(self, quit_too: bool) -> None:
        text = [
            "This is not a pool, so your changes to the entry are not stored.",
            "Press x under Entry to export it.",
        ]
        if self.pool.entry_would_be_lost and not await self.pool.ask(Dialog("Leave?", text, ok="Leave")):
            return
        self.pool.hand_in()
        self.app.jobs.drop()
        if quit_too:
            self.app.exit()
        elif self.is_active:
            self.app.pop_screen()
