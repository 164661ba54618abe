"""The organiser's rulings on what the prizes wait for."""

import sys
from shlex import quote
from typing import TYPE_CHECKING, Annotated

import typer

from poolcast.cli.parameters import PoolName
from poolcast.cli.registry import POOLS, command
from poolcast.files.errors import InputError

if TYPE_CHECKING:
    from poolcast.field.matter import Matter
    from poolcast.store.snapshot import Snapshot


def ask_about(snapshot: "Snapshot", matter: "Matter") -> None:
    """Either answer to a question is stored, so neither is the default. A script is told the command."""
    from poolcast.actions import settling
    from poolcast.cli.output import say
    from poolcast.files.text import printable
    from poolcast.views.prizes import mend_text

    if not sys.stdin.isatty():
        say([matter.sentence, f"  {mend_text(matter, snapshot.name)}"])
    elif settling.is_a_question(matter):
        is_yes = typer.confirm(printable(matter.sentence), default=None)
        say(settling.say_yes(snapshot, matter) if is_yes else settling.let_stand(snapshot, [matter]))
    else:
        say([matter.sentence, f"  {mend_text(matter, snapshot.name)}"])
        if typer.confirm(f"Or does it stand as it is, so that {matter.if_it_stands}?"):
            say(settling.let_stand(snapshot, [matter]))


@command("settle", POOLS, "office")
def settle(
    name: PoolName,
    all_stand: Annotated[bool, typer.Option("--all", help="Let everything stand as it is.")] = False,
    reopen: Annotated[bool, typer.Option("--reopen", help="Take back all that was let stand.")] = False,
) -> None:
    """Rule on what the prizes wait for, such as a misspelt answer or a broken rule."""
    from poolcast.actions import settling
    from poolcast.cli.opening import opened_pool
    from poolcast.cli.output import say

    snapshot = opened_pool(name, None)
    if reopen:
        if all_stand:
            raise InputError("--all and --reopen undo each other.", "Give one of them.")
        say([settling.reopen(snapshot)])
        return
    if all_stand and (matters := settling.open_matters(snapshot)):
        for matter, said in zip(matters, settling.let_stand(snapshot, matters), strict=True):
            say([matter.sentence, f"  {said}"])
    for matter in settling.in_turn(snapshot):
        ask_about(snapshot, matter)
    if settling.open_matters(snapshot):
        mend = f"Mend what is left, or let it all stand: poolcast settle {quote(name)} --all"
        raise InputError("The prizes still wait.", mend)
    say([settling.NOTHING_WAITS])
