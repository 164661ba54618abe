"""Typing a result or an answer, for real or as a what-if; and fetching results."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from poolcast.actions import results
from poolcast.actions.stored_forecasts import freeze
from poolcast.actions.update import update_all
from poolcast.store.snapshot import Snapshot
from poolcast.tui.dialogs import Ask, Choose, Dialog, Notice, Offer
from poolcast.tui.jobs import Job
from poolcast.views.recordable import recordables

if TYPE_CHECKING:
    from poolcast.tui.pool_screen import PoolScreen


async def _ask_result(
    desk: "PoolScreen", snapshot: Snapshot, title: str, accept: Callable[[str, str], object]
) -> object:
    ask = desk.app.push_screen_wait
    offers = [Offer(own.title, own, own.detail) for own in recordables(snapshot)]
    if chosen := await ask(Choose(title, offers)):
        return await ask(Ask(chosen.title, [chosen.hint], partial(accept, chosen.what), chosen.value))
    return None


async def record_result(desk: "PoolScreen", snapshot: Snapshot) -> None:
    snapshot = snapshot.on(None) if snapshot.options.as_of or snapshot.what_if else snapshot
    if not snapshot.my_entry and not snapshot.whole.started:
        text = [
            f"{snapshot.me} has no stored entry, and picks close with the first result.",
            "To take part, cancel, then press 1 and Ctrl+S.",
        ]
        if not await desk.app.push_screen_wait(Dialog("You have not entered", text, ok="Go on")):
            return
    outcome = await _ask_result(
        desk, snapshot, "Record which result?", partial(desk.own_write, results.record, snapshot)
    )
    if isinstance(outcome, tuple):
        desk.show(outcome[0])
        desk.notify("\n".join([outcome[1], *outcome[0].record_notes]), markup=False, timeout=3)
        desk.afterwards(lambda: freeze(outcome[0]))


async def suppose_result(desk: "PoolScreen", snapshot: Snapshot) -> None:
    supposed = await _ask_result(
        desk, snapshot, "What if… (nothing is stored)", partial(results.suppose, snapshot)
    )
    if isinstance(supposed, Snapshot):
        desk.show(supposed)


async def undo_change(desk: "PoolScreen", snapshot: Snapshot) -> None:
    folder = snapshot.require_folder()
    if not (last := folder.last_change()):
        desk.notify("There is nothing to undo.")
    elif await desk.app.push_screen_wait(
        Dialog("Undo", [f"Take back {last}?"], lambda _: folder.undo(), "Undo")
    ):
        desk.load()


async def update(desk: "PoolScreen", snapshot: Snapshot) -> None:
    text = ["Download the newest international results, and refit the ratings?"]
    text += ["The pool's results are filled in too. What you typed stays."] * bool(snapshot.folder)

    def work(job: Job) -> None:
        said = update_all(snapshot.on(None), snapshot.whole.source, snapshot.options.history, job.progress)
        job.show(desk.app.push_screen, Notice("Updated", said))
        job.show(desk.load)

    if await desk.app.push_screen_wait(Dialog("Update", text, ok="Download")):
        desk.app.jobs.start(desk, "update", work)
