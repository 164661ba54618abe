"""Writing the report."""

from poolcast.pages.report import write_report
from poolcast.store.snapshot import Snapshot
from poolcast.tui.dialogs import Notice
from poolcast.tui.flow import flow, in_a_contest
from poolcast.tui.jobs import Job
from poolcast.tui.open_pool import OpenPool


@flow(
    "x",
    "Report",
    "Write a web page, and a text for a group chat",
    in_a_contest,
    tabs=("live",),
    everywhere=False,
)
async def report(pool: OpenPool, snapshot: Snapshot) -> None:
    def work(job: Job) -> None:
        path, text = write_report(snapshot, None, job.progress)
        lines = [f"The web page is {path.absolute()}", "", "This is on your clipboard, for a group chat:", ""]
        job.show(pool.copy, text)
        job.show(pool.open_dialog, Notice("Report", [*lines, *text.splitlines()]))

    pool.start("report", work)
