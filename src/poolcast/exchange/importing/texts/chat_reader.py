"""What each line of a chat is: a pick, a name, a heading or talk."""

import re
from dataclasses import replace
from itertools import takewhile

from poolcast.exchange.importing.found import Cell
from poolcast.exchange.importing.meaning.labels import Label, LabelKind, Labels
from poolcast.exchange.importing.meaning.match_prompt import JOKER_MARK
from poolcast.exchange.importing.meaning.prompts import SCORE
from poolcast.exchange.importing.meaning.questions import THIS_ROUND, is_a_round
from poolcast.exchange.importing.meaning.words import Role, heading, word_list, words_of
from poolcast.exchange.importing.texts.chat_lines import (
    Prefix,
    may_head_an_entry,
    names_someone,
    picks_in,
    prefix_of,
)
from poolcast.exchange.importing.texts.entry_titles import People, name_in_title
from poolcast.exchange.importing.texts.jokers import joker_heading
from poolcast.exchange.importing.texts.mentions import Said, mentions_in
from poolcast.exchange.importing.texts.remarks import claims_the_picks
from poolcast.exchange.importing.texts.team_picks import round_headed, team_in
from poolcast.exchange.importing.texts.transcript import Transcript
from poolcast.exchange.importing.texts.verdicts import GOING_ON, may_go_through, verdict_in
from poolcast.files.tables import Sheet
from poolcast.files.text import tidy

_LONGEST_LINE = 1000
_ENTRY_TITLE = re.compile(r"(?:^|.*: )Poolcast entry:(?P<name>.*)", re.IGNORECASE)
_DECORATION = re.compile("[\u200e\u200f]|^[-*•·>]+\\s+")
_NAME_AND_WORDS = re.compile(r"(?P<name>[^:=,]+?)\s*(?P<gap>[:=,]|\s[-–]\s)\s*(?P<words>.+)")
_BETWEEN_CELLS = re.compile(r"[:=,;|\d]")
_EMPHASIS = re.compile(r"([*_])(.+)\1")


