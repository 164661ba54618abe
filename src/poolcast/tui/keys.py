"""The keys that apply now, for the help and the command palette."""

from typing import Any

from textual.binding import Binding
from textual.dom import DOMNode
from textual.screen import Screen

from poolcast.tui.dialogs import Dialog, TableNotice
from poolcast.views.grid import Column, Grid


def keys_explained(screen: Screen[Any]) -> list[tuple[DOMNode, Binding]]:
    """Poolcast's own bindings are those with a tooltip."""
    explained: dict[str, tuple[DOMNode, Binding]] = {}
    for node, binding, enabled, _ in screen.active_bindings.values():
        if enabled and binding.tooltip and binding.key != "ctrl+q":
            explained.setdefault(binding.action, (node, binding))
    return list(explained.values())


def help_dialog(title: str, screen: Screen[Any], terms: dict[str, str]) -> Dialog:
    """What the screen's words mean, and then its keys."""
    rows = [("What it means", term, meaning) for term, meaning in terms.items()]
    rows += [
        ("Keys", screen.app.get_key_display(binding), binding.tooltip)
        for _, binding in keys_explained(screen)
    ]
    columns = [Column("section", "Section", "section"), Column("term", " ", "strong"), Column("meaning", " ")]
    return TableNotice(title, Grid("", columns, rows))
