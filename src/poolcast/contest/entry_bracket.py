"""How an entry's rounds and podium hang together, and on its tables."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from poolcast.contest.entry_tables import EntryTables, OwnTables, fill_last_one_left
from poolcast.contest.keys import (
    CHAMPION,
    FINALISTS,
    FOURTH,
    PLACINGS_OF,
    RUNNER_UP,
    SEMI_FINALISTS,
    THIRD,
    THIRD_PLACE_MATCH,
    Key,
    ReachKey,
    ScoreKey,
)
from poolcast.contest.outcomes import picked_outcome
from poolcast.contest.picks import Entry, Picks, Seats
from poolcast.formats.structure import THIRD_PLACE, Pairing, Slot, seat_of
from poolcast.formats.tables import UNKNOWN, occupant

Start = Literal["own", "real", "any"]
"""What the first knockout round must hold: the entry's own qualifiers, the real ones, or any teams."""


@cache
def _tie_of(stage: str, home: int, away: int) -> Pairing:
    return Pairing(stage, home, away).tie


class PickedTie(NamedTuple):
    """A knockout match in an entry's own bracket; any of the three teams may be UNKNOWN."""

    match: int
    stage: str
    home: int
    away: int
    winner: int

    @property
    def loser(self) -> int:
        return self.home + self.away - self.winner

    @property
    def pairing(self) -> Pairing:
        return _tie_of(self.stage, self.home, self.away)


