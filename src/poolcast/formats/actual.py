"""What really happened: one world, settled as far as the recorded results and rulings go."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property

import numpy as np

from poolcast.arrays import Ints
from poolcast.files.errors import InputError
from poolcast.files.wording import in_words
from poolcast.formats.possibilities import Possibilities
from poolcast.formats.rulings import Tie, before_play_offs, level_in, ruled
from poolcast.formats.structure import STAGE_TITLES, Pairing, Slot, Tournament
from poolcast.formats.table_scores import TableScores
from poolcast.formats.tables import THIRD_IN_GROUP, UNKNOWN, TableRanker
from poolcast.formats.worlds import Worlds
from poolcast.ratings.history import Played


def _by_team(teams: Sequence[int], figures: Ints) -> dict[int, int]:
    """From figures[team, 1]."""
    return dict(zip(teams, figures[:, 0].tolist(), strict=True))


class Actual:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.level_ties: list[Tie] = []
        """Teams that a ruling can put in order."""
        self.open_ties: list[Tie] = []
        """Those that the scores leave level where it matters, and for which no ruling is recorded."""
        self.overruled: set[str] = set()
        """The finished groups in which a ruling or a play-off comes before the tie-breaks."""
        self._play_offs: set[Tie] = set()
        self.precedence = np.zeros((len(tournament.group_of), 1), np.int8)
        """[team, 1]: higher for the better place in a finished group; level for an open tie."""
        self.third_precedence = np.zeros((len(tournament.groups), 1), np.int8)
        """[group, 1]: the same among the thirds."""
        self._ranker = TableRanker(tournament, official=True, so_far=True)
        goals = np.array(
            [
                fixture.result.goals_90 if fixture.result else (UNKNOWN, UNKNOWN)
                for fixture in tournament.fixtures
            ],
            np.int8,
        ).T[..., None]
        unfinished = {fixture.group for fixture in tournament.fixtures if not fixture.is_over}
        finished = [group for group in tournament.groups if group not in unfinished]
        for group in finished:
            self._rank_finished(group, goals)
        if self.overruled:
            self._ranker = TableRanker(tournament, official=True, so_far=True, overruled=self.overruled)
        self.tables = self._ranker.tables(goals, [self.precedence])
        """As they stand. Where nothing separates teams, they keep their listed order."""
        scores = TableScores(goals[:, : tournament.knockouts.start], rows={})
        self.world = replace(
            Worlds.before_knockouts(
                tournament, scores, np.zeros((0, 1), np.uint8), self.tables, np.zeros(1, np.uint64)
            ),
            tie_goals=goals[:, tournament.knockouts.start :],
            order=np.full_like(self.tables.order, UNKNOWN),
            places=np.full_like(self.tables.places, UNKNOWN),
            is_real=True,
        )
        for group in finished:
            self._settle_group(tournament.groups[group])
        self._fill_bracket(self._settle_thirds() if len(finished) == len(tournament.groups) else {})

    def _rank_finished(self, group: str, goals: Ints) -> None:
        table = self.tournament.table
        assert table
        members = table.groups[group]
        ranking, record = self._ranker.rank([group], goals)
        by_scores = _by_team(members, ranking.places(share_ties=True))
        points = _by_team(members, record["points"])
        places = before_play_offs(by_scores, points, table.play_offs)
        ties = level_in(places)
        self._play_offs |= set(ties) - set(level_in(by_scores))
        if table.tie_breaks_assumed and "points_per_match" not in table.tie_breaks:
            ties += level_in(points)
        self.level_ties += ties
        places = ruled(places, ties, self.tournament.rulings)
        if any(places[team] < by_scores[team] for team in members):
            self.overruled.add(group)
        self.precedence[members, 0] = [-places[team] for team in members]

    def _settle_group(self, members: range) -> None:
        places = (-self.precedence[members, 0]).tolist()
        for place in sorted(set(places)):
            there = tuple(team for team, held in zip(members, places, strict=True) if held == place)
            if len(there) == 1:
                self.world.order[members[place]] = there[0]
                self.world.places[there[0]] = place
            else:
                self.open_ties.append(there)

    def _settle_thirds(self) -> dict[int, Ints]:
        thirds = self.tournament.thirds
        if not thirds:
            return {}
        teams = [
            int(self.tables.order[members[THIRD_IN_GROUP], 0]) for members in self.tournament.groups.values()
        ]
        by_scores = _by_team(teams, self._ranker.rank_thirds(self.tables).places(share_ties=True))
        ties = level_in(by_scores)
        self.level_ties += [
            tie for tie in ties if by_scores[tie[0]] < thirds.advance < by_scores[tie[0]] + len(tie)
        ]
        places = np.array(list(ruled(by_scores, ties, self.tournament.rulings).values()))
        self.third_precedence[:, 0] = -places
        advancing = places < thirds.advance
        if advancing.sum() > thirds.advance:
            last = places[advancing].max()
            self.open_ties.append(
                tuple(team for team, place in zip(teams, places, strict=True) if place == last)
            )
            return {}
        return self._ranker.allocate_thirds(self.world.order, advancing[:, None])

    def _fill_bracket(self, thirds: dict[int, Ints]) -> None:
        tournament = self.tournament
        world = self.world
        for row, index in enumerate(tournament.knockouts):
            fixture = tournament.fixtures[index]
            if fixture.awaits_draw and tournament.knockout[fixture.stage].hosts_drawn:
                continue
            for side, slot in enumerate(fixture.sides):
                world.tie_sides[side, row] = world.occupant(slot, thirds)
            if not (result := fixture.result):
                continue
            world.extra[:, row, 0] = np.subtract(result.goals, result.goals_90)
            world.penalties[:, row, 0] = result.penalties or 0
            carried = tournament.carried(index) if fixture.leg else (0, 0)
            if carried and (teams := self.pairing(index)):
                first, second = result.penalties or np.add(result.goals, carried)
                for leg in tournament.legs_of(index):
                    world.tie_winners[world.tie_row(leg)] = teams[0] if first > second else teams[1]

    @classmethod
    def on(cls, tournament: Tournament, day: date | None) -> "Actual":
        """As known on the morning of `day`. A knockout result waits until whatever decides its teams is known."""
        actual = cls(tournament.as_of(day))
        known = actual.tournament
        for index in known.knockouts:
            fixture = known.fixtures[index]
            lacks_first_leg = fixture.leg == 2 and not known.carried(index)
            if fixture.result and (lacks_first_leg or not actual.pairing(index)):
                known = known.with_result(index, None)
        return actual if known is actual.tournament else cls(known)

    def _sides(self, index: int) -> list[int]:
        fixture = self.tournament.fixtures[index]
        if fixture.in_table:
            return [slot.index for slot in fixture.sides]
        return list(self.world.sides(index)[:, 0].tolist())

    def team_in(self, slot: Slot) -> int:
        """The team that a place or an earlier tie has put in a slot, or UNKNOWN."""
        return int(np.ravel(self.world.occupant(slot, {}))[0])

    def pairing(self, index: int) -> tuple[int, int] | None:
        """A fixture's teams in its own order, once both are known."""
        home, away = self._sides(index)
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
        sides = zip(self._sides(index), self.tournament.fixtures[index].sides, strict=True)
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
        for index, pairing in self.pairings.items():
            meetings.setdefault(frozenset(pairing.teams), []).append(index)
        return meetings

    @cached_property
    def possible(self) -> Possibilities:
        sides = [self._sides(index) for index in range(len(self.tournament.fixtures))]
        return Possibilities(self.world, sides, self.team_in)

    def venues(self, index: int, host: int | None = None) -> tuple[str, ...]:
        """The teams that are at home in a fixture. For a leg, `host` stands in for its first side."""
        fixture = self.tournament.fixtures[index]
        if not fixture.leg:
            return fixture.venues
        team = self._sides(index)[0] if host is None else host
        return () if team == UNKNOWN else (self.tournament.teams[team],)

    @cached_property
    def played(self) -> dict[int, Played]:
        """The dated results by match, in date order, as the ratings learn from them. Awarded ones teach nothing."""
        records = {}
        for index, fixture in enumerate(self.tournament.fixtures):
            if (result := fixture.result) and result.day and fixture.status != "awarded":
                home, away = self.names(index)
                venues = self.venues(index)
                at_home = [venue for venue in venues if venue in (home, away)]
                venue = (at_home or venues or ("",))[0]
                records[index] = Played(
                    result.day, home, away, result.goals_90, result.goals, venue, self.tournament.competition
                )
        return dict(sorted(records.items(), key=lambda item: item[1].day))

    @cached_property
    def coming(self) -> list[int]:
        """The matches still to be played whose teams are known, soonest first."""
        fixtures = self.tournament.fixtures

        def due(index: int) -> tuple[date, float]:
            fixture = fixtures[index]
            return fixture.day or date.max, fixture.kick_off.timestamp() if fixture.kick_off else 0

        return sorted((index for index in self.pairings if not fixtures[index].is_over), key=due)

    def overdue(self, morning: date) -> dict[int, date]:
        """The matches that lack a result though their day has passed, each with that day."""
        fixtures = self.tournament.fixtures
        due = {index: fixtures[index].day for index in self.coming}
        # An opening match without a date is due on the day that the tournament starts.
        if 0 in due and fixtures[0].status == "scheduled":
            due[0] = due[0] or self.tournament.starts
        return {index: day for index, day in due.items() if day and day < morning}

    def tie_text(self, tie: Tie) -> str:
        teams = in_words(self.tournament.teams[team] for team in tie)
        if tie in self._play_offs:
            return f"{teams} are level on points, so a play-off decides."
        return f"{teams} are level on every count of the scores."

    def require_pairing(self, index: int) -> tuple[int, int]:
        if pairing := self.pairing(index):
            return pairing
        fixture = self.tournament.fixtures[index]
        cause = f"The teams of match {fixture.id} ({STAGE_TITLES[fixture.stage]}) are not settled."
        if self.open_ties:
            raise InputError(f"{cause} {self.tie_text(self.open_ties[0])}", "Record the official ruling.")
        raise InputError(
            cause, "Record the draw first." if fixture.awaits_draw else "Give the earlier results first."
        )
