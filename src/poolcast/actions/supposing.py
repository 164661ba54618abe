"""A what-if."""

from poolcast.actions.typed_records import RecordParser
from poolcast.files.errors import InputError
from poolcast.store.recorded import Recorded
from poolcast.store.snapshot import Snapshot


def suppose(snapshot: Snapshot, what: str, value: str) -> Snapshot:
    """The snapshot as it would be with one more result, which is not stored."""
    supposed = [*snapshot.what_if, RecordParser(snapshot.contest, supposing=True).record(what, value)]
    if reason := Recorded(snapshot.recorded.as_of(snapshot.day), supposed).set_aside.get(supposed[-1]):
        raise InputError(reason)
    return snapshot.supposing(supposed)
