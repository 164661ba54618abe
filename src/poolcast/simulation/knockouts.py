"""Draws and knockout ties, played in every world of a batch at once."""

from collections.abc import Iterator, Mapping

import numpy as np

from poolcast.arrays import Flags, Ints
from poolcast.formats.structure import Knockout
from poolcast.formats.table_scores import unpacked
from poolcast.formats.worlds import Worlds
from poolcast.simulation.cells import Cells
from poolcast.simulation.dice import Dice, look_up

# Counted over all worlds: enough that numpy's calls cost little, and few enough to stay in the processor's cache.
_TIES_AT_ONCE = 1 << 17


def play_knockouts(
    worlds: Worlds, real: Worlds, thirds: Mapping[int, Ints], cells: Cells, dice: Dice
) -> None:
    """Fill in the knockouts of worlds whose tables are done. What the real world has played stays."""
    played = [worlds.tie_row(index) for index in worlds.tournament.knockouts if index not in cells.settings]
    worlds.tie_goals[:, played] = real.tie_goals[:, played]
    worlds.tie_winners[played] = real.tie_winners[played]
    worlds.extra[:, played] = real.extra[:, played]
    worlds.penalties[:, played] = real.penalties[:, played]
    player = _TiePlayer(worlds, cells, dice)
    for stage in worlds.tournament.knockout.values():
        _seat_teams(worlds, stage, thirds, dice.rng)
        open_ties = [legs for legs in stage.ties if legs[-1] in cells.settings]
        step = max(_TIES_AT_ONCE // len(worlds), 1)
        for start in range(0, len(open_ties), step):
            player.play(open_ties[start : start + step])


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
        for row in map(worlds.tie_row, legs):
            worlds.tie_sides[0, row] = first
            worlds.tie_sides[1, row] = second
            first, second = second, first


def _swapped(first: Ints, second: Ints, where: Flags) -> tuple[Ints, Ints]:
    gap = (second - first) * where.view(np.int8)
    return first + gap, second - gap


class _TiePlayer:
    def __init__(self, worlds: Worlds, cells: Cells, dice: Dice) -> None:
        self._worlds = worlds
        self._cells = cells
        self._dice = dice
        self._columns = np.arange(len(worlds), dtype=np.int32)

    def play(self, ties: list[range]) -> None:
        """Some undecided ties of one stage, each given as its fixtures."""
        worlds = self._worlds
        deciders = [legs[-1] for legs in ties]
        goals, cells = self._play_matches(deciders)
        margin = goals[0] - goals[1]
        if first_legs := [legs[0] for legs in ties if len(legs) == 2]:
            self._play_matches([index for index in first_legs if index in self._cells.settings])
            conceded, scored = worlds.tie_goals[:, self._rows(first_legs)]
            margin += scored - conceded
        home, away = worlds.tie_sides[:, self._rows(deciders)]
        winners = away + (home - away) * self._first_wins(deciders, margin, cells).view(np.int8)
        for legs, winner in zip(ties, winners, strict=True):
            for index in legs:
                worlds.winner(index)[:] = winner

    def _rows(self, fixtures: list[int]) -> list[int]:
        return list(map(self._worlds.tie_row, fixtures))

    def _play_matches(self, fixtures: list[int]) -> tuple[Ints, Ints]:
        """Ninety minutes of each: the goals [side, fixture, world] and the cells [fixture, world]."""
        rows = self._rows(fixtures)
        cells = self._cells.sampler.cells(*self._levels(fixtures, self._worlds.tie_sides[:, rows]))
        for row, index in zip(cells, fixtures, strict=True):
            if index in self._cells.nudges:
                row += self._cells.nudges[index][: len(row)]
        goals = self._worlds.tie_goals[:, rows] = unpacked(
            self._dice.codes(self._cells.sampler.scores, cells)
        )
        return goals, cells

    def _levels(self, fixtures: list[int], teams: Ints) -> Ints:
        """[side, fixture, world], as `teams` is."""
        _, team_count, width = self._cells.levels.shape
        settings = np.array([self._cells.settings[index] for index in fixtures], np.int32).T
        where = teams.astype(np.int32)
        where += settings.reshape(2, -1, 1) * team_count
        where *= width
        where += self._columns
        return look_up(self._cells.levels.ravel(), where)

    def _first_wins(self, deciders: list[int], margin: Ints, cells: Ints) -> Flags:
        """[tie, world]: after extra time and penalties, which are played only where the tie is level."""
        worlds = self._worlds
        sampler = self._cells.sampler
        rows = self._rows(deciders)
        level = np.flatnonzero(margin == 0)
        cells = look_up(cells.ravel(), level)
        if worlds.tournament.fixtures[deciders[0]].extra_time:
            codes = self._dice.codes(sampler.extra_time, cells)
            extra = worlds.extra[:, rows] = _scattered(codes, level, margin.shape)
            margin = margin + extra[0] - extra[1]
            still_level = np.flatnonzero(np.equal(*unpacked(codes)))
            level = look_up(level, still_level)
            cells = look_up(cells, still_level)
        codes = self._dice.codes(sampler.shoot_outs, sampler.without_pace(cells))
        penalties = worlds.penalties[:, rows] = _scattered(codes, level, margin.shape)
        return np.asarray(margin + penalties[0] > penalties[1])


def _scattered(codes: Ints, where: Ints, shape: tuple[int, ...]) -> Ints:
    """[side, *shape]: no goals, but for the scores of `codes` at the flat indices `where`."""
    scattered = np.zeros(shape, np.uint8)
    scattered.ravel()[where] = codes
    return unpacked(scattered)
