"""Worlds counted into the chances of stages, group places and whole group orders."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from poolcast.arrays import Floats, Ints
from poolcast.forecast.forecast import Forecast
from poolcast.forecast.progress import Progress, silently
from poolcast.formats.structure import Tournament
from poolcast.formats.worlds import Worlds


@dataclass(frozen=True)
class Chances:
    tournament: Tournament
    runs: int
    seated: Ints  # [side, knockout match, team]
    titles: Ints  # [team]
    orders: dict[str, Ints]  # by group; an order's code has each team's place as a digit

    @classmethod
    def count(cls, worlds: Worlds) -> "Chances":
        tournament, teams = worlds.tournament, len(worlds.tournament.teams)
        seated = [
            [np.bincount(worlds.teams[side, match], minlength=teams) for match in tournament.knockouts]
            for side in (0, 1)
        ]
        orders = {}
        for group, members in tournament.groups.items():
            code = np.zeros(len(worlds), np.int32)
            for team in members:
                code = code * len(members) + worlds.places[team]
            orders[group] = np.bincount(code, minlength=len(members) ** len(members))
        return cls(
            tournament,
            len(worlds),
            np.array(seated),
            np.bincount(worlds.winners[-1], minlength=teams),
            orders,
        )

    def __add__(self, other: "Chances") -> "Chances":
        orders = {group: counts + other.orders[group] for group, counts in self.orders.items()}
        return Chances(
            self.tournament,
            self.runs + other.runs,
            self.seated + other.seated,
            self.titles + other.titles,
            orders,
        )

    def seats(self, match: int) -> Floats:
        """[side, team]: who plays in a knockout match."""
        return self.seated[:, match - self.tournament.knockouts.start] / self.runs

    def stages(self) -> dict[str, Floats]:
        """Each team's chance of getting at least as far as each round, and of the title."""
        reach = {
            stage: np.sum(
                [self.seats(match).sum(axis=0) for match in self.tournament.by_stage[stage]], axis=0
            )
            for stage in self.tournament.rounds
        }
        for earlier, stage in enumerate(self.tournament.rounds):
            for match in self.tournament.by_stage[stage]:
                for side, slot in enumerate(self.tournament.fixtures[match].sides):
                    if slot.kind not in ("winner", "loser"):  # A bye takes a team past the rounds before.
                        for skipped in self.tournament.rounds[:earlier]:
                            reach[skipped] = reach[skipped] + self.seats(match)[side]
        return {stage: chances.round(12) for stage, chances in reach.items()} | {
            "winner": self.titles / self.runs
        }

    def group_orders(self, group: str) -> list[tuple[tuple[int, ...], float]]:
        """The orders that came up, likeliest first."""
        members, counts = self.tournament.groups[group], self.orders[group]
        codes = sorted(np.flatnonzero(counts).tolist(), key=lambda code: -counts[code])
        places = np.array(np.unravel_index(codes, (len(members),) * len(members))).T
        return [
            (tuple((members.start + np.argsort(own)).tolist()), float(counts[code] / self.runs))
            for code, own in zip(codes, places, strict=True)
        ]

    def group_places(self, group: str) -> Floats:
        """[team of the group, place]."""
        size = len(self.tournament.groups[group])
        counts = self.orders[group].reshape((size,) * size)
        by_team = [np.moveaxis(counts, team, 0).reshape(size, -1).sum(axis=1) for team in range(size)]
        return np.asarray(np.array(by_team) / self.runs)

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
    for chances in sharpening_chances(forecast, progress):  # noqa: B007
        pass
    return chances


def likeliest_opponents(forecast: Forecast, team: int) -> dict[str, tuple[int, float]]:
    """For each round that the team reaches, whom it meets most often there, and in what share of those times."""
    simulator, opponents = forecast.simulator(), {}
    worlds = simulator.batch(0, simulator.batch_size)
    for stage in forecast.tournament.rounds:
        sides = worlds.teams[:, forecast.tournament.by_stage[stage]]
        if (met := sides[::-1][sides == team]).size:
            counts = np.bincount(met)
            opponents[stage] = int(counts.argmax()), float(counts.max() / met.size)
    return opponents
