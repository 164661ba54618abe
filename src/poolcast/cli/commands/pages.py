"""Commands that write what is sent round: an entry, a form or a report."""

from pathlib import Path
from typing import Annotated

import typer

from poolcast.cli.parameters import IN_A_FIELD, PICKING, ContestName
from poolcast.cli.registry import CONTESTS, POOLS, command
from poolcast.files.errors import InputError
from poolcast.store.options import Options


@command("export", CONTESTS, "my-pool --blank --out form.html", PICKING)
def export(
    name: ContestName,
    options: Options,
    out: Annotated[
        Path | None,
        typer.Option(
            "--out",
            "-o",
            metavar="FILE",
            help="Ends in .xlsx, .csv or .txt, or for a blank form in .html. Without it, text is printed.",
        ),
    ] = None,
    blank: Annotated[bool, typer.Option("--blank", help="An empty form to send round.")] = False,
    rounds: Annotated[
        list[str] | None,
        typer.Option("--round", metavar="ROUND", help="What a blank form asks about: MD21, QF, or all."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace a file of that name.")] = False,
) -> None:
    """Write your entry (or, if you have none, the best one), or a blank form."""
    from poolcast.cli.output import refuse_to_overwrite

    if rounds and not blank:
        raise InputError("--round chooses the rounds of a blank form.", "Add --blank.")
    if blank:
        out = out or Path("entry-form.xlsx")
        refuse_to_overwrite(out, force)
        _export_form(name, options, rounds or [], out)
    else:
        refuse_to_overwrite(out, force)
        _export_entry(name, options, out)


def _export_form(name: str, options: Options, rounds: list[str], out: Path) -> None:
    from poolcast.cli.opening import opened_before_the_end
    from poolcast.cli.output import say
    from poolcast.pages.form import BlankForm
    from poolcast.pages.form_file import write_form

    snapshot = opened_before_the_end(name, options)
    form = BlankForm.of(snapshot, rounds)
    write_form(form, out)
    say([f"Wrote {out}. {form.deadline}"])


def _export_entry(name: str, options: Options, out: Path | None) -> None:
    from poolcast.cli.output import progress_bar, say, tell
    from poolcast.exchange.entry_sheet import EntrySheet
    from poolcast.exchange.exporting import entry_text, write_sheet
    from poolcast.store.snapshot import Snapshot
    from poolcast.strategy.picker import Picker

    snapshot = Snapshot.open(name, options)
    entry = snapshot.my_entry
    if entry is None:
        snapshot = snapshot.wound_back()
        with progress_bar() as progress:
            entry = Picker(snapshot.field).choose("points", snapshot.pins, progress).summary.entry
        tell([f"{snapshot.me} has no stored entry, so this is the one with the most expected points."])
    sheet = EntrySheet.of(snapshot.contest, entry)
    if out:
        write_sheet(sheet, out)
    say([f"Wrote {out}."] if out else entry_text(sheet).splitlines())


@command("report", POOLS, "office --out table.html", IN_A_FIELD)
def report(
    name: ContestName,
    options: Options,
    out: Annotated[
        Path | None,
        typer.Option(
            "--out",
            "-o",
            metavar="FILE",
            help="Default: report.html in the pool, or report-DATE.html for --as-of.",
        ),
    ] = None,
) -> None:
    """Write a web page with the leaderboard and charts, and print a few lines for a group chat."""
    from poolcast.cli.output import progress_bar, say, tell
    from poolcast.pages.report_page import write_report
    from poolcast.store.snapshot import Snapshot

    with progress_bar() as progress:
        path, text = write_report(Snapshot.open(name, options), out, progress)
    say(text.splitlines())
    tell([f"Wrote {path}."])
