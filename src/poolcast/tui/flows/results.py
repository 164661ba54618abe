"""Typing a result or an answer, for real or as a what-if; and fetching results."""

from collections.abc import Callable
from functools import partial

from poolcast.actions import results
from poolcast.actions.stored_forecasts import freeze
from poolcast.actions.update import update_all
from poolcast.store.snapshot import Snapshot
from poolcast.tui.dialogs import Ask, Choose, Dialog, Notice, Offer
from poolcast.tui.flow import flow, in_a_contest, in_a_pool
from poolcast.tui.jobs import Job
from poolcast.tui.open_pool import OpenPool
from poolcast.views.recordable import recordables


async def _ask_result(
    pool: OpenPool, snapshot: Snapshot, title: str, accept: Callable[[str, str], object]
) -> object:
    ask = pool.ask
    offers = [Offer(own.title, own, own.detail) for own in recordables(snapshot)]
    if chosen := await ask(Choose(title, offers)):
        return await ask(Ask(chosen.title, [chosen.hint], partial(accept, chosen.what), chosen.value))
    return None


@flow("r", "Result", "Type or correct a result or an answer", in_a_pool, tabs=("today", "live"))
async def record_result(pool: OpenPool, snapshot: Snapshot) -> None:
    snapshot = snapshot.on(None) if snapshot.options.as_of or snapshot.what_if else snapshot
    if not snapshot.my_entry and not snapshot.whole.started:
        text = [
            f"{snapshot.me} has no stored entry, and picks close with the first result.",
            "To take part, cancel, then press 1 and Ctrl+S.",
        ]
        if not await pool.ask(Dialog("You have not entered", text, ok="Go on")):
            return
    outcome = await _ask_result(
        pool, snapshot, "Record which result?", partial(pool.writer.unwatched(results.record), snapshot)
    )
    if isinstance(outcome, tuple):
        pool.show(outcome[0])
        pool.notify("\n".join([outcome[1], *outcome[0].record_notes]))
        pool.writer.later(lambda: freeze(outcome[0]))


@flow("w", "What if", "Suppose a result, and see the table", in_a_contest, tabs=("live",), everywhere=False)
async def suppose_result(pool: OpenPool, snapshot: Snapshot) -> None:
    supposed = await _ask_result(
        pool, snapshot, "What if… (nothing is stored)", partial(results.suppose, snapshot)
    )
    if isinstance(supposed, Snapshot):
        pool.show(supposed)


@flow("u", "Undo", "Take back the pool's last change", in_a_pool)
async def undo_change(pool: OpenPool, snapshot: Snapshot) -> None:
    folder = snapshot.require_folder()
    if not (last := folder.last_change()):
        pool.notify("There is nothing to undo.")
    elif await pool.ask(Dialog("Undo", [f"Take back {last}?"], lambda _: folder.undo(), "Undo")):
        pool.reload()


@flow("U", "Update", "Download the newest results")
async def update(pool: OpenPool, snapshot: Snapshot) -> None:
    text = ["Download the newest international results, and refit the ratings?"]
    text += ["The pool's results are filled in too. What you typed stays."] * bool(snapshot.folder)

    def work(job: Job) -> None:
        said = update_all(snapshot.on(None), snapshot.whole.source, snapshot.options.history, job.progress)
        job.show(pool.open_dialog, Notice("Updated", said))
        job.show(pool.reload)

    if await pool.ask(Dialog("Update", text, ok="Download")):
        pool.start("update", work)
