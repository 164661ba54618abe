"""How long `next` takes in mid-season, against 30 rivals known by their points: python benchmarks/advice_waits.py"""

import os
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from measuring import measured
from tables import print_table

MID_SEASON = "--as-of", "2025-01-09"
# The last two pay by how many others make a pick, so each rival's picks must be drawn and scored one by one.
RULEBOOKS = "classic", "jokers", "quota"


def waits(rules):
    pool = f"{rules}-pool"
    measured("new", pool, "--rules", rules, "--tournament", "premier-league-2024-25")
    measured("import", pool, "totals.csv", *MID_SEASON, "--yes")
    return [rules, *(measured("next", pool, *MID_SEASON, "--objective", aim) for aim in ("points", "win"))]


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["POOLCAST_HOME"] = "home"
        rng = Random(0)
        names = "You", *(f"P{number}" for number in range(30))
        totals = "".join(f"{name},{round(rng.gauss(180, 12))}\n" for name in names)
        Path("totals.csv").write_text(f"Name,Total\n{totals}", encoding="utf-8")
        print_table(["`next`, Premier League", "For points", "To win"], map(waits, RULEBOOKS))
