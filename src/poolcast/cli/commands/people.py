"""Commands about a pool's contestants."""

from typing import TYPE_CHECKING, Annotated

import typer

from poolcast.cli.parameters import AsFormat, Format, PoolName, day_of
from poolcast.cli.registry import PEOPLE, command
from poolcast.store.options import Options

if TYPE_CHECKING:
    from poolcast.store.snapshot import Snapshot

ContestantName = Annotated[str, typer.Argument(metavar="NAME", help="A contestant.")]


def _pool(name: str, options: Options | None = None) -> "Snapshot":
    from poolcast.cli.opening import opened_pool

    return opened_pool(name, options)


def _say(*lines: str) -> None:
    from poolcast.cli.output import say

    say(lines)


@command("people", PEOPLE, "office", ("as_of",))
def list_people(name: PoolName, options: Options, output_format: AsFormat = Format.table) -> None:
    """List who plays, who has yet to pick and who has paid, with the pot."""
    from poolcast.cli.output import show
    from poolcast.views.people import people_grid

    show(people_grid(_pool(name, options)), output_format)


@command("remind", PEOPLE, "office", ("as_of",))
def remind(name: PoolName, options: Options) -> None:
    """Print a reminder to paste in a chat: the deadline, and who has yet to pick or pay."""
    from poolcast.views.people import reminder

    _say(*reminder(_pool(name, options)))


@command("add", PEOPLE, "office Dee")
def add(name: PoolName, contestant: ContestantName) -> None:
    """Add someone who has not picked yet, so that they are reminded."""
    from poolcast.actions.people import add_person

    _say(add_person(_pool(name), contestant))


@command("rename", PEOPLE, "office Elli Eli")
def rename(
    name: PoolName, contestant: ContestantName, new: Annotated[str, typer.Argument(metavar="NEW-NAME")]
) -> None:
    """Give someone another name."""
    from poolcast.actions import people

    _say(people.rename(_pool(name), contestant, new))


@command("merge", PEOPLE, "office Elli Eli")
def merge(
    name: PoolName,
    contestant: ContestantName,
    into: Annotated[str, typer.Argument(metavar="INTO", help="The name that stays.")],
    keep: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose pick counts where they differ.")
    ] = None,
) -> None:
    """Make one contestant of two spellings."""
    from poolcast.actions import merging

    _say(merging.merge(_pool(name), contestant, into, keep))


@command("remove", PEOPLE, "office Bo")
def remove(name: PoolName, contestant: ContestantName) -> None:
    """Take someone out, with their picks. Remove yourself to run the pool without playing."""
    from poolcast.actions import people

    _say(people.remove(_pool(name), contestant))


@command("owner", PEOPLE, "office 'Sam 2' Sam")
def owner(
    name: PoolName, contestant: ContestantName, person: Annotated[str, typer.Argument(metavar="OWNER")]
) -> None:
    """Say whose an entry is, where one person has several."""
    from poolcast.actions.people import set_owner

    _say(set_owner(_pool(name), contestant, person))


@command("fee", PEOPLE, "office €10")
def fee(
    name: PoolName, amount: Annotated[list[str], typer.Argument(help="For each entry; 0 for none.")]
) -> None:
    """Set the fee, and show the pot."""
    from poolcast.actions.people import set_fee
    from poolcast.views.people import pot_sentences

    _say(set_fee(_pool(name), " ".join(amount)), *pot_sentences(_pool(name)))


@command("paid", PEOPLE, "office Ana Bo")
def paid(
    name: PoolName,
    contestants: Annotated[list[str], typer.Argument(metavar="NAME...")],
    has_not: Annotated[bool, typer.Option("--not", help="They have not, after all.")] = False,
) -> None:
    """Note who has paid the fee."""
    from poolcast.actions.people import set_paid
    from poolcast.views.people import pot_sentences

    _say(set_paid(_pool(name), contestants, not has_not), *pot_sentences(_pool(name)))


@command("adjust", PEOPLE, "office Bo -2 --reason 'late form'", takes_minus=True)
def adjust(
    name: PoolName,
    contestant: ContestantName,
    points: Annotated[str, typer.Argument(help="To add, or with a minus to take off.")],
    reason: Annotated[str, typer.Option(metavar="TEXT")] = "",
    day: Annotated[str | None, typer.Option("--date", metavar="DATE", help="Default: today.")] = None,
) -> None:
    """Add points to one person's total, or take some off."""
    from poolcast.actions import adjustments

    _say(adjustments.adjust(_pool(name), contestant, points, reason, day_of(day, "--date")))


@command("void", PEOPLE, "office Sam champion")
def void(
    name: PoolName,
    contestant: Annotated[str, typer.Argument(metavar="NAME", help="A contestant, or '*' for everyone.")],
    question: Annotated[str, typer.Argument(help="As in entries.csv.")],
    team: Annotated[str | None, typer.Argument(help="Only this one of a round's teams.")] = None,
    lift: Annotated[bool, typer.Option("--lift", help="Let it count again.")] = False,
) -> None:
    """Strike out one pick, or a match for everyone."""
    from poolcast.actions.voids import lift_void, void_pick

    _say((lift_void if lift else void_pick)(_pool(name), contestant, question, team))
