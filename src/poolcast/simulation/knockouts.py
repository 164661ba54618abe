"""Draws and knockout ties, played in every world of a batch at once."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from poolcast.arrays import Flags, Ints
from poolcast.formats.structure import Knockout
from poolcast.formats.worlds import Worlds
from poolcast.simulation.cells import Cells
from poolcast.simulation.score_sampler import draw_scores, look_up, random_bits, shoot_out_scores

# Counted over all worlds: enough that numpy's calls cost little, and few enough to stay in the processor's cache.
_TIES_AT_ONCE = 1 << 17


def play_knockouts(
    worlds: Worlds, real: Worlds, thirds: Mapping[int, Ints], cells: Cells, rng: np.random.Generator
) -> None:
    """Fill in the knockouts of worlds whose tables are done. What the real world has played stays."""
    worlds.tie_goals[:] = real.tie_goals
    worlds.tie_winners[:] = real.tie_winners
    worlds.extra[:] = real.extra
    worlds.penalties[:] = real.penalties
    player = _TiePlayer(worlds, cells, rng)
    for stage in worlds.tournament.knockout.values():
        _seat_teams(worlds, stage, thirds, rng)
        open_ties = [legs for legs in stage.ties if legs[-1] in cells.by_team]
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
        for index in legs:
            worlds.sides(index)[0] = first
            worlds.sides(index)[1] = second
            first, second = second, first


def _swapped(first: Ints, second: Ints, where: Flags) -> tuple[Ints, Ints]:
    gap = (second - first) * where.view(np.int8)
    return first + gap, second - gap


class _TiePlayer:
    def __init__(self, worlds: Worlds, cells: Cells, rng: np.random.Generator) -> None:
        self._worlds = worlds
        self._cells = cells
        self._rng = rng
        self._columns = np.arange(len(worlds), dtype=np.int32)

    def play(self, ties: list[range]) -> None:
        """Some undecided ties of one stage, each given as its fixtures."""
        worlds = self._worlds
        deciders = [legs[-1] for legs in ties]
        goals, cells = self._play_matches(deciders)
        margin = goals[0] - goals[1]
        if first_legs := [legs[0] for legs in ties if len(legs) == 2]:
            self._play_matches([index for index in first_legs if index in self._cells.by_team])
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
        cells = np.zeros((len(fixtures), len(self._worlds)), np.int16)
        for row, index in zip(cells, fixtures, strict=True):
            for offsets, teams in zip(self._cells.by_team[index], self._worlds.sides(index), strict=True):
                where = teams.astype(np.int32)
                where *= offsets.shape[1]
                where += self._columns
                row += look_up(offsets.ravel(), where)
            if index in self._cells.nudges:
                row += self._cells.nudges[index][: len(row)]
        goals = draw_scores(self._cells.sampler.scores, cells, self._rng)
        self._worlds.tie_goals[:, self._rows(fixtures)] = goals
        return goals, cells

    def _first_wins(self, deciders: list[int], margin: Ints, cells: Ints) -> Flags:
        """[tie, world]: after extra time and penalties, which are played only where the tie is level."""
        worlds = self._worlds
        sampler = self._cells.sampler
        rows = self._rows(deciders)
        if worlds.tournament.fixtures[deciders[0]].extra_time:
            level = np.flatnonzero(margin == 0)
            extra = draw_scores(sampler.extra_time, look_up(cells.ravel(), level), self._rng)
            extra = worlds.extra[:, rows] = _scattered(extra, level, margin.shape)
            margin = margin + extra[0] - extra[1]
        level = np.flatnonzero(margin == 0)
        won = random_bits(self._rng, len(level)) < look_up(
            sampler.shoot_out_edge, look_up(cells.ravel(), level)
        )
        more, fewer = draw_scores(shoot_out_scores(), np.zeros(len(level), np.int16), self._rng)
        penalties = worlds.penalties[:, rows] = _scattered(_swapped(fewer, more, won), level, margin.shape)
        return np.asarray(margin + penalties[0] > penalties[1])


def _scattered(scores: Iterable[Ints], where: Ints, shape: tuple[int, ...]) -> Ints:
    """[side, *shape]: zeros, with each side's `scores` at the flat indices `where`."""
    scattered = np.zeros((2, *shape), np.int8)
    for side, goals in zip(scattered, scores, strict=True):
        side.ravel()[where] = goals
    return scattered