class EntryBracket:
    def __init__(self, tables: EntryTables, kind: Literal["free", "nested", "legal"], start: Start) -> None:
        self.tables = tables
        self.kind = kind
        self.follows_groups = start == "own"
        """Whether its first round is the entry's own qualifiers."""
        self.follows_results = start == "real"
        """Whether that is the real pairings."""
        self.actual = tables.actual
        self.tournament = tables.tournament
        self.rounds = self.tournament.rounds
        self.first_round = ReachKey(self.rounds[0])
        self.chosen_rounds = self.rounds[1:] if self.follows_groups else self.rounds
        """Those whose teams are picked, and do not follow from the groups."""

    def size(self, stage: str) -> int:
        return 2 * len(self.tournament.knockout[stage].deciders)

    @cached_property
    def deciders(self) -> list[int]:
        """The last fixture of every tie, in order of play."""
        return [index for knockout in self.tournament.knockout.values() for index in knockout.deciders]

    def seat(self, decider: int, side: int) -> int:
        return seat_of(self._tie_numbers[decider], side)

    @cached_property
    def _tie_numbers(self) -> dict[int, int]:
        """Each decider's place within its stage."""
        stages = self.tournament.knockout.values()
        return {index: tie for knockout in stages for tie, index in enumerate(knockout.deciders)}

    def slots(self, stage: str) -> set[Slot]:
        """Where a stage's teams come from, however they are drawn."""
        knockout = self.tournament.knockout[stage]
        listed = {slot for index in knockout.deciders for slot in self.tournament.fixtures[index].sides}
        return {slot for slot in listed.union(*knockout.pots) if slot.kind != "drawn"}

    def slot_kinds(self, stage: str) -> set[str]:
        return {slot.kind for slot in self.slots(stage)}

    def nests(self, stage: str) -> bool:
        """Whether a round's teams must all come from the round before; byes break that."""
        return self.kind != "free" and stage in self._of_winners_only

    @cached_property
    def _of_winners_only(self) -> set[str]:
        return {stage for stage in self.tournament.knockout if self.slot_kinds(stage) == {"winner"}}

    @cached_property
    def qualifying_rows(self) -> list[int]:
        """The table rows that lead straight to the first knockout round."""
        return sorted({slot.index for slot in self.slots(self.rounds[0]) if slot.kind == "place"})

    @cached_property
    def places_needed(self) -> int:
        """How many places of each group it takes to fill the bracket."""
        slots = [slot for stage in self.rounds for slot in self.slots(stage)]
        places = [self.tables.row_keys[slot.index].place + 1 for slot in slots if slot.kind == "place"]
        return max([*places, 3 if self.tournament.thirds else 0])

    @cached_property
    def is_ready(self) -> bool:
        """False while a bracket that starts from the real pairings waits for them."""
        first = self.tournament.by_stage[self.rounds[0]]
        return not self.follows_results or all(map(self.actual.pairing, first))

    def qualifiers(self, order: Sequence[int], thirds: Sequence[int]) -> tuple[int, ...]:
        return (*(order[row] for row in self.qualifying_rows), *thirds)

    @cached_property
    def _allocations(self) -> dict[frozenset[int], dict[int, int]]:
        """For each set of groups whose thirds advance: the group whose third meets each group's winner."""
        if not (thirds := self.tournament.thirds):
            return {}
        return {frozenset(row): dict(zip(thirds.winners, row, strict=True)) for row in thirds.rows}

    @cached_property
    def _real_thirds(self) -> dict[int, int]:
        """By the group whose winner meets it."""
        return {
            slot.index: int(self.actual.world.sides(index)[side, 0])
            for index in self.deciders
            for side, slot in enumerate(self.tournament.fixtures[index].sides)
            if slot.kind == "third"
        }

    def _picked_thirds(self, order: Sequence[int], through: Sequence[int]) -> dict[int, int]:
        thirds = self.tables.thirds_of(order)
        advancing = frozenset(group for group, team in enumerate(thirds) if team in through)
        return {winner: thirds[group] for winner, group in self._allocations.get(advancing, {}).items()}

    def walk(self, picks: Picks, decide: Callable[[str, int, int], int]) -> Iterator[PickedTie]:
        """Each knockout match in turn, from the picked tables and first round; `decide` names its winner."""
        if self.follows_results:
            order = self.actual.world.order[:, 0].tolist()
            opponents = self._real_thirds
        else:
            order = self.tables.order_of(picks)
            opponents = self._picked_thirds(order, picks.get(self.first_round, ()))
        sides = [(UNKNOWN, UNKNOWN)] * len(self.tournament.fixtures)
        winners = [UNKNOWN] * len(sides)
        for index in self.deciders:
            match = self.tournament.fixtures[index]
            home_slot, away_slot = match.sides
            home = int(occupant(home_slot, order, opponents, sides, winners))
            away = int(occupant(away_slot, order, opponents, sides, winners))
            sides[index] = home, away
            winner = winners[index] = UNKNOWN if UNKNOWN in (home, away) else decide(match.stage, home, away)
            yield PickedTie(index, match.stage, home, away, winner)

    @cached_property
    def prize_of(self) -> dict[str, Key]:
        """For each knockout stage, the key that names its winners."""
        onward: dict[str, Key] = {stage: ReachKey(later) for stage, later in pairwise(self.rounds)}
        return onward | {stage: placings.winner for stage, placings in PLACINGS_OF.items()}

    def ties(self, picks: Picks) -> list[PickedTie]:
        """The entry's own bracket. Where it does not say who goes on, its score for the match does."""
        if self.tournament.has_drawn_ties:
            return []  # Nobody can say who is drawn against whom.

        def decide(stage: str, home: int, away: int) -> int:
            named = picks.get(self.prize_of[stage], ())
            if named != ():
                going_on = {home, away} & set(named if isinstance(named, tuple) else (named,))
                return going_on.pop() if len(going_on) == 1 else UNKNOWN
            if self.tournament.has_two_legs(stage):
                return UNKNOWN
            match = _tie_of(stage, home, away)
            outcome = picked_outcome(picks, ScoreKey(match))
            return UNKNOWN if outcome is None else (match.first, UNKNOWN, match.second)[outcome]

        return list(self.walk(picks, decide))

    def seats(self, entry: Entry) -> Seats:
        if entry.seats is None:
            entry.seats = {
                (tie.stage, team): self.seat(tie.match, side)
                for tie in self.ties(entry.picks)
                for side, team in enumerate((tie.home, tie.away))
            }
        return entry.seats

    def derive(self, picks: Picks, by_scores: OwnTables) -> None:
        """Add the rounds and podium places that follow from the other picks."""
        if self.follows_groups:
            qualifiers = self.qualifiers(self.tables.order_of(picks), by_scores.thirds)
            if known := tuple(team for team in qualifiers if team != UNKNOWN):
                picks.setdefault(self.first_round, known)
        if self.kind == "legal":
            self._derive_winners(picks)
        finalists = picks.get(FINALISTS, ())
        fill_last_one_left(picks, (CHAMPION, RUNNER_UP), finalists)
        beaten = [team for team in picks.get(SEMI_FINALISTS, ()) if team not in finalists]
        if len(beaten) == 2 and THIRD_PLACE in self.tournament.knockout:
            picks.setdefault(THIRD_PLACE_MATCH, tuple(beaten))
        fill_last_one_left(picks, (THIRD, FOURTH), picks.get(THIRD_PLACE_MATCH, beaten))

    def _derive_winners(self, picks: Picks) -> None:
        stages = [stage for stage in self.tournament.knockout if self.prize_of[stage] not in picks]
        ties = self.ties(picks) if stages else []
        for stage in stages:
            if winners := tuple(tie.winner for tie in ties if tie.stage == stage and tie.winner != UNKNOWN):
                key = self.prize_of[stage]
                picks[key] = winners if isinstance(key, ReachKey) else winners[0]
