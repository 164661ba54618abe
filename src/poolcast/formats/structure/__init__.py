"""What a tournament is: stages, fixtures, rules, and what has been recorded so far."""

from poolcast.formats.structure.fixtures import Fixture, Pairing, Result, Status, matchday_number, outcome_of
from poolcast.formats.structure.stages import (
    FINAL,
    PODIUM,
    SEMI_FINAL,
    STAGE_CODES,
    STAGE_NAMES,
    STAGE_TITLES,
    TABLE_STAGE,
    THIRD_PLACE,
    TITLE,
    Criterion,
    Knockout,
    KnockoutStage,
    Slot,
    TableStage,
    Thirds,
    Zone,
    seat_of,
    stage_named,
)
from poolcast.formats.structure.tournament import Answer, Deduction, Ruling, Tournament

__all__ = [
    "FINAL", "PODIUM", "SEMI_FINAL", "STAGE_CODES", "STAGE_NAMES", "STAGE_TITLES", "TABLE_STAGE",
    "THIRD_PLACE", "TITLE",
    "Answer", "Criterion", "Deduction", "Fixture", "Knockout", "KnockoutStage", "Pairing", "Result", "Ruling",
    "Slot", "Status", "TableStage", "Thirds", "Tournament", "Zone",
    "matchday_number", "outcome_of", "seat_of", "stage_named",
]  # fmt: skip
