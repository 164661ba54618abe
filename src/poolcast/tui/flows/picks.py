"""Asking for a pick, and for what to optimise."""

from poolcast.actions.draft import Draft
from poolcast.contest.notation import Line
from poolcast.optimiser.entry_summary import PickValue, choices
from poolcast.tui.menu import Choose, MenuItem
from poolcast.tui.open_pool import OpenPool
from poolcast.views.entry_form import can_be_exactly_right
from poolcast.views.grid import chance_text
from poolcast.views.lines import line_title


async def ask_pick(pool: OpenPool, draft: Draft, line: Line) -> Draft | None:
    others = choices(draft.picker.reporting, draft.summary.entry, line)
    pays = any(other.expected for other in others)
    has_chances = any(can_be_exactly_right(draft, line, other.item) for other in others[:1])

    def detail(other: PickValue) -> str:
        if other.chance is None:
            return ""
        chance = f"{chance_text(other.chance):>5} chance" if has_chances else ""
        return f"{chance}  {other.expected:6.2f} points" if pays else chance

    # Values come wrapped, since a dialog's None means cancelled and a pick may be 0.
    offers = [MenuItem(line.text_of(other.item), (other.item,), detail(other)) for other in others]

    def typed(text: str) -> MenuItem:
        item = draft.typed(line, text)
        return MenuItem(line.text_of(item), (item,))

    text = [f"Choose, or type {line.form_field.codec.hint}."]
    dialog = Choose(
        line_title(line), offers, text, lambda chosen: draft.changed(line, *chosen), typed, (line.item,)
    )
    changed: Draft | None = await pool.ask(dialog)
    return changed


async def ask_objective(pool: OpenPool, draft: Draft) -> str | None:
    offers = [
        MenuItem("Most points", "points", "the highest score on average"),
        MenuItem(
            "Best chance to win", "win", f"against {draft.picker.field.rivals} rivals; takes some seconds"
        ),
    ]
    if len(draft.picker.contest.rules.prizes) > 1:
        offers.append(MenuItem("Biggest prize", "prize", "on average, under the prize split"))
    text = ["Pinned picks stay. Escape stops a search and keeps its best so far."]
    objective: str | None = await pool.ask(Choose("Optimise for", offers, text))
    return objective
