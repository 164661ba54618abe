"""Seasons of the club competitions: their names, and where their fixtures come from."""

import math
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from poolcast.files.errors import InputError
from poolcast.files.storage import bundled_names
from poolcast.formats.match_reader import zone_named
from poolcast.formats.source import COMPETITIONS, TOURNAMENTS, TournamentSource
from poolcast.formats.spec import MatchSpec
from poolcast.now import today
from poolcast.ratings.clubs.competitions import season_name, season_of
from poolcast.ratings.clubs.listed import Listed
from poolcast.ratings.clubs.seasons import read_season

SEASONS = TOURNAMENTS / "seasons"
_NAME = re.compile(r"(.+?)(?:-(\d{4})[-/](\d\d|\d{4}))?")
# A league plays a cancelled match again, unless its whole season is curtailed.
_STATUSES = {
    "awarded": "awarded",
    "postponed": "postponed",
    "abandoned": "abandoned",
    "cancelled": "abandoned",
}


class Season(NamedTuple):
    competition: str
    first_year: int

    @property
    def years(self) -> str:
        return season_name(self.first_year)

    @property
    def id(self) -> str:
        return f"{self.competition}-{self.years}"

    @property
    def rules(self) -> Path:
        return COMPETITIONS / f"{self.competition}.yaml"

    @property
    def bundled_file(self) -> Path | None:
        path = SEASONS / f"{self.id}.yaml"
        return path if path.is_file() else None


class SeasonLackingError(InputError):
    """Nothing at hand has the season's fixtures; a download may."""

    def __init__(self, season: Season, history: Path | None) -> None:
        if history:
            super().__init__(
                f"It has no fixtures of {season.id}.", "Check the folder and the years.", history
            )
        else:
            super().__init__(
                f"The fixtures of {season.id} are not downloaded.",
                f"Run 'poolcast update {season.id}', or give a fixture list as a file.",
            )
        self.season = season


def club_competitions() -> list[str]:
    return bundled_names(COMPETITIONS)


def bundled_seasons() -> list[str]:
    return bundled_names(SEASONS)


def season_named(name: str) -> Season | None:
    """`la-liga-2023-24`, or `la-liga` for the season now running. None for any other name."""
    found = _NAME.fullmatch("-".join(name.lower().split()))
    if not found or found[1] not in club_competitions():
        return None
    season = Season(found[1], int(found[2]) if found[2] else season_of(today()))
    if found[3] and found[3] not in (str(season.first_year + 1), season.years[-2:]):
        raise InputError(f"'{name}' is not a season.", f"Write it like {season.id}.")
    return season


def list_season(source: TournamentSource, season: Season, history: Path | None) -> None:
    """Give a source the season's matches: from the folder that the user names, the bundle, or the downloads."""
    if season.years < source.spec.first_season:
        raise InputError(
            f"Before {source.spec.first_season}, the {source.spec.competition} was played by other rules.",
            "Give its matches as a fixture list.",
        )
    bundled = season.bundled_file
    listed = read_season(season.competition, season.first_year, history) if history or not bundled else None
    if listed:
        lines = [(_line(match, source), None) for match in _without_repeats(listed)]
        source.list_matches(lines, season.id)
    elif bundled:
        source.merge(bundled)
    else:
        raise SeasonLackingError(season, history)


def _without_repeats(listed: Iterable[Listed]) -> list[Listed]:
    """By matchday, without domestic play-offs. Of a match that is listed again after a postponement, the last word."""
    latest: dict[tuple[str, str, str], Listed] = {}
    for match in sorted(listed, key=lambda match: (match.goals_90 is not None, match.day)):
        if match.stage != "other":
            latest[match.stage, match.home, match.away] = match
    return sorted(
        latest.values(),
        key=lambda match: (match.round or math.inf, match.day, str(match.kick_off), match.home),
    )


def _line(match: Listed, source: TournamentSource) -> MatchSpec:
    kick_off = match.kick_off and match.kick_off.astimezone(zone_named(source.spec.timezone))
    status = _STATUSES.get(match.status)
    score = None if status == "abandoned" else match.goals_90
    if (status == "awarded") != bool(score) and status in ("awarded", "postponed"):
        status = None
    return MatchSpec.model_construct(
        stage=None if match.stage == "league" else match.stage,  # type: ignore[arg-type]
        leg=match.leg or None,
        round=match.round,
        teams=f"{match.home} v {match.away}",
        date=kick_off.date() if kick_off else match.day,
        time=kick_off.time() if kick_off else None,
        status=status,  # type: ignore[arg-type]
        score=score,
        extra_time=match.after_extra_time,
        penalties=match.penalties,
    )
