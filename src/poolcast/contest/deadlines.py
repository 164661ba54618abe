"""When a change of a pick closes, and whether that can be known yet."""

from datetime import datetime

from poolcast.contest.clock import Closing, soonest
from poolcast.contest.contest import Contest
from poolcast.contest.keys import JokerKey, Key
from poolcast.contest.picks import Pick
from poolcast.formats.structure import MOST_BROUGHT_FORWARD
from poolcast.now import today


def moved_items(contest: Contest, key: Key, before: Pick, after: Pick) -> set[Pick]:
    """Of a key that takes several, those that are added or taken out."""
    form_field = contest.form_field(key)
    if not form_field or not form_field.count:
        return set()
    return set(form_field.items(before)) ^ set(form_field.items(after))


def closing_of_change(contest: Contest, key: Key, before: Pick, after: Pick) -> Closing:
    """A joker can go neither onto nor off a match that has closed, even while others can still be moved."""
    moved = moved_items(contest, key, before, after)
    return soonest([contest.closing(key, item) for item in moved]) if moved else contest.closing(key)


def with_spent_jokers(contest: Contest, key: Key, before: Pick, after: Pick, when: datetime) -> Pick:
    """An answer need not repeat the jokers that were spent by then, if there is room for them."""
    form_field = contest.form_field(key)
    if not isinstance(key, JokerKey) or not before or not form_field or not form_field.count:
        return after
    left_out = [match for match in before if match not in after]
    spent = [match for match in left_out if contest.closing(key, match).allows(when) is not True]
    return (*spent, *after) if len(spent) + len(after) <= form_field.count else after


def may_prove_late(contest: Contest, key: Key) -> bool:
    """Whether a pick is open only as far as the pool knows: a result may yet show that its match was over."""
    opening = contest.tournament.opening_day
    may_have_begun = opening is None or opening - today() <= MOST_BROUGHT_FORWARD
    return may_have_begun and contest.clock.is_open(contest.closing(key))
