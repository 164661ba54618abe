"""Typing the goals that players have scored so far."""

from poolcast.actions.scorers import HOW_TO_TYPE, record_tallies
from poolcast.store.snapshot import Snapshot
from poolcast.tui.dialogs import Compose
from poolcast.tui.flow import A_POOL, flow
from poolcast.tui.open_pool import OpenPool


@flow("G", "Goals", "Type the leading scorers' goals so far", A_POOL)
async def type_tallies(pool: OpenPool, snapshot: Snapshot) -> None:
    def store(text: str) -> list[str]:
        return record_tallies(snapshot, text.splitlines())

    text = ["One player a line, with all the goals so far.", HOW_TO_TYPE]
    if said := await pool.ask(Compose("The race for top scorer", text, store, "")):
        pool.reload()
        pool.notify("\n".join(said))
