"""Tie-breaks between contestants. Each is a small score of its own, which adds up over an entry's picks."""

from collections.abc import Iterable, Sequence
from functools import cache

from poolcast.contest.bets import Bet, pay_table
from poolcast.contest.context import Context
from poolcast.contest.facts import Fact, Settled
from poolcast.contest.keys import Key, MatchKey, OutcomeKey, ScoreKey
from poolcast.contest.outcomes import picked_outcome
from poolcast.contest.people import Guess
from poolcast.contest.picks import Entry
from poolcast.contest.questions.answers import Answers
from poolcast.contest.questions.base import Question, parts_of
from poolcast.contest.questions.lines import PayLine, line_pays
from poolcast.contest.questions.per_match import MatchQuestion
from poolcast.contest.questions.scores import Scores
from poolcast.contest.rules import TieBreak
from poolcast.contest.side_tables import require_parts
from poolcast.files.errors import InputError, suggest
from poolcast.files.text import fold
from poolcast.files.values import Score
from poolcast.formats.structure import outcome_of

PartBets = Iterable[tuple[str, Bet]]
"""The bets that earn points, each with its part of the score."""
_COUNTED_LINES = {"exact_scores": "exact", "right_outcomes": "outcome", "right_margins": "margin"}


class TieBreaker:
    text: str
    sign = 1
    """-1 where less is better."""
    parts: Sequence[str] = ()
    """The parts of the score whose points it counts."""
    wins_rounds = False
    """Whether it counts rounds won, which only the ranking of the whole pool can tell. It then has no bets."""

    def bets(self, entry: Entry, part_bets: PartBets) -> Sequence[Bet]:
        return ()

    def is_known(self, entry: Entry, accounts_for_total: bool) -> bool:
        """For someone on a leaderboard, who may have made more picks than these."""
        return accounts_for_total

    def guess_bets(self, index: int, guesses: Sequence[Guess]) -> list[Bet]:
        """For each guess at one fixture, the home team first, if it counts right picks."""
        return []


class _RoundWins(TieBreaker):
    text = "most matchday wins"
    wins_rounds = True


class _ListedOrder(TieBreaker):
    def __init__(self, names: Sequence[str]) -> None:
        self.text = f"the order {', '.join(names)}"
        self._merits = {fold(name): len(names) - place for place, name in enumerate(names)}

    def bets(self, entry: Entry, part_bets: PartBets) -> Sequence[Bet]:
        return (Bet(Settled(0), pay_table(self._merits.get(fold(entry.name), 0))),)

    def is_known(self, entry: Entry, accounts_for_total: bool) -> bool:
        return True


class _Closest(TieBreaker):
    def __init__(self, question_id: str, questions: Sequence[Question]) -> None:
        numbers = {
            question.terms.id: question
            for question in questions
            if isinstance(question, Answers) and question.kind == "number"
        }
        if question_id not in numbers:
            add_one = f"Add '- answer: {{id: {question_id}, kind: number}}'."
            mend = suggest(question_id, numbers) if numbers else add_one
            raise InputError(f"No number question has the id '{question_id}'.", mend)
        self.question = numbers[question_id]
        self.text = f"the nearest guess at {self.question.title.lower()}"

    def bets(self, entry: Entry, part_bets: PartBets) -> Sequence[Bet]:
        guess = entry.picks.get(self.question.key)
        return () if guess is None else self.question.nearness(guess)

    def is_known(self, entry: Entry, accounts_for_total: bool) -> bool:
        return self.question.key in entry.picks


class _PartPoints(TieBreaker):
    def __init__(self, parts: Sequence[str], questions: Sequence[Question], sign: int) -> None:
        require_parts(parts, parts_of(questions))
        self.parts = parts
        self.sign = sign
        self.text = f"points for {' and '.join(parts)}"

    def bets(self, entry: Entry, part_bets: PartBets) -> Sequence[Bet]:
        return [bet for part, bet in part_bets if part in self.parts]


class _MostRight(TieBreaker):
    def __init__(self, what: str, questions: Sequence[Question]) -> None:
        self.scored = [question for question in questions if isinstance(question, Scores)]
        if not self.scored:
            raise InputError("This tie-break needs a question about scores or outcomes.")
        self.text = f"most {what.replace('_', ' ')}"
        self._lines = (PayLine.parse(_COUNTED_LINES[what], 1),)
        self._pick_bet = cache(self._new_pick_bet)
        self._asker = cache(self._find_asker)

    def _find_asker(self, key: Key) -> Scores | None:
        is_scored = isinstance(key, ScoreKey | OutcomeKey)
        return next((each for each in reversed(self.scored) if is_scored and each.form_field(key)), None)

    def _new_pick_bet(
        self, question: Scores, key: MatchKey, seat: int | None, score: Score | None, outcome: int | None
    ) -> Bet:
        picked = picked_outcome({key.score: score, key.outcome: outcome}, key)
        assert picked is not None
        return self._bet(question.fact(key.match, seat), score, picked)

    def _bet(self, fact: Fact, score: Score | None, outcome: int) -> Bet:
        return Bet(fact, line_pays(self._lines, True, score, outcome, 0, 1))

    def bets(self, entry: Entry, part_bets: PartBets) -> Sequence[Bet]:
        picks = entry.picks
        by_match = {}
        for key in picks:
            if isinstance(key, MatchKey) and (question := self._asker(key)):
                seat = question.seat_in(entry, key.match)
                written = picks.get(key.score), picks.get(key.outcome)
                by_match[key.match] = self._pick_bet(question, key, seat, *written)
        return list(by_match.values())

    def guess_bets(self, index: int, guesses: Sequence[Guess]) -> list[Bet]:
        if not (asking := [question for question in self.scored if question.asks_about(index)]):
            return []
        fact = asking[0].fact_of_fixture(index)
        has_score = any(question.key_type is ScoreKey for question in asking)
        return [
            self._bet(fact, guess.score if has_score else None, outcome_of(guess.score)) for guess in guesses
        ]


def tie_breaker(tie_break: TieBreak, questions: Sequence[Question], context: Context) -> TieBreaker:
    if tie_break.closest:
        return _Closest(tie_break.closest, questions)
    if tie_break.points:
        return _PartPoints(tie_break.points, questions, context.rules.sign)
    if tie_break.order:
        return _ListedOrder(tie_break.order)
    if tie_break.most == "matchday_wins":
        if not any(isinstance(question, MatchQuestion) for question in questions):
            raise InputError("This tie-break needs a question about matches.")
        return _RoundWins()
    return _MostRight(str(tie_break.most), questions)
