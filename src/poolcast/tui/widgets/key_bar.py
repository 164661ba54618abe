"""The footer: this tab's keys, and then those that work everywhere. It takes a second line if it needs one."""

from textual.binding import Binding
from textual.content import Content
from textual.style import Style
from textual.widget import Widget

EVERYWHERE = Binding.Group("everywhere")
_GAP = Content("  ")


class KeyBar(Widget):
    ALLOW_SELECT = False

    def on_mount(self) -> None:
        self.auto_links = False
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh(layout=True))

    def _keys(self, group: Binding.Group | None) -> Content:
        """A binding that has several keys, or that is made several times, is shown once."""
        shown: dict[str, Binding] = {}
        for active in self.screen.active_bindings.values():
            if active.binding.show and active.binding.tooltip and active.binding.group is group:
                shown.setdefault(active.binding.action, active.binding)
        return _GAP.join(
            Content.assemble(
                (self.app.get_key_display(binding), "bold $text-accent"), f" {binding.description}"
            ).stylize(Style.from_meta({"@click": f"app.simulate_key({binding.key!r})"}))
            for binding in shown.values()
        )

    def render(self) -> Content:
        here, everywhere = self._keys(None), self._keys(EVERYWHERE)
        spare = self.screen.size.width - self.styles.padding.width - len(here) - len(everywhere)
        return Content.assemble(
            here, " " * spare if spare > _GAP.cell_length or not here else "\n", everywhere
        )
