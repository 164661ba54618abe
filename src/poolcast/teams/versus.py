"""What people write between the two sides of a match."""

import re

from poolcast.files.errors import InputError

VERSUS = re.compile(r"\s(?:vs?\.?|versus|contra|contre|gegen|mot|tegen)\s", re.IGNORECASE)
PLAIN_GAP = re.compile(rf"{VERSUS.pattern}|\s[-–—]\s", re.IGNORECASE)
"""Parts two sides even where they are no known teams."""
ANY_GAP = re.compile(rf"{VERSUS.pattern}|\sx\s|[-–—:/_]|🆚", re.IGNORECASE)
"""May also stand within a name, so each must be tried."""


def two_sides(text: str, example: str = "Spain v Japan") -> tuple[str, str]:
    """As they are typed. A word parts them before a dash does, since a name may hold a dash."""
    gap = VERSUS if VERSUS.search(text) else PLAIN_GAP
    sides = [side.strip() for side in gap.split(text)]
    if len(sides) != 2:
        raise InputError(f"'{text}' does not name two teams.", f"Write it like {example}.")
    return sides[0], sides[1]
