"""Tables, rounds, podium and predicted pairings, chosen together in one integer programme."""

from collections import defaultdict

from poolcast.contest.entry_bracket import EntryBracket
from poolcast.contest.expected_points import ExpectedPoints
from poolcast.contest.keys import (
    CHAMPION,
    FINALISTS,
    FOURTH,
    PLACINGS_OF,
    PODIUM_KEYS,
    RUNNER_UP,
    SEMI_FINALISTS,
    THIRD,
    THIRD_PLACE_MATCH,
    Key,
    MatchKey,
    ReachKey,
)
from poolcast.contest.picks import Picks
from poolcast.formats.structure import Slot
from poolcast.optimiser.programme import ByTeam, Programme, Sum, total
from poolcast.optimiser.table_variables import TableVariables
from poolcast.optimiser.tie_picks import TiePicks

_PAIRINGS_A_MATCH = 32
TeamsByKey = dict[Key, ByTeam]
"""For each reach or podium key, whether it names each team."""


def best_bracket(expectation: ExpectedPoints, fixed: Picks) -> tuple[Picks, bool]:
    """The picks, and whether they are proven best."""
    contest = expectation.contest
    bracket = contest.bracket
    programme = Programme()
    tables = TableVariables(programme, expectation, fixed)
    ties = TiePicks(expectation, fixed)
    if bracket and bracket.kind == "legal":
        named = _LegalBracket(bracket, tables, ties).add()
    else:
        named = _add_podium(programme, expectation)
        if bracket:
            _add_rounds(bracket, tables, named)
    for key, by_team in named.items():
        if key in fixed:
            for team in fixed[key] if isinstance(key, ReachKey) else (fixed[key],):
                programme.exactly(by_team.get(team, {}), 1)
        if key in PODIUM_KEYS:
            for team, chosen in by_team.items():
                programme.reward(chosen, expectation.worth_of({key: team}))
    programme.solve()
    picks = tables.picks()
    for key, by_team in named.items():
        teams = [team for team, chosen in by_team.items() if programme.holds(chosen)]
        if isinstance(key, ReachKey):
            reached = expectation.worlds.reached(key.stage).sum(axis=1)
            picks[key] = tuple(sorted(teams, key=(-reached).__getitem__))
        else:
            (picks[key],) = teams
    for tie in bracket.ties(picks) if bracket and contest.predicted else ():
        if tie.stage in contest.predicted and (plan := ties.best(tie.match, tie.home, tie.away, tie.winner)):
            picks |= plan.picks
    return picks, programme.is_exact


def _add_podium(programme: Programme, expectation: ExpectedPoints) -> TeamsByKey:
    teams = range(len(expectation.contest.tournament.teams))
    places = PODIUM_KEYS[: len(expectation.contest.actual.world.podium)]
    named: TeamsByKey = {key: {team: programme.choice() for team in teams} for key in places}
    for by_team in named.values():
        programme.exactly(total(by_team.values()), 1)
    for team in teams:
        programme.at_most(total(by_team[team] for by_team in named.values()), 1)
    return named


def _add_rounds(bracket: EntryBracket, tables: TableVariables, named: TeamsByKey) -> None:
    """Rounds as sets, without regard to who meets whom. `named` has the podium, and gains the rounds."""
    programme = tables.programme
    worth_of = tables.expectation.worth_of
    teams = range(len(bracket.tournament.teams))
    for key in map(ReachKey, bracket.tournament.knockout):
        named[key] = {team: programme.choice(worth_of({key: (team,)})) for team in teams}
        programme.exactly(total(named[key].values()), bracket.size(key.stage))

    def require_within(inner: list[Key], outer: Key) -> None:
        for team in teams:
            programme.at_most(total((named[key][team] for key in inner), [named[outer][team]]), 0)

    for team in teams if bracket.follows_groups else ():
        ways = [tables.in_row[row][team] for row in bracket.qualifying_rows]
        programme.exactly(total([named[bracket.first_round][team]], [*ways, tables.third_goes_on[team]]), 0)
    for before, stage in zip(bracket.rounds, bracket.rounds[1:], strict=False):
        if bracket.nests(stage):
            require_within([ReachKey(stage)], ReachKey(before))
    if bracket.kind != "free":
        require_within([CHAMPION, RUNNER_UP], FINALISTS)
        if THIRD_PLACE_MATCH in named:
            require_within([THIRD, FOURTH], THIRD_PLACE_MATCH)
            require_within([FINALISTS, THIRD_PLACE_MATCH], SEMI_FINALISTS)


