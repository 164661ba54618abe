"""The teams that reach a knockout stage."""

from collections.abc import Iterator, Sequence
from typing import Literal

from poolcast.contest.entry_bracket import reach_key
from poolcast.contest.facts import Bet, Reaches, if_true
from poolcast.contest.picks import Crowd, Entry, FormField, Key, Pick, Picks
from poolcast.contest.questions.base import Question, Terms, points_text
from poolcast.contest.rules import Points
from poolcast.files.errors import InputError
from poolcast.formats.structure import STAGE_TITLES


class ReachTerms(Terms):
    stage: Literal["round_of_64", "round_of_32", "round_of_16", "quarter_final", "semi_final", "final"]
    each: Points
    follows: Literal["group_order"] | None = None
    """The teams are those that the entry's group order sends on."""
    right_slot: Points = 0
    """On top, for a team in the right slot of the bracket."""


class Reach(Question[ReachTerms]):
    terms_type = ReachTerms
    default_part = "rounds"

    def prepare(self) -> None:
        terms, first_round = self.terms, self.tournament.rounds[0]
        self.context.require_stage(terms.stage)
        if terms.follows:
            self.context.require_stage("group")
            if terms.stage != first_round:
                raise InputError(
                    "Only the first knockout round follows from the groups.", f"Here that is {first_round}."
                )
        if terms.right_slot and self.context.rules.bracket != "legal":
            raise InputError("Slots need a bracket.", "Add 'bracket: legal' at the top.")

    def form_fields(self, picks: Picks) -> Iterator[FormField]:
        context, stage = self.context, self.terms.stage
        teams, is_open = (
            range(len(self.tournament.teams)),
            context.is_open(self.deadline) and context.bracket.is_ready,
        )
        title = STAGE_TITLES[stage]
        yield FormField(
            reach_key(stage), title, title, context.team_codec, teams, context.bracket.size(stage), is_open
        )

    def bets(self, key: Key, pick: Pick, entry: Entry, crowd: Crowd) -> Sequence[Bet]:
        terms, bracket = self.terms, self.context.bracket
        bets = [if_true(Reaches(pick, terms.stage), terms.each)]
        if (seat := self.dependencies(key, pick, entry)) is not None:
            bets.append(if_true(Reaches(pick, terms.stage, seat), terms.right_slot, "right slot"))
        # Looking back at an earlier day, a bracket that waits for the real pairings had not been filled in.
        return bets if bracket.is_ready else ()

    def dependencies(self, key: Key, pick: Pick, entry: Entry) -> int | None:
        """The team's seat in the entry's bracket, where that pays."""
        return (
            self.context.bracket.seats(entry).get((self.terms.stage, pick)) if self.terms.right_slot else None
        )

    def most(self) -> float:
        return (self.terms.each + self.terms.right_slot) * self.context.bracket.size(self.terms.stage)

    def describe(self) -> list[str]:
        terms = self.terms
        heading = f"{STAGE_TITLES[terms.stage]}: {self.context.bracket.size(terms.stage)} teams"
        text = [heading + ", taken from your group order" * bool(terms.follows)]
        text.append(f"{points_text(terms.each)} for each that gets there.")
        return text + [f"{points_text(terms.right_slot)} more if it is in the right slot."] * bool(
            terms.right_slot
        )
