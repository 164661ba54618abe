"""What to tell of an admission: all that is not simply taken as offered."""

from collections import defaultdict
from collections.abc import Iterator

from poolcast.actions.door.admission import Admission
from poolcast.actions.door.offers import JudgedOffer, Verdict
from poolcast.contest.keys import Key
from poolcast.contest.notation import Notation
from poolcast.contest.picks import Pick
from poolcast.files.wording import counted
from poolcast.now import now
from poolcast.store.people import Person

_MOST_LISTED = 6
_REFUSALS = {
    Verdict.LATE: "handed in after the deadline, so not counted",
    Verdict.HELD: "held back",
    Verdict.OUTDATED: "passed over, since the pool has a later answer",
    Verdict.STILL_VOID: "still void, until you lift that",
}


def pick_text(notation: Notation, key: Key, pick: Pick) -> str:
    form_field = notation.contest.form_field(key)
    assert form_field
    return ", ".join(map(form_field.codec.text, form_field.items(pick)))


def with_its_stamp(one: JudgedOffer) -> str:
    """The contestant's name, and for a pick that is held back its stamp, which the organiser judges it by."""
    stamp = one.offer.stamp
    return f"{one.contestant} ({stamp:%Y-%m-%d %H:%M})" if one.hold and stamp else one.contestant


class AdmissionNotes:
    def __init__(self, admission: Admission) -> None:
        self._admission = admission
        self._notation = Notation(admission.contest)

    def describe(self, one: JudgedOffer) -> str:
        """The question and the pick, as in `score:Spain v Japan 2-1`."""
        key = one.offer.key
        return f"{self._notation.question(key)} {pick_text(self._notation, key, one.offer.pick)}"

    def __iter__(self) -> Iterator[str]:
        yield from self._refusals()
        yield from self._about_voids()
        yield from self._about_people()
        present = now()
        if ahead := [one.stamp for one in self._admission.judged if one.stamp and one.stamp > present]:
            yield (
                f"Some time stamps lie in the future, up to {max(ahead):%Y-%m-%d %H:%M %Z}. "
                "If the form keeps another time zone, give that as the rulebook's 'timezone'."
            )

    def _refusals(self) -> Iterator[str]:
        for verdict, reason in _REFUSALS.items():
            by_person: dict[tuple[str, str], list[JudgedOffer]] = defaultdict(list)
            for one in self._admission.with_verdict(verdict):
                by_person[with_its_stamp(one), f", since {one.hold.value}" if one.hold else ""].append(one)
            for (name, why), refused in by_person.items():
                listed = "; ".join(map(self.describe, refused[:_MOST_LISTED]))
                more = len(refused) - _MOST_LISTED
                rest = f"; and {counted(more, 'more pick')}" if more > 0 else ""
                yield f"{name}: {reason}{why}: {listed}{rest}."

    def _about_voids(self) -> Iterator[str]:
        admission, stored = self._admission, self._admission.stored
        for key in stored.struck_for_all & {one.offer.key for one in admission.judged if one.is_written}:
            yield f"{self._notation.question(key)} is void for everyone, so these picks earn nothing."
        for one in admission.with_verdict(Verdict.CHANGED):
            teams = stored.struck.get((one.contestant, one.offer.key))
            if teams is None or one.offer.key in stored.struck_for_all:
                continue
            if any(team in one.offer.pick for team in teams):
                yield f"{one.contestant}: a team in {self.describe(one)} is still void, until you lift that."
            else:
                yield f"{one.contestant}: {self.describe(one)} replaces a void pick, and counts."

    def _about_people(self) -> Iterator[str]:
        admission = self._admission
        for name, fitting in admission.identified.namesakes.items():
            yield f"'{name}' may be {' or '.join(fitting)}, so those picks are held back until you say who it is."
        for name, address in sorted(admission.removed):
            signature = Person(name, address=address).signature
            yield f"{signature} was removed from the pool, and is passed over until you add them again."
        for old, name in admission.identified.former_names.items():
            if old.casefold() != name.casefold() and name in admission.edits:
                yield f"'{old}' counts as {name}, who has used that name before."
        for near in admission.near_names:
            yield near.note
