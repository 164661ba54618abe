"""From the series of one file's sheets to submissions, each under its person's name."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime

from poolcast.exchange.importing.collecting import REAL_RESULTS, Collector
from poolcast.exchange.importing.found import Author
from poolcast.exchange.importing.grids.anchors import Anchor
from poolcast.exchange.importing.grids.doubts import are_they_picks
from poolcast.exchange.importing.grids.plausible import may_be_misnamed
from poolcast.exchange.importing.grids.series import PickSeries
from poolcast.exchange.importing.grids.sheets import SheetReading
from poolcast.exchange.importing.grids.strays import report_strays
from poolcast.exchange.importing.meaning.match_prompt import MatchPrompt
from poolcast.exchange.importing.meaning.prompts import FaultyPrompt, Prompt
from poolcast.exchange.importing.meaning.titled_names import names_in
from poolcast.exchange.importing.meaning.words import Role, heading
from poolcast.exchange.importing.return_matches import pairings_of, turned_prompts
from poolcast.exchange.importing.signatures import UNSIGNED, Signature
from poolcast.formats.structure import Pairing

_MOST_COLUMNS = 200


def collect_sheets(readings: Sequence[SheetReading], collector: Collector) -> None:
    findings = collector.findings
    results = [series for reading in readings for block in reading.blocks for series in block.results]
    results += _drop_real_results(readings, collector)
    for reading in readings:
        for block in reading.blocks:
            for doubt in block.doubts:
                findings.ask(doubt)
            findings.columns |= {
                series.column.name.lasting: str(series.column.name)
                for series in block.considered[:_MOST_COLUMNS]
            }
            for name, reason in block.passed_over:
                findings.pass_over(name, reason)
    with_picks = [reading for reading in readings if any(series.texts for series in reading.people)]
    if not with_picks and results and not findings.doubts:
        findings.ask(are_they_picks(results[0]))
    is_a_sheet_each = _share_questions([_unnamed(reading.people) for reading in with_picks])
    file_owner = next(filter(None, (reading.owner for reading in (*with_picks, *readings))), "")
    stamps = collector.stamps(_stamp_texts(with_picks))
    is_a_contestant = collector.choices.is_a_contestant
    name_in_sheet_title = names_in((reading.view.sheet.name for reading in with_picks), is_a_contestant)
    listed = [anchor.prompt for one in readings for block in one.blocks for anchor in block.block.anchors]
    named = pairings_of(listed)
    may_be_turned = any(
        other.pairing not in named
        for prompt in listed
        if isinstance(prompt, MatchPrompt)
        for other in prompt.other_meetings
    )
    for reading in with_picks:
        title = reading.view.sheet.name
        owner = reading.owner or (
            (name_in_sheet_title[title] or _as_a_name(title)) if is_a_sheet_each else file_owner
        )
        titled: dict[str, list[PickSeries]] = defaultdict(list)
        for block in reading.blocks:
            titled[block.block.title] += _unnamed(block.people)
        name_in_block_title = (
            names_in(titled, is_a_contestant) if _share_questions(list(titled.values())) else {}
        )
        is_alone = len({series.signature for series in reading.people}) == 1
        for block in reading.blocks:
            for series in block.people:
                is_surely_named = block.header.has_name_rows or series.column.is_chosen
                if is_alone and reading.owner and not is_surely_named:
                    series.signature = UNSIGNED  # A lone heading that is not understood is no name.
                name = (
                    (name_in_block_title[block.block.title] or block.block.title)
                    if name_in_block_title
                    else ""
                )
                _collect(series, name or owner, stamps, named if may_be_turned else None, collector)
            report_strays(block, reading, collector)


def _as_a_name(title: str) -> str:
    """`Tips` and `Round 2` name nobody, but `Winner` may."""
    said = heading(title)
    names_nobody = said.role in (Role.PICK, Role.OTHER) or any(map(str.isdigit, title))
    return "" if names_nobody else title


def _unnamed(people: Iterable[PickSeries]) -> list[PickSeries]:
    return [series for series in people if series.signature == UNSIGNED and not series.row_signatures]


def _share_questions(parts: Sequence[Sequence[PickSeries]]) -> bool:
    """Sheets that answer the same questions are different people's; one person's sheets each hold a part."""
    asked = [
        {
            item.key
            for series in part
            for anchor, text in series.texts.items()
            if isinstance(items := anchor.prompt.reading(text), tuple)
            for item in items
            if not item.is_implied
        }
        for part in parts
    ]
    return sum(map(len, asked)) > len(set().union(*asked))


def _drop_real_results(readings: Sequence[SheetReading], collector: Collector) -> list[PickSeries]:
    """Beside sheets of people's picks, a sheet of bare scores is the fixture list with the real ones."""
    everyone = [series for reading in readings for series in reading.people if series.texts]
    named = {series.signature.name for series in everyone if series.signature.name}
    has_picks = any(series.role == Role.PICK for series in everyone)
    dropped = []
    for reading in readings:
        sheet = reading.view.sheet
        role = heading(sheet.name).role
        is_named_here = any(series.signature.name or series.row_signatures for series in reading.people)
        is_a_list = role == Role.OTHER and has_picks and not collector.labels.section(sheet.name)
        may_hold_the_results = role == Role.RESULT or is_a_list or len(named) > 1
        if is_named_here or reading.owner or not may_hold_the_results:
            continue
        is_among_people = sum(heading(other.view.sheet.name).role == Role.PERSON for other in readings) > 1
        misnamed = (may_be_misnamed(series, sheet.name, collector.labels) for series in reading.people)
        if role == Role.RESULT and is_among_people and any(misnamed):
            continue
        for block in reading.blocks:
            bare = [
                series
                for series in block.people
                if series.role != Role.PICK and (series.has_matches or role == Role.RESULT)
            ]
            if bare:
                block.people = [series for series in block.people if series not in bare]
                block.passed_over.append((f"sheet {sheet.name}", REAL_RESULTS))
                dropped += bare
    return dropped


