"""The first screen: the user's pools, a new one, the demo, or a look at what is bundled."""

from dataclasses import dataclass
from pathlib import Path

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalGroup
from textual.content import Content
from textual.message import Message
from textual.screen import Screen
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from poolcast.files.errors import InputError
from poolcast.files.text import printable
from poolcast.store.options import Options
from poolcast.store.recent import recent_pools
from poolcast.tui.dialogs import AskPath
from poolcast.tui.jobs import WRITING, AppWithJobs, Job
from poolcast.tui.keys import help_dialog
from poolcast.tui.menu import Choose, MenuItem
from poolcast.tui.widgets.key_bar import EVERYWHERE, KeyBar

_LOGO = "\n".join(["┏━┓┏━┓┏━┓╻  ┏━╸┏━┓┏━┓╺┳╸", "┣━┛┃ ┃┃ ┃┃  ┃  ┣━┫┗━┓ ┃ ", "╹  ┗━┛┗━┛┗━╸┗━╸╹ ╹┗━┛ ╹ "])
_CHOICES = {
    "new": ("Start a new pool", "A few questions, and then your best picks."),
    "demo": ("See the demo", "The 2022 World Cup with simulated colleagues."),
    "contest": ("Try a bundled contest", "Its best entry, with nothing stored."),
    "tournament": ("Forecast a competition", "Each team's chances, with no contest."),
    "file": ("Open a folder or file", "A pool, a rulebook or a tournament of your own."),
}
_TITLE_WIDTH = 24
_PLACE_WIDTH = 48
_POOLS_ON_TOP = 4
"""More would push the other choices off a screen of 24 lines."""


def _choice_prompt(title: str, about: str) -> Content:
    return Content.assemble((title.ljust(_TITLE_WIDTH), "bold"), (about, "$text-muted"))


def _pool_prompt(path: Path, summary: str) -> Content:
    place = path.parent
    if place.is_relative_to(Path.home()):
        place = "~" / place.relative_to(Path.home())
    where = printable(str(place))
    if len(where) > _PLACE_WIDTH:
        where = "…" + where[1 - _PLACE_WIDTH :]
    return Content.assemble(
        (printable(path.name).ljust(_TITLE_WIDTH - 2) + "  ", "bold $text-primary"),
        (where, "$text-muted"),
        (f"\n{printable(summary)}", "not bold"),
    )


class Home(Screen[None]):
    """It comes up at once. All that needs a forecast is imported when it is used."""

    app: AppWithJobs
    BINDINGS = [
        Binding("t", "app.toggle_dark", "Light or dark", tooltip="Switch the colours", group=EVERYWHERE),
        Binding("question_mark", "help", "Help", tooltip="Explain this screen", group=EVERYWHERE),
        Binding("q", "app.quit", "Quit", tooltip="Leave Poolcast", group=EVERYWHERE),
    ]

    @dataclass
    class Chosen(Message):
        source: str
        """A pool's folder, or the name or path of a contest or a tournament."""

    def __init__(self, opening: str | None, history: Path | None) -> None:
        super().__init__()
        self._opening = opening
        self._history = history
        self._menu = OptionList()
        self._waiting = Static(markup=False, classes="opening")

    def compose(self) -> ComposeResult:
        with Vertical(), VerticalGroup():
            yield Static(_LOGO, classes="logo")
            yield Static("Poolcast forecasts the football, and helps you win your pool.", classes="about")
            yield from (self._waiting, self._menu)
        yield KeyBar()

    def on_mount(self) -> None:
        if self._opening:
            self._wait_for(self._opening)

    def _wait_for(self, what: str) -> None:
        self.app.jobs.drop("summaries")
        self._waiting.update(printable(f"Opening {what}…"))
        self.add_class("busy")

    def on_screen_suspend(self) -> None:
        self.app.jobs.drop("summaries")
        self.remove_class("busy")

    def on_screen_resume(self) -> None:
        pools = recent_pools()
        self._menu.clear_options()
        listed = [Option(_pool_prompt(path, "…"), f"pool:{path}") for path in pools]
        choices = [Option(_choice_prompt(*texts), key) for key, texts in _CHOICES.items()]
        for section in filter(None, (listed[:_POOLS_ON_TOP], choices, listed[_POOLS_ON_TOP:])):
            self._menu.add_options([None, *section] if self._menu.option_count else section)
        self._menu.border_title = "Your pools" if pools else "Welcome"
        self._menu.highlighted = 0
        self._menu.focus()
        if pools and not self.has_class("busy"):
            self.app.jobs.start(self, "summaries", lambda job: self._sum_up(pools, job))

    def _sum_up(self, pools: list[Path], job: Job) -> None:
        from poolcast.store.snapshot import Snapshot
        from poolcast.tui.opening import on_its_first_day
        from poolcast.views.pool_summary import pool_summary

        for number, path in enumerate(pools):
            job.progress("Reading", number / len(pools))
            try:
                summary = pool_summary(
                    on_its_first_day(Snapshot.open(str(path), Options(history=self._history)))
                )
            except InputError:
                summary = "Its files need mending. Open it to see how."
            job.show(self._menu.replace_option_prompt, f"pool:{path}", _pool_prompt(path, summary))

    def action_help(self) -> None:
        terms = {"Pool": "A folder with a contest's rules, everyone's entries and the results."}
        self.app.push_screen(help_dialog("Help", self, terms | dict(_CHOICES.values())))

    @on(OptionList.OptionSelected)
    @work(exclusive=True)
    async def _follow_choice(self, event: OptionList.OptionSelected) -> None:
        if not self.is_active or self.has_class("busy"):
            return
        kind, _, path = str(event.option.id).partition(":")
        if kind == "demo":
            self._wait_for("the demo")
            self.app.jobs.start(self, WRITING, self._make_demo)
        elif source := path or await self._ask_source(kind):
            self._wait_for(Path(source).name)
            self.post_message(self.Chosen(source))

    def _make_demo(self, job: Job) -> None:
        from poolcast.actions.demo import demo_pool

        job.post(self.Chosen(str(demo_pool())))

    async def _ask_source(self, kind: str) -> str | None:
        from poolcast.store.names import require_known
        from poolcast.tui.flows.new_pool import new_pool
        from poolcast.tui.flows.tournament import choose_tournament
        from poolcast.views import catalogue

        ask = self.app.push_screen_wait
        match kind:
            case "new":
                return await new_pool(self.app, self._history)
            case "tournament":
                drawn = [listing for listing in catalogue.tournaments() if listing.about != catalogue.NO_DRAW]
                return await choose_tournament(self.app, "Forecast which?", drawn, self._history)
            case "contest":
                offers = [MenuItem(title, name, about) for name, title, about in catalogue.contests()]
                source = await ask(Choose("Which contest?", offers))
            case _:
                text = ["Type its path, or drag it here."]
                source = await ask(AskPath("Open", text, lambda path: require_known(str(path)) and path))
        return str(source) if source else None
