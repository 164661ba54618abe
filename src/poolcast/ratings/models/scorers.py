"""Each player's expected share of the goals that the team will score next."""

from collections import defaultdict
from dataclasses import dataclass

from poolcast.ratings.history import History

MOST_PLAYERS = 8
SMALLEST_SHARE = 0.015
YEAR = 365.25
# Older goals are too faded to matter.
YEARS_READ = 8

Shares = dict[str, float]


@dataclass(frozen=True)
class Shrinkage:
    half_life_years: float = 1.0
    """Of a goal's weight."""
    unnamed_goals: float = 5.0
    """Goals credited to nobody, which pull in the shares of a team that has scored few."""
    drought_goals: float = 80.0
    """A share halves while the others score this many."""
    kept: float = 0.9
    """The rest goes to newcomers."""


def scorer_shares(history: History, shrinkage: Shrinkage = Shrinkage()) -> dict[str, Shares]:
    """By team, as of the history's last match, largest first."""
    team_weight: dict[str, float] = defaultdict(float)
    team_goals: dict[str, int] = defaultdict(int)
    players: dict[str, Shares] = defaultdict(lambda: defaultdict(float))
    droughts: dict[tuple[str, str], int] = {}
    today = history.last_match
    for match in reversed(history.matches):
        age = (today - match.day).days / YEAR
        if age > YEARS_READ:
            break
        weight = 0.5 ** (age / shrinkage.half_life_years)
        for team, scorer in match.scorers:
            team_weight[team] += weight
            if scorer:
                players[team][scorer] += weight
                droughts.setdefault((team, scorer), team_goals[team])
        for team, _ in match.scorers:
            team_goals[team] += 1

    def share(team: str, player: str) -> float:
        fading: float = 0.5 ** (droughts[team, player] / shrinkage.drought_goals)
        return shrinkage.kept * fading * players[team][player] / (team_weight[team] + shrinkage.unnamed_goals)

    def leaders(team: str) -> Shares:
        ranked = sorted(((share(team, player), player) for player in players[team]), reverse=True)
        return {player: round(part, 4) for part, player in ranked[:MOST_PLAYERS] if part >= SMALLEST_SHARE}

    return {team: leaders(team) for team in players}
