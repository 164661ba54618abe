"""The standings on earlier days."""

import gc
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

import numpy as np

from poolcast.arrays import Floats
from poolcast.field.standings import Standings
from poolcast.forecast.progress import Progress, silently
from poolcast.store.snapshot import Snapshot

_RUNS_A_PAST_DAY = 2048
_FEWEST_DAYS, _MOST_DAYS = 5, 16
_MOST_PICKS_REPLAYED = 100_000
# Setting up a day's forecast takes about as long for a fixture as scoring this many picks.
_PICKS_A_FIXTURE = 40


class PastDay(NamedTuple):
    """Arrays are by today's contestant."""

    morning: date
    places: list[int | None]
    win_chances: Floats
    expected: Floats


def past_days(
    snapshot: Snapshot, progress: Progress = silently, before: date = date.max
) -> Iterator[PastDay]:
    """The pool on each morning up to the one that is being looked at. A big pool or a season skips some days.

    Days before everyone had an entry or a total are left out, and so are those that are not `before` a day.
    """
    names = [person.name for person in snapshot.contestants]
    mornings = [day for day in snapshot.days if snapshot.day is None or day <= snapshot.day]
    picks = sum(len(person.entry.picks) for person in snapshot.contestants)
    affordable = _MOST_PICKS_REPLAYED // (picks + _PICKS_A_FIXTURE * len(snapshot.whole.fixtures))
    count = min(max(affordable, _FEWEST_DAYS), _MOST_DAYS, len(mornings))
    chosen = sorted(mornings[step] for step in np.linspace(len(mornings) - 1, 0, count).round().astype(int))
    for number, morning in enumerate(day for day in chosen if day < before):
        progress("Replaying", number / len(chosen))
        if day := _replayed(snapshot, morning, names):
            yield day
        gc.collect(1)  # A day's simulation is large and holds cycles.


def _replayed(snapshot: Snapshot, morning: date, names: list[str]) -> PastDay | None:
    field = snapshot.on(morning, _RUNS_A_PAST_DAY).field
    if field.unaccounted or {person.name for person in field.known} != set(names):
        return None
    then = Standings(field)
    if then.matters:
        return None
    outlook = then.rough_outlook()
    number_of = {name: number for number, name in enumerate(then.names)}
    order = [number_of[name] for name in names]
    places = [then.places[number] for number in order]
    return PastDay(morning, places, outlook.win_chance[order], outlook.expected_points[order])
