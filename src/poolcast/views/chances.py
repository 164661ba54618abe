"""Tables of each team's chances: of stages, places, points and whole orders."""

import numpy as np

from poolcast.arrays import Floats
from poolcast.files.wording import ordinal
from poolcast.forecast.chances import LARGEST_ORDERED_GROUP, Chances, likeliest_opponents
from poolcast.forecast.forecast import Forecast
from poolcast.formats.structure import TITLE
from poolcast.formats.team_reader import LEAGUE
from poolcast.views.grid import SHARE_BAR, CellKind, Column, Grid, chance_text
from poolcast.views.tournament import GROUP, SHORT_TITLES, TEAM

_ERROR = Column("sampling_error", "", "chance")
_RANGE = 0.1, 0.9
_PLAY_OFF = "play_off"
_FAVOURITES_NAMED = 3


def _error_notes(chances: Chances) -> list[str]:
    return [
        f"Sampling error: at most ±{100 * chances.error(0.5):.2f} percentage points (one standard error)."
    ]


def _chances_grid(
    title: str,
    chances: Chances,
    teams: list[int],
    facts: dict[Column, list[object]],
    figures: dict[Column, Floats],
) -> Grid:
    """A row for each of the teams. `facts` and `figures` are by team; a figure of NaN is left empty."""
    rows = []
    for team in teams:
        shown = [None if np.isnan(figure[team]) else float(figure[team]) for figure in figures.values()]
        error = max(map(chances.error, filter(None, shown)), default=0.0)
        rows.append((*(fact[team] for fact in facts.values()), *shown, error))
    return Grid(title, [*facts, *figures, _ERROR], rows, _error_notes(chances))


def _by_stage(chances: Chances) -> dict[Column, Floats]:
    return {Column(stage, SHORT_TITLES[stage], "chance"): reach for stage, reach in chances.stages().items()}


def _by_mean_place(chances: Chances) -> list[int]:
    """The teams of the tables, group by group."""
    mean_place = chances.places @ np.arange(chances.places.shape[1])
    groups = chances.tournament.groups.values()
    return [team for members in groups for team in sorted(members, key=mean_place.__getitem__)]


def stages_grid(chances: Chances) -> Grid:
    """The main forecast: a cup's stages or, where tables matter most, each team's points and places."""
    tournament = chances.tournament
    if LEAGUE in tournament.groups or not tournament.knockout:
        return _season_grid(chances)
    by_stage = _by_stage(chances)
    furthest_first = np.lexsort([-reach for reach in by_stage.values()]).tolist()
    return _chances_grid(
        "Chance of reaching each stage", chances, furthest_first, {TEAM: list(tournament.teams)}, by_stage
    )


def _season_grid(chances: Chances) -> Grid:
    tournament = chances.tournament
    assert tournament.table
    # Once only knockouts are left, the table's columns stay for programs, without titles for readers.
    table_is_open = not tournament.knockout or not all(
        tournament.fixtures[index].is_over for index in tournament.table_fixtures
    )

    def of_table(name: str, title: str, kind: CellKind) -> Column:
        return Column(name, title if table_is_open else "", kind)

    facts: dict[Column, list[object]] = {}
    if LEAGUE not in tournament.groups:
        facts[GROUP] = list(tournament.group_of.values())
    facts[TEAM] = list(tournament.teams)
    facts[of_table("expected_points", "At end", "tenths")] = chances.expected_points.tolist()
    first = chances.stages().get(TITLE, chances.places[:, 0])
    name = "first" if tournament.omits_knockouts else TITLE
    figures = {Column(name, "Champion" if tournament.has_champion else "First", "chance"): first}
    for column, reach in reversed(_by_stage(chances).items()):
        # The best teams skip a play-off, so "reaching" it would mislead.
        if column.name not in (TITLE, _PLAY_OFF):
            figures[column] = reach
    for zone in tournament.table.zones:
        figures[of_table(zone.id, zone.title, "chance")] = chances.in_zone(zone)
    teams = _by_mean_place(chances)
    if tournament.knockout:
        teams.sort(key=lambda team: [-figure[team] for figure in figures.values()])
    grid = _chances_grid("The rest of the season", chances, teams, facts, figures)
    low, high = (chances.points_at(quantile).tolist() for quantile in _RANGE)
    on_points = "At end: the points on average; 8 times in 10, between From and To."
    return Grid(
        grid.title,
        [*grid.columns, of_table("points_low", "From", "count"), of_table("points_high", "To", "count")],
        [(*row, low[team], high[team]) for row, team in zip(grid.rows, teams, strict=True)],
        [on_points, *grid.notes] if table_is_open else grid.notes,
    ).with_optional("points_low", "points_high")


