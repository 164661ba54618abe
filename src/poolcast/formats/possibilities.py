"""Who can still get where, after the results so far. It may allow too much, never too little."""

from collections.abc import Callable, Sequence
from functools import cached_property

from poolcast.arrays import Ints
from poolcast.formats.ranking import WIN_POINTS
from poolcast.formats.structure import FINAL, PODIUM, THIRD_PLACE, Slot
from poolcast.formats.tables import THIRD_IN_GROUP, UNKNOWN
from poolcast.formats.worlds import Worlds


class Possibilities:
    def __init__(self, world: Worlds, sides: Sequence[Sequence[int]], team_in: Callable[[Slot], int]) -> None:
        """`world` is the real one. `sides[fixture]` and `team_in` give UNKNOWN for a team that is not settled."""
        self.world = world
        self.tournament = world.tournament
        self._sides = sides
        self._team_in = team_in

    def places(self, team: int) -> range:
        """The places in its table, from 0, in which a team can still end."""
        if (place := int(self.world.places[team, 0])) != UNKNOWN:
            return range(place, place + 1)
        members = self.tournament.groups[self.tournament.group_of[team]]
        if "points_per_match" in self.tournament.tie_breaks:
            return range(len(members))
        points = self.world.points[:, 0]
        most = self._most_points
        surely_ahead = int((points[members] > most[team]).sum())
        surely_behind = int((most[members] < points[team]).sum())
        return range(surely_ahead, len(members) - surely_behind)

    @cached_property
    def _most_points(self) -> Ints:
        """[team]: its points if it wins all that is left."""
        most = self.world.points[:, 0].copy()
        for fixture in self.tournament.fixtures:
            if fixture.in_table and not fixture.is_over:
                most[[slot.index for slot in fixture.sides]] += WIN_POINTS
        return most

    def _can_end_in(self, row: int) -> set[int]:
        if (team := int(self.world.order[row, 0])) != UNKNOWN:
            return {team}
        members = self.tournament.groups[self.tournament.group_of[row]]
        return {team for team in members if row - members.start in self._places_by_team[team]}

    @cached_property
    def _places_by_team(self) -> list[range]:
        return [self.places(team) for team in self.tournament.group_of]

    @cached_property
    def contenders(self) -> list[tuple[set[int], set[int]]]:
        """For each match, the teams that can still fill each side."""
        tournament = self.tournament
        contenders: list[tuple[set[int], set[int]]] = []

        def able(slot: Slot) -> set[int]:
            if slot.kind == "place":
                return self._can_end_in(slot.index)
            if slot.kind == "third":
                rows = [tournament.groups[letter][THIRD_IN_GROUP] for letter in slot.text[1:]]
                return set().union(*map(self._can_end_in, rows))
            if (team := self._team_in(slot)) != UNKNOWN:
                return {team}
            return set().union(*contenders[slot.index])

        for sides, fixture in zip(self._sides, tournament.fixtures, strict=True):
            home, away = (
                {team}
                if team != UNKNOWN
                else set().union(*map(able, tournament.options(fixture.stage, slot)))
                for team, slot in zip(sides, fixture.sides, strict=True)
            )
            if fixture.awaits_draw and tournament.knockout[fixture.stage].hosts_drawn:
                home = away = home | away
            contenders.append((home, away))
        return contenders

    def can_meet(self, first: int, second: int, index: int) -> bool:
        """Whether the two play each other in a fixture, or still can."""
        home, away = self.contenders[index]
        return (first in home and second in away) or (first in away and second in home)

    @cached_property
    def alive_for(self) -> dict[str, set[int]]:
        """The teams that play, or can still play, in each stage."""
        return {
            stage: {team for index in fixtures for side in self.contenders[index] for team in side}
            for stage, fixtures in self.tournament.by_stage.items()
        }

    @property
    def title_contenders(self) -> set[int]:
        champion, *_ = self.podium_contenders
        return champion

    @cached_property
    def podium_contenders(self) -> list[set[int]]:
        """For each row of the world's podium, the teams that hold it or still can."""
        podium = self.world.podium[:, 0].tolist()
        if self.tournament.is_league and self.tournament.has_champion:
            return [self._can_end_in(row) for row in range(len(podium))]
        deciding = dict(zip(PODIUM, (FINAL, FINAL, THIRD_PLACE, THIRD_PLACE), strict=True))
        return [
            self.alive_for.get(deciding[place], set()) if team == UNKNOWN else {team}
            for place, team in zip(PODIUM, podium, strict=False)
        ]
