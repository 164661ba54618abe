"""Dates, times, numbers and scores as people type them."""

import math
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time
from functools import lru_cache
from pathlib import Path

from poolcast.files.errors import InputError

Score = tuple[int, int]
MAX_GOALS = 20

# A weekday may come first, in any language.
_DAY_AND_MONTH = re.compile(r"(?:[^\W\d]+[., ]+)?(\d{1,2})([./-])(\d{1,2})\2\d{2,4}\b")
_SCORE = re.compile(r"(0|[1-9]\d?)\s*[-:–—−‑x]\s*(0|[1-9]\d?)", re.IGNORECASE)
SCORE_IN_TEXT = re.compile(r"\d+\s*[-:–—]\s*\d+")
TIME = r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?:\.\d+)?(?:\s?[AaPp]\.?\s?[Mm]\b\.?)?"
# 20.45 is a time, but no part of 20.04.2027 is.
_TIME_IN_TEXT = re.compile(rf"(?<![\d.:])(?!\d+\.\d+\.){TIME}(?!\d)")
_PLACES = re.compile(r"(\d{1,3})(?:\s*[-–]\s*(\d{1,3}))?")
_SPREADSHEET_DATE = re.compile(
    r"\d+[./-]\d+[./-]\d+.*|\d+[./ -]+[^\W\d]{3,}.*|[^\W\d]{3,}[./ -]+\d+|\d+:\d\d(:\d\d)?( [AP]M)?"
    r"|[34]\d{4}|\d+/\d+|0\d-\d+|\d+-0\d"
)


def day_comes_first(dates: Iterable[str]) -> bool | None:
    """Whether a column is written 31/12/2022 or 12/31/2022; None where no date in it tells."""
    for text in dates:
        if found := _DAY_AND_MONTH.match(text):
            if int(found[1]) > 12 or found[2] == ".":
                return True
            if int(found[3]) > 12:
                return False
    return None


def parse_date(text: str, day_first: bool | None = None) -> date:
    with suppress(ValueError):
        return date.fromisoformat(text)
    from dateutil import parser

    found = _DAY_AND_MONTH.match(text)
    if found and day_first is None:
        day_first = day_comes_first([text])
        if day_first is None and int(found[1]) != int(found[3]):
            raise InputError(
                f"The date '{text}' could be day first or month first.", "Write it as YYYY-MM-DD."
            )
    plain = text[found.start(1) if found else 0 :][:60]
    with suppress(ValueError, OverflowError):
        # Two defaults agree only where the text gives the year, the month and the day.
        readings = {
            parser.parse(plain, default=default, dayfirst=bool(found and day_first), ignoretz=True).date()
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
        }
        if len(readings) == 1:
            return readings.pop()
    raise InputError(f"'{text}' is not a date.", "Write it as YYYY-MM-DD, such as 2022-11-20.")


def parse_time(text: str) -> time:
    """Such as 20:45, 20.45 or 8:45 pm."""
    if re.fullmatch(TIME, text):
        hour, minute, second = [*map(int, re.findall(r"\d+", text)), 0][:3]
        if half := re.search("[ap]", text.lower()):
            hour = hour % 12 + (12 if half[0] == "p" else 0)
        with suppress(ValueError, OverflowError):
            return time(hour, minute, second)
    raise InputError(f"'{text}' is not a time.", "Write it like 20:45.")


def find_time(text: str) -> re.Match[str] | None:
    """The first time of day in a text that may also hold a date."""
    return _TIME_IN_TEXT.search(text)


def parse_places(text: str) -> tuple[int, int]:
    """The first and the last of `1-4`, or of `16`."""
    if found := _PLACES.fullmatch(text):
        return int(found[1]), int(found[2] or found[1])
    raise InputError(f"'{text}' is not a range of places.", "Write it like 1-4, or 16.")


def day_in_name(path: Path) -> date | None:
    """The day in a name such as odds-2027-01-02.csv."""
    if found := re.search(r"\d{4}-\d\d-\d\d", path.stem):
        with suppress(ValueError):
            return date.fromisoformat(found[0])
    return None


def is_missing(text: str) -> bool:
    """Whether a cell is empty, or holds what tables put in the place of a figure."""
    return text.lower().strip("-–—?") in ("", "n/a", "#n/a", "na", "nan", "susp", "suspended")


def parse_number(text: str) -> float:
    """A number with a decimal point or comma; 25% is 0.25."""
    digits = text.strip().removesuffix("%").replace(",", ".").replace("−", "-")
    with suppress(ValueError):
        if math.isfinite(number := float(digits)):
            return number / 100 if text.strip().endswith("%") else number
    raise InputError(
        f"'{text}' is not a number." if text else "A number is missing.", "Write it in digits, such as 2.5."
    )


@lru_cache(maxsize=1024)
def parse_score(text: str) -> Score:
    if found := _SCORE.fullmatch(text.strip().lstrip("'=").strip('"')):
        score = int(found[1]), int(found[2])
        if max(score) > MAX_GOALS:
            raise InputError(f"{text} is over the limit of {MAX_GOALS} goals a side.", "Correct the score.")
        return score
    if _SPREADSHEET_DATE.fullmatch(text.strip()):
        raise InputError(
            f"'{text}' looks like a score that a spreadsheet turned into a date or time.",
            "Format the cell as text and type the score again.",
        )
    raise InputError(f"'{text}' is not a score.", "Write it like 2-1.")


def score_text(score: Score) -> str:
    return f"{score[0]}-{score[1]}"
