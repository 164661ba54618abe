"""The real pools that the field of rivals is fitted to and checked against."""

from pathlib import Path

from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot

RULEBOOKS = {
    "wc2022-family-51": "bolao-2022",
    "wc2026-office-24": "porra-2026",
    "wc2026-large-106": "porra-large-2026",
}
LOCAL_TEAMS = {"wc2022-family-51": "Brazil", "wc2026-office-24": "Spain", "wc2026-large-106": "Spain"}
RANDOM_ENTRIES = {"wc2022-family-51": "P12"}


def with_entries(data: Path, name: str) -> Snapshot:
    return Snapshot.open(RULEBOOKS[name], Options(entries=(data / "pools" / name / "entries.csv",)))


def people(data: Path, name: str, with_odds: bool = False):
    """The contest on its opening day with no knowledge of the entries, and the picks that people made."""
    entries = [
        entry.picks for entry in with_entries(data, name).entries if entry.name != RANDOM_ENTRIES.get(name)
    ]
    odds = (data / "rivals/match_odds.csv",) if with_odds else ()
    return Snapshot.open(RULEBOOKS[name], Options(odds=odds)).wound_back().contest, entries
