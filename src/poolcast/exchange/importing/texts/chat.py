"""Picks as people write them in a chat, and as Poolcast's entry page and text export write them."""

import re
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple

from poolcast.exchange.importing.collecting import NOT_UNDERSTOOD, REAL_RESULTS, Collector
from poolcast.exchange.importing.found import Author, Cell
from poolcast.exchange.importing.listed import ListedPick
from poolcast.exchange.importing.meaning.labels import Label, LabelKind, Labels, SheetSection
from poolcast.exchange.importing.meaning.match_prompt import JOKER_MARK
from poolcast.exchange.importing.meaning.prompts import SCORE, is_a_likely_score, stray_score
from poolcast.exchange.importing.meaning.questions import THIS_ROUND, is_a_round
from poolcast.exchange.importing.meaning.titled_names import names_in
from poolcast.exchange.importing.meaning.words import Role, heading, word_list, words_of
from poolcast.exchange.importing.shares import most
from poolcast.exchange.importing.texts.chat_lines import (
    Prefix,
    may_head_an_entry,
    names_someone,
    picks_in,
    prefix_of,
)
from poolcast.exchange.importing.texts.jokers import joker_heading
from poolcast.exchange.importing.texts.mentions import Said, mentions_in
from poolcast.exchange.importing.texts.passages import Setting, collect_passages
from poolcast.exchange.importing.texts.remarks import Remarks, claims_the_picks, introduces_picks
from poolcast.exchange.importing.texts.verdicts import GOING_ON, may_go_through, verdict_in
from poolcast.files.errors import InputError
from poolcast.files.tables import Sheet
from poolcast.files.text import tidy

_LONGEST_LINE = 1000
_LONGEST_QUOTE = 40
_UNREAD_JOKER = "no joker could be read from it"
_ENTRY_TITLE = re.compile(r"(?:^|.*: )Poolcast entry:(?P<name>.*)", re.IGNORECASE)
_DECORATION = re.compile("[\u200e\u200f]|^[-*•·>]+\\s+")
_NAME_AND_TEAM = re.compile(r"(?:(?P<name>[^:=,]+?)\s*(?:[:=,]|\s[-–]\s)\s*)?(?P<team>[^:=,]+?)[.!]*")
_EMPHASIS = re.compile(r"([*_])(.+)\1")


@dataclass(frozen=True)
class _Turn:
    """One person's entry, or one message of it."""

    number: int = 0
    name: str = ""
    sender: str = ""
    """Who posted it, if the chat says; perhaps on another's behalf."""
    stamp: str = ""
    is_signed: bool = False
    is_of_results: bool = False
    is_continued: bool = False
    is_exported: bool = False


class _Line(NamedTuple):
    turn: _Turn
    label: Label
    section: SheetSection | None
    cell: Cell
    setting: Setting


