"""Picks that the optimiser must keep."""

from collections.abc import Sequence

from poolcast.contest.contest import Contest
from poolcast.contest.notation import Notation
from poolcast.contest.picks import Picks
from poolcast.files.errors import InputError


def read_pins(contest: Contest, stored: Sequence[str], asked_for: Sequence[str]) -> Picks:
    """Each is like champion=Spain. A stored one lapses when its pick closes."""
    pins: Picks = {}
    notation = Notation(contest)
    for text in (*stored, *asked_for):
        question, equals, pick = text.partition("=")
        asked = notation.parse(question.strip()) if equals else None
        if not asked or not asked.form_field:
            raise InputError(
                f"'{text}' does not pin a question of this contest.", "Write it like champion=Spain."
            )
        item = asked.read(pick.strip())
        pinned = pins.get(asked.key)
        if (asked.form_field.is_open or text in asked_for) and item not in asked.form_field.items(pinned):
            pins[asked.key] = asked.form_field.adding(item, to=pinned)
    return pins
