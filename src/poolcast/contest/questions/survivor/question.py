"""One team a round, never the same twice, for as long as it wins."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from poolcast.contest.bets import Bet, Bounds, PayTable, if_true
from poolcast.contest.codecs import OptionCodec, Sides, TeamCodec
from poolcast.contest.facts import Fact
from poolcast.contest.keys import Key, Team
from poolcast.contest.people import People
from poolcast.contest.picks import Crowd, Entry, FormField, Picks
from poolcast.contest.questions.base import Fate, Named, Question
from poolcast.contest.questions.survivor.choosing import Chooser
from poolcast.contest.questions.survivor.rounds import ReprieveKey, Round, SurvivorKey, all_rounds
from poolcast.contest.questions.survivor.run import NO_TEAM, Run, is_safe
from poolcast.contest.questions.survivor.terms import SurvivorTerms
from poolcast.contest.selectors import Selection
from poolcast.files.errors import InputError
from poolcast.files.text import counted, fold

_SECTION = "Last man standing"
_NO_PICK = "no pick"
_PLAYS_ON = "plays on"
_RUNS_KEPT = 4096


@dataclass(frozen=True)
class _TeamOrNone(TeamCodec):
    def parse(self, text: str, sides: Sides = None) -> Team:
        return NO_TEAM if fold(text) == _NO_PICK else super().parse(text, sides)

    def text(self, pick: Team) -> str:
        return _NO_PICK if pick == NO_TEAM else super().text(pick)


class _Needs(NamedTuple):
    """A pick pays if the fact is above a value."""

    fact: Fact
    above: int


class Survivor(Question[SurvivorTerms, SurvivorKey]):
    terms_type = SurvivorTerms
    default_part = "rounds"
    reads_entry = True
    plans = True

    def prepare(self) -> None:
        terms = self.terms
        if self.context.rules.lowest_wins:
            raise InputError("With 'lowest_wins', the first one out would win.", "Remove that.")
        if terms.deadline not in (None, "round"):
            with self.at("deadline"):
                raise InputError("Each round closes with its first match.", "Remove 'deadline:' here.")
        self.deadline = "round"
        if terms.group_win is not None:
            with self.at("group_win"):
                self.context.require_bracket()
        with self.at("rounds"):
            chosen = Selection(terms.rounds or ["all"], self.context)
            self.rounds = [
                round_
                for round_ in all_rounds(self.context)
                if any(chosen.has(index, None) for index in round_.fixtures)
            ]
            if not self.rounds:
                raise InputError("These are not rounds.", "Write them like MD9-MD38, or knockouts.")
        self._round_of = {round_.key: round_ for round_ in self.rounds}
        self._reprieves = {round_.reprieve: round_ for round_ in self.rounds if terms.all_out != "share"}
        self._codec = _TeamOrNone(self.context.roster)
        self._chooser = Chooser(terms, self.rounds)
        self._run = lru_cache(_RUNS_KEPT)(lambda teams, reprieved: Run(terms, self.rounds, teams, reprieved))

    def run_of(self, picks: Picks) -> Run:
        reprieved = frozenset(round_ for key, round_ in self._reprieves.items() if key in picks)
        return self._run(tuple(map(picks.get, self._round_of)), reprieved)

    # The form

    def form_fields(self, picks: Picks) -> Iterator[FormField]:
        """Someone who has picked is not asked about the rounds before their game, nor after they are out."""
        run = self.run_of(picks)
        for round_ in self.rounds:
            if round_.is_open or round_ in run.steps or not run.steps:
                yield self._field(round_)
            if run.last_step and round_ is run.last_step.round:
                return

    def _field(self, round_: Round) -> FormField:
        number = round_.name.removeprefix("MD")
        words = ("week ", "gameweek ", "GW", "GW ", "MD ", "round ") if round_.in_table else ()
        return self.new_field(
            round_.key,
            _SECTION,
            round_.title,
            self._codec,
            round_.closes,
            options=sorted(round_.teams),
            round=round_.name,
            headings=(round_.title, round_.name, *(word + number for word in words)),
        )

    def form_field(self, key: Key) -> FormField | None:
        if isinstance(key, ReprieveKey) and (round_ := self._reprieves.get(key)):
            title = f"Everyone went out: {round_.title.lower()}"
            return self.new_field(key, _SECTION, title, OptionCodec([_PLAYS_ON]), round_.closes)
        return super().form_field(key)

    def key_named(self, word: str, detail: str) -> Named | None:
        return super().key_named(word, f"MD{detail}" if detail.isdecimal() else detail)

    def remark(self, key: SurvivorKey, item: Team) -> str:
        return round_.match_text(item) if (round_ := self._round_of.get(key)) else ""

    def breaches(self, entry: Entry) -> Iterator[str]:
        run = self.run_of(entry.picks)
        for round_, team, is_repeat, _ in run.steps.values():
            about = f"{round_.title}: {self._codec.text(team)}"
            if is_repeat:
                yield f"{about} has been used before, and counts as a defeat."
            elif round_.is_open and team not in round_.teams:
                yield f"{about} does not play then, so pick again."
            if run.last_step and round_ is run.last_step.round:
                return

    # The game

    def _start(self, entries: Sequence[Picks]) -> int:
        """The position of the first round that is open, or that anyone has picked."""
        begun = (
            number
            for number, round_ in enumerate(self.rounds)
            if round_.is_open or any(round_.key in picks for picks in entries)
        )
        return next(begun, len(self.rounds))

    def fill_in(self, entries: Sequence[Picks]) -> None:
        still_in = list(entries)
        was_reprieve = False
        for number in range(self._start(entries), len(self.rounds)):
            round_ = self.rounds[number]
            if round_.is_open or len(still_in) < min(len(entries), 2):
                break
            for picks in still_in:
                if self._lacks_a_pick(picks, round_):
                    used = self._run_before(number, picks).used
                    picks[round_.key] = self._chooser.default(round_, used.left_for(round_))
            through = [picks for picks in still_in if self._run_before(number + 1, picks).so_far.lives]
            may_play_on = self.terms.all_out == "play_on" or (self._reprieves and not was_reprieve)
            was_reprieve = bool(may_play_on and len(still_in) > 1 and not through)
            if was_reprieve:
                for picks in still_in:
                    picks[round_.reprieve] = _PLAYS_ON
            else:
                still_in = through

    def _lacks_a_pick(self, picks: Picks, round_: Round) -> bool:
        team = round_.key.pick_in(picks)
        if team is None:
            return True
        if self.terms.postponed == "missing":
            return round_.is_put_off(team)
        # A match that is known to be off would otherwise be a free pass.
        return self.terms.postponed != "wait" and round_.was_put_off_in_time(team)

    def _run_before(self, number: int, picks: Picks) -> Run:
        later = {round_.key for round_ in self.rounds[number:]}
        return self.run_of({key: pick for key, pick in picks.items() if key not in later})

    def fate(self, picks: Picks) -> Fate:
        run = self.run_of(picks)
        if last := run.last_step:
            team = self._codec.text(last.team) + (" again" if last.is_repeat else "")
            return Fate(f"Out in {last.round.title.lower()} ({team})", is_out=True)
        lives = f", {counted(run.so_far.lives, 'life', 'lives')} left" if self.terms.lives > 1 else ""
        return Fate(f"Still in{lives}", is_out=False)

    def is_decided(self, entries: Sequence[Picks]) -> bool:
        """Whether all are out, or all but one who has survived the round that ended the last of them."""
        runs = list(map(self.run_of, entries))
        still_in = [run for run in runs if not run.last_step]
        ends = [run.last_step.round for run in runs if run.last_step]
        if not ends or len(still_in) > 1:
            return False
        return all(run.has_survived(max(ends, key=self.rounds.index)) for run in still_in)

    # Points

    def given(self, key: SurvivorKey, item: Team, entry: Entry, crowd: Crowd) -> _Needs | None:
        if not (round_ := self._round_of.get(key)):
            return None
        run = self.run_of(entry.picks)
        if is_safe(round_, self.terms):
            return _Needs(run.steps[round_].wins, 0)
        position = run.at_risk.index(round_)
        return _Needs(run.lasting_through(position), position)

    def bets(self, key: SurvivorKey, item: Team, given: _Needs | None) -> Sequence[Bet]:
        if given is None:
            return ()
        if is_safe(self._round_of[key], self.terms):
            return (if_true(given.fact, self.terms.group_win or 0),)
        return (Bet(given.fact, _pays_above(given.above, len(self.rounds), self.terms.points)),)

    def _most(self, rounds: Sequence[Round]) -> Bounds:
        terms = self.terms
        return Bounds(
            0, sum(terms.group_win or 0 if is_safe(each, terms) else terms.points for each in rounds)
        )

    def bounds(self) -> Bounds:
        return self._most(self.rounds)

    def open_bounds(self) -> Bounds:
        return self._most([round_ for round_ in self.rounds if round_.is_open])

    def describe(self) -> list[str]:
        span = f"{self.rounds[0].title.lower()} to {self.rounds[-1].title.lower()}"
        heading = f"{_SECTION}, from {span}" if self.terms.rounds else _SECTION
        return [heading, *self.terms.sentences(has_knockouts=not self.rounds[-1].in_table)]

    # Advice, and how people answer

    def plan(self, fixed: Picks) -> Picks:
        lives = self.run_of(fixed).so_far.lives
        return self._chooser.plan(fixed, lives) if lives else {}

    def displaced(self, key: SurvivorKey, item: Team, picks: Picks) -> Sequence[Key]:
        run = self.run_of(picks | {key: item})
        is_in_the_way = any(step.is_repeat and step.team == item for step in run.steps.values())
        return [
            round_.key
            for round_, step in run.steps.items()
            if is_in_the_way and step.team == item and round_.is_open and round_.key is not key
        ]

    def typical(
        self, form_fields: Sequence[FormField], people: People, entries: Sequence[Picks]
    ) -> list[Picks]:
        wanted = {form_field.key for form_field in form_fields}
        rounds = [round_ for round_ in self.rounds[self._start(people.known) :] if round_.key in wanted]
        drawn = self._chooser.typical(rounds, people, entries)
        return [
            {} if self.run_of(known).last_step else new for known, new in zip(entries, drawn, strict=True)
        ]


@lru_cache(maxsize=1024)
def _pays_above(value: int, highest: int, points: float) -> PayTable:
    return PayTable.of([points if each > value else 0 for each in range(highest + 1)])
