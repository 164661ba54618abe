"""Seeded league seasons in football.json's layout, between clubs whose true strengths are known."""

import json
from datetime import date, timedelta

import numpy as np

FIRST = ["Arsenal FC", "Liverpool FC", "Chelsea FC", "Everton FC", "Fulham FC", "Burnley FC"]
SECOND = ["Leeds United", "Hull City", "Watford FC", "Millwall FC", "Reading FC", "Barnsley FC"]
STRENGTH = dict(zip(FIRST + SECOND, np.linspace(0.6, -0.9, 12), strict=True))


def season_entries(clubs, year, played_before=date.max):
    """A double round robin, a matchday a week from the middle of August."""
    random = np.random.default_rng([year, len(clubs[0])])
    ring = list(clubs)
    rounds = []
    for _ in clubs[1:]:
        rounds.append([(ring[place], ring[-1 - place]) for place in range(len(ring) // 2)])
        ring.insert(1, ring.pop())
    rounds += [[(away, home) for home, away in pairs] for pairs in rounds]
    entries = []
    for number, pairs in enumerate(rounds):
        day = date(year, 8, 15) + timedelta(weeks=number)
        for home, away in pairs:
            lead = STRENGTH.get(home, -0.5) - STRENGTH.get(away, -0.5) + 0.15
            goals = random.poisson(np.exp([0.25 + lead, 0.25 - lead])).tolist()
            entry = {"round": f"Matchday {number + 1}", "date": str(day), "time": "15:00"}
            score = {"ft": goals} if day < played_before else {}
            entries.append(entry | {"team1": home, "team2": away, "score": score})
    return entries


def season_path(archive, year, file="en.1.json"):
    return archive / "football.json" / f"{year}-{(year + 1) % 100}" / file


def write_season(archive, year, entries, file="en.1.json"):
    path = season_path(archive, year, file)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"matches": entries}))
    return archive


def write_archive(archive, years=range(2020, 2026)):
    for year in years:
        write_season(archive, year, season_entries(FIRST, year))
        write_season(archive, year, season_entries(SECOND, year), "en.2.json")
    return archive
