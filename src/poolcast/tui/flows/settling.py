"""Ruling on what the prizes wait for."""

from functools import partial

from poolcast.actions import settling
from poolcast.field.matter import Matter
from poolcast.field.matter_kinds import MatterKind
from poolcast.store.snapshot import Snapshot
from poolcast.tui.flow import A_POOL, flow
from poolcast.tui.menu import Choose, MenuItem
from poolcast.tui.open_pool import OpenPool

_WHERE_TO_MEND: dict[MatterKind, str] = {
    "breach": "under People (P)",
    "rivals": "with i or I",
    "tie": "with i",
    "pot": "under Rules, or People (P)",
    "bonus": "with I",
    "rules": "with I",
}


async def ask_about(pool: OpenPool, snapshot: Snapshot, matter: Matter) -> bool:
    """False if the user cancels."""
    let_stand = partial(settling.let_stand, snapshot, [matter])
    if settling.is_a_question(matter):
        yes = MenuItem(
            "Yes", partial(settling.say_yes, snapshot, matter), matter.mend.removeprefix("If so, ")
        )
        offers = [yes, MenuItem("No", let_stand, matter.if_it_stands), MenuItem("Decide later", list)]
    else:
        mend = f"{matter.mend[0].lower()}{matter.mend[1:]}, {_WHERE_TO_MEND[matter.kind]}"
        offers = [
            MenuItem("I will mend it", list, mend),
            MenuItem("It stands", let_stand, matter.if_it_stands),
        ]
    said = await pool.ask(Choose("Your ruling", offers, [matter.sentence], lambda rule: rule()))
    if said:
        pool.notify("\n".join(said))
        pool.reload()
    return said is not None


@flow("F", "Settle", "Rule on what the prizes wait for, so that the table is final", A_POOL)
async def settle(pool: OpenPool, snapshot: Snapshot) -> None:
    snapshot = snapshot.latest()
    matters = settling.in_turn(snapshot)
    if not (matter := await pool.writer.run(partial(next, matters, None))):
        pool.notify(settling.NOTHING_WAITS)
    while matter and await ask_about(pool, snapshot, matter):
        matter = await pool.writer.run(partial(next, matters, None))
