"""Commands that make a pool, or take back a change to it."""

import sys
from dataclasses import replace
from pathlib import Path
from shlex import quote
from typing import Annotated

import typer

from poolcast.cli.parameters import PoolName
from poolcast.cli.registry import POOLS, command
from poolcast.files.errors import InputError
from poolcast.store.options import Options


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
            "--rules", "--rulebook", metavar="CONTEST", help="A preset, such as kicktipp, or a rulebook file."
        ),
    ] = "classic",
    not_playing: Annotated[
        bool, typer.Option("--not-playing", help="You run the pool without an entry.")
    ] = False,
    download: Annotated[
        bool, typer.Option("--download", help="Fetch a club season that is lacking.")
    ] = False,
) -> None:
    """Make a pool folder from a rulebook and a tournament."""
    from poolcast.actions.new_pool import create_pool, lacking_season, starting_rules
    from poolcast.cli.output import progress_bar, say
    from poolcast.forecast.progress import downloading
    from poolcast.ratings.sources import CLUBS

    if not options.me and sys.stdin.isatty():
        options = replace(options, me=typer.prompt("Your name in this pool", "You"))
    if season := lacking_season(rules, options):
        question = f"{season.id} is not on this computer yet. Download it from openfootball?"
        if not download and not (sys.stdin.isatty() and typer.confirm(question, default=True)):
            raise InputError(
                f"The fixtures of {season.id} are not downloaded.", "Add --download to fetch them."
            )
        with progress_bar() as progress:
            CLUBS.download_season(season.competition, season.first_year, downloading(progress))
    with progress_bar():
        start = starting_rules(rules, options)
        snapshot = create_pool(folder, rules, options, plays=not not_playing, text=start.text)
    part = f"You are '{snapshot.me}'." if snapshot.plays else "You run it without playing."
    say(
        [
            f"Made {folder}: {snapshot.rulebook.rules.name} on {snapshot.whole.name}. {part}",
            *start.notes,
            f"Change the points in the app, under Rules, or in {snapshot.rulebook.path}.",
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
    from poolcast.actions.draw_file import draw_file_text
    from poolcast.cli.output import refuse_to_overwrite, say
    from poolcast.files.storage import write_atomically

    text, out = draw_file_text(name), out or Path(f"{Path(name).stem}-draw.yaml")
    refuse_to_overwrite(out)
    write_atomically(out, text)
    say([f"Wrote {out}. Type the groups into it with any editor, then: poolcast forecast {out}"])


@command("undo", POOLS, "office")
def undo(name: PoolName) -> None:
    """Take back the last import, result or other change."""
    from poolcast.cli.output import say
    from poolcast.store.folder import PoolFolder

    say([f"Undone: {PoolFolder(Path(name)).undo()}."])
