"""How many of the people whose picks are unknown do a thing."""

from math import lgamma

import numpy as np

from poolcast.arrays import Floats

_NEXT_TO_NOTHING = 1e-15


def chances_of_counts(most: int, people: int, each: Floats | float) -> Floats:
    """[count up to `most`, …]: that exactly so many do it, given the chance for `each`."""
    counts = np.arange(min(most, people) + 1)
    # In logarithms, since the ways to choose among thousands overflow a float.
    ways = [lgamma(people + 1) - lgamma(count + 1) - lgamma(people - count + 1) for count in counts.tolist()]
    chance = np.clip(each, _NEXT_TO_NOTHING, 1 - _NEXT_TO_NOTHING)
    doing = np.multiply.outer(np.log(chance), counts) + np.multiply.outer(np.log1p(-chance), people - counts)
    return np.asarray(np.exp(doing + ways).T)
