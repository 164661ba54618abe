"""Tables, notes and progress on the terminal. Users' text is never read as markup."""

import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from poolcast.cli.parameters import Format
from poolcast.files.errors import InputError
from poolcast.files.tables import csv_text
from poolcast.files.text import printable
from poolcast.forecast.progress import Progress, silently
from poolcast.views.grid import Grid

_PIPE_WIDTH = 500


def tell(lines: Iterable[str]) -> None:
    """Remarks go to standard error, so that a pipe gets only the result."""
    for line in lines:
        print(printable(line), file=sys.stderr)


def say(lines: Iterable[str]) -> None:
    for line in lines:
        print(printable(line))


def print_json(content: Any) -> None:
    print(json.dumps(content, ensure_ascii=False, indent=1))


def show(grid: Grid, output_format: Format, more_notes: Iterable[str] = ()) -> None:
    if output_format == Format.json:
        print_json(grid.records())
    elif output_format == Format.csv:
        sys.stdout.write(
            csv_text([column.name for column in grid.columns], (list(row.values()) for row in grid.records()))
        )
    else:
        _print_table(grid.readable(), grid.headings())
        say([*grid.notes, *more_notes])


def _print_table(grid: Grid, headings: dict[int, str]) -> None:
    from rich.cells import cell_len
    from rich.console import Console
    from rich.text import Text

    console = Console(
        width=None if sys.stdout.isatty() else _PIPE_WIDTH, highlight=False, markup=False, emoji=False
    )
    cells = [
        [printable(column.show(value)) for column, value in zip(grid.columns, row, strict=True)]
        for row in grid.rows
    ]
    titles = [column.title for column in grid.columns]
    widths = [max(map(cell_len, column)) for column in zip(titles, *cells, strict=True)]

    def line(row: list[str]) -> Text:
        padded = (
            column.padded(cell, width - cell_len(cell))
            for cell, width, column in zip(row, widths, grid.columns, strict=True)
        )
        text = Text("  ".join(padded).rstrip())
        text.truncate(console.width, overflow="ellipsis")
        return text

    console.print(Text(printable(grid.title), "bold"))
    if cells:
        console.print(line(titles), style="underline")
    for number, row in enumerate(cells):
        if number in headings:
            console.print(Text(printable(headings[number]), "italic"))
        print(line(row).plain)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Shown only on a terminal, and gone when the work ends. Ctrl+C stops the work."""
    if not sys.stderr.isatty():
        yield silently
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.SpinnerColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
    )
    with progress.Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task("Working", total=1)
        yield lambda doing, share: bar.update(task, description=doing, completed=min(share, 0.99))


def refuse_to_overwrite(path: Path | None, force: bool = False) -> None:
    if path and not force and os.path.lexists(path):
        raise InputError("This file already exists.", "Choose another name, or delete it first.", path)
