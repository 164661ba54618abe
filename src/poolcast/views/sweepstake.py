"""Who drew which teams."""

from poolcast.actions.sweepstake import Draw
from poolcast.contest.contest import Contest
from poolcast.contest.picks import Entry
from poolcast.contest.questions.sweepstake import DRAWN
from poolcast.views.grid import Column, Grid


def drawn_text(contest: Contest, entry: Entry) -> str:
    return ", ".join(map(contest.context.team_text, DRAWN.pick_in(entry.picks) or ()))


def draw_grid(draw: Draw) -> Grid:
    rows = [(name, ", ".join(teams)) for name, teams in draw.teams.items()]
    note = f"Drawn with the seed {draw.seed}. The same seed, people and ratings give the same draw."
    return Grid(
        "The draw",
        [Column("contestant", "Contestant"), Column("teams", "Teams")],
        rows,
        [note] if draw.seed else [],
    )
