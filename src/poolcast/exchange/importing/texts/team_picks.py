"""A team for last man standing, as people pick it in a chat: `Newcastle please`, or `change that to Arsenal`."""

import re

from poolcast.exchange.importing.meaning.labels import Label, Labels
from poolcast.exchange.importing.meaning.questions import is_a_round
from poolcast.exchange.importing.meaning.words import word_list, words_of
from poolcast.exchange.importing.texts.entry_titles import People
from poolcast.exchange.importing.texts.mentions import DENIALS, ORDINARY, Mentions, Said, clauses, mentions_in
from poolcast.files.text import fold
from poolcast.formats.match_names import MATCHDAY

_PICKING = (ORDINARY | word_list("chant")) - DENIALS - word_list("about a team")
_ROUND = re.compile(rf"\b(?:match|game )?{MATCHDAY.pattern}\b", re.IGNORECASE)
_OF_ONESELF = frozenset({"i", "ill", "id", "ll", "me", "with", "for"})
_BEFORE_THE_OTHER = frozenset({"instead of", "not", "over", "rather than", "to beat"})


def team_in(text: str, round_: Label, labels: Labels, people: People) -> Said | None:
    """For `round_`, unless the words name another. None if they single out no team."""
    if labels.roster.find(bare := text.rstrip(".!")) and "?" not in text:
        return Said(round_, bare)
    said = _singled_out(mentions_in(_ROUND.sub("", text), labels.roster, people.first_names))
    if not said:
        return _misspelt_team(text, round_, labels, people)
    (team,) = said.teams
    named = _round_in(text, labels)
    is_sure = _is_a_pick(said.rest) and (named or not _ROUND.search(text))
    return Said(named or round_, team, said.rest, "" if is_sure else f"Does that pick {team}?")


def _misspelt_team(text: str, round_: Label, labels: Labels, people: People) -> Said | None:
    """`Liverpol please`, so that the spelling is asked about. It has nothing else but words for picking."""
    from rapidfuzz.distance import OSA

    others = [word for word in text.rstrip(".!").split() if not _PICKING.issuperset(words_of(word))]
    if len(others) != 1 or not others[0].isalpha() or fold(others[0]) in people.first_names:
        return None
    is_a_slip = any(
        OSA.distance(fold(others[0]), fold(team)) == 1 for team in labels.questions.tournament.teams
    )
    return (
        Said(_round_in(text, labels) or round_, others[0])
        if is_a_slip and _is_a_pick(text.replace(others[0], "|"))
        else None
    )


def round_headed(text: str, labels: Labels) -> Label | None:
    """By a line such as `GW3 picks`."""
    return _round_in(text, labels) if _PICKING.issuperset(words_of(_ROUND.sub("", text))) else None


def _round_in(text: str, labels: Labels) -> Label | None:
    number = _ROUND.search(text)
    label = labels.label(f"Round {number[1]}") if number else None
    return label if label and any(map(is_a_round, label.asked)) else None


def _singled_out(said: Mentions) -> Mentions | None:
    """The only team; or Arsenal, in `Chelsea to Arsenal` and in `Arsenal, not Chelsea`."""
    if len(said.teams) == 1:
        return said
    if len(said.found) != 2:
        return None
    before, between, after = said.rest.split("|", 2)
    first, second = said.found
    if fold(between) == "to":
        return Mentions([second], f"{before}|{after}")
    return Mentions([first], f"{before}|{after}") if fold(between) in _BEFORE_THE_OTHER else None


def _is_a_pick(rest: str) -> bool:
    """People talk of teams all day, so the team's own clause must hold nothing but words for picking."""
    clause = " ".join(clause for clause in clauses(rest) if "|" in clause)
    words = set(words_of(clause))
    only_cheers = "go" in words and words.isdisjoint(_OF_ONESELF)
    is_a_question = bool(re.search(r"\|[^,.;!]*\?", rest)) and "i" not in words
    is_taken_back = not DENIALS.isdisjoint(words_of(rest.partition("|")[2]))
    return words <= _PICKING and not (only_cheers or is_a_question or is_taken_back)
