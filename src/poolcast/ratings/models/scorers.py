"""Each player's expected share of the goals that the team will score next."""

from collections import Counter, defaultdict

from poolcast.now import DAYS_A_YEAR
from poolcast.ratings.history import History

# The first four were fitted by likelihood to the scorers of the men's finals of 2002-2017.
HALF_LIFE_YEARS = 1.25
HALF_LIFE_GOALS = 115.0
"""A goal's weight halves with time, and again as the team scores more."""
UNNAMED_GOALS = 3.3
"""Goals credited to nobody, which pull in the shares of a team that has scored few."""
KEPT = 0.84
"""The rest goes to newcomers."""
MOST_PLAYERS = 8
SMALLEST_SHARE = 0.015
# Older goals are too faded to matter.
YEARS_READ = 8

GoalShares = dict[str, float]


def scorer_shares(history: History) -> dict[str, GoalShares]:
    """By team, as of the history's last match, largest first."""
    weights: dict[str, GoalShares] = defaultdict(lambda: defaultdict(float))
    goals_since: Counter[str] = Counter()
    for match in reversed(history.matches):
        years_ago = (history.last_match - match.day).days / DAYS_A_YEAR
        if years_ago > YEARS_READ:
            break
        for team, scorer in match.scorers:
            if scorer:
                half_lives = years_ago / HALF_LIFE_YEARS + goals_since[team] / HALF_LIFE_GOALS
                weights[team][scorer] += 0.5**half_lives
        goals_since.update(goal.team for goal in match.scorers)
    return {team: _leading_shares(players) for team, players in weights.items()}


def _leading_shares(weights: GoalShares) -> GoalShares:
    total = sum(weights.values()) + UNNAMED_GOALS
    ranked = sorted(((KEPT * weight / total, player) for player, weight in weights.items()), reverse=True)
    return {player: round(share, 4) for share, player in ranked[:MOST_PLAYERS] if share >= SMALLEST_SHARE}
