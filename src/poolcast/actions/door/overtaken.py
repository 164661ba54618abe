"""Judging stored answers again, when a result's date moves a deadline.

So it makes no difference whether the forms or the results are entered first.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cache, partial

from poolcast.actions.door.joining import Joining
from poolcast.actions.door.notes import pick_text
from poolcast.actions.door.offers import Edits
from poolcast.actions.door.writing import EntriesFile
from poolcast.contest.contest import Contest
from poolcast.contest.deadlines import closing_of_change
from poolcast.contest.keys import AdvanceKey, Key
from poolcast.contest.notation import Notation
from poolcast.files.wording import cut_short
from poolcast.store.folder import Change
from poolcast.store.other_answers import NO_ANSWER, DatedAnswer, PersonAndKey, last_in_time
from poolcast.store.people import edit_people, missed_text
from poolcast.store.snapshot import Snapshot

_MOST_TOLD = 20


def judge_again(change: Change, before: Snapshot, after: Snapshot) -> list[str]:
    """Each person's last answer in time takes the place of one that proves late. Says what was done."""
    earlier, contest = before.pool.contest_now, after.pool.contest_now
    if earlier.clock.last_moments == contest.clock.last_moments:
        return []
    _update_missed(change, after)
    file = EntriesFile(change.file, contest)
    answers = {
        (name, key): given
        for (name, key), given in file.every_answer(after).items()
        if earlier.form_field(key)
    }
    counted, counting = (_counting(one, answers, after.files.stored.made) for one in (earlier, contest))
    moved = {
        (name, key): answer
        for (name, key), answer in counting.items()
        if answer != counted[name, key] and counted[name, key].pick == file.answer(after, name, key).pick
    }
    edits: dict[str, Edits] = defaultdict(dict)
    for (name, key), answer in moved.items():
        if answer.pick != counted[name, key].pick:
            edits[name][key] = answer.pick
    file.write(change, after, edits, moved)
    notation = Notation(contest)
    told = [
        _told(notation, name, key, counted[name, key], moved[name, key])
        for name, keys in edits.items()
        for key in keys
    ]
    said = cut_short(told, _MOST_TOLD, "And so with {:,} more picks.")
    if any(_may_have_come_in_time(contest, key, counted[name, key]) for name in edits for key in edits[name]):
        said.append("If such picks reached you in time, import them again, and say so when you are asked.")
    return said


def _counting(
    contest: Contest, answers: Mapping[PersonAndKey, Sequence[DatedAnswer]], pool_made: datetime
) -> dict[PersonAndKey, DatedAnswer]:
    """Of each list the last one in time, and of predicted pairings only those of a person's last bracket."""
    closing = cache(partial(closing_of_change, contest))
    counting = {
        (name, key): last_in_time(contest, key, given, closing, pool_made)
        for (name, key), given in answers.items()
    }
    counting |= {
        (name, key): NO_ANSWER
        for (name, key), answer in counting.items()
        if isinstance(key, AdvanceKey)
        and any(
            _is_superseded(answer, answers.get((name, result), ()), counting.get((name, result), NO_ANSWER))
            for result in (key.score, key.outcome)
        )
    }
    pairings = {(name, key): answer for (name, key), answer in counting.items() if contest.is_predicted(key)}
    last_bracket = {
        name: answer.order for (name, _), answer in sorted(pairings.items(), key=lambda one: one[1].order)
    }
    return counting | {
        (name, key): NO_ANSWER
        for (name, key), answer in pairings.items()
        if answer.order < last_bracket[name]
    }


def _is_superseded(advancer: DatedAnswer, scores: Sequence[DatedAnswer], counting: DatedAnswer) -> bool:
    """Who goes through stands and falls with the score that it came with."""
    came_with = (score for score in scores if score.order == advancer.order)
    return counting.order > advancer.order and any(score.pick != counting.pick for score in came_with)


def _may_have_come_in_time(contest: Contest, key: Key, answer: DatedAnswer) -> bool:
    """Whether it is out only because nothing shows that it did."""
    if not answer.imported:
        return False
    closing = contest.closing(key)
    return (
        closing.falls_on_its_day(answer.stamp) if answer.stamp else closing.allows(answer.imported) is False
    )


def _told(notation: Notation, name: str, key: Key, old: DatedAnswer, new: DatedAnswer) -> str:
    about = f"{name}'s pick for {notation.question(key)}"
    if old.pick is None or new.order > old.order:
        return f"{about} is {pick_text(notation, key, new.pick)} again, since that came in time after all."
    late = f"{about} ({pick_text(notation, key, old.pick)}) proves to have come after the deadline"
    if _may_have_come_in_time(notation.contest, key, old):
        when = "is stamped on the day of the match" if old.stamp else "was imported after the deadline"
        late = f"{about} ({pick_text(notation, key, old.pick)}) {when}"
    if new.pick is None:
        return f"{late}, and does not count."
    return f"{late}, so the earlier {pick_text(notation, key, new.pick)} counts."


def _update_missed(change: Change, after: Snapshot) -> None:
    contest = after.pool.contest_now
    if joined := {person.name: person.joined for person in after.files.people if person.joined}:
        joining = Joining(contest, has_contestants=True)
        missed = {
            name: joining.missed_by(when, after.pool.missed.get(name, set())) for name, when in joined.items()
        }
        edit_people(change, {name: {"missed": missed_text(contest.actual, missed[name])} for name in missed})
