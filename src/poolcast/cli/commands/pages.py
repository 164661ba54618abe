"""Commands that write what is sent round: an entry, a form or a report."""

from pathlib import Path
from typing import Annotated

import typer

from poolcast.cli.shared import COMPETING, CONTESTS, PICKING, POOLS, ContestName, command
from poolcast.store.options import Options


@command("export", CONTESTS, "my-pool --blank --out form.xlsx", PICKING)
def export(
    name: ContestName,
    options: Options,
    out: Annotated[
        Path | None,
        typer.Option(
            "--out", "-o", metavar="FILE", help="Ends in .xlsx, .csv or .txt. Without it, text is printed."
        ),
    ] = None,
    blank: Annotated[bool, typer.Option("--blank", help="An empty form to send round.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace a file of that name.")] = False,
) -> None:
    """Write your entry (or, if you have none, the best one), or a blank form."""
    from poolcast.actions.advice import Picker
    from poolcast.cli.output import progress_bar, refuse_to_overwrite, say, tell
    from poolcast.contest.picks import Entry
    from poolcast.exchange import exporting
    from poolcast.store.snapshot import Snapshot

    out = out or (Path("entry-form.xlsx") if blank else None)
    refuse_to_overwrite(out, force)
    snapshot = Snapshot.open(name, options)
    entry = Entry("", {}) if blank else snapshot.my_entry
    if entry is None:
        snapshot = snapshot.wound_back()
        with progress_bar() as progress:
            entry = Picker(snapshot).choose("points", snapshot.pins, progress).summary.entry
        tell([f"{snapshot.me} has no stored entry, so this is the one with the most expected points."])
    if out:
        exporting.export(snapshot.contest, entry, out)
    say([f"Wrote {out}."] if out else exporting.entry_text(snapshot.contest, entry).splitlines())


@command("report", POOLS, "office --out table.html", COMPETING)
def report(
    name: ContestName,
    options: Options,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", metavar="FILE", help="Default: report.html, in the pool's folder."),
    ] = None,
) -> None:
    """Write a web page with the leaderboard and charts, and print a few lines for a group chat."""
    from poolcast.cli.output import progress_bar, say, tell
    from poolcast.pages.report import write_report
    from poolcast.store.snapshot import Snapshot

    with progress_bar() as progress:
        path, text = write_report(Snapshot.open(name, options), out, progress)
    say(text.splitlines())
    tell([f"Wrote {path}."])
