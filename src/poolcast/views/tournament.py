"""Tables of a tournament's teams and matches."""

from datetime import date

from poolcast.arrays import Floats
from poolcast.files.values import score_text
from poolcast.forecast.forecast import Forecast
from poolcast.formats.actual import Actual
from poolcast.formats.structure import SEMI_FINAL, STAGE_TITLES, Fixture
from poolcast.formats.team_reader import LEAGUE
from poolcast.ratings.models import outcome_chances
from poolcast.views.grid import Column, Grid

TEAM = Column("team", "Team")
GROUP = Column("group", "Group")
STAGE = Column("stage", "Stage")
_MATCH_COLUMNS = (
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
_GOALS_SHOWN = 6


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


def _stage_text(fixture: Fixture) -> str:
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


def match_outcomes(forecast: Forecast, fixture: int) -> tuple[float, ...]:
    """The chances of 1, X and 2."""
    return tuple(outcome_chances(forecast.match_grid(fixture)).tolist())


def forecast_cells(scores: Floats) -> tuple[object, ...]:
    """From scores[home goals, away goals]: the chances of 1, X and 2, the likeliest score, and its chance."""
    likeliest = score_text(divmod(int(scores.argmax()), len(scores)))
    return *outcome_chances(scores).tolist(), likeliest, float(scores.max())


def _match_cells(actual: Actual, index: int) -> tuple[date | None, str, str, str]:
    fixture = actual.tournament.fixtures[index]
    return fixture.date, _stage_text(fixture), *actual.names(index)


def matches_grid(forecast: Forecast) -> Grid:
    rows = [
        (*_match_cells(forecast.actual, index), *forecast_cells(forecast.match_grid(index)))
        for index in forecast.actual.coming
    ]
    columns = [
        *_MATCH_COLUMNS,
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


def results_grid(actual: Actual) -> Grid:
    rows = [
        (*_match_cells(actual, index), result_text(fixture))
        for index, fixture in enumerate(actual.tournament.fixtures)
    ]
    return Grid("Matches", [*_MATCH_COLUMNS, Column("result", "Result")], rows)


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
