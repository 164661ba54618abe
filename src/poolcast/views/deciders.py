"""Which questions will decide a pool, as a table."""

from operator import itemgetter

from poolcast.field.deciders import deciders
from poolcast.store.snapshot import Snapshot
from poolcast.views.grid import Column, Grid


def deciders_grid(snapshot: Snapshot) -> Grid:
    shares = deciders(snapshot.on(snapshot.whole.opening_day, sims=8192).field)
    columns = [Column("question", "Question"), Column("share", "Share", "chance")]
    notes = [
        "Each question's share of the variance in the gaps between simulated contestants, before the first match."
    ]
    return Grid("What will decide the pool", columns, sorted(shares, key=itemgetter(1), reverse=True), notes)
