"""What a bonus question is about: how it is forecast and, where the results can, settled."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from poolcast.contest.context import Context
from poolcast.contest.facts import NOTHING, Fact, GroupPlace
from poolcast.contest.picks import Pick
from poolcast.contest.questions.answers import facts
from poolcast.contest.questions.answers.team_facts import EarlyLead, EndsWithin, GoalRecord, Holds, LastStage
from poolcast.contest.questions.base import Distribution
from poolcast.files.errors import InputError, suggest
from poolcast.files.values import parse_places
from poolcast.formats.actual import Actual
from poolcast.formats.structure import FINAL, STAGE_NAMES, STAGE_TITLES, TABLE_STAGE, TITLE, matchday_number

AnswerKind = Literal["team", "player", "option", "number"]
_MOST_GOALS_A_MATCH = 8
_TALLIES_TOLD_APART = 128
_ENDS = {"group": TABLE_STAGE, "group stage": TABLE_STAGE, "winner": TITLE, "runner up": FINAL}


@dataclass(frozen=True, kw_only=True)
class Subject(ABC):
    kind: AnswerKind
    sentence: str = ""
    """What the plain-words reading says about it."""
    fixtures: Sequence[int] | None = None
    """Those that settle it, if not all."""
    count: int = 1
    """How many answers are right, ties apart."""

    @abstractmethod
    def likeliest(self, distribution: Distribution) -> Sequence[Pick]: ...

    @abstractmethod
    def right(self, actual: Actual) -> list[Pick]:
        """Empty until the results settle it."""


@dataclass(frozen=True, kw_only=True)
class OneOf(Subject):
    """One fact, and the answer that each of its values stands for."""

    fact: Fact
    answers: Sequence[Pick]
    other_words: Mapping[str, str] = field(default_factory=dict)
    """For options: what else people call them, folded."""

    def likeliest(self, distribution: Distribution) -> Sequence[Pick]:
        chances = distribution(self.fact)[:-1]
        return [self.answers[value] for value in np.argsort(-chances, kind="stable") if chances[value] > 0]

    def right(self, actual: Actual) -> list[Pick]:
        value = self.fact.now(actual)
        return [] if value == NOTHING else [self.answers[value]]


@dataclass(frozen=True, kw_only=True)
class AnyOf(Subject):
    """For each answer, a fact that says whether it is right. Several can be."""

    facts: Mapping[Pick, Fact] = field(default_factory=dict)

    def likeliest(self, distribution: Distribution) -> Sequence[Pick]:
        return list(self.facts)

    def right(self, actual: Actual) -> list[Pick]:
        if any(len(fact.possible(actual)) > 1 for fact in self.facts.values()):
            return []
        return [answer for answer, fact in self.facts.items() if fact.now(actual) == 1]


@dataclass(frozen=True)
class Asking:
    """The settings of a question that say more about its subject."""

    context: Context
    team: str | None = None
    places: str | None = None
    after: int | None = None
    only_groups: bool = False

    @property
    def teams(self) -> range:
        return range(len(self.context.tournament.teams))

    def its_team(self) -> int:
        if not self.team:
            raise InputError("It does not say which team.", "Add 'team:' with its name.")
        return self.context.team_named(self.team)


def _numbers(fact: facts.Sized) -> OneOf:
    return OneOf(kind="number", fact=fact, answers=np.arange(float(fact.size)).tolist())


def _top_scorer(asking: Asking) -> Subject | None:
    model = asking.context.forecast.top_scorer_model
    if not (model and model.players):
        return None
    actual = asking.context.actual
    playing = {
        team
        for fixture, (home, away) in zip(actual.tournament.fixtures, actual.possible.contenders, strict=True)
        if not fixture.is_over
        for team in home | away
    }
    by_name = {
        name: facts.TopScorer(2, (seat,), model.is_beaten(name, playing))
        for name, seat in model.players.items()
    }
    return AnyOf(kind="player", facts=by_name)


def _top_scorer_goals(asking: Asking) -> Subject | None:
    return _numbers(facts.TopTally(_TALLIES_TOLD_APART)) if asking.context.forecast.top_scorer_model else None


def _total_goals(asking: Asking) -> Subject:
    return _numbers(facts.TotalGoals(_MOST_GOALS_A_MATCH * len(asking.context.tournament.fixtures) + 50))


def _goal_record(conceded: bool, fewest: bool) -> Callable[[Asking], Subject]:
    def subject(asking: Asking) -> Subject:
        tournament = asking.context.tournament
        if asking.only_groups:
            asking.context.require_stage(TABLE_STAGE)
        fixtures = tournament.table_fixtures if asking.only_groups else range(len(tournament.fixtures))
        record = GoalRecord(fixtures, conceded, fewest)
        what = f"{'concedes' if conceded else 'scores'} {'fewest' if fewest else 'most'} goals"
        if tournament.rounds:
            what += (
                " before the knockouts" if asking.only_groups else ", with extra time and without shoot-outs"
            )
        return AnyOf(
            kind="team",
            sentence=f"The team that {what}. Teams that are level are all right.",
            fixtures=fixtures,
            facts={team: Holds(team, record) for team in asking.teams},
        )

    return subject


def _how_far(asking: Asking) -> Subject:
    tournament = asking.context.tournament
    team = asking.its_team()
    if not tournament.rounds:
        raise InputError(f"{tournament.name} has no knockouts.", "Use 'about: place' instead.")
    titles = {stage: tournament.stage_title(stage) for stage in (TABLE_STAGE, *tournament.rounds)}
    titles[TITLE] = STAGE_TITLES[TITLE]
    return OneOf(
        kind="option",
        sentence=f"The last round in which {tournament.teams[team]} plays, or the title.",
        fact=LastStage(team),
        answers=list(titles.values()),
        other_words={word: titles[stage] for word, stage in (STAGE_NAMES | _ENDS).items() if stage in titles},
    )


def _place(asking: Asking) -> Subject:
    asking.context.require_stage(TABLE_STAGE)
    tournament = asking.context.tournament
    team = asking.its_team()
    return OneOf(
        kind="number",
        sentence=f"The place in which {tournament.teams[team]} ends in its table.",
        fixtures=tournament.table_fixtures,
        fact=GroupPlace(team),
        answers=[place + 1.0 for place in range(len(tournament.groups[tournament.group_of[team]]))],
    )


def _within(asking: Asking, places: range) -> Subject:
    tournament = asking.context.tournament
    where = f"places {places.start + 1} to {places.stop}" if len(places) > 1 else f"place {places.stop}"
    return AnyOf(
        kind="team",
        sentence=f"A team that ends in {where}.",
        fixtures=tournament.table_fixtures,
        count=len(places) * len(tournament.groups),
        facts={team: EndsWithin(team, places) for team in tournament.group_of},
    )


def _table_size(asking: Asking) -> int:
    asking.context.require_stage(TABLE_STAGE)
    return max(map(len, asking.context.tournament.groups.values()))


def _places(asking: Asking) -> Subject:
    size = _table_size(asking)
    first, last = parse_places(asking.places) if asking.places else (0, 0)
    if not 1 <= first <= last <= size:
        raise InputError("It does not say which places.", f"Write it like 'places: {size - 1}-{size}'.")
    return _within(asking, range(first - 1, last))


def _last(asking: Asking) -> Subject:
    return _within(asking, range(_table_size(asking))[-1:])


def _zone(name: str) -> Callable[[Asking], Subject]:
    def subject(asking: Asking) -> Subject:
        tournament = asking.context.tournament
        for zone in tournament.table.zones if tournament.table else ():
            if zone.id == name:
                return _within(asking, zone.places)
        raise InputError(f"{tournament.name} does not say who is {name}.", "Give 'places:', such as 18-20.")

    return subject


def _halfway_leader(asking: Asking) -> Subject:
    tournament = asking.context.tournament
    if len(tournament.groups) != 1:
        raise InputError(f"{tournament.name} has no single table to lead.", "Remove this question.")
    matchday = {
        index: matchday_number(tournament.fixtures[index].round) for index in tournament.table_fixtures
    }
    after = asking.after or (max(matchday.values()) + 1) // 2
    lead = EarlyLead(tuple(index for index, number in matchday.items() if number <= after))
    return AnyOf(
        kind="team",
        sentence=f"The team that is first on the results of matchdays 1 to {after}.",
        fixtures=lead.fixtures,
        facts={team: Holds(team, lead) for team in tournament.group_of},
    )


class BuiltIn(NamedTuple):
    kind: AnswerKind
    make: Callable[[Asking], Subject | None]
    """Gives None where this tournament has no model for it."""
    settles_itself: bool = True


SUBJECTS = {
    "top_scorer": BuiltIn("player", _top_scorer, settles_itself=False),
    "top_scorer_goals": BuiltIn("number", _top_scorer_goals, settles_itself=False),
    "total_goals": BuiltIn("number", _total_goals),
    "most_goals": BuiltIn("team", _goal_record(conceded=False, fewest=False)),
    "fewest_goals": BuiltIn("team", _goal_record(conceded=False, fewest=True)),
    "most_conceded": BuiltIn("team", _goal_record(conceded=True, fewest=False)),
    "fewest_conceded": BuiltIn("team", _goal_record(conceded=True, fewest=True)),
    "how_far": BuiltIn("option", _how_far),
    "place": BuiltIn("number", _place),
    "places": BuiltIn("team", _places),
    "last": BuiltIn("team", _last),
    "relegated": BuiltIn("team", _zone("relegated")),
    "promoted": BuiltIn("team", _zone("promoted")),
    "halfway_leader": BuiltIn("team", _halfway_leader),
}


def require_subject(name: str) -> None:
    if name not in SUBJECTS:
        raise InputError(f"Poolcast cannot forecast '{name}'.", suggest(name, SUBJECTS))
