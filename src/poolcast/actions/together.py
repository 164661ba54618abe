"""Advising on all the user's entries at once, and storing the picks."""

from dataclasses import replace

from poolcast.actions.door.admission import Admission
from poolcast.actions.door.notes import AdmissionNotes
from poolcast.actions.door.offers import offers_of
from poolcast.actions.door.own_entry import require_savable
from poolcast.contest.picks import Entry
from poolcast.field.contestant import Contestant
from poolcast.field.kept_scores import scores_to_keep
from poolcast.files.errors import InputError
from poolcast.forecast.progress import Progress, silently
from poolcast.store.expected import keep_expected
from poolcast.store.snapshot import Snapshot
from poolcast.strategy.together import JointAdvice, choose_together


def my_entry_names(snapshot: Snapshot) -> list[str]:
    """The user's own, and the others with the same owner, with picks or without."""
    me = snapshot.person(snapshot.my_name)
    names = dict.fromkeys([snapshot.my_name, *snapshot.names])
    return [name for name in names if snapshot.person(name).held_by == me.held_by]


def advise_together(snapshot: Snapshot, objective: str, progress: Progress = silently) -> JointAdvice:
    names, me = my_entry_names(snapshot), snapshot.my_name
    if len(names) < 2:
        mend = f"Add another with: poolcast add POOL '{me} 2', and then: poolcast owner POOL '{me} 2' '{me}'"
        raise InputError(f"{me} has only one entry.", mend)
    field = snapshot.field
    known = {person.name: person for person in field.known}
    for name in names:
        person = known.get(name) or Contestant(Entry(name, {}), has_paid=not snapshot.fees_owed(name))
        known[name] = replace(person, owner=me)
    return choose_together(replace(field, known=list(known.values())), objective, snapshot.pins, progress)


def save_together(snapshot: Snapshot, advice: JointAdvice) -> list[str]:
    """Stores the picks that are due as one change, and says what became of them."""
    require_savable(snapshot)
    admission = Admission(snapshot, offers_of(advice.due))
    before = {entry.name: entry for entry in snapshot.entries}
    scores = [
        score
        for name, picks in admission.picks_after.items()
        for score in scores_to_keep(snapshot.picker.reporting, before.get(name), Entry(name, picks))
    ]
    has_changed = admission.commit("a change to your entries", lambda change: keep_expected(change, scores))
    return [
        *AdmissionNotes(admission),
        "Saved. Undo takes it back." if has_changed else "Nothing has changed.",
    ]
