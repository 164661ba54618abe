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
        if asked.form_field.is_open or text in asked_for:
            is_a_set = bool(asked.form_field.count)
            pins[asked.key] = tuple(dict.fromkeys((*pins.get(asked.key, ()), item))) if is_a_set else item
    return pins
