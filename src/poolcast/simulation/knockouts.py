"""Draws and knockout ties, played in every world of a batch at once."""

from collections.abc import Iterator, Mapping

import numpy as np

from poolcast.arrays import Flags, Ints
from poolcast.formats.structure import Knockout
from poolcast.formats.worlds import Worlds
from poolcast.simulation.cells import Cells
from poolcast.simulation.score_sampler import draw_scores, random_bits, shoot_out_scores


def play_knockouts(
    worlds: Worlds, real: Worlds, thirds: Mapping[int, Ints], cells: Cells, rng: np.random.Generator
) -> None:
    """Fill in the knockouts of worlds whose tables are done. What the real world has played stays."""
    player = _TiePlayer(worlds, real, cells, rng)
    for stage in worlds.tournament.knockout.values():
        _seat_teams(worlds, stage, thirds, rng)
        for legs in stage.ties:
            player.play(legs)


def _seat_teams(
    worlds: Worlds, stage: Knockout, thirds: Mapping[int, Ints], rng: np.random.Generator
) -> None:
    tournament = worlds.tournament

    def shuffled(pot: int) -> Iterator[Ints]:
        teams = [worlds.occupant(slot, thirds) for slot in tournament.left_in_pot(stage.id, pot)]
        # Fisher and Yates's shuffle, in all worlds at once.
        for last in range(len(teams) - 1, -1, -1):
            chosen = rng.integers(last + 1, size=len(worlds), dtype=np.int8)
            for other in range(last):
                teams[other], teams[last] = _swapped(teams[other], teams[last], chosen == other)
            yield teams[last]

    pots = [shuffled(pot) for pot in range(len(stage.pots))]
    for legs in stage.ties:
        opening = tournament.fixtures[legs[0]]
        first, second = (
            next(pots[slot.index]) if slot.kind == "drawn" else worlds.occupant(slot, thirds)
            for slot in opening.sides
        )
        if opening.awaits_draw and stage.hosts_drawn:
            first, second = _swapped(first, second, rng.integers(2, size=len(worlds), dtype=bool))
        for index in legs:
            worlds.sides(index)[0] = first
            worlds.sides(index)[1] = second
            first, second = second, first


def _swapped(first: Ints, second: Ints, where: Flags) -> tuple[Ints, Ints]:
    gap = (second - first) * where.view(np.int8)
    return first + gap, second - gap


class _TiePlayer:
    def __init__(self, worlds: Worlds, real: Worlds, cells: Cells, rng: np.random.Generator) -> None:
        self._worlds = worlds
        self._real = real
        self._cells = cells
        self._rng = rng
        self._columns = np.arange(len(worlds), dtype=np.int32)

    def play(self, legs: range) -> None:
        worlds, decider = self._worlds, legs[-1]
        row = worlds.tie_row(decider)
        if decider not in self._cells.by_team:
            worlds.extra[:, row] = self._real.extra[:, row]
            worlds.penalties[:, row] = self._real.penalties[:, row]
            winner = self._real.winner(decider)
        else:
            for index in legs:
                if index in self._cells.by_team:
                    cells = self._cells_of(index)
                    self._draw(self._cells.sampler.scores, cells, worlds.goals[:, index])
            margin = worlds.goals[0, decider] - worlds.goals[1, decider]
            if len(legs) == 2:
                margin += worlds.goals[1, legs[0]] - worlds.goals[0, legs[0]]
            home, away = worlds.sides(decider)
            winner = away + (home - away) * self._first_wins(decider, margin, cells).view(np.int8)
        for index in legs:
            worlds.winner(index)[:] = winner

    def _cells_of(self, index: int) -> Ints:
        first, second = (
            offsets.ravel().take(
                np.multiply(teams, offsets.shape[1], dtype=np.int32) + self._columns, mode="clip"
            )
            for offsets, teams in zip(self._cells.by_team[index], self._worlds.sides(index), strict=True)
        )
        cells = first + second
        if index in self._cells.nudges:
            cells += self._cells.nudges[index][: len(cells)]
        return np.asarray(cells)

    def _draw(self, table: Ints, cells: Ints, out: Ints | None = None) -> Ints:
        """[side, world]: a score for each cell."""
        scores = np.empty((2, len(cells)), np.int8) if out is None else out
        draw_scores(table, cells, random_bits(self._rng, len(cells)), scores)
        return scores

    def _first_wins(self, index: int, margin: Ints, cells: Ints) -> Flags:
        """[world]: after extra time and penalties, which are played only where the tie is level."""
        worlds, sampler = self._worlds, self._cells.sampler
        row = worlds.tie_row(index)
        first_wins = margin > 0
        level = np.flatnonzero(margin == 0)
        if worlds.tournament.fixtures[index].extra_time:
            first, second = self._draw(sampler.extra_time, cells.take(level))
            worlds.extra[0, row][level] = first
            worlds.extra[1, row][level] = second
            first_wins[level] = first > second
            level = level.compress(first == second)
        won = random_bits(self._rng, len(level)) < sampler.shoot_out_edge.take(cells.take(level))
        more, fewer = self._draw(shoot_out_scores(), np.zeros(len(level), np.int16))
        first, second = _swapped(fewer, more, won)
        worlds.penalties[0, row][level] = first
        worlds.penalties[1, row][level] = second
        first_wins[level] = won
        return np.asarray(first_wins)
