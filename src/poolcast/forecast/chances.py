"""Worlds counted into the chances of stages, places, points and whole group orders."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.forecast.forecast import Forecast
from poolcast.forecast.progress import Progress, silently
from poolcast.formats.structure import TITLE, Tournament, Zone
from poolcast.formats.worlds import Worlds

LARGEST_ORDERED_GROUP = 6
"""A larger table has too many whole orders for any of them to be likely."""
_POINTS = np.arange(-100, 301)


def _counts(values: Ints, size: int) -> Ints:
    """From [row, world] to [row, value]: how often each value came up."""
    return np.array([np.bincount(row, minlength=size) for row in values], np.int64).reshape(len(values), size)


@dataclass(frozen=True)
class Chances:
    tournament: Tournament
    runs: int
    seated: Ints  # [side, knockout fixture, team]
    titles: Ints  # [team]
    placed: Ints  # [team, place in its table]
    totals: Ints  # [team, index in _POINTS]
    orders: dict[str, Ints]  # by small group; an order's code has each team's place as a digit

    @classmethod
    def count(cls, worlds: Worlds) -> "Chances":
        tournament = worlds.tournament
        teams = len(worlds.tournament.teams)
        orders = {}
        for group, members in tournament.groups.items():
            if len(members) <= LARGEST_ORDERED_GROUP:
                code = np.zeros(len(worlds), np.int32)
                for team in members:
                    code = code * len(members) + worlds.places[team]
                orders[group] = np.bincount(code, minlength=len(members) ** len(members))
        champions = worlds.champion if tournament.has_champion else np.zeros(0, np.int8)
        return cls(
            tournament,
            runs=len(worlds),
            seated=np.array([_counts(side, teams) for side in worlds.tie_sides]),
            titles=np.bincount(champions, minlength=teams),
            placed=_counts(worlds.places, max(map(len, tournament.groups.values()), default=0)),
            totals=_counts(np.maximum(worlds.points - int(_POINTS[0]), 0), len(_POINTS)),
            orders=orders,
        )

    def __add__(self, other: "Chances") -> "Chances":
        return Chances(
            self.tournament,
            runs=self.runs + other.runs,
            seated=self.seated + other.seated,
            titles=self.titles + other.titles,
            placed=self.placed + other.placed,
            totals=self.totals + other.totals,
            orders={group: counts + other.orders[group] for group, counts in self.orders.items()},
        )

    def seats(self, fixture: int) -> Floats:
        """[side, team]: who plays in a knockout match."""
        return self.seated[:, self.tournament.knockouts.index(fixture)] / self.runs

    def stages(self) -> dict[str, Floats]:
        """[team]: the chance of getting at least as far as each round and, if there is one, of the title."""
        tournament = self.tournament
        reach = {stage: np.zeros(len(tournament.teams)) for stage in tournament.rounds}
        going_on = np.zeros(len(tournament.teams))
        for stage in reversed(tournament.rounds):
            playing = sum(self.seats(index).sum(axis=0) for index in tournament.knockout[stage].deciders)
            reach[stage] = playing + going_on
            going_on = going_on + self._entering(stage)
        title = {TITLE: self.titles / self.runs} if tournament.has_champion else {}
        return {stage: chances.round(12) for stage, chances in reach.items()} | title

    def _entering(self, stage: str) -> Floats:
        """[team]: the chance that a stage is its first knockout, as it is after a bye."""
        tournament = self.tournament
        chances = np.zeros(len(tournament.teams))
        for index in tournament.knockout[stage].deciders:
            for side, slot in enumerate(tournament.fixtures[index].sides):
                options = tournament.options(stage, slot)
                for option in options:
                    if option.kind == "place":
                        chances += self.in_row(option.index) / len(options)
                    elif option.kind in ("team", "third"):
                        chances += self.seats(index)[side] / len(options)
        return chances

    def in_row(self, row: int) -> Floats:
        """[team]: the chance of ending in a row of the tables."""
        members = self.tournament.groups[self.tournament.group_of[row]]
        chances = np.zeros(len(self.tournament.teams))
        chances[members] = self.places[members, row - members.start]
        return chances

    @cached_property
    def places(self) -> Floats:
        """[team, place in its table]."""
        return self.placed / self.runs

    def in_zone(self, zone: Zone) -> Floats:
        """[team]: the chance of ending in those places."""
        return np.asarray(self.placed[:, zone.places].sum(axis=1) / self.runs)

    @cached_property
    def expected_points(self) -> Floats:
        """[team]: in its table, at the end."""
        return np.asarray(self.totals @ _POINTS / self.runs)

    def points_at(self, quantile: float) -> Ints:
        """[team]: the lowest final points that at least this share of worlds does not exceed."""
        return np.asarray(_POINTS[(self.totals.cumsum(axis=1) >= quantile * self.runs).argmax(axis=1)])

    def group_orders(self, group: str) -> list[tuple[tuple[int, ...], float]]:
        """The orders of a small group that came up, likeliest first."""
        members = self.tournament.groups[group]
        counts = self.orders[group]
        codes = sorted(np.flatnonzero(counts).tolist(), key=lambda code: -counts[code])
        placings = np.array(np.unravel_index(codes, (len(members),) * len(members))).T
        return [
            (tuple((members.start + np.argsort(places)).tolist()), float(counts[code] / self.runs))
            for code, places in zip(codes, placings, strict=True)
        ]

    def error(self, chance: float) -> float:
        """One standard error of sampling."""
        return float(np.sqrt(max(chance * (1 - chance), 0) / self.runs))


def sharpening_chances(forecast: Forecast, progress: Progress = silently) -> Iterator[Chances]:
    """The chances so far, after each batch."""
    total = None
    for counted in forecast.stream(Chances.count, progress):
        total = counted if total is None else total + counted
        yield total


def chances_of(forecast: Forecast, progress: Progress = silently) -> Chances:
    return deque(sharpening_chances(forecast, progress), maxlen=1)[0]


def likeliest_opponents(forecast: Forecast, team: int) -> dict[str, tuple[int, float]]:
    """For each round that the team reaches, whom it meets most often there, and in what share of those times."""
    simulator = forecast.simulator()
    tournament = forecast.tournament
    worlds = simulator.batch(0, simulator.batch_size)
    opponents = {}
    for stage in tournament.rounds:
        sides = worlds.sides(tournament.knockout[stage].deciders)
        if (met := sides[::-1][sides == team]).size:
            counts = np.bincount(met)
            opponents[stage] = int(counts.argmax()), float(counts.max() / met.size)
    return opponents
