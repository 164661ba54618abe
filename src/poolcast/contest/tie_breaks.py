"""Tie-breaks between contestants. Each is a small score of its own, in which higher is better."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from poolcast.contest.facts import Bet
from poolcast.contest.picks import Entry
from poolcast.contest.questions.answers import Answers
from poolcast.contest.questions.base import Question
from poolcast.contest.questions.lines import Line, line_pays
from poolcast.contest.questions.scores import Scores, picked_outcome, picked_score
from poolcast.contest.rules import TieBreak
from poolcast.files.errors import InputError, suggest

PartBets = Sequence[tuple[str, Bet]]


class TieBreaker(NamedTuple):
    text: str
    bets: Callable[[Entry, PartBets], Sequence[Bet]]
    """From an entry and its own bets, each with its part."""
    sign: int = 1


def tie_breaker(tie_break: TieBreak, questions: Sequence[Question[Any]], sign: int) -> TieBreaker:
    if tie_break.closest:
        numbers = {
            own.terms.id: own for own in questions if isinstance(own, Answers) and own.kind == "number"
        }
        if not (asked := numbers.get(tie_break.closest)):
            mend = (
                suggest(tie_break.closest, numbers)
                if numbers
                else f"Add '- answer: {{id: {tie_break.closest}, kind: number}}'."
            )
            raise InputError(f"No number question has the id '{tie_break.closest}'.", mend)
        return TieBreaker(
            f"the nearest guess at {asked.title.lower()}",
            lambda entry, _: asked.nearness(entry.picks.get(asked.key)),
        )
    if parts := tie_break.points:
        known = dict.fromkeys(question.part for question in questions)
        if unknown := next((part for part in parts if part not in known), None):
            raise InputError(f"The score has no part called '{unknown}'.", suggest(unknown, known))
        return TieBreaker(
            f"points for {' and '.join(parts)}",
            lambda _, bets: [bet for part, bet in bets if part in parts],
            sign,
        )
    scored = [question for question in questions if isinstance(question, Scores)]
    if not scored:
        raise InputError("This tie-break needs a question about scores or outcomes.")
    lines = (Line.parse("exact" if tie_break.most == "exact_scores" else "outcome", 1),)

    def hits(entry: Entry, _: PartBets) -> Sequence[Bet]:
        bets = {}
        for key in entry.picks:
            for question in scored if key.is_match else ():
                if question.form_field(key) and (outcome := picked_outcome(entry.picks, key)) is not None:
                    pays = line_pays(lines, True, picked_score(entry.picks, key), outcome, 0, 1)
                    bets[key[1:]] = Bet(question.fact(key, entry), pays)
        return list(bets.values())

    return TieBreaker(f"most {str(tie_break.most).replace('_', ' ')}", hits)
