"""Downloading the newest results."""

from functools import partial

from poolcast.actions.update import Updated, fill_results, update_all
from poolcast.store.snapshot import Snapshot
from poolcast.tui.dialogs import Dialog, Notice
from poolcast.tui.flow import flow
from poolcast.tui.jobs import Job
from poolcast.tui.open_pool import OpenPool


@flow("U", "Update", "Download the newest results")
async def update(pool: OpenPool, snapshot: Snapshot) -> None:
    snapshot = snapshot.latest()
    text = [f"Download the newest results of {snapshot.whole.source.title}, and refit the ratings?"]
    if snapshot.folder:
        text.append("The pool's results are filled in too. What you typed stays.")

    def accept_corrections(updated: Updated, _: object) -> None:
        fill_results(snapshot, updated.history, accept_corrections=True)

    def outcome(updated: Updated) -> Dialog:
        if updated.corrections:
            accept = partial(accept_corrections, updated)
            return Dialog("The source has changed a result", updated.said, accept, "Take the source's")
        offer = ["To paste results from a news site, press R."] if updated.lacks_results else []
        return Notice("Updated", [*updated.said, *offer])

    def work(job: Job) -> None:
        updated = update_all(snapshot, snapshot.whole.source, snapshot.options.history, job.progress)
        job.show(lambda: pool.open_dialog(outcome(updated)))
        job.show(pool.reload)

    if await pool.ask(Dialog("Update", text, ok="Download")):
        pool.start("update", work)
