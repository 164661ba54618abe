"""The organiser's chores: reminding, the fee, and changes to one person."""

from functools import partial

from poolcast.actions import merging, people, voids
from poolcast.actions.adjustments import adjust
from poolcast.contest.notation import Notation
from poolcast.store.snapshot import Snapshot
from poolcast.store.spec import EVERYONE, Void
from poolcast.tui.dialogs import Ask, Dialog, Notice
from poolcast.tui.flow import A_POOL, flow
from poolcast.tui.menu import Choose, MenuItem
from poolcast.tui.open_pool import OpenPool
from poolcast.views.people import people_grid, pot_sentences, reminder


def _menu(snapshot: Snapshot) -> tuple[list[MenuItem], list[str]]:
    persons = []
    for row in people_grid(snapshot).records():
        facts = [f"to pick: {row['still_to_pick']}" if row["due"] else "nothing due"]
        if snapshot.pot or row["paid"]:
            facts.insert(0, "paid  " if row["paid"] else "unpaid")
        persons.append(MenuItem(row["contestant"], (row["contestant"],), "  ".join(facts)))
    chores = [
        MenuItem("Copy a reminder", "remind", "who has yet to pick or pay"),
        MenuItem("Set the fee", "fee", snapshot.files.stored.fee or "none"),
        MenuItem("Add someone", "add", "who has not picked yet"),
        MenuItem("Void a match", "void", "or another question, for everyone"),
    ]
    if snapshot.plays and snapshot.my_name.casefold() not in map(str.casefold, snapshot.names):
        chores.append(MenuItem("Do not play", "organise", "only run the pool"))
    if snapshot.pool.written.voids:
        chores.append(MenuItem("Lift a void", "lift", "let a pick count again"))
    return [chores[0], *persons, *chores[1:]], list(pot_sentences(snapshot))


@flow("P", "People", "Who has not picked or paid; rename, merge, remove, void", A_POOL)
async def manage_people(pool: OpenPool, snapshot: Snapshot) -> None:
    snapshot = snapshot.latest()
    said: object = None
    match await pool.ask(Choose("People", *await pool.writer.run(partial(_menu, snapshot)))):
        case "remind":
            lines = reminder(snapshot)
            pool.copy("\n".join(lines), "the reminder")
            await pool.ask(Notice("Reminder, for a group chat", lines))
        case "fee":
            text = ["For each entry, like 10 or €2.50. 0 is no fee."]
            said = await pool.ask(Ask("The fee", text, partial(people.set_fee, snapshot)))
        case "add":
            said = await pool.ask(Ask("Add someone", ["Their name."], partial(people.add_person, snapshot)))
        case "void":
            said = await pool.ask(_void_for_everyone(snapshot))
        case "organise":
            said = await pool.writer.run(partial(people.remove, snapshot, snapshot.me))
        case "lift":
            said = await pool.ask(_lifting(snapshot))
        case (name,):
            said = await _change_person(pool, snapshot, name)
    if said:
        pool.notify(str(said))
        pool.reload()


async def _change_person(pool: OpenPool, snapshot: Snapshot, name: str) -> object:
    has_paid = not snapshot.fees_owed(name)
    is_me = name == snapshot.my_name
    chores = [
        MenuItem("Has not paid" if has_paid else "Has paid", "paid"),
        MenuItem("Rename", "rename"),
        MenuItem("Merge", "merge", "into another spelling of the same person"),
        MenuItem("Adjust the total", "adjust", "add points, or take some off"),
        *([MenuItem("Void a pick", "void")] if name in snapshot.written else []),
        MenuItem("Owner", "owner", "if one person has several entries"),
        MenuItem("Remove", "remove", "and run the pool without playing" if is_me else "with all picks"),
    ]
    others = [MenuItem(other, other) for other in snapshot.names if other != name]
    match await pool.ask(Choose(name, chores)):
        case "paid":
            return await pool.writer.run(partial(people.set_paid, snapshot, [name], not has_paid))
        case "rename":
            return await pool.ask(Ask(f"Rename {name}", [], partial(people.rename, snapshot, name), name))
        case "merge" if into := await pool.ask(Choose(f"Merge {name} into whom?", others)):
            return await _merge(pool, snapshot, name, into)
        case "adjust":

            def accept(typed: str) -> str:
                points, _, reason = typed.partition(" ")
                return adjust(snapshot, name, points, reason)

            return await pool.ask(
                Ask(f"Adjust {name}'s total", ["The points and a reason, like: -2 late form"], accept)
            )
        case "void":
            return await pool.ask(_voiding(snapshot, name))
        case "owner":
            owners = [MenuItem(name, name, "nobody else"), *others]
            return await pool.ask(
                Choose(f"Whose is {name}?", owners, (), partial(people.set_owner, snapshot, name))
            )
        case "remove":
            text = [f"Remove {name}, with all picks and points? Undo takes it back."]
            return await pool.ask(Dialog("Remove", text, lambda _: people.remove(snapshot, name), "Remove"))
    return None


async def _merge(pool: OpenPool, snapshot: Snapshot, name: str, into: str) -> object:
    try:
        return await pool.writer.run(partial(merging.merge, snapshot, name, into))
    except merging.ConflictError as error:
        both = [MenuItem(into, into), MenuItem(name, name)]
        accept = partial(merging.merge, snapshot, name, into)
        return await pool.ask(
            Choose("Whose count, where they differ?", both, [error.faults[0].cause], accept)
        )


def _voiding(snapshot: Snapshot, name: str) -> Choose:
    offers = [
        MenuItem(line.title, (line.question, line.pick if line.form_field.count else None), line.pick)
        for line in Notation(snapshot.contest).lines(snapshot.entry_of(name))
    ]
    return Choose(
        f"Void which pick of {name}?", offers, (), lambda pick: voids.void_pick(snapshot, name, *pick)
    )


def _void_for_everyone(snapshot: Snapshot) -> Choose:
    notation = Notation(snapshot.contest)
    offers = [
        MenuItem(notation.title(form_field), notation.question(form_field.key), form_field.section)
        for form_field in snapshot.contest.form({})
    ]
    text = ["Nobody earns anything for it. A match still counts in its table."]
    return Choose("Void for everyone", offers, text, partial(voids.void_pick, snapshot, EVERYONE))


def _lifting(snapshot: Snapshot) -> Choose:
    def lift(void: Void) -> str:
        return voids.lift_void(snapshot, void.contestant, void.question, void.pick)

    return Choose(
        "Lift which void?",
        [MenuItem(voids.describe([void]), void) for void in snapshot.pool.written.voids],
        (),
        lift,
    )
