"""When a change of a pick closes, and whether that can be known yet."""

from poolcast.contest.clock import Closing, soonest
from poolcast.contest.contest import Contest
from poolcast.contest.keys import Key
from poolcast.contest.picks import Pick
from poolcast.now import today


def closing_of_change(contest: Contest, key: Key, before: Pick, after: Pick) -> Closing:
    """A joker can go neither onto nor off a match that has closed, even while others can still be moved."""
    form_field = contest.form_field(key)
    moved = (
        set(form_field.items(before)) ^ set(form_field.items(after))
        if form_field and form_field.count
        else ()
    )
    return soonest([contest.closing(key, item) for item in moved]) if moved else contest.closing(key)


def has_begun(contest: Contest) -> bool:
    """Whether a match may have been played, with or without a result in the pool."""
    opening = contest.tournament.opening_day
    return opening is None or opening <= today()


def may_prove_late(contest: Contest, key: Key) -> bool:
    """Whether a pick is open only as far as the pool knows: play has begun, and nothing dates its deadline."""
    closing = contest.closing(key)
    is_undated = contest.clock.is_open(closing) and closing.in_time_until is None
    return is_undated and not contest.is_predicted(key) and has_begun(contest)
