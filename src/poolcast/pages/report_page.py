"""The report as one self-contained page, which needs no scripts."""

import os
from pathlib import Path

from poolcast.files.errors import InputError
from poolcast.files.reading import read_bytes
from poolcast.files.storage import write_atomically
from poolcast.forecast.progress import Progress, silently
from poolcast.pages.chat_message import chat_message
from poolcast.pages.closed_picks import ClosedPicks
from poolcast.pages.rendering import rendered
from poolcast.pages.report import Report
from poolcast.pages.report_people import PersonPages
from poolcast.pages.report_results import ReportResults
from poolcast.store.snapshot import Snapshot
from poolcast.views.charts import race_plots

_SIGNATURE = b"Made with Poolcast."
_PEOPLE_CHARTED = 5  # report.css has a style for each.


def report_page(report: Report) -> str:
    if not report.outlook:
        return rendered("entrants.html", report=report)
    closed = ClosedPicks(report.standings)
    results = ReportResults(report, closed)
    return rendered(
        "report.html",
        report=report,
        people=PersonPages(report, closed).in_order(),
        rounds=results.rounds(),
        other_questions=results.other_questions(),
        charts=race_plots(report.standings, report.days, report.order[:_PEOPLE_CHARTED]),
    )


def _usual_path(snapshot: Snapshot) -> Path:
    """An earlier day's report has a name of its own, so that it leaves the current one alone."""
    folder = snapshot.folder.path if snapshot.folder else Path()
    return folder / (f"report-{snapshot.day}.html" if snapshot.day else "report.html")


def write_report(
    snapshot: Snapshot, path: Path | None = None, progress: Progress = silently
) -> tuple[Path, str]:
    """Gives where the page went, and the text for a chat. Only an earlier report is ever replaced."""
    if snapshot.what_if:
        raise InputError("A report shows only real results.", "Leave the what-if first: press Escape.")
    path = path or _usual_path(snapshot)
    if os.path.lexists(path) and _SIGNATURE not in read_bytes(path):
        raise InputError("This file exists, and is not a Poolcast report.", "Choose another name.", path)
    report = Report.of(snapshot, progress)
    write_atomically(path, report_page(report))
    return path, chat_message(report)
