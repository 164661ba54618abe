"""Opening the terminal app."""

import sys
from typing import Annotated

import typer

from poolcast.cli.parameters import PICKING
from poolcast.cli.registry import CONTESTS, command
from poolcast.files.errors import InputError
from poolcast.store.options import Options


@command("open", CONTESTS, "essex-2022", (*PICKING, "forecasts"))
def open_app(
    options: Options,
    name: Annotated[
        str | None, typer.Argument(metavar="[CONTEST]", help="A contest or a pool folder.")
    ] = None,
) -> None:
    """Open the terminal app. The word 'open' can be left out."""
    from poolcast.store.names import require_known

    if name:
        require_known(name)
    if not sys.stdout.isatty():
        raise InputError("The app needs a terminal.", "For a pipe or a script, see 'poolcast --help'.")
    from poolcast.tui.app import Poolcast

    sys.setswitchinterval(0.001)  # Lets the screen answer keys promptly while a job holds the interpreter.
    Poolcast(name, options).run()
