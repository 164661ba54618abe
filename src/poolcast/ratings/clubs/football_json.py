"""Reading a league's season from openfootball's football.json."""

from datetime import date, datetime, time
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from poolcast.files.text import tidy
from poolcast.files.values import Score
from poolcast.ratings.clubs.competitions import ClubCompetition
from poolcast.ratings.clubs.json_matches import checked_score, clubs_of, read_json_matches
from poolcast.ratings.clubs.listed import Listed, Listing, league_round, status_named


def read_football_json(path: Path, competition: ClubCompetition) -> Listing:
    zone = ZoneInfo(competition.time_zone)
    return read_json_matches(path, lambda entry: _match(entry, competition.country, zone))


def _match(entry: dict[str, Any], country: str | None, zone: ZoneInfo) -> Listed:
    day = date.fromisoformat(entry["date"])
    clock = entry.get("time")
    listed_as = tidy(entry["team1"]), tidy(entry["team2"])
    score = entry.get("score") or {}
    if isinstance(score, list):
        score = {"ft": score}
    return Listed(
        day,
        datetime.combine(day, time.fromisoformat(clock.zfill(5)), zone) if clock else None,
        *clubs_of(listed_as, country),
        listed_as,
        *league_round(entry.get("round", "")),
        status_named(entry.get("status")),
        goals_90=_score(score.get("ft")),
        after_extra_time=_score(score.get("et")),
        penalties=_score(score.get("p")),
    )


def _score(goals: Any) -> Score | None:
    return checked_score(goals) if goals else None
