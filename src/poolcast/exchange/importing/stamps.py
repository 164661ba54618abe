"""The times at which a form or a chat says that picks were sent."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, timezone

from poolcast.exchange.importing.found import Doubt, Findings, Option
from poolcast.exchange.importing.layout import Layout
from poolcast.files.errors import InputError
from poolcast.files.values import TIME, day_comes_first, parse_date, parse_time
from poolcast.now import today

DATE = r"\d{1,4}[-/.] ?\d{1,2}[-/.] ?\d{1,4}\.?"
_WORDED_DATE = r"(?:\d\d?[ -][A-Za-z]{3,9}|[A-Za-z]{3,9} \d\d?,?)[ -]\d{4}"
_SERIAL = re.compile(r"[45]\d{4}\.\d+")
"""Days since the start of a spreadsheet's calendar."""
_FIRST_SERIAL = datetime(1899, 12, 30)
_STAMP = re.compile(
    rf"(?P<date>{DATE}|{_WORDED_DATE})(?:,? (?:kl\.? |klo |at )?|T)(?P<time>{TIME})\s*(?P<zone>.{{0,12}})"
)
_OFFSET = re.compile(r"(?:GMT|UTC|Z)?(?:([-+−])(\d{1,2}):?(\d\d)?)?")
_HOURS_AHEAD = {
    "WET": 0, "WEST": 1, "BST": 1, "CET": 1, "MEZ": 1, "CEST": 2, "MESZ": 2, "EET": 2, "OEZ": 2, "EEST": 3,
    "OESZ": 3, "EDT": -4, "EST": -5, "CDT": -5, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8,
}  # fmt: skip


def is_stamp(text: str) -> bool:
    return bool(_STAMP.fullmatch(text) or _SERIAL.fullmatch(text))


def parse_stamp(text: str, day_first: bool) -> datetime | None:
    if not (found := _STAMP.fullmatch(text)):
        return _FIRST_SERIAL + timedelta(seconds=round(float(text) * 86_400)) if is_stamp(text) else None
    with suppress(ValueError, InputError):
        day = parse_date(re.sub(r"(?<=[-/.]) |\.$", "", found["date"]), day_first)
        return datetime.combine(day, parse_time(found["time"]), _zone(found["zone"]))
    return None


def _zone(text: str) -> timezone | None:
    if text in _HOURS_AHEAD:
        return timezone(timedelta(hours=_HOURS_AHEAD[text]))
    if not text or not (found := _OFFSET.fullmatch(text)):
        return None
    ahead = timedelta(hours=int(found[2] or 0), minutes=int(found[3] or 0))
    return timezone(ahead if found[1] == "+" else -ahead)


def read_stamps(
    texts: Iterable[str], first_day: date | None, layout: Layout, findings: Findings
) -> dict[str, datetime]:
    """The stamps among one file's texts. `first_day` is the tournament's."""
    stamps = [text for text in dict.fromkeys(texts) if is_stamp(text)]

    def reading(day_first: bool) -> dict[str, datetime]:
        return {text: moment for text in stamps if (moment := parse_stamp(text, day_first))}

    day_first = day_comes_first(stamps)
    if day_first is None:
        day_first = layout.day_first
    if day_first is not None:
        return reading(day_first)
    if_day_first = reading(day_first=True)
    if_month_first = reading(day_first=False)
    both = if_day_first, if_month_first
    if if_day_first == if_month_first:
        return if_day_first
    past = [moments for moments in both if all(moment.date() <= today() for moment in moments.values())]
    if len(past) == 1:
        return past[0]
    if first_day and all(moment.date() < first_day for moments in both for moment in moments.values()):
        # Either way everything came in time. Answers are listed as they came, which settles their order.
        return max(both, key=_is_in_order)
    text = next(text for text in stamps if if_day_first.get(text) != if_month_first.get(text))
    options = (
        Option("The day comes first", Layout(day_first=True)),
        Option("The month comes first", Layout(day_first=False)),
    )
    findings.ask(Doubt(f"Does the day or the month come first in the time stamp {text}?", options))
    return if_day_first


def _is_in_order(moments: dict[str, datetime]) -> bool:
    days = [moment.date() for moment in moments.values()]
    return days == sorted(days)


def in_order_of_arrival(stamp: datetime | None) -> datetime:
    """An answer without a stamp comes now, and so last."""
    moment = stamp or datetime.max
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
