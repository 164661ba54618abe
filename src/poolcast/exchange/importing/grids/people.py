"""Tells which of a block's series are people's picks, and whose. Results, points and helpers are no people."""

from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum

from poolcast.exchange.importing.collecting import AS_TOLD, NO_PICKS, REAL_RESULTS
from poolcast.exchange.importing.found import NO_PICK, Doubt
from poolcast.exchange.importing.grids.anchors import Anchor
from poolcast.exchange.importing.grids.blocks import Block
from poolcast.exchange.importing.grids.columns import SheetHeader
from poolcast.exchange.importing.grids.doubts import are_they_picks, is_it_a_person, which_holds_the_picks
from poolcast.exchange.importing.grids.own_answers import own_answers
from poolcast.exchange.importing.grids.plausible import (
    is_a_phrase,
    is_attempted,
    may_be_misnamed,
    may_be_real,
    real_scores_in,
)
from poolcast.exchange.importing.grids.series import PickSeries, find_series
from poolcast.exchange.importing.layout import LayoutChoices
from poolcast.exchange.importing.meaning.labels import LabelKind, Labels
from poolcast.exchange.importing.meaning.titled_names import names_in
from poolcast.exchange.importing.meaning.words import Role, word_list
from poolcast.exchange.importing.signatures import MISSING, UNSIGNED, Signature
from poolcast.files.text import fold

_TOO_RIGHT_TO_BE_A_PERSON = 3
"""Exact scores, with none wrong."""
_LIKELY_THE_RESULTS = 2
"""The same, where there are other picks beside them."""
_FEWEST_TABLE_COLUMNS = 3


