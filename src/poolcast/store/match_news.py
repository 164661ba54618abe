"""What became of a match, as it is typed and stored: a result, a status, or a new date."""

import re
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, tzinfo
from typing import Literal

from poolcast.files.errors import InputError
from poolcast.files.text import fold
from poolcast.files.values import SCORE_IN_TEXT, parse_date, parse_score, score_text
from poolcast.formats.structure import Fixture, Result

_EXTRA_TIME = {"aet", "a e t", "et", "extra time"}
_PENALTIES = {"p", "pen", "pens", "penalties", "pso"}
_AWARDED = re.compile(r"[\s,(]*\b(?:awarded|walkover|forfeit|w/o)\b[\s,)]*", re.IGNORECASE)
_MOVED = re.compile(r"(?:moved|postponed|rescheduled)\s+(?:to\s+|until\s+)?(\S.*)", re.IGNORECASE)
_TIME = re.compile(r"[ T](\d{1,2}):(\d\d)(?::00)?\s*(Z|[+-]\d\d:?\d\d)?$")
_PERHAPS_AET = ", perhaps aet"
_RESULT_FORMS = "Write it like 2-1, or 1-1 2-1 aet, or 1-1 4-3 pens"

Interruption = Literal["postponed", "abandoned", "void"]
_STATUS_WORDS: dict[str, Interruption] = {
    "postponed": "postponed",
    "p p": "postponed",
    "abandoned": "abandoned",
    "suspended": "abandoned",
    "void": "void",
    "cancelled": "void",
    "canceled": "void",
    "annulled": "void",
}


@dataclass(frozen=True)
class Scored:
    result: Result
    awarded: bool = False

    def turned(self) -> "Scored":
        return replace(self, result=self.result.reversed())

    def __str__(self) -> str:
        if self.result.may_have_gone_on:
            return f"{score_text(self.result.goals)}{_PERHAPS_AET}"
        return f"{self.result} awarded" if self.awarded else str(self.result)


@dataclass(frozen=True)
class Moved:
    day: date
    kick_off: datetime | None = None

    def __str__(self) -> str:
        return f"moved to {self.kick_off.isoformat(' ', 'minutes') if self.kick_off else self.day}"


News = Scored | Moved | Interruption


def parse_status(text: str) -> Interruption | None:
    return _STATUS_WORDS.get(fold(text))


def is_about_schedule(text: str) -> bool:
    """Whether it leaves the match still to be played."""
    return parse_status(text) in ("postponed", "abandoned") or bool(_MOVED.fullmatch(text))


def parse_news(text: str, fixture: Fixture, day: date | None, zone: tzinfo = UTC) -> News:
    """`fixture` only says whether there is extra time. A time without a zone is in `zone`."""
    if status := parse_status(text):
        return status
    if moved := _MOVED.fullmatch(text):
        return _parse_move(moved[1], zone)
    score, awards = _AWARDED.subn("", text)
    return Scored(_parse_result(score, fixture, day), awarded=bool(awards))


def _parse_move(text: str, zone: tzinfo) -> Moved:
    if not (time := _TIME.search(text)):
        return Moved(parse_date(text))
    day = parse_date(text[: time.start()])
    try:
        kick_off = datetime.fromisoformat(f"{day} {time[1]:0>2}:{time[2]}{time[3] or ''}")
    except ValueError as error:
        raise InputError(f"'{text}' is not a time.", "Write it like 2027-02-01 20:00.") from error
    return Moved(day, kick_off if kick_off.tzinfo else kick_off.replace(tzinfo=zone))


def _parse_result(text: str, fixture: Fixture, day: date | None) -> Result:
    """`2-1`, `1-1 2-1 aet`, `1-1 4-3 pens` or `1-1 2-2 4-3`: after 90 minutes first.

    `2-1 aet` leaves that open, and has to be `levelled`. `2-1, perhaps aet` does not even tell of extra time.
    """
    if text.endswith(_PERHAPS_AET):
        return Result(parse_score(text.removesuffix(_PERHAPS_AET)), day=day, goals_90_known=False)
    if winner_only := re.search(r",?\s*(won|lost) on pens$", text):
        stand_in = "1-0" if winner_only[1] == "won" else "0-1"
        result = _parse_result(f"{text[: winner_only.start()]}, {stand_in} pens", fixture, day)
        return replace(result, penalties_counted=False)
    scores = [parse_score(found) for found in SCORE_IN_TEXT.findall(text)]
    lead, *words = map(fold, SCORE_IN_TEXT.split(text))
    if not 1 <= len(scores) <= 3 or lead or not set(words) <= {"", *_EXTRA_TIME, *_PENALTIES}:
        if any(map(str.isdecimal, text)):
            parse_score(text)
        raise InputError(f"'{text}' is not a result.", f"{_RESULT_FORMS}; or postponed, abandoned or void.")
    if words[0] in _EXTRA_TIME and set(words[1:]) <= _PENALTIES and len(scores) < 3:
        at_120, *shoot_out = scores
        return Result(at_120, at_120, next(iter(shoot_out), None), day, goals_90_known=False)
    if words[0]:
        raise InputError("The score after 90 minutes comes first.", f"{_RESULT_FORMS}.")
    match scores:
        case [at_90, at_120, penalties]:
            return Result(at_90, at_120, penalties, day)
        case [at_90, at_120] if words[1] in _EXTRA_TIME:
            return Result(at_90, at_120, day=day)
        case [_, _] if not words[1] and fixture.extra_time:
            raise InputError(
                "Is the second score after extra time, or penalties?", "Put aet or pens after it."
            )
        case [at_90, penalties]:
            return Result(at_90, at_90 if fixture.extra_time else None, penalties, day)
    return Result(scores[0], day=day)


def disagree(first: Result, second: Result, counts_90: bool = False) -> bool:
    """As far as both tell. Unless the rulebook `counts_90` minutes, a plain score may be that after extra time."""
    both_tell = all(result.goals_90_known and (counts_90 or result.goals_120) for result in (first, second))
    if both_tell and first.goals_90 != second.goals_90:
        return True
    if first.goals != second.goals or bool(first.penalties) != bool(second.penalties):
        return True
    if first.penalties and second.penalties:
        if first.penalties_counted and second.penalties_counted:
            return first.penalties != second.penalties
        return (first.penalties[0] > first.penalties[1]) != (second.penalties[0] > second.penalties[1])
    return False
