"""What an import would do."""

from poolcast.actions.entries import Import
from poolcast.views.grid import Column, Grid

_SHAPES_TOLD = 10


def import_grid(found: Import) -> Grid:
    people = found.people()
    columns = [
        Column("contestant", "Contestant"),
        Column("picks", "Picks", "count"),
        Column("status", "In the pool"),
    ]
    shapes = found.read.shapes[:_SHAPES_TOLD] + ["…"] * (len(found.read.shapes) > _SHAPES_TOLD)
    breaches = [f"{name}: {breach}" for name, _, _, broken in people for breach in broken]
    return Grid(
        "What was understood", columns, [row[:3] for row in people], [*found.read.notes, *breaches, *shapes]
    )
