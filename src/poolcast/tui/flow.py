"""A flow is a series of dialogs that a key starts. It gets the open pool, and the snapshot on show."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from textual.binding import Binding
from textual.message import Message

from poolcast.store.snapshot import Snapshot
from poolcast.tui.open_pool import OpenPool
from poolcast.tui.widgets.key_bar import EVERYWHERE

FlowSteps = Callable[[OpenPool, Snapshot], Awaitable[object]]
ALL_TABS = ("*",)


@dataclass
class FlowWanted(Message):
    """Asks for steps to be run, once the files have been read."""

    steps: FlowSteps


@dataclass(frozen=True)
class Need:
    """What a flow cannot do without, and what to tell a user who presses its key all the same."""

    is_met: Callable[[Snapshot], bool]
    if_unmet: str


_NOTHING = Need(lambda _: True, "")
A_CONTEST = Need(lambda snapshot: snapshot.has_contest, "That takes a contest. Press h to start a new pool.")
A_POOL = Need(lambda snapshot: snapshot.folder is not None, "That takes a pool. Press h to start one.")


@dataclass(frozen=True)
class Flow:
    steps: FlowSteps
    key: str
    title: str
    explanation: str
    need: Need
    tabs: tuple[str, ...]
    everywhere: bool

    def is_shown_on(self, tab: str | None) -> bool:
        return self.tabs == ALL_TABS or tab in self.tabs


FLOWS: dict[str, Flow] = {}


def flow(
    key: str,
    title: str,
    explanation: str,
    need: Need = _NOTHING,
    tabs: tuple[str, ...] = (),
    everywhere: bool = True,
) -> Callable[[FlowSteps], FlowSteps]:
    """Give a flow its key, and its place in the help and the command palette.

    The footers of `tabs` show the key. It works on the other tabs too if `everywhere`.
    """

    def add(steps: FlowSteps) -> FlowSteps:
        FLOWS[steps.__name__] = Flow(steps, key, title, explanation, need, tabs, everywhere)
        return steps

    return add


def flow_bindings() -> list[Binding]:
    """For each flow, a binding that the footer shows and one that it hides; the screen enables one at most."""
    return [
        Binding(
            added.key,
            f"flow('{name}', {in_footer})",
            added.title,
            show=in_footer,
            tooltip=added.explanation,
            group=EVERYWHERE if added.tabs == ALL_TABS else None,
        )
        for in_footer in (True, False)
        for name, added in FLOWS.items()
    ]
