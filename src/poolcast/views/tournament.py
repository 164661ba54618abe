"""Tables about a tournament: its standings, its matches, and what its forecast rests on."""

from collections import Counter
from datetime import date

import numpy as np

from poolcast.arrays import Floats
from poolcast.files.text import counted
from poolcast.files.values import score_text
from poolcast.forecast.chances import Chances
from poolcast.forecast.forecast import Forecast
from poolcast.formats.actual import Actual
from poolcast.formats.structure import SEMI_FINAL, STAGE_TITLES, TITLE, Fixture, Tournament
from poolcast.formats.team_reader import LEAGUE
from poolcast.now import today
from poolcast.ratings.models import State, outcome_chances
from poolcast.views.grid import Column, Grid, chance_text

TEAM = Column("team", "Team")
GROUP = Column("group", "Group")
STAGE = Column("stage", "Stage")
MATCH_COLUMNS = (
    Column("date", "Date"),
    STAGE,
    Column("home", "Home"),
    Column("away", "Away"),
)
OUTCOME_COLUMNS = (
    Column("p_home", "1", "chance"),
    Column("p_draw", "X", "chance"),
    Column("p_away", "2", "chance"),
)
SHORT_TITLES = STAGE_TITLES | {"quarter_final": "Quarter", SEMI_FINAL: "Semi"}
_STALE_DAYS = 90
_GOALS_SHOWN = 6


def data_age(last_match: date, day: date) -> str:
    days = (day - last_match).days
    return f"data to {last_match}" + (f" ({days} days old)" if days > 1 else "")


def ratings_basis(state: State, day: date) -> list[str]:
    """What ratings rest on, outside a tournament."""
    squads = [state.squads.title] if state.squads else []
    return [" · ".join([state.model, data_age(state.last_match, day), *squads]), *state.notes]


def tournament_ratings_basis(forecast: Forecast) -> list[str]:
    state = forecast.state
    squads = [state.squads.title] if state.squads and not state.squads.is_users else []
    return [" · ".join([state.model, _data_used(forecast), *squads, *forecast.in_force()]), *state.notes]


def _today(forecast: Forecast) -> date:
    """Once a tournament is under way, its own results keep the ratings fresh."""
    return min([forecast.settings.as_of or today(), *forecast.tournament.match_days])


def _data_used(forecast: Forecast) -> str:
    last_match = forecast.eve_state.last_match
    if played := len(forecast.actual.played):
        return f"data to {last_match} + {counted(played, 'result')}"
    return data_age(last_match, _today(forecast))


def basis_sentence(forecast: Forecast, runs: int | None = None) -> str:
    settings = forecast.settings
    simulated = f"{runs or settings.runs:,} runs"
    return " · ".join([settings.model, simulated, _data_used(forecast), *forecast.in_force()])


def assumptions(forecast: Forecast) -> list[str]:
    tournament = forecast.tournament
    ties = map(forecast.actual.tie_text, forecast.actual.open_ties)
    return [
        *(
            f"Assumed: {tournament.teams[place]} is as strong as the weakest third of the field."
            for place, teams in tournament.open_places.items()
            if not teams
        ),
        *(f"Assumed: {sentence}" for sentence in forecast.tournament.assumed),
        *(f"{tie} Lots stand in until the ruling is recorded." for tie in ties),
    ]


def provenance(forecast: Forecast, runs: int | None = None) -> list[str]:
    """What a forecast rests on. `runs` is for figures that took fewer than the settings allow."""
    return [
        basis_sentence(forecast, runs),
        *_staleness(forecast),
        *forecast.state.notes,
        *assumptions(forecast),
    ]


def _staleness(forecast: Forecast) -> list[str]:
    if forecast.settings.as_of:
        return []
    said = []
    if overdue := forecast.actual.overdue(today()):
        matches = counted(len(overdue), "past match has", "past matches have")
        said.append(
            f"{matches} no result, from {min(overdue.values())} on. The forecast plays out what is missing."
        )
    source = forecast.tournament.source
    if source.is_bundled and (_today(forecast) - forecast.eve_state.last_match).days > _STALE_DAYS:
        said.append(f"'{source.update_command}' fetches newer results.")
    return said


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


def zone_title(tournament: Tournament, place: int) -> str:
    """What a place in the table leads to, if anything. Places count from 0."""
    zones = tournament.table.zones if tournament.table else ()
    return next((zone.title for zone in zones if place in zone.places), "")


def likeliest_score(chances: Floats) -> str:
    """From chances[home goals, away goals]."""
    return score_text(divmod(int(chances.argmax()), len(chances)))


def _match_cells(actual: Actual, index: int) -> tuple[date | None, str, str, str]:
    fixture = actual.tournament.fixtures[index]
    return fixture.date, stage_text(fixture), *actual.names(index)


def matches_grid(forecast: Forecast) -> Grid:
    rows = []
    for index in forecast.actual.coming:
        grid = forecast.match_grid(index)
        rows.append(
            (
                *_match_cells(forecast.actual, index),
                *outcome_chances(grid).tolist(),
                likeliest_score(grid),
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
            zone = [zone_title(tournament, place)] if zones else []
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


def results_grid(actual: Actual) -> Grid:
    rows = [
        (*_match_cells(actual, index), result_text(fixture))
        for index, fixture in enumerate(actual.tournament.fixtures)
    ]
    return Grid("Matches", [*MATCH_COLUMNS, Column("result", "Result")], rows)


def favourites_sentence(chances: Chances) -> str:
    if not chances.tournament.has_champion:
        return ""
    titles = chances.stages()[TITLE]
    leaders = [team for team in np.argsort(-titles, kind="stable")[:3] if titles[team]]
    return "Favourites: " + ", ".join(
        f"{chances.tournament.teams[team]} {chance_text(titles[team])}" for team in leaders
    )


def score_grid(forecast: Forecast, index: int) -> Grid:
    home, away = forecast.actual.names(index)
    chances = forecast.match_grid(index)[:_GOALS_SHOWN, :_GOALS_SHOWN]
    columns = [
        Column("goals", "Goals", "count"),
        *(Column(str(n), str(n), "chance") for n in range(_GOALS_SHOWN)),
    ]
    rows = [(goals, *row) for goals, row in enumerate(chances.tolist())]
    notes = [f"Goals of {home} down, and of {away} across."]
    return Grid(f"{home} v {away}", columns, rows, notes).with_optional(columns[-1].name)
