"""Picks as people write them in a chat, and as Poolcast's entry page and text export write them."""

from poolcast.exchange.importing.collecting import NOT_UNDERSTOOD, REAL_RESULTS, Collector
from poolcast.exchange.importing.found import Author
from poolcast.exchange.importing.listed import ListedPick
from poolcast.exchange.importing.meaning.labels import LabelKind, Labels
from poolcast.exchange.importing.meaning.prompts import SCORE, is_a_likely_score, stray_score
from poolcast.exchange.importing.meaning.titled_names import names_in
from poolcast.exchange.importing.shares import most
from poolcast.exchange.importing.texts.chat_reader import ChatReader
from poolcast.exchange.importing.texts.open_ties import with_ties_settled
from poolcast.exchange.importing.texts.passages import collect_passages
from poolcast.exchange.importing.texts.remarks import Remarks
from poolcast.files.errors import InputError
from poolcast.files.tables import Sheet

_LONGEST_QUOTE = 40
_UNREAD_JOKER = "no joker could be read from it"


class Chat:
    """What a text holds, before anything is collected."""

    def __init__(self, text: str, sheet: Sheet, labels: Labels) -> None:
        reader = ChatReader(text, sheet, labels)
        self._transcript = reader.transcript
        self._senders = reader.senders
        self._sheet = sheet
        self._labels = labels

    @property
    def is_stamped(self) -> bool:
        """No sheet has its picks in messages with a time and a sender."""
        return most(bool(line.turn.stamp) for line in self._transcript.lines)

    @property
    def evidence(self) -> int:
        """How many picks speak for its being a chat. A sheet's row about a joker also reads as talk of one."""
        return sum(
            not (line.label.kind == LabelKind.JOKER and line.setting.beside)
            for line in self._transcript.lines
        )

    def collect(self, collector: Collector) -> None:
        stamps = collector.stamps(line.turn.stamp for line in self._transcript.lines)
        names = names_in(self._transcript.titles, collector.choices.is_a_contestant)
        listed = []
        for turn, label, section, cell, setting in self._transcript.lines:
            author = Author(names.get(turn.name, turn.name), stamp=stamps.get(turn.stamp))
            listed.append((ListedPick(turn.number, author, label, section, cell, turn.is_exported), setting))
        people = [*self._senders, *names.values(), *collector.choices.contestants]
        settled = list(with_ties_settled(listed, collector))
        collect_passages(settled, Remarks(people, self._labels), self._sheet, collector)
        for cell in self._transcript.results:
            collector.findings.pass_over(cell.text, REAL_RESULTS)
        for cell in self._transcript.unread_jokers:
            collector.findings.pass_over(cell.text[:_LONGEST_QUOTE], _UNREAD_JOKER)
        for cell in self._transcript.unread:
            scores = [score[0] for score in SCORE.finditer(cell.text) if is_a_likely_score(score[0])]
            if len(scores) > 1:
                collector.findings.refuse(InputError("It holds several scores.", "Give each a line."), cell)
            elif scores:
                collector.findings.refuse(stray_score(scores[0]), cell)
            else:
                collector.findings.pass_over(cell.text[:_LONGEST_QUOTE], NOT_UNDERSTOOD)