class ChatReader:
    def __init__(self, text: str, sheet: Sheet, labels: Labels) -> None:
        self.transcript = Transcript()
        self._labels = labels
        self._lone_line: Cell | None = None
        """The line before, if it may head the next: one that is not understood, or a bare question."""
        self._round = labels.label(THIS_ROUND.round) if labels.questions.this_round else None
        self._senders_round: Label | None = None
        """A heading such as `GW3 picks` holds only until somebody else writes."""
        lines = [_plain(line[:_LONGEST_LINE]) for line in text.splitlines()]
        prefixes = [prefix_of(line, labels) for line in lines]
        self.senders = list(dict.fromkeys(prefix.sender for prefix in prefixes if prefix))
        self._people = People([*self.senders, *labels.choices.contestants])
        for number, (line, prefix) in enumerate(zip(lines, prefixes, strict=True), 1):
            if prefix:
                self._start_message(prefix)
            self._read(Cell(sheet, number, None, _plain(prefix.message) if prefix else line))
        self.transcript.end_message()

    def _start_message(self, prefix: Prefix) -> None:
        if prefix.sender != self.transcript.turn.sender:
            self._senders_round = None
        self.transcript.start_message(prefix)

    def _read(self, cell: Cell) -> None:
        if not cell.text or self._read_title(cell.text):
            return
        if self.transcript.turn.sender not in ("", self.transcript.turn.name) and self._ends_anothers_picks(
            cell.text
        ):
            self.transcript.return_to_sender()
        above, self._lone_line = self._lone_line, None
        if picks := picks_in(cell.text, self._labels):
            if above and picks[0].label.kind == LabelKind.MATCH:
                self._read_heading(above)
            self.transcript.take([self._without_talk(said) for said in picks], cell)
            return
        if self._read_team_for_a_round(cell) or self._read_verdict(cell):
            return
        if not self._read_question(cell) and not self._read_name(cell):
            self.transcript.unread.append(cell)
            self.transcript.talk.append(cell.text)
            self._lone_line = cell
        elif self._is_a_bare_question(cell.text):
            self._lone_line = cell

    def _ends_anothers_picks(self, text: str) -> bool:
        """`And mine:`, another name, or a later message's heading. Right under a name, `My picks` are theirs."""
        title = text.partition(":")[0]
        is_a_new_heading = self.transcript.turn.is_continued and heading(title).role == Role.PICK
        is_anothers = is_a_new_heading or claims_the_picks(text) or bool(name_in_title(title))
        return is_anothers and not self.transcript.is_just_signed()

    def _without_talk(self, said: Said) -> Said:
        """`Week 3: Arsenal please`."""
        if not any(map(is_a_round, said.label.asked)) or self.transcript.turn.is_exported:
            return said
        return team_in(said.pick, said.label, self._labels, self._people) or said

    def _read_team_for_a_round(self, cell: Cell) -> bool:
        """In last man standing, `Sam: Arsenal` or a message `Arsenal`: for the round last named, or the one due."""
        labels, text = self._labels, cell.text
        if not self._round or SCORE.search(text):
            return False
        if (label := labels.label(text.rstrip(":= "))) and any(map(is_a_round, label.asked)):
            self._senders_round = label
            if heading(text).role != Role.PICK:
                self._round = label
            return False
        if label := round_headed(text, labels):
            self._senders_round = label
            return False
        round_ = self._senders_round or self._round
        if self._read_name_and_team(cell, round_):
            return True
        said = team_in(text, round_, labels, self._people)
        question = self.transcript.open_question
        if not said or not self.transcript.turn.name or (question and question != round_):
            return False
        if not self.transcript.turn.sender and not _is_plain(said):
            return False
        self.transcript.take([said], cell)
        return True

    def _read_name_and_team(self, cell: Cell, round_: Label) -> bool:
        """In a message, a name that is not known is one of the words round the team, and is asked about."""
        labels = self._labels
        line = _NAME_AND_WORDS.fullmatch(cell.text)
        if not line or not names_someone(name := line["name"].strip()):
            return False
        said = team_in(line["words"], round_, labels, self._people)
        team = line["words"].rstrip(".!")
        if not said and not _BETWEEN_CELLS.search(team) and labels.is_nearly_a_team(team):
            said = Said(round_, team)  # So that the spelling is asked about.
        if not said:
            return False
        if not self.transcript.turn.sender:
            if not _is_plain(said):
                return False
            self.transcript.sign_by_title(name)
        elif line["gap"] == "," or labels.roster.find(name):
            return False
        elif person := self._people.titled(name):
            self.transcript.sign(person)
        elif word_list("own pick", "when", "greeting").issuperset(words_of(name)):
            return False  # `Correction: Arsenal`.
        else:
            self.transcript.return_to_sender()
            said = said._replace(remark=f"{heading(name).name}'s pick: {said.remark}")
        self.transcript.take([said], cell)
        return True

    def _read_verdict(self, cell: Cell) -> bool:
        """`Iran win on penalties`, under a draw of theirs in this message or the sender's last."""
        labels, turn = self._labels, self.transcript.turn
        awaits_a_team = (
            self.transcript.open_question and self.transcript.open_question.kind != LabelKind.MATCH
        )
        if awaits_a_team or not labels.questions.asks_who_goes_on or SCORE.search(cell.text):
            return False
        own = takewhile(
            lambda line: line.turn.name == turn.name and line.turn.number >= turn.number - 1,
            reversed(self.transcript.lines),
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
            pick = verdict.pick(line.label, score[0], verdict.remark)
            self.transcript.add_line(pick, cell, cell.text)
            return True
        return False

    def _is_a_bare_question(self, text: str) -> bool:
        label = self.transcript.open_question
        return bool(
            label and label.text == text and label.kind == LabelKind.QUESTION and not self.transcript.section
        )

    def _read_heading(self, cell: Cell) -> None:
        """Above matches, `Results` heads nobody's picks, and `Winner` or `Total Football` is a name."""
        if self.transcript.is_just_signed():
            return
        said = heading(cell.text)
        words = words_of(cell.text)
        if said.role == Role.RESULT and said.is_plain and word_list("result", "no name").intersection(words):
            self.transcript.start(
                replace(self.transcript.turn, number=self.transcript.turn.number + 1, is_of_results=True)
            )
            self.transcript.results.append(cell)
        elif (
            may_head_an_entry(cell.text)
            and not self.transcript.turn.sender
            and (self.transcript.turn.is_signed or len(words) == 1)
        ):
            self.transcript.sign(cell.text.rstrip(": "))
        else:
            return
        if cell in self.transcript.unread:
            self.transcript.unread.remove(cell)

    def _read_title(self, text: str) -> bool:
        """The first line of what the entry page or the text export wrote."""
        exported = f"{self._labels.questions.contest.rules.name}:"
        if title := _ENTRY_TITLE.fullmatch(text):
            self.transcript.sign(title["name"].strip())
        elif text.startswith(exported) and not self._labels.label(text.removeprefix(exported).strip()):
            self.transcript.sign(text.removeprefix(exported).strip())
        else:
            return False
        self.transcript.turn = replace(self.transcript.turn, is_exported=True)
        return True

    def _read_question(self, cell: Cell) -> bool:
        """A section, a question that is answered on the next lines, or such an answer."""
        title = cell.text.rstrip(":= ")
        label = None if SCORE.search(title) else self._labels.label(title)
        if self._answers_a_joker(title, cell):
            return True
        if label and label.kind == LabelKind.JOKER:
            if not joker_heading(title, self._labels):
                return False
            if not self.transcript.turn.is_exported:
                self.transcript.unread_jokers.append(cell)
        section = self._labels.section(title)
        if label or section or title in self._labels.questions.sections:
            self.transcript.section = section or (self.transcript.section if label else None)
            self.transcript.open_question = label
            return True
        if not (question := self.transcript.open_question):
            return False
        is_a_match = question.kind == LabelKind.MATCH
        first = re.split(r"[,;]", re.sub(r"^\d+[.)] ", "", cell.text))[0]
        is_a_team = self._labels.team(first) or self._labels.is_nearly_a_team(first)
        if not (SCORE.fullmatch(cell.text) if is_a_match else is_a_team):
            return False
        last = self.transcript.lines[-1] if self.transcript.lines else None
        if last and last.label is question and last.turn == self.transcript.turn and not is_a_match:
            self.transcript.lines[-1] = last._replace(
                cell=last.cell._replace(text=f"{last.cell.text}\n{cell.text}")
            )
        else:
            self.transcript.add_line(Said(question, cell.text), cell, f"{question.text} {cell.text}")
        return True

    def _answers_a_joker(self, title: str, cell: Cell) -> bool:
        """A team or a match under the heading `Joker`."""
        question, labels = self.transcript.open_question, self._labels
        if not question or question.kind != LabelKind.JOKER or SCORE.search(title):
            return False
        label = labels.label(title)
        if not (labels.team(title) or (label.teams if label else labels.is_nearly_a_team(title))):
            return False
        if (
            self.transcript.unread_jokers
            and joker_heading(self.transcript.unread_jokers[-1].text, labels) is question
        ):
            self.transcript.unread_jokers.pop()
        self.transcript.add_line(Said(question, title), cell, f"{question.text} {title}")
        return True

    def _read_name(self, cell: Cell) -> bool:
        """`Ana`, `Name: Ana`, `Ana's picks` or `Ana: Spain 2-1 Japan`."""
        before, _, after = (part.strip() for part in cell.text.partition(":"))
        role = heading(before).role
        if after and role == Role.NAME:
            self._read_given_name(after)
            return True
        picks = picks_in(after, self._labels) if after else []
        if after and not picks:
            return False
        is_a_name = self._read_owner(before)
        if picks and not is_a_name:
            picks[0] = picks[0]._replace(remark=f"{before}: {picks[0].remark}")
        elif not is_a_name and role in (Role.PICK, Role.OTHER):
            self.transcript.talk.append(cell.text)
        self.transcript.take(picks, cell)
        return bool(is_a_name or picks) or role in (Role.PICK, Role.OTHER)

    def _read_given_name(self, name: str) -> None:
        if not self.transcript.turn.sender:
            self.transcript.sign(name)
        elif person := self._people.titled(name):
            self.transcript.sign(person)
        else:
            self.transcript.return_to_sender()
            self.transcript.talk.append(f"{name}'s picks:")

    def _read_owner(self, title: str) -> bool:
        """Whether it starts somebody's picks. Only `Bo's picks`, of a Bo who is known, overrules a sender."""
        turn = self.transcript.turn
        if turn.sender:
            person = self._people.titled(title) if heading(title).role == Role.PICK else ""
            if not person or (person == turn.name and not (turn.is_of_results or turn.is_continued)):
                return False
            self.transcript.sign(person)
            return True
        is_theirs_already = turn.name in (title, heading(title).name) and not turn.is_of_results
        if is_theirs_already or not names_someone(title):
            return False
        self.transcript.sign_by_title(title)
        return True


def _is_plain(said: Said) -> bool:
    """Without a sender, a line with a team and more may be a name, or a sheet's row."""
    return not said.doubt and not _BETWEEN_CELLS.search(said.remark.replace("|", "", 1))


def _plain(text: str) -> str:
    text = _DECORATION.sub("", tidy(text))
    return found[2] if (found := _EMPHASIS.fullmatch(text)) else text
