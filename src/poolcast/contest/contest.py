"""A rulebook applied to a tournament on one day."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple

from poolcast.contest.context import Context
from poolcast.contest.entry_bracket import BRACKET_KINDS, CHAMPION, THIRD, EntryBracket, reach_key
from poolcast.contest.facts import Bet
from poolcast.contest.legality import BracketCheck
from poolcast.contest.picks import Crowd, Entry, FormField, Key, Pick, Picks
from poolcast.contest.questions import KINDS
from poolcast.contest.questions.answers import Answers
from poolcast.contest.questions.base import Question, StandIn
from poolcast.contest.questions.group_order import GroupOrder, GroupOrderTerms
from poolcast.contest.questions.podium import Podium, PodiumTerms
from poolcast.contest.questions.reach import Reach, ReachTerms
from poolcast.contest.questions.scores import Scores
from poolcast.contest.rulebook import Rulebook
from poolcast.contest.tie_breaks import TieBreaker, tie_breaker
from poolcast.files.errors import Faults, InputError
from poolcast.forecast.forecast import Forecast
from poolcast.teams import Roster

AnyQuestion = Question[Any]


class PickBet(NamedTuple):
    """One bet, with the pick and the question that it comes from."""

    question: AnyQuestion
    key: Key
    item: Pick
    bet: Bet


class Contest:
    """`aliases` are the user's spellings of teams. Making one raises every fault of the rulebook at once."""

    def __init__(
        self,
        rulebook: Rulebook,
        forecast: Forecast,
        aliases: Mapping[str, str] | None = None,
        late: bool = False,
    ) -> None:
        self.rulebook, self.rules, self.forecast, self.aliases = rulebook, rulebook.rules, forecast, aliases
        self.tournament, self.actual = forecast.tournament, forecast.actual
        self.sign = -1 if self.rules.lowest_wins else 1
        self.context = Context(forecast, self.rules, Roster(self.tournament.teams, aliases), late)
        faults, document = Faults(rulebook.faults), rulebook.document
        made: dict[int, AnyQuestion] = {}
        for number, (kind, terms) in rulebook.questions.items():
            with document.checking(faults, "questions", number):
                made[number] = KINDS[kind](terms, self.context)
        self.questions = list(made.values())
        self.bracket = self.context.bracket = EntryBracket(self.context, self._bracket_start())
        for number, question in made.items():
            with document.checking(faults, "questions", number):
                question.join(self.questions)
        faults.raise_any()
        self.tie_breakers: list[TieBreaker] = []
        for number, tie_break in enumerate(self.rules.tie_breaks):
            with document.checking(faults, "tie_breaks", number):
                self.tie_breakers.append(tie_breaker(tie_break, self.questions, self.sign))
        with document.checking(faults, "tables"):
            if self.bracket.from_scores and not any(
                type(question) is Scores and "group" in question.stages for question in self.questions
            ):
                raise InputError(
                    "Tables follow from scores, but no group scores are asked for.", "Add 'scores:'."
                )
        with document.checking(faults, "prizes"):
            if not sum(self.rules.prizes):
                raise InputError("Every prize is 0.", "Give the first place something.")
        faults.raise_any()
        self._askers = [*self.questions, *self._unpaid_questions()]
        self._readers: dict[Key, list[AnyQuestion]] = {}
        self._payers: dict[Key, list[tuple[AnyQuestion, int, dict[Hashable, list[PickBet]]]]] = {}

    def on(self, forecast: Forecast, late: bool = False) -> "Contest":
        return Contest(self.rulebook, forecast, self.aliases, late)

    def _bracket_start(self) -> Literal["own", "real", "any"]:
        legal = self.rules.bracket == "legal"
        reach = [question for question in self.questions if isinstance(question, Reach)]
        if not self.tournament.groups or (
            legal and reach and all(own.deadline == "knockouts" for own in reach)
        ):
            return "real" if legal else "any"
        by_thirds = any(isinstance(own, GroupOrder) and own.terms.third_advances for own in self.questions)
        follows = any(own.terms.follows for own in reach)
        first_round = any(own.terms.stage == self.tournament.rounds[0] for own in reach)
        return (
            "own"
            if legal or follows or by_thirds or (first_round and self.rules.tables == "own_scores")
            else "any"
        )

    def _unpaid_questions(self) -> Iterator[AnyQuestion]:
        """Picks that earn nothing, but without which an entry's bracket could not be told."""
        bracket, context = self.bracket, self.context

        def asked(key: Key) -> bool:
            return any(question.form_field(key) for question in self.questions)

        deadline = next((own.terms.deadline for own in self.questions if isinstance(own, Reach)), None)
        shared: dict[str, Any] = {"deadline": deadline}
        stages = list(bracket.rounds[1:]) if bracket.kind == "legal" else []
        if bracket.start == "own":
            yield GroupOrder(GroupOrderTerms.model_construct(places=bracket.places_needed, **shared), context)
            stages = [bracket.rounds[0]] * bool(self.tournament.thirds) + stages
        for stage in stages:
            if not asked(reach_key(stage)):
                yield Reach(ReachTerms.model_construct(stage=stage, each=0, **shared), context)  # type: ignore[arg-type]

        for key, stage in ((CHAMPION, "final"), (THIRD, "third_place")):
            if stage in self.predicted and not asked(key):
                yield Podium(PodiumTerms().model_copy(update=shared | {key.kind: 0}), context)

    @cached_property
    def predicted(self) -> dict[str, Scores]:
        """The knockout stages whose matches are picked on the entry's own bracket, and the question that asks."""
        asking = [own for own in reversed(self.questions) if isinstance(own, Scores)]
        return {stage: own for own in asking for stage in own.stages if own.is_predicted(stage)}

    def readers(self, key: Key) -> list[AnyQuestion]:
        if key not in self._readers:
            self._readers[key] = [question for question in self._askers if question.form_field(key)]
        return self._readers[key]

    def form_field(self, key: Key) -> FormField | None:
        readers = self.readers(key)
        return readers[0].form_field(key) if readers else None

    def form(self, picks: Picks) -> list[FormField]:
        """The entry form in the rulebook's order. Picks that only hold the bracket together come in their turn."""
        form: dict[Key, FormField] = {}
        for question in self._askers:
            for form_field in question.form_fields(picks):
                form.setdefault(form_field.key, form_field)
        turn = [*self.bracket.row_keys, *map(reach_key, self.bracket.rounds)]
        in_turn = iter(sorted((key for key in form if key in turn), key=turn.index))
        keys = list(form)
        if len(self._askers) == len(self.questions) or not any(key in turn for key in keys):
            return list(form.values())
        start = next(
            n
            for n, key in enumerate(keys)
            if key.kind in BRACKET_KINDS or (key.is_match and key.label != "group")
        )
        rest = [key for key in keys[start:] if key not in turn]
        return [form[key] for key in (*keys[:start], *in_turn, *rest)]

    @cached_property
    def reads_crowd(self) -> bool:
        return any(question.reads_crowd for question in self.questions)

    @cached_property
    def parts(self) -> list[str]:
        return list(dict.fromkeys(question.part for question in self.questions))

    @cached_property
    def answers(self) -> list[Answers]:
        return [question for question in self.questions if isinstance(question, Answers)]

    def complete(self, written: Mapping[str, Picks]) -> list[Entry]:
        """Entries with the defaults for missed picks, and the picks that follow from others."""
        filled = [dict(picks) for picks in written.values()]
        for picks in filled:
            for question in self.questions:
                picks |= question.defaults(picks)
        return [Entry(name, picks) for name, picks in zip(written, self.bracket.derive(filled), strict=True)]

    def pick_bets_of(self, key: Key, entry: Entry, crowd: Crowd, only: Pick = None) -> list[PickBet]:
        """Entries share most of their picks, so equal picks in equal surroundings share their stakes."""
        if (payers := self._payers.get(key)) is None:
            payers = self._payers[key] = [
                (question, form_field.count, {})
                for question in self.readers(key)
                if (form_field := question.form_field(key))
            ]
        pick, pick_bets = entry.picks[key], []
        for question, count, made in payers:
            # A repeated pick pays once, and picks beyond the number asked for pay nothing.
            for item in list(dict.fromkeys(pick))[:count] if count else (pick,):
                if only is not None and only != item:
                    continue
                around = question.dependencies(key, item, entry)
                if (own := made.get((item, around))) is None:
                    own = [
                        PickBet(question, key, item, bet) for bet in question.bets(key, item, entry, crowd)
                    ]
                    if not question.reads_crowd and not question.reads_entry:
                        made[item, around] = own
                pick_bets += own
        return pick_bets

    def pick_bets(self, entry: Entry, crowd: Crowd) -> list[PickBet]:
        return [pick_bet for key in entry.picks for pick_bet in self.pick_bets_of(key, entry, crowd)]

    @cached_property
    def stand_ins(self) -> list[StandIn]:
        return [stand_in for question in self.questions for stand_in in question.stand_ins()]

    @property
    def awaits_pairings(self) -> bool:
        """Whether some matches are to be picked later, once their teams are known."""
        return any(stand_in.key is None for stand_in in self.stand_ins)

    def breaches(self, entries: Sequence[Entry]) -> list[list[str]]:
        """For each entry, the rules that it breaks."""
        check, picks = BracketCheck(self.bracket), [entry.picks for entry in entries]
        tables = (
            self.bracket.own_tables(picks) if self.bracket.from_scores and entries else [None] * len(entries)
        )
        return [
            list(
                dict.fromkeys(
                    [
                        *self._counts_breached(entry),
                        *check.breaches(entry.picks, own),
                        *(breach for question in self.questions for breach in question.breaches(entry)),
                    ]
                )
            )
            for entry, own in zip(entries, tables, strict=True)
        ]

    def _counts_breached(self, entry: Entry) -> Iterator[str]:
        for key, pick in entry.picks.items():
            if not key.is_match and (form_field := self.form_field(key)) and form_field.count:
                for item in dict.fromkeys(item for item in pick if pick.count(item) > 1):
                    yield f"{form_field.title}: {form_field.codec.text(item)} is picked twice."
                if len(set(pick)) > form_field.count:
                    yield f"{form_field.title}: {len(set(pick))} picks, of which the first {form_field.count} count."
