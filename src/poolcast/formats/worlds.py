"""A batch of whole tournaments in small integer arrays. The last axis is always the world."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, Protocol

import numpy as np

from poolcast.arrays import Flags, Ints
from poolcast.formats.structure import Tournament
from poolcast.formats.tables import UNKNOWN

Basis = Literal["90", "120", "shoot_out"]
_ARRAYS = ("teams", "goals", "extra", "penalties", "winners", "order", "places", "salt")


class TopScorers(Protocol):
    def leaders(self, team_goals: Ints, noise: Sequence[Ints]) -> tuple[Ints, Ints]:
        """From team_goals[team, world]: the best tally [world], and who has it as bits [team, world]."""


@dataclass(frozen=True, eq=False)
class Worlds:
    """Simulated worlds are complete. In the real one, whatever is not settled is UNKNOWN."""

    tournament: Tournament
    teams: Ints  # [side, match, world]
    goals: Ints  # [side, match, world], after 90 minutes
    extra: Ints  # [side, match, world], scored within extra time
    penalties: Ints  # [side, match, world]
    winners: Ints  # [match, world], for knockout matches
    order: Ints  # [table row, world]: the team there
    places: Ints  # [team, world]: its place in its group, from 0
    salt: Ints  # [world], random bits for what is drawn later
    race: TopScorers | None = None
    is_real: bool = False
    _seats: dict[str, Ints] = field(default_factory=dict, init=False, repr=False)

    def __len__(self) -> int:
        return len(self.salt)

    def take(self, which: Ints | slice) -> "Worlds":
        return replace(self, **{name: getattr(self, name)[..., which] for name in _ARRAYS})

    @staticmethod
    def join(batches: Sequence["Worlds"]) -> "Worlds":
        arrays = {
            name: np.concatenate([getattr(batch, name) for batch in batches], axis=-1) for name in _ARRAYS
        }
        return replace(batches[0], **arrays)  # type: ignore[arg-type]

    def score(self, matches: int | slice, basis: Basis) -> Ints:
        """[side, …, world]: the goals that count under a basis."""
        goals = self.goals[:, matches]
        if basis != "90":
            goals = goals + self.extra[:, matches]
        return goals + self.penalties[:, matches] if basis == "shoot_out" else goals

    def seats(self, stage: str) -> Ints:
        """[team, world]: 2 × its match within a knockout stage + its side, or UNKNOWN if it is not there."""
        if stage not in self._seats:
            # One spare row takes the writes for unknown teams.
            seats = np.full((len(self.tournament.teams) + 1, len(self)), UNKNOWN, np.int8)
            columns = np.arange(len(self))
            for number, match in enumerate(self.tournament.by_stage[stage]):
                for side in (0, 1):
                    seats.ravel()[self.teams[side, match].astype(np.intp) * len(self) + columns] = (
                        2 * number + side
                    )
            self._seats[stage] = seats[:-1]
        return self._seats[stage]

    def reached(self, stage: str) -> Flags:
        """[team, world]: whether the team plays in that stage, or for `winner` takes the title."""
        if stage == "winner":
            everyone = np.arange(len(self.tournament.teams), dtype=np.int8)[:, None]
            return self.winners[-1] == everyone  # type: ignore[no-any-return]
        return np.asarray(self.seats(stage) >= 0)

    @cached_property
    def podium(self) -> Ints:
        """[place, world]: champion, runner-up and, where they play for it, third and fourth."""
        rows = []
        for match in (-1, *self.tournament.by_stage.get("third_place", ())):
            winner = self.winners[match]
            other = self.teams[0, match] + self.teams[1, match] - winner
            rows += [winner, np.where(winner == UNKNOWN, winner, other)]
        return np.stack(rows)

    def team_scores(self, team: int, basis: Basis, stages: Sequence[str]) -> tuple[Ints, Ints]:
        """Goals for and against a team in each match it can play, [match, world]; UNKNOWN if it does not."""
        rows = []
        for stage in stages:
            matches = self.tournament.by_stage[stage]
            if stage == "group":
                for match in matches:
                    for side, slot in enumerate(self.tournament.fixtures[match].sides):
                        if slot.index == team:
                            rows.append(self.goals[:: 1 - 2 * side, match])
            else:
                seat = self.seats(stage)[team]
                there = np.flatnonzero(seat >= 0)
                row = np.full((2, len(self)), UNKNOWN, np.int8)
                row[:, there] = self.seat_scores(stage, seat[there], there, basis)
                rows.append(row)
        scores = np.stack(rows, axis=1)
        return scores[0], scores[1]

    def seat_scores(self, stage: str, seat: Ints, worlds: Ints, basis: Basis) -> Ints:
        """[own or opponent's, world]: the goals of whoever holds `seat` in each of the chosen worlds."""
        match = self.tournament.by_stage[stage].start + (seat >> 1).astype(np.intp)
        where = np.stack([seat & 1, 1 - (seat & 1)]), match, worlds
        counted = (self.goals, self.extra, self.penalties)[: ("90", "120", "shoot_out").index(basis) + 1]
        return sum(part[where] for part in counted)  # type: ignore[return-value]

    def noise(self, name: str) -> Ints:
        """A uniform 16-bit number for each world: always the same for a name, independent between names."""
        mixed = (self.salt ^ np.uint64(zlib.crc32(name.encode()))) * np.uint64(0x9E3779B97F4A7C15)
        mixed = (mixed ^ (mixed >> np.uint64(29))) * np.uint64(0xBF58476D1CE4E5B9)
        return np.asarray(mixed >> np.uint64(48), np.intp)

    @cached_property
    def top_scorers(self) -> tuple[Ints, Ints]:
        """The top scorer's tally [world], and as bits [team, world] which named players have it."""
        assert self.race
        worlds = len(self)
        scored = np.zeros((len(self.tournament.teams), worlds), np.int16)
        goals, columns = self.score(slice(None), "120"), np.arange(worlds)
        for index, match in enumerate(self.tournament.fixtures):
            for side, slot in enumerate(match.sides):
                if slot.kind == "team":
                    scored[slot.index] += goals[side, index]
                else:
                    scored.ravel()[self.teams[side, index].astype(np.intp) * worlds + columns] += goals[
                        side, index
                    ]
        return self.race.leaders(scored, [self.noise(team) for team in self.tournament.teams])