class BlockReading:
    """A block's series, sorted. One of `people` that is unsigned belongs to the sheet's owner."""

    def __init__(self, block: Block, labels: Labels, choices: LayoutChoices) -> None:
        self.block = block
        self.header = SheetHeader(block, labels, choices)
        self.people: list[PickSeries] = []
        self.results: list[PickSeries] = []
        self.unsure: list[PickSeries] = []
        self.doubts: list[Doubt] = []
        self.passed_over = [
            (column.name.heading or str(column.name), AS_TOLD)
            for column in self.header.columns
            if column.role == Role.IGNORED
        ]
        """A column's name, and why it is not read."""
        self._labels = labels
        self._choices = choices
        if self.header.name_columns:
            block.anchors = [one for anchor in block.anchors for one in anchor.row_by_row()]
        if not self._is_a_league_table():
            self._sort(find_series(block, self.header, labels))

    @property
    def considered(self) -> list[PickSeries]:
        return [*self.people, *self.results, *self.unsure]

    def _is_a_league_table(self) -> bool:
        first = self.block.anchors[0]
        has_a_team_a_row = first.is_stacked or first.label.kind == LabelKind.TEAM_IN_GRID
        if not has_a_team_a_row or not self.block.header_rows:
            return False
        titles = self.block.view.cells[self.block.header_rows[0]]
        return sum(fold(title) in word_list("table columns") for title in titles) >= _FEWEST_TABLE_COLUMNS

    def _sort(self, found: list[PickSeries]) -> None:
        plausible = [series for series in found if self._may_be_picks(series)]
        if not self.header.name_columns:
            self._sign_columns(plausible)
        for series in found:
            if series.role == Role.RESULT:
                self._take_as_results(series)
            elif series not in plausible and series.texts and series.column.name.heading:
                self.passed_over.append((series.column.name.heading, NO_PICKS))
            elif not series.texts and self.header.has_name_rows and (signed_by := series.column.signature):
                self.passed_over.append((signed_by.name or signed_by.address, NO_PICKS))
        candidates = [series for series in plausible if series.role != Role.RESULT]
        signed = [series for series in candidates if series.signature != UNSIGNED]
        unsigned = [series for series in candidates if series.signature == UNSIGNED]
        own_picks = [series for series in unsigned if series.role == Role.PICK and series.texts]
        for series in signed:
            self._sort_signed(series, own_picks)
        if self.people:
            self.people += own_picks
            for series in unsigned:
                self._sort_beside_people(series)
        else:
            self._sort_one_persons(unsigned)
        if self.header.name_columns:
            self._sign_rows()
        elif any(series.signature.name for series in self.people):
            self._doubt_results()
            self._doubt_a_phrase()
        self._add_jokers()

    def _may_be_picks(self, series: PickSeries) -> bool:
        column = series.column
        if column.is_chosen or series.role == Role.PICK:
            return True
        if column.signature and self.header.has_name_rows and not column.headings:
            return bool(series.texts)
        if any(anchor.prompt.is_telling for anchor in series.texts):
            return is_attempted(series, self._labels)
        # Any text passes for a player's name, so only the heading can tell.
        return bool(series.texts) and series.role == Role.PERSON and not series.has_matches

    def _take_as_results(self, series: PickSeries) -> None:
        if series.fitting:
            self.results.append(series)
            self.passed_over.append((series.column.name.heading or str(series), REAL_RESULTS))

    def _ask(self, doubt: Doubt, *about: PickSeries) -> None:
        self.doubts.append(doubt)
        self.unsure += about

    def _sign_columns(self, plausible: list[PickSeries]) -> None:
        """Without a row that is titled as names, they are in the header row that tells the most series apart."""
        for series in plausible:
            series.signature = next(filter(None, (column.signature for column in series.columns)), UNSIGNED)
        if self.header.has_name_rows:
            return
        is_turned = self.block.view.is_turned
        rows = sorted(self.block.header_rows, reverse=not is_turned)
        names = max(
            (_names_over(plausible, row, self._choices) for row in rows),
            key=lambda names: len(set(names) - {""}),
            default=[""] * len(plausible),
        )
        distinct = set(names) - {""}
        for series, name in zip(plausible, names, strict=True):
            # Above a lone `My tip` there may be any title.
            is_one_of_several = len(distinct) > 1 or (len(set(names)) > 1 and series.role != Role.PICK)
            is_named = is_one_of_several or series.role == Role.PERSON or self._is_surely_a_person(name)
            if not series.signature.name and is_named:
                series.signature = replace(series.signature, name=name)

    def _is_surely_a_person(self, name: str) -> bool:
        """A file that is named after one contestant may be a copy of another's."""
        is_a_contestant = self._choices.is_a_contestant
        return is_a_contestant(name) and not is_a_contestant(self.block.view.sheet.path.stem)

    def _sort_signed(self, series: PickSeries, own_picks: list[PickSeries]) -> None:
        """A heading that is not understood may be a name, or say `Result` in another language."""
        if series.column.is_chosen or (self.header.has_name_rows and series.signature.name):
            self.people.append(series)
            return
        real = real_scores_in(series, self._labels)
        if own_picks and real >= _LIKELY_THE_RESULTS:
            self._take_as_results(series)
        elif any(picks.column.is_chosen for picks in own_picks):
            self.passed_over.append((series.signature.name, NO_PICKS))
        elif own_picks and series.texts:
            self._ask(is_it_a_person(series, "stands beside the picks"), series)
        elif real >= _TOO_RIGHT_TO_BE_A_PERSON:
            self._ask(is_it_a_person(series, "has every result exactly right"), series)
        elif not own_picks:
            self.people.append(series)

    def _sort_beside_people(self, series: PickSeries) -> None:
        """A series without a name."""
        if series.role == Role.PICK or not series.texts:
            return
        repeats_results = any(series.texts == results.texts for results in self.results)
        is_real = real_scores_in(series, self._labels) >= _LIKELY_THE_RESULTS
        if series.role == Role.SCORE or repeats_results or is_real:
            self._take_as_results(series)
        elif self.header.has_name_rows and self.block.view.is_turned:
            series.signature = MISSING
            self.people.append(series)
        elif not all(map(str.isdigit, series.texts.values())):
            why = "holds" if series.column.name.heading else "has no name, but holds"
            self._ask(is_it_a_person(series, f"{why} {series.first_pick}"), series)

    def _doubt_results(self) -> None:
        """Among people's names, a word for the result may be one more name."""
        for series in list(self.results):
            title = series.column.name.heading
            if why := self._why_it_may_be_a_person(series, title):
                self.results.remove(series)
                self.passed_over.remove((title, REAL_RESULTS))
                self._ask(is_it_a_person(series, why), series)

    def _doubt_a_phrase(self) -> None:
        """Among people's names, it may be the results under words that no list has."""
        named = [series for series in self.people if series.signature.name]
        phrases = [series for series in named if is_a_phrase(series.signature.name)]
        if len(phrases) != 1 or len(named) == 1 or self.results:
            return
        (series,) = phrases
        signature = series.signature
        is_a_person = signature.stamp or signature.address or self._choices.is_a_contestant(signature.name)
        if not (is_a_person or series.column.is_chosen) and may_be_real(series, self._labels):
            self.people.remove(series)
            self._ask(is_it_a_person(series, "is no name, and may head the real results"), series)

    def _why_it_may_be_a_person(self, series: PickSeries, title: str) -> str:
        if self._choices.is_a_contestant(title):
            return "has a contestant's name"
        if series.signature.stamp or series.signature.address:
            return "was sent like anyone's answer"
        return "does not match the recorded results" if may_be_misnamed(series, title, self._labels) else ""

    def _sort_one_persons(self, candidates: list[PickSeries]) -> None:
        """Scores and outcomes can be the same person's, if the rulebook asks for both."""
        of_matches = [series for series in candidates if series.has_matches]
        empty = [series for series in candidates if not series.texts]
        kinds = {series.kind for series in of_matches}
        for kind in kinds:
            self._choose([series for series in of_matches if series.kind == kind], empty)
        taken = {column.index for series in (*self.results, *self.unsure) for column in series.columns}
        answers, rivals = own_answers(self.block, self.header, self._labels, taken)
        self.people += answers
        for several in rivals:
            self._ask(which_holds_the_picks(several), *several)

    def _choose(self, alike: list[PickSeries], empty: list[PickSeries]) -> None:
        """Of several series that answer the same questions, the heading decides, or else the real results do."""
        best = max(map(_claim, alike))
        for series in list(alike):
            real = real_scores_in(series, self._labels)
            is_real = real >= (_LIKELY_THE_RESULTS if len(alike) > 1 else _TOO_RIGHT_TO_BE_A_PERSON)
            if _claim(series) < best or (is_real and best == _Claim.NONE):
                alike.remove(series)
                self._take_as_results(series)
        if alike and empty and best == _Claim.NONE:
            self._ask(are_they_picks(alike[0], empty), *alike)
        elif _disagree(alike):
            self._ask(which_holds_the_picks(alike), *alike)
        else:
            self.people += [series.only_matches() for series in alike]

    def _add_jokers(self) -> None:
        """A column headed `Joker` marks matches in the series before it."""
        for column in (column for column in self.header.columns if column.role == Role.JOKER):
            before = [
                series for series in self.people if series.has_matches and series.column.index < column.index
            ]
            if before and self._labels.questions.jokers:
                texts = before[-1].texts
                for anchor in texts:
                    mark = self.block.view.cells[anchor.row][column.index]
                    if anchor.is_match and mark not in NO_PICK and fold(mark) not in word_list("no"):
                        texts[anchor] += " (joker)"

    def _sign_rows(self) -> None:
        """A name that is merged over several rows stands in the first."""
        signatures: dict[Anchor, Signature] = {}
        last = MISSING
        for anchor in self.block.anchors:
            signature = self.header.signature_of_row(anchor.row)
            if signature.name or signature.address:
                last = signature
            signatures[anchor] = last
        for series in self.people:
            series.row_signatures = signatures


def _names_over(several: Sequence[PickSeries], row: int, choices: LayoutChoices) -> list[str]:
    titles = [series.title_in(row) for series in several]
    names = names_in(titles, choices.is_a_contestant)
    return [names[title] for title in titles]


class _Claim(IntEnum):
    """How strongly a series is said to hold the picks."""

    NONE = 0
    BY_ITS_HEADING = 1
    BY_THE_USER = 2


def _claim(series: PickSeries) -> _Claim:
    if series.column.is_chosen:
        return _Claim.BY_THE_USER
    return _Claim.BY_ITS_HEADING if series.role == Role.PICK else _Claim.NONE


def _disagree(alike: Sequence[PickSeries]) -> bool:
    said: dict[Anchor, object] = {}
    for series in alike:
        for anchor, text in series.texts.items():
            reading = anchor.prompt.reading(text)
            if anchor.is_match and anchor.prompt.fits(text) and said.setdefault(anchor, reading) != reading:
                return True
    return False
