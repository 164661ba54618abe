"""What a run of each length is worth against the rivals' runs."""

from collections.abc import Sequence

import numpy as np

from poolcast.arrays import Ints
from poolcast.contest.picks import Picks
from poolcast.contest.questions.elimination import Rivalry
from poolcast.contest.questions.survivor.run import Runs
from poolcast.formats.worlds import Worlds


class Outlasting:
    """Every draw of the rivals is played in every world. `longest` is the run that lasts to the end."""

    def __init__(self, runs: Runs, worlds: Worlds, draws: Sequence[Rivalry], longest: int) -> None:
        self._runs = runs
        self._worlds = worlds
        self._each_world = np.arange(len(worlds))
        self._shares = np.zeros((longest + 1, len(worlds)), np.float32)
        """[rounds survived, world]: the owner's share of the win."""
        for draw in draws:
            self._add(draw, longest)
        self._shares = self._shares.cumsum(axis=0) / len(draws)

    def _lengths(self, entries: Sequence[Picks]) -> Ints:
        """[entry, world]"""
        lengths = [self._runs.of(picks).whole.values(self._worlds) for picks in entries]
        return np.array(lengths, np.int16).reshape(len(entries), len(self._worlds))

    def _add(self, draw: Rivalry, longest: int) -> None:
        """As the steps from one length to the next."""
        others = self._lengths([*draw.partners, *draw.rivals])
        best = others.max(axis=0, initial=0)
        is_best = others == best
        level = is_best.sum(axis=0)  # [world]
        partners = is_best[: len(draw.partners)].sum(axis=0)
        if_shorter = partners / np.maximum(level, 1)
        if_level = (partners + 1) / (level + 1)
        if self._runs.terms.all_out == "rollover":
            fair_share = (len(draw.partners) + 1) / (len(others) + 1)
            is_early = best < longest - 1  # After the last round, no new game can begin.
            if_shorter = np.where(is_early & (level > 1), fair_share, if_shorter)
            if_level = np.where(is_early, fair_share, if_level)
        self._shares[0] += if_shorter
        self._shares[best, self._each_world] += if_level - if_shorter
        beatable = np.flatnonzero(best < longest)
        self._shares[best[beatable] + 1, beatable] += 1 - if_level[beatable]

    def win_chance(self, picks: Picks) -> float:
        return float(self._shares[self._lengths([picks])[0], self._each_world].mean())
