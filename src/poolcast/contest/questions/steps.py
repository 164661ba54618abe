"""Points by how many picks are right, such as {3: 2, all: 10}: the highest step that is reached pays."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import AfterValidator, Field

from poolcast.contest.bets import PayTable, pay_table
from poolcast.contest.questions.base import points_text
from poolcast.contest.rules import PointValue


def _checked(steps: dict[str, float]) -> dict[str, float]:
    for step in steps:
        if step.lower() != "all" and not (step.isdecimal() and 0 < int(step) <= 1000):
            raise ValueError(f"'{step}' is not a number of right picks. Write it like {{3: 2, all: 10}}.")
    return {step.lower(): points for step, points in steps.items()}


Steps = Annotated[dict[str, PointValue], Field(max_length=64), AfterValidator(_checked)]


def step_table(steps: Mapping[str, float], picks: int) -> PayTable:
    """By the number right, out of so many `picks`."""
    needs = [(picks if step == "all" else int(step), points) for step, points in steps.items()]
    return pay_table(
        *(max((points for least, points in needs if least <= right), default=0) for right in range(picks + 1))
    )


def steps_text(steps: Mapping[str, float], what: str) -> str:
    listed = "; ".join(f"{points_text(points)} for {step}" for step, points in steps.items())
    return f"By the number of {what}: {listed}." + (" Only the highest step pays." if len(steps) > 1 else "")
