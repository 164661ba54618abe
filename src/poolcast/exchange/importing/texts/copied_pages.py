"""A leaderboard copied from a web page or typed as a list. Its cells may land on lines of their own."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from poolcast.exchange.importing.found import Cell, Findings
from poolcast.exchange.importing.leaderboards import RANK, UNIT, add_total, is_points, points_in, read_ranks
from poolcast.exchange.importing.meaning.labels import Labels
from poolcast.exchange.importing.meaning.prompts import SCORE
from poolcast.exchange.importing.meaning.words import NO_PERSON, POSITION, Role, heading, words_of
from poolcast.exchange.importing.shares import at_least_half
from poolcast.files.errors import InputError
from poolcast.files.tables import Sheet
from poolcast.files.text import tidy

_PICK_OR_MOVEMENT = re.compile(
    r"\d+[:-]\d+|[-?][:-][-?]|[\d.]+(?:EXACT|CLOSE|RESULT|WRONG|NoPick)|Postponed|[-–•▲▼↑↓=]\d*"
)
_BETWEEN_CELLS = re.compile(r"\s*[;|]\s*|,(?!\d)|(?<!\d),|: | [-–] ")


class _Piece(NamedTuple):
    line: int
    text: str


class _Person(NamedTuple):
    line: int
    name: str
    numbers: list[str]
    rank: str


def collect_copied_page(text: str, sheet: Sheet, findings: Findings) -> None:
    people = _people_in(text)
    if len(people) < 2:
        return
    totals = _totals([person.numbers for person in people])
    if totals is None:
        cause = "It is not clear which of the numbers is each person's total."
        error = InputError(cause, "Give a name and a total on each line.")
        findings.refuse(error, Cell(sheet, people[0].line, None, ""))
        return
    for person, total in zip(people, totals, strict=True):
        add_total(person.name, Cell(sheet, person.line, None, total), findings)
    read_ranks(
        [(person.name, person.rank, total) for person, total in zip(people, totals, strict=True)], findings
    )


def is_a_ranked_page(text: str, labels: Labels) -> bool:
    """As against a numbered list of matches."""
    names = [person.name for person in _people_in(text) if person.rank]
    are_about_matches = (
        bool(labels.label(name) or labels.team(name) or SCORE.search(name)) for name in names
    )
    return len(names) > 1 and not at_least_half(are_about_matches)


def _people_in(text: str) -> list[_Person]:
    pieces = [
        _Piece(number, cell) for number, line in enumerate(text.splitlines(), 1) for cell in _cells_of(line)
    ]
    names = [index for index, piece in enumerate(pieces) if _is_a_name(piece.text)]
    ranks = [_rank_before(pieces, index) for index in names]
    ranked = [number for number, rank in enumerate(ranks) if rank is not None]
    figures = [int(re.sub(r"\D", "", pieces[rank].text)) for rank in ranks if rank is not None]
    # In `Ana / 30 / Bo / 28`, the numbers before the names fall, and so are no ranks.
    if len(figures) < 2 or figures[0] > figures[-1]:
        ranks = [None] * len(names)
        ranked = list(range(len(names)))
    starts = [index if rank is None else rank for index, rank in zip(names, ranks, strict=True)]
    people = []
    # What stands before the first rank and after the last is the page's own text. A shared rank may be left blank.
    for number in range(ranked[0], ranked[-1] + 1) if ranked else ():
        end = starts[number + 1] if number + 1 < len(names) else len(pieces)
        line, name = pieces[names[number]]
        if numbers := [piece.text for piece in pieces[names[number] + 1 : end] if is_points(piece.text)]:
            rank = ranks[number]
            people.append(_Person(line, name, numbers, "" if rank is None else pieces[rank].text))
    return people


def _cells_of(line: str) -> Iterator[str]:
    if "\t" in line:
        yield from filter(None, map(tidy, line.split("\t")))
        return
    parts = list(filter(None, map(str.strip, _BETWEEN_CELLS.split(UNIT.sub("", tidy(line))))))
    for part in parts:
        words = part.split()
        named = [index for index, word in enumerate(words) if _is_a_word(word)]
        if not named:
            yield from words
            continue
        # Where the line has separators, a number at the end of a name belongs to it.
        end = len(words) if len(parts) > 1 else named[-1] + 1
        yield from (*words[: named[0]], " ".join(words[named[0] : end]), *words[end:])


def _is_a_word(text: str) -> bool:
    is_a_figure = _PICK_OR_MOVEMENT.fullmatch(text) or RANK.fullmatch(text) or is_points(text)
    return any(map(str.isalpha, text)) and not is_a_figure


def _is_a_name(text: str) -> bool:
    is_a_title = (NO_PERSON | POSITION).issuperset(words_of(text)) or heading(text) == (Role.NAME, "", True)
    return _is_a_word(text) and not is_a_title


def _rank_before(pieces: list[_Piece], index: int) -> int | None:
    """The rank of the name at `index` starts a line, with at most a movement between the two."""
    for at in range(max(index - 2, 0), index):
        starts_a_line = at == 0 or pieces[at - 1].line != pieces[at].line
        # Of two bare numbers on the lines above a name, the first is the last person's total.
        is_a_total = (
            at == index - 2
            and pieces[at].line != pieces[index].line
            and (pieces[at].text.isdigit() and pieces[at + 1].text.isdigit())
        )
        if starts_a_line and RANK.fullmatch(pieces[at].text) and not is_a_total:
            return at
    return None


def _totals(rows: list[list[str]]) -> list[str] | None:
    """The last number of each row or the largest: if they differ, those that never rise down the table."""
    last = [numbers[-1] for numbers in rows]
    largest = [max(numbers, key=points_in) for numbers in rows]
    if list(map(points_in, last)) == list(map(points_in, largest)):
        return last
    for totals in (largest, last):
        points = list(map(points_in, totals))
        if points == sorted(points, reverse=True):
            return totals
    return None
