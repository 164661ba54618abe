"""The tables beside the overall one, such as each round's, and who won them."""

from collections.abc import Sequence

from poolcast.field.side_standings import SideStanding
from poolcast.field.standings import Standings
from poolcast.views.grid import Column, Grid
from poolcast.views.leaderboard import CONTESTANT, RANK, TOTAL
from poolcast.views.prizes import HIDDEN_ROUNDS, matter_notes


def side_table_grid(standings: Standings, standing: SideStanding) -> Grid:
    rows = sorted(zip(standing.ranks.tolist(), standings.names, standing.points.tolist(), strict=True))
    title = standing.table.title if standing.is_final else f"{standing.table.title}, so far"
    notes = [f"Prizes: {_prizes_text(standing)}."] if standing.prizes else []
    return Grid(title, [RANK, CONTESTANT, TOTAL], rows, notes)


def _prizes_text(standing: SideStanding) -> str:
    return ", ".join(f"{name} {standing.table.terms.prize_text(amount)}" for name, amount in standing.prizes)


def side_winners_grid(standings: Standings, found: Sequence[SideStanding]) -> Grid:
    rows = [
        (
            standing.table.name,
            standing.table.title,
            ", ".join(standing.winners),
            float(standing.points[standing.ranks.argmin()]),
            _prizes_text(standing),
            not standing.is_final,
        )
        for standing in found
    ]
    columns = [
        Column("table"),
        Column("title", "Round" if all(each.table.terms.per == "round" for each in found) else "Table"),
        Column("winners", "Won by"),
        TOTAL,
        Column("prizes", "Prizes"),
        Column("open", "Open", "flag"),
    ]
    why_none = (
        "It takes everyone's picks, and a result."
        if standings.expectations.knows_every_pick
        else HIDDEN_ROUNDS
    )
    return Grid("Winners by round", columns, rows, matter_notes(standings) if rows else [why_none])
