"""What the commands that advise on picks share."""

from typing import TYPE_CHECKING, Annotated

import typer

from poolcast.store.options import Options

if TYPE_CHECKING:
    from poolcast.store.snapshot import Snapshot

Save = Annotated[bool, typer.Option("--save", help="Store the advised picks in the pool.")]


def opened_for_advice(name: str, options: Options, save: bool) -> "Snapshot":
    """Where the picks could not be saved, that is said before the work of choosing them."""
    from poolcast.actions.door.own_entry import require_savable
    from poolcast.cli.output import opened_before_the_end

    snapshot = opened_before_the_end(name, options)
    if save:
        require_savable(snapshot)
    return snapshot
