"""Typical picks for the matches that a contestant has yet to pick."""

from poolcast.contest.contest import Contest
from poolcast.contest.people import Guess, Shares
from poolcast.contest.questions.base import Question
from poolcast.contest.questions.per_match import MatchQuestion
from poolcast.contest.scorer import StandIn

# Roughly how pools pick, the favourite's goals first.
_TYPICAL = {
    (2, 1): 0.24,
    (2, 0): 0.22,
    (1, 0): 0.12,
    (3, 0): 0.08,
    (3, 1): 0.08,
    (1, 1): 0.16,
    (1, 2): 0.06,
    (0, 1): 0.04,
}
_CHANCES = 0.55, 0.27, 0.18


def stand_ins(contest: Contest, question: Question) -> list[StandIn]:
    if not isinstance(question, MatchQuestion):
        return []
    found = []
    for index in filter(question.asks_about, question.still_open):
        pair, strength = contest.actual.pairing(index), contest.forecast.strengths.strength
        turned = pair is not None and strength[pair[0]] < strength[pair[1]]
        scores = [score for score in _TYPICAL if score[0] != score[1] or question.allows_draw(index)]
        guesses = [
            Guess(score[::-1], _CHANCES[::-1]) if turned else Guess(score, _CHANCES) for score in scores
        ]
        bets = [question.guess_bets(index, guess, Shares(9.5, 9.5, 20))[0] for guess in guesses]
        found.append(StandIn(question.key_for(index), bets, [_TYPICAL[score] for score in scores]))
    return found
