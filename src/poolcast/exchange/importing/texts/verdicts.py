"""Who goes through, as people say it after a draw: `Kuwait win in ET`, or `Iran lose on pens`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from poolcast.exchange.importing.meaning.labels import Label, Labels
from poolcast.exchange.importing.meaning.words import FILLER, word_list, words_of
from poolcast.exchange.importing.texts.mentions import DENIALS, ORDINARY, Mentions, Said, clauses

GOING_ON = word_list("after a draw", "past 90 minutes")
_GOING_OUT = word_list("goes out")
_WINNING = frozenset({"win", "wins"})
_BEATING = frozenset({"beat", "beats"})
ABOUT_GOING_ON = GOING_ON | _GOING_OUT | _BEATING | {"time"}
_KNOWN = ABOUT_GOING_ON | word_list("round who wins") | ORDINARY - {"done"}
_SHOOT_OUT = re.compile(r"shoot[- ]out", re.IGNORECASE)


class Verdict(NamedTuple):
    team: str
    is_sure: bool
    remark: str = ""
    """The words that say something else."""

    def pick(self, label: Label, score: str, remark: str) -> Said:
        """If it is not sure, the team is left for the user to name."""
        if self.is_sure:
            return Said(label, f"{score} {self.team}", remark)
        return Said(label, score, remark, doubt="Who goes through?")


def verdict_in(said: Mentions, teams: Sequence[str]) -> Verdict | None:
    """None unless the words name one of the match's `teams`, or both, and no other."""
    if not said.teams or not set(said.teams) <= set(teams):
        return None
    rest = _SHOOT_OUT.sub("shootout", said.rest)
    words = set(words_of(rest))
    subject = said.teams[0]
    goes_out = bool(words & _GOING_OUT)
    team = next(team for team in teams if (team == subject) != goes_out)
    others = [
        word for word in said.rest.replace("|", " ").split() if not ABOUT_GOING_ON.issuperset(words_of(word))
    ]
    # `Go Iran` only cheers, and `Iran to win the cup` is about more than this match.
    is_about_a_win = bool(words & _WINNING) and words <= ORDINARY | ABOUT_GOING_ON
    is_telling = (
        is_about_a_win or bool(words & (GOING_ON | _GOING_OUT) - _WINNING - {"go"}) or words <= FILLER
    )
    is_one_clause = (len(said.teams) == 2) == bool(words & _BEATING)
    is_mixed = goes_out and bool(words & {*_WINNING, "through"})
    is_in_doubt = is_mixed or bool(words & DENIALS) or "?" in rest or _has_unknown_words(rest)
    return Verdict(team, is_telling and is_one_clause and not is_in_doubt, " ".join(others))


def _has_unknown_words(rest: str) -> bool:
    """`England bottle it on pens` may mean either team. Talk in a clause of its own does no harm."""
    return any(
        not _KNOWN.issuperset(word for word in words_of(clause) if not word.isdigit())
        for clause in clauses(rest)
        if "|" in clause or ABOUT_GOING_ON.intersection(words_of(clause))
    )


def may_go_through(teams: Sequence[str], labels: Labels, is_level: bool) -> bool:
    """Whether the rulebook asks who goes through, and such a score leaves that open."""
    if len(teams) != 2 or not all(map(labels.roster.find, teams)):
        return False
    questions = labels.questions
    advancer = questions.advancer(teams)
    if advancer is None:
        return False
    match, _ = questions.match_of(advancer)
    return is_level or questions.tournament.has_two_legs(match.pairing.stage)
