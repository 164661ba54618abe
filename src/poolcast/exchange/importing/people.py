"""Tells which of a block's series are people's picks, and whose. Results, points and helpers are no people."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from poolcast.exchange.importing.anchors import Anchor
from poolcast.exchange.importing.blocks import Block
from poolcast.exchange.importing.columns import Header, Signature
from poolcast.exchange.importing.found import Doubt, Option, sheet_title
from poolcast.exchange.importing.labels import Labels
from poolcast.exchange.importing.layout import Choices, Layout
from poolcast.exchange.importing.prompts import CLOCK, SCORE, MatchPrompt, QuestionPrompt
from poolcast.exchange.importing.series import Series, find_series, is_attempted
from poolcast.exchange.importing.words import Role, heading, word_list
from poolcast.files.text import fold

REAL_RESULTS = "the real results"
NO_PICKS = "no picks"
_TOO_RIGHT_TO_BE_A_PERSON = 4


@dataclass
class Sorted:
    """A block's series, sorted. A person's series without a name belongs to the sheet's owner."""

    block: Block
    header: Header
    people: list[Series] = field(default_factory=list)
    results: list[Series] = field(default_factory=list)
    unsure: list[Series] = field(default_factory=list)
    passed_over: list[tuple[str, str]] = field(default_factory=list)
    """A column's name, and what it holds."""
    doubts: list[Doubt] = field(default_factory=list)

    @property
    def considered(self) -> list[Series]:
        return [*self.people, *self.results, *self.unsure]

    def doubt(self, doubt: Doubt, *about: Series) -> None:
        self.doubts.append(doubt)
        self.unsure += about


def sort_series(block: Block, labels: Labels, choices: Choices) -> Sorted:
    return _Sorter(block, labels, choices).sorted()


def first_pick(series: Series) -> str:
    anchor, text = next(iter(series.texts.items()))
    return f"{anchor.label.text}: {text}".replace("\n", ", ")


def which_holds_the_picks(candidates: Sequence[Series]) -> Doubt:
    names = [series.column.name for series in candidates]
    options = tuple(
        Option(
            f"{name}, with {first_pick(series)}",
            Layout(picks=[name.lasting], ignore=[other.lasting for other in _lost(series, candidates)]),
        )
        for name, series in zip(names, candidates, strict=True)
    )
    where = sheet_title(candidates[0].block.view.sheet)
    return Doubt(
        f"In {where}, {' and '.join(map(str, names))} could each hold the picks. Which does?", options
    )


def _lost(winner: Series, candidates: Sequence[Series]) -> list:  # type: ignore[type-arg]
    kept = {column.index for column in winner.columns}
    return [column.name for series in candidates for column in series.columns if column.index not in kept]


def is_it_a_person(series: Series, why: str) -> Doubt:
    name = series.column.name
    ignored = Option("No: pass it over", Layout(ignore=[column.name.lasting for column in series.columns]))
    person = series.signature.name
    accepted = [Option(f"Yes: those of {person}", Layout(people={name.lasting: person}))] if person else []
    question = f"In {sheet_title(series.block.view.sheet)}, {name} {why}. Does it hold somebody's picks?"
    return Doubt(question, (ignored, *accepted), asks_a_name=name.lasting)


def real_scores_in(series: Series, labels: Labels) -> int:
    """How many real results it repeats, or 0 if it departs from any."""
    count = 0
    for anchor, text in series.texts.items():
        if isinstance(anchor.prompt, MatchPrompt) and (
            real := labels.questions.real_score(anchor.prompt.match)
        ):
            found = CLOCK.fullmatch(text) or SCORE.search(text)
            if not found or (int(found[1]), int(found[2])) != real:
                return 0
            count += 1
    return count


