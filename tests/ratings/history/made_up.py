"""A seeded history of teams whose true strengths are known."""

from datetime import date, timedelta

import numpy as np

from poolcast.ratings.history import Played

TEAMS = ["Brazil", "Spain", "France", "Japan", "Ghana", "China PR", "Canada", "Malta"]
STRENGTHS = np.linspace(0.7, -0.7, len(TEAMS))
HEADER = "date,home_team,away_team,home_score,away_score,tournament,city,country,neutral\n"
COMPETITIONS = ["Friendly", "FIFA World Cup qualification", "FIFA World Cup", "UEFA Nations League"]


def made_up_matches(count=400, first_day=date(2012, 1, 1), home_lead=0.25, seed=1):
    """Three matches a day, so a team often plays twice on one."""
    random = np.random.default_rng(seed)
    matches = []
    for number in range(count):
        a, b = random.choice(len(TEAMS), 2, replace=False)
        at_home = random.random() < 0.7
        lead = STRENGTHS[a] - STRENGTHS[b] + home_lead * at_home
        goals = tuple(random.poisson(np.exp([0.1 + lead, 0.1 - lead])).tolist())
        day, venue = first_day + timedelta(days=number // 3 * 9), TEAMS[a] if at_home else "Qatar"
        matches.append(Played(day, TEAMS[a], TEAMS[b], goals, goals, venue, str(random.choice(COMPETITIONS))))
    return matches


def results_text(matches):
    return HEADER + "".join(
        f"{m.day},{m.home},{m.away},{m.goals[0]},{m.goals[1]},{m.competition},,{m.venue},{not m.host}\n"
        for m in matches
    )


def write_results(path, matches):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(results_text(matches), encoding="utf-8")
    return path
