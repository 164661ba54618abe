"""The knockout rounds as a tree, with the likeliest team in each seat."""

from typing import NamedTuple

from poolcast.arrays import Floats
from poolcast.contest.keys import CHAMPION, ReachKey
from poolcast.contest.picks import Picks
from poolcast.forecast.chances import Chances
from poolcast.formats.actual import Actual
from poolcast.formats.structure import TITLE, Slot, Tournament
from poolcast.views.grid import chance_text
from poolcast.views.tournament import SHORT_TITLES

_Place = tuple[int, int]
"""The deciding fixture of a tie, and a side of it."""


class Seat(NamedTuple):
    """`figure` is the team's chance of sitting there or, once the tie has begun, its goals in each leg."""

    stage: str
    team: str
    figure: str
    picked: bool
    feeders: tuple["Seat", ...]
    lost: bool = False


class Tree(NamedTuple):
    titles: dict[str, str]
    champion: Seat


def bracket_tree(actual: Actual, chances: Chances, picks: Picks) -> Tree | None:
    """Each team enters once; of two that meet, the one likelier to hold the next seat goes on.

    Ties that are still to be drawn are shown in one of the ways that they can fall. None without knockouts.
    """
    tournament = actual.tournament
    if not tournament.knockout:
        return None
    slots = _one_draw(tournament)
    entrants = _entrants(slots, chances)

    def winner_of(index: int, stage: str, holding: Floats) -> Seat:
        feeders = seat(index, 0), seat(index, 1)
        team = max((tournament.number_of[feeder.team] for feeder in feeders), key=holding.__getitem__)
        is_decided = tournament.fixtures[index].is_over
        marked = (
            feeder._replace(lost=is_decided and feeder.team != tournament.teams[team]) for feeder in feeders
        )
        return filled(stage, team, holding, tuple(marked))

    def filled(stage: str, team: int, holding: Floats, feeders: tuple[Seat, ...] = ()) -> Seat:
        picked = (picks.get(CHAMPION),) if stage == TITLE else picks.get(ReachKey(stage), ())
        figure = chance_text(holding[team]) if holding[team] < 1 else ""
        return Seat(stage, tournament.teams[team], figure, team in picked, feeders)

    def seat(index: int, side: int) -> Seat:
        stage, holding = tournament.fixtures[index].stage, chances.seats(index)[side]
        if (index, side) in entrants:
            found = filled(stage, entrants[index, side], holding)
        else:
            found = winner_of(slots[index, side].index, stage, holding)
        return found._replace(figure=_goals_text(tournament, index, side) or found.figure)

    titles = {stage: SHORT_TITLES[stage] for stage in (*tournament.rounds, TITLE)}
    return Tree(titles, winner_of(len(tournament.fixtures) - 1, TITLE, chances.stages()[TITLE]))


def _goals_text(tournament: Tournament, decider: int, side: int) -> str:
    """`2`, or `1+2` over two legs, with a shoot-out's penalties in brackets. Empty before the tie."""
    carried, result = tournament.carried(decider), tournament.fixtures[decider].result
    if not result:
        return f"{carried[side]}+…" if carried else ""
    first_leg = f"{carried[side]}+" if carried else ""
    kicks = f"({result.penalties[side]})" if result.penalties and result.penalties_counted else ""
    return f"{first_leg}{result.goals[side]}{kicks}"


def _one_draw(tournament: Tournament) -> dict[_Place, Slot]:
    """Every seat's slot, with what is left in each pot dealt out in order."""
    slots = {}
    for stage in tournament.rounds:
        knockout = tournament.knockout[stage]
        pots = [tournament.left_in_pot(stage, pot) for pot in range(len(knockout.pots))]
        for index in knockout.deciders:
            for side, slot in enumerate(tournament.fixtures[index].sides):
                slots[index, side] = pots[slot.index].pop(0) if slot.kind == "drawn" else slot
    return slots


def _entrants(slots: dict[_Place, Slot], chances: Chances) -> dict[_Place, int]:
    """The seats that no earlier match fills, each with a team of its own, the surest first."""
    claims = [
        (-chance, index, side, team)
        for (index, side), slot in slots.items()
        if slot.kind != "winner"
        for team, chance in enumerate(_holding(chances, index, side, slot).tolist())
    ]
    entrants: dict[_Place, int] = {}
    for _, index, side, team in sorted(claims):
        if team not in entrants.values():
            entrants.setdefault((index, side), team)
    return entrants


def _holding(chances: Chances, index: int, side: int, slot: Slot) -> Floats:
    """[team]: who fills a slot. A place is read from the table, since a draw may send it to another seat."""
    return chances.in_row(slot.index) if slot.kind == "place" else chances.seats(index)[side]
