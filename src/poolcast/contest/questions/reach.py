"""The teams that reach a knockout stage."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from poolcast.contest.bets import Bet, Bounds, if_true
from poolcast.contest.facts import HowMany, Reaches
from poolcast.contest.keys import ReachKey, Team
from poolcast.contest.picks import Crowd, Entry, FormField, Picks
from poolcast.contest.questions.base import Named, Question, Terms, points_text
from poolcast.contest.questions.steps import Steps, step_table, steps_text
from poolcast.contest.rules import PointValue
from poolcast.files.errors import InputError
from poolcast.files.text import fold
from poolcast.formats.structure import STAGE_CODES, STAGE_NAMES, STAGE_TITLES, TABLE_STAGE, KnockoutStage


class ReachTerms(Terms):
    stage: KnockoutStage
    each: PointValue = 0
    steps: Steps = {}
    """On top, by the number of right teams, such as {3: 2, all: 10}."""
    follows: Literal["group_order"] | None = None
    """The teams are those that the entry's group order sends on."""
    right_slot: PointValue = 0
    """On top, for a team in the right slot of the bracket."""


class _Around(NamedTuple):
    seat: int | None
    """In the entry's bracket, where that pays."""
    whole_round: tuple[Team, ...]
    """Only for the first team, which carries the steps."""


_BY_ITSELF = _Around(None, ())


class Reach(Question[ReachTerms, ReachKey]):
    terms_type = ReachTerms
    default_part = "rounds"

    def prepare(self) -> None:
        terms = self.terms
        self.bracket = self.context.require_bracket()
        with self.at("stage"):
            self.context.require_stage(terms.stage)
        self.key = ReachKey(terms.stage)
        self.size = self.bracket.size(terms.stage)
        self.steps = step_table(terms.steps, self.size)
        if not terms.model_fields_set & {"each", "steps", "right_slot"}:
            raise InputError("'each' is missing.", "Add 'each:' with the points for a right team.")
        with self.at("follows"):
            if terms.follows:
                self.context.require_stage(TABLE_STAGE)
            if terms.follows and self.key != self.bracket.first_round:
                mend = f"Here that is {self.bracket.rounds[0]}."
                raise InputError("Only the first knockout round follows from the groups.", mend)
        with self.at("right_slot"):
            if terms.right_slot and self.bracket.kind != "legal":
                raise InputError("Slots need a bracket.", "Add 'bracket: legal' at the top.")
        earlier = range(self.tournament.by_stage[terms.stage].start)
        self.closes = self.context.clock.of_question(self.deadline, earlier or None)

    def form_fields(self, picks: Picks) -> Iterator[FormField]:
        title = STAGE_TITLES[self.terms.stage]
        names = [name for name, stage in STAGE_NAMES.items() if stage == self.terms.stage]
        yield self.new_field(
            self.key,
            title,
            title,
            self.context.team_codec,
            options=range(len(self.tournament.teams)),
            count=self.size,
            is_open=self.context.clock.is_open(self.closes) and self.bracket.is_ready,
            headings=[name + ending for name in names for ending in ("", "ist", "ists")],
        )

    def key_named(self, word: str, detail: str) -> Named | None:
        if word != self.key.word:
            return None
        if not (stage := STAGE_NAMES.get(fold(detail))):
            raise InputError(f"'{detail}' is not a stage.", f"Use one of: {', '.join(STAGE_CODES.values())}.")
        self.context.require_stage(stage)
        return Named(ReachKey(stage))

    def given(self, key: ReachKey, item: Team, entry: Entry, crowd: Crowd) -> _Around:
        if not (self.terms.right_slot or self.terms.steps):
            return _BY_ITSELF
        seat = self.bracket.seats(entry).get((key.stage, item)) if self.terms.right_slot else None
        teams = tuple(dict.fromkeys(entry.picks.get(key, ())))[: self.size] if self.terms.steps else ()
        return _Around(seat, tuple(sorted(teams)) if teams[:1] == (item,) else ())

    def bets(self, key: ReachKey, item: Team, given: _Around) -> Sequence[Bet]:
        # Looking back at an earlier day, a bracket that waits for the real pairings had not been filled in.
        if not self.bracket.is_ready:
            return ()
        bets = [if_true(Reaches(item, key.stage), self.terms.each)]
        if given.seat is not None:
            bets.append(if_true(Reaches(item, key.stage, given.seat), self.terms.right_slot, "right slot"))
        if given.whole_round:
            right = HowMany(tuple(Reaches(team, key.stage) for team in given.whole_round))
            bets.append(Bet(right, self.steps, "steps"))
        return bets

    def joint_keys(self) -> Sequence[Sequence[ReachKey]]:
        return [[self.key]] if self.terms.steps else []

    def pays_if_right(self, key: ReachKey) -> float:
        """For each team, the steps apart."""
        return self.terms.each + self.terms.right_slot

    def bounds(self) -> Bounds:
        return Bounds(0, self.pays_if_right(self.key) * self.size + float(self.steps.points.max()))

    def describe(self) -> list[str]:
        terms = self.terms
        source = ", taken from your group order" if terms.follows else ""
        text = [
            f"{STAGE_TITLES[terms.stage]}: {self.size} teams{source}",
        ]
        if terms.each or not terms.steps:
            text.append(f"{points_text(terms.each)} for each that gets there.")
        if terms.steps:
            text.append(steps_text(terms.steps, "right teams"))
        if terms.right_slot:
            text.append(f"{points_text(terms.right_slot)} more if it is in the right slot.")
        return text
