"""Keeping a key to football-data.org."""

from poolcast.ratings.clubs.api_key import WHERE_FROM, store_key
from poolcast.ratings.sources import CLUBS
from poolcast.store.snapshot import Snapshot
from poolcast.tui.dialogs import Ask
from poolcast.tui.flow import Need, flow
from poolcast.tui.open_pool import OpenPool


class AskSecret(Ask):
    def on_mount(self) -> None:
        self._input.password = True


_CLUBS = Need(lambda snapshot: snapshot.whole.source == CLUBS, "Only clubs' results come with a key.")


@flow("K", "Results key", "Give a football-data.org key, for results on the same evening", _CLUBS)
async def give_api_key(pool: OpenPool, snapshot: Snapshot) -> None:
    text = [WHERE_FROM, "Paste it here. It is kept outside the pool's folder."]
    if said := await pool.ask(AskSecret("Your key to football-data.org", text, store_key)):
        pool.notify(said)
