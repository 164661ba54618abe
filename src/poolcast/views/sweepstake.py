"""Who drew which teams."""

from poolcast.actions.sweepstake import Draw
from poolcast.views.grid import Column, Grid


def draw_grid(draw: Draw) -> Grid:
    rows = [(name, ", ".join(teams)) for name, teams in draw.teams.items()]
    note = f"Drawn with the seed {draw.seed}. The same seed, people and ratings give the same draw."
    return Grid("The draw", [Column("contestant", "Contestant"), Column("teams", "Teams")], rows, [note])
