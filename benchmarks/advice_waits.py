"""How long advice and standings take in large fields: python benchmarks/advice_waits.py"""

import os
from pathlib import Path
from random import Random
from tempfile import mkdtemp

from measuring import measured
from tables import print_table

from poolcast.contest.notation import Notation
from poolcast.contest.picks import Entry
from poolcast.field.imagined import imagined_entries
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot

MID_SEASON = "--as-of", "2025-01-09"


def league_pool():
    rng = Random(0)
    totals = "".join(
        f"{name},{round(rng.gauss(180, 12))}\n" for name in ("You", *(f"P{n}" for n in range(30)))
    )
    Path("totals.csv").write_text(f"Name,Total\n{totals}", encoding="utf-8")
    measured("new", "league", "--rules", "classic", "--tournament", "premier-league-2024-25")
    measured("import", "league", "totals.csv", *MID_SEASON, "--yes")
    return "league"


def porra_entries(people):
    snapshot = Snapshot.open("porra-2026", Options(sims=2048)).wound_back()
    notation = Notation(snapshot.contest)
    rows = (
        f"P{number},{line.question},{line.pick}\n"
        for number, picks in enumerate(imagined_entries(snapshot.field, people))
        for line in notation.lines(Entry("", picks))
    )
    Path("porra.csv").write_text("contestant,question,pick\n" + "".join(rows), encoding="utf-8")
    return "porra.csv"


def rows():
    pool, to_win = league_pool(), ("--objective", "win")
    yield "`next`, Premier League in mid-season, 30 rivals", measured("next", pool, *MID_SEASON)
    yield "The same, to win", measured("next", pool, *MID_SEASON, *to_win)
    for rules in ("classic", "porra-2026"):
        wait = measured("pick", rules, "--tournament", "world-cup-2026", "--rivals", 100, *to_win)
        yield f"`pick {rules}` to win, World Cup 2026, 100 rivals", wait
    wait = measured("standings", "porra-2026", "--entries", porra_entries(1000), "--as-of", "2026-06-13")
    yield "`standings porra-2026`, 1,000 entries", wait


if __name__ == "__main__":
    os.chdir(mkdtemp())
    os.environ["POOLCAST_HOME"] = "home"
    print_table(["Command", "Wait"], rows())