class _Sorter:
    def __init__(self, block: Block, labels: Labels, choices: Choices) -> None:
        self._block = block
        self._labels = labels
        self._header = Header(block, labels, choices)
        self._sorted = Sorted(block, self._header)

    def sorted(self) -> Sorted:
        if self._is_a_league_table():
            return self._sorted
        if self._header.name_columns:
            self._block.anchors = [one for anchor in self._block.anchors for one in anchor.row_by_row()]
        found = find_series(self._block, self._header, self._labels)
        self._name([series for series in found if series.texts and self._may_be_picks(series)], found)
        candidates = []
        for series in found:
            if series.role == Role.RESULT:
                self._results(series)
            elif self._may_be_picks(series):
                candidates.append(series)
            elif series.texts and series.column.name.heading:
                self._sorted.passed_over.append((series.column.name.heading, NO_PICKS))
        named = [series for series in candidates if series.signature != Signature()]
        unnamed = [series for series in candidates if series.signature == Signature()]
        if named:
            self._sort_beside_names(named, unnamed)
        else:
            self._sort_one_persons(unnamed, found)
        if self._header.name_columns:
            self._sign_rows()
        return self._sorted

    def _is_a_league_table(self) -> bool:
        rows = [self._block.view.cells[row] for row in self._block.header_rows[:1]]
        is_stacked = len(self._block.anchors[0].rows) > 1
        return is_stacked and any(
            sum(fold(text) in word_list("table columns") for text in row[:20]) > 2 for row in rows
        )

    def _may_be_picks(self, series: Series) -> bool:
        column = series.column
        if column.is_chosen or series.role == Role.PICK:
            return True
        if column.signature and self._header.has_name_rows and not column.headings:
            return bool(series.texts)
        if any(anchor.prompt.is_telling for anchor in series.texts):
            return is_attempted(series, self._labels)
        # Any text passes for a player's name, so only the heading can tell.
        return bool(series.texts) and series.role == Role.PERSON and not series.has_matches

    def _results(self, series: Series) -> None:
        if series.fitting:
            self._sorted.results.append(series)
            self._sorted.passed_over.append(
                (series.column.name.heading or str(series.column.name), REAL_RESULTS)
            )

    def _name(self, filled: list[Series], found: list[Series]) -> None:
        """The names are in the header row that tells the most series apart."""
        for series in found:
            series.signature = next(
                (column.signature for column in series.columns if column.signature), Signature()
            )
        if self._header.name_columns:
            return
        pick_headed = [series for series in found if series.role == Role.PICK]
        if len(pick_headed) == 1 and len(filled) <= 2 and not pick_headed[0].signature.stamp:
            # `Name: Ana` above one person's sheet may stand over any column.
            for series in found:
                if series.role != Role.PERSON and not series.column.is_chosen:
                    series.signature = Signature()
        if self._header.has_name_rows:
            return
        rows = sorted(self._block.header_rows, reverse=not self._block.view.is_turned)
        row = max(
            rows, key=lambda row: len({_name_in(series, row) for series in filled} - {""}), default=None
        )
        several = len({_name_in(series, row) for series in filled}) > 1
        for series in found:
            if not series.signature.name and (several or series.role == Role.PERSON):
                name = _name_in(series, row) if several else heading(next(iter(_worded(series)), "")).name
                if self._block.view.is_turned and not several:
                    name = _name_in(series, row)
                series.signature = replace(series.signature, name=name)

    def _sort_beside_names(self, named: list[Series], unnamed: list[Series]) -> None:
        done = self._sorted
        own_picks = [series for series in unnamed if series.role == Role.PICK and series.texts]
        for series in named:
            is_sure = series.column.is_chosen or (self._header.has_name_rows and bool(series.signature.name))
            real = real_scores_in(series, self._labels) if series.texts else 0
            if is_sure or not (own_picks or real >= _TOO_RIGHT_TO_BE_A_PERSON):
                done.people.append(series)
            elif own_picks and (real > 1 or series.role == Role.SCORE):
                self._results(series)
            elif own_picks and any(picks.column.is_chosen for picks in own_picks):
                done.passed_over.append((str(series.column.name), NO_PICKS))
            elif series.texts:
                why = "stands beside the picks" if own_picks else "has every result exactly right"
                done.doubt(is_it_a_person(series, why), series)
        done.people += own_picks
        for series in unnamed:
            if series.role == Role.PICK or not series.texts:
                continue
            if (
                self._header.has_name_rows
                and self._block.view.is_turned
                and not real_scores_in(series, self._labels)
            ):
                done.people.append(series)  # Its missing name is reported when it is read.
                series.signature = Signature(name=" ")
            elif series.role == Role.SCORE or self._repeats_results(series):
                self._results(series)
            elif not all(map(str.isdigit, series.texts.values())):
                done.doubt(is_it_a_person(series, f"has no name, but holds {first_pick(series)}"), series)

    def _repeats_results(self, series: Series) -> bool:
        return real_scores_in(series, self._labels) > 1 or any(
            series.texts == results.texts for results in self._sorted.results
        )

    def _sort_one_persons(self, candidates: list[Series], found: list[Series]) -> None:
        """One series of scores and one of outcomes can be the same person's. Of two alike, the heading decides."""
        done = self._sorted
        beaten = []
        for has_scores in (True, False):
            alike = [
                series for series in candidates if series.has_matches and series.has_scores == has_scores
            ]
            is_a_rival = [series for series in candidates if series in alike or not series.has_matches]
            best = max(
                map(_rank, [series for series in is_a_rival if series in alike or not series.texts] or alike),
                default=0,
            )
            if best < _rank_of_picks:
                for series in [series for series in alike if self._is_results(series, alike)]:
                    alike.remove(series)
                    beaten.append(series)
            beaten += [series for series in alike if _rank(series) < best >= _rank_of_picks]
            alike = [series for series in alike if series not in beaten]
            if _disagree(alike):
                done.doubt(which_holds_the_picks(alike), *alike)
            else:
                done.people += [
                    replace(
                        series,
                        texts={anchor: text for anchor, text in series.texts.items() if anchor.is_match},
                    )
                    for series in alike
                ]
        for series in beaten:
            self._results(series)
        self._own_answers([series for series in found if series.role != Role.RESULT and series not in beaten])

    def _is_results(self, series: Series, alike: list[Series]) -> bool:
        real = real_scores_in(series, self._labels)
        return real >= _TOO_RIGHT_TO_BE_A_PERSON or (real > 1 and len(alike) > 1)

    def _own_answers(self, found: list[Series]) -> None:
        """On one person's sheet, a question that is no match is answered in the cells next to it, or under it."""
        view = self._block.view
        unwanted = {
            column.index for column in self._header.columns if column.role in (Role.RESULT, Role.IGNORED)
        }
        unwanted |= {column.index for series in self._sorted.results for column in series.columns}
        by_index = {column.index: column for column in self._header.columns}
        texts_at: dict[int, dict[Anchor, str]] = {}
        for anchor in self._block.anchors:
            if anchor.is_match:
                continue
            cells = [
                (index, text)
                for row in anchor.rows
                for index in range(anchor.columns[0] + (row == anchor.row), anchor.end)
                if (text := view.cells[row][index]) and index in by_index and index not in unwanted
            ]
            if answer := self._answer(anchor, cells, by_index):
                texts_at.setdefault(answer[0], {})[anchor] = answer[1]
        self._sorted.people += [
            Series(self._block, [by_index[index]], texts) for index, texts in texts_at.items()
        ]

    def _answer(self, anchor: Anchor, cells: list[tuple[int, str]], columns: dict) -> tuple[int, str] | None:  # type: ignore[type-arg]
        prompt = anchor.prompt
        if prompt.is_telling:
            cells = [
                (index, text)
                for index, text in cells
                if prompt.fits(text)
                or (columns[index].role in (Role.NONE, Role.PICK, Role.SCORE) and any(map(str.isalpha, text)))
                or self._labels.is_nearly_a_team(text)
            ]
        else:
            cells = [(index, text) for index, text in cells if columns[index].role != Role.POINTS] or cells[
                :0
            ]
        if not cells:
            return None
        if isinstance(prompt, QuestionPrompt) and prompt.takes_a_list:
            return cells[0][0], "\n".join(text for _, text in cells)
        cells = [(index, text) for index, text in cells if columns[index].role == Role.PICK] or cells
        fitting = {text: index for index, text in reversed(cells) if prompt.is_telling and prompt.fits(text)}
        if len(fitting) > 1:
            rivals = [
                Series(self._block, [columns[index]], {anchor: text}) for text, index in fitting.items()
            ]
            self._sorted.doubt(which_holds_the_picks(rivals[::-1]), *rivals)
            return None
        return next(((index, text) for text, index in fitting.items()), cells[0])

    def _sign_rows(self) -> None:
        """A name that is merged over several rows stands in the first."""
        signatures: dict[Anchor, Signature] = {}
        last = Signature(name=" ")
        for anchor in self._block.anchors:
            signature = self._header.signature_of_row(anchor.row)
            last = signatures[anchor] = signature if signature.name or signature.address else last
        for series in self._sorted.people:
            series.row_signatures = signatures


_rank_of_picks = 1


def _rank(series: Series) -> int:
    return 2 if series.column.is_chosen else _rank_of_picks if series.role == Role.PICK else 0


def _worded(series: Series) -> list[str]:
    return [text for text in series.column.headings.values() if heading(text).role != Role.NONE]


def _name_in(series: Series, row: int | None) -> str:
    names = [heading(column.headings.get(row, "")).name for column in series.columns if row is not None]
    name = next(filter(None, names), "")
    # `Ana 1` and `Ana 2` head Ana's two columns of goals.
    return name[:-2] if len(set(filter(None, names))) > 1 and name[-2:-1] == " " else name


def _disagree(alike: Sequence[Series]) -> bool:
    said: dict[Anchor, object] = {}
    return any(
        said.setdefault(anchor, reading := anchor.prompt.reading(text)) != reading
        for series in alike
        for anchor, text in series.texts.items()
        if anchor.is_match
    )
