"""What happens to a tournament while it runs. Each change either takes effect or is refused with its cause."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime
from typing import Literal

from poolcast.files.errors import InputError
from poolcast.files.wording import counted, in_words
from poolcast.formats.actual import Actual
from poolcast.formats.structure import Deduction, Fixture, Result, Ruling, Slot, Tournament

MAX_DEDUCTION = 100


def with_result(
    tournament: Tournament, index: int, result: Result | None, awarded: bool = False
) -> Tournament:
    """With a result in the fixture's own order of teams, or with none."""
    fixture = tournament.fixtures[index]
    if result is None:
        return tournament.with_fixtures({index: replace(fixture, result=None, status="scheduled")})
    if fixture.leg == 2 and not tournament.carried(index):
        raise InputError("The first leg has no result.", "Give that first.")
    fixture.check(result, tournament.carried(index))
    if fixture.leg == 1:
        second_leg = tournament.fixtures[tournament.legs_of(index)[1]]
        if second_leg.result:
            second_leg.check(second_leg.result, result.reversed().goals)
    # A correction replaces a result for all time; a decision leaves what stood before it.
    is_decision = awarded or fixture.status != "scheduled"
    status = "awarded" if awarded else "scheduled"
    return tournament.with_fixtures(
        {index: fixture.changed(result.day if is_decision else None, result=result, status=status)}
    )


def with_status(
    tournament: Tournament, index: int, status: Literal["postponed", "abandoned", "void"], day: date | None
) -> Tournament:
    """A postponed or abandoned match loses its date and is still to be played. A void one counts for nothing."""
    fixture = tournament.fixtures[index]
    if status == "void":
        if not fixture.in_table:
            raise InputError(
                "A knockout tie needs a winner, so it cannot be void.", "Give the awarded result."
            )
        return tournament.with_fixtures({index: fixture.changed(day, status=status, result=None)})
    if fixture.result and status == "postponed":
        raise InputError(f"This match has the result {fixture.result}.", "Delete that first.")
    return tournament.with_fixtures(
        {index: fixture.changed(day, status=status, result=None, day=None, kick_off=None)}
    )


def rescheduled(
    tournament: Tournament, index: int, day: date, kick_off: datetime | None = None
) -> Tournament:
    fixture = tournament.fixtures[index]
    if fixture.is_over:
        raise InputError("This match is over, so it cannot be moved.", "Delete its result first.")
    return tournament.with_fixtures({index: replace(fixture, day=day, kick_off=kick_off, status="scheduled")})


def with_deduction(tournament: Tournament, team: int, points: int, day: date | None) -> Tournament:
    """With `points` taken off a team. A negative number gives back what was taken."""
    name = tournament.teams[team]
    if team not in tournament.group_of:
        raise InputError(f"{name} plays in no table, so it has no points to lose.")
    if not 0 < abs(points) <= MAX_DEDUCTION:
        raise InputError(f"A deduction is of 1 to {MAX_DEDUCTION} points.", "Check the number.")
    taken = sum(deduction.points for deduction in tournament.deductions if deduction.team == team)
    if taken + points < 0:
        raise InputError(f"{name} has had {counted(taken, 'point')} taken off.", "No more can be given back.")
    return replace(tournament, deductions=(*tournament.deductions, Deduction(team, points, day)))


def ruling_of(tournament: Tournament, names: Sequence[str], day: date | None) -> Ruling:
    order = tuple(tournament.number_of[tournament.roster.team(name)] for name in names)
    if len(set(order)) < max(len(order), 2):
        raise InputError(
            "A ruling puts two or more different teams in order.", "Name each once, the best first."
        )
    return Ruling(order, day)


def with_ruling(tournament: Tournament, names: Sequence[str], day: date | None) -> Tournament:
    """With the official order of teams that a finished table leaves level."""
    ruling = ruling_of(tournament, names, day)
    actual = Actual(tournament)
    if any(set(tie) <= set(ruling.order) for tie in actual.level_ties):
        return replace(tournament, rulings=(*tournament.rulings, ruling))
    for tie in actual.level_ties:
        if set(tie) & set(ruling.order):
            teams = in_words(tournament.teams[team] for team in tie)
            raise InputError(f"{teams} are level.", "Name them all, the best first.")
    raise InputError(
        "This ruling cannot apply: it orders teams that a finished table leaves level, and these are not.",
        "If points were taken off, record a deduction.",
    )


def with_team_replaced(tournament: Tournament, old: str, new: str) -> Tournament:
    """With another team in a team's place, or in a play-off place. The old name then means the new team."""
    old = tournament.roster.team(old)
    number = tournament.number_of[old]
    new = tournament.source.team(new)
    if new in tournament.teams:
        raise InputError(f"{new} is in the draw already.", "A team plays in one group or slot only.")

    def renamed(slot: Slot) -> Slot:
        return slot._replace(text=new) if slot.kind == "team" and slot.index == number else slot

    def handed_over(fixture: Fixture) -> Fixture:
        earlier = fixture.earlier and fixture.earlier._replace(fixture=handed_over(fixture.earlier.fixture))
        plays_at_home = fixture.venues == (old,) == (fixture.sides[0].text,)
        return replace(
            fixture,
            sides=(renamed(fixture.sides[0]), renamed(fixture.sides[1])),
            venues=(new,) if plays_at_home else fixture.venues,
            earlier=earlier,
        )

    former = {
        name: new if team == old else team for name, team in tournament.former_names.items() if name != new
    }
    return replace(
        tournament,
        teams=tuple(new if team == old else team for team in tournament.teams),
        fixtures=tuple(map(handed_over, tournament.fixtures)),
        open_places={place: teams for place, teams in tournament.open_places.items() if place != number},
        former_names=former | {old: new},
        bundled=False,
    )
