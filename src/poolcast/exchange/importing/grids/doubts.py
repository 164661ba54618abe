"""The questions that are put to the user about a sheet's columns, each with the answers that settle it."""

from collections.abc import Sequence

from poolcast.exchange.importing.found import Doubt, Option, sheet_title
from poolcast.exchange.importing.grids.series import PickSeries
from poolcast.exchange.importing.layout import Layout
from poolcast.files.wording import in_words


def _columns_of(*several: PickSeries) -> list[str]:
    return list(dict.fromkeys(column.name.lasting for series in several for column in series.columns))


def _ignoring(series: PickSeries) -> Option:
    return Option("No: pass it over", Layout(ignore=_columns_of(series)))


def _where(series: PickSeries) -> str:
    return sheet_title(series.block.view.sheet)


def which_holds_the_picks(candidates: Sequence[PickSeries]) -> Doubt:
    options = []
    for series in candidates:
        kept = _columns_of(series)
        others = [name for name in _columns_of(*candidates) if name not in kept]
        options.append(Option(f"{series}, with {series.first_pick}", Layout(picks=kept, ignore=others)))
    listed = in_words(map(str, candidates))
    return Doubt(
        f"In {_where(candidates[0])}, {listed} could each hold the picks. Which does?", tuple(options)
    )


def is_it_a_person(series: PickSeries, why: str) -> Doubt:
    column = series.column.name.lasting
    options = [_ignoring(series)]
    if person := series.signature.name or series.column.name.heading:
        options.append(Option(f"Yes: those of {person}", Layout(people={column: person})))
    question = f"In {_where(series)}, {series} {why}. Does it hold somebody's picks?"
    return Doubt(question, tuple(options), asks_a_name=column)


def are_they_picks(series: PickSeries, empty: Sequence[PickSeries] = ()) -> Doubt:
    """About what was taken for the real results. `empty` are the columns that were taken for the picks."""
    question = (
        f"In {_where(series)}, only {series} is filled in ({series.first_pick}),"
        " and it may hold the real results. Does it hold picks?"
    )
    accepting = Layout(picks=_columns_of(series), ignore=_columns_of(*empty))
    return Doubt(question, (Option("Yes: they are picks", accepting), _ignoring(series)))
