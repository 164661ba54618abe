"""The teams that reach a knockout stage."""

from collections.abc import Iterator, Sequence
from typing import Literal

from poolcast.contest.bets import Bet, Bounds, if_true
from poolcast.contest.facts import Reaches
from poolcast.contest.keys import ReachKey, Team
from poolcast.contest.picks import Crowd, Entry, FormField, Picks
from poolcast.contest.questions.base import Named, Question, Terms, points_text
from poolcast.contest.rules import Points
from poolcast.files.errors import InputError
from poolcast.files.text import fold
from poolcast.formats.structure import STAGE_CODES, STAGE_NAMES, STAGE_TITLES, TABLE_STAGE


class ReachTerms(Terms):
    stage: Literal["round_of_64", "round_of_32", "round_of_16", "quarter_final", "semi_final", "final"]
    each: Points
    follows: Literal["group_order"] | None = None
    """The teams are those that the entry's group order sends on."""
    right_slot: Points = 0
    """On top, for a team in the right slot of the bracket."""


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

    def given(self, key: ReachKey, item: Team, entry: Entry, crowd: Crowd) -> int | None:
        """The team's seat in the entry's bracket, where that pays."""
        return self.bracket.seats(entry).get((key.stage, item)) if self.terms.right_slot else None

    def bets(self, key: ReachKey, item: Team, given: int | None) -> Sequence[Bet]:
        # Looking back at an earlier day, a bracket that waits for the real pairings had not been filled in.
        if not self.bracket.is_ready:
            return ()
        bets = [if_true(Reaches(item, key.stage), self.terms.each)]
        if given is not None:
            bets.append(if_true(Reaches(item, key.stage, given), self.terms.right_slot, "right slot"))
        return bets

    def pays_if_right(self, key: ReachKey) -> float:
        return self.terms.each + self.terms.right_slot

    def bounds(self) -> Bounds:
        return Bounds(0, self.pays_if_right(self.key) * self.size)

    def describe(self) -> list[str]:
        terms = self.terms
        source = ", taken from your group order" if terms.follows else ""
        text = [
            f"{STAGE_TITLES[terms.stage]}: {self.size} teams{source}",
            f"{points_text(terms.each)} for each that gets there.",
        ]
        if terms.right_slot:
            text.append(f"{points_text(terms.right_slot)} more if it is in the right slot.")
        return text
