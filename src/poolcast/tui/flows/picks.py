"""Asking for a pick, and for what to optimise."""

from typing import TYPE_CHECKING

from poolcast.actions.draft import Draft
from poolcast.contest.notation import Line
from poolcast.optimiser.entry_summary import choices
from poolcast.tui.dialogs import Choose, Offer
from poolcast.views.entry import line_title
from poolcast.views.grid import chance_text

if TYPE_CHECKING:
    from poolcast.tui.pool_screen import PoolScreen


async def ask_pick(desk: "PoolScreen", draft: Draft, line: Line) -> Draft | None:
    others = choices(draft.picker.reporting, draft.summary.entry, line)
    pays = any(own.expected for own in others)
    # Values come wrapped, since a dialog's None means cancelled and a pick may be 0.
    offers = [
        Offer(
            line.text_of(item),
            (item,),
            "" if chance is None else f"{chance_text(chance):>5}" + f"  {expected:6.2f} points" * pays,
        )
        for item, chance, expected, _ in others
    ]

    def typed(text: str) -> Offer:
        item = draft.typed(line, text)
        return Offer(line.text_of(item), (item,))

    text = [f"Choose, or type {line.form_field.codec.hint}."]
    dialog = Choose(
        line_title(line), offers, text, lambda own: draft.changed(line, own[0]), typed, (line.item,)
    )
    changed: Draft | None = await desk.app.push_screen_wait(dialog)
    return changed


async def ask_objective(desk: "PoolScreen", draft: Draft) -> str | None:
    offers = [
        Offer("Most points", "points", "the highest score on average"),
        Offer(
            "Best chance to win", "win", f"against {draft.picker.snapshot.rivals} rivals; takes some seconds"
        ),
        Offer("Biggest prize", "prize", "on average, under the prize split"),
    ]
    text = ["Pinned picks stay. Escape stops a search and keeps its best so far."]
    several_prizes = len(draft.picker.contest.rules.prizes) > 1
    objective: str | None = await desk.app.push_screen_wait(
        Choose("Optimise for", offers[: 2 + several_prizes], text)
    )
    return objective
