"""The rulebook's questions, as the importer needs them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cache, cached_property
from itertools import zip_longest
from typing import NamedTuple

from poolcast.contest.clock import latest, soonest
from poolcast.contest.codecs import NameCodec, NumberCodec, TeamCodec
from poolcast.contest.contest import Contest
from poolcast.contest.keys import (
    PLACINGS_OF,
    JokerKey,
    Key,
    MatchKey,
    PlaceKey,
    PodiumKey,
    RankKey,
    ReachKey,
)
from poolcast.contest.notation import Asked, Notation
from poolcast.contest.picks import FormField, Pick
from poolcast.contest.questions.advancers import Advancers
from poolcast.contest.questions.predicted_table import TABLE
from poolcast.contest.questions.survivor.keys import SurvivorKey
from poolcast.files.errors import InputError
from poolcast.files.values import Score
from poolcast.formats.actual import Actual
from poolcast.formats.match_names import MatchNames, NamedMatch
from poolcast.formats.structure import STAGE_CODES, TABLE_STAGE, Fixture, Pairing

THIS_ROUND = SurvivorKey("The round that is due")
"""Stands for whichever is due, until it is known when the pick was made."""


class Item(NamedTuple):
    """A pick, or one member of a pick that is a set."""

    key: Key
    pick: Pick
    is_one_of_many: bool = False
    is_implied: bool = False

    @property
    def kind(self) -> str:
        return self.key.word


def item(asked: Asked, text: str, is_implied: bool = False) -> Item:
    assert asked.form_field
    return Item(asked.key, asked.read(text), bool(asked.form_field.count), is_implied)


def takes_teams(asked: Asked) -> bool:
    return bool(asked.form_field and isinstance(asked.form_field.codec, TeamCodec))


def takes_anything(asked: Asked) -> bool:
    """Whether nearly any cell would pass for an answer, as with a player's name or a number."""
    return bool(asked.form_field and isinstance(asked.form_field.codec, NameCodec | NumberCodec))


def is_an_option(asked: Asked, text: str) -> bool:
    """Whether the question offers a few answers other than teams, and the text is one of them."""
    if not asked.form_field or takes_teams(asked) or takes_anything(asked):
        return False
    try:
        asked.read(text)
    except InputError:
        return False
    return True


def is_a_round(asked: Asked) -> bool:
    """Of last man standing."""
    return isinstance(asked.key, SurvivorKey)


def is_a_joker(asked: Asked) -> bool:
    return isinstance(asked.key, JokerKey)


def is_about_a_match(key: Key) -> bool:
    return isinstance(key, MatchKey)


class MatchQuestions(NamedTuple):
    """What the rulebook asks about one match; None where it does not."""

    score: Asked | None = None
    outcome: Asked | None = None
    advance: Asked | None = None
    chances: Asked | None = None


def is_about_a_result(asked: Asked) -> bool:
    """Whether it is one of the `MatchQuestions`, whose picks may be written in each other's terms."""
    return isinstance(asked.key, MatchKey) and asked.key.word in MatchQuestions._fields


