"""The people in a pool: who has yet to pick, who has paid, and the pot."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from poolcast.actions.voids import describe
from poolcast.contest.notation import Notation
from poolcast.contest.picks import Entry, FormField
from poolcast.field.contestant import Contestant
from poolcast.field.due import due_fields, not_yet_picked
from poolcast.files.wording import counted
from poolcast.store.snapshot import Snapshot
from poolcast.views.grid import Column, Grid
from poolcast.views.times import deadline_sentence

_MOST_QUESTIONS_NAMED = 3


def _everyone(snapshot: Snapshot) -> list[Contestant]:
    """Also those who have no picks yet."""
    entered = {contestant.name: contestant for contestant in snapshot.contestants}
    return [entered.get(name) or Contestant(Entry(name, {})) for name in snapshot.names]


def _yet_to_pick(snapshot: Snapshot) -> dict[str, list[FormField]]:
    return {} if snapshot.field.is_decided_early else not_yet_picked(snapshot.contest, _everyone(snapshot))


def _named(snapshot: Snapshot, lacking: Sequence[FormField], due: int) -> str:
    if len(lacking) > _MOST_QUESTIONS_NAMED:
        return f"all {due}" if len(lacking) == due else f"{len(lacking)} of {due}"
    notation = Notation(snapshot.contest)
    return ", ".join(dict.fromkeys(notation.title(field) for field in lacking))


def people_grid(snapshot: Snapshot) -> Grid:
    everyone = _everyone(snapshot)
    lacking = _yet_to_pick(snapshot)
    due = len(due_fields(snapshot.contest, {}))
    columns = [
        Column("contestant", "Contestant"),
        Column("owner", "Owner"),
        Column("picks", "Picks", "count"),
        Column("due"),
        Column("still_to_pick", "Still to pick"),
        Column("paid", "Paid", "flag"),
        Column("adjustment", "Adjusted", "points"),
    ]
    rows = [
        (
            person.name,
            person.owner,
            len(snapshot.written.get(person.name, ())),
            len(lacking.get(person.name, ())),
            _named(snapshot, lacking.get(person.name, ()), due),
            not snapshot.fees_owed(person.name),
            sum(adjustment.points for adjustment in person.adjustments) if person.adjustments else None,
        )
        for person in everyone
    ]
    return Grid("People", columns, rows, list(_notes(snapshot, everyone)))


def _notes(snapshot: Snapshot, everyone: Sequence[Contestant]) -> Iterator[str]:
    if not everyone:
        yield "Nobody has entered yet."
    if not snapshot.plays:
        yield "You run the pool without playing."
    yield from pot_sentences(snapshot)
    for person in everyone:
        for points, day, reason in person.adjustments:
            yield f"{person.name}: {points:+g} on {day}" + (f", {reason}." if reason else ".")
    for void in snapshot.pool.written.voids:
        yield f"Void: {describe([void])}."


def pot_sentences(snapshot: Snapshot) -> Iterator[str]:
    if not (pot := snapshot.pot):
        return
    entries = counted(pot.entries, "entry", "entries")
    paid = pot.total - pot.fee.amount * pot.fees_owed
    owed = f"{pot.text(paid)} is in, and {pot.text(pot.total - paid)} is owed"
    earlier = f", and {pot.text(pot.fee.amount * pot.rolled_over)} rolled over" if pot.rolled_over else ""
    state = owed if pot.fees_owed else "All have paid"
    yield f"The pot is {pot.text(pot.total)}: {entries} at {pot.fee}{earlier}. {state}."
    rules = snapshot.rulebook.rules
    if "%" in rules.prize_unit:
        yield f"The prizes come to {', '.join(map(pot.share_text, rules.prizes))}."
    elif pot.worth_of(rules) and sum(rules.prizes) > pot.total:
        yield f"The prizes come to {pot.text(sum(rules.prizes))}, which is more than the pot."


def reminder(snapshot: Snapshot) -> list[str]:
    """A few lines for a group chat. They give away no pick."""
    contest = snapshot.contest
    due = [] if snapshot.field.is_decided_early else due_fields(contest, {})
    lacking = _yet_to_pick(snapshot)
    deadline = deadline_sentence([field.closes for field in due]) if due else "No pick is open."
    lines = [f"{snapshot.title}. {deadline}"]

    def what(name: str) -> str:
        return _named(snapshot, lacking[name], len(due))

    for questions, names in groupby(sorted(lacking, key=what), what):
        lines.append(f"Still to pick ({questions}): {', '.join(names)}")
    if due and not lacking:
        lines.append("Everyone has picked." if snapshot.names else "Nobody has entered yet.")
    if pot := snapshot.pot:
        debtors = sorted(filter(snapshot.fees_owed, snapshot.names), key=snapshot.fees_owed)
        for fees, names in groupby(debtors, snapshot.fees_owed):
            lines.append(f"Still to pay {pot.text(fees * pot.fee.amount)}: {', '.join(names)}")
    return lines
