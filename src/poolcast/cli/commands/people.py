"""Commands about a pool's contestants."""

from typing import Annotated

import typer

from poolcast.cli.shared import POOLS, PoolName, command
from poolcast.store.options import Options


@command("void", POOLS, "office Sam champion")
def void(
    name: PoolName, contestant: str, question: Annotated[str, typer.Argument(help="As in entries.csv.")]
) -> None:
    """Strike out one pick, such as one that came late."""
    from poolcast.actions.voids import void_pick
    from poolcast.cli.output import say
    from poolcast.store.snapshot import Snapshot

    say([void_pick(Snapshot.open(name, Options()), contestant, question)])
