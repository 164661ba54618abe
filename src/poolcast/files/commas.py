"""Numbers with commas between YAML's brackets, where a comma also parts the items: [£1,000, £500]."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any

import yaml

from poolcast.files.errors import InputError

COMMA_IN_DIGITS = re.compile(r"\d,\d")
_NUMBER = re.compile(r"\D{0,5}(?:[1-9]\d{0,2}(?:,\d{3})+(?:\.\d\d?)?|[\d.]+,\d\d?)\D{0,5}")
_UNIT = re.compile(r"[^\d.,−-]")
_MOST_OPEN_BRACKETS = 100

Run = list[Any]
"""Events that only a comma between two digits keeps apart."""


@dataclass
class _Collection:
    opening: Any
    runs: list[Run] = field(default_factory=list)

    def add(self, event: Any, text: str) -> None:
        if self.runs and _is_glued(self.runs[-1][-1], event, text):
            self.runs[-1].append(event)
        else:
            self.runs.append([event])


def with_numbers_quoted(text: str, events: Iterable[Any], path: Path) -> str:
    """The text of these parser events, with quotes round each number that a comma would split."""
    parts = []
    end = 0
    for run in sorted(_split_numbers(text, events, path), key=lambda run: run[0].start_mark.index):
        parts += [text[end : run[0].start_mark.index], f'"{_written(run)}"']
        end = run[-1].end_mark.index
    return "".join([*parts, text[end:]])


def _split_numbers(text: str, events: Iterable[Any], path: Path) -> Iterator[Run]:
    opened = [_Collection(None)]
    for event in events:
        if isinstance(event, yaml.NodeEvent):
            opened[-1].add(event, text)
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append(_Collection(event))
            if len(opened) > _MOST_OPEN_BRACKETS:
                return
        elif isinstance(event, yaml.CollectionEndEvent):
            closed = opened.pop()
            split = [run for run in closed.runs if len(run) > 1]
            if isinstance(closed.opening, yaml.MappingStartEvent):
                # Digits that are no key can only belong to the value before them.
                yield from (run for run in split if _NUMBER.fullmatch(_written(run)))
            else:
                yield from (run for run in split if _is_one_number(run, closed.runs, path))


def _is_glued(before: Any, after: Any, text: str) -> bool:
    if not all(isinstance(event, yaml.ScalarEvent) and not event.style for event in (before, after)):
        return False
    comma = before.end_mark.index
    is_a_key = text.startswith(":", after.end_mark.index)
    return (
        after.start_mark.index == comma + 1 and bool(COMMA_IN_DIGITS.match(text, comma - 1)) and not is_a_key
    )


def _written(run: Run) -> str:
    return ",".join(getattr(event, "value", "") for event in run)


def _is_one_number(run: Run, whole_list: list[Run], path: Path) -> bool:
    """1,000 is, and 50,30,20 is three. Where both readings make sense, the list is refused."""
    written = _written(run)
    commas = list(pairwise(re.findall(r"\d+(?=,)|(?<=,)\d+", written)))
    padded = [len(after) > 1 and after.startswith("0") for _, after in commas]
    has_thousands = any(len(before) < len(after) == 3 for before, after in commas)
    has_others = len(whole_list) > 1
    if not _NUMBER.fullmatch(written):
        if not any(padded) and not any(len(before) == 1 and len(after) == 3 for before, after in commas):
            return False
    elif all(padded):
        return True
    elif has_others:
        if all(_UNIT.search(_written(item)) for item in whole_list) or (has_thousands and len(run) == 2):
            return True
    elif not any(padded) and not has_thousands:
        before, after = commas[0]
        has_cents = len(after) > 1 and float(after) > float(before)
        if len(run) > 2 or not (has_cents or _UNIT.search(written)):
            return False
    raise InputError(
        f"{written[:60]} could be one number or several, since commas also part a list's items.",
        "Put quotes round a number that holds a comma, and a space after each comma between items.",
        path,
        run[0].start_mark.line + 1,
    )
