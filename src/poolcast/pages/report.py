"""One self-contained page about the pool, and a few lines for a group chat."""

import os
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from poolcast.actions.standings import Day, past_days
from poolcast.field.luck import Luck, expected_and_earned
from poolcast.field.standings import Standings
from poolcast.files.errors import InputError
from poolcast.files.storage import write_atomically
from poolcast.files.text import read_bytes
from poolcast.forecast.progress import Progress, silently
from poolcast.store.snapshot import Snapshot
from poolcast.views.grid import Column, Grid, chance_text
from poolcast.views.leaderboard import leaderboard_grid
from poolcast.views.plots import race_plots

_SIGNATURE = b"Made with Poolcast."
_IN_CHAT = 5


@dataclass(frozen=True)
class Report:
    title: str
    standings: Standings
    leaderboard: Grid
    days: list[Day]
    prizes: list[tuple[str, float]]
    luck: Grid | None

    @classmethod
    def of(cls, snapshot: Snapshot, progress: Progress = silently) -> "Report":
        standings = Standings(snapshot.field)
        outlook, days = standings.outlook(progress), list(past_days(snapshot, progress))
        prizes, luck = [], None
        if standings.contest.tournament.finished:
            prizes = standings.prizes()
            luck = _luck(standings, expected_and_earned(standings.field, progress))
        return cls(snapshot.title, standings, leaderboard_grid(standings, outlook), days, prizes, luck)

    @property
    def heading(self) -> str:
        tournament = self.standings.contest.tournament
        played = sum(bool(match.result) for match in tournament.fixtures)
        state = (
            "final table" if tournament.finished else f"after {played} of {len(tournament.fixtures)} matches"
        )
        return f"{tournament.name}, {state}"

    def chat_text(self) -> str:
        finished = self.standings.contest.tournament.finished
        lines = [f"{self.title}: {self.heading}"]
        for rank, name, points, _, win_chance, *_ in self.leaderboard.rows[:_IN_CHAT]:
            lines.append(
                f"{rank}. {name} {points:g}" + f" ({chance_text(win_chance)} to win)" * (not finished)
            )
        if len(self.standings.contest.rules.prizes) > 1 and self.prizes:
            lines.append(
                "Prizes: "
                + ", ".join(
                    f"{name} {self.standings.contest.rules.prize_text(prize)}" for name, prize in self.prizes
                )
            )
        if self.luck:
            lines.append(f"Luckiest: {self.luck.rows[0][0]}. Unluckiest: {self.luck.rows[-1][0]}.")
        return "\n".join([*lines, *self.leaderboard.notes]) + "\n"

    def html(self) -> str:
        from jinja2 import Environment, StrictUndefined

        template = files("poolcast.pages").joinpath("templates/report.html").read_text(encoding="utf-8")
        finished = self.standings.contest.tournament.finished
        hidden = ("expected_points", "win_chance", "prize_chance", "out") if finished else ()
        return (
            Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
            .from_string(template)
            .render(
                report=self,
                title=self.title,
                board=self.leaderboard.readable(hidden),
                charts=race_plots(self.standings, self.days),
            )
        )


def _luck(standings: Standings, lucks: list[Luck]) -> Grid:
    rows = [
        (name, luck.earned, luck.expected, standings.contest.sign * (luck.earned - luck.expected))
        for name, luck in zip(standings.names, lucks, strict=True)
    ]
    columns = [
        Column("contestant", "Contestant"),
        Column("points", "Points", "points"),
        Column("expected", "Expected", "tenths"),
        Column("luck", "Luck", "tenths"),
    ]
    notes = ["Luck is the points scored against what the picks could expect when they were made."]
    return Grid("Luck", columns, sorted(rows, key=lambda row: -row[3]), notes)


def write_report(
    snapshot: Snapshot, path: Path | None = None, progress: Progress = silently
) -> tuple[Path, str]:
    """Gives where the page went, and the text for a chat. Only an earlier report is ever replaced."""
    if snapshot.what_if:
        raise InputError("A report shows only real results.", "Leave the what-if first: press Escape.")
    path = path or (snapshot.folder.path if snapshot.folder else Path()) / "report.html"
    if os.path.lexists(path) and _SIGNATURE not in read_bytes(path):
        raise InputError("This file exists, and is not a Poolcast report.", "Choose another name.", path)
    report = Report.of(snapshot, progress)
    write_atomically(path, report.html())
    return path, report.chat_text()
