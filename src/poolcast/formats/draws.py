"""Recording the draw of a knockout round."""

from collections.abc import Iterable, Iterator
from datetime import date
from itertools import product

from poolcast.files.errors import InputError
from poolcast.formats.actual import Actual
from poolcast.formats.structure import Knockout, Slot, Tournament

TieSlots = tuple[Slot, Slot]


def with_ties(
    actual: Actual,
    stage: str,
    pairs: Iterable[tuple[int, int]],
    day: date | None,
    *,
    hosts_known: bool = False,
) -> Tournament:
    """With each pair of teams drawn together, or whoever comes through the earlier ties in which they stand.

    The first is at home first where the draw decides that and, with `hosts_known`, whatever the rules expect.
    """
    tournament = actual.tournament
    if stage not in tournament.knockout:
        raise InputError(
            f"{tournament.name} has no such round.", f"Use one of: {', '.join(tournament.knockout)}."
        )
    knockout = tournament.knockout[stage]
    order = actual.world.order[:, 0].tolist()
    for pair in pairs:
        found = next(_places_for(tournament, knockout, order, pair), None)
        if not found:
            raise _cannot_be_drawn(actual, knockout, pair)
        legs, sides, turned = found
        if tournament.fixtures[legs[0]].awaits_draw:
            if turned and knockout.legs == 2 and (hosts_known or knockout.hosts_drawn):
                sides = sides[::-1]
            tournament = _with_sides(tournament, legs, sides, day)
    return _with_what_follows(tournament, stage, day)


def stage_awaiting(actual: Actual, first: int, second: int) -> str | None:
    """The stage that both teams have reached, if its unrecorded draw can put them together."""
    tournament = actual.tournament
    for index in tournament.knockouts:
        fixture = tournament.fixtures[index]
        if fixture.awaits_draw:
            left, right = (
                {actual.team_in(option) for option in tournament.options(fixture.stage, slot)}
                for slot in fixture.sides
            )
            if (first in left and second in right) or (first in right and second in left):
                return fixture.stage
    return None


def _places_for(
    tournament: Tournament, knockout: Knockout, order: list[int], pair: tuple[int, int]
) -> Iterator[tuple[range, TieSlots, bool]]:
    """The ties that can hold two teams: their legs, their slots, and whether those have the second team first."""
    for legs in knockout.ties:
        lefts, rights = (tournament.options(knockout.id, slot) for slot in tournament.fixtures[legs[0]].sides)
        for turned, (first, second) in ((False, pair), (True, pair[::-1])):
            for left, right in product(lefts, rights):
                if (
                    left != right
                    and _leads_to(tournament, order, first, left)
                    and _leads_to(tournament, order, second, right)
                ):
                    yield legs, (left, right), turned


def _leads_to(tournament: Tournament, order: list[int], team: int, slot: Slot) -> bool:
    """Whether a team is known to have entered the part of the bracket that ends in a slot."""
    if slot.follows_a_tie:
        return any(
            _leads_to(tournament, order, team, feeder) for feeder in tournament.fixtures[slot.index].sides
        )
    if slot.kind == "place":
        return order[slot.index] == team
    return slot.kind == "team" and slot.index == team


def _cannot_be_drawn(actual: Actual, knockout: Knockout, pair: tuple[int, int]) -> InputError:
    teams = " v ".join(actual.tournament.teams[team] for team in pair)
    cause = f"The draw cannot give {teams} in the {knockout.title.lower()}."
    if actual.open_ties:
        return InputError(f"{cause} {actual.tie_text(actual.open_ties[0])}", "Record the official ruling.")
    return InputError(cause, "Check the teams, and that the earlier results and draws are recorded.")


def _with_sides(tournament: Tournament, legs: range, sides: TieSlots, day: date | None) -> Tournament:
    return tournament.with_fixtures(
        {
            index: tournament.fixtures[index].changed(day, sides=leg_sides, awaits_draw=False)
            for index, leg_sides in zip(legs, (sides, sides[::-1]), strict=False)
        }
    )


def _with_what_follows(tournament: Tournament, stage: str, day: date | None) -> Tournament:
    """The last slot in a pot needs no drawing."""
    knockout = tournament.knockout[stage]
    for legs in () if knockout.hosts_drawn else knockout.ties:
        opening = tournament.fixtures[legs[0]]
        left, right = (tournament.options(stage, slot) for slot in opening.sides)
        if len(left) == 2 and opening.sides[0] == opening.sides[1] and len(legs) == 1:
            left, right = left[:1], right[1:]
        if opening.awaits_draw and len(left) == len(right) == 1:
            tournament = _with_sides(tournament, legs, (left[0], right[0]), day)
    return tournament
