"""The real time. Nothing else asks the system for it, so that one variable pins it everywhere."""

import os
from datetime import UTC, date, datetime

DAYS_A_YEAR = 365.25


def now() -> datetime:
    """With its time zone. POOLCAST_NOW, as in 2026-06-11T18:00Z, stands in for the system's clock."""
    pinned = os.environ.get("POOLCAST_NOW")
    return (datetime.fromisoformat(pinned) if pinned else datetime.now(UTC)).astimezone()


def today() -> date:
    return now().date()