def _stamp_texts(readings: Sequence[SheetReading]) -> list[str]:
    return [
        signature.stamp
        for reading in readings
        for series in reading.people
        for signature in (series.signature, *series.row_signatures.values())
    ]


def _collect(
    series: PickSeries,
    owner: str,
    stamps: dict[str, datetime],
    named: set[Pairing] | None,
    collector: Collector,
) -> None:
    """`named` has the file's matches, if some of them are there without their return match."""
    view = series.block.view
    column = series.column
    by_signature: dict[Signature, dict[Anchor, str]] = defaultdict(dict)
    if series.row_signatures:
        for anchor, text in series.texts.items():
            by_signature[series.row_signatures[anchor]][anchor] = text
    elif series.texts:
        by_signature[series.signature] = series.texts
    for signature, texts in by_signature.items():
        is_unsigned = signature == UNSIGNED
        name = collector.owner(view.sheet, owner) if is_unsigned else signature.name or signature.address
        if is_unsigned and not name:
            continue
        author = Author(name, signature.address, stamps.get(signature.stamp))
        where = view.cell(next(iter(texts)).row, column.index, "")
        if submission := collector.submission(author, where):
            submission.is_unsigned = is_unsigned
            turned = _turned(series, texts, author, named, collector) if named else {}
            for anchor, text in texts.items():
                # A label's own fault is told at the label.
                index = anchor.columns[0] if isinstance(anchor.prompt, FaultyPrompt) else column.index
                prompt = turned.get(anchor.prompt, anchor.prompt)
                collector.add(submission, prompt, view.cell(anchor.row, index, text))


def _turned(
    series: PickSeries, texts: dict[Anchor, str], author: Author, named: set[Pairing], collector: Collector
) -> dict[Prompt, Prompt]:
    answer = {
        anchor.prompt: series.block.view.cell(anchor.row, series.column.index, text)
        for anchor, text in texts.items()
        if isinstance(anchor.prompt, MatchPrompt)
    }
    return turned_prompts(answer, author, named, collector)
