"""Scoring someone else's forecast beside ours."""

from dataclasses import replace
from pathlib import Path

from poolcast.actions.stored_forecasts import others_claims
from poolcast.store.snapshot import Snapshot
from poolcast.tui.dialogs import AskPath
from poolcast.tui.flow import flow
from poolcast.tui.open_pool import OpenPool


@flow("f", "Compare a forecast", "Score someone else's forecast", tabs=("review",), everywhere=False)
async def compare_forecast(pool: OpenPool, snapshot: Snapshot) -> None:
    def added(path: Path) -> tuple[Path, ...]:
        paths = tuple(dict.fromkeys((*snapshot.options.forecasts, path)))
        others_claims(snapshot, paths)
        return paths

    text = [
        "A CSV or xlsx file with the columns home, away, p_home, p_draw, p_away;",
        "or team, stage, probability. Type its path, or drag it here.",
    ]
    if paths := await pool.ask(AskPath("Compare someone's forecast", text, added)):
        pool.reload(replace(pool.options, forecasts=paths))
        pool.notify(f"{paths[-1].name} is scored on the matches played so far.")
