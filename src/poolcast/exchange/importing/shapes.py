"""The layouts that entries come in. Each reader says whether a sheet has its layout."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from poolcast.contest.keys import MatchKey, ScoreKey
from poolcast.contest.notation import Asked
from poolcast.exchange.importing.collector import LOOKS_LIKE_A_SCORE, Collector, refuse_stray_score
from poolcast.exchange.importing.labels import Labels
from poolcast.files.errors import InputError
from poolcast.files.tables import Row, Sheet
from poolcast.files.text import fold
from poolcast.files.values import day_comes_first

_HEADER_ROWS = 30
_NAME = re.compile(
    r"(what is |what s )?(your |full )?"
    r"(name|contestant|participant|player|person|nickname|nombre|nome|nom|naam|namn|navn|nimi)"
)
_TIMESTAMP = re.compile(r"timestamp|marca temporal|zeitstempel|horodateur|carimbo.*|tijdstempel|tidsstampel")
_NOT_A_PERSON = re.compile(
    r"(your |my )?(picks?|tips?|tipp|scores?|predictions?|pronostico|palpite|guess|answer|1x2|home|away|goals"
    r"|points|pts|home goals|away goals|results?|resultado|actual|date|time|venue|group|notes?|comments?"
    r"|remarks?|expected points|chance)"
)
_UNNAMED_FORM = re.compile(r"(copy of )?(entry )?form( copy)?( \d+)?")
_BETWEEN = {"-", "–", ":", "v", "vs", "vs.", "x"}


class Heading(NamedTuple):
    """A question found in a row, and the column after it. In `Spain | 2 | 1 | Japan`, it holds its `score`."""

    text: str
    column: int
    after: int
    score: str | None = None


class SheetReader:
    def __init__(self, sheet: Sheet, labels: Labels, collector: Collector, default_name: str) -> None:
        self.sheet, self.labels, self.collector, self.default_name = sheet, labels, collector, default_name

    def read(self) -> str | None:
        """What the layout was, in words; None if the sheet holds no picks."""
        self.collector.begin_sheet()
        return self._listed() or self._row_for_each() or self._by_headings()

    def _written_name(self) -> str:
        for row in self.sheet.rows[:_HEADER_ROWS]:
            for column, cell in enumerate(row.cells):
                label, colon, rest = cell.partition(":")
                if _NAME.fullmatch(fold(label)) and (
                    name := (colon and rest.strip()) or row.cell(column + 1)
                ):
                    return name
        return self.default_name

    def _listed(self) -> str | None:
        """The entry format, or Poolcast's own form, which has no contestant column."""
        table = self.sheet.table(("question", "pick"), ("contestant", "name"))
        if table is None:
            return None
        named = any(row.cells[2] or row.cells[3] for row in table.rows)
        single, parse = "" if named else self._written_name(), self.labels.notation.parse
        if not named and not any(table.column("pick")):
            self.collector.notes.append(f"{self.sheet.path.name} holds no picks.")
        elif _UNNAMED_FORM.fullmatch(fold(single)):
            raise InputError(
                "Nobody's name is on this form.", "Fill in its Name cell, or name the file after them."
            )
        asked: dict[str, list[Asked]] = {}
        self.labels.begin_sheet({row.cells[0] for row in table.rows})
        for line, (question, pick, contestant, name) in table.rows:
            person = contestant or name or single
            try:
                if pick and question not in asked:
                    if not question:
                        raise InputError(
                            f"The pick '{pick}' has no question.", "Fill in the question column."
                        )
                    asked[question] = (
                        self.labels.read(question) if self.labels.is_label(question) else [parse(question)]
                    )
                if pick:
                    self.collector.add(person, asked[question], pick)
            except InputError as error:
                self.collector.report(error, self.sheet, line, person=person)
        return "a list of picks" if named else f"the form of {single}"

    def _row_for_each(self) -> str | None:
        rows = self.sheet.rows
        counts = [sum(map(self.labels.is_label, row.cells)) for row in rows[:_HEADER_ROWS]]
        if not any(counts):
            return None
        start = counts.index(max(counts))
        header, body = rows[start], rows[start + 1 :]
        words = [fold(cell) for cell in header.cells]
        asking = [column for column, cell in enumerate(header.cells) if self.labels.is_label(cell)]
        stamp = next((column for column, word in enumerate(words) if _TIMESTAMP.fullmatch(word)), None)
        who = next((column for column, word in enumerate(words) if _NAME.fullmatch(word)), None)
        # Headings down the sheet mean that this is one person's sheet, or has a column for each.
        down = sum(self.labels.is_label(row.cell(asking[0])) for row in body[:_HEADER_ROWS])
        if who is None and stamp is None and (down or len(asking) < 2):
            return None
        if who is None:
            free = (
                c for c in range(asking[0]) if c != stamp and not all(row.cell(c).isdigit() for row in body)
            )
            if (who := next(free, None)) is None:
                return None
        self.labels.begin_sheet(header.cells)
        questions = {}
        for column in asking:
            with self.collector.at(self.sheet, header.line, column):
                questions[column] = self.labels.read(header.cells[column])
        self.collector.passed_over.update(
            cell for c, cell in enumerate(header.cells) if cell and c not in (*asking, who, stamp)
        )
        self._read_people([row for row in body if row.cells != header.cells], questions, who, stamp)
        return "a row for each person" if stamp is None else "form responses"

    def _read_people(
        self, body: list[Row], questions: dict[int, list[Asked]], who: int, stamp: int | None
    ) -> None:
        seen: set[str] = set()
        for row in body if stamp is None else _by_time(body, stamp):
            name = row.cell(who)
            answered = {column: asked for column, asked in questions.items() if row.cell(column)}
            with self.collector.at(self.sheet, row.line, who):
                if answered and self.collector.person(name) in seen:
                    if stamp is None:
                        raise InputError(f"{name} has two rows.", "Delete one, or tell the two people apart.")
                    self.collector.notes.append(f"{name} answered more than once; the latest answers count.")
                    self.collector.forget(name, [own for asked in answered.values() for own in asked])
                for column, asked in answered.items():
                    seen.add(self.collector.person(name))
                    with self.collector.at(self.sheet, row.line, column, name):
                        self.collector.add(name, asked, row.cell(column))

    def _headings(self, row: Row) -> Iterator[Heading]:
        find, column = self.labels.roster.find, 0
        while column < len(row.cells):
            heading = self._heading_at(row, column) if row.cells[column] else None
            if heading:
                yield heading
            column = heading.after if heading else column + 1
            if heading and not self.labels.pair(heading.text):
                while column < len(row.cells) and find(row.cells[column]):  # These teams are its picks.
                    column += 1

    def _heading_at(self, row: Row, column: int) -> Heading | None:
        cell, find = row.cells[column], self.labels.roster.find
        if self.labels.is_label(cell):
            return Heading(cell, column, column + 1)
        if not find(cell):
            return None
        for other in range(column + 1, min(column + 5, len(row.cells))):
            if find(row.cells[other]):
                between = [
                    own
                    for own in row.cells[column + 1 : other]
                    if own.lower() not in _BETWEEN or (other == column + 2 and own == "X")
                ]
                score = "-".join(filter(None, between)) if any(between) else None
                return Heading(f"{cell} v {row.cells[other]}", column, other + 1, score)
        return None

    def _by_headings(self) -> str | None:
        found = [(row, list(self._headings(row))) for row in self.sheet.rows]
        first = next((number for number, (_, headings) in enumerate(found) if headings), None)
        if first is None:
            return None
        self.labels.begin_sheet(heading.text for _, headings in found for heading in headings)
        after = Counter(headings[0].after for _, headings in found if headings).most_common(1)[0][0]
        scored = {c for row, headings in found if headings for c in _scores_in(row) if c < headings[0].column}
        blocks = any(len(headings) > 1 and self._side_by_side(headings) for _, headings in found)
        for number in () if blocks else reversed(range(first)):
            header = self.sheet.rows[number]
            people = {
                c: cell
                for c, cell in enumerate(header.cells)
                if (c >= after or c in scored) and cell and not _NOT_A_PERSON.fullmatch(fold(cell))
            }
            titled = fold(header.cell(after - 1)) in ("question", "match", "")
            if len(people) > (not titled) and not _scores_in(header):
                self._column_for_each(self.sheet.rows[number + 1 :], people)
                return "a column for each person"
        name = self._written_name()
        self._one_person(found, name)
        return f"the sheet of {name}"

    def _side_by_side(self, headings: Sequence[Heading]) -> bool:
        return sum(bool(self.labels.pair(heading.text)) for heading in headings) > 1 and bool(
            self.labels.pair(headings[0].text)
        )

    def _column_for_each(self, rows: Sequence[Row], people: dict[int, str]) -> None:
        asked: list[Asked] = []
        for row in rows:
            rest = Row(row.line, ["" if column in people else cell for column, cell in enumerate(row.cells)])
            title, own = " ".join(filter(None, rest.cells)), list(self._headings(rest))
            if not any(map(row.cell, people)):
                self.labels.note_section(title)
            # A result or a remark may stand after the people, and is no heading.
            own = [heading for heading in own if heading.column < max(people)] or own[:1]
            with self.collector.at(self.sheet, row.line, own[-1].column if own else 0):
                # A row without a heading goes on with the set of teams above it.
                before, asked = asked, []
                asked = (
                    self.labels.read(own[-1].text)
                    if own
                    else before
                    if not title and _takes_many(before)
                    else []
                )
                if not asked and any(map(row.cell, people)):
                    for column in people:
                        refuse_stray_score(row.cell(column))
                    self.collector.passed_over[title or f"line {row.line}"] += 1
                for column, name in people.items() if asked else ():
                    with self.collector.at(self.sheet, row.line, column, name):
                        self.collector.add(name, asked, row.cell(column))

    def _one_person(self, found: Sequence[tuple[Row, list[Heading]]], name: str) -> None:
        listing: dict[int, list[Asked]] = {}
        """By column, a heading whose teams stand in the rows below it."""
        for row, headings in found:
            for column, cell in enumerate(row.cells if not headings else ()):
                self.labels.note_section(cell)
                with self.collector.at(self.sheet, row.line, column, name):
                    above = max((own for own in listing if own <= column), default=None)
                    if (
                        above is not None
                        and listing[above]
                        and cell
                        and not re.fullmatch(r"\d+(\.|st|nd|rd|th)?", cell)
                        and self.labels.roster.find(cell)
                    ):
                        asked = listing[above]
                        self.collector.add(name, [asked[0] if _takes_many(asked) else asked.pop(0)], cell)
                    elif cell and not cell[0].isdigit() and len(list(filter(None, row.cells))) > 1:
                        self.collector.passed_over[cell] += 1
                    else:
                        refuse_stray_score(cell)
            for heading, end in zip(headings, [*(own.column for own in headings[1:]), None], strict=False):
                values = [
                    cell for cell in row.cells[heading.after : end] if cell and cell not in _BETWEEN - {"x"}
                ]
                with self.collector.at(self.sheet, row.line, min(heading.after, len(row.cells) - 1), name):
                    if not values and heading.score is None:
                        self.labels.note_section(heading.text)
                    asked = self.labels.read(heading.text)
                    listing[heading.column] = (
                        asked if not values and not isinstance(asked[0].key, MatchKey) else []
                    )
                    if text := heading.score or _pick_among(values, asked):
                        self.collector.add(name, asked, text)