class _LegalBracket:
    """Each tie has one winner, who is one of its two sides."""

    def __init__(self, bracket: EntryBracket, tables: TableVariables, ties: TiePicks) -> None:
        self.bracket = bracket
        self.tables = tables
        self.ties = ties
        self.tournament = bracket.tournament
        self.programme = tables.programme
        self.named: TeamsByKey = {}
        self.winners: dict[int, ByTeam] = {}
        self.losers: dict[int, ByTeam] = {}
        self._takes_place: dict[Key, Sum] = defaultdict(dict)

    def add(self) -> TeamsByKey:
        predicted = self.ties.contest.predicted
        thirds = self._allot_thirds()
        for index in self.bracket.deciders:
            fixture = self.tournament.fixtures[index]
            homes, aways = (self._side(index, side, slot, thirds) for side, slot in enumerate(fixture.sides))
            self._add_tie(index, homes, aways)
            if fixture.stage in predicted:
                self._add_pairings(index, homes, aways)
        for stage, (winner, loser) in PLACINGS_OF.items():
            if knockout := self.tournament.knockout.get(stage):
                (index,) = knockout.deciders
                self.named |= {winner: self.winners[index], loser: self.losers[index]}
        for key in self.ties.fixed:
            asker = predicted.get(key.match.stage) if isinstance(key, MatchKey) else None
            if asker and isinstance(key, asker.key_type):
                self.programme.exactly(self._takes_place[key], 1)
        return self.named

    def _add_tie(self, index: int, homes: ByTeam, aways: ByTeam) -> None:
        programme = self.programme
        stage = self.tournament.fixtures[index].stage
        playing = {
            team: total([homes.get(team, {}), aways.get(team, {})]) for team in sorted({*homes, *aways})
        }
        wins = self.winners[index] = {team: programme.choice() for team in playing}
        self.losers[index] = {team: total([playing[team]], [wins[team]]) for team in playing}
        programme.exactly(total(wins.values()), 1)
        key = ReachKey(stage)
        in_round = self.named.setdefault(key, {})
        for team, there in playing.items():
            programme.at_most(total([wins[team]], [there]), 0)
            in_round[team] = total([in_round.get(team, {}), there])
        for side, by_team in enumerate((homes, aways)):
            seat = self.bracket.seat(index, side)
            for team, there in by_team.items():
                programme.reward(
                    there, self.tables.expectation.worth_of({key: (team,)}, {(stage, team): seat})
                )

    def _side(self, index: int, side: int, slot: Slot, thirds: dict[int, ByTeam]) -> ByTeam:
        if slot.follows_a_tie:
            return (self.winners if slot.kind == "winner" else self.losers)[slot.index]
        if self.bracket.follows_groups:
            if slot.kind == "third":
                return thirds[slot.index]
            filled = {}
            for team, ways in self.tables.in_row[slot.index].items():
                filled[team] = self.programme.choice(whole=False)
                self.programme.exactly(total([filled[team]], [ways]), 0)
            return filled
        certain = self.programme.choice()
        self.programme.exactly(certain, 1)
        return {int(self.bracket.actual.world.sides(index)[side, 0]): certain}

    def _allot_thirds(self) -> dict[int, ByTeam]:
        """For each group winner who meets a third, which team that is, by the official table."""
        thirds = self.tournament.thirds
        programme = self.programme
        if not thirds or not self.bracket.follows_groups:
            return {}
        rows = {row: programme.choice(whole=False) for row in thirds.rows}
        programme.exactly(total(rows.values()), 1)
        allotted: dict[int, ByTeam] = {winner: {} for winner in thirds.winners}
        for group, members in enumerate(self.tournament.groups.values()):
            for column, winner in enumerate(thirds.winners):
                if ways := [chosen for row, chosen in rows.items() if row[column] == group]:
                    opponents = {team: programme.choice(whole=False) for team in members}
                    programme.exactly(total(opponents.values(), ways), 0)
                    allotted[winner] |= opponents
            for team in members:
                seated = [by_team.get(team, {}) for by_team in allotted.values()]
                programme.exactly(total(seated, [self.tables.third_goes_on[team]]), 0)
        return allotted

    def _add_pairings(self, index: int, homes: ByTeam, aways: ByTeam) -> None:
        """A variable for each likely pairing and its winner. Rare pairings are worth next to nothing."""
        stage = self.tournament.fixtures[index].stage
        ties = self.ties
        meetings = ties.meetings[stage]
        pairs = [(home, away) for home in homes for away in aways if home != away]
        pairs.sort(key=lambda pair: (ties.key(stage, *pair) not in ties.fixed, -meetings[pair]))
        if any(meetings[pair] for pair in pairs[_PAIRINGS_A_MATCH:]):
            self.programme.is_exact = False
        roles = homes, aways, self.winners[index], self.losers[index]
        needs: dict[tuple[int, int], Sum] = defaultdict(dict)
        for home, away in pairs[:_PAIRINGS_A_MATCH]:
            for winner, loser in ((home, away), (away, home)):
                if plan := ties.best(index, home, away, winner):
                    if plan.worth < 0:  # The programme would leave out a pairing that can only lose.
                        self.programme.is_exact = False
                    chosen = self.programme.choice(plan.worth, whole=False)
                    for role, team in enumerate((home, away, winner, loser)):
                        needs[role, team] |= chosen
                    self._takes_place[ties.key(stage, home, away)] |= chosen
        for (role, team), chosen in needs.items():
            self.programme.at_most(total([chosen], [roles[role][team]]), 0)
