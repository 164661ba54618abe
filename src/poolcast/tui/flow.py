"""A flow is a series of dialogs that a key starts. It gets the open pool, and the snapshot on show."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from textual.binding import Binding
from textual.message import Message

from poolcast.store.snapshot import Snapshot
from poolcast.tui.open_pool import OpenPool
from poolcast.tui.widgets.key_bar import EVERYWHERE

FlowSteps = Callable[[OpenPool, Snapshot], Awaitable[object]]
AppliesTo = Callable[[Snapshot], bool]
ALL_TABS = ("*",)


@dataclass
class FlowWanted(Message):
    """Asks for steps to be run, once the files have been read."""

    steps: FlowSteps


@dataclass(frozen=True)
class Flow:
    steps: FlowSteps
    key: str
    title: str
    explanation: str
    applies: AppliesTo
    tabs: tuple[str, ...]
    everywhere: bool


FLOWS: dict[str, Flow] = {}


def always(snapshot: Snapshot) -> bool:
    return True


def in_a_contest(snapshot: Snapshot) -> bool:
    return snapshot.has_contest


def in_a_pool(snapshot: Snapshot) -> bool:
    return snapshot.folder is not None


def flow(
    key: str,
    title: str,
    explanation: str,
    applies: AppliesTo = always,
    tabs: tuple[str, ...] = (),
    everywhere: bool = True,
) -> Callable[[FlowSteps], FlowSteps]:
    """Give a flow its key, and its place in the help and the command palette.

    The footers of `tabs` show the key. It works on the other tabs too if `everywhere`.
    """

    def add(steps: FlowSteps) -> FlowSteps:
        FLOWS[steps.__name__] = Flow(steps, key, title, explanation, applies, tabs, everywhere)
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
