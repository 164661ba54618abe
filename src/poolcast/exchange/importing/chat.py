"""Picks as people write them in a chat, and as Poolcast's entry page and text export write them."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from poolcast.exchange.importing.collecting import Collector
from poolcast.exchange.importing.found import Author, Cell
from poolcast.exchange.importing.labels import Kind, Label, Labels, Section
from poolcast.exchange.importing.listed import Listed, collect_listed
from poolcast.exchange.importing.prompts import SCORE, stray_score
from poolcast.exchange.importing.stamps import DATE, TIME
from poolcast.exchange.importing.strays import NOT_UNDERSTOOD
from poolcast.exchange.importing.words import DRAW, Role, heading, word_list, words_of
from poolcast.files.tables import Sheet
from poolcast.files.text import fold, tidy

_LONGEST_LINE = 1000
_MOST_WORDS_IN_A_NAME = 4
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
        r"(?P<sender>[^\W\d][^\d:=]{0,40}) \[?(?P<time>\d\d?:\d\d ?[AP]M|(?:1\d|2[0-3]):\d\d)\]?$",  # Slack, Teams
    )
]
_ENTRY_TITLE = re.compile(r"(?:^|.*: )Poolcast entry:(?P<name>.*)", re.IGNORECASE)
_GOALS_AFTER_EACH = re.compile(r"(.+?) (\d)(?:,| [-–x]| vs?\.?)? (\D.*?) (\d)[.!]?")
_BULLET = re.compile(r"^[-*•·>_]+\s*|[*_]+$")


class _Speaker(NamedTuple):
    name: str = ""
    stamp: str = ""


class _Line(NamedTuple):
    speaker: _Speaker
    label: Label
    section: Section | None
    cell: Cell


class Chat:
    """What a text holds, before anything is collected."""

    def __init__(self, text: str, sheet: Sheet, labels: Labels) -> None:
        self._sheet = sheet
        self._labels = labels
        self._speaker = _Speaker()
        self._is_in_a_message = False
        self._is_signed = False
        self._section: Section | None = None
        self._open_question: Label | None = None
        self.lines: list[_Line] = []
        self._unread: list[Cell] = []
        for number, line in enumerate(text.splitlines(), 1):
            if line := tidy(re.sub("[\u200e\u200f]", "", line[:_LONGEST_LINE])):
                self._read(Cell(sheet, number, None, line))

    def collect(self, collector: Collector) -> None:
        stamps: dict[str, datetime] = collector.stamps(line.speaker.stamp for line in self.lines)
        listed = [
            Listed(Author(speaker.name, stamp=stamps.get(speaker.stamp)), label, section, cell)
            for speaker, label, section, cell in self.lines
        ]
        collect_listed(listed, self._sheet, collector)
        for cell in self._unread:
            score = SCORE.search(cell.text)
            if score and len(score[1] + score[2]) == 2:
                collector.findings.refuse(stray_score(score[0]), cell)
            else:
                collector.findings.pass_over(cell.text[:40], NOT_UNDERSTOOD)

    def _read(self, cell: Cell) -> None:
        text = _BULLET.sub("", self._without_prefix(cell.text))
        if not text:
            return
        if title := _ENTRY_TITLE.fullmatch(text):
            self._sign(title["name"].strip())
        elif picks := self._picks_in(text):
            self._take(picks, cell)
        elif not self._read_question(text, cell) and not self._read_name(text, cell):
            self._unread.append(cell._replace(text=text))

    def _without_prefix(self, text: str) -> str:
        for prefix in _PREFIXES:
            if (found := prefix.match(text)) and not self._labels.label(found["sender"]):
                day = found.groupdict().get("date")
                sender = found["sender"].strip()
                # A long entry may come as several messages from one sender.
                name = self._speaker.name if self._is_signed and sender == self._sender else sender
                self._is_signed = name != sender
                self._sender = sender
                self._speaker = _Speaker(name, f"{day} {found['time']}" if day else "")
                self._is_in_a_message = True
                self._section = self._open_question = None
                return text[found.end() :]
        return text

    _sender = ""

    def _sign(self, name: str) -> None:
        self._speaker = self._speaker._replace(name=name or (self._sender if self._is_in_a_message else ""))
        self._is_signed = True
        self._section = self._open_question = None

    def _take(self, picks: list[tuple[Label, str]], cell: Cell) -> None:
        self._open_question = None
        last = self.lines[-1] if self.lines and self.lines[-1].section is self._section else None
        if (
            self._section
            and picks[0][0].place
            and picks[0][0].place != (last.label.place + 1 if last and last.label.place else 0 if last else 1)
        ):
            self._section = None  # `Winner` after a group's matches or places is the champion.
        self.lines += [
            _Line(self._speaker, label, self._section, cell._replace(text=text)) for label, text in picks
        ]

    def _read_question(self, text: str, cell: Cell) -> bool:
        """A section, a question that is answered on the next lines, or such an answer."""
        title = text.removesuffix(":").removesuffix("=").strip()
        label = None if SCORE.search(title) else self._labels.label(title)
        if (section := self._labels.section(title)) or label:
            self._section = section or self._section
            self._open_question = label
            return True
        if not (question := self._open_question):
            return False
        first = re.split(r"[,;]", re.sub(r"^\d+[.)] ", "", text))[0]
        if not (self._labels.team(first) or (question.kind == Kind.MATCH and SCORE.fullmatch(text))):
            return False
        last = self.lines[-1] if self.lines else None
        if last and last.label is question and last.speaker == self._speaker and question.kind != Kind.MATCH:
            self.lines[-1] = last._replace(cell=last.cell._replace(text=f"{last.cell.text}\n{text}"))
        else:
            self.lines.append(_Line(self._speaker, question, self._section, cell._replace(text=text)))
        return True

    def _read_name(self, text: str, cell: Cell) -> bool:
        """`Ana`, `Name: Ana`, `Ana: Spain 2-1 Japan`, or the title of Poolcast's text export."""
        before, colon, after = (part.strip() for part in text.partition(":"))
        rules_name = self._labels.questions.contest.rules.name
        if text.startswith(f"{rules_name}:"):
            self._sign(text.removeprefix(f"{rules_name}:").strip())
        elif colon and after and heading(before).role == Role.NAME:
            self._sign(after)
        elif after and (picks := self._picks_in(after)):
            if (name := _name_in(before)) and not self._is_in_a_message:
                self._sign(name)
            self._take(picks, cell)
        elif not after and (name := _name_in(before)) and not self._is_in_a_message:
            self._sign(name)
        elif not after and name and heading(before).role == Role.PICK:
            self._sign(name)  # One person passes on `Bo's picks`.
        else:
            return text in self._labels.questions.sections or heading(text).role in (Role.PICK, Role.OTHER)
        return True

    def _picks_in(self, text: str) -> list[tuple[Label, str]]:
        if len(SCORE.findall(text)) > 1 or "," in text or ";" in text:
            parts = [
                self._pick_in(part.strip()) for part in re.split(r"[,;]| / | and ", text) if part.strip()
            ]
            if len(parts) > 1 and all(parts):
                return list(filter(None, parts))
        pick = self._pick_in(text) if len(SCORE.findall(text)) <= 1 or " = " in text else None
        return [pick] if pick else []

    def _pick_in(self, text: str) -> tuple[Label, str] | None:
        question, equals, pick = text.partition(" = ")
        if equals:
            return self._labels.in_entry_format(question), pick
        for title, pick in self._ways_to_split(text):
            label = self._labels.label(title.strip(" :,-–=>"))
            # `Ana: Spain v Japan 2-1` is read again without her name.
            is_signed = (
                label and _name_in(label.rest.partition(":")[0]) and ":" in label.rest.partition("|")[0]
            )
            if label and pick and not (is_signed and not self._labels.stage_round(label.rest)):
                return label, pick
        return None

    def _ways_to_split(self, text: str) -> Iterator[tuple[str, str]]:
        """Into a label and a pick, the likeliest first."""
        if score := SCORE.search(text):
            before, after = text[: score.start()].strip(), text[score.end() :].strip(" .!")
            if self._names_a_match(before):
                yield before, text[score.start() :]
            away, _, remark = (part.strip() for part in re.sub(r"\s*[(,]", "(", after).partition("("))
            if before and away:
                yield f"{before} v {away}", f"{score[0]} {remark.rstrip(')')}".strip()
            if not before:
                yield after, score[0]
        elif goals := _GOALS_AFTER_EACH.fullmatch(text):
            yield f"{goals[1]} v {goals[3]}", f"{goals[2]}-{goals[4]}"
        for gap in reversed(list(re.finditer(r":|=|->|→| [-–] ", text))):
            yield text[: gap.start()], text[gap.end() :].strip()
        title, _, sign = text.rpartition(" ")
        if fold(sign) in {"1", "2", *DRAW} and self._names_a_match(title):
            yield title, sign

    def _names_a_match(self, text: str) -> bool:
        label = self._labels.label(text.strip(" :,-–=>"))
        return bool(label and label.kind == Kind.MATCH)


def _name_in(text: str) -> str:
    said = heading(text.strip())
    words = words_of(said.name)
    is_talk = (
        bool(word_list("small talk").intersection(words)) or text.rstrip().endswith(("!", "?")) or "," in text
    )
    is_a_name = said.role in (Role.PERSON, Role.PICK) and len(words) <= _MOST_WORDS_IN_A_NAME
    return said.name if is_a_name and not is_talk and not SCORE.search(text) else ""
