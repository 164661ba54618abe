"""How far a change to an entry reaches."""

from poolcast.contest.contest import Contest
from poolcast.contest.keys import JokerKey, Key, MatchKey
from poolcast.contest.picks import Picks


def changed_keys(before: Picks, after: Picks) -> set[Key]:
    return {key for key, _ in before.items() ^ after.items()}


def touched_keys(contest: Contest, before: Picks, after: Picks) -> set[Key]:
    """Those whose bets may differ: in this entry, and in others' where the crowd counts."""
    changed = changed_keys(before, after)
    matches = [key for key in changed if isinstance(key, MatchKey)]
    if len(matches) < len(changed):
        # These may read each other, and decide where a predicted match sits.
        keys = before.keys() | after.keys()
        changed |= {key for key in keys if not isinstance(key, MatchKey) or contest.is_predicted(key)}
    for key in matches:
        form_field = contest.form_field(key)
        jokers = JokerKey(""), JokerKey(form_field.round if form_field else "")
        changed |= {key.score, key.outcome, *jokers, *contest.joint_with.get(key, ())}
    return changed
