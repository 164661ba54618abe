"""The tables of a league or of groups as they stand, and where each team may end."""

from collections import Counter

from poolcast.files.wording import counted
from poolcast.forecast.chances import Chances
from poolcast.formats.actual import Actual
from poolcast.formats.structure import Tournament
from poolcast.formats.team_reader import LEAGUE
from poolcast.views.grid import SHARE_BAR, Column, Grid
from poolcast.views.tournament import GROUP, TEAM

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
        (place + 1, chance, chance / max(places), _zone_title(tournament, place))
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


def _zone_title(tournament: Tournament, place: int) -> str:
    """What a place in the table leads to, if anything. Places count from 0."""
    zones = tournament.table.zones if tournament.table else ()
    return next((zone.title for zone in zones if place in zone.places), "")


def _meaning_for(tournament: Tournament, team: int, place: int) -> str:
    """A recorded answer such as `relegated` outranks the places, since a play-off may have decided it."""
    title = _zone_title(tournament, place)
    for zone in tournament.table.zones if tournament.table else ():
        answer = tournament.answers.get(zone.title.lower())
        if answer and len(answer.right) >= len(zone.places):
            if tournament.teams[team] in map(tournament.roster.find, answer.right):
                return zone.title
            title = "" if title == zone.title else title
    return title


def table_grid(actual: Actual) -> Grid:
    tournament, tables = actual.tournament, actual.tables
    level = {team for tie in actual.open_ties for team in tie}
    played = Counter(
        slot.index
        for fixture in tournament.fixtures
        if fixture.in_table and fixture.result
        for slot in fixture.sides
    )
    zones = tournament.table.zones if tournament.table else ()
    rows = []
    for group, members in tournament.groups.items():
        for place, team in enumerate(tables.order[members, 0].tolist()):
            record = (int(tables.record[name][team, 0]) for name in ("points", "goal_difference", "goals"))
            zone = [_meaning_for(tournament, team, place)] if zones else []
            rows.append(
                (group, place + 1, tournament.teams[team], *record, played[team], team in level, *zone)
            )
    is_one_table = LEAGUE in tournament.groups
    columns = [
        Column("group") if is_one_table else GROUP,
        Column("position", "#", "count"),
        TEAM,
        Column("points", "Points", "count"),
        Column("gd", "Diff", "count"),
        Column("gf", "Goals", "count"),
        Column("played", "Played", "count"),
        Column("open", "Open tie", "flag"),
        *([Column("zone", "Means", "remark", optional=1)] if zones else []),
    ]
    ties = [f"{actual.tie_text(tie)} Who was put ahead? Record it as a ruling." for tie in actual.open_ties]
    title = tournament.name if is_one_table else "Group tables"
    return Grid(title, columns, rows, [_ranked_by(tournament), *_deductions(tournament), *ties])


def _ranked_by(tournament: Tournament) -> str:
    criteria = tournament.tie_breaks
    names = criteria if "points_per_match" in criteria[:1] else ("points", *criteria)
    return f"Ranked by: {', '.join(name.replace('_', ' ') for name in names)}."


def _deductions(tournament: Tournament) -> list[str]:
    taken: Counter[int] = Counter()
    for deduction in tournament.deductions:
        taken[deduction.team] += deduction.points
    return [
        f"{tournament.teams[team]}: {counted(points, 'point')} taken off."
        for team, points in taken.items()
        if points
    ]
