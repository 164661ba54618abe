"""What every change to the people of a pool shares: one checked undo step, and finding and respelling a name."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from poolcast.files.errors import InputError, suggest
from poolcast.files.text import tidy
from poolcast.store.folder import Change
from poolcast.store.snapshot import Snapshot
from poolcast.store.spec import FILES_WITH_NAMES, PEOPLE


class Chore(NamedTuple):
    change: Change
    fresh: Snapshot
    """The pool as it is under the lock."""

    def known(self, typed: str) -> str:
        """Someone in the pool, as it spells them."""
        names = {name.casefold(): name for name in (self.fresh.me, *self.fresh.names)}
        if name := names.get(tidy(typed).casefold()):
            return name
        raise InputError(f"Nobody in the pool is called '{typed}'.", suggest(typed, names.values()))

    def is_me(self, name: str) -> bool:
        return name.casefold() == self.change.settings().me.casefold()


@contextmanager
def chore(snapshot: Snapshot) -> Iterator[Chore]:
    """One undo step, which is written only if the pool still opens."""
    with snapshot.changing("a change to the people") as change:
        yield Chore(change, snapshot.reread(change))
        if change.written:
            snapshot.reread(change).validate()


def respell(work: Chore, old: str, new: str) -> None:
    def respelt(name: str) -> str:
        return new if name.casefold() == old.casefold() else name

    for file in FILES_WITH_NAMES:
        rows = work.change.rows(file)
        for row in rows:
            row["contestant"] = respelt(row["contestant"])
            if file == PEOPLE:
                row["owner"] = respelt(row["owner"])
        work.change.write_rows(file, rows)
    settings = work.change.settings()
    voids = [void.model_copy(update={"contestant": respelt(void.contestant)}) for void in settings.void]
    settled = [one.model_copy(update={"people": list(map(respelt, one.people))}) for one in settings.settled]
    work.change.set(me=respelt(settings.me), void=voids, settled=settled)
