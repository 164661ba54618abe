"""What a team that is picked for one place of an order earns, wherever it finishes."""

from collections.abc import Collection, Sequence


def place_pays(
    size: int, asked: Collection[int], held: Sequence[int], place: int, if_right: float, member: float
) -> list[float]:
    """By real place. `held` are all the places that the entry gives the team.

    A team that is listed twice pays once: where it is right, or else as a member at its first listing.
    """
    elsewhere = member if place == held[0] else 0
    by_place = [elsewhere if real in asked and real not in held else 0 for real in range(size)]
    by_place[place] = max(if_right, member)
    return by_place
