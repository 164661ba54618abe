"""A match: who plays, when, and how it ended."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import Any, Literal, NamedTuple

from poolcast.files.errors import InputError
from poolcast.files.values import Score, score_text
from poolcast.formats.structure.stages import TABLE_STAGE, Slot

Status = Literal["scheduled", "postponed", "abandoned", "awarded", "void"]
"""A postponed or abandoned match is still to be played. An awarded one has a result; a void one never will."""

# A shoot-out stops once a side cannot catch up. So for each margin over one, the winner has at most this many.
_MOST_PENALTIES_BY_MARGIN = {2: 5, 3: 4}


def outcome_of(score: Score) -> int:
    """0 if the first team wins, 1 for a draw, 2 if the second wins."""
    first, second = score
    if first == second:
        return 1
    return 0 if first > second else 2


def matchday_number(round_name: str) -> int:
    """3 for MD3."""
    return int(round_name.removeprefix("MD"))


def _turned(score: Score | None) -> Score | None:
    return score and (score[1], score[0])


@dataclass(frozen=True)
class Result:
    goals_90: Score
    goals_120: Score | None = None
    penalties: Score | None = None
    day: date | None = None
    penalties_counted: bool = True
    """False where only the shoot-out's winner is known, and `penalties` is 1-0 or 0-1 to say which."""
    goals_counted: bool = True
    """False for a win that is awarded without goals: the table takes the points alone."""
    goals_90_known: bool = True
    """False where only the score after extra time is known, and `goals_90` is the highest that led to it.

    Without `goals_120`, only the last score is known, and not whether there was extra time.
    """
    not_before: date | None = None
    """Where `day` is only assumed, the earliest that it can really have been."""

    @property
    def goals(self) -> Score:
        return self.goals_120 or self.goals_90

    @property
    def may_have_gone_on(self) -> bool:
        return not self.goals_90_known and not self.goals_120

    def reversed(self) -> "Result":
        return replace(
            self,
            goals_90=self.goals_90[::-1],
            goals_120=_turned(self.goals_120),
            penalties=_turned(self.penalties),
        )

    def levelled(self, carried: Score | None) -> "Result":
        """Extra time begins level, with any goals `carried` from a first leg. That can tell an unknown `goals_90`."""
        if self.goals_90_known or self.may_have_gone_on:
            return self
        brought = carried or (0, 0)
        level = min(goals + before for goals, before in zip(self.goals, brought, strict=True))
        at_90 = level - brought[0], level - brought[1]
        if min(at_90) < 0:
            raise InputError(
                "With the first leg, this score cannot have come after extra time.", "Check both."
            )
        return replace(self, goals_90=at_90, goals_90_known=min(at_90) == 0)

    def __str__(self) -> str:
        at_90 = self.goals_90 if self.goals_90_known or self.may_have_gone_on else None
        parts = [(at_90, ""), (self.goals_120, " aet"), (self.penalties, " pens")]
        texts = [score_text(score) + suffix for score, suffix in parts if score]
        if self.penalties and not self.penalties_counted:
            texts[-1] = f"{'won' if self.penalties[0] else 'lost'} on pens"
        return ", ".join(texts)


class Pairing(NamedTuple):
    """How picks, results and odds name a match: by its stage and teams, since a bracket can be predicted.

    In a table the teams stand as the fixture lists them, and in a two-legged tie the leg's host is first.
    A knockout of one match has the lower team number first.
    """

    stage: str
    first: int
    second: int
    meeting: int = 1
    """2 for the second time that a table's list has these teams in this order, and so on."""

    @property
    def teams(self) -> tuple[int, int]:
        return self.first, self.second

    @property
    def tie(self) -> "Pairing":
        """The whole knockout tie, the same from either leg."""
        return Pairing(self.stage, min(self.teams), max(self.teams))


class Earlier(NamedTuple):
    """How a fixture stood until a draw or a decision changed it."""

    until: date
    fixture: "Fixture"


