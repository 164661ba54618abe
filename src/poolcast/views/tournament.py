"""Tables about a tournament and its forecast."""

from collections import Counter
from datetime import date

import numpy as np

from poolcast.arrays import Floats
from poolcast.files.text import counted
from poolcast.files.values import score_text
from poolcast.forecast.chances import LARGEST_ORDERED_GROUP, Chances, likeliest_opponents
from poolcast.forecast.forecast import Forecast
from poolcast.formats.actual import Actual
from poolcast.formats.structure import STAGE_TITLES, Fixture, Tournament
from poolcast.formats.team_reader import LEAGUE
from poolcast.now import today
from poolcast.ratings.models import outcome_chances
from poolcast.views.grid import Column, Grid, chance_text

TEAM, GROUP = Column("team", "Team"), Column("group", "Group")
MATCH_COLUMNS = (
    Column("date", "Date"),
    Column("stage", "Stage"),
    Column("home", "Home"),
    Column("away", "Away"),
)
OUTCOME_COLUMNS = (
    Column("p_home", "1", "chance"),
    Column("p_draw", "X", "chance"),
    Column("p_away", "2", "chance"),
)
_ERROR = Column("sampling_error", "", "chance")
SHORT_TITLES = STAGE_TITLES | {"quarter_final": "Quarter", "semi_final": "Semi"}
_STALE_DAYS = 90
_GOALS_SHOWN = 6
_RANGE = 0.1, 0.9


def data_age(last_match: date, day: date) -> str:
    days = (day - last_match).days
    return f"data to {last_match}" + (f" ({days} days old)" if days > 1 else "")


def _today(forecast: Forecast) -> date:
    """Once a tournament is under way, its own results keep the ratings fresh."""
    return min([forecast.settings.as_of or today(), *forecast.tournament.match_days])


def basis_sentence(forecast: Forecast) -> str:
    settings, age = forecast.settings, data_age(forecast.eve_state.last_match, _today(forecast))
    if played := len(forecast.actual.played):
        age += f" + {counted(played, 'result')}"
    return " · ".join([settings.model, f"{settings.runs:,} runs", age, *forecast.in_force()])


def assumptions(forecast: Forecast) -> list[str]:
    ties = map(forecast.actual.tie_text, forecast.actual.open_ties)
    return [
        *(f"Assumed: {sentence}" for sentence in forecast.tournament.assumed),
        *(f"{tie} Lots stand in until the ruling is recorded." for tie in ties),
    ]


def provenance(forecast: Forecast) -> list[str]:
    """What a forecast rests on."""
    age = (_today(forecast) - forecast.eve_state.last_match).days
    is_stale = not forecast.settings.as_of and age > _STALE_DAYS
    advice = ["'poolcast update' fetches newer results."] if is_stale else []
    return [basis_sentence(forecast), *advice, *forecast.state.notes, *assumptions(forecast)]


def ratings_grid(ratings: dict[str, float], squad_points: dict[str, float], notes: list[str]) -> Grid:
    columns = [TEAM, Column("rating", "Rating", "tenths")]
    if not squad_points:
        return Grid("Ratings", columns, list(ratings.items()), notes)
    rows = [(team, rating, squad_points[team]) for team, rating in ratings.items()]
    explained = [
        "Squad is the part of the rating that comes from the players' quality, not from results.",
        *notes,
    ]
    return Grid("Ratings", [*columns, Column("squad", "Squad", "tenths")], rows, explained)


def _error_note(chances: Chances) -> list[str]:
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
    return Grid(title, [*facts, *figures, _ERROR], rows, _error_note(chances))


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
    facts: dict[Column, list[object]] = (
        {} if LEAGUE in tournament.groups else {GROUP: list(tournament.group_of.values())}
    )
    facts[TEAM] = list(tournament.teams)
    facts[Column("expected_points", "Points", "tenths")] = chances.expected_points.tolist()
    title = chances.stages().get("winner", chances.places[:, 0])
    figures = {Column("winner", "Champion" if tournament.has_champion else "First", "chance"): title}
    # The best teams skip a play-off, so "reaching" it would mislead; the table's places say who gets that far.
    left_out = ("winner", "play_off")
    onward = {column: reach for column, reach in _by_stage(chances).items() if column.name not in left_out}
    figures |= dict(reversed(onward.items()))
    figures |= {
        Column(zone.id, zone.title, "chance"): chances.in_zone(zone) for zone in tournament.table.zones
    }
    teams = _by_mean_place(chances)
    if tournament.knockout:
        teams.sort(key=lambda team: [-figure[team] for figure in figures.values()])
    grid = _chances_grid("The rest of the season", chances, teams, facts, figures)
    low, high = (chances.points_at(quantile).tolist() for quantile in _RANGE)
    ranges = [
        Column("points_low", "From", "count", optional=1),
        Column("points_high", "To", "count", optional=1),
    ]
    return Grid(
        grid.title,
        [*grid.columns, *ranges],
        [(*row, low[team], high[team]) for row, team in zip(grid.rows, teams, strict=True)],
        [
            "Points are those expected in the final table. In 8 seasons of 10 they end between From and To.",
            *grid.notes,
        ],
    )


