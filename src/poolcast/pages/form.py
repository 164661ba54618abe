"""The blank entry form as plain data, from which both the page and the spreadsheet are drawn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Literal

from poolcast.contest.codecs import ChancesCodec, NumberCodec, OutcomeCodec, ScoreCodec
from poolcast.contest.contest import Contest
from poolcast.contest.describe import plain_words
from poolcast.contest.keys import (
    CHAMPION,
    FINALISTS,
    RUNNER_UP,
    SEMI_FINALISTS,
    Key,
    PlaceKey,
    PodiumKey,
    RankKey,
    ReachKey,
)
from poolcast.contest.notation import Line, Notation, with_remark
from poolcast.contest.picks import Entry, FormField
from poolcast.field.due import due_fields
from poolcast.files.errors import InputError, suggest
from poolcast.files.text import keyword
from poolcast.store.snapshot import Snapshot
from poolcast.views.times import closing_text, deadline_sentence, fixture_time

Control = Literal["score", "chances", "choice", "several", "order", "text", "number"]
EVERY_ROUND = "all"
# A cup's form holds all its open matchdays. With more than this many, it holds the next.
_MOST_MATCHDAYS = 6
_MOST_TEAMS_UNSORTED = 6


@dataclass(frozen=True)
class PickOption:
    pick: str
    label: str


@dataclass(frozen=True)
class FormPrompt:
    """One thing to fill in. Only an order has several `questions`, one for each of its `places`."""

    control: Control
    title: str
    questions: list[str]
    when: str
    hint: str
    options: list[PickOption]
    count: int
    places: list[str] = field(default_factory=list)
    sides: list[str] = field(default_factory=list)
    draws: bool = True
    among: str = ""
    """A question among whose picks this one's must be."""
    without: str = ""
    """A question whose picks this one may not repeat."""


@dataclass(frozen=True)
class FormSection:
    title: str
    prompts: list[FormPrompt]


@dataclass(frozen=True)
class PickLimit:
    """The weights of the (question, pick, weight) that an entry holds may add up to `most`."""

    weights: list[tuple[str, str, float]]
    most: float
    breach: str


class BlankForm:
    """`rounds` names the rounds to ask about, such as MD3 or QF; without any, it is those that are due."""

    def __init__(self, contest: Contest, title: str, rounds: Sequence[str] = ()) -> None:
        self.contest = contest
        self.title = title
        self.competition = contest.tournament.name
        self.rules = plain_words(contest)
        self.notation = Notation(contest)
        self.fields = _fields_asked(contest, rounds)
        if not self.fields:
            mend = "Give --as-of a day on which picks were open, or wait for the next round's teams."
            raise InputError("No pick is open, so the form would be empty.", mend)
        self.deadline = deadline_sentence([form_field.closes for form_field in self.fields])
        lines = self.notation.lines(Entry("", {}), empty_too=True)
        self._line_of = {line.form_field.key: line for line in lines}

    @classmethod
    def of(cls, snapshot: Snapshot, rounds: Sequence[str] = ()) -> "BlankForm":
        if snapshot.contest.game and snapshot.field.is_decided_early:
            raise InputError(
                "The game is over, so there is nothing to pick.", "For the next, make a new pool."
            )
        return cls(snapshot.contest, snapshot.title, rounds)

    def sections(self, leaving_out: Sequence[Key] = ()) -> list[FormSection]:
        fields = [form_field for form_field in self.fields if form_field.key not in leaving_out]
        by_title: dict[str, list[Line]] = {}
        for form_field in fields:
            by_title.setdefault(form_field.section, []).append(self._line_of[form_field.key])
        return [FormSection(title, list(self._prompts(lines))) for title, lines in by_title.items()]

    def _prompts(self, lines: list[Line]) -> Iterator[FormPrompt]:
        for is_order, run in groupby(lines, lambda line: isinstance(line.form_field.key, PlaceKey | RankKey)):
            prompts = [self._prompt(line) for line in run]
            if is_order:
                yield replace(
                    prompts[0],
                    control="order",
                    title="",
                    questions=[question for prompt in prompts for question in prompt.questions],
                    places=[prompt.title for prompt in prompts],
                )
            else:
                yield from prompts

    def _prompt(self, line: Line) -> FormPrompt:
        form_field = line.form_field
        sides = [self.contest.tournament.teams[team] for team in line.asked.sides or ()]
        among, without = self._bounding_keys(form_field.key)
        return FormPrompt(
            control=_control(form_field),
            title=line.title,
            questions=[line.question],
            when=self._when(form_field),
            hint=form_field.codec.hint,
            options=_options(self.contest, line, sides),
            count=form_field.count or 1,
            sides=sides,
            draws=not isinstance(form_field.codec, ScoreCodec) or (0, 0) in form_field.options,
            among=self.question(among),
            without=self.question(without),
        )

    def _when(self, form_field: FormField) -> str:
        index = self.contest.fixture_of(form_field.key)
        if index is not None:
            return fixture_time(self.contest.tournament.fixtures[index], self.contest.clock.zone)
        return f"by {closing_text(form_field.closes)}" if form_field.closes.day else ""

    def question(self, key: Key | None) -> str:
        """Empty for a key that is not on this form."""
        on_the_form = key is not None and any(form_field.key == key for form_field in self.fields)
        return self._line_of[key].question if key and on_the_form else ""

    def _bounding_keys(self, key: Key) -> tuple[Key | None, Key | None]:
        """In a nested bracket: the round that a pick must come from, and the one that it must not be in."""
        bracket = self.contest.bracket
        if not bracket or bracket.kind == "free":
            return None, None
        if isinstance(key, PodiumKey) and key not in (CHAMPION, RUNNER_UP):
            return SEMI_FINALISTS, FINALISTS
        if isinstance(key, PodiumKey):
            earlier = bracket.rounds
        elif isinstance(key, ReachKey) and bracket.nests(key.stage):
            earlier = bracket.rounds[: bracket.rounds.index(key.stage)]
        else:
            return None, None
        asked = (ReachKey(stage) for stage in reversed(earlier) if self.question(ReachKey(stage)))
        return next(asked, None), CHAMPION if key == RUNNER_UP else None

    def limits(self) -> list[PickLimit]:
        asked = {form_field.key for form_field in self.fields}
        limits = []
        for question in self.contest.questions:
            for limit in question.limits():
                weights = [
                    (self._line_of[key].question, self._line_of[key].text_of(item), weight)
                    for (key, item), weight in limit.weights.items()
                    if key in asked
                ]
                if weights:
                    limits.append(PickLimit(weights, limit.most, limit.breach))
        return limits


