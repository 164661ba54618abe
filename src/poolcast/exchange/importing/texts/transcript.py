"""A chat's picks as they are written down: whose turn it is, and what was said round each."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from poolcast.exchange.importing.found import Cell
from poolcast.exchange.importing.meaning.labels import Label, LabelKind, SheetSection
from poolcast.exchange.importing.meaning.questions import is_a_round
from poolcast.exchange.importing.texts.chat_lines import (
    Prefix,
)
from poolcast.exchange.importing.texts.mentions import Said
from poolcast.exchange.importing.texts.passages import Setting
from poolcast.exchange.importing.texts.remarks import introduces_picks


@dataclass(frozen=True)
class Turn:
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


class Line(NamedTuple):
    turn: Turn
    label: Label
    section: SheetSection | None
    cell: Cell
    setting: Setting


class Transcript:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.turn = Turn()
        self.section: SheetSection | None = None
        self.open_question: Label | None = None
        """One that is answered on the lines under it."""
        self.titles: list[str] = []
        """Names as they head entries, such as `Ana's picks`."""
        self.talk: list[str] = []
        """The lines since the last pick that hold none."""
        self.unread: list[Cell] = []
        self.unread_jokers: list[Cell] = []
        self.results: list[Cell] = []
        self._message_start = 0

    def is_just_signed(self) -> bool:
        """Under a name, `Scores` or `Resultados` heads that person's picks."""
        has_picks = bool(self.lines) and self.lines[-1].turn.number == self.turn.number
        return self.turn.is_signed and not has_picks and not self.turn.is_of_results

    def end_message(self) -> None:
        """What is said after a message's picks is about them, unless it introduces others."""
        below = [text for text in self.talk if not text.endswith(":")]
        if below and self.turn.sender and len(self.lines) > self._message_start:
            first = self.lines[self._message_start]
            self.lines[self._message_start] = first._replace(
                setting=first.setting._replace(below="\n".join(below))
            )
        self._message_start = len(self.lines)

    def start_message(self, prefix: Prefix) -> None:
        self.end_message()
        turn = self.turn
        is_same_sender = turn.sender == prefix.sender
        leading_in = list(filter(introduces_picks, self.talk[-1:])) if is_same_sender else []
        if turn.is_signed and not turn.is_of_results and is_same_sender:
            # A long entry may take several messages.
            self.turn = replace(turn, stamp=prefix.stamp, is_continued=not self.is_just_signed())
        else:
            self.start(Turn(turn.number + 1, prefix.sender, prefix.sender, prefix.stamp))
        self.talk = leading_in

    def sign(self, name: str) -> None:
        turn = self.turn
        self.start(Turn(turn.number + 1, name or turn.sender, turn.sender, turn.stamp, is_signed=True))

    def sign_by_title(self, title: str) -> None:
        self.titles.append(title)
        self.sign(title)

    def return_to_sender(self) -> None:
        turn = self.turn
        if turn.sender not in ("", turn.name):
            self.start(Turn(turn.number + 1, turn.sender, turn.sender, turn.stamp))

    def start(self, turn: Turn) -> None:
        self.turn = turn
        self.talk = []
        self.section = None
        self.open_question = None

    def take(self, picks: list[Said], cell: Cell) -> None:
        self.open_question = None
        for said in [] if self.turn.is_of_results else picks:
            label = said.label
            if not said.pick:
                self.unread_jokers.append(cell._replace(text=label.text))
                continue
            last = self.lines[-1] if self.lines and self.lines[-1].turn.number == self.turn.number else None
            in_section = last if last and last.section is self.section else None
            if label.place and in_section and not 0 < in_section.label.place < label.place:
                self.section = None  # `Winner` after a group's matches or places is the champion.
            # A list of teams that runs over into the next message is still one pick.
            is_a_list = not (
                label.kind == LabelKind.MATCH or any(map(is_a_round, label.asked)) or said.remark
            )
            if last and last.label == label and is_a_list:
                self.lines.append(last._replace(section=self.section, cell=cell._replace(text=said.pick)))
            else:
                self.add_line(said, cell, cell.text)

    def add_line(self, said: Said, cell: Cell, whole: str) -> None:
        turn = self.turn
        forwarder = turn.sender if turn.is_continued and turn.sender != turn.name else ""
        setting = Setting("\n".join(self.talk), said.remark, whole, forwarder=forwarder, doubt=said.doubt)
        self.lines.append(Line(turn, said.label, self.section, cell._replace(text=said.pick), setting))
        self.talk = []
