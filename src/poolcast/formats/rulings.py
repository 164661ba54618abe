"""A finished table's places, where officials have the last word."""

from collections.abc import Iterable, Mapping, Sequence

from poolcast.formats.structure import Ruling

Tie = tuple[int, ...]
Places = dict[int, int]
"""By team, from 0. Level teams share the best of their places."""


def level_in(figures: Mapping[int, int]) -> list[Tie]:
    """The sets of teams that have the same figure, the lowest first."""
    ties = (
        tuple(team for team in figures if figures[team] == figure) for figure in sorted(set(figures.values()))
    )
    return [tie for tie in ties if len(tie) > 1]


def before_play_offs(places: Places, points: Mapping[int, int], play_offs: Iterable[int]) -> Places:
    """With the teams on either side of each such place level, if their points are. Tie-breaks pick those two."""
    for place in sorted(set(play_offs) & set(range(1, len(places)))):
        above, below = sorted(places, key=places.__getitem__)[place - 1 : place + 1]
        if points[above] == points[below]:
            places = {team: places[above] if held == places[below] else held for team, held in places.items()}
    return places


def ruled(places: Places, ties: Sequence[Tie], rulings: Iterable[Ruling]) -> Places:
    """After each ruling that names the whole of one of the `ties`."""
    places = dict(places)
    for ruling in rulings:
        for tie in ties:
            if set(tie) <= set(ruling.order):
                place = -1
                best_first = sorted(tie, key=ruling.order.index)
                for team, held in zip(best_first, sorted(places[team] for team in tie), strict=True):
                    place = places[team] = max(held, place + 1)
    return places
