"""The demo: the 2022 World Cup with imagined colleagues, made on first use."""

from datetime import date
from pathlib import Path

from poolcast.actions.door.admission import Admission
from poolcast.actions.door.offers import offers_of
from poolcast.actions.new_pool import create_pool
from poolcast.contest.picks import Picks
from poolcast.field.imagined import imagined_entries
from poolcast.files.storage import user_data_folder
from poolcast.store.folder import is_pool
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot
from poolcast.strategy.picker import Picker

_COLLEAGUES = (
    "Ada", "Bruno", "Chen", "Dalia", "Emeka", "Freya", "Gita", "Hugo",
    "Ines", "Jonas", "Keiko", "Luca", "Mira", "Nils", "Omar",
)  # fmt: skip
_RUNS = 8192


def demo_pool() -> Path:
    path = user_data_folder() / "Demo"
    if not is_pool(path):
        create_pool(path, "classic", Options(tournament="world-cup-2022"))
    snapshot = Snapshot.open(str(path), Options())
    if not snapshot.written:
        offers = offers_of(_entries(snapshot))
        Admission(snapshot, offers).commit("the demo", lambda change: change.set(demo=True))
        snapshot.require_folder().forget_changes()  # Or a stray undo would empty it.
    return path


def _entries(snapshot: Snapshot) -> dict[str, Picks]:
    """Everyone picks each stage on the morning that it begins, and knows nothing later."""
    entries: dict[str, Picks] = {snapshot.me: {}} | {f"{name} (sim)": {} for name in _COLLEAGUES}
    fixtures = snapshot.whole.fixtures
    for number, stage in enumerate(snapshot.whole.by_stage.values()):
        field = snapshot.on(min(fixtures[index].date or date.max for index in stage), _RUNS).field
        advised = Picker(field).choose("points", {}).summary.entry.picks
        made = [advised, *imagined_entries(field, len(_COLLEAGUES), seed=number)]
        for name, picks in zip(entries, made, strict=True):
            entries[name] = picks | entries[name]
    return entries