def _ordinal(number: int) -> str:
    suffix = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def groups_grid(chances: Chances) -> Grid:
    tournament = chances.tournament
    sizes = np.array([len(tournament.groups[group]) for group in tournament.group_of.values()])
    figures = {
        Column(f"position_{place + 1}", _ordinal(place + 1), "chance"): np.where(place < sizes, there, np.nan)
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


def places_grid(chances: Chances) -> Grid:
    """One row for each team and place."""
    tournament = chances.tournament
    rows = [
        (tournament.teams[team], place + 1, float(chances.places[team, place]))
        for team in _by_mean_place(chances)
        for place in range(len(tournament.groups[tournament.group_of[team]]))
    ]
    columns = [TEAM, Column("place", "Place", "count"), Column("probability", "Chance", "chance")]
    return Grid("Chance of each place", columns, rows, _error_note(chances))


def orders_grid(chances: Chances, most: int | None = None) -> Grid:
    teams = chances.tournament.teams
    rows = [
        (group, ", ".join(teams[team] for team in order), chance, chances.error(chance))
        for group in chances.orders
        for order, chance in chances.group_orders(group)[:most]
    ]
    columns = [GROUP, Column("order", "Order"), Column("probability", "Chance", "chance"), _ERROR]
    notes = _error_note(chances)
    if len(chances.orders) < len(chances.tournament.groups):
        notes = [f"Whole orders are counted for groups of up to {LARGEST_ORDERED_GROUP} teams.", *notes]
    return Grid("Chance of each whole order", columns, rows, notes)


def stage_text(fixture: Fixture) -> str:
    """Group A, Matchday 12, Final or Last 16, leg 2."""
    if fixture.in_table:
        return (
            f"Matchday {fixture.round.removeprefix('MD')}"
            if fixture.group == LEAGUE
            else f"Group {fixture.group}"
        )
    return f"{STAGE_TITLES[fixture.stage]}, leg {fixture.leg}" if fixture.leg else STAGE_TITLES[fixture.stage]


def result_text(fixture: Fixture) -> str:
    """Its result, what became of it, or both."""
    parts = [str(fixture.result or ""), "" if fixture.status == "scheduled" else fixture.status]
    return " ".join(filter(None, parts))


def _match_cells(actual: Actual, index: int) -> tuple[date | None, str, str, str]:
    fixture = actual.tournament.fixtures[index]
    return fixture.date, stage_text(fixture), *actual.names(index)


def matches_grid(forecast: Forecast) -> Grid:
    rows = []
    for index in forecast.actual.coming:
        grid = forecast.match_grid(index)
        home, away = divmod(int(grid.argmax()), len(grid))
        rows.append(
            (
                *_match_cells(forecast.actual, index),
                *outcome_chances(grid).tolist(),
                score_text((home, away)),
                float(grid.max()),
            )
        )
    columns = [
        *MATCH_COLUMNS,
        *OUTCOME_COLUMNS,
        Column("likeliest_score", "Score"),
        Column("p_score", "", "chance"),
    ]
    return Grid(
        "Coming matches, after 90 minutes",
        columns,
        rows,
        ["These come straight from the model, with no sampling error."],
    )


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
            zone = [next((zone.title for zone in zones if place in zone.places), "")] if zones else []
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
        *([Column("zone", "Places", "remark", optional=1)] if zones else []),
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


def results_grid(actual: Actual) -> Grid:
    rows = [
        (*_match_cells(actual, index), result_text(fixture))
        for index, fixture in enumerate(actual.tournament.fixtures)
    ]
    return Grid("Matches", [*MATCH_COLUMNS, Column("result", "Result")], rows)


def favourites_sentence(chances: Chances) -> str:
    if not chances.tournament.has_champion:
        return ""
    titles = chances.stages()["winner"]
    leaders = [team for team in np.argsort(-titles, kind="stable")[:3] if titles[team]]
    return "Favourites: " + ", ".join(
        f"{chances.tournament.teams[team]} {chance_text(titles[team])}" for team in leaders
    )


def path_grid(forecast: Forecast, chances: Chances, team: str) -> Grid:
    number = chances.tournament.number_of[team]
    opponents, rows = likeliest_opponents(forecast, number), []
    for stage, reach in chances.stages().items():
        other, share = opponents.get(stage, (None, None))
        rows.append(
            (
                STAGE_TITLES[stage],
                float(reach[number]),
                other if other is None else chances.tournament.teams[other],
                share,
            )
        )
    columns = [
        Column("stage", "Stage"),
        Column("reach", "Gets there", "chance"),
        Column("opponent", "Likeliest against"),
        Column("share", "If so", "chance"),
    ]
    title = f"{team}, rated {forecast.ratings()[team]:.0f}"
    if squad_points := forecast.squad_points():
        title += f" (squad {squad_points[team]:+.0f})"
    return Grid(title, columns, rows)


def score_grid(forecast: Forecast, index: int) -> Grid:
    (home, away), chances = (
        forecast.actual.names(index),
        forecast.match_grid(index)[:_GOALS_SHOWN, :_GOALS_SHOWN],
    )
    columns = [
        Column("goals", "Goals", "count"),
        *(Column(str(n), str(n), "chance") for n in range(_GOALS_SHOWN)),
    ]
    rows = [(goals, *row) for goals, row in enumerate(chances.tolist())]
    return Grid(f"{home} v {away}", columns, rows, [f"Goals of {home} down, and of {away} across."])
