"""Typing a result or an answer, for real or as a what-if; and fetching results."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from poolcast.pool import recording
from poolcast.pool.reviewing import freeze
from poolcast.pool.updating import update_all
from poolcast.pool.views.recordable import recordables
from poolcast.pool.workspace import Workspace
from poolcast.tui.dialogs import Ask, Choose, Dialog, Notice, Offer
from poolcast.tui.jobs import Job

if TYPE_CHECKING:
    from poolcast.tui.desk import Desk


async def _ask_result(
    desk: "Desk", workspace: Workspace, title: str, accept: Callable[[str, str], object]
) -> object:
    ask = desk.app.push_screen_wait
    offers = [Offer(own.title, own, own.detail) for own in recordables(workspace)]
    if chosen := await ask(Choose(title, offers)):
        return await ask(Ask(chosen.title, [chosen.hint], partial(accept, chosen.what), chosen.value))
    return None


async def record_result(desk: "Desk", workspace: Workspace) -> None:
    workspace = workspace.on(None) if workspace.options.as_of or workspace.what_if else workspace
    if not workspace.my_entry and not workspace.whole.started:
        text = [
            f"{workspace.me} has no stored entry, and picks close with the first result.",
            "To take part, cancel, then press 1 and Ctrl+S.",
        ]
        if not await desk.app.push_screen_wait(Dialog("You have not entered", text, ok="Go on")):
            return
    outcome = await _ask_result(
        desk, workspace, "Record which result?", partial(desk.own_write, recording.record, workspace)
    )
    if isinstance(outcome, tuple):
        desk.show(outcome[0])
        desk.notify("\n".join([outcome[1], *outcome[0].record_notes]), markup=False, timeout=3)
        desk.afterwards(lambda: freeze(outcome[0]))


async def suppose_result(desk: "Desk", workspace: Workspace) -> None:
    supposed = await _ask_result(
        desk, workspace, "What if… (nothing is stored)", partial(recording.suppose, workspace)
    )
    if isinstance(supposed, Workspace):
        desk.show(supposed)


async def undo_change(desk: "Desk", workspace: Workspace) -> None:
    folder = workspace.require_folder()
    if not (last := folder.last_change()):
        desk.notify("There is nothing to undo.")
    elif await desk.app.push_screen_wait(
        Dialog("Undo", [f"Take back {last}?"], lambda _: folder.undo(), "Undo")
    ):
        desk.load()


async def update(desk: "Desk", workspace: Workspace) -> None:
    text = ["Download the newest international results, and refit the ratings?"]
    text += ["The pool's results are filled in too. What you typed stays."] * bool(workspace.folder)

    def work(job: Job) -> None:
        said = update_all(workspace.on(None), False, workspace.options.history, job.progress)
        job.show(desk.app.push_screen, Notice("Updated", said))
        job.show(desk.load)

    if await desk.app.push_screen_wait(Dialog("Update", text, ok="Download")):
        desk.app.jobs.start(desk, "update", work)
