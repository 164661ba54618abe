"""A sweepstake: teams are drawn, not picked, and their holders take the prizes that they win."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from hashlib import sha256
from itertools import cycle, islice
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from poolcast.arrays import Flags, Ints
from poolcast.contest.bets import Bet, Bounds, pay_table
from poolcast.contest.codecs import Codec, Sides, TeamCodec
from poolcast.contest.facts import YES_OR_NO, Fact, Finish
from poolcast.contest.keys import HoldingKey, Key, Team
from poolcast.contest.people import People
from poolcast.contest.picks import Crowd, Entry, FormField, Picks
from poolcast.contest.questions.answers import Answers
from poolcast.contest.questions.answers.subjects import SUBJECTS, AnyOf, Asking
from poolcast.contest.questions.answers.team_facts import Holds
from poolcast.contest.questions.answers.terms import AnswerTerms
from poolcast.contest.questions.base import Id, Question, Terms
from poolcast.contest.rules import PointValue
from poolcast.files.errors import InputError
from poolcast.files.text import fold
from poolcast.formats.actual import Actual
from poolcast.formats.structure import PODIUM, TABLE_STAGE
from poolcast.formats.worlds import Worlds

DRAWN = HoldingKey("drawn")
_TITLES = {
    "champion": "the champion",
    "runner_up": "the runner-up",
    "third": "third place",
    "fourth": "fourth place",
    "worst_team": "the worst team, by points, goal difference and goals in the table",
    "most_goals": "the team that scores most",
    "fewest_goals": "the team that scores least",
    "most_conceded": "the team that concedes most",
    "fewest_conceded": "the team that concedes least",
}
PrizeEvent = Literal[
    "champion",
    "runner_up",
    "third",
    "fourth",
    "worst_team",
    "most_goals",
    "fewest_goals",
    "most_conceded",
    "fewest_conceded",
]
_ABOVE_ANY_TALLY = 4096
_NOBODY = -1


class SweepstakeTerms(Terms):
    prizes: dict[PrizeEvent, PointValue] = {}
    """For what the results settle."""
    events: Annotated[dict[Id, PointValue], Field(max_length=30)] = {}
    """For what the organiser records, such as first_red_card."""
    each: Annotated[int, Field(ge=1)] | None = None
    """How many teams each person draws. Unless given, all the teams are dealt."""
    seeded: bool = True
    """The teams go in pots by strength, and each person draws one from each."""


@dataclass(frozen=True)
class WorstRecord:
    """In the table matches: the fewest points, then the worst goal difference, then the fewest goals."""

    fixtures: range

    def holders(self, worlds: Worlds) -> Flags:
        merit = np.zeros((len(worlds.tournament.teams), len(worlds)), np.int64)
        merit[: len(worlds.points)] = worlds.points.astype(np.int64) * _ABOVE_ANY_TALLY**2
        for team in range(len(worlds.points)):
            scored, conceded = np.maximum(worlds.team_scores(team, "90", [TABLE_STAGE]), 0).sum(axis=1)
            merit[team] += (scored - conceded) * _ABOVE_ANY_TALLY + scored
        return np.asarray(merit == merit[: len(worlds.points)].min(axis=0))


@dataclass(frozen=True, eq=False)
class SharesIn(Fact):
    """How many teams have an honour, if this one is among them; else 0."""

    of_team: Fact
    every_team: tuple[Fact, ...]

    def values(self, worlds: Worlds) -> Ints:
        return np.asarray(self.of_team.values(worlds) * sum(fact.values(worlds) for fact in self.every_team))

    def possible(self, actual: Actual) -> Sequence[int]:
        return (
            (self.now(actual),)
            if len(self.of_team.possible(actual)) == 1
            else range(len(self.every_team) + 1)
        )


@dataclass(frozen=True, eq=False)
class Befalls(Fact):
    """Whether an event is a team's. Until it is recorded, every team is as likely as any other."""

    event: str
    team: Team
    recorded: tuple[Team, ...]

    def values(self, worlds: Worlds) -> Ints:
        if self.event in worlds.tournament.answers or worlds.is_real:
            is_its = self.event in worlds.tournament.answers and self.team in self.recorded
            return np.full(len(worlds), is_its, np.int8)
        return np.asarray(worlds.noise(self.event) % len(worlds.tournament.teams) == self.team, np.int8)

    def possible(self, actual: Actual) -> Sequence[int]:
        return (self.now(actual),) if self.recorded else YES_OR_NO


