"""An entry row by row: each pick's chance and expected points, its runners-up, and the range of the total."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from poolcast.contest.expected_points import ExpectedPoints
from poolcast.contest.keys import PlaceKey, ReachKey, ScoreKey
from poolcast.contest.notation import Line, Notation
from poolcast.contest.picks import Entry, Pick
from poolcast.contest.scorer import Points, PointsScorer
from poolcast.optimiser.single_picks import ranked_items

_WORLDS_FOR_THE_RANGE = 16384
_MOST_CHOICES = 100
_FREAK_SHARE = 0.1  # Of the likeliest score's chance.


class PickValue(NamedTuple):
    """`chance` is None where nothing forecasts the pick."""

    item: Pick
    chance: float | None
    expected: float
    note: str
    can_earn: bool = False
    """False too for a row that only counts towards another, as a place does towards a whole order."""


@dataclass(frozen=True)
class EntrySummary:
    entry: Entry
    rows: list[tuple[Line, PickValue]]
    totals: Points  # [world]

    @property
    def expected(self) -> float:
        return sum(weighed.expected for _, weighed in self.rows)

    def range(self) -> tuple[float, float]:
        """Eight scores in ten fall between these."""
        low, high = np.quantile(self.totals, (0.1, 0.9), method="nearest").tolist()
        return round(low, 2), round(high, 2)


def weigh(expectation: ExpectedPoints, entry: Entry, line: Line) -> PickValue:
    contest = expectation.contest
    key = line.form_field.key
    if line.item is None:
        return PickValue(None, None, 0, "")
    pick_bets = list(contest.pick_bets_of(key, entry, expectation.crowd, line.item))
    if not pick_bets or not all(question.can_be_forecast for question in contest.readers(key)):
        return PickValue(line.item, None, 0, "")
    bets = [pick_bet.bet for pick_bet in pick_bets]
    notes = [
        f"{bet.label} {expectation.chance(bet):.0%}" for bet in bets[1:2] if bet.label and not bets[0].label
    ]
    expected = sum(map(expectation.expected, bets))
    return PickValue(
        line.item, expectation.chance(bets[0]), expected, "".join(notes), any(bet.can_pay for bet in bets)
    )


def summarise(expectation: ExpectedPoints, entry: Entry) -> EntrySummary:
    contest = expectation.contest
    rows = [
        (line, weigh(expectation, entry, line)) for line in Notation(contest).lines(entry, empty_too=True)
    ]
    scorer = PointsScorer(
        [[pick_bet.bet for pick_bet in contest.pick_bets(entry, expectation.crowd)]], contest.actual
    )
    return EntrySummary(entry, rows, scorer.points(expectation.sample(_WORLDS_FOR_THE_RANGE))[0])


def choices(
    expectation: ExpectedPoints, entry: Entry, line: Line, most: int = _MOST_CHOICES
) -> list[PickValue]:
    """Alternatives to offer a person. A freak score can earn well by its margin, but nobody looks for it."""
    weighed = alternatives(expectation, entry, line, _MOST_CHOICES)
    if isinstance(line.form_field.key, ScoreKey):
        likeliest = max((value.chance or 0 for value in weighed), default=0)
        weighed.sort(key=lambda value: (value.chance or 0) < _FREAK_SHARE * likeliest)
    kept = [value for value in weighed[most:] if value.item == line.item]
    return [*weighed[: most - len(kept)], *kept]


def alternatives(
    expectation: ExpectedPoints, entry: Entry, line: Line, most: int | None = None
) -> list[PickValue]:
    """What else a row could hold, best first, each weighed alone."""
    form_field = line.form_field
    contest = expectation.contest
    around = entry.picks if any(reader.reads_entry for reader in contest.readers(form_field.key)) else {}
    taken = set(form_field.items(entry.picks.get(form_field.key))) - {line.item}
    seats = contest.bracket.seats(entry) if contest.bracket and contest.bracket.kind == "legal" else {}
    ranked = [item for _, item in ranked_items(expectation, form_field, around, seats)] or form_field.options
    items = [item for item in ranked if item not in taken]
    weighed = [
        weigh(
            expectation,
            Entry("", around | {form_field.key: form_field.holding(item)}, seats),
            line._replace(item=item),
        )
        for item in items[: None if isinstance(form_field.key, PlaceKey | ReachKey) else most]
    ]
    return sorted(
        weighed, key=lambda value: (-contest.sign * round(value.expected, 9), -(value.chance or 0))
    )[:most]