def groups_grid(chances: Chances) -> Grid:
    tournament = chances.tournament
    sizes = np.array([len(tournament.groups[group]) for group in tournament.group_of.values()])
    figures = {
        Column(f"position_{place + 1}", ordinal(place + 1), "chance"): np.where(place < sizes, there, np.nan)
        for place, there in enumerate(chances.places.T)
    }
    if tournament.rounds:
        figures[Column("advance", "Goes on", "chance")] = chances.stages()[tournament.rounds[0]]
    facts: dict[Column, list[object]] = {
        GROUP: list(tournament.group_of.values()),
        TEAM: list(tournament.teams),
    }
    table = "table" if LEAGUE in tournament.groups else "group"
    return _chances_grid(
        f"Chance of each place in the {table}", chances, _by_mean_place(chances), facts, figures
    )


def _favourites(chances: Chances) -> dict[str, float]:
    """The teams that can still win the competition, the likeliest first."""
    titles, teams = chances.stages()[TITLE], chances.tournament.teams
    return {teams[team]: float(titles[team]) for team in np.argsort(-titles, kind="stable") if titles[team]}


def favourites_grid(chances: Chances) -> Grid:
    favourites = _favourites(chances)
    rows = [(team, chance, chance / max(favourites.values())) for team, chance in favourites.items()]
    return Grid("Who will be champion", [TEAM, Column(TITLE, "Chance", "chance"), SHARE_BAR], rows)


def places_grid(chances: Chances) -> Grid:
    """One row for each team and place."""
    tournament = chances.tournament
    rows = [
        (tournament.teams[team], place + 1, float(chances.places[team, place]))
        for team in _by_mean_place(chances)
        for place in range(len(tournament.groups[tournament.group_of[team]]))
    ]
    columns = [TEAM, Column("place", "Place", "count"), Column("probability", "Chance", "chance")]
    return Grid("Chance of each place", columns, rows, _error_notes(chances))


def orders_grid(chances: Chances, most: int | None = None) -> Grid:
    teams = chances.tournament.teams
    rows = [
        (group, ", ".join(teams[team] for team in order), chance, chances.error(chance))
        for group in chances.orders
        for order, chance in chances.group_orders(group)[:most]
    ]
    columns = [GROUP, Column("order", "Order"), Column("probability", "Chance", "chance"), _ERROR]
    notes = _error_notes(chances)
    if len(chances.orders) < len(chances.tournament.groups):
        notes = [f"Whole orders are counted for groups of up to {LARGEST_ORDERED_GROUP} teams.", *notes]
    return Grid("Chance of each whole order", columns, rows, notes)


def path_grid(forecast: Forecast, chances: Chances, team: str) -> Grid:
    number = chances.tournament.number_of[team]
    opponents = likeliest_opponents(forecast, number)
    rows = []
    for stage, reach in chances.stages().items():
        if stage == _PLAY_OFF and stage not in opponents and reach[number]:
            continue  # A bye.
        other, share = opponents.get(stage, (None, None))
        rows.append(
            (
                SHORT_TITLES[stage],
                float(reach[number]),
                other if other is None else chances.tournament.teams[other],
                share,
            )
        )
    columns = [
        Column("stage", "Stage"),
        Column("reach", "Chance", "chance"),
        Column("opponent", "Likely to meet"),
        Column("share", "If so", "chance"),
    ]
    title = f"{team}, rated {forecast.ratings()[team]:.0f}"
    if squad_points := forecast.squad_points():
        title += f" (squad {squad_points[team]:+.0f})"
    return Grid(title, columns, rows)


def favourites_sentence(chances: Chances) -> str:
    if not chances.tournament.has_champion:
        return ""
    named = list(_favourites(chances).items())[:_FAVOURITES_NAMED]
    return "Favourites: " + ", ".join(f"{team} {chance_text(chance)}" for team, chance in named)
