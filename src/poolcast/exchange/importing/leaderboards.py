"""A name and a total for each person: a site's export, or its page as copied from the browser."""

import re
from collections.abc import Iterator, Sequence

from poolcast.exchange.importing.found import Cell, Doubt, Findings, Option, checked_name, sheet_title
from poolcast.exchange.importing.labels import Labels
from poolcast.exchange.importing.layout import Choices, ColumnName, Layout
from poolcast.exchange.importing.prompts import SCORE
from poolcast.exchange.importing.words import NO_PERSON, POINTS, POSITION, Role, heading, word_list, words_of
from poolcast.files.errors import InputError
from poolcast.files.tables import Row, Sheet
from poolcast.files.text import tidy
from poolcast.files.values import parse_number
from poolcast.files.workbook import column_name

_HEADER_ROWS = 30
_NUMBER = re.compile(r"[-−+]?\d+(?:[.,]\d+)*")
_RANK = re.compile(r"=?(\d{1,4})(?:\.|\)|=|st|nd|rd|th)?=?")
_PICK_ON_A_PAGE = re.compile(
    r"\d+[:-]\d+|[-?][:-][-?]|[\d.]+(?:EXACT|CLOSE|RESULT|WRONG|NoPick)|Postponed|[-–•▲▼↑↓=]\d*"
)
_UNIT = re.compile(r"(?<=\d)\s?(?:pts?|points?|punkte|pkt)\b\.?", re.IGNORECASE)
_TOTAL = word_list("total")


def collect_leaderboard(sheet: Sheet, choices: Choices, findings: Findings) -> bool:
    """Tells whether the sheet has a header with a column of names and one of totals."""
    for start, header in enumerate(sheet.rows[:_HEADER_ROWS]):
        names = [
            ColumnName(column_name(index), text if header.cells.count(text) == 1 else "", sheet.path.stem)
            for index, text in enumerate(header.cells)
        ]
        who = _name_column(header, names, choices)
        totals = _total_columns(header, names, choices)
        body = [row for row in sheet.rows[start + 1 :] if row.cells != header.cells]
        if who is None or not totals or not any(_is_number(row.cell(totals[0])) for row in body):
            continue
        if 2 * sum(_is_number(row.cell(totals[0])) and bool(row.cell(who)) for row in body) < len(body):
            continue
        if len(totals) > 1:
            options = tuple(
                Option(str(names[index]), Layout(totals=[names[index].lasting])) for index in totals
            )
            findings.ask(Doubt(f"In {sheet_title(sheet)}, which column holds the total points?", options))
        for row in body:
            if row.cell(who) and not set(words_of(row.cell(who))) <= NO_PERSON:
                _add(row.cell(who), Cell(sheet, row.line, totals[0], row.cell(totals[0])), findings)
        return True
    return False


def _name_column(header: Row, names: Sequence[ColumnName], choices: Choices) -> int | None:
    chosen = (index for index, name in enumerate(names) if choices.holds_names(name))
    titled = (index for index, text in enumerate(header.cells) if heading(text).role == Role.NAME)
    return next(chosen, next(titled, None))


def _total_columns(header: Row, names: Sequence[ColumnName], choices: Choices) -> list[int]:
    """Kicktipp's `Punkte` and `P` are one matchday's; its total is `Gesamtpunkte` or `G`."""
    said = {
        index: set(words_of(text))
        for index, text in enumerate(header.cells)
        if not choices.ignores(names[index])
    }
    whole = {index: words for index, words in said.items() if not words & word_list("part of a total")}
    tiers = (
        [index for index in said if choices.holds_totals(names[index])],
        [index for index, words in whole.items() if words & _TOTAL and words <= POINTS | {"score"}],
        [index for index, words in whole.items() if words & _TOTAL or words in ({"g"}, {"t"})],
        [index for index, words in whole.items() if words & POINTS or words in ({"score"}, {"p"})],
    )
    return next(filter(None, tiers), [])


def _is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(_UNIT.sub("", text)))


def _points(text: str) -> float:
    digits = _UNIT.sub("", text)
    # Nobody keeps points to three decimals, so 1,234 and 1.234 are thousands.
    return parse_number(re.sub(r"(?<=\d)[., ](?=\d{3}(?!\d))", "", digits) if digits else "0")


def _add(name: str, cell: Cell, findings: Findings) -> None:
    try:
        total = _points(cell.text)
        if findings.totals.setdefault(checked_name(name), total) != total:
            raise InputError("This name is listed twice, with different totals.", "Tell the two apart.")
    except InputError as error:
        findings.refuse(error, cell, name)