class Questions:
    def __init__(self, contest: Contest) -> None:
        self.contest = contest
        self.notation = Notation(contest)
        self.roster = contest.context.roster
        # Every real pairing is known here, so that a knockout match needs no stage in its heading.
        self.matches = MatchNames(Actual(contest.forecast.whole), self.roster)
        self.tournament = self.matches.tournament
        self.meetings = cache(self._meetings)
        self.about = cache(self._about)

    @cached_property
    def form(self) -> list[FormField]:
        return self.contest.form({})

    def _of_key(self, key: Key) -> Asked:
        return Asked(key, self.contest.form_field(key))

    def titles(self) -> Iterator[tuple[str, tuple[Asked, ...]]]:
        """Each heading that the questions answer to. One that stands for several lists them in order."""
        lists: dict[str, list[Asked]] = {}
        for form_field in self.form:
            if not is_about_a_match(form_field.key):
                asked = self._of_key(form_field.key)
                for title in (self.notation.question(asked.key), *form_field.headings):
                    yield title, (asked,)
                for title in form_field.list_headings:
                    lists.setdefault(title, []).append(asked)
        yield from ((title, tuple(listed)) for title, listed in lists.items())
        if self.this_round:
            yield THIS_ROUND.round, (self.this_round,)

    @cached_property
    def this_round(self) -> Asked | None:
        """In last man standing."""
        if not self._survivor_rounds:
            return None
        any_team = self.contest.context.team_codec
        return Asked(THIS_ROUND, replace(self._survivor_rounds[0], key=THIS_ROUND, codec=any_team))

    @cached_property
    def _survivor_rounds(self) -> list[FormField]:
        return [form_field for form_field in self.form if isinstance(form_field.key, SurvivorKey)]

    def pick_for_round_at(self, moment: datetime, text: str) -> Item:
        """A round is meant until its last match starts, so that a late pick is not taken for the next one's."""
        actual, clock = self.contest.actual, self.contest.clock
        moment = clock.zoned(moment)
        for form_field, following in zip_longest(self._survivor_rounds, self._survivor_rounds[1:]):
            fixtures = [actual.fixture_of[match] for match in self.contest.matches_of(form_field.key)]
            in_turn = [index for index in fixtures if self.tournament.fixtures[index].status != "postponed"]
            starts = [clock.of_match("match", index) for index in in_turn or fixtures]
            end = latest(starts)
            if clock.has_passed(end, moment):
                continue
            if following and not end.late_from and clock.has_passed(soonest(starts), moment):
                raise InputError(
                    "This pick names no round. One has begun, and without dates it may be over.",
                    f"Head it '{form_field.title}' or '{following.title}'.",
                )
            return item(self._of_key(form_field.key), text)
        raise InputError(
            "This pick names no round, and none is due.", "Head it with its round, as in 'Week 3'."
        )

    @cached_property
    def sections(self) -> set[str]:
        return {form_field.section for form_field in self.form}

    def podium(self, place: int) -> Asked:
        return self._of_key(PodiumKey(place))

    def reach(self, stage: str) -> Asked:
        return self._of_key(ReachKey(stage))

    def about_round(self, stage: str) -> Asked:
        """What a knockout round's name asks: its teams or, in last man standing, one that wins in it."""
        reach = self.reach(stage)
        survivor = self._of_key(SurvivorKey(STAGE_CODES[stage]))
        return survivor if survivor.form_field and not reach.form_field else reach

    def places(self, group: str) -> tuple[Asked, ...]:
        """Every place of a group, asked or not."""
        places = range(len(self.tournament.groups[group]))
        if self.contest.form_field(RankKey(TABLE, 1)):
            return tuple(self._of_key(RankKey(TABLE, place + 1)) for place in places)
        return tuple(self._of_key(PlaceKey(group, place)) for place in places)

    @cached_property
    def asks_for_one_table(self) -> bool:
        """As in a league, where a bare number can only be a place in it."""
        groups = list(self.tournament.groups)
        return len(groups) == 1 and any(asked.form_field for asked in self.places(groups[0]))

    def group_of(self, team: str) -> str | None:
        return self.tournament.group_of.get(self.tournament.number_of[team])

    def after_winning(self, stage: str) -> Asked:
        """The question that a knockout match's winner answers."""
        if placings := PLACINGS_OF.get(stage):
            return self._of_key(placings.winner)
        rounds = self.tournament.rounds
        return self.reach(rounds[rounds.index(stage) + 1])

    def _meetings(self, teams: tuple[str, str], stage: str | None = None) -> list[NamedMatch]:
        first, second = (self.tournament.number_of[team] for team in teams)
        return self.matches.between(first, second, stage) if first != second else []

    def fixture(self, pairing: Pairing) -> Fixture | None:
        index = self.matches.actual.fixture_of.get(pairing)
        return None if index is None else self.tournament.fixtures[index]

    def real_score(self, match: NamedMatch) -> Score | None:
        """After 90 minutes, with the teams as they were typed."""
        if not (fixture := self.fixture(match.pairing)) or not fixture.result:
            return None
        first, second = fixture.result.goals_90
        listed = self.matches.actual.pairing(self.matches.actual.fixture_of[match.pairing])
        return (first, second) if listed == match.sides else (second, first)

    def is_predicted(self, stage: str) -> bool:
        """Whether the stage's matches are those of the entry's own bracket, not the real ones."""
        return stage != TABLE_STAGE and stage in self.contest.predicted

    def asked_of(self, match: NamedMatch) -> list[Asked]:
        """A question of scores takes a bare outcome too, but each is listed only under its own key."""
        keys = [(question, question.key_of(match.pairing)) for question in self.contest.match_questions]
        fields = [question.form_field(key) for question, key in keys]
        return [Asked(form_field.key, form_field, match.sides) for form_field in fields if form_field]

    def _about(self, match: NamedMatch) -> MatchQuestions:
        return MatchQuestions(
            **{asked.key.word: asked for asked in self.asked_of(match) if is_about_a_result(asked)}
        )

    @cached_property
    def asks_who_goes_on(self) -> bool:
        return any(isinstance(question, Advancers) for question in self.contest.askers)

    def advancer(self, teams: Sequence[str], stage: str | None = None) -> Asked | None:
        """The question of which of two teams goes through, if it is asked."""
        first, second = teams
        met = [*self.meetings((first, second), stage), *self.meetings((second, first), stage)]
        return next(filter(None, (self.about(match).advance for match in met)), None)

    def match_of(self, asked: Asked) -> tuple[NamedMatch, MatchQuestions]:
        """The match of a question that was written in the entry notation."""
        assert isinstance(asked.key, MatchKey)
        is_turned = bool(asked.sides and asked.sides[0] != asked.key.match.first)
        only = {asked.key.word: asked} if asked.form_field else {}
        return NamedMatch(asked.key.match, is_turned), MatchQuestions(**only)

    @cached_property
    def notation_words(self) -> set[str]:
        return {form_field.key.word for form_field in self.form}

    @cached_property
    def jokers(self) -> list[Asked]:
        return [self._of_key(field.key) for field in self.form if isinstance(field.key, JokerKey)]

    def joker_on(self, match: NamedMatch, named: Asked | None = None) -> Item:
        """In the round that is `named`, or else in the match's own."""
        fixture = self.fixture(match.pairing)
        keys = [named.key] if named else [JokerKey(fixture.round if fixture else ""), JokerKey("")]
        for key in keys:
            if self.contest.form_field(key):
                return Item(key, match.pairing, is_one_of_many=True)
        raise InputError("No joker can be played on this match.")

    def unanswered(self, answered: Collection[Key]) -> list[FormField]:
        return [form_field for form_field in self.form if form_field.key not in answered]
