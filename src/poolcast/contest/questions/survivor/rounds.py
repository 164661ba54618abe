"""The rounds of last man standing: who plays in each, which matches are put off, and when it closes."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from statistics import median_low

from poolcast.contest.clock import Closing, soonest
from poolcast.contest.context import Context
from poolcast.contest.facts import Fact
from poolcast.contest.keys import Team
from poolcast.contest.questions.survivor.facts import Regardless, WinsMatch, WinsTie
from poolcast.contest.questions.survivor.keys import FAVOURITE, RoundCodec, SurvivorKey, VerdictKey
from poolcast.contest.selectors import round_title
from poolcast.formats.structure import (
    STAGE_CODES,
    STAGE_TITLES,
    TABLE_STAGE,
    Fixture,
    Pairing,
    matchday_number,
)


@dataclass(frozen=True, eq=False)
class Round:
    """A matchday, or a knockout stage with both its legs."""

    context: Context
    name: str
    title: str
    stage: str
    fixtures: tuple[int, ...]
    put_off: tuple[int, ...] = ()
    """Its other matches, which are void or are played at another time."""

    @cached_property
    def key(self) -> SurvivorKey:
        return SurvivorKey(self.name)

    @cached_property
    def verdict(self) -> VerdictKey:
        return VerdictKey(self.name)

    @property
    def in_table(self) -> bool:
        return self.stage == TABLE_STAGE

    @cached_property
    def closes(self) -> Closing:
        clock, fixtures = self.context.clock, self.context.tournament.fixtures
        off = [*self.put_off, *(index for index in self.fixtures if fixtures[index].status == "abandoned")]
        starts = [clock.of_match("match", index) for index in self.fixtures]
        return soonest([*starts, *map(clock.before_its_call_off, off)])

    @cached_property
    def is_open(self) -> bool:
        return self.context.clock.is_open(self.closes)

    @cached_property
    def awaits_pairings(self) -> bool:
        return self.is_open and len(self.matches) < len(self.fixtures)

    @property
    def last_match(self) -> int:
        return max((*self.fixtures, *self.put_off))

    @cached_property
    def matches(self) -> list[Pairing]:
        """As far as they are known."""
        pairings = self.context.actual.pairings
        return [pairings[index] for index in self.fixtures if index in pairings]

    @cached_property
    def match_of(self) -> dict[int, int]:
        """By pick. A team by itself stands for the first match that it plays."""
        tournament = self.context.tournament
        listed: dict[Team, list[int]] = {}
        for index in sorted((*self.fixtures, *self.put_off)):
            for team in self.context.actual.pairing(index) or ():
                listed.setdefault(team, []).append(index)
        match_of = {}
        for team, indices in listed.items():
            match_of[team] = min(
                indices,
                key=lambda index: (index in self.put_off, tournament.fixtures[index].date or date.max),
            )
            if self.in_table and len(indices) > 1:
                match_of |= {
                    team + number * len(tournament.teams): index for number, index in enumerate(indices, 1)
                }
        return match_of

    def team_of(self, pick: int) -> Team:
        """A pick may name one of a team's two matches. What stands in place of a team stays as it is."""
        return pick % len(self.context.tournament.teams) if pick > 0 else pick

    def _opponent(self, pick: int) -> Team:
        home, away = self.context.actual.require_pairing(self.match_of[pick])
        return away if self.team_of(pick) == home else home

    @cached_property
    def codec(self) -> RoundCodec:
        opponents = {pick: self._opponent(pick) for pick in self.match_of if pick != self.team_of(pick)}
        return RoundCodec(self.context.roster, opponents)

    @cached_property
    def teams(self) -> frozenset[Team]:
        """Those that can be picked."""
        if not self.in_table:
            return frozenset(self.context.actual.possible.alive_for[self.stage])
        return frozenset(
            self.team_of(pick) for pick, index in self.match_of.items() if index in self.fixtures
        )

    @cached_property
    def options(self) -> list[int]:
        """Each team, and after it any other match of its own."""
        others = [
            pick
            for pick, index in self.match_of.items()
            if index in self.fixtures and index != self.match_of[self.team_of(pick)]
        ]
        return sorted([*self.teams, *others], key=lambda pick: (self.team_of(pick), pick))

    def is_put_off(self, pick: int) -> bool:
        return self.match_of.get(pick) in self.put_off

    def was_put_off_in_time(self, pick: int) -> bool:
        """Whether that was known before the deadline, so that one could pick again."""
        if not self.is_put_off(pick):
            return False
        fixture = self.context.tournament.fixtures[self.match_of[pick]]
        in_time: bool | None = False
        # A result on another day than the one that was announced is later news.
        if fixture.announced and fixture.day in (None, fixture.date):
            in_time = self.closes.allows(fixture.announced)
        # On the day of a deadline that has no time, nobody can tell. It is then too late, before the round as after.
        return in_time is True or (in_time is False and self.is_open)

    def wins(self, pick: int) -> Fact:
        if not self.in_table:
            return WinsTie(pick, self.stage)
        if (index := self.match_of.get(pick)) is None:
            return self.regardless(passes=False)
        return WinsMatch(
            index, int(self.context.tournament.fixtures[index].sides[1].index == self.team_of(pick))
        )

    @cached_property
    def winners(self) -> frozenset[Team]:
        return frozenset(team for team in self.teams if self.wins(team).now(self.context.actual) == 1)

    def regardless(self, passes: bool) -> Fact:
        return Regardless(passes, self.fixtures)

    def match_text(self, pick: int) -> str:
        """From the team's side: 'v Leeds', 'at Leeds', or once played '2-1 v Leeds'."""
        if (index := self.match_of.get(pick)) is None:
            return "once paired" if pick <= FAVOURITE else ""
        tournament = self.context.tournament
        is_listed_first = self.context.actual.require_pairing(index)[0] == self.team_of(pick)
        fixture = tournament.fixtures[index]
        opponent = tournament.teams[self._opponent(pick)]
        against = f"{'at' if opponent in fixture.venues else 'v'} {opponent}"
        if index in self.put_off:
            return f"{against}, {'moved' if fixture.date and fixture.status != 'void' else fixture.status}"
        if fixture.result and not fixture.leg:
            return f"{fixture.result if is_listed_first else fixture.result.reversed()} {against}"
        return against