@dataclass(frozen=True)
class Fixture:
    id: str
    stage: str
    round: str
    """MD1, MD2, … in a table; the stage's code in a knockout, as QF, or QF-1 and QF-2 for two legs."""
    sides: tuple[Slot, Slot]
    group: str = ""
    day: date | None = None
    kick_off: datetime | None = None
    """With its time zone."""
    venues: tuple[str, ...] = ()
    """The teams that are at home there. A leg is played at its first side's, whoever that turns out to be."""
    leg: int = 0
    """1 or 2 in a two-legged tie."""
    extra_time: bool = False
    awaits_draw: bool = False
    status: Status = "scheduled"
    result: Result | None = None
    earlier: Earlier | None = None
    announced: datetime | None = field(default=None, compare=False)
    """Since when a pool has known of its present date, or that it is off."""
    was_due: datetime | date | None = field(default=None, compare=False)
    """Its kick-off, or else its day, until then."""
    played_by: date | None = None
    """Without a result: the day by which a leaderboard shows it to have been played."""

    @property
    def in_table(self) -> bool:
        return self.stage == TABLE_STAGE

    @property
    def needs_winner(self) -> bool:
        return not self.in_table and self.leg != 1

    @property
    def is_over(self) -> bool:
        """Whether there is nothing left to play."""
        return self.result is not None or self.status == "void"

    def changed(self, on: date | None, /, **changes: Any) -> "Fixture":
        """With changes that `as_of` undoes for that day and those before."""
        return replace(self, earlier=Earlier(on, self) if on else self.earlier, **changes)

    def as_of(self, day: date) -> "Fixture":
        """As it stood that morning."""
        if self.earlier and self.earlier.until >= day:
            return self.earlier.fixture.as_of(day)
        if self.result and self.result.day and self.result.day >= day:
            return replace(self, result=None, status="scheduled")
        if self.played_by and self.played_by >= day:
            return replace(self, played_by=None)
        return self

    @property
    def date(self) -> date | None:
        """The day on which it was played, or is due."""
        return (self.result and self.result.day) or self.day

    def check(self, result: Result, carried: Score | None = None) -> None:
        """Refuse a result that this match cannot have had.

        `carried` are the goals that its sides bring from a first leg. Without them, a second leg is taken on trust.
        """
        if not self.needs_winner:
            if result.goals_120 or result.penalties:
                match = "A first leg" if self.leg else "A group or league match"
                raise InputError(f"{match} has no extra time or penalties.", "Give one score.")
            return
        if carried or not self.leg:
            self._check_decided(result, carried or (0, 0))
        if any(after < before for before, after in zip(result.goals_90, result.goals, strict=True)):
            raise InputError("Extra time cannot take goals away.", "Give the whole score after 120 minutes.")
        if result.penalties:
            _check_shoot_out(result.penalties)

    def _check_decided(self, result: Result, carried: Score) -> None:
        def is_level(score: Score) -> bool:
            return score[0] + carried[0] == score[1] + carried[1]

        level_at_90 = is_level(result.goals_90)
        level = is_level(result.goals)
        if level and (not result.penalties or result.penalties[0] == result.penalties[1]):
            cause = "The tie is level on aggregate, and" if self.leg else "A knockout match"
            mend = "Add the score after extra time and, if still level, the penalties."
            raise InputError(f"{cause} needs a winner.", mend)
        if (result.goals_120 and not level_at_90) or (result.penalties and not level):
            what = "a tie that is level on aggregate" if self.leg else "a level match"
            raise InputError(f"Only {what} goes on.", "Give the score after 90 minutes first.")
        if result.goals_120 and not self.extra_time:
            raise InputError("This round has no extra time.", "Give the score and the penalties.")
        if level_at_90 and self.extra_time and not result.goals_120:
            raise InputError("The score after extra time is missing.", "Give it, even if no goal was added.")


def _check_shoot_out(penalties: Score) -> None:
    margin = max(penalties) - min(penalties)
    if margin != 1 and max(penalties) > _MOST_PENALTIES_BY_MARGIN.get(margin, -1):
        raise InputError(
            f"A shoot-out cannot end {score_text(penalties)}: it stops as soon as one side cannot catch up.",
            "Give the penalties alone, without the match's goals.",
        )