class TeamOrNobody(TeamCodec):
    hint = "a team, or nobody"

    def parse(self, text: str, sides: Sides = None) -> int:
        return _NOBODY if fold(text) in ("nobody", "none", "void") else super().parse(text, sides)

    def text(self, pick: int) -> str:
        return "nobody" if pick == _NOBODY else super().text(pick)


class Event(Answers):
    """Something that the organiser records, and that may never happen."""

    def _codec(self) -> Codec:
        return TeamOrNobody(self.context.roster)


class Sweepstake(Question[SweepstakeTerms, HoldingKey]):
    terms_type = SweepstakeTerms
    default_part = "prizes"
    reads_crowd = True

    def prepare(self) -> None:
        terms = self.terms
        self.teams = range(len(self.tournament.teams))
        # Never open, so nobody is advised or asked. The organiser can still vouch for a draw from a real hat.
        self.closes = replace(self.closes, is_over=True)
        if not (terms.prizes or terms.events):
            raise InputError("There is nothing to win.", "Give 'prizes:', such as {champion: 30}.")
        if (terms.each or 0) > len(self.teams):
            with self.at("each"):
                raise InputError(f"There are only {len(self.teams)} teams.")
        self._honours: dict[str, tuple[Fact, ...]] = {}
        for prize in terms.prizes:
            with self.at("prizes", prize):
                self._add_prize(prize)
        self._events = []
        for name in terms.events:
            if name in _TITLES or name in SUBJECTS:
                with self.at("events", name):
                    raise InputError(
                        f"'{name}' has a meaning of its own.", "Put it under 'prizes:', or rename it."
                    )
            self._events.append(Event(AnswerTerms(id=name, kind="team"), self.context))

    def _add_prize(self, name: str) -> None:
        if name in PODIUM:
            self.tournament.require_champion()
            if PODIUM.index(name) >= len(self.context.actual.world.podium):
                raise InputError(
                    f"{self.tournament.name} has no match for third place.", "Remove this prize."
                )
        elif name == "worst_team":
            self.context.require_stage(TABLE_STAGE)
            record = WorstRecord(self.tournament.table_fixtures)
            self._honours[name] = tuple(Holds(team, record) for team in self.teams)
        else:
            subject = SUBJECTS[name].make(Asking(self.context))
            assert isinstance(subject, AnyOf)
            self._honours[name] = tuple(subject.facts.values())

    def to_record(self) -> Sequence[Question]:
        return self._events

    def form_fields(self, picks: Picks) -> Iterator[FormField]:
        held = len(picks.get(DRAWN, ())) or self.terms.each or 1
        yield self.new_field(
            DRAWN,
            "Sweepstake",
            "Drawn",
            self.context.team_codec,
            options=self.teams,
            count=held,
            headings=("Drawn", "Team", "Teams"),
        )

    def form_field(self, key: Key) -> FormField | None:
        """How many teams fall to one person depends on how many play."""
        form_field = super().form_field(key)
        return form_field and replace(form_field, count=self.terms.each or len(self.teams))

    def given(self, key: HoldingKey, item: Team, entry: Entry, crowd: Crowd) -> int:
        """How many people hold the team, and so share its prizes."""
        return 1 + round(crowd.company(key, _holds(item), True).others)

    def bets(self, key: HoldingKey, item: Team, given: int) -> Sequence[Bet]:
        bets = []
        for name, amount in self.terms.prizes.items():
            label = name.replace("_", " ")
            if name in PODIUM:
                by_place = pay_table(*(_share(amount, given) if place == name else 0 for place in PODIUM))
                bets.append(Bet(Finish(item), by_place, label))
            else:
                shared = pay_table(0, *(_share(amount, (teams + 1) * given) for teams in self.teams))
                bets.append(Bet(SharesIn(self._honours[name][item], self._honours[name]), shared, label))
        for event in self._events:
            recorded = tuple(dict.fromkeys(event.right))
            share = _share(self.terms.events[event.terms.id], (len(recorded) or 1) * given)
            bets.append(
                Bet(Befalls(event.terms.id, item, recorded), pay_table(0, share), event.title.lower())
            )
        return bets

    def bounds(self) -> Bounds:
        return Bounds(0, sum(self.terms.prizes.values()) + sum(self.terms.events.values()))

    def pots(self, people: int) -> list[list[Team]]:
        """Each person draws at most one team from each."""
        each = self.terms.each
        strength = self.context.forecast.at_opening.model_strengths.strength
        order = sorted(self.teams, key=lambda team: -strength[team])
        if each:
            return [pot.tolist() for pot in np.array_split(order, each)]
        return [order[start : start + people] for start in range(0, len(order), people)]

    def draw(self, people: Sequence[str], seed: str) -> dict[str, tuple[Team, ...]]:
        """By hashes, so that anyone can repeat it, whatever the order of the names."""

        def lot(*words: object) -> bytes:
            return sha256(":".join(map(str, (seed, *words))).encode()).digest()

        pots = self.pots(len(people))
        names = self.tournament.teams
        if not self.terms.seeded:
            hat = iter(sorted(self.teams, key=lambda team: lot(names[team])))
            pots = [[next(hat) for _ in pot] for pot in pots]
        drawn: dict[str, tuple[Team, ...]] = dict.fromkeys(people, ())
        for number, pot in enumerate(pots, 1):
            teams = sorted(pot, key=lambda team: lot(number, names[team]))
            in_turn = sorted(people, key=lambda person: lot(number, "person", person))
            is_for_all = self.terms.each or len(pots) == 1
            for person, team in zip(in_turn, cycle(teams) if is_for_all else teams, strict=False):
                drawn[person] += (team,)
        return drawn

    def typical(
        self, form_fields: Sequence[FormField], people: People, entries: Sequence[Picks]
    ) -> list[Picks]:
        """They share out the teams that nobody is known to hold."""
        held = {team for picks in people.known for team in picks.get(DRAWN, ())}
        hat = people.rng.permutation([team for team in self.teams if team not in held]).tolist()
        if not held:  # Before the draw, everyone will get a team, though it may be shared.
            hat = list(islice(cycle(hat), max(len(hat), len(entries) * (self.terms.each or 1))))
        turns = people.rng.permutation(len(entries)).tolist()
        hands = (tuple(dict.fromkeys(hat[turn :: len(entries)][: self.terms.each])) for turn in turns)
        return [{DRAWN: hand} if hand else {} for hand in hands]

    def describe(self) -> list[str]:
        terms = self.terms
        dealt = (
            f"Each person draws {terms.each} of the teams" if terms.each else "All the teams are dealt out"
        )
        return [
            "A sweepstake: the teams are drawn, and nobody picks",
            f"{dealt}, {'from pots by strength' if terms.seeded else 'from one hat'}.",
            *(f"{amount:g} for {_TITLES[name]}." for name, amount in terms.prizes.items()),
            *(
                f"{terms.events[event.terms.id]:g} for: {event.title.lower()}, as the organiser records it."
                for event in self._events
            ),
            "If there are too few teams, they go round again, and those who hold one share its prizes.",
            "Teams that are level share the prize. Your points are what you have won.",
        ]


@cache
def _holds(team: Team) -> Callable[[Picks, Key], bool]:
    return lambda picks, key: team in picks.get(key, ())


def _share(amount: float, shares: int) -> float:
    """Rounded down to the cent, so that the shares never exceed the prize."""
    return round(amount * 100) // shares / 100