class Chat:
    """What a text holds, before anything is collected."""

    def __init__(self, text: str, sheet: Sheet, labels: Labels) -> None:
        self.lines: list[_Line] = []
        self._sheet = sheet
        self._labels = labels
        self._turn = _Turn()
        self._section: SheetSection | None = None
        self._open_question: Label | None = None
        """One that is answered on the lines under it."""
        self._lone_line: Cell | None = None
        """The line before, if it may head the next: one that is not understood, or a bare question."""
        self._round = labels.label(THIS_ROUND.round) if labels.questions.this_round else None
        self._titles: list[str] = []
        """Names as they head entries, such as `Ana's picks`."""
        self._talk: list[str] = []
        """The lines since the last pick that hold none."""
        self._message_start = 0
        self._senders: dict[str, None] = {}
        self._unread: list[Cell] = []
        self._unread_jokers: list[Cell] = []
        self._results: list[Cell] = []
        for number, line in enumerate(text.splitlines(), 1):
            self._read(Cell(sheet, number, None, _plain(line[:_LONGEST_LINE])))
        self._end_message()

    @property
    def is_stamped(self) -> bool:
        """No sheet has its picks in messages with a time and a sender."""
        return most(bool(line.turn.stamp) for line in self.lines)

    @property
    def evidence(self) -> int:
        """How many picks speak for its being a chat. A sheet's row about a joker also reads as talk of one."""
        return sum(not (line.label.kind == LabelKind.JOKER and line.setting.beside) for line in self.lines)

    def collect(self, collector: Collector) -> None:
        stamps = collector.stamps(line.turn.stamp for line in self.lines)
        names = names_in(self._titles, collector.choices.is_a_contestant)
        listed = []
        for turn, label, section, cell, setting in self.lines:
            author = Author(names.get(turn.name, turn.name), stamp=stamps.get(turn.stamp))
            listed.append((ListedPick(turn.number, author, label, section, cell, turn.is_exported), setting))
        people = [*self._senders, *names.values(), *collector.choices.contestants]
        collect_passages(listed, Remarks(people, self._labels), self._sheet, collector)
        for cell in self._results:
            collector.findings.pass_over(cell.text, REAL_RESULTS)
        for cell in self._unread_jokers:
            collector.findings.pass_over(cell.text[:_LONGEST_QUOTE], _UNREAD_JOKER)
        for cell in self._unread:
            scores = [score[0] for score in SCORE.finditer(cell.text) if is_a_likely_score(score[0])]
            if len(scores) > 1:
                collector.findings.refuse(InputError("It holds several scores.", "Give each a line."), cell)
            elif scores:
                collector.findings.refuse(stray_score(scores[0]), cell)
            else:
                collector.findings.pass_over(cell.text[:_LONGEST_QUOTE], NOT_UNDERSTOOD)

    def _read(self, cell: Cell) -> None:
        if prefix := prefix_of(cell.text, self._labels):
            self._start_message(prefix)
            cell = cell._replace(text=_plain(prefix.message))
        if not cell.text or self._read_title(cell.text):
            return
        if self._turn.sender not in ("", self._turn.name) and self._takes_the_turn_back(cell.text):
            self._start(_Turn(self._turn.number + 1, self._turn.sender, self._turn.sender, self._turn.stamp))
        above, self._lone_line = self._lone_line, None
        if picks := picks_in(cell.text, self._labels):
            if above and picks[0].label.kind == LabelKind.MATCH:
                self._read_heading(above)
            self._take(picks, cell)
            return
        if self._read_team_for_a_round(cell) or self._read_verdict(cell):
            return
        if not self._read_question(cell) and not self._read_name(cell):
            self._unread.append(cell)
            self._talk.append(cell.text)
            self._lone_line = cell
        elif self._is_a_bare_question(cell.text):
            self._lone_line = cell

    def _takes_the_turn_back(self, text: str) -> bool:
        """`And mine:`, after somebody else's picks. Right under a name, `My picks` are that person's."""
        return claims_the_picks(text) and not self._is_just_signed()

    def _read_team_for_a_round(self, cell: Cell) -> bool:
        """In last man standing, `Sam: Arsenal` or a message `Arsenal`: for the round last named, or the one due."""
        labels = self._labels
        if not labels.questions.this_round:
            return False
        if (label := labels.label(cell.text.rstrip(":= "))) and any(map(is_a_round, label.asked)):
            self._round = label
        said = _NAME_AND_TEAM.fullmatch(cell.text)
        if not (said and self._round):
            return False
        # A misspelt team is taken, so that it is asked about.
        if not (labels.roster.find(said["team"]) or (said["name"] and labels.is_nearly_a_team(said["team"]))):
            return False
        if names_someone(said["name"] or ""):
            self._sign_by_title(said["name"].strip())
        elif said["name"] or self._open_question or not self._turn.name:
            return False
        self._take([Said(self._round, said["team"])], cell)
        return True

    def _read_verdict(self, cell: Cell) -> bool:
        """`Iran win on penalties`, under a draw of theirs in this message or the sender's last."""
        labels, turn = self._labels, self._turn
        awaits_a_team = self._open_question and self._open_question.kind != LabelKind.MATCH
        if awaits_a_team or not labels.questions.asks_who_goes_on or SCORE.search(cell.text):
            return False
        own = takewhile(
            lambda line: line.turn.name == turn.name and line.turn.number >= turn.number - 1,
            reversed(self.lines),
        )
        scored = [
            (line, score) for line in own if (score := SCORE.fullmatch(JOKER_MARK.sub("", line.cell.text)))
        ]
        if not scored or labels.label(cell.text.rstrip(":= ")):
            return False
        said = mentions_in(cell.text, labels.roster)
        is_about_going_on = bool(said.words & GOING_ON)
        for line, score in scored:
            verdict = verdict_in(said, line.label.teams)
            if not verdict or not may_go_through(line.label.teams, labels, is_level=score[1] == score[2]):
                continue
            if not is_about_going_on and not (turn.sender and line.turn == turn):
                return False
            pick = Said(line.label, f"{score[0]} {verdict.team}", verdict.remark, verdict.doubt)
            self._add_line(pick, cell, cell.text)
            return True
        return False

    def _is_a_bare_question(self, text: str) -> bool:
        label = self._open_question
        return bool(label and label.text == text and label.kind == LabelKind.QUESTION and not self._section)

    def _read_heading(self, cell: Cell) -> None:
        """Above matches, `Results` heads nobody's picks, and `Winner` or `Total Football` is a name."""
        if self._is_just_signed():
            return
        said = heading(cell.text)
        words = words_of(cell.text)
        if said.role == Role.RESULT and said.is_plain and word_list("result", "no name").intersection(words):
            self._start(replace(self._turn, number=self._turn.number + 1, is_of_results=True))
            self._results.append(cell)
        elif (
            may_head_an_entry(cell.text)
            and not self._turn.sender
            and (self._turn.is_signed or len(words) == 1)
        ):
            self._sign(cell.text.rstrip(": "))
        else:
            return
        if cell in self._unread:
            self._unread.remove(cell)

    def _is_just_signed(self) -> bool:
        """Under a name, `Scores` or `Resultados` heads that person's picks."""
        has_picks = bool(self.lines) and self.lines[-1].turn.number == self._turn.number
        return self._turn.is_signed and not has_picks and not self._turn.is_of_results

    def _end_message(self) -> None:
        """What is said after a message's picks is about them, unless it introduces others."""
        below = [text for text in self._talk if not text.endswith(":")]
        if below and self._turn.sender and len(self.lines) > self._message_start:
            first = self.lines[self._message_start]
            self.lines[self._message_start] = first._replace(
                setting=first.setting._replace(below="\n".join(below))
            )
        self._message_start = len(self.lines)

    def _start_message(self, prefix: Prefix) -> None:
        self._end_message()
        turn = self._turn
        is_same_sender = turn.sender == prefix.sender
        leading_in = list(filter(introduces_picks, self._talk[-1:])) if is_same_sender else []
        if turn.is_signed and not turn.is_of_results and is_same_sender:
            # A long entry may take several messages.
            self._turn = replace(turn, stamp=prefix.stamp, is_continued=not self._is_just_signed())
        else:
            self._start(_Turn(turn.number + 1, prefix.sender, prefix.sender, prefix.stamp))
        self._talk = leading_in
        self._senders[prefix.sender] = None

    def _sign(self, name: str) -> None:
        turn = self._turn
        self._start(_Turn(turn.number + 1, name or turn.sender, turn.sender, turn.stamp, is_signed=True))

    def _sign_by_title(self, title: str) -> None:
        self._titles.append(title)
        self._sign(title)

    def _start(self, turn: _Turn) -> None:
        self._turn = turn
        self._talk = []
        self._section = None
        self._open_question = None

    def _read_title(self, text: str) -> bool:
        """The first line of what the entry page or the text export wrote."""
        exported = f"{self._labels.questions.contest.rules.name}:"
        if title := _ENTRY_TITLE.fullmatch(text):
            self._sign(title["name"].strip())
        elif text.startswith(exported) and not self._labels.label(text.removeprefix(exported).strip()):
            self._sign(text.removeprefix(exported).strip())
        else:
            return False
        self._turn = replace(self._turn, is_exported=True)
        return True

    def _take(self, picks: list[Said], cell: Cell) -> None:
        self._open_question = None
        for said in [] if self._turn.is_of_results else picks:
            label = said.label
            if not said.pick:
                self._unread_jokers.append(cell._replace(text=label.text))
                continue
            last = self.lines[-1] if self.lines and self.lines[-1].turn.number == self._turn.number else None
            in_section = last if last and last.section is self._section else None
            if label.place and in_section and not 0 < in_section.label.place < label.place:
                self._section = None  # `Winner` after a group's matches or places is the champion.
            # A list of teams that runs over into the next message is still one pick.
            is_a_list = label.kind != LabelKind.MATCH and not self._round and not said.remark
            if last and last.label == label and is_a_list:
                self.lines.append(last._replace(section=self._section, cell=cell._replace(text=said.pick)))
            else:
                self._add_line(said, cell, cell.text)

    def _add_line(self, said: Said, cell: Cell, whole: str) -> None:
        turn = self._turn
        forwarder = turn.sender if turn.is_continued and turn.sender != turn.name else ""
        setting = Setting("\n".join(self._talk), said.remark, whole, forwarder=forwarder, doubt=said.doubt)
        self.lines.append(_Line(turn, said.label, self._section, cell._replace(text=said.pick), setting))
        self._talk = []

    def _read_question(self, cell: Cell) -> bool:
        """A section, a question that is answered on the next lines, or such an answer."""
        title = cell.text.rstrip(":= ")
        label = None if SCORE.search(title) else self._labels.label(title)
        if self._answers_a_joker(title, cell):
            return True
        if label and label.kind == LabelKind.JOKER:
            if not joker_heading(title, self._labels):
                return False
            if not self._turn.is_exported:
                self._unread_jokers.append(cell)
        section = self._labels.section(title)
        if label or section or title in self._labels.questions.sections:
            self._section = section or (self._section if label else None)
            self._open_question = label
            return True
        if not (question := self._open_question):
            return False
        is_a_match = question.kind == LabelKind.MATCH
        first = re.split(r"[,;]", re.sub(r"^\d+[.)] ", "", cell.text))[0]
        is_a_team = self._labels.team(first) or self._labels.is_nearly_a_team(first)
        if not (SCORE.fullmatch(cell.text) if is_a_match else is_a_team):
            return False
        last = self.lines[-1] if self.lines else None
        if last and last.label is question and last.turn == self._turn and not is_a_match:
            self.lines[-1] = last._replace(cell=last.cell._replace(text=f"{last.cell.text}\n{cell.text}"))
        else:
            self._add_line(Said(question, cell.text), cell, f"{question.text} {cell.text}")
        return True

    def _answers_a_joker(self, title: str, cell: Cell) -> bool:
        """A team or a match under the heading `Joker`."""
        question, labels = self._open_question, self._labels
        if not question or question.kind != LabelKind.JOKER or SCORE.search(title):
            return False
        label = labels.label(title)
        if not (labels.team(title) or (label.teams if label else labels.is_nearly_a_team(title))):
            return False
        if self._unread_jokers and joker_heading(self._unread_jokers[-1].text, labels) is question:
            self._unread_jokers.pop()
        self._add_line(Said(question, title), cell, f"{question.text} {title}")
        return True

    def _read_name(self, cell: Cell) -> bool:
        """`Ana`, `Name: Ana`, or `Ana: Spain 2-1 Japan`. In a message, only `Bo's picks` overrules the sender."""
        before, _, after = (part.strip() for part in cell.text.partition(":"))
        role = heading(before).role
        if after and role == Role.NAME:
            self._sign(after)
            return True
        picks = picks_in(after, self._labels) if after else []
        if after and not picks:
            return False
        is_a_name = (role == Role.PICK or not self._turn.sender) and names_someone(before)
        is_theirs_already = self._turn.name in (before, heading(before).name)
        if is_a_name and (not is_theirs_already or self._turn.is_of_results):
            self._sign_by_title(before)
        elif picks:
            picks[0] = picks[0]._replace(remark=f"{before}: {picks[0].remark}")
        elif role in (Role.PICK, Role.OTHER):
            self._talk.append(cell.text)
        self._take(picks, cell)
        return bool(is_a_name or picks) or role in (Role.PICK, Role.OTHER)


def _plain(text: str) -> str:
    text = _DECORATION.sub("", tidy(text))
    return found[2] if (found := _EMPHASIS.fullmatch(text)) else text
