"""Typing or pasting results and answers, for real or as a what-if."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from poolcast.actions import results
from poolcast.actions.pasted import paste_results
from poolcast.actions.settling import near_misses
from poolcast.actions.stored_forecasts import freeze
from poolcast.actions.supposing import suppose
from poolcast.actions.typed_records import NotDueError
from poolcast.store.snapshot import Snapshot
from poolcast.tui.dialogs import Ask, Compose, Dialog, Notice
from poolcast.tui.flow import A_CONTEST, A_POOL, flow
from poolcast.tui.flows.settling import ask_about
from poolcast.tui.menu import Choose, MenuItem
from poolcast.tui.open_pool import OpenPool
from poolcast.views.recordable import Recordable, recordables

_MOST_LINES_IN_A_TOAST = 3


def _offers(snapshot: Snapshot, for_real: bool) -> list[MenuItem]:
    return [MenuItem(item.title, item, item.detail) for item in recordables(snapshot, for_real)]


async def _ask_value(pool: OpenPool, chosen: Recordable, accept: Callable[[str], object]) -> object:
    return await pool.ask(Ask(chosen.title, chosen.hints, accept, chosen.value))


class _NotDue(NamedTuple):
    doubt: str
    insist: Callable[[], results.Done]


def _recorded_if_due(record: Callable[..., results.Done], text: str) -> results.Done | _NotDue:
    try:
        return record(text, only_if_due=True)
    except NotDueError as error:
        return _NotDue(str(error), partial(record, text))


async def _show(pool: OpenPool, done: object) -> None:
    if isinstance(done, _NotDue):
        doubt, insist = done
        done = await pool.ask(Dialog("Record it all the same?", [doubt], lambda _: insist(), "Record it"))
    if isinstance(done, results.Done):
        pool.show(done.snapshot)
        await _ask_about_near_misses(pool, done.snapshot)
        if len(done.said) > _MOST_LINES_IN_A_TOAST:
            pool.open_dialog(Notice("Results", done.said))
        else:
            pool.notify("\n".join(done.said))
        pool.writer.later(lambda: freeze(done.snapshot))


async def _ask_about_near_misses(pool: OpenPool, snapshot: Snapshot) -> None:
    for near_miss in await pool.writer.run(partial(near_misses, snapshot)):
        await ask_about(pool, snapshot, near_miss)


async def _is_ready_for_results(pool: OpenPool, snapshot: Snapshot) -> bool:
    if snapshot.my_entry or snapshot.whole.started or not snapshot.plays:
        return True
    text = [
        f"{snapshot.me} has no stored entry, and picks close with the first result.",
        "To take part, cancel, then go to Entry and press Ctrl+S.",
    ]
    return bool(await pool.ask(Dialog("You have not entered", text, ok="Go on")))


def _paste_dialog(pool: OpenPool, snapshot: Snapshot) -> Compose:
    text = ["As a news site lists them, like: Spain 2-1 Japan. Matches without a score are passed over."]
    record = partial(pool.writer.unwatched(paste_results), snapshot)
    return Compose("Paste results", text, partial(_recorded_if_due, record), "", numbered=True)


@flow("r", "Result", "Type, paste or correct results and answers", A_POOL, tabs=("today", "live"))
async def record_result(pool: OpenPool, snapshot: Snapshot) -> None:
    offers = [*_offers(snapshot, for_real=True), MenuItem("Paste several results", "paste", "or press R")]
    text = ["Type 'paste' to give several at once."]
    if snapshot.options.as_of and snapshot.contest.actual.coming:
        text.append("Results from this day on are hidden until you go to a later day.")
    snapshot = snapshot.latest()
    if not await _is_ready_for_results(pool, snapshot):
        return
    chosen = await pool.ask(Choose("Record which result?", offers, text))
    if isinstance(chosen, Recordable):
        record = partial(pool.writer.unwatched(results.record), snapshot, chosen.what)
        await _show(pool, await _ask_value(pool, chosen, partial(_recorded_if_due, record)))
    elif chosen:
        await _show(pool, await pool.ask(_paste_dialog(pool, snapshot)))


@flow("R", "Paste results", "Record several results, as a news site lists them", A_POOL)
async def paste(pool: OpenPool, snapshot: Snapshot) -> None:
    if await _is_ready_for_results(pool, snapshot):
        await _show(pool, await pool.ask(_paste_dialog(pool, snapshot.latest())))


@flow("w", "What if", "Suppose a result, and see the table", A_CONTEST, tabs=("live",), everywhere=False)
async def suppose_result(pool: OpenPool, snapshot: Snapshot) -> None:
    if chosen := await pool.ask(Choose("What if… (nothing is stored)", _offers(snapshot, for_real=False))):
        supposed = await _ask_value(pool, chosen, partial(suppose, snapshot, chosen.what))
        if isinstance(supposed, Snapshot):
            pool.show(supposed)
