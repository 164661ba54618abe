"""The fast path for the entry format as Poolcast writes it. Every command reads a pool's entries.csv this way."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from poolcast.contest.contest import Contest
from poolcast.contest.notation import ENTRY_COLUMNS, Notation
from poolcast.contest.picks import Picks
from poolcast.exchange.contestant_names import checked_name, near_namesakes
from poolcast.exchange.importing.found import MAX_ENTRIES, MOST_IN_A_SET, NO_PICK
from poolcast.exchange.importing.meaning.questions import Item, item
from poolcast.files.errors import InputError
from poolcast.files.reading import read_text
from poolcast.files.tables import as_meant


def read_entries(contest: Contest, paths: Sequence[Path]) -> tuple[dict[str, Picks], list[str]]:
    """Each person's picks, and notes, from files of any layout."""
    if len(paths) == 1 and (plain := _read_plain(contest, paths[0])):
        return plain, list(near_namesakes(plain))
    from poolcast.exchange.importing.reading import entries_of_any_layout

    return entries_of_any_layout(contest, paths)


def _read_plain(contest: Contest, path: Path) -> dict[str, Picks] | None:
    """None if anything at all is out of the ordinary: the general reader then reads it, or says what is wrong."""
    if path.suffix != ".csv":
        return None
    try:
        rows = csv.reader(io.StringIO(read_text(path), newline=""))
        header = next(rows, [])
        return _entries(rows, len(header), Notation(contest)) if tuple(header[:3]) == ENTRY_COLUMNS else None
    except (InputError, csv.Error):
        return None


def _entries(rows: Iterable[list[str]], width: int, notation: Notation) -> dict[str, Picks] | None:
    entries: dict[str, Picks] = {}
    items: dict[tuple[str, str], Item] = {}
    for row in rows:
        if len(row) != width:
            return None
        name, question, text = row[:3]
        if (question, text) not in items:
            asked = notation.parse(as_meant(question))
            if not asked.form_field or as_meant(text) in NO_PICK:
                return None
            if asked.form_field.count and re.search("[,;]", text):
                return None
            items[question, text] = item(asked, as_meant(text))
        key, pick, is_one_of_many, _ = items[question, text]
        picks = entries.setdefault(name, {})
        if key in picks and not (is_one_of_many and len(picks[key]) < MOST_IN_A_SET):
            return None
        picks[key] = (*picks.get(key, ()), pick) if is_one_of_many else pick
    names = [checked_name(as_meant(name)) for name in entries]
    if len({name.casefold() for name in names}) != len(names) or not 0 < len(names) <= MAX_ENTRIES:
        return None
    return dict(zip(names, entries.values(), strict=True))
