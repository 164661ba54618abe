"""One line of a chat: the time and sender that the app put in front of it, and the picks in it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from poolcast.exchange.importing.meaning.labels import Label, LabelKind, Labels
from poolcast.exchange.importing.meaning.match_prompt import JOKER_MARK
from poolcast.exchange.importing.meaning.prompts import SCORE
from poolcast.exchange.importing.meaning.words import Role, heading, is_an_outcome, word_list, words_of
from poolcast.exchange.importing.stamps import DATE
from poolcast.exchange.importing.texts.jokers import (
    JOKER_WORD,
    cuts_round,
    joker_heading,
    joker_in,
    unread_joker,
)
from poolcast.exchange.importing.texts.mentions import AROUND_A_TITLE, BEFORE_A_PICK, Said
from poolcast.exchange.importing.texts.scorelines import scoreline_in
from poolcast.files.values import TIME

_MOST_WORDS_IN_A_NAME = 4
_MOST_WORDS_IN_A_HEADING = 6
_SENDER = r"~?\s?(?P<sender>[^:=]{1,60}?)"
_PREFIXES = [
    re.compile(pattern)
    for pattern in (
        rf"\[(?P<date>{DATE}),? (?P<time>{TIME})\] {_SENDER}:(?: |$)",  # WhatsApp on an iPhone, Telegram
        rf"\[(?P<time>{TIME}),? (?P<date>{DATE})\] {_SENDER}:(?: |$)",  # WhatsApp in a browser
        rf"(?P<date>{DATE}),? (?P<time>{TIME}) [-–] {_SENDER}:(?: |$)",  # WhatsApp on Android
        rf"{_SENDER}, \[(?P<date>{DATE}),? (?P<time>{TIME})\]:?$",  # Telegram on a desktop
        rf"{_SENDER} [—–] (?:(?P<date>{DATE}),?|\w+ at)? ?(?P<time>{TIME})$",  # Discord
        rf"\[?(?P<time>{TIME})\]? (?:- )?<?{_SENDER}[:>](?: |$)",
        r"(?P<sender>[^\W\d][^\d:=]{0,40}) \[?(?P<time>\d\d?:\d\d(?: ?[AP]M)?)\]?$",  # Slack, Teams
    )
]
_GOALS_AFTER_EACH = re.compile(r"(.+?) (\d)(?:,| [-–x]| vs?\.?)? (\D.*?) (\d)[.!]?")
_PLACE_AND_TEAM = re.compile(r"([1-9]\d?)[.):]? (\D+|.+ \d\d+)")
_BETWEEN_PICKS = re.compile(r"[,;]| / ")


class Prefix(NamedTuple):
    sender: str
    stamp: str
    """Empty without a date."""
    message: str


def prefix_of(line: str, labels: Labels) -> Prefix | None:
    for pattern in _PREFIXES:
        if not (found := pattern.match(line)):
            continue
        day = found.groupdict().get("date")
        label = labels.label(found["sender"])
        # After a date and a time, `Winner:` is the sender; a match is one on a list of fixtures.
        if not label or (day and label.kind != LabelKind.MATCH):
            return Prefix(
                found["sender"].strip(), f"{day} {found['time']}" if day else "", line[found.end() :]
            )
    return None


def names_someone(text: str) -> bool:
    """`Ana`, `Bo Ek` or `Ana's picks`, but not `Good luck` or `cant wait`."""
    said = heading(text.strip())
    words = said.name.split()
    is_talk = not word_list("small talk").isdisjoint(words_of(said.name)) or re.search(r"[!?,]", text)
    is_a_name = said.role in (Role.PERSON, Role.PICK) and 0 < len(words) <= _MOST_WORDS_IN_A_NAME
    if not is_a_name or is_talk or SCORE.search(text):
        return False
    return len(words) == 1 or not words[-1].islower() or said.name.islower()


def may_head_an_entry(text: str) -> bool:
    """Whether a line above picks is written like a name, even if its words are known as headings."""
    parts = text.rstrip(": ").split()
    is_capitalised = (
        0 < len(parts) <= _MOST_WORDS_IN_A_HEADING and parts[0][0].isupper() and parts[-1][0].isupper()
    )
    is_talk = word_list("small talk", "only a title").intersection(words_of(text)) or re.search(
        r"[!?,\d]", text
    )
    return is_capitalised and not is_talk and not word_list("event").issuperset(words_of(parts[-1]))


def picks_in(text: str, labels: Labels) -> list[Said]:
    if not labels.questions.jokers or " = " in text or not (word := JOKER_WORD.search(text)):
        return _picks_in(text, labels)
    name, colon, _ = text[: word.start()].partition(":")
    if joker_heading(text, labels) or (colon and names_someone(name) and not labels.label(name)):
        return []
    for cut in cuts_round(word):
        picks = _picks_in(", ".join(filter(None, (cut.before, cut.after))), labels)
        if picks and picks[0].label.kind == LabelKind.MATCH:
            nearest = next(reversed(_picks_in(cut.before, labels)), picks[0])
            return [*picks, joker_in(cut.clause, labels, beside=nearest)]
    if not SCORE.search(text):
        return [joker_in(text, labels)]
    picks = _picks_in(text, labels)
    return [*picks, unread_joker(text)] if picks else []


def _picks_in(text: str, labels: Labels) -> list[Said]:
    if not _BETWEEN_PICKS.search(text):
        return _pick_in(text, labels)
    parts: list[str] = []
    for part in filter(None, map(str.strip, _BETWEEN_PICKS.split(text))):
        if parts and SCORE.search(parts[-1]) and not SCORE.search(part) and not _pick_in(part, labels):
            parts[-1] += f", {part}"  # Talk, or who goes through.
        else:
            parts.append(part)
    several = [_pick_in(part, labels) for part in parts]
    if len(several) > 1 and all(several):
        return [said for part in several for said in part]
    return _pick_in(text, labels)


def _pick_in(text: str, labels: Labels) -> list[Said]:
    """One pick; and a second, if it is in doubt who goes through."""
    question, equals, pick = text.partition(" = ")
    if equals:
        return [Said(labels.in_entry_format(question), pick)]
    if (
        labels.questions.asks_for_one_table
        and (row := _PLACE_AND_TEAM.fullmatch(text))
        and labels.team(row[2])
    ):
        return [Said(Label(row[1], LabelKind.PLACE, place=int(row[1])), row[2])]
    if len(SCORE.findall(text)) > 1:
        return []
    if labels.questions.jokers and (mark := JOKER_MARK.search(text)) and SCORE.search(text):
        unmarked = _pick_in(text[: mark.start()].rstrip(AROUND_A_TITLE), labels)
        return [*(said._replace(pick=f"{said.pick} (joker)") for said in unmarked[:1]), *unmarked[1:]]
    if (picks := scoreline_in(text, labels)) and not _starts_with_a_name(picks[0].label, labels):
        return picks
    for title, pick in _ways_to_split(text, labels):
        label = labels.label(title.strip(AROUND_A_TITLE))
        if label and pick and not _starts_with_a_name(label, labels):
            return [Said(label, pick, label.rest)]
    return []


def _starts_with_a_name(label: Label, labels: Labels) -> bool:
    """`Ana: Spain v Japan 2-1` has to be read again without her name."""
    before, colon, _ = label.rest.partition("|")[0].partition(":")
    return bool(colon and names_someone(before)) and not labels.stage_around(label.rest)


def _ways_to_split(text: str, labels: Labels) -> Iterator[tuple[str, str]]:
    """Into a title and a pick, the likeliest first."""

    def is_a_match(title: str) -> bool:
        label = labels.label(title.strip(AROUND_A_TITLE))
        return bool(label and label.kind == LabelKind.MATCH)

    if not SCORE.search(text) and (goals := _GOALS_AFTER_EACH.fullmatch(text)):
        yield f"{goals[1]} v {goals[3]}", f"{goals[2]}-{goals[4]}"
    for gap in reversed(list(BEFORE_A_PICK.finditer(text))):
        yield text[: gap.start()], text[gap.end() :].strip()
    title, _, sign = text.rpartition(" ")
    if is_an_outcome(sign) and is_a_match(title):
        yield title, sign
