"""One table as it stands, with where each team may end."""

from poolcast.forecast.chances import Chances
from poolcast.formats.actual import Actual
from poolcast.views.grid import SHARE_BAR, Column, Grid
from poolcast.views.tournament import TEAM, table_grid, zone_title

_SMALLEST_CHANCE_LISTED = 0.001


def league_grid(actual: Actual, chances: Chances) -> Grid:
    table, tournament = table_grid(actual), actual.tournament
    standing = {column.name: column for column in table.columns}
    kept = [name for name in ("position", "team", "played", "gd", "points", "zone") if name in standing]
    rows = []
    for record in table.records():
        team = tournament.number_of[record["team"]]
        places = tuple(chances.places[team].tolist())
        rows.append((*(record[name] for name in kept), float(chances.expected_points[team]), places))
    columns = [
        *(standing[name] for name in kept),
        Column("expected_points", "Expected", "tenths"),
        Column("places", "Places", "places"),
    ]
    notes = ["On the right: the chance of ending in each place.", *table.notes]
    return Grid(table.title, columns, rows, notes).with_optional("gd", "zone")


def finish_grid(chances: Chances, team: str) -> Grid:
    """The places that one team may end in, under what they mean."""
    tournament = chances.tournament
    places = chances.places[tournament.number_of[team]].tolist()
    rows = [
        (place + 1, chance, chance / max(places), zone_title(tournament, place))
        for place, chance in enumerate(places)
        if chance >= _SMALLEST_CHANCE_LISTED
    ]
    columns = [
        Column("place", "Place", "count"),
        Column("chance", "Chance", "chance"),
        SHARE_BAR,
        Column("zone", "Means", "remark"),
    ]
    return Grid(f"Where {team} may end", columns, rows)


def team_in_row(grid: Grid, row: int) -> str | None:
    return grid.rows[row][grid.columns.index(TEAM)] if TEAM in grid.columns else None
