"""One team a round, never the same twice, for as long as it wins."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Flags
from poolcast.contest.bets import Bet, Bounds, PayTable, if_true
from poolcast.contest.codecs import NameCodec, ScoreCodec
from poolcast.contest.facts import Fact, MatchScore
from poolcast.contest.keys import Key
from poolcast.contest.people import People
from poolcast.contest.picks import Crowd, Entry, FormField, Pick, Picks
from poolcast.contest.questions.base import Named, Question
from poolcast.contest.questions.elimination import Elimination, Fate, Rivalry, Turnout
from poolcast.contest.questions.survivor.advice import Adviser
from poolcast.contest.questions.survivor.decider import MOST_PAID, ScoreIfLasting, decider_pays
from poolcast.contest.questions.survivor.defaults import DefaultPicks
from poolcast.contest.questions.survivor.game import Game
from poolcast.contest.questions.survivor.habits import PickingHabits
from poolcast.contest.questions.survivor.keys import DECIDER, FAVOURITE, Verdict, VerdictKey
from poolcast.contest.questions.survivor.prospects import Prospects
from poolcast.contest.questions.survivor.rounds import Round, all_rounds
from poolcast.contest.questions.survivor.run import Run, Runs, is_safe
from poolcast.contest.questions.survivor.terms import SurvivorTerms
from poolcast.contest.scorer import Points
from poolcast.contest.selectors import Selection
from poolcast.files.errors import InputError
from poolcast.files.wording import counted
from poolcast.formats.structure import Pairing

_SECTION = "Last man standing"
_SCORES = tuple(product(range(5), range(5)))


class _Needs(NamedTuple):
    """A pick pays if the fact is above a value."""

    fact: Fact
    above: int


def _fault(round_: Round, run: Run, picks: Picks) -> str | None:
    if not (step := run.steps.get(round_)):
        return round_.verdict.pick_in(picks)
    if step.pick <= FAVOURITE:
        return None
    if step.is_repeat:
        return f"{round_.codec.text(step.pick)} has been used before"
    if round_.team_of(step.pick) not in round_.teams and not round_.is_put_off(step.pick):
        return f"{round_.codec.text(step.pick)} does not play then"
    return None


class Survivor(Elimination[SurvivorTerms, Key]):
    terms_type = SurvivorTerms
    default_part = "rounds"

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
        self._round_of: dict[Key, Round] = {round_.key: round_ for round_ in self.rounds}
        self._runs = Runs(terms, self.rounds)
        prospects = Prospects(self.rounds)
        self._adviser = Adviser(self._runs, prospects)
        self._habits = PickingHabits(self._runs, prospects)
        self._defaults = DefaultPicks(terms)

    def join(self, others: Sequence[Question]) -> None:
        if sum(isinstance(other, Elimination) for other in others) > 1:
            raise InputError("A pool has one such game.", "Make a second pool for the other.")
        others_pay = any(other is not self and any(other.bounds()) for other in others)
        self.is_all_or_nothing = not others_pay and self.terms.group_win is None
        if self.terms.all_out == "rollover" and not self.is_all_or_nothing:
            with self.at("all_out"):
                raise InputError(
                    "The pot cannot roll over where other points count.", "Use share or play_on."
                )

    # The form

    def form_fields(self, picks: Picks) -> Iterator[FormField]:
        """Someone who has picked is not asked about the rounds before their game, nor after it has ended."""
        run = self._runs.of(picks)
        is_under_way = not any(key in picks for key in self._round_of)
        for round_ in self.rounds:
            is_under_way = is_under_way or round_.is_open or round_.key in picks
            if is_under_way:
                yield self._field(round_, round_.key.pick_in(picks))
            if round_ is run.ended_in:
                return
        if self.terms.decider:
            yield self._decider_field()

    def _field(self, round_: Round, team: int | None) -> FormField:
        number = round_.name.removeprefix("MD")
        words = ("week ", "gameweek ", "GW", "GW ", "MD ", "round ") if round_.in_table else ()
        is_through = (
            team is not None and round_.is_put_off(team) and self.terms.postponed.startswith("through")
        )
        return self.new_field(
            round_.key,
            _SECTION,
            round_.title,
            round_.codec,
            round_.closes,
            is_open=round_.is_open and not is_through,
            options=round_.options,
            round=round_.name,
            headings=(round_.title, round_.name, *(word + number for word in words)),
        )

    def _decider_field(self) -> FormField:
        last = self.rounds[-1]
        title = f"Decider: {self.context.actual.title(last.last_match)}"
        return self.new_field(
            DECIDER,
            _SECTION,
            title,
            ScoreCodec(),
            last.closes,
            options=_SCORES,
            round=last.name,
            headings=("Decider", "Tie-break", title),
        )

    def form_field(self, key: Key) -> FormField | None:
        if isinstance(key, VerdictKey):
            round_ = next(round_ for round_ in self.rounds if round_.verdict is key)
            return self.new_field(key, _SECTION, round_.title, NameCodec(), round_.closes, is_open=False)
        return super().form_field(key)

    def key_named(self, word: str, detail: str) -> Named | None:
        return super().key_named(word, f"MD{detail}" if detail.isdecimal() else detail)

    def remark(self, key: Key, item: Pick) -> str:
        return round_.match_text(item) if (round_ := self._round_of.get(key)) else ""

    def breaches(self, entry: Entry) -> Iterator[str]:
        """Only what can still be mended. Once a round has closed, the rules have dealt with it."""
        return iter(self.to_pick_again(entry.picks).values())

    def to_pick_again(self, picks: Picks) -> dict[Key, str]:
        run = self._runs.of(picks)
        return {
            round_.key: f"{round_.title}: {fault}, so pick again."
            for round_ in self.rounds
            if round_.is_open and (fault := _fault(round_, run, picks))
        }

    # The game

    def require_telling_totals(self) -> None:
        super().require_telling_totals()
        if self.terms.lives > 1:
            raise InputError(
                "Everyone has several lives, and a leaderboard cannot tell how many are left.",
                "Import everyone's picks instead of their totals.",
            )

    def play(self, entries: Mapping[str, Picks], turnout: Turnout) -> None:
        if turnout.totals:
            self.require_telling_totals()
        Game(self._runs, self._defaults, entries, turnout).play(self.is_all_or_nothing)

    def is_put_off(self, fixture: int) -> bool:
        return any(fixture in round_.put_off for round_ in self.rounds)

    def off_unannounced(self, closed_too: bool) -> list[int]:
        put_off = (
            index for round_ in self.rounds if closed_too or round_.is_open for index in round_.put_off
        )
        return [index for index in put_off if not self.tournament.fixtures[index].announced]

    def picks_without_a_match(self, picks: Picks) -> list[tuple[str, int]]:
        return [
            (round_.name, round_.team_of(step.pick))
            for round_, step in self._runs.of(picks).steps.items()
            if round_.in_table and not round_.is_open and step.pick >= 0 and step.pick not in round_.match_of
        ]

    def unannounced_passes(self, picks: Picks) -> list[int]:
        if not self.terms.postponed.startswith("through"):
            return []
        steps = self._runs.of(picks).steps.values()
        return [
            step.round.match_of[step.pick]
            for step in steps
            if step.round.is_put_off(step.pick)
            and not (step.round.is_open or step.is_repeat)
            and not self.tournament.fixtures[step.round.match_of[step.pick]].announced
        ]

    def matches_of(self, key: Key) -> Sequence[Pairing]:
        return round_.matches if (round_ := self._round_of.get(key)) else ()

    def fate(self, picks: Picks) -> Fate:
        run = self._runs.of(picks)
        rollovers = sum(picks.get(round_.verdict) == Verdict.ROLLS_OVER for round_ in self.rounds)
        if last := run.last_step:
            team = last.round.codec.text(last.pick) + (" again" if last.is_repeat else "")
            return Fate(f"Out in {last.round.title.lower()} ({team})", True, rollovers)
        if run.won_in:
            return Fate(f"Won in {run.won_in.title.lower()}", False, rollovers)
        lives = f", {counted(run.so_far.lives, 'life', 'lives')} left" if self.terms.lives > 1 else ""
        return Fate(f"Still in{lives}{self._reprieve(run, picks)}", False, rollovers)

    def _reprieve(self, run: Run, picks: Picks) -> str:
        """Why someone is in although everyone has just lost."""
        for round_ in reversed(self.rounds):
            if not round_.is_open and (verdict := round_.verdict.pick_in(picks)):
                sequel = "and play on" if verdict == Verdict.PLAYS_ON else "so the pot rolls over"
                return f" (all went out in {round_.title.lower()}, {sequel})"
            if run.has_survived(round_):
                break
        return ""

    def is_decided(self, entries: Sequence[Picks]) -> bool:
        last = self.rounds[-1]
        is_decider_over = not self.terms.decider or self.tournament.fixtures[last.last_match].is_over
        runs = list(map(self._runs.of, entries))
        return bool(runs) and all(
            run.ended_in or (run.has_survived(last) and is_decider_over) for run in runs
        )

    def may_start_again(self, entries: Sequence[Picks]) -> bool:
        return self.terms.all_out == "rollover" and not self.is_decided(entries)

    def rolls_over(self, points: Points, entries: Sequence[Picks]) -> Flags:
        best = points.max(axis=0)
        into_the_last_round = self.terms.points * (len(self.rounds) - self._runs.start(entries) - 1)
        return np.asarray(((points == best).sum(axis=0) > 1) & (best < into_the_last_round - 1e-3))

    # Points

    def given(self, key: Key, item: Pick, entry: Entry, crowd: Crowd) -> _Needs | None:
        run = self._runs.of(entry.picks)
        if key is DECIDER:
            return _Needs(run.whole, len(run.at_risk) - 1) if self.rounds[-1] in run.steps else None
        if (round_ := self._round_of.get(key)) not in run.steps:
            return None
        if is_safe(round_, self.terms):
            return _Needs(run.steps[round_].wins, 0)
        position = run.at_risk.index(round_)
        return _Needs(run.lasting_through(position), position)

    def bets(self, key: Key, item: Pick, given: _Needs | None) -> Sequence[Bet]:
        if given is None:
            return ()
        if key is DECIDER:
            score = ScoreIfLasting(MatchScore(self.rounds[-1].last_match, "90"), *given)
            return (Bet(score, decider_pays(item, self.terms.points)),)
        if is_safe(self._round_of[key], self.terms):
            return (if_true(given.fact, self.terms.group_win or 0),)
        return (Bet(given.fact, _pays_above(given.above, len(self.rounds), self.terms.points)),)

    def _most(self, rounds: Sequence[Round]) -> Bounds:
        terms = self.terms
        most = sum(terms.group_win or 0 if is_safe(each, terms) else terms.points for each in rounds)
        return Bounds(0, most + (MOST_PAID * terms.points if terms.decider and rounds else 0))

    def bounds(self) -> Bounds:
        return self._most(self.rounds)

    def open_bounds(self) -> Bounds:
        return self._most([round_ for round_ in self.rounds if round_.is_open])

    def describe(self) -> list[str]:
        last = self.rounds[-1]
        span = f"{self.rounds[0].title.lower()} to {last.title.lower()}"
        heading = f"{_SECTION}, from {span}" if self.terms.rounds else _SECTION
        plays_twice = any(round_.codec.opponents for round_ in self.rounds)
        deciding_match = self.context.actual.title(last.last_match)
        return [heading, *self.terms.sentences(not last.in_table, plays_twice, deciding_match)]

    # Advice, and how people answer

    def plan(self, fixed: Picks) -> Picks:
        if self._runs.of(fixed).ended_in:
            return {}
        picks = self._adviser.plan(fixed)
        if self.terms.decider and self.rounds[-1].is_open:
            picks[DECIDER] = fixed.get(DECIDER) or self._adviser.nearest_score(_SCORES)
        return picks

    def holds_a_place(self, key: Key, pick: Pick) -> bool:
        return key in self._round_of and pick == FAVOURITE

    def pick_to_win(self, fixed: Picks, rivalries: Iterable[Rivalry]) -> Picks:
        return {} if self._runs.of(fixed).ended_in else self._adviser.pick_to_win(fixed, rivalries)

    def displaced(self, key: Key, item: Pick, picks: Picks) -> Sequence[Key]:
        if not (changed := self._round_of.get(key)):
            return ()
        steps = self._runs.of(picks | {key: item}).steps.values()
        same_team = [step for step in steps if step.round.team_of(step.pick) == changed.team_of(item)]
        if not any(step.is_repeat for step in same_team):
            return ()
        return [step.round.key for step in same_team if step.round.is_open and step.round is not changed]

    def typical(
        self, form_fields: Sequence[FormField], people: People, entries: Sequence[Picks]
    ) -> list[Picks]:
        wanted = {form_field.key for form_field in form_fields}
        rounds = [round_ for round_ in self.rounds[self._runs.start(people.known) :] if round_.key in wanted]
        drawn = self._habits.typical(rounds, people, entries)
        for known, picks in zip(entries, drawn, strict=True):
            if DECIDER in wanted and self.rounds[-1].key in known | picks:
                picks[DECIDER] = self._habits.likely_score(people.rng)
        return drawn


@lru_cache(maxsize=1024)
def _pays_above(value: int, highest: int, points: float) -> PayTable:
    return PayTable.of([points if each > value else 0 for each in range(highest + 1)])
