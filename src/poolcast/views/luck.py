"""Expected against earned, in a sentence and as a chart."""

from datetime import timedelta
from typing import NamedTuple

import numpy as np

from poolcast.evaluation.review import Review
from poolcast.field.luck import Luck, luck_of
from poolcast.store.snapshot import Snapshot
from poolcast.views.charts import brier_plots
from poolcast.views.grid import points_figure
from poolcast.views.plot import Plot, Series, along, bounds, ends, scaled, ticks
from poolcast.views.review import brier_sentence


def my_luck(snapshot: Snapshot) -> Luck:
    mine = snapshot.my_entry if snapshot.has_contest else None
    return luck_of(snapshot.field, mine) if mine else Luck([])


def luck_sentence(luck: Luck) -> str | None:
    if not luck.days:
        return None
    return f"Settled picks: expected {luck.expected:.1f}, earned {points_figure(luck.earned)}."


def luck_plots(luck: Luck) -> list[Plot]:
    if not luck.days:
        return []
    days = [luck.days[0] - timedelta(days=1), *luck.days]
    curves = {"earned": np.append(0, luck.earned_by_day), "expected": np.append(0, luck.expected_by_day)}
    low, high = bounds(list(curves.values()))
    series = [Series(name, along(days), scaled(curve, low, high)) for name, curve in curves.items()]
    return [Plot("Points of your settled picks", ends(days), ticks(low, high, ".0f"), series)]


class Curves(NamedTuple):
    """Each has one sentence, or none before the first result."""

    on_luck: list[str]
    on_brier: list[str]
    plots: list[Plot]


def luck_and_brier(snapshot: Snapshot, reviewed: Review) -> Curves:
    """How the user's picks did, if there are any, beside how the forecasts did."""
    luck = my_luck(snapshot)
    on_luck = list(filter(None, [luck_sentence(luck)]))
    on_brier = list(filter(None, [brier_sentence(reviewed)]))
    return Curves(on_luck, on_brier, [*luck_plots(luck), *brier_plots(reviewed)])
