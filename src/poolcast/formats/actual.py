"""What really happened: one world, settled as far as the recorded results and rulings go."""

from collections import Counter
from datetime import date
from functools import cached_property

import numpy as np

from poolcast.arrays import Ints
from poolcast.files.errors import InputError
from poolcast.formats.ranking import Ranking
from poolcast.formats.structure import STAGE_TITLES, Pairing, Tournament
from poolcast.formats.tables import UNKNOWN, GroupStage, occupant
from poolcast.formats.worlds import Worlds
from poolcast.ratings.history import Played


class Actual:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.open_ties: list[tuple[int, ...]] = []
        """Teams that the scores leave level where it matters, with no ruling recorded."""
        self._stage = GroupStage(tournament)
        self.world = self._scores()
        played = self.world.goals[0] >= 0
        self.precedence = np.zeros((len(tournament.group_of), 1), np.int8)
        """[team, 1]: higher for the better place in a finished group; level for an open tie."""
        for group, members in tournament.groups.items():
            if all(match.result for match in tournament.fixtures if match.group == group):
                self._settle_group(group, members)
        self.tables = self._stage.tables(self.world.goals, [self.precedence], played)
        self.third_precedence = np.zeros((len(tournament.groups), 1), np.int8)
        self._fill_bracket(self._settle_thirds())

    def _scores(self) -> Worlds:
        matches, rows = len(self.tournament.fixtures), len(self.tournament.group_of)
        goals = np.full((2, matches, 1), UNKNOWN, np.int8)
        extra, penalties = np.zeros_like(goals), np.zeros_like(goals)
        for index, match in enumerate(self.tournament.fixtures):
            if match.result:
                goals[:, index, 0] = match.result.goals_90
                extra[:, index, 0] = np.subtract(match.result.goals, match.result.goals_90)
                penalties[:, index, 0] = match.result.penalties or 0
        winners, order, places = (np.full((size, 1), UNKNOWN, np.int8) for size in (matches, rows, rows))
        teams, salt = np.full_like(goals, UNKNOWN), np.zeros(1, np.uint64)
        return Worlds(
            self.tournament, teams, goals, extra, penalties, winners, order, places, salt, is_real=True
        )

    def _ruled(self, ranking: Ranking, teams: list[int]) -> Ints:
        """Places with ties shared, after the rulings that name a whole tie."""
        places = ranking.places(share_ties=True)[:, 0]
        ruled = places.copy()
        for place in set(places.tolist()):
            tied = {teams[row] for row in np.flatnonzero(places == place)}
            ruling = next((r for r in reversed(self.tournament.rulings) if tied <= set(r.order)), None)
            for step, team in enumerate(team for team in (ruling.order if ruling else ()) if team in tied):
                ruled[teams.index(team)] += step
        return ruled

    def _settle_group(self, group: str, members: range) -> None:
        places = self._ruled(self._stage.rank((group,), self.world.goals)[0], list(members))
        self.precedence[members, 0] = -places
        for place in sorted(set(places.tolist())):
            there = tuple(team for team, own in zip(members, places, strict=True) if own == place)
            if len(there) == 1:
                self.world.order[members[place]], self.world.places[there[0]] = there[0], place
            else:
                self.open_ties.append(there)

    def _settle_thirds(self) -> dict[int, Ints]:
        thirds = self.tournament.thirds
        if not thirds or not all(match.result for match in self.tournament.fixtures if match.group):
            return {}
        teams = [int(self.tables.order[members[2], 0]) for members in self.tournament.groups.values()]
        places = self._ruled(self._stage.rank_thirds(self.tables), teams)
        self.third_precedence[:, 0] = -places
        advancing = places < thirds.advance
        if advancing.sum() > thirds.advance:
            last = places[advancing].max()
            self.open_ties.append(tuple(team for team, own in zip(teams, places, strict=True) if own == last))
            return {}
        return self._stage.allocate_thirds(self.world.order, advancing[:, None])

    def _fill_bracket(self, thirds: dict[int, Ints]) -> None:
        world = self.world
        for index, match in enumerate(self.tournament.fixtures):
            for side, slot in enumerate(match.sides):
                world.teams[side, index] = occupant(slot, world.order, thirds, world.teams, world.winners)
            if match.result and not match.group and self.pairing(index):
                decider = match.result.penalties or match.result.goals
                world.winners[index] = world.teams[int(decider[1] > decider[0]), index]

    @classmethod
    def on(cls, tournament: Tournament, day: date | None) -> "Actual":
        """As known on the morning of `day`. A knockout result waits until whatever decides its teams is known."""
        actual = cls(tournament.as_of(day))
        known = actual.tournament
        for index in known.knockouts:
            if known.fixtures[index].result and not actual.pairing(index):
                known = known.with_result(index, None)
        return actual if known is actual.tournament else cls(known)

    def pairing(self, index: int) -> tuple[int, int] | None:
        home, away = self.world.teams[:, index, 0].tolist()
        return None if UNKNOWN in (home, away) else (home, away)

    @cached_property
    def pairings(self) -> dict[int, Pairing]:
        """By the index of each fixture whose teams are known."""
        met: Counter[Pairing] = Counter()
        pairings = {}
        for index, fixture in enumerate(self.tournament.fixtures):
            if teams := self.pairing(index):
                pairing = Pairing(fixture.stage, *teams)
                if not fixture.in_table and not fixture.leg:
                    pairing = pairing.tie
                met[pairing] += 1
                pairings[index] = pairing._replace(meeting=met[pairing])
        return pairings

    @cached_property
    def fixture_of(self) -> dict[Pairing, int]:
        """The index of the fixture, for each pairing that is known to take place."""
        return {pairing: index for index, pairing in self.pairings.items()}

    def names(self, index: int) -> tuple[str, str]:
        """The teams of a match, or their slots while they are unknown."""
        sides = zip(
            self.world.teams[:, index, 0].tolist(), self.tournament.fixtures[index].sides, strict=True
        )
        home, away = (slot.text if team == UNKNOWN else self.tournament.teams[team] for team, slot in sides)
        return home, away

    def title(self, index: int) -> str:
        return " v ".join(self.names(index))

    def meetings(self, home: int, away: int) -> list[int]:
        """The known matches between two teams, in order of play."""
        return self._meetings.get(frozenset((home, away)), [])

    @cached_property
    def _meetings(self) -> dict[frozenset[int], list[int]]:
        meetings: dict[frozenset[int], list[int]] = {}
        for index in range(len(self.tournament.fixtures)):
            if pairing := self.pairing(index):
                meetings.setdefault(frozenset(pairing), []).append(index)
        return meetings

    @cached_property
    def contenders(self) -> list[tuple[set[int], set[int]]]:
        """For each match, the teams that can still fill each side. It may list too many, never too few."""
        tournament, world = self.tournament, self.world
        letters = tournament.groups
        sides: list[tuple[set[int], set[int]]] = []

        def in_row(row: int) -> set[int]:
            if world.order[row, 0] != UNKNOWN:
                return {int(world.order[row, 0])}
            return {team for team in letters[tournament.group_of[row]] if world.places[team, 0] == UNKNOWN}

        def able(index: int, side: int) -> set[int]:
            slot = tournament.fixtures[index].sides[side]
            if world.teams[side, index, 0] != UNKNOWN:
                return {int(world.teams[side, index, 0])}
            if slot.kind == "place":
                return in_row(slot.index)
            if slot.kind == "third":
                return {team for letter in slot.text[1:] for team in in_row(letters[letter][2])}
            return sides[slot.index][0] | sides[slot.index][1]

        for index in range(len(tournament.fixtures)):
            sides.append((able(index, 0), able(index, 1)))
        return sides

    @cached_property
    def alive_for(self) -> dict[str, set[int]]:
        """The teams that play, or can still play, in each stage."""
        return {
            stage: {team for match in matches for side in self.contenders[match] for team in side}
            for stage, matches in self.tournament.by_stage.items()
        }

    @cached_property
    def played(self) -> dict[int, Played]:
        """The dated results by match, in date order, as the ratings learn from them."""
        records = {}
        for index, match in enumerate(self.tournament.fixtures):
            if (result := match.result) and result.day:
                home, away = self.names(index)
                at_home = [venue for venue in match.venues if venue in (home, away)]
                venue = (at_home or match.venues or ("",))[0]
                records[index] = Played(
                    result.day, home, away, result.goals_90, result.goals, venue, self.tournament.competition
                )
        return dict(sorted(records.items(), key=lambda item: item[1].day))

    @cached_property
    def coming(self) -> list[int]:
        """The matches still to be played whose teams are known, soonest first."""
        matches = self.tournament.fixtures
        known = [index for index, match in enumerate(matches) if not match.result and self.pairing(index)]
        return sorted(known, key=lambda index: matches[index].day or date.max)

    def tie_text(self, tie: tuple[int, ...]) -> str:
        return f"{' and '.join(self.tournament.teams[team] for team in tie)} are level on every count of the scores."

    def require_pairing(self, index: int) -> tuple[int, int]:
        if pairing := self.pairing(index):
            return pairing
        match = self.tournament.fixtures[index]
        cause = f"The teams of match {match.id} ({STAGE_TITLES[match.stage]}) are not settled."
        if self.open_ties:
            raise InputError(f"{cause} {self.tie_text(self.open_ties[0])}", "Record the official ruling.")
        raise InputError(cause, "Give the earlier results first.")
