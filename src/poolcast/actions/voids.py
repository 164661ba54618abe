"""Striking picks out, and letting them count again."""

from poolcast.contest.keys import Key, MatchKey
from poolcast.contest.notation import Asked, Notation
from poolcast.exchange.importing.listed import StoredQuestions
from poolcast.field.banked import Reading
from poolcast.files.errors import InputError, suggest
from poolcast.store.snapshot import Snapshot
from poolcast.store.spec import EVERYONE, Void


def void_pick(snapshot: Snapshot, contestant: str, question: str, team: str | None = None) -> str:
    """`team` strikes one out of a round's teams. Says what was done."""
    with snapshot.changing("a void") as change:
        fresh = snapshot.reread(change)
        notation = Notation(fresh.pool.contest_now)
        asked = _asked(notation, question)
        if contestant == EVERYONE:
            if team:
                raise InputError(
                    "One team can be struck out for one contestant only.", "Name the contestant."
                )
            voids = [Void(contestant=EVERYONE, question=notation.question(asked.key))]
        else:
            voids = _voids_of(fresh, notation, contestant, asked, team)
        stored = change.settings().void
        if all(void in stored for void in voids):
            return f"{describe(voids)} is void already."
        change.set(void=[*stored, *(void for void in voids if void not in stored)])
        change.what = f"{describe(voids)} made void"
    if contestant == EVERYONE and _with_totals_that_hold(fresh, asked.key):
        return (
            f"{change.what}. Totals from the leaderboard stay as they are, until you import a corrected one."
        )
    return f"{change.what}."


def _with_totals_that_hold(fresh: Snapshot, key: Key) -> set[str]:
    actual = fresh.pool.contest_now.actual
    index = actual.fixture_of.get(key.match) if isinstance(key, MatchKey) else None

    def holds(reading: Reading) -> bool:
        return (
            reading.is_final(actual.tournament) if index is None else reading.holds(actual.tournament, index)
        )

    people = fresh.contestants if fresh.files.totals else ()
    return {person.name for person in people if person.banked and holds(person.banked.read)}


def _asked(notation: Notation, question: str) -> Asked:
    asked = StoredQuestions(notation.contest).asked(question)
    if not asked or not asked.form_field:
        known = [notation.question(form_field.key) for form_field in notation.contest.form({})]
        raise InputError(f"'{question}' is not a question of this contest.", suggest(question, known))
    return asked


def _voids_of(
    fresh: Snapshot, notation: Notation, contestant: str, asked: Asked, team: str | None
) -> list[Void]:
    entry = fresh.entry_of(contestant)
    form_field = asked.form_field
    assert form_field
    question = notation.question(asked.key)
    written = form_field.items(fresh.pool.written.picks.get(entry.name, {}).get(asked.key))
    if (
        not written
        and asked.key not in entry.picks
        and (entry.name, asked.key) not in fresh.pool.written.struck
    ):
        known = map(notation.question, entry.picks)
        raise InputError(f"{entry.name} has no pick for '{question}'.", suggest(question, known))
    if entry.name in _with_totals_that_hold(fresh, asked.key):
        raise InputError(
            f"{entry.name}'s total from the leaderboard holds this pick's points, so a void would have no effect.",
            "Take the points off with 'adjust', or import a corrected leaderboard.",
        )
    if team:
        if (item := asked.read(team)) not in (written or form_field.items(entry.picks.get(asked.key))):
            raise InputError(f"{entry.name} has not picked {team} for '{question}'.")
        written = (item,)
    if not written:  # It is a default, or follows from other picks.
        return [Void(contestant=entry.name, question=question)]
    return [
        Void(contestant=entry.name, question=question, pick=form_field.codec.text(item)) for item in written
    ]


def lift_void(snapshot: Snapshot, contestant: str, question: str, team: str | None = None) -> str:
    with snapshot.changing("the lifting of a void") as change:
        fresh = snapshot.reread(change)
        notation = Notation(fresh.pool.contest_now)
        asked = _asked(notation, question)

        def is_meant(void: Void) -> bool:
            struck = notation.parse(void.question)
            if void.contestant.casefold() != contestant.casefold() or struck.key != asked.key:
                return False
            return not team or (void.pick is not None and struck.read(void.pick) == asked.read(team))

        stored = change.settings().void
        if not (lifted := list(filter(is_meant, stored))):
            listed = "; ".join(describe([void]) for void in stored)
            raise InputError("There is no such void.", f"These are void: {listed}." if stored else "")
        change.set(void=[void for void in stored if void not in lifted])
        change.what = f"the lifting of the void on {describe(lifted)}"
    if asked.key in fresh.pool.written.struck_for_all and contestant != EVERYONE:
        return f"Lifted, but {lifted[0].question} is still void for everyone."
    return f"{describe(lifted)} counts again."


def describe(voids: list[Void]) -> str:
    """Voids of one contestant and question."""
    first = voids[0]
    if first.contestant == EVERYONE:
        return f"Everyone's pick for {first.question}"
    picks = ", ".join(void.pick for void in voids if void.pick)
    return f"{first.contestant}'s pick for {first.question}" + (f" ({picks})" if picks else "")
