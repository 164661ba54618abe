"""Saving the user's own entry. Poolcast itself never changes or deletes a closed pick."""

from collections.abc import Sequence
from typing import NamedTuple

from poolcast.actions.door.admission import Admission
from poolcast.actions.door.offers import Edits, Verdict, offers_of
from poolcast.actions.door.writing import EntriesFile
from poolcast.contest.deadlines import closing_of_change
from poolcast.contest.expected_points import ExpectedPoints
from poolcast.contest.keys import Key
from poolcast.contest.picks import Entry, Pick, Picks
from poolcast.field.kept_scores import scores_to_keep
from poolcast.files.errors import InputError
from poolcast.files.wording import counted
from poolcast.optimiser.best_entry import closed_picks
from poolcast.store.expected import keep_expected
from poolcast.store.folder import Change
from poolcast.store.snapshot import Snapshot


class Saved(NamedTuple):
    changed: int
    closed: int = 0
    """Picks that differ from the stored ones, and were left because they have closed."""
    edited_elsewhere: int = 0
    """Picks that were left because the file had changed under them."""
    void: int = 0
    """Picks that are the very ones that the organiser has struck out."""

    @property
    def is_whole(self) -> bool:
        return not self.notes()

    def notes(self) -> list[str]:
        notes = []
        if self.closed:
            notes.append(f"Not saved, as the deadline has passed: {counted(self.closed, 'pick')}.")
        if self.edited_elsewhere:
            notes.append(
                f"Left as edited in entries.csv meanwhile: {counted(self.edited_elsewhere, 'pick')}."
            )
        if self.void:
            notes.append(f"Still void, until that is lifted: {counted(self.void, 'pick')}.")
        return notes


def require_savable(snapshot: Snapshot) -> None:
    snapshot.require_folder()
    if snapshot.options.tournament:
        raise InputError(
            "Picks for another tournament cannot be saved in this pool.", "Leave out --tournament."
        )
    if snapshot.what_if:
        raise InputError("Picks that rest on a supposed result cannot be saved.", "Leave the what-if first.")


def save_my_entry(
    snapshot: Snapshot,
    picks: Picks,
    pins: Sequence[str] | None = None,
    expectation: ExpectedPoints | None = None,
) -> Saved:
    """Store what `picks` changes in the entry that `snapshot` holds, as far as it is still open.

    The new picks' expected points are kept with them. An `expectation` of that day saves simulating it again.
    """
    require_savable(snapshot)
    picks = snapshot.contest.to_hand_in(picks)
    with snapshot.changing("a change to your entry") as change:
        fresh = snapshot.reread(change)
        name = fresh.pool.written.spelling(snapshot.me) or snapshot.me
        if pins is not None:
            change.set(pins=list(pins))
        if not snapshot.options.me:
            change.set(plays=True)
        if name in fresh.written:
            seen = (fresh if snapshot.options.entries else snapshot).written.get(name, {})
            wanted = _differences(snapshot, seen, picks)
            saved = _amend(change, fresh, name, wanted, seen, _is_under_way(snapshot))
        else:
            saved = _join(change, fresh, name, _without_defaults(snapshot, picks))
        if saved.changed:
            stored = Entry(name, picks) if saved.is_whole else snapshot.reread(change).entry_of(name)
            expectation = expectation or snapshot.picker.reporting
            keep_expected(change, scores_to_keep(expectation, snapshot.my_entry, stored))
    return saved


def _is_under_way(snapshot: Snapshot) -> bool:
    """Whether the user is looking at a past day after the opening, which only they can have chosen."""
    return snapshot.day is not None and snapshot.contest.tournament.started


def _without_defaults(snapshot: Snapshot, picks: Picks) -> Picks:
    """What the rules gave the user for closed picks is no pick of theirs."""
    defaults = {} if snapshot.my_entry else closed_picks(snapshot.contest, snapshot.field.my_picks)
    return {key: pick for key, pick in picks.items() if key not in defaults}


def _join(change: Change, fresh: Snapshot, name: str, picks: Picks) -> Saved:
    """A first entry comes in as anyone else's does."""
    admission = Admission(fresh, offers_of({name: picks}))
    admission.write(change)
    return Saved(len(admission.with_verdict(Verdict.ADDED)), len(admission.with_verdict(Verdict.HELD)))


def _differences(snapshot: Snapshot, seen: Picks, picks: Picks) -> Edits:
    """A pick that the snapshot's day does not ask for, such as one for a later round, is not a deletion."""
    contest = snapshot.contest
    asked = {form_field.key for form_field in contest.form(seen)}
    edits: Edits = {key: None for key in seen if key in asked and key not in picks}
    edits |= {key: pick for key, pick in picks.items() if pick != seen.get(key)}
    # What is closed on that very day differs only by defaults, and by picks that follow from others.
    return {key: pick for key, pick in edits.items() if (field := contest.form_field(key)) and field.is_open}


def _amend(change: Change, fresh: Snapshot, name: str, wanted: Edits, seen: Picks, is_replay: bool) -> Saved:
    """In a replay, a pool that was set up late takes each later round once, as it would from an import."""
    contest = fresh.pool.contest_now
    stored = fresh.written[name]
    wanted = {key: pick for key, pick in wanted.items() if pick != stored.get(key)}

    written = fresh.pool.written.picks[name]
    void = {key for key, pick in wanted.items() if pick is not None and pick == written.get(key)}
    wanted = {key: pick for key, pick in wanted.items() if key not in void}

    def may_write(key: Key, pick: Pick) -> bool:
        closing = closing_of_change(contest, key, stored.get(key), pick)
        is_first_pick = key not in written and not contest.is_predicted(key)
        is_set_up_late = is_replay and is_first_pick and closing.allows(fresh.files.stored.made) is False
        return contest.clock.is_open(closing) or is_set_up_late or fresh.settings.demo

    closed = {key for key, pick in wanted.items() if not may_write(key, pick)}
    edited_elsewhere = {key for key in wanted.keys() - closed if stored.get(key) != seen.get(key)}
    edits = {key: pick for key, pick in wanted.items() if key not in closed and key not in edited_elsewhere}
    file = EntriesFile(change.file, contest)
    answers = {(name, key): file.timed(fresh, name, key, pick) for key, pick in edits.items()}
    timed = {place: answer for place, answer in answers.items() if answer.has_time}
    file.write(change, fresh, {name: edits} if edits else {}, timed)
    return Saved(len(edits), len(closed), len(edited_elsewhere), len(void))
