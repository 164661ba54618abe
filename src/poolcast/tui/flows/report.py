"""Writing the report."""

from poolcast.pages.report_page import write_report
from poolcast.store.snapshot import Snapshot
from poolcast.tui.flow import A_CONTEST, flow
from poolcast.tui.jobs import Job
from poolcast.tui.open_pool import OpenPool


@flow(
    "x",
    "Report",
    "Write a web page, and a text for a group chat",
    A_CONTEST,
    tabs=("live",),
    everywhere=False,
)
async def report(pool: OpenPool, snapshot: Snapshot) -> None:
    def work(job: Job) -> None:
        path, text = write_report(snapshot, None, job.progress)
        job.show(pool.notify, f"The web page is {path.absolute()}")
        job.show(pool.copy, text, "the report's text, for a group chat")

    pool.start("report", work)
