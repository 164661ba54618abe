"""Jokers as people play them in a chat: `Joker on Liverpool`, or `switch my joker to Arsenal please`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from poolcast.exchange.importing.meaning.labels import Label, LabelKind, Labels
from poolcast.exchange.importing.meaning.prompts import SCORE
from poolcast.exchange.importing.meaning.words import Role, heading, word_list, words_of
from poolcast.exchange.importing.texts.mentions import (
    AROUND_A_TITLE,
    BEFORE_A_PICK,
    DENIALS,
    ORDINARY,
    Mentions,
    Said,
    mentions_in,
)
from poolcast.exchange.importing.texts.verdicts import GOING_ON
from poolcast.files.text import fold
from poolcast.formats.match_names import MATCHDAY

JOKER_WORD = re.compile(rf"\b(?:{'|'.join(sorted(word_list('joker')))}|comodín)\b|🃏", re.IGNORECASE)
_SURELY_A_JOKER = word_list("joker") - word_list("perhaps a joker")
_CLAUSE_START = re.compile(r"[,;(!]|(?<=\))|\. | [-–/] ")
_CLAUSE_END = re.compile(r"[,;)!]|\. | / ")
_ANY_JOKER = Label("Joker", LabelKind.JOKER)


class Cut(NamedTuple):
    before: str
    clause: str
    after: str


def cuts_round(word: re.Match[str]) -> Iterator[Cut]:
    """The ways to part the words about a joker from the picks on their line, the likeliest first."""
    text = word.string
    start = max((gap.start() for gap in _CLAUSE_START.finditer(text, 0, word.start())), default=0)
    if _is_about_a_pick(text[start : word.start()]):
        start = word.start()
    gap = _CLAUSE_END.search(text, word.end())
    end = gap.start() if gap and _is_about_a_pick(text[gap.end() :]) else len(text)
    for first, last in ((start, end), (word.start(), end), (start, word.end())):
        if not SCORE.search(text[first:last]):
            parts = text[:first], text[first:last], text[last:]
            yield Cut(*(part.lstrip(")").strip(" ,;:.!/-–") for part in parts))


def _is_about_a_pick(text: str) -> bool:
    return bool(SCORE.search(text) or GOING_ON.intersection(words_of(text)) - {"go", "goes"})


def joker_heading(text: str, labels: Labels) -> Label | None:
    """`My joker` or `Joker MD2`, with no word more."""
    label = labels.label(text.strip(AROUND_A_TITLE))
    is_plain = label and (label.asked or heading(label.text).role == Role.JOKER)
    return label if label and label.kind == LabelKind.JOKER and is_plain else None


def joker_in(clause: str, labels: Labels, beside: Said | None = None) -> Said:
    """Words that name no team are about the pick that they stand `beside`."""
    label = _of_the_round_in(clause, labels)
    for gap in BEFORE_A_PICK.finditer(clause):
        if titled := joker_heading(clause[: gap.start()], labels):
            label = titled if titled.asked else label
            if _are_matches(answer := clause[gap.end() :].strip(), labels):
                return Said(titled, answer)
    said = mentions_in(clause, labels.roster)
    words = {word for word in said.words if not any(map(str.isdigit, word))} - {"v", "vs"}
    telling = [word for word in words_of(said.rest) if word in words - ORDINARY and not labels.section(word)]
    pick = _named(said)
    if not said.found and beside:
        pick = " v ".join(beside.label.teams)
    elif not said.found and "?" not in clause and labels.is_nearly_a_team(" ".join(telling)):
        return Said(label, " ".join(telling))  # So that the spelling is asked about.
    is_denied = DENIALS.intersection([*words, *words_of(beside.remark if beside else "")])
    is_a_question = "?" in clause and "i" not in words
    is_plain = not (telling or is_denied or is_a_question)
    if not pick or not (is_plain or words & _SURELY_A_JOKER):
        return unread_joker(clause)
    if is_plain:
        return Said(label, pick, said.rest)
    return Said(label, pick, said.rest, doubt=f"Does that play a joker on {pick}?")


def unread_joker(text: str) -> Said:
    return Said(Label(text.strip("() "), LabelKind.JOKER), "")


def _of_the_round_in(clause: str, labels: Labels) -> Label:
    number = MATCHDAY.search(fold(clause))
    return (number and joker_heading(f"Joker MD{number[1]}", labels)) or _ANY_JOKER


def _are_matches(text: str, labels: Labels) -> bool:
    found = [labels.label(part.strip()) for part in re.split("[;,]", text)]
    return all(
        label
        and label.kind == LabelKind.MATCH
        and (labels.stage_around(label.rest) or not any(map(str.isalpha, label.rest)))
        for label in found
    )


def _named(said: Mentions) -> str:
    """One team, a match, or the team that the joker is moved to."""
    if len(said.teams) != 2:
        return said.teams[0] if len(said.teams) == 1 else ""
    first, second = said.teams
    match said.rest.split("|")[1].strip(" .").lower():
        case "v" | "vs" | "-" | "–" | "x" | "against":
            return f"{first} v {second}"
        case "to" | "onto":
            return second
        case "and" | "&" | ",":
            return f"{first}, {second}"
    return ""
