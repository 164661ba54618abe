"""Picks that were let in while a match had no date, or a later one, and that prove to have been late."""

from poolcast.actions.door.joining import match_closings
from poolcast.actions.door.writing import EntriesFile
from poolcast.actions.voids import describe
from poolcast.contest.keys import MatchKey
from poolcast.contest.notation import Notation
from poolcast.now import now
from poolcast.store.folder import Change
from poolcast.store.snapshot import Snapshot
from poolcast.store.spec import Void


def void_overtaken_picks(change: Change, before: Snapshot, after: Snapshot) -> list[str]:
    """So that it makes no difference whether the forms or the results are entered first. Says what was done."""
    earlier, contest = before.pool.contest_now, after.pool.contest_now
    present = now()
    closings = match_closings(earlier)
    brought_forward = {
        match
        for match, closing in match_closings(contest).items()
        if closing.allows(present) is False
        and match in closings
        and closing.late_from != closings[match].late_from
    }
    if not brought_forward:
        return []
    notation = Notation(contest)
    voids = []
    for (folded, key), stamp in EntriesFile(change.file, contest).stamps.items():
        if not isinstance(key, MatchKey) or key.match not in brought_forward or stamp > present:
            continue
        was_late, is_late = (one.closing(key).allows(stamp) is False for one in (earlier, contest))
        name = after.pool.written.spelling(folded)
        form_field = contest.form_field(key)
        if is_late and not was_late and name and form_field and key in after.written[name]:
            pick = form_field.codec.text(after.written[name][key])
            voids.append(Void(contestant=name, question=notation.question(key), pick=pick))
    if not voids:
        return []
    change.set(void=[*change.settings().void, *voids])
    return [
        *(f"{describe([void])} is void: it proves to have come after the deadline." for void in voids),
        "Import the form again to bring back an earlier answer. 'void --lift' lets a pick count.",
    ]
