"""Reading entries from files and folders."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from poolcast.contest.contest import Contest
from poolcast.contest.notation import Notation
from poolcast.exchange.importing.collector import Collector
from poolcast.exchange.importing.labels import Labels
from poolcast.exchange.importing.shapes import SheetReader
from poolcast.files.errors import InputError
from poolcast.files.tables import TABLE_SUFFIXES, Sheet, read_sheets
from poolcast.files.text import fold, tidy
from poolcast.formats.actual import Actual


def _files_in(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on an overlong name)
            yield path
            continue
        # Names that start with ~ or . are a spreadsheet's lock files and the like.
        tables = sorted(
            own for own in path.iterdir() if own.suffix.lower() in TABLE_SUFFIXES and own.name[0] not in "~."
        )
        if not tables:
            raise InputError("This folder holds no CSV or xlsx file.", "Check the path.", path)
        yield from tables


def read_entries(contest: Contest, paths: Sequence[Path]) -> Collector:
    """Everything understood, with the faults still to be raised or mended."""
    labels, collector = (
        Labels(Notation(contest), Actual(contest.forecast.whole)),
        Collector(contest.context.roster),
    )
    for path in _files_in(paths):
        with collector.faults.at(path):
            sheets = [sheet for sheet in read_sheets(path) if sheet.rows]
            # A workbook with one sheet of picks is named after its owner; one with several has a sheet for each.
            by_sheet = len(sheets) > 1 and _share_questions(sheets, labels)
            shapes = [
                SheetReader(sheet, labels, collector, sheet.name if by_sheet else tidy(path.stem)).read()
                for sheet in sheets
            ]
            if not any(shapes):
                mend = (
                    "It needs the columns contestant, question and pick, or headings such as 'Spain v Japan'."
                )
                raise InputError("No picks were found in it.", mend, path, 1)
            collector.shapes += [f"{path.name}: {shape}" for shape in dict.fromkeys(shapes) if shape]
    if collector.passed_over:
        collector.notes.append(
            f"Not read, since the rulebook does not ask it: {', '.join(list(collector.passed_over)[:12])}."
        )
    spelt: dict[str, str] = {}
    for name in collector.entries:
        if (other := spelt.setdefault(fold(name) or name, name)) != name:
            collector.notes.append(f"'{other}' and '{name}' count as two people.")
    return collector


def _share_questions(sheets: Sequence[Sheet], labels: Labels) -> bool:
    """Sheets that ask the same things are different people's; one person's sheets each hold a part."""
    asked = []
    for sheet in sheets:
        trial = Collector(labels.roster)
        SheetReader(sheet, labels, trial, "anyone").read()
        asked += [key for picks in trial.entries.values() for key in picks]
        if len(set(asked)) < len(asked):
            return True
    return False
