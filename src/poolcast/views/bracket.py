"""The knockout rounds as a tree, with the likeliest team in each seat."""

from typing import NamedTuple

import numpy as np

from poolcast.contest.entry_bracket import CHAMPION, reach_key
from poolcast.contest.picks import Picks
from poolcast.forecast.chances import Chances
from poolcast.formats.actual import Actual
from poolcast.views.grid import chance_text
from poolcast.views.tournament import SHORT_TITLES


class Seat(NamedTuple):
    """`figure` is the team's chance of sitting there or, once the match is played, its goals."""

    stage: str
    team: str
    figure: str
    picked: bool
    feeders: tuple["Seat", ...]


class Tree(NamedTuple):
    titles: dict[str, str]
    champion: Seat


def bracket_tree(actual: Actual, chances: Chances, picks: Picks) -> Tree:
    """Each team enters once; of two that meet, the one likelier to hold the next seat goes on."""
    tournament = actual.tournament
    entrants = _entrants(actual, chances)

    def winner_of(index: int, stage: str, holding: np.ndarray) -> Seat:
        feeders = seat(index, 0), seat(index, 1)
        team = max((tournament.number_of[own.team] for own in feeders), key=holding.__getitem__)
        return filled(stage, team, holding, feeders)

    def filled(stage: str, team: int, holding: np.ndarray, feeders: tuple[Seat, ...] = ()) -> Seat:
        picked = (picks.get(CHAMPION),) if stage == "winner" else picks.get(reach_key(stage), ())
        figure = chance_text(holding[team]) if holding[team] < 1 else ""
        return Seat(stage, tournament.teams[team], figure, team in picked, feeders)

    def seat(index: int, side: int) -> Seat:
        match, holding = tournament.fixtures[index], chances.seats(index)[side]
        if (index, side) in entrants:
            found = filled(match.stage, entrants[index, side], holding)
        else:
            found = winner_of(match.sides[side].index, match.stage, holding)
        if result := match.result:
            kicks = f"({result.penalties[side]})" if result.penalties and result.penalties_counted else ""
            return found._replace(figure=f"{result.goals[side]}{kicks}")
        return found

    titles = {stage: SHORT_TITLES[stage] for stage in (*tournament.rounds, "winner")}
    return Tree(titles, winner_of(len(tournament.fixtures) - 1, "winner", chances.stages()["winner"]))


def _entrants(actual: Actual, chances: Chances) -> dict[tuple[int, int], int]:
    """The seats that no earlier match fills, each with a team of its own, the surest first."""
    tournament = actual.tournament
    claims = [
        (-chance, index, side, team)
        for index in tournament.knockouts
        for side, slot in enumerate(tournament.fixtures[index].sides)
        if slot.kind not in ("winner", "loser")
        for team, chance in enumerate(chances.seats(index)[side].tolist())
    ]
    entrants: dict[tuple[int, int], int] = {}
    for _, index, side, team in sorted(claims):
        if team not in entrants.values():
            entrants.setdefault((index, side), team)
    return entrants
