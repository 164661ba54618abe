"""The command that keeps a key to football-data.org."""

import sys
from typing import Annotated

import typer

from poolcast.cli.registry import POOLS, command
from poolcast.files.errors import InputError


@command("key", POOLS, "")
def key(forget: Annotated[bool, typer.Option("--forget", help="Delete the key.")] = False) -> None:
    """Keep your free football-data.org key, for club results on the same evening. It asks for the key."""
    from poolcast.cli.output import say
    from poolcast.ratings.clubs.api_key import WHERE_FROM, store_key

    if forget:
        say([store_key("")])
        return
    if sys.stdin.isatty():
        say([WHERE_FROM])
        typed = typer.prompt("Paste the key (it stays hidden)", hide_input=True)
    else:
        typed = sys.stdin.readline()
    if not typed.strip():
        raise InputError("No key was given.", WHERE_FROM)
    say([store_key(typed)])
