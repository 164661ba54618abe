"""Commands that make and change a pool folder."""

import sys
from pathlib import Path
from shlex import quote
from typing import Annotated

import typer

from poolcast.cli.shared import COMPETING, ContestName, Format, PoolName, Women, command, day_of
from poolcast.files.errors import InputError, nearest
from poolcast.pool.options import Options

POOLS = "Running a pool"


@command(
    "new",
    POOLS,
    "office --rules classic --tournament asian-cup-2027 --me Sam",
    ("tournament", "me", "rivals", "local_team", "model", "history"),
)
def new(
    folder: Annotated[Path, typer.Argument(help="The folder to make.")],
    options: Options,
    rules: Annotated[
        str,
        typer.Option(
            "--rules", "--rulebook", metavar="CONTEST", help="A bundled contest or a rulebook file."
        ),
    ] = "classic",
) -> None:
    """Make a pool folder from a rulebook and a tournament."""
    from dataclasses import replace

    from poolcast.cli.output import progress_bar, say
    from poolcast.pool.creating import create_pool

    if not options.me and sys.stdin.isatty():
        options = replace(options, me=typer.prompt("Your name in this pool", "You"))
    with progress_bar():
        workspace = create_pool(folder, rules, options)
    say(
        [
            f"Made {folder}: {workspace.rulebook.rules.name} on {workspace.whole.name}. You are '{workspace.me}'.",
            f"The points are in {workspace.rulebook.path}; change any number.",
            f"Open it with: poolcast {quote(str(folder))}",
        ]
    )


@command("draw", POOLS, "womens-world-cup-2027 --out our-draw.yaml")
def draw(
    name: Annotated[str, typer.Argument(metavar="TOURNAMENT", help="A bundled tournament.")],
    out: Annotated[
        Path | None, typer.Option("--out", "-o", metavar="FILE", help="Default: TOURNAMENT-draw.yaml.")
    ] = None,
) -> None:
    """Write a small tournament file for you to type a draw into."""
    from poolcast.cli.output import refuse_to_overwrite, say
    from poolcast.files.storage import write_atomically
    from poolcast.pool.creating import draw_file_text

    text, out = draw_file_text(name), out or Path(f"{Path(name).stem}-draw.yaml")
    refuse_to_overwrite(out)
    write_atomically(out, text)
    say([f"Wrote {out}. Type the groups into it with any editor, then: poolcast forecast {out}"])


@command("import", POOLS, "office forms/ --yes")
def import_entries(
    name: PoolName,
    files: Annotated[list[Path], typer.Argument(help="CSV or xlsx files, or folders of them.")],
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask before writing.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what was understood.")] = False,
    alias: Annotated[
        list[str] | None, typer.Option(metavar="TYPED=TEAM", help="Remember what a spelling means.")
    ] = None,
) -> None:
    """Read contestants' entries into a pool."""
    from poolcast.cli.output import say, show
    from poolcast.pool.entering import Import, remember_spellings
    from poolcast.pool.views.leaderboard import import_grid
    from poolcast.pool.workspace import Workspace

    workspace, asks = Workspace(name, Options()), sys.stdin.isatty() and not yes and not dry_run
    meanings = dict(own.rpartition("=")[::2] for own in alias or ())
    found = Import.of(workspace, files, meanings)
    for typed in found.read.unknown_teams if asks else ():
        close = " or ".join(nearest(typed, workspace.whole.teams))
        while answer := typer.prompt(
            f"Which team is {typed!r}? {close and f'({close}?) '}Enter skips", "", show_default=False
        ):
            if workspace.whole.roster.find(answer):
                meanings[typed] = answer
                break
    if meanings:
        found = Import.of(workspace, files, meanings)
        if not dry_run:
            remember_spellings(workspace, meanings)
    show(import_grid(found), Format.table)
    if found.read.faults:
        hint = " Say what a name means with --alias 'TYPED=TEAM'." * bool(found.read.unknown_teams)
        raise InputError.of([*found.read.faults, *InputError(f"Nothing was imported.{hint}").faults])
    if not dry_run and (not asks or typer.confirm("Write these to the pool?", default=True)):
        say(
            [
                f"Imported. 'poolcast undo {quote(name)}' takes it back."
                if found.commit()
                else "Nothing has changed."
            ]
        )


@command("result", POOLS, "office 'Spain v Japan' 1-1 2-1 aet", ("history",))
def result(
    name: PoolName,
    what: Annotated[
        str, typer.Argument(help="A match, a question's id, 'ruling', or 'spelling:' and an id.")
    ],
    value: Annotated[
        list[str], typer.Argument(help="2-1; 1-1 2-1 aet; 1-1 4-3 pens; an answer; or teams in order.")
    ],
    options: Options,
    day: Annotated[
        str | None, typer.Option("--date", metavar="DATE", help="If it is not the scheduled day.")
    ] = None,
) -> None:
    """Record or correct a result, an answer or an official ruling."""
    from poolcast.cli.output import say
    from poolcast.pool.recording import record
    from poolcast.pool.reviewing import freeze
    from poolcast.pool.workspace import Workspace

    workspace, said = record(Workspace(name, options), what, " ".join(value), day_of(day, "--date"))
    actual = workspace.plain_forecast().actual
    ties = (
        f"{actual.tie_text(tie)} Who was put ahead? poolcast result {quote(name)} ruling 'FIRST, SECOND'"
        for tie in actual.open_ties
    )
    say([said, *workspace.record_notes, *ties])
    freeze(workspace)


@command("void", POOLS, "office Sam champion")
def void(
    name: PoolName, contestant: str, question: Annotated[str, typer.Argument(help="As in entries.csv.")]
) -> None:
    """Strike out one pick, such as one that came late."""
    from poolcast.cli.output import say
    from poolcast.pool.entering import void_pick
    from poolcast.pool.workspace import Workspace

    say([f"{void_pick(Workspace(name, Options()), contestant, question)}."])


@command("undo", POOLS, "office")
def undo(name: PoolName) -> None:
    """Take back the last import, result or other change."""
    from poolcast.cli.output import say
    from poolcast.pool.folder import PoolFolder

    say([f"Undone: {PoolFolder(Path(name)).undo()}."])


@command("update", POOLS, "office", ("history",))
def update(
    options: Options,
    name: Annotated[
        str | None, typer.Argument(metavar="[POOL]", help="Fill in this pool's results too.")
    ] = None,
    women: Women = False,
) -> None:
    """Download the newest match history, and refit. With --history, fill a pool from that instead."""
    from poolcast.cli.output import progress_bar, say
    from poolcast.pool.updating import update_all
    from poolcast.pool.workspace import Workspace

    with progress_bar() as progress:
        lines = update_all(Workspace(name, options) if name else None, women, options.history, progress)
    say(lines)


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
    from poolcast.pool.report import write_report
    from poolcast.pool.workspace import Workspace

    with progress_bar() as progress:
        path, text = write_report(Workspace(name, options), out, progress)
    say(text.splitlines())
    tell([f"Wrote {path}."])