def all_rounds(context: Context) -> list[Round]:
    """In the order of play, without a match for third place."""
    tournament = context.tournament
    knockouts = [
        Round(context, STAGE_CODES[stage], STAGE_TITLES[stage], stage, tuple(tournament.by_stage[stage]))
        for stage in tournament.rounds
    ]
    return [*_matchdays(context), *knockouts]


def _matchdays(context: Context) -> list[Round]:
    fixtures = context.tournament.fixtures
    by_name = context.tournament.matchdays
    middles = {name: _middle_day([fixtures[index] for index in by_name[name]]) for name in by_name}
    names = sorted(by_name, key=matchday_number)
    if None not in middles.values():  # A whole matchday may be played out of turn.
        names.sort(key=lambda name: middles[name] or date.min)
    days = [None, *map(middles.get, names), None]
    rounds = []
    for name, before, middle, after in zip(names, days, days[1:], days[2:], strict=False):
        put_off = tuple(
            index for index in by_name[name] if _is_put_off(fixtures[index], before, middle, after)
        )
        if playing := tuple(index for index in by_name[name] if index not in put_off):
            rounds.append(
                Round(context, name, round_title(fixtures[playing[0]]), TABLE_STAGE, playing, put_off)
            )
    return rounds


def _middle_day(fixtures: Sequence[Fixture]) -> date | None:
    days = [fixture.date for fixture in fixtures if fixture.date]
    return median_low(days) if days else None


def _is_put_off(fixture: Fixture, before: date | None, middle: date | None, after: date | None) -> bool:
    """The days are the middles of the previous matchday, its own and the next."""
    if fixture.status == "void" or (fixture.status == "postponed" and not fixture.result):
        return True
    if not (fixture.date and middle):
        return False
    return bool((before and fixture.date <= before < middle) or (after and middle < after <= fixture.date))
