"""Reading a league's season from openfootball's football.json."""

import json
from datetime import date, datetime, time
from pathlib import Path
from typing import Any, get_args
from zoneinfo import ZoneInfo

from poolcast.files.errors import Fault, InputError
from poolcast.files.text import read_bytes, tidy
from poolcast.files.values import MAX_GOALS, Score
from poolcast.ratings.clubs.competitions import ClubCompetition
from poolcast.ratings.clubs.listed import Listed, Listing, Status, league_round, with_legs
from poolcast.teams.clubs import usual_name

_STATUSES: dict[str, Status] = {status: status for status in get_args(Status)} | {"canceled": "cancelled"}


def read_football_json(path: Path, competition: ClubCompetition) -> Listing:
    try:
        entries = list(json.loads(read_bytes(path))["matches"])
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise InputError("This is not a football.json file.", "Download it again.", path) from error
    zone = ZoneInfo(competition.time_zone)
    matches = []
    skipped = []
    for number, entry in enumerate(entries, 1):
        try:
            matches.append(_match(entry, competition.country, zone))
        except KeyError as error:
            skipped.append(Fault(f"Match {number} lacks {error}.", file=path))
        except (ValueError, TypeError, AttributeError) as error:
            skipped.append(Fault(f"Match {number} cannot be read: {error}.", file=path))
    return Listing(with_legs(matches), skipped)


def _match(entry: dict[str, Any], country: str | None, zone: ZoneInfo) -> Listed:
    day = date.fromisoformat(entry["date"])
    clock = entry.get("time")
    listed_as = tidy(entry["team1"]), tidy(entry["team2"])
    home, away = usual_name(listed_as[0], country), usual_name(listed_as[1], country)
    if not home or not away or home == away:
        raise ValueError("it needs two different teams")
    score = entry.get("score") or {}
    if isinstance(score, list):
        score = {"ft": score}
    stage, matchday = league_round(entry.get("round", ""))
    return Listed(
        day,
        datetime.combine(day, time.fromisoformat(clock.zfill(5)), zone) if clock else None,
        home,
        away,
        listed_as,
        stage,
        matchday,
        _STATUSES.get(entry.get("status", ""), ""),
        goals_90=_score(score.get("ft")),
        after_extra_time=_score(score.get("et")),
        penalties=_score(score.get("p")),
    )


def _score(goals: Any) -> Score | None:
    match goals:
        case None | []:
            return None
        case [int(home), int(away)] if 0 <= home <= MAX_GOALS and 0 <= away <= MAX_GOALS:
            return home, away
    raise ValueError(f"{str(goals)[:40]} is not a score")
