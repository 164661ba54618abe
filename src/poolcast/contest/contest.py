"""A rulebook applied to a tournament on one day."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import Literal, NamedTuple

from poolcast.contest.bets import Bet, Bounds
from poolcast.contest.building import (
    build_context,
    build_questions,
    build_side_tables,
    fixtures_asked,
    predicted_stages,
    unpaid_questions,
)
from poolcast.contest.clock import Closing
from poolcast.contest.form import Form
from poolcast.contest.keys import Key, MatchKey
from poolcast.contest.legality import Legality
from poolcast.contest.picks import Crowd, Entry, Pick, Picks
from poolcast.contest.questions.answers import Answers, NearMiss
from poolcast.contest.questions.base import Question, parts_of
from poolcast.contest.questions.elimination import Elimination, Fate, Turnout
from poolcast.contest.questions.per_match import MatchQuestion
from poolcast.contest.questions.sweepstake import Sweepstake
from poolcast.contest.rulebook import Rulebook
from poolcast.contest.rules import SideTableTerms
from poolcast.contest.side_tables import SideTable, side_tables
from poolcast.forecast.forecast import Forecast
from poolcast.formats.structure import Pairing


class PickBet(NamedTuple):
    """One bet, with the pick and the question that it comes from."""

    question: Question
    key: Key
    item: Pick
    bet: Bet
    part: str
    round: str
    fixture: int | None
    """None, and no round, for a bet on the tournament as a whole."""


class _Payer(NamedTuple):
    question: Question
    items_asked: int
    """0 where the pick is held bare."""


class Contest:
    """Making one raises every fault of the rulebook at once.

    `aliases` are the user's spellings of teams. The clock stands on the morning of the forecast's day,
    or else at the real time. With `late`, deadlines are waived.
    """

    def __init__(
        self,
        rulebook: Rulebook,
        forecast: Forecast,
        aliases: Mapping[str, str] | None = None,
        late: bool = False,
    ) -> None:
        self.rulebook = rulebook
        self.rules = rulebook.rules
        self.forecast = forecast
        self.aliases = aliases
        self.day = forecast.settings.morning
        self.tournament = forecast.tournament
        self.actual = forecast.actual
        self.sign = self.rules.sign
        self.context = build_context(rulebook, forecast, aliases, self.day, late)
        self.clock = self.context.clock
        self.tables = self.context.tables
        self.bracket = self.context.bracket
        self.questions, self.tie_breakers = build_questions(rulebook, self.context)
        self.game = next((question for question in self.questions if isinstance(question, Elimination)), None)
        """The question that puts people out, if any does."""
        self.side_tables = build_side_tables(rulebook, self.context, self.questions)
        self.predicted = predicted_stages(self.questions)
        self.askers = [*self.questions, *unpaid_questions(self.questions, self.context)]
        """With the questions that earn nothing, but hold an entry's bracket together."""
        form = Form(self.askers, self.context, in_turn=len(self.askers) > len(self.questions))
        self.form = form.fields
        self.form_field = form.field
        self.readers = form.readers
        self._payers = cache(self._find_payers)
        self._item_bets = cache(self._new_item_bets)  # Entries that pick alike share their bets.

    def on(self, forecast: Forecast, late: bool = False) -> "Contest":
        return Contest(self.rulebook, forecast, self.aliases, late)

    @cached_property
    def reads_crowd(self) -> bool:
        return any(question.reads_crowd for question in self.questions)

    @cached_property
    def parts(self) -> list[str]:
        return parts_of(self.paying)

    @cached_property
    def paying(self) -> list[Question]:
        return [question for question in self.questions if question.default_part]

    @cached_property
    def sweepstake(self) -> Sweepstake | None:
        return next((question for question in self.questions if isinstance(question, Sweepstake)), None)

    @property
    def has_picks(self) -> bool:
        """False for a sweepstake alone."""
        return self.questions != [self.sweepstake]

    @property
    def objective(self) -> Literal["points", "win"]:
        """What advice aims at, unless the user says."""
        return "win" if self.game and self.game.is_all_or_nothing else "points"

    @cached_property
    def answers(self) -> list[Answers]:
        """All whose right answers can be recorded."""
        unasked = [extra for question in self.questions for extra in question.to_record()]
        return [question for question in (*self.questions, *unasked) if isinstance(question, Answers)]

    @cached_property
    def match_questions(self) -> list[MatchQuestion]:
        return [question for question in self.questions if isinstance(question, MatchQuestion)]

    @cached_property
    def awaits_pairings(self) -> bool:
        """Whether some matches are to be picked later, once their teams are known."""
        return any(
            index not in self.actual.pairings
            and not question.is_predicted(self.tournament.fixtures[index].stage)
            for question in self.match_questions
            for index in question.still_open
        )

    @cached_property
    def joint_with(self) -> dict[Key, Collection[Key]]:
        """For a key that is paid together with others, all of them."""
        return {key: keys for question in self.questions for keys in question.joint_keys() for key in keys}

    def tables_per(self, period: Literal["round", "month"]) -> list[SideTable]:
        """The rulebook's own series of tables, or else one without prizes: any pool can look at its rounds."""
        series = next((terms for terms in self.rules.side_tables if terms.per == period), None)
        if series:
            return [table for table in self.side_tables if table.terms is series]
        asked = fixtures_asked(self.questions)
        if not asked or (
            period == "month" and not all(self.tournament.fixtures[index].date for index in asked)
        ):
            return []
        return list(side_tables(SideTableTerms(per=period), self.context, self.parts, asked))

    def is_predicted(self, key: Key) -> bool:
        """Whether it is a match of the entry's own bracket."""
        return isinstance(key, MatchKey) and key.match.stage in self.predicted

    def fixture_of(self, key: Key) -> int | None:
        """The real match that a key is about, if any."""
        return self.actual.fixture_of.get(key.match) if isinstance(key, MatchKey) else None

    def matches_of(self, key: Key) -> Sequence[Pairing]:
        """The real matches that a pick closes with, if it is about a match or a round of a game."""
        if isinstance(key, MatchKey):
            return [key.match] if key.match in self.actual.fixture_of else []
        return self.game.matches_of(key) if self.game else []

    def closing(self, key: Key, item: Pick = None) -> Closing:
        """When a key closes. With `item`, when that one does: a joker closes with the match that it lies on."""
        form_field = self.form_field(key)
        if form_field is None:
            return Closing()
        of_item = None if item is None else self.readers(key)[0].item_closing(key, item)
        return of_item or form_field.closes

    def bounds(self, only_open: bool = False) -> Bounds:
        """What a whole entry can earn, or only its picks that can still be made or changed."""
        return Bounds.total(
            [question.open_bounds() if only_open else question.bounds() for question in self.questions]
        )

    def happened(self, key: Key) -> str:
        return next((question.happened(key) for question in self.readers(key)), "")

    def remark(self, key: Key, item: Pick) -> str:
        return "" if item is None else self.readers(key)[0].remark(key, item)

    def fate(self, picks: Picks) -> Fate | None:
        """None unless the contest puts people out."""
        return self.game.fate(picks) if self.game else None

    def is_decided(self, entries: Sequence[Entry]) -> bool:
        """Whether their order is final, though matches may be left."""
        picks = [entry.picks for entry in entries]
        return all(question.is_decided(picks) for question in self.paying)

    def to_hand_in(self, picks: Picks) -> Picks:
        """Without what only stands for a pick that cannot be made yet."""
        game = self.game
        return {key: pick for key, pick in picks.items() if not (game and game.holds_a_place(key, pick))}

    def near_misses(self, entries: Sequence[Entry]) -> list[NearMiss]:
        return [near_miss for question in self.answers for near_miss in question.near_misses(entries)]

    def complete(self, written: Mapping[str, Picks], turnout: Turnout | None = None) -> list[Entry]:
        """Entries with the defaults for missed picks, and the picks that follow from others.

        Someone with a total and no written pick gets no defaults: their picks were made out of sight.
        """
        turnout = turnout or Turnout()
        filled = {name: dict(picks) for name, picks in written.items()}
        for name, picks in filled.items():
            for question in self.questions:
                picks |= question.defaults(picks, turnout.missed.get(name, ()))
        if self.game:
            filled |= {name: {} for name in turnout.totals if name not in filled}
            self.game.play(filled, turnout)
        return [
            Entry(
                name, picks, defaults={key for key, _ in filled[name].items() - written.get(name, {}).items()}
            )
            for name, picks in zip(filled, self.derive(list(filled.values())), strict=True)
        ]

    def derive(self, entries: Sequence[Picks]) -> list[Picks]:
        """Each entry with the picks that follow from its others. What is written always stays."""
        completed = [self.implied(picks) | picks for picks in entries]
        for picks, by_scores in zip(completed, self.tables.own_tables(entries), strict=True):
            self.tables.derive(picks, by_scores)
            if self.bracket:
                self.bracket.derive(picks, by_scores)
        return completed

    def implied(self, picks: Picks) -> Picks:
        """The picks on a match that its score leaves no choice about: the outcome, and who goes through."""
        implied: Picks = {}
        if len({question.key_type for question in self.match_questions}) > 1:
            for match in dict.fromkeys(key.match for key in picks if isinstance(key, MatchKey)):
                for question in self.match_questions:
                    key = question.key_of(match)
                    if question.form_field(key) and (pick := question.implied(key, picks)) is not None:
                        implied[key] = pick
        return implied

    def pick_bets(
        self, entry: Entry, crowd: Crowd, keys: Iterable[Key] | None = None, only: Pick = None
    ) -> list[PickBet]:
        """The bets of an entry's picks: all, those under some `keys`, or `only` one item of those."""
        pick_bets = []
        for key in entry.picks if keys is None else keys:
            pick = entry.picks[key]
            for question, items_asked in self._payers(key):
                # A repeated item pays once, and items beyond the number asked for pay nothing.
                for item in list(dict.fromkeys(pick))[:items_asked] if items_asked else (pick,):
                    if only is None or only == item:
                        given = question.given(key, item, entry, crowd)
                        pick_bets += self._item_bets(question, key, item, given)
        return pick_bets

    def pick_bets_of(self, key: Key, entry: Entry, crowd: Crowd, only: Pick = None) -> list[PickBet]:
        return self.pick_bets(entry, crowd, (key,), only)

    def _find_payers(self, key: Key) -> list[_Payer]:
        form_fields = {question: question.form_field(key) for question in self.readers(key)}
        return [_Payer(question, asked.count) for question, asked in form_fields.items() if asked]

    def _new_item_bets(self, question: Question, key: Key, item: Pick, given: Hashable) -> list[PickBet]:
        fixture = question.fixture_of(key, item)
        round_name = "" if fixture is None else self.tournament.fixtures[fixture].round
        return [
            PickBet(question, key, item, bet, question.part, round_name, fixture)
            for bet in question.bets(key, item, given)
        ]

    def breaches(self, entries: Sequence[Entry]) -> list[list[str]]:
        """For each entry, the rules that it breaks."""
        legality = Legality(self.tables, self.bracket)
        tables = self.tables.own_tables([entry.picks for entry in entries])
        found = []
        for entry, by_scores in zip(entries, tables, strict=True):
            breaches = [*self._counts_breached(entry), *legality.breaches(entry.picks, by_scores)]
            breaches += [breach for question in self.questions for breach in question.breaches(entry)]
            found.append(list(dict.fromkeys(breaches)))
        return found

    def _counts_breached(self, entry: Entry) -> Iterator[str]:
        for key, pick in entry.picks.items():
            if (form_field := self.form_field(key)) and form_field.count:
                for item in dict.fromkeys(item for item in pick if pick.count(item) > 1):
                    yield f"{form_field.title}: {form_field.codec.text(item)} is picked twice."
                if len(set(pick)) > form_field.count:
                    yield f"{form_field.title}: {len(set(pick))} picks, of which the first {form_field.count} count."
