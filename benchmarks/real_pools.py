"""The real pools that the field of rivals is fitted to and checked against."""

from pathlib import Path

from poolcast.pool.options import Options
from poolcast.pool.workspace import Workspace

RULEBOOKS = {
    "wc2022-family-51": "bolao-2022",
    "wc2026-office-24": "porra-2026",
    "wc2026-large-106": "porra-large-2026",
}
LOCAL_TEAMS = {"wc2022-family-51": "Brazil", "wc2026-office-24": "Spain", "wc2026-large-106": "Spain"}
RANDOM_ENTRIES = {"wc2022-family-51": "P12"}


def with_entries(pools: Path, name: str) -> Workspace:
    return Workspace(RULEBOOKS[name], Options(entries=(pools / name / "entries.csv",)))


def people(pools: Path, name: str):
    """The contest on its opening day with no knowledge of the entries, and the picks that people made."""
    entries = [
        entry.picks for entry in with_entries(pools, name).entries if entry.name != RANDOM_ENTRIES.get(name)
    ]
    return Workspace(RULEBOOKS[name], Options()).wound_back().contest, entries