def collect_copied_page(text: str, sheet: Sheet, findings: Findings) -> bool:
    """Tells whether the text lists people with numbers. A page's cells may land on lines of their own."""
    people = list(_people_in(text))
    if len(people) < 2:
        return False
    totals = _totals([numbers for _, _, numbers in people])
    if totals is None:
        cause = "It is not clear which of the numbers is each person's total."
        raise InputError(cause, "Give a name and a total on each line.", sheet.path, people[0][0])
    for (line, name, _), total in zip(people, totals, strict=True):
        _add(name, Cell(sheet, line, None, total), findings)
    return True


def is_a_ranked_page(text: str, labels: Labels) -> bool:
    names = [name for _, name, _ in _people_in(text, ranked_only=True)]
    return len(names) > 1 and not any(
        labels.label(name) or labels.team(name) or SCORE.search(name) for name in names
    )


def _people_in(text: str, ranked_only: bool = False) -> Iterator[tuple[int, str, list[str]]]:
    """Each person's line, name and numbers."""
    cells = [(number, cell) for number, line in enumerate(text.splitlines(), 1) for cell in _cells_of(line)]
    names = [index for index, (_, cell) in enumerate(cells) if _is_a_name(cell)]
    is_ranked = [_rank_before(cells, index) is not None for index in names]
    has_ranks = any(is_ranked[1:]) and sum(is_ranked) > 1
    if ranked_only and not has_ranks:
        return
    for number, index in enumerate(names):
        following = names[number + 1] if number + 1 < len(names) else len(cells)
        end = following
        if has_ranks and following < len(cells) and (rank := _rank_before(cells, following)) is not None:
            end = rank
        numbers = [cell for _, cell in cells[index + 1 : end] if _is_number(cell)]
        if numbers and (
            is_ranked[number] or not has_ranks or (any(is_ranked[:number]) and any(is_ranked[number:]))
        ):
            yield cells[index][0], cells[index][1], numbers


def _cells_of(line: str) -> list[str]:
    if "\t" in line:
        return [cell for part in line.split("\t") if (cell := tidy(part))]
    line = _UNIT.sub("", tidy(line))
    parts = re.split(r"\s*[;|]\s*|, |,(?=\D)|(?<=\D),|: | [-–] ", line)
    cells = []
    for part in filter(None, parts):
        words = part.split()
        named = [
            index
            for index, word in enumerate(words)
            if _is_a_name(word)
            or (
                any(map(str.isalpha, word))
                and not _RANK.fullmatch(word)
                and not _PICK_ON_A_PAGE.fullmatch(word)
            )
        ]
        if named and len(parts) > 1 and not named[0]:
            cells.append(part)
        elif named:
            cells += [*words[: named[0]], " ".join(words[named[0] : named[-1] + 1]), *words[named[-1] + 1 :]]
        else:
            cells += words
    return cells


def _is_a_name(cell: str) -> bool:
    words = set(words_of(cell))
    if (
        not any(map(str.isalpha, cell))
        or _PICK_ON_A_PAGE.fullmatch(cell)
        or _RANK.fullmatch(cell)
        or _is_number(cell)
    ):
        return False
    return not words <= NO_PERSON | POSITION and heading(cell).role != Role.NAME


def _rank_before(cells: list[tuple[int, str]], index: int) -> int | None:
    """The cell with the rank of the name at `index`: the first on a line, at most a movement before the name."""
    for at in range(max(index - 2, 0), index):
        starts_a_line = at == 0 or cells[at - 1][0] != cells[at][0]
        is_plain_number = cells[at][1].isdigit() and cells[at][0] != cells[index][0]
        if (
            starts_a_line
            and _RANK.fullmatch(cells[at][1])
            and not (is_plain_number and at == index - 2 and cells[index - 1][1].isdigit())
        ):
            return at
    return None


def _totals(rows: list[list[str]]) -> list[str] | None:
    """The numbers that never rise down the table: the last of each row, or else the largest."""
    last = [numbers[-1] for numbers in rows]
    if all(len(numbers) == 1 for numbers in rows):
        return last
    largest = [max(numbers, key=_points) for numbers in rows]
    if last == largest:
        return last
    for totals in (largest, last):
        points = list(map(_points, totals))
        if points == sorted(points, reverse=True):
            return totals
    return None
