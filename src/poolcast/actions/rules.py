"""Changing a pool's rulebook, and telling what that does to the points so far."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from poolcast.contest.rulebook import Rulebook, rulebook_of
from poolcast.field.standings import Standings
from poolcast.files.documents import parse_document
from poolcast.files.errors import InputError
from poolcast.files.reading import read_text
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot
from poolcast.store.spec import RULEBOOK


class TableRow(NamedTuple):
    rank: int
    points: float
    picks: int
    """How many of the written picks count."""


@dataclass
class RescoresError(Exception):
    """The new rules change the table, or leave picks out, and the user has not agreed to that."""

    before: dict[str, TableRow]
    after: dict[str, TableRow]
    banked: list[str]
    """Those whose total from a leaderboard was earned under the old points, and cannot be worked out anew."""


def _table(snapshot: Snapshot) -> dict[str, TableRow]:
    if not snapshot.field.known:
        return {}
    table = Standings(snapshot.field)
    return {
        name: TableRow(int(rank), round(float(points), 6), len(snapshot.written.get(name, ())))
        for name, rank, points in zip(table.names, table.ranks, table.points, strict=True)
    }


def _table_before(name: str, options: Options) -> dict[str, TableRow]:
    try:
        return _table(Snapshot.open(name, options))
    except InputError:
        return {}  # A rulebook with faults has no table.


def _points_differ(before: str, new: Rulebook) -> bool:
    try:
        old = rulebook_of(parse_document(before, new.path))
    except InputError:
        return False
    return old.questions != new.questions or old.rules.knockout_score != new.rules.knockout_score


def rewrite_rulebook(snapshot: Snapshot, before: str, text: str, may_rescore: bool = False) -> None:
    """Replace a pool's rulebook, if the new one is sound and nobody else has changed the old."""
    options = Options(history=snapshot.options.history)
    with snapshot.changing("a change of the rules") as change:
        if read_text(change.folder.path / RULEBOOK) != before:
            raise InputError("The rulebook has been changed elsewhere since you opened it.", "Open it again.")
        if text == before:
            return
        change.write(RULEBOOK, text)
        try:
            changed = Snapshot.open(snapshot.name, options, change)
            changed.validate()
        except InputError as error:
            # The editor shows the line, and there is no other file that it could be of.
            in_editor = (
                replace(fault, file=None) if Path(fault.file or "").name == RULEBOOK else fault
                for fault in error.faults
            )
            raise InputError.of(in_editor) from error
        if not may_rescore:
            old, new = _table_before(snapshot.name, options), _table(changed)
            banked = [person.name for person in changed.contestants if person.banked]
            banked = banked if _points_differ(before, changed.rulebook) else []
            if banked or not old.items() <= new.items():
                raise RescoresError(old, new, banked)
