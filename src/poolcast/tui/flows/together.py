"""Advice for all the user's entries at once."""

from poolcast.actions.together import advise_together, my_entry_names, save_together
from poolcast.files.wording import in_words
from poolcast.store.snapshot import Snapshot
from poolcast.tui.dialogs import LongWork, Preview
from poolcast.tui.flow import A_POOL, Need, flow
from poolcast.tui.open_pool import OpenPool
from poolcast.views.together import side_by_side_grid


def _has_several_entries(snapshot: Snapshot) -> bool:
    return (
        A_POOL.is_met(snapshot)
        and any(person.owner for person in snapshot.files.people)
        and len(my_entry_names(snapshot)) > 1
    )


_SEVERAL_ENTRIES = Need(
    _has_several_entries, "That is for several entries of yours. Press P to add one, and to become its owner."
)


@flow("T", "Together", "Advise on all your entries at once", _SEVERAL_ENTRIES, ("today",))
async def advise_on_all_entries(pool: OpenPool, snapshot: Snapshot) -> None:
    text = [f"Find the picks that give {in_words(my_entry_names(snapshot))} the best chance between them?"]
    search = LongWork(
        "Your entries", text, lambda progress: advise_together(snapshot, "win", progress), "Find"
    )
    if not (advice := await pool.ask(search)):
        return
    preview = Preview(
        "Your entries", side_by_side_grid(advice), lambda _: save_together(snapshot, advice), "Save"
    )
    if said := await pool.ask(preview):
        pool.reload()
        pool.notify("\n".join(said))