def _scores_in(row: Row) -> list[int]:
    return [column for column, cell in enumerate(row.cells) if LOOKS_LIKE_A_SCORE.fullmatch(cell)]


def _takes_many(asked: Sequence[Asked]) -> bool:
    return bool(asked and asked[0].form_field and asked[0].form_field.count)


def _pick_among(values: Sequence[str], asked: Sequence[Asked]) -> str:
    """The pick in the cells after a heading: several teams, each side's goals, or just the first cell."""
    if len(asked) > 1 or _takes_many(asked):
        return ", ".join(values)
    if (
        isinstance(asked[0].key, ScoreKey)
        and len(values) > 1
        and values[0].isdigit()
        and values[1].isdigit()
        and len(values[0]) < 3
    ):
        return f"{values[0]}-{values[1]}"
    return values[0] if values else ""


def _by_time(rows: list[Row], column: int) -> list[Row]:
    """Forms list answers as they came, so the file's own order stands where the stamps cannot be read."""
    from dateutil import parser

    stamps = [re.sub(r"\s(GMT|UTC|[A-Z]{3,4}$).*", "", row.cell(column)) for row in rows]
    day_first = day_comes_first(stamps)
    if day_first is None and any(re.match(r"\d\d?[/-]", stamp) for stamp in stamps):
        return rows
    with suppress(ValueError, OverflowError):
        times: list[datetime] = [
            parser.parse(stamp, dayfirst=bool(day_first) and not stamp[:4].isdigit(), ignoretz=True)
            for stamp in stamps
        ]
        return [row for _, row in sorted(zip(times, rows, strict=True))]
    return rows
