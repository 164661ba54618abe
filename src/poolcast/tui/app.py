"""The app: its screens, its theme, and the work that runs behind them."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from textual.app import SystemCommand
from textual.binding import Binding
from textual.screen import ModalScreen, Screen

from poolcast.files.errors import InputError
from poolcast.forecast.progress import Stopped
from poolcast.store.options import Options
from poolcast.tui.dialogs import Notice, fault_lines
from poolcast.tui.home import Home
from poolcast.tui.jobs import AppWithJobs, Failed, Job
from poolcast.tui.keys import keys_explained
from poolcast.tui.memory import collect_less, share_one_heap
from poolcast.tui.themes import DARK, LIGHT, remember_theme, remembered_theme


class Poolcast(AppWithJobs):
    TITLE = "Poolcast"
    CSS_PATH = "app.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (110, "wide")]
    VERTICAL_BREAKPOINTS = [(0, "short"), (36, "tall")]
    BINDINGS = [Binding("t", "toggle_dark", "Light or dark", show=False, tooltip="Switch the colours")]

    def __init__(self, name: str | None = None, options: Options | None = None) -> None:
        super().__init__()
        self._first = name
        self._options = options or Options()
        share_one_heap()
        self.animation_level = "none"
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self.theme = remembered_theme().name

    def action_toggle_dark(self) -> None:
        theme = LIGHT if self.current_theme.dark else DARK
        self.theme = theme.name
        remember_theme(theme)

    def get_key_display(self, binding: Binding) -> str:
        """Textual writes ^p, where the dialogs and the manual say Ctrl+P."""
        return binding.key.title() if binding.key.startswith("ctrl+") else super().get_key_display(binding)

    def get_default_screen(self) -> Screen[Any]:
        return Home(self._first, self._options.history)

    def on_mount(self) -> None:
        self.call_after_refresh(self._open, self._first, self._options)

    async def action_quit(self) -> None:
        if isinstance(self.screen, ModalScreen) or not await self.run_action("leave(True)", self.screen):
            self.exit()

    def on_home_chosen(self, message: Home.Chosen) -> None:
        self._open(message.source, Options(history=self._options.history, sims=self._options.sims))

    def _open(self, name: str | None, options: Options) -> None:
        """The main screen and all that it needs are imported behind the first screen."""

        def work(job: Job) -> None:
            from poolcast.tui.pool_screen import PoolScreen

            collect_less()
            if name:
                job.show(lambda: self.push_screen(PoolScreen(name, options)))

        self.jobs.start(self, "opening", work)

    def on_failed(self, message: Failed) -> None:
        error = message.error
        self.screen.remove_class("busy")
        if not isinstance(error, Stopped):
            title = "That did not work" if isinstance(error, InputError) else "Something went wrong"
            self.push_screen(Notice(title, fault_lines(error)))

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """The palette offers whatever applies now, each with its key."""
        for node, binding in keys_explained(screen):
            yield SystemCommand(
                binding.description,
                f"{binding.tooltip} ({self.get_key_display(binding)})",
                partial(self.run_action, binding.action, node),
            )
