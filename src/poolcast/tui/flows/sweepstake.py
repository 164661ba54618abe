"""Drawing a sweepstake's teams."""

from poolcast.actions.sweepstake import Draw, draw_teams, stored_draw
from poolcast.store.snapshot import Snapshot
from poolcast.tui.dialogs import Compose, Notice
from poolcast.tui.flow import A_POOL, Need, flow
from poolcast.tui.open_pool import OpenPool
from poolcast.views.sweepstake import draw_grid


def _in_a_sweepstake(snapshot: Snapshot) -> bool:
    return A_POOL.is_met(snapshot) and any(
        kind == "sweepstake" for kind, _ in snapshot.rulebook.questions.values()
    )


@flow(
    "W",
    "Draw",
    "Draw everyone's teams for the sweepstake, or show the draw",
    Need(_in_a_sweepstake, "Only a sweepstake's pool has a draw."),
    ("today", "entry"),
)
async def draw_sweepstake(pool: OpenPool, snapshot: Snapshot) -> None:
    def store(text: str) -> Draw:
        return draw_teams(snapshot, text.splitlines())

    names = snapshot.names or ([snapshot.me] if snapshot.plays else [])
    text = ["One name a line. Everyone who is in the pool already draws too."]
    if draw := stored_draw(snapshot) or await pool.ask(Compose("Who plays?", text, store, "\n".join(names))):
        pool.reload()
        grid = draw_grid(draw)
        lines = [f"{row['contestant']}: {row['teams']}" for row in grid.records()]
        await pool.ask(Notice(grid.title, [*lines, *grid.notes]))
