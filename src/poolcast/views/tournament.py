"""Tables about a tournament and its forecast."""

from datetime import date

import numpy as np

from poolcast.contest.questions.group_order import ORDINALS
from poolcast.files.text import counted
from poolcast.files.values import score_text
from poolcast.forecast.chances import Chances, likeliest_opponents
from poolcast.forecast.forecast import Forecast
from poolcast.formats.actual import Actual
from poolcast.formats.structure import STAGE_TITLES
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


def data_age(last_match: date, today: date) -> str:
    days = (today - last_match).days
    return f"data to {last_match}" + (f" ({days} days old)" if days > 1 else "")


def _today(forecast: Forecast) -> date:
    """Once a tournament is under way, its own results keep the ratings fresh."""
    return min([forecast.settings.as_of or date.today(), *forecast.tournament.match_days])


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
    stale = (
        not forecast.settings.as_of and (_today(forecast) - forecast.eve_state.last_match).days > _STALE_DAYS
    )
    return [
        basis_sentence(forecast),
        *["'poolcast update' fetches newer results."] * stale,
        *assumptions(forecast),
    ]


def ratings_grid(ratings: dict[str, float], notes: list[str]) -> Grid:
    return Grid("Ratings", [TEAM, Column("rating", "Rating", "tenths")], list(ratings.items()), notes)


def _error_note(chances: Chances) -> list[str]:
    return [
        f"Sampling error: at most ±{100 * chances.error(0.5):.2f} percentage points (one standard error)."
    ]


def stages_grid(chances: Chances) -> Grid:
    stages = chances.stages()
    rows = [
        (team, *own, max(map(chances.error, own)))
        for team, own in zip(
            chances.tournament.teams, np.array(list(stages.values())).T.tolist(), strict=True
        )
    ]
    rows.sort(key=lambda row: row[-2:0:-1], reverse=True)
    columns = [TEAM, *(Column(stage, SHORT_TITLES[stage], "chance") for stage in stages), _ERROR]
    return Grid("Chance of reaching each stage", columns, rows, _error_note(chances))


def groups_grid(chances: Chances) -> Grid:
    tournament = chances.tournament
    size, onward = (
        max(map(len, tournament.groups.values()), default=0),
        chances.stages()[tournament.rounds[0]],
    )
    rows = []
    for group, members in tournament.groups.items():
        places = dict(zip(members, chances.group_places(group).tolist(), strict=True))
        for team in sorted(members, key=lambda team: np.dot(places[team], range(len(members)))):
            own = places[team]
            rows.append(
                (
                    group,
                    tournament.teams[team],
                    *own,
                    *[None] * (size - len(own)),
                    float(onward[team]),
                    max(map(chances.error, own)),
                )
            )
    by_place = (Column(f"position_{place + 1}", ORDINALS[place], "chance") for place in range(size))
    columns = [GROUP, TEAM, *by_place, Column("advance", "Goes on", "chance"), _ERROR]
    return Grid("Chance of each place in the group", columns, rows, _error_note(chances))


def orders_grid(chances: Chances, most: int | None = None) -> Grid:
    teams = chances.tournament.teams
    rows = [
        (group, ", ".join(teams[team] for team in order), chance, chances.error(chance))
        for group in chances.tournament.groups
        for order, chance in chances.group_orders(group)[:most]
    ]
    columns = [GROUP, Column("order", "Order"), Column("probability", "Chance", "chance"), _ERROR]
    return Grid("Chance of each whole order", columns, rows, _error_note(chances))


def _match_cells(actual: Actual, index: int) -> tuple[date | None, str, str, str]:
    match = actual.tournament.fixtures[index]
    return (
        match.date,
        f"Group {match.group}" if match.group else STAGE_TITLES[match.stage],
        *actual.names(index),
    )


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
    rows = []
    for group, members in tournament.groups.items():
        for position, team in enumerate(tables.order[members.start : members.stop, 0].tolist(), 1):
            played = sum(
                bool(tournament.fixtures[index].result)
                for (own, _), index in tournament.group_match_of.items()
                if own == team
            )
            record = (int(tables.record[name][team, 0]) for name in ("points", "goal_difference", "goals"))
            rows.append((group, position, tournament.teams[team], *record, played, team in level))
    counts = (("points", "Points"), ("gd", "Diff"), ("gf", "Goals"), ("played", "Played"))
    columns = [
        GROUP,
        Column("position", "#", "count"),
        TEAM,
        *(Column(*own, "count") for own in counts),
        Column("open", "Open tie", "flag"),
    ]
    order = ", ".join(name.replace("_", " ") for name in ("points", *tournament.tie_breaks))
    ties = [f"{actual.tie_text(tie)} Who was put ahead? Record it as a ruling." for tie in actual.open_ties]
    return Grid("Group tables", columns, rows, [f"Ranked by: {order}.", *ties])


def results_grid(actual: Actual) -> Grid:
    rows = [
        (*_match_cells(actual, index), str(match.result or ""))
        for index, match in enumerate(actual.tournament.fixtures)
    ]
    return Grid("Matches", [*MATCH_COLUMNS, Column("result", "Result")], rows)


def favourites_sentence(chances: Chances) -> str:
    leaders = stages_grid(chances).rows[:3]
    return "Favourites: " + ", ".join(f"{row[0]} {chance_text(row[-2])}" for row in leaders if row[-2])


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
    return Grid(f"{team}, rated {forecast.ratings()[team]:.0f}", columns, rows)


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
