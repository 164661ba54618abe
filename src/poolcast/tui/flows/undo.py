"""Taking back the pool's last change."""

from poolcast.store.snapshot import Snapshot
from poolcast.tui.dialogs import Dialog
from poolcast.tui.flow import A_POOL, flow
from poolcast.tui.open_pool import OpenPool


@flow("u", "Undo", "Take back the pool's last change", A_POOL)
async def undo_change(pool: OpenPool, snapshot: Snapshot) -> None:
    folder = snapshot.require_folder()
    if not (last := folder.last_change()):
        pool.notify("There is nothing to undo.")
    elif await pool.ask(Dialog("Undo", [f"Take back {last}?"], lambda _: folder.undo(), "Undo")):
        pool.reload()
