"""The real pools that people's habits are fitted to and checked against."""

from pathlib import Path
from tempfile import mkdtemp

from poolcast.field.real_pool import RealPool
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot

_WEEKLY = "tournament: {}\ndeadline: match\nknockout_score: 90\nquestions:\n  - scores: {{matches: {}, lines: {}}}\n"
_KICKTIPP = "{exact: 4, margin and not draw: 3, outcome: 2}"
_MATCHDAYS_KEPT = [
    f"MD{day}" for day in range(1, 35) if day not in (2, 4, 6, 7, 9, 11, 13, 15, 20, 22, 25, 29, 33)
]
# A bundled rulebook, the text of one, or None for the one in the pool's folder.
RULEBOOKS = {
    "euro2020-office-9": None,
    "wc2022-family-51": "bolao-2022",
    "wc2022-friends-24": None,
    "euro2024-friends-8": None,
    "wc2026-friends-14": None,
    "wc2026-friends-20": None,
    "wc2026-kicktipp-12": _WEEKLY.format("world-cup-2026", "group", _KICKTIPP),
    "wc2026-large-106": "porra-large-2026",
    "wc2026-office-24": "porra-2026",
    "wc2026-office-45": None,
    "wc2026-sweden-19": None,
    "bundesliga-2023-24-kicktipp-7": _WEEKLY.format("bundesliga-2023-24", _MATCHDAYS_KEPT, _KICKTIPP),
    "premier-league-2025-26-scores-26": _WEEKLY.format(
        "premier-league-2025-26", "MD1-MD7", "{exact: 2, outcome: 1}"
    ),
}
LOCAL_TEAMS = {
    "wc2026-office-24": "Spain",
    "wc2026-office-45": "Spain",
    "wc2026-large-106": "Spain",
}
RANDOM_ENTRIES = {"wc2022-family-51": "P12"}


def opened(data: Path, name: str, with_entries: bool, **options) -> Snapshot:
    folder, rules = data / "pools" / name, RULEBOOKS[name]
    if rules and "\n" in rules:
        path = Path(mkdtemp()) / "rules.yaml"
        path.write_text(rules, encoding="utf-8")
        rules = str(path)
    entries = (folder / "entries.csv",) if with_entries else ()
    history = None if name.startswith(("wc", "euro")) else data / "clubs"
    return Snapshot.open(
        rules or str(folder / "rulebook.yaml"), Options(entries=entries, history=history, **options)
    )


def real_pool(data: Path, name: str) -> RealPool:
    entries = [
        entry.picks for entry in opened(data, name, True).entries if entry.name != RANDOM_ENTRIES.get(name)
    ]
    blind = opened(data, name, False)
    return RealPool.of(blind.on(blind.whole.opening_day).contest, entries)
