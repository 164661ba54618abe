"""An entry row by row: each pick's chance and expected points, its runners-up, and the spread of the total."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from poolcast.contest.appraiser import Appraiser
from poolcast.contest.notation import Line, Notation
from poolcast.contest.picks import Entry, Pick
from poolcast.contest.scorer import Points, Scorer
from poolcast.strategy.single_picks import ranked_items

_WORLDS_FOR_THE_SPREAD = 16384
_MOST_CHOICES, _FREAK = 100, 0.1


class Weighed(NamedTuple):
    """`chance` is None where nothing forecasts the pick."""

    item: Pick
    chance: float | None
    expected: float
    note: str


@dataclass(frozen=True)
class Appraisal:
    entry: Entry
    rows: list[tuple[Line, Weighed]]
    totals: Points

    @property
    def expected(self) -> float:
        return sum(weighed.expected for _, weighed in self.rows)

    def range(self) -> tuple[float, float]:
        """Eight scores in ten fall between these."""
        low, high = np.quantile(self.totals, (0.1, 0.9), method="nearest").tolist()
        return round(low, 2), round(high, 2)


def weigh(appraiser: Appraiser, entry: Entry, line: Line) -> Weighed:
    contest, key = appraiser.contest, line.blank.key
    if line.item is None:
        return Weighed(None, None, 0, "")
    stakes = list(contest.stakes_of(key, entry, appraiser.crowd, line.item))
    if not stakes or any(own.key == key and not own.is_modelled and not own.right for own in contest.answers):
        return Weighed(line.item, None, 0, "")
    bets = [stake.bet for stake in stakes]
    notes = [
        f"{bet.label} {appraiser.chance(bet):.0%}" for bet in bets[1:2] if bet.label and not bets[0].label
    ]
    return Weighed(line.item, appraiser.chance(bets[0]), sum(map(appraiser.expected, bets)), "".join(notes))


def appraise(appraiser: Appraiser, entry: Entry) -> Appraisal:
    contest = appraiser.contest
    rows = [(line, weigh(appraiser, entry, line)) for line in Notation(contest).lines(entry, empty_too=True)]
    scorer = Scorer([[stake.bet for stake in contest.stakes(entry, appraiser.crowd)]], contest.actual)
    return Appraisal(entry, rows, scorer.points(appraiser.sample(_WORLDS_FOR_THE_SPREAD))[0])


def choices(appraiser: Appraiser, entry: Entry, line: Line, most: int = _MOST_CHOICES) -> list[Weighed]:
    """Alternatives to offer a person. A freak score can earn well by its margin, but nobody looks for it."""
    weighed = alternatives(appraiser, entry, line, _MOST_CHOICES)
    if line.blank.key.kind == "score":
        likeliest = max((own.chance or 0 for own in weighed), default=0)
        weighed.sort(key=lambda own: (own.chance or 0) < _FREAK * likeliest)
    kept = [own for own in weighed[most:] if own.item == line.item]
    return [*weighed[: most - len(kept)], *kept]


def alternatives(appraiser: Appraiser, entry: Entry, line: Line, most: int | None = None) -> list[Weighed]:
    """What else a row could hold, best first, each weighed alone."""
    blank, contest = line.blank, appraiser.contest
    around = entry.picks if any(own.reads_entry for own in contest.readers(blank.key)) else {}
    taken = set(blank.items(entry.picks.get(blank.key))) - {line.item}
    seats = contest.bracket.seats(entry) if contest.bracket.kind == "legal" else {}
    ranked = [item for _, item in ranked_items(appraiser, blank, around, seats)] or blank.options
    items = [item for item in ranked if item not in taken]
    weighed = [
        weigh(
            appraiser, Entry("", around | {blank.key: blank.holding(item)}, seats), line._replace(item=item)
        )
        for item in items[: None if blank.key.kind in ("group", "reach") else most]
    ]
    return sorted(weighed, key=lambda own: (-contest.sign * round(own.expected, 9), -(own.chance or 0)))[
        :most
    ]
