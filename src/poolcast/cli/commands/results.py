"""Commands that record and download results."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from shlex import quote
from typing import TYPE_CHECKING, Annotated

import typer

from poolcast.cli.commands.settle import ask_about
from poolcast.cli.parameters import Clubs, PoolName, Women, day_of
from poolcast.cli.pasting import pasted
from poolcast.cli.registry import POOLS, command
from poolcast.files.errors import InputError
from poolcast.store.options import Options

if TYPE_CHECKING:
    from poolcast.actions.results import Done
    from poolcast.store.snapshot import Snapshot

OnDay = Annotated[str | None, typer.Option("--date", metavar="DATE", help="If it is not the scheduled day.")]


def _confirmed(record: Callable[..., "Done"], is_named: bool = True) -> "Done":
    """A terminal asks before it records a match that is days ahead. A script is told, if it has named the match.

    A pasted page may list any meeting of the two teams, so there a script is refused.
    """
    from poolcast.actions.typed_records import NotDueError
    from poolcast.cli.output import tell

    try:
        return record(only_if_due=True)
    except NotDueError as error:
        if not is_named and not sys.stdin.isatty():
            mend = "Nothing was recorded. Leave it out, or put its date above it."
            raise InputError(str(error), mend) from error
        tell([str(error)])
        if sys.stdin.isatty() and not typer.confirm("Record it all the same?"):
            raise InputError("Nothing was recorded.") from error
    return record()


def _report(done: "Done") -> None:
    from poolcast.actions.stored_forecasts import freeze_after_results
    from poolcast.cli.output import say, tell

    actual = done.snapshot.plain_forecast().actual
    how = f"poolcast result {quote(done.snapshot.name)} ruling 'FIRST, SECOND'"
    say([*done.said, *(f"{actual.tie_text(tie)} Who was put ahead? {how}" for tie in actual.open_ties)])
    _ask_about_near_misses(done.snapshot)
    tell(freeze_after_results(done.snapshot))


def _ask_about_near_misses(snapshot: "Snapshot") -> None:
    from poolcast.actions.settling import near_misses

    for near_miss in near_misses(snapshot):
        ask_about(snapshot, near_miss)


@command("result", POOLS, "office 'Spain v Japan' 1-1 2-1 aet", ("history",), takes_minus=True)
def result(
    name: PoolName,
    what: Annotated[
        str,
        typer.Argument(
            help="A match, a question's id, 'spelling:' and an id, ruling, deduction, draw or replace."
        ),
    ],
    options: Options,
    value: Annotated[
        list[str] | None,
        typer.Argument(
            help="2-1; 1-1 2-1 aet; 1-1 4-3 pens; 3-0 awarded; postponed, abandoned or void; "
            "moved to DATE TIME; an answer; or teams."
        ),
    ] = None,
    day: OnDay = None,
    delete: Annotated[bool, typer.Option("--delete", help="Take out what is recorded of it.")] = False,
) -> None:
    """Record, correct or delete a result, an answer or an official decision."""
    from poolcast.actions import results
    from poolcast.actions.pasted import record_words
    from poolcast.store.snapshot import Snapshot

    snapshot = Snapshot.open(name, options)
    words = " ".join(value or ())
    on_day = day_of(day, "--date")
    if delete:
        _report(results.delete(snapshot, what, words, on_day))
    else:
        _report(_confirmed(partial(record_words, snapshot, what, words, on_day)))


@command("paste", POOLS, "office", ("history",))
def paste(
    name: PoolName,
    options: Options,
    file: Annotated[
        Path | None, typer.Argument(help="A text file. Without one, paste into the terminal.")
    ] = None,
    day: OnDay = None,
) -> None:
    """Record several results at once, as a news site lists them."""
    from poolcast.actions.pasted import paste_results
    from poolcast.cli.opening import opened_pool
    from poolcast.files.reading import MEGABYTE, read_text

    snapshot = opened_pool(name, options)
    text = read_text(file, MEGABYTE) if file else pasted("the results", MEGABYTE)
    record = partial(paste_results, snapshot, text, day_of(day, "--date"))
    _report(_confirmed(record, is_named=False))


@command("update", POOLS, "office", ("history",))
def update(
    options: Options,
    name: Annotated[
        str | None, typer.Argument(metavar="[POOL]", help="Fill in this pool's results too.")
    ] = None,
    women: Women = False,
    clubs: Clubs = False,
    accept: Annotated[
        bool, typer.Option("--accept-changes", help="Take the source's word where it has changed a result.")
    ] = False,
) -> None:
    """Download the newest match history, and refit. With --history, fill a pool from that instead."""
    from poolcast.actions.update import fill_results, update_all
    from poolcast.cli.output import progress_bar, say
    from poolcast.formats.seasons import season_named
    from poolcast.ratings.sources import chosen_source
    from poolcast.store.folder import is_pool
    from poolcast.store.snapshot import Snapshot

    # A season cannot be opened before it is downloaded.
    is_season = bool(name and not is_pool(name) and season_named(name))
    snapshot = Snapshot.open(name, options) if name and not is_season else None
    with progress_bar() as progress:
        updated = update_all(
            snapshot, chosen_source(women=women, clubs=clubs or is_season), options.history, progress, accept
        )
    say(updated.said)
    if not snapshot:
        return
    if updated.corrections and sys.stdin.isatty() and typer.confirm("Take the source's results?"):
        say(fill_results(snapshot, updated.history, accept_corrections=True).said)
    elif updated.corrections:
        say(["To take the source's, update again with --accept-changes. To keep one of yours, type it."])
    if updated.lacks_results:
        say([f"To paste results from a news site: poolcast paste {quote(snapshot.name)}"])
