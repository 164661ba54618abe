"""Changing the pool's rulebook."""

from functools import partial

from poolcast.actions import settings
from poolcast.files.text import read_text
from poolcast.store.snapshot import Snapshot
from poolcast.tui.dialogs import Compose
from poolcast.tui.flow import flow, in_a_pool
from poolcast.tui.open_pool import OpenPool


@flow("e", "Edit", "Change the pool's rulebook", in_a_pool, tabs=("rules",), everywhere=False)
async def edit_rules(pool: OpenPool, snapshot: Snapshot) -> None:
    before = read_text(snapshot.rulebook.path)
    accept = partial(settings.rewrite_rulebook, snapshot, before)
    if await pool.ask(Compose("The rulebook", (), accept, before, numbered=True)):
        pool.reload()
