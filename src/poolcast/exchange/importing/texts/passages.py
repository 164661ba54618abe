"""A chat's picks in runs that stand under the same words. Those that may be banter or hearsay are asked about."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from poolcast.contest.picks import Picks
from poolcast.exchange.importing.collecting import AS_TOLD, Collector
from poolcast.exchange.importing.found import Doubt, Option, Submission
from poolcast.exchange.importing.layout import ColumnName, Layout
from poolcast.exchange.importing.listed import ListedPick, collect_listed
from poolcast.exchange.importing.texts.remarks import Remark, Remarks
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
        """By its words, so that the answer holds for a later copy of the chat."""
        first, setting = self.picks[0], self.setting
        words = " / ".join([*setting.above.splitlines()[-1:], setting.line, *setting.below.splitlines()[:1]])
        quote = ": ".join(filter(None, (setting.forwarder or first.author.name, words)))
        return ColumnName(first.cell.name, quote[:_LONGEST_QUOTE], "", names_a_person=True)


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
    """Talk may stand round a person's only pick for a match, but it replaces none unasked."""
    findings = collector.findings
    given: dict[str, list[Picks]] = defaultdict(list)
    for name, picks in collector.stored.items():
        given[name.casefold()].append(picks)
    for submission in findings.submissions:
        if submission not in unsure:
            given[submission.author.name.casefold()].append(submission.picks)
    left_out = set()
    for submission, passage in unsure.items():
        own = given[submission.author.name.casefold()]
        is_in_doubt = passage.remark.points_elsewhere or passage.setting.doubt
        if not is_in_doubt and not _replaces(submission.picks, own):
            own.append(submission.picks)
            continue
        left_out.add(submission)
        named = passage.remark.named
        if any(_repeats(submission.picks, given[name.casefold()]) for name in named) and _answers(
            submission.picks, own
        ):
            findings.pass_over(passage.name.lasting, _QUOTED)
        elif submission.picks:
            findings.ask(_whose(passage, submission.author.name))
    findings.submissions = [submission for submission in findings.submissions if submission not in left_out]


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
    others = [*passage.remark.named, *filter(None, [passage.setting.forwarder])]
    options = (
        Option("Nobody's: pass it over", Layout(ignore=[name])),
        Option(f"{author}'s", Layout(picks=[name])),
        *(Option(f"{other}'s", Layout(people={name: other})) for other in others),
    )
    more = len(passage.picks) - 1
    asked = (
        f"Whose are that pick and the {counted(more, 'pick')} after it?" if more else "Whose pick is that?"
    )
    return Doubt(f"{quote} {asked}", options, asks_a_name=name)