def _fields_asked(contest: Contest, rounds: Sequence[str]) -> list[FormField]:
    still_open = [form_field for form_field in contest.form({}) if form_field.is_open]
    open_rounds = {
        keyword(form_field.round): form_field.round for form_field in still_open if form_field.round
    }
    wanted = [keyword(f"MD{name}" if name.isdecimal() else name) for name in rounds]
    if EVERY_ROUND in wanted:
        return still_open
    for name, typed in zip(wanted, rounds, strict=True):
        if name not in open_rounds:
            raise InputError(
                f"'{typed}' is not an open round.", suggest(typed, [*open_rounds.values(), EVERY_ROUND])
            )
    if wanted:
        return [form_field for form_field in still_open if keyword(form_field.round) in ("", *wanted)]
    matchdays = {fixture.round for fixture in contest.tournament.fixtures if fixture.in_table}
    if len(matchdays) <= _MOST_MATCHDAYS:
        return still_open
    return due_fields(contest, {})


def _control(form_field: FormField) -> Control:
    if isinstance(form_field.codec, ScoreCodec):
        return "score"
    if isinstance(form_field.codec, ChancesCodec):
        return "chances"
    if isinstance(form_field.codec, NumberCodec):
        return "number"
    if not form_field.options:
        return "text"
    return "several" if form_field.count else "choice"


def _options(contest: Contest, line: Line, sides: list[str]) -> list[PickOption]:
    if _control(line.form_field) not in ("choice", "several"):
        return []
    picks = [line.text_of(item) for item in line.form_field.options]
    if isinstance(line.form_field.codec, OutcomeCodec):
        labels = {"1": sides[0], "X": "Draw", "2": sides[1]}
        return [PickOption(pick, label) for pick, label in labels.items() if pick in picks]
    is_long_list_of_teams = len(picks) > _MOST_TEAMS_UNSORTED and all(
        isinstance(item, int) for item in line.form_field.options
    )
    remarks = (contest.remark(line.form_field.key, item) for item in line.form_field.options)
    labels = {pick: with_remark(pick, remark) for pick, remark in zip(picks, remarks, strict=True)}
    return [PickOption(pick, labels[pick]) for pick in (sorted(picks) if is_long_list_of_teams else picks)]
