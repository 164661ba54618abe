"""Tables of one entry: its picks, and the other choices for one of them."""

from poolcast.actions.draft import Draft
from poolcast.contest.notation import Line
from poolcast.field.due import due_first
from poolcast.forecast.progress import Progress
from poolcast.optimiser.entry_summary import EntrySummary, PickValue, alternatives, choices
from poolcast.strategy.picker import Picker
from poolcast.views.grid import Column, Grid
from poolcast.views.lines import line_title, pick_text

_RUNNERS_UP, _ALTERNATIVES = 2, 12
_HIDDEN_PICK = (
    "This has closed, and Poolcast does not know your pick. To add picks that you know, yours or your rivals', "
    "press I and paste a table such as 'Name, Champion' above 'Ana, Spain'."
)


_PICK, _CHANCE = Column("pick", "Pick"), Column("chance", "Chance", "chance")
_EXPECTED, _OTHERS = Column("expected_points", "Points", "hundredths"), Column("runners_up", "Runners-up")


def _runners_up(picker: Picker, summary: EntrySummary, line: Line, value: PickValue) -> str:
    if not line.form_field.is_open or not value.can_earn:
        return ""
    others = alternatives(picker.reporting, summary.entry, line, _RUNNERS_UP + 1)
    texts = [
        f"{line.text_of(other.item)} {other.expected:.2f}" for other in others if other.item != line.item
    ]
    return ", ".join(texts[:_RUNNERS_UP])


def _reading_grid(picker: Picker, summary: EntrySummary) -> Grid:
    """For a person to read, with what is due first. A late entry shows what it has missed."""
    values = dict(summary.rows)
    lines = [line for line, _ in summary.rows]
    if picker.late:
        lines.sort(key=lambda line: not line.form_field.is_open)
    else:
        lines = due_first(picker.contest, summary.entry.picks, lines)
    rows, section = [], None
    for line in lines:
        value = values[line]
        heading = "" if line.form_field.section == section else line.form_field.section
        section = line.form_field.section
        words = ["" if line.title == section else line.title, value.note and f"({value.note})"]
        rows.append(
            (
                heading,
                " ".join(filter(None, words)),
                pick_text(picker, line),
                value.chance,
                value.expected if value.can_earn else None,
                _runners_up(picker, summary, line, value),
            )
        )
    columns = [Column("section", "Section"), Column("about", "About"), _PICK, _CHANCE, _EXPECTED, _OTHERS]
    return Grid("Entry", columns, rows)


def entry_grid(picker: Picker, summary: EntrySummary, form: str) -> Grid:
    """An entry file whose last column adds up to the expected score, or the fuller table for a person."""
    if form == "table":
        return _reading_grid(picker, summary)
    columns = [Column("contestant"), Column("question"), _PICK, _EXPECTED]
    picked = [(line, value) for line, value in summary.rows if line.item is not None]
    rows: list[tuple[object, ...]] = [
        (summary.entry.name, line.question, line.pick, value.expected) for line, value in picked
    ]
    if form != "json":
        return Grid("Entry", columns, rows)
    rows = [
        (*row, value.chance, _runners_up(picker, summary, line, value))
        for row, (line, value) in zip(rows, picked, strict=True)
    ]
    return Grid("Entry", [*columns, _CHANCE, _OTHERS], rows)


def choices_grid(draft: Draft, line: Line, progress: Progress) -> Grid:
    """A row's likeliest other picks, each with what it would do to the whole entry."""
    if line.item is None and not line.form_field.is_open and draft.picker.expectations.is_banked:
        return Grid(line_title(line), [], [], [_HIDDEN_PICK])
    rows: list[tuple[object, ...]] = []
    for other in choices(draft.picker.reporting, draft.summary.entry, line, _ALTERNATIVES):
        progress("Weighing", len(rows) / _ALTERNATIVES)
        gain = draft.gain(line, other.item) if other.item != line.item and other.chance is not None else None
        rows.append(
            (
                line.text_of(other.item),
                other.chance,
                gain,
                draft.picker.share_with(line._replace(item=other.item)),
            )
        )
    columns = [
        _PICK,
        _CHANCE,
        Column("gain", "Change", "cost" if draft.picker.contest.rules.lowest_wins else "change"),
        Column("rivals", "Rivals", "chance"),
    ]
    notes = ["Change: to your expected score, if you took that pick. Rivals: how many of them take it."]
    return Grid(line_title(line), columns, rows, notes if rows else ["Press Enter to type your answer."])
