"""What a forecast rests on, in words: its model, the age of its data, and what it assumes."""

from datetime import date

from poolcast.files.wording import counted
from poolcast.forecast.forecast import Forecast
from poolcast.now import today
from poolcast.ratings.models import State

_STALE_DAYS = 90


def _data_age(last_match: date, day: date) -> str:
    days = (day - last_match).days
    return f"data to {last_match}" + (f" ({days} days old)" if days > 1 else "")


def ratings_basis(state: State, day: date) -> list[str]:
    """What ratings rest on, outside a tournament."""
    squads = [state.squads.title] if state.squads else []
    return [" · ".join([state.model, _data_age(state.last_match, day), *squads]), *state.notes]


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
    return _data_age(last_match, _today(forecast))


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
