"""The keys that apply now, for the help and the command palette."""

from typing import Any

from textual.binding import Binding
from textual.content import Content
from textual.dom import DOMNode
from textual.screen import Screen


def keys_explained(screen: Screen[Any]) -> list[tuple[DOMNode, Binding]]:
    """Poolcast's own bindings are those with a tooltip."""
    explained: dict[str, tuple[DOMNode, Binding]] = {}
    for node, binding, enabled, _ in screen.active_bindings.values():
        if enabled and binding.tooltip and binding.key != "ctrl+q":
            explained.setdefault(binding.action, (node, binding))
    return list(explained.values())


def help_lines(screen: Screen[Any], terms: dict[str, str]) -> list[Content]:
    keys = [
        Content.assemble(
            (f"{screen.app.get_key_display(binding):>6}  ", "bold $text-accent"), binding.tooltip
        )
        for _, binding in keys_explained(screen)
    ]
    meanings = [Content.assemble((f"{term}. ", "bold"), meaning) for term, meaning in terms.items()]
    return [*meanings, Content(""), *keys]
