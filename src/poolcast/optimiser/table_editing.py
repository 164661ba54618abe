"""Keeping an entry's group tables legal as its picks change."""

from poolcast.contest.contest import Contest
from poolcast.contest.keys import PlaceKey
from poolcast.contest.picks import Picks
from poolcast.formats.tables import UNKNOWN


class TablesEditor:
    def __init__(self, contest: Contest) -> None:
        self.contest = contest
        self.tables = contest.tables
        self.groups = contest.tournament.groups

    def fill(self, picks: Picks) -> None:
        """Give every place of every group a team of its own."""
        strength = self.contest.forecast.strengths.strength
        for group, members in self.groups.items():
            keys = self.tables.keys_of[group]
            held = {picks[key]: key for key in reversed(keys) if picks.get(key) in members}
            left = iter(sorted(set(members) - set(held), key=lambda team: -strength[team]))
            picks |= {key: next(left) for key in keys if key not in held.values()}

    def place(self, picks: Picks, key: PlaceKey, team: int) -> None:
        """Swap a team into a place of its full group. Scores that would undo the new order are turned round."""
        keys = self.tables.keys_of[key.group]
        picks[next(other for other in keys if picks[other] == team)] = picks[key]
        picks[key] = team
        order = [picks[other] for other in keys]
        for score_key in self.tables.score_keys if self.tables.from_scores else ():
            first, second = score_key.match.teams
            if first in order and score_key in picks:
                high, low = sorted(picks[score_key], reverse=True)
                win = max(high, low + 1), low
                picks[score_key] = win if order.index(first) < order.index(second) else win[::-1]
                picks |= self.contest.implied({score_key: picks[score_key]})

    def following_scores(self, picks: Picks) -> Picks:
        """With the places that the entry's scores give, where tables follow from them."""
        order = self.tables.own_tables([picks])[0].order
        places = zip(self.tables.row_keys, order, strict=False)
        return picks | {key: team for key, team in places if team != UNKNOWN}
