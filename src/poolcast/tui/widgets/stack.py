"""Widgets one above the other, of which only those that fit are shown."""

from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.widget import Widget

_SHARE_OF_THE_FIRST = 0.75
_FEWEST_LINES = 6


def _height_wanted(widget: Widget, width: int) -> int:
    """The height that its style gives in lines, or else that of its contents."""
    styles = widget.styles
    if styles.height and styles.height.cells:
        return styles.height.cells
    width -= styles.gutter.width
    if not widget.children or (styles.height and styles.height.is_auto):
        return styles.gutter.height + widget.get_content_height(Size(width, 0), widget.app.size, width)
    parts = (_height_wanted(part, width) + part.styles.margin.height for part in widget.displayed_children)
    return styles.gutter.height + sum(parts)


def _least_height(widget: Widget) -> int:
    return (widget.styles.min_height and widget.styles.min_height.cells) or _FEWEST_LINES


class _Stacking(Layout):
    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        if not children:
            return []
        wanted = {child: _height_wanted(child, size.width) for child in children}
        first, *others = children
        heights = {first: min(wanted[first], int(_SHARE_OF_THE_FIRST * size.height))}

        def spare() -> int:
            return size.height - sum(heights.values())

        for child in others:
            if spare() >= min(wanted[child], _least_height(child)):
                heights[child] = min(wanted[child], spare())
        heights[first] = min(wanted[first], heights[first] + spare())
        heights[list(heights)[-1]] += spare()
        placements, top = [], 0
        for child, height in heights.items():
            placements.append(
                WidgetPlacement(Region(0, top, size.width, height), NULL_OFFSET, NULL_SPACING, child)
            )
            top += height
        return placements


class Stack(Widget):
    """The first child is always shown, the others in their order while there is room, and the last gets the rest.

    A child whose contents change asks for a new layout. A `layout` in the stylesheet replaces all this.
    """

    @property
    def layout(self) -> Layout:
        return self.styles.layout or _Stacking()
