"""The team that the rulebook gives to someone who has not picked."""

from collections.abc import Collection
from functools import cache

from poolcast.contest.keys import Team
from poolcast.contest.questions.survivor.keys import NO_TEAM
from poolcast.contest.questions.survivor.rounds import Round
from poolcast.contest.questions.survivor.terms import SurvivorTerms
from poolcast.files.text import fold
from poolcast.formats.actual import Actual


class DefaultPicks:
    def __init__(self, terms: SurvivorTerms) -> None:
        self._missing = terms.missing
        self._order = cache(self._find_order)

    def among(self, left: Collection[Team], round_: Round) -> Team:
        if self._missing == "loses":
            return NO_TEAM
        return next(team for team in self._order(round_) if team in left)

    def _find_order(self, round_: Round) -> list[Team]:
        """Before any match is played, the table is in alphabetical order too."""
        tournament = round_.context.tournament
        order = sorted(round_.teams, key=lambda team: fold(tournament.teams[team]))
        if self._missing == "highest_placed" and tournament.groups:
            fixtures = (tournament.fixtures[index] for index in round_.fixtures)
            first_day = min((fixture.date for fixture in fixtures if fixture.date), default=None)
            then = Actual.on(tournament, first_day)
            if then.tournament.started:
                order.sort(key=lambda team: (then.tables.places[team, 0], -then.world.points[team, 0]))
        return order
