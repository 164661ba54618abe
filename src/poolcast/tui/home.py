"""The first screen: recent pools, a new one, the demo, or a look at what is bundled."""

from dataclasses import dataclass
from pathlib import Path

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalGroup
from textual.content import Content
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Footer, OptionList, Static
from textual.widgets.option_list import Option

from poolcast.files.text import printable
from poolcast.store.names import require_known
from poolcast.store.recent import recent_pools
from poolcast.tui.dialogs import AskPath, Choose, Notice, Offer
from poolcast.tui.jobs import WRITING, AppWithJobs
from poolcast.tui.keys import help_lines

_CHOICES = {
    "new": ("Start a new pool", "A few questions, and then your best entry."),
    "demo": ("See the demo", "The 2022 World Cup with simulated colleagues."),
    "contest": ("Try a bundled contest", "Its best entry, with nothing stored."),
    "tournament": ("Forecast a tournament", "Each team's chances, with no contest."),
    "file": ("Open a folder or file", "A pool, a rulebook or a tournament of your own."),
}


def _option(key: str, title: str, about: str) -> Option:
    return Option(
        Content.assemble((printable(title).ljust(23) + " ", "bold"), (printable(about), "dim")), key
    )


class Home(Screen[None]):
    app: AppWithJobs
    BINDINGS = [
        Binding("question_mark", "help", "Help", tooltip="Explain this screen"),
        Binding("q", "app.quit", "Quit", tooltip="Leave Poolcast"),
    ]

    @dataclass
    class Chosen(Message):
        source: str
        """A pool's folder, or the name or path of a contest or a tournament."""

    def __init__(self, opening: str | None, history: Path | None) -> None:
        super().__init__()
        self._opening = opening
        self._history = history

    def compose(self) -> ComposeResult:
        with VerticalGroup():
            yield Static("Poolcast", classes="title")
            yield Static("Forecast the tournament, pick your entry, follow the pool.", classes="about")
            yield Static(printable(f"Opening {self._opening}…"), markup=False, classes="opening")
            yield OptionList(compact=True)
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.set_class(bool(self._opening), "busy")
        self.on_screen_resume()

    def on_screen_suspend(self) -> None:
        self.remove_class("busy")

    def on_screen_resume(self) -> None:
        recent = [_option(f"pool:{path}", path.name, str(path.parent)) for path in recent_pools()]
        menu = self.query_one(OptionList)
        menu.clear_options().add_options([*recent, None] if recent else [])
        menu.add_options(_option(key, *texts) for key, texts in _CHOICES.items())
        menu.highlighted = 0
        menu.focus()

    def action_help(self) -> None:
        terms = {"Pool": "A folder with a contest's rules, everyone's entries and the results."}
        self.app.push_screen(Notice("Help", help_lines(self, terms | dict(_CHOICES.values()))))

    @on(OptionList.OptionSelected)
    @work(exclusive=True)
    async def _chosen(self, event: OptionList.OptionSelected) -> None:
        from poolcast.actions.new_pool import demo_pool  # These are slow to import; see `Poolcast._open`.
        from poolcast.tui.flows.new_pool import new_pool
        from poolcast.tui.flows.tournament import choose_tournament
        from poolcast.views import catalogue

        app = self.app
        name: str | None
        kind, _, name = str(event.option.id).partition(":")
        if kind == "new":
            name = await new_pool(app, self._history)
        elif kind == "demo":
            self.notify("Opening the demo…", timeout=2)
            app.jobs.start(self, WRITING, lambda job: job.show(self._open_demo, demo_pool()))
        elif kind == "file":
            text = ["Type its path, or drag it here."]
            name = await app.push_screen_wait(AskPath("Open", text, lambda path: require_known(str(path))))
        elif kind == "tournament":
            drawn = [listing for listing in catalogue.tournaments() if listing.about != catalogue.NO_DRAW]
            name = await choose_tournament(app, "Forecast which?", drawn, self._history)
        elif kind == "contest":
            offers = [Offer(title, source, about) for source, title, about in catalogue.contests()]
            name = await app.push_screen_wait(Choose("Which contest?", offers))
        if name:
            self.post_message(self.Chosen(str(name)))

    def _open_demo(self, path: Path) -> None:
        if self.is_active:
            self.post_message(self.Chosen(str(path)))
