"""Which picks we lack of each contestant, and in which of three ways each is stood in for.

Most match picks are drawn as arrays, which is quick enough for a season. Picks that read one another are
drawn into whole entries. A bracket that waits for the real pairings is drawn within each world.
"""

from collections.abc import Iterator, Set
from datetime import date
from functools import cached_property
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Flags
from poolcast.contest.keys import BracketKey, JokerKey, MatchKey, PlaceKey
from poolcast.contest.picks import FormField
from poolcast.contest.questions.jokers import Jokers
from poolcast.contest.questions.per_match import MatchQuestion
from poolcast.contest.questions.sweepstake import DRAWN
from poolcast.field.contestant import Contestant
from poolcast.field.field import Field


class UnknownMatch(NamedTuple):
    question: MatchQuestion
    fixture: int
    lacking: Flags  # [contestant]
    earning: Flags
    """[contestant]: lacking, and not already in a banked total."""


class _SortedMatches(NamedTuple):
    for_arrays: list[UnknownMatch]
    for_entries: list[list[FormField]]
    """By contestant."""


class Unknowns:
    """The user's picks that are open today are not among them: those are advised."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.contest = field.contest
        self.jokers = [question for question in self.contest.questions if isinstance(question, Jokers)]
        self.matches_read_others = any(
            question.reads_entry or (question.reads_crowd and isinstance(question, MatchQuestion))
            for question in self.contest.questions
            if question not in self.jokers
        )
        self._hiding = [number for number, person in enumerate(field.contestants) if person.hides_picks]
        if field.me is not None and field.lacks_my_total:
            self._hiding.append(field.me)
        self._others = [number for number in range(field.size) if number != field.me]

    def _may_lack(self, is_open: bool, is_before_the_pool: bool) -> list[int]:
        if is_open:
            return self._others
        return [] if is_before_the_pool else self._hiding

    @cached_property
    def _before_the_pool(self) -> set[int]:
        """The matches that were due before any that someone has picked. Imagined rivals had not begun either."""
        contest, known = self.contest, self.field.known
        if any(person.banked for person in known):
            return set()
        picked = {key.match for person in known for key in person.entry.picks if isinstance(key, MatchKey)}
        fixtures, pairings = contest.tournament.fixtures, contest.actual.pairings
        # The two legs of a knockout tie are one affair, but a league's two meetings are not.
        days = [
            fixtures[index].date
            for index, match in pairings.items()
            if match in picked or (match.tie in picked and not fixtures[index].in_table)
        ]
        first_day = min(filter(None, days), default=date.max)
        return {
            index
            for question in contest.match_questions
            for index in filter(question.asks_about, question.fixtures)
            if (fixtures[index].date or date.max) < first_day and not question.is_open(index)
        }

    def _is_banked(self, person: Contestant, fixture: int) -> bool:
        return person.has_banked(self.contest.tournament, fixture)

    def _goes_in_entry(self, person: Contestant, fixture: int) -> bool:
        if self.contest.tables.from_scores and self.contest.tournament.fixtures[fixture].in_table:
            return True
        return self.matches_read_others and not self._is_banked(person, fixture)

    def _lacking(self, question: MatchQuestion, fixture: int) -> Iterator[int]:
        is_open = question.is_open(fixture)
        match = self.contest.actual.pairings.get(fixture)
        if match is None:
            yield from range(self.field.size) if is_open else ()
            return
        keys = {question.key_of(match), *(key_type(match) for key_type in question.also_reads)}
        for number in self._may_lack(is_open, fixture in self._before_the_pool):
            person = self.field.contestants[number]
            if person.entry.picks.keys().isdisjoint(keys) and person.void.isdisjoint(keys):
                yield number

    @cached_property
    def _sorted_matches(self) -> _SortedMatches:
        contest, people = self.contest, self.field.contestants
        for_arrays = []
        for_entries = [list[FormField]() for _ in people]
        for question in contest.match_questions:
            for fixture in filter(question.asks_about, question.fixtures):
                match = contest.actual.pairings.get(fixture)
                form_field = match and contest.form_field(question.key_of(match))
                lacking, earning = np.zeros((2, len(people)), bool)
                for number in self._lacking(question, fixture):
                    if form_field and self._goes_in_entry(people[number], fixture):
                        for_entries[number].append(form_field)
                    else:
                        lacking[number] = True
                        earning[number] = not self._is_banked(people[number], fixture)
                if lacking.any():
                    for_arrays.append(UnknownMatch(question, fixture, lacking, earning))
        return _SortedMatches(for_arrays, for_entries)

    @property
    def matches(self) -> list[UnknownMatch]:
        return self._sorted_matches.for_arrays

    def matches_under(self, jokers: Jokers, round_name: str) -> list[UnknownMatch]:
        fixtures = jokers.rounds[round_name]
        return [
            match for match in self.matches if match.question in jokers.doubled and match.fixture in fixtures
        ]

    def lacking_joker(self, jokers: Jokers, round_name: str) -> Flags:
        """[contestant]: who has yet to put a joker on a match that is drawn as an array."""
        key = JokerKey(round_name)
        lacking = np.zeros(self.field.size, bool)
        for match in self.matches_under(jokers, round_name):
            lacking |= match.lacking
        is_known = any(fixture in self.contest.actual.pairings for fixture in jokers.rounds[round_name])
        for number, person in enumerate(self.field.known):
            is_advised = number == self.field.me and is_known
            if (is_known and key in person.entry.picks) or key in person.void or is_advised:
                lacking[number] = False
        return lacking

    @cached_property
    def fields(self) -> list[list[FormField]]:
        """For each contestant, the fields to draw into a whole entry."""
        contest, people = self.contest, self.field.contestants
        wanted = [list(matches) for matches in self._sorted_matches.for_entries]
        for form_field in contest.form({}):
            key = form_field.key
            if isinstance(key, MatchKey) or self.waits_for_pairings(form_field):
                continue
            in_arrays = np.zeros(len(people), bool)
            if isinstance(key, JokerKey):
                for jokers in (jokers for jokers in self.jokers if key.round in jokers.rounds):
                    in_arrays |= self.lacking_joker(jokers, key.round)
            was_picked = any(key in person.entry.picks for person in self.field.known)
            lacking = self._may_lack(form_field.is_open, bool(self._before_the_pool) and not was_picked)
            for number in range(len(people)) if key is DRAWN and not was_picked else lacking:
                if not (key in people[number].entry.picks or key in people[number].void or in_arrays[number]):
                    wanted[number].append(form_field)
        for number, person in enumerate(self.field.known):
            if (fate := contest.fate(person.entry.picks)) and fate.is_out:
                wanted[number] = [
                    field for field in wanted[number] if contest.game not in contest.readers(field.key)
                ]
        return wanted

    def waits_for_pairings(self, form_field: FormField) -> bool:
        key = form_field.key
        is_round = isinstance(key, BracketKey) and not isinstance(key, PlaceKey)
        if not (is_round and self.contest.context.awaits_bracket):
            return False
        return all(question.deadline == "knockouts" for question in self.contest.readers(key))

    @cached_property
    def later_bracket(self) -> list[FormField]:
        return list(filter(self.waits_for_pairings, self.contest.form({})))

    @cached_property
    def is_stood_in(self) -> Flags:
        """[contestant]: whether any of their picks is."""
        is_stood_in = np.array([bool(form_fields or self.later_bracket) for form_fields in self.fields])
        for match in self.matches:
            is_stood_in |= match.lacking
        return is_stood_in

    @property
    def awaits_pairings(self) -> bool:
        """Whether some picks cannot be made yet, since their teams are not known."""
        pairings = self.contest.actual.pairings
        return bool(self.later_bracket) or any(match.fixture not in pairings for match in self.matches)

    @cached_property
    def behind_the_results(self) -> list[str]:
        """Those whose points leave out a match that has been played, as the results or a leaderboard show."""
        tournament, known = self.contest.tournament, self.field.known
        readings = {person.banked.read for person in known if person.banked}
        unrecorded = {index for reading in readings for index in reading.unrecorded(tournament)}
        played = unrecorded | {index for index, fixture in enumerate(tournament.fixtures) if fixture.result}
        return [
            person.name
            for number, person in enumerate(known)
            if self._lacks_a_pick(number, played) or self._lacks_a_result(person, unrecorded)
        ]

    def _lacks_a_pick(self, number: int, played: Set[int]) -> bool:
        """Whether a hidden pick has been settled since their total."""
        person, tournament = self.field.known[number], self.contest.tournament
        if not person.banked and not (number == self.field.me and self.field.lacks_my_total):
            return False
        since = {index for index in played if not self._is_banked(person, index)}
        rounds = {tournament.fixtures[index].round for index in since}
        return any(match.earning[number] and match.fixture in since for match in self.matches) or any(
            form_field.round in rounds or (since and tournament.finished)
            for form_field in self.fields[number]
        )

    def _lacks_a_result(self, person: Contestant, unrecorded: Set[int]) -> bool:
        """Whether their picks wait for a result that another's total already holds."""
        return not all(self._is_banked(person, fixture) for fixture in unrecorded)
