"""Reading a season as football-data.org's v4 API gives it."""

from datetime import datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from poolcast.files.text import tidy
from poolcast.files.values import Score
from poolcast.ratings.clubs.competitions import ClubCompetition
from poolcast.ratings.clubs.json_matches import checked_score, clubs_of, read_json_matches
from poolcast.ratings.clubs.listed import Listed, ListedStage, ListedStatus, Listing

_STAGES: dict[str, ListedStage] = {
    "REGULAR_SEASON": "league",
    "LEAGUE_STAGE": "league",
    "GROUP_STAGE": "group",
    "PLAYOFFS": "play_off",
    "LAST_32": "round_of_32",
    "LAST_16": "round_of_16",
    "QUARTER_FINALS": "quarter_final",
    "SEMI_FINALS": "semi_final",
    "FINAL": "final",
}
_STATUSES: dict[str, ListedStatus] = {
    "AWARDED": "awarded",
    "POSTPONED": "postponed",
    "CANCELLED": "cancelled",
    "SUSPENDED": "abandoned",
}
# In any other status, `fullTime` is the running score.
_OVER = ("FINISHED", "AWARDED")
# Such a match has a rough date, and no kick-off time yet.
_UNTIMED = "SCHEDULED"


def read_football_data(path: Path, competition: ClubCompetition) -> Listing:
    return read_json_matches(path, lambda entry: _match(entry, competition))


def _match(entry: dict[str, Any], competition: ClubCompetition) -> Listed | None:
    names = entry["homeTeam"].get("name"), entry["awayTeam"].get("name")
    stage = _STAGES.get(entry["stage"], "other")
    if competition.country and stage != "league":
        stage = "other"
    # A tie that is still to be drawn has no teams, and the qualifying rounds are not forecast.
    if not all(names) or (stage == "other" and not competition.country):
        return None
    listed_as = tidy(names[0]), tidy(names[1])
    moment = datetime.fromisoformat(entry["utcDate"]).astimezone(ZoneInfo(competition.time_zone))
    match = Listed(
        moment.date(),
        None if entry["status"] == _UNTIMED else moment,
        *clubs_of(listed_as, competition.country),
        listed_as,
        stage,
        int(entry["matchday"]) if stage in ("league", "group") else None,
        _STATUSES.get(entry["status"], ""),
    )
    return _with_scores(match, entry["score"]) if entry["status"] in _OVER else match


def _with_scores(match: Listed, score: dict[str, Any]) -> Listed:
    """`extraTime` and `penalties` count only their own goals, and `fullTime` is the sum of all."""
    full_time = _goals(score, "fullTime")
    if score.get("duration", "REGULAR") == "REGULAR" or not full_time:
        return match._replace(goals_90=full_time)
    penalties = _goals(score, "penalties") if score["duration"] == "PENALTY_SHOOTOUT" else (0, 0)
    if not penalties or (score["duration"] == "PENALTY_SHOOTOUT" and penalties[0] == penalties[1]):
        raise ValueError("its shoot-out has no winner")
    after_extra_time = _less(full_time, penalties)
    extra_time = _goals(score, "extraTime")
    goals_90 = _goals(score, "regularTime") or (extra_time and _less(after_extra_time, extra_time))
    if not goals_90 or (extra_time and _less(after_extra_time, extra_time) != goals_90):
        raise ValueError("its scores do not tell the score after 90 minutes")
    return match._replace(
        goals_90=goals_90, after_extra_time=after_extra_time, penalties=penalties if any(penalties) else None
    )


def _goals(score: dict[str, Any], period: str) -> Score | None:
    goals = score.get(period) or {}
    return None if goals.get("home") is None else checked_score([goals["home"], goals["away"]])


def _less(total: Score, part: Score) -> Score:
    return checked_score([total[0] - part[0], total[1] - part[1]])
