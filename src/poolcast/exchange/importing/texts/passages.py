"""A chat's picks in runs that stand under the same words. Those that may be banter or hearsay are asked about."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from poolcast.contest.picks import Picks
from poolcast.exchange.importing.collecting import AS_TOLD, Collector
from poolcast.exchange.importing.found import Doubt, Option, Submission
from poolcast.exchange.importing.layout import ColumnName, Layout
from poolcast.exchange.importing.listed import ListedPick, collect_listed
from poolcast.exchange.importing.meaning.questions import THIS_ROUND
from poolcast.exchange.importing.texts.remarks import Remark, Remarks
from poolcast.files.errors import InputError
from poolcast.files.tables import Sheet
from poolcast.files.wording import counted

_QUOTED = "quotes someone else's pick"
_LONGEST_QUOTE = 160


class Setting(NamedTuple):
    """What stands round a pick."""

    above: str
    """The lines between it and the last pick."""
    beside: str
    line: str
    below: str = ""
    """For a message's first pick, the lines after its last."""
    forwarder: str = ""
    """The sender, in a message that follows one with somebody else's picks."""
    doubt: str = ""
    """What to ask, if the words may not mean this pick."""


@dataclass
class _Passage:
    remark: Remark
    setting: Setting
    picks: list[ListedPick]

    @property
    def is_plain(self) -> bool:
        is_in_doubt = self.remark.points_elsewhere or self.setting.forwarder or self.setting.doubt
        return self.remark.is_ordinary and not is_in_doubt

    @property
    def name(self) -> ColumnName:
        return quoted(self.picks[0], self.setting)


def quoted(pick: ListedPick, setting: Setting) -> ColumnName:
    """Named by its words, so that the answer holds for a later copy of the chat."""
    words = " / ".join([*setting.above.splitlines()[-1:], setting.line, *setting.below.splitlines()[:1]])
    quote = ": ".join(filter(None, (setting.forwarder or pick.author.name, words)))
    return ColumnName(pick.cell.name, quote[:_LONGEST_QUOTE], "", names_a_person=True)


def collect_passages(
    lines: Sequence[tuple[ListedPick, Setting]], remarks: Remarks, sheet: Sheet, collector: Collector
) -> None:
    choices = collector.choices
    listed = []
    unsure = {}
    for number, passage in enumerate(_passages(lines, remarks)):
        person = ""
        if not passage.is_plain:
            if choices.ignores(passage.name):
                collector.findings.pass_over(passage.name.lasting, AS_TOLD)
                continue
            person = choices.person_in(passage.name)
            if not person and not choices.holds_picks(passage.name):
                unsure[number] = passage
        author = passage.picks[0].author
        author = author._replace(name=person or author.name)
        listed += [pick._replace(turn=number, author=author) for pick in passage.picks]
    submissions = collect_listed(listed, sheet, collector)
    if unsure:
        _screen(
            {submissions[number]: unsure[number] for number in unsure if number in submissions}, collector
        )


def _passages(lines: Sequence[tuple[ListedPick, Setting]], remarks: Remarks) -> Iterator[_Passage]:
    for _, message in groupby(lines, lambda line: (line[0].turn, line[0].author)):
        passages: list[_Passage] = []
        in_doubt = []
        for pick, setting in message:
            remark = remarks.read(setting.above, setting.beside, setting.below, pick.author.name)
            if setting.doubt:
                in_doubt.append(_Passage(remark, setting, [pick]))
            elif passages and not _starts_a_passage(remark, passages[-1].remark):
                passages[-1].picks.append(pick)
            else:
                passages.append(_Passage(remark, setting, [pick]))
        yield from (*passages, *in_doubt)


def _starts_a_passage(remark: Remark, last: Remark) -> bool:
    """What follows `From Fred:` goes with it, until the words point to someone else, or to the sender."""
    if remark.points_elsewhere or remark.is_a_claim:
        return remark != last
    return not last.points_elsewhere and not remark.is_ordinary


def _screen(unsure: Mapping[Submission, _Passage], collector: Collector) -> None:
    """Talk may stand round a person's first pick for a match, but it replaces none unasked."""
    findings = collector.findings
    stored = {name.casefold(): picks for name, picks in collector.stored.items()}
    picks_of = {submission: _with_its_round(submission, collector) for submission in findings.submissions}
    sure: dict[str, list[Picks]] = defaultdict(list)
    for submission, picks in picks_of.items():
        if submission not in unsure:
            sure[submission.author.name.casefold()].append(picks)

    def given(name: str) -> list[Picks]:
        return [stored.get(name.casefold(), {}), *sure[name.casefold()]]

    earlier: dict[str, list[Picks]] = defaultdict(list)
    findings.submissions = []
    for submission, picks in picks_of.items():
        author = submission.author.name.casefold()
        if passage := unsure.get(submission):
            # A stored pick that this chat holds too may be a later correction, from an earlier import.
            from_elsewhere = {
                key: pick
                for key, pick in stored.get(author, {}).items()
                if not _repeats({key: pick}, sure[author])
            }
            is_in_doubt = passage.remark.points_elsewhere or passage.setting.doubt
            if is_in_doubt or _replaces(picks, [from_elsewhere, *earlier[author]]):
                is_a_quote = any(_repeats(picks, given(name)) for name in passage.remark.named)
                if is_a_quote and _answers(picks, given(author)):
                    findings.pass_over(passage.name.lasting, _QUOTED)
                elif picks:
                    findings.ask(_whose(passage, submission.author.name))
                continue
            sure[author].append(picks)
        earlier[author].append(picks)
        findings.submissions.append(submission)


def _with_its_round(submission: Submission, collector: Collector) -> Picks:
    """A team for last man standing is held only against the picks for the round that was due."""
    picks = dict(submission.picks)
    if THIS_ROUND in picks:
        moment = submission.author.stamp or collector.rounds.handed_in
        with suppress(InputError):  # It is refused when the rounds are named.
            due = collector.labels.questions.pick_for_round_at(moment, submission.cells[THIS_ROUND].text)
            picks[due.key] = picks.pop(THIS_ROUND)
    return picks


def _replaces(picks: Picks, earlier: Sequence[Picks]) -> bool:
    return any(other.get(key, pick) != pick for other in earlier for key, pick in picks.items())


def _repeats(picks: Picks, earlier: Sequence[Picks]) -> bool:
    return all(any(other.get(key) == pick for other in earlier) for key, pick in picks.items())


def _answers(picks: Picks, earlier: Sequence[Picks]) -> bool:
    """Whether the same questions are answered. If not, `same as Eve: Spain 2-1 Japan` may be the only answer."""
    return all(any(key in other for other in earlier) for key in picks)


def _whose(passage: _Passage, author: str) -> Doubt:
    name = passage.name.lasting
    quote = f"In {passage.picks[0].cell}: '{name}'."
    if passage.setting.doubt and not passage.remark.points_elsewhere:
        replies = Option("No: pass it over", Layout(ignore=[name])), Option("Yes", Layout(picks=[name]))
        return Doubt(f"{quote} {passage.setting.doubt}", replies)
    people = dict.fromkeys([passage.setting.forwarder or author, author, *passage.remark.named])
    options = (
        *(
            Option(f"{person}'s", Layout(picks=[name]) if person == author else Layout(people={name: person}))
            for person in people
        ),
        Option("Nobody's: pass it over", Layout(ignore=[name])),
    )
    more = len(passage.picks) - 1
    asked = (
        f"Whose are that pick and the {counted(more, 'pick')} after it?" if more else "Whose pick is that?"
    )
    return Doubt(f"{quote} {asked}", options, asks_a_name=name)
