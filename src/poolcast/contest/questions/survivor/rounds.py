"""The rounds of last man standing: who plays in each, which matches are put off, and when it closes."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from statistics import median_low

from poolcast.contest.clock import Closing, soonest
from poolcast.contest.context import Context
from poolcast.contest.facts import Fact
from poolcast.contest.keys import Key, Team
from poolcast.contest.questions.survivor.facts import Regardless, WinsMatch, WinsTie
from poolcast.contest.selectors import round_title
from poolcast.formats.structure import STAGE_CODES, STAGE_TITLES, TABLE_STAGE, Fixture, matchday_number


@dataclass(frozen=True, eq=False)
class SurvivorKey(Key[Team]):
    round: str
    word = "survivor"

    @property
    def detail(self) -> str:
        return self.round


@dataclass(frozen=True, eq=False)
class ReprieveKey(SurvivorKey):
    """Nobody picks this. It marks those who play on after everyone went out."""

    word = "reprieve"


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
    def reprieve(self) -> ReprieveKey:
        return ReprieveKey(self.name)

    @property
    def in_table(self) -> bool:
        return self.stage == TABLE_STAGE

    @cached_property
    def closes(self) -> Closing:
        return soonest(self.context.clock.of_match("match", index) for index in self.fixtures)

    @cached_property
    def is_open(self) -> bool:
        return self.context.clock.is_open(self.closes)

    @cached_property
    def match_of(self) -> dict[Team, int]:
        """As far as the pairings are known. Of two matches, the first counts."""
        actual = self.context.actual
        return {
            team: index
            for index in reversed((*self.fixtures, *self.put_off))
            for team in actual.pairing(index) or ()
        }

    @cached_property
    def teams(self) -> frozenset[Team]:
        """Those that can be picked."""
        if not self.in_table:
            return frozenset(self.context.actual.possible.alive_for[self.stage])
        return frozenset(team for team, index in self.match_of.items() if index in self.fixtures)

    def is_put_off(self, team: Team) -> bool:
        return self.match_of.get(team) in self.put_off

    def was_put_off_in_time(self, team: Team) -> bool:
        """Whether that was known on a day before the deadline, so that one could pick again."""
        if not self.is_put_off(team):
            return False
        change = self.context.tournament.fixtures[self.match_of[team]].earlier
        return bool(change and self.closes.day and change.until < self.closes.day)

    def wins(self, team: Team) -> Fact:
        if not self.in_table:
            return WinsTie(team, self.stage)
        if (index := self.match_of.get(team)) is None:
            return self.regardless(passes=False)
        return WinsMatch(index, int(self.context.tournament.fixtures[index].sides[1].index == team))

    def regardless(self, passes: bool) -> Fact:
        return Regardless(passes, self.fixtures)

    def match_text(self, team: Team) -> str:
        """From the team's side: 'v Leeds', 'at Leeds', or once played '2-1 v Leeds'."""
        if (index := self.match_of.get(team)) is None:
            return ""
        tournament = self.context.tournament
        home, away = self.context.actual.require_pairing(index)
        fixture = tournament.fixtures[index]
        opponent = tournament.teams[away if team == home else home]
        against = f"{'at' if opponent in fixture.venues else 'v'} {opponent}"
        if index in self.put_off:
            return f"{against}, {'void' if fixture.status == 'void' else 'moved'}"
        if fixture.result and not fixture.leg:
            return f"{fixture.result if team == home else fixture.result.reversed()} {against}"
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
