"""The picks that are due in each of one owner's entries."""

from collections.abc import Iterator

from poolcast.contest.notation import ENTRY_COLUMNS, Line, Notation
from poolcast.field.expectations import Expectations
from poolcast.files.wording import counted
from poolcast.strategy.together import JointAdvice
from poolcast.views.grid import Column, Grid
from poolcast.views.prizes import has_several_prizes, prize_noun
from poolcast.views.reasons import field_notes


def _due_lines(advice: JointAdvice) -> Iterator[tuple[str, Line]]:
    notation, due = Notation(advice.field.contest), advice.due
    for entry in advice.entries:
        yield from (
            (entry.name, line) for line in notation.lines(entry) if line.form_field.key in due[entry.name]
        )


def entries_grid(advice: JointAdvice) -> Grid:
    """As an entry file."""
    rows = [(name, line.question, line.pick) for name, line in _due_lines(advice)]
    return Grid("Your entries", list(map(Column, ENTRY_COLUMNS)), rows)


def side_by_side_grid(advice: JointAdvice) -> Grid:
    notation, names = Notation(advice.field.contest), [entry.name for entry in advice.entries]
    picks: dict[tuple[str, str], dict[str, list[str]]] = {}
    for name, line in _due_lines(advice):
        about = line.form_field.section, notation.title(line.form_field, line.turned)
        picks.setdefault(about, {}).setdefault(name, []).append(line.pick)
    rows = [(*about, *(", ".join(held.get(name, ())) for name in names)) for about, held in picks.items()]
    columns = [
        Column("section", "Section", "section"),
        Column("about", "About"),
        *(Column(f"pick_{number}", name) for number, name in enumerate(names, 1)),
    ]
    return Grid("Your entries" if rows else "Nothing is due", columns, rows, list(sentences(advice)))


def sentences(advice: JointAdvice) -> Iterator[str]:
    field, chance = advice.field, advice.prospects.win_chance
    yield (
        f"Chance that one of your {len(advice.entries)} entries wins: {chance.mean:.1%} "
        f"±{100 * chance.error:.1f} against {counted(field.rivals, 'rival')}. "
        f"With the most points in each: {advice.baseline.win_chance.mean:.1%}."
    )
    if has_several_prizes(expectations := Expectations(field)):
        expected = field.contest.rules.prize_text(round(advice.prospects.prize.mean, 2))
        yield f"Expected {prize_noun(expectations)}s: {expected}."
    yield from field_notes(field)
