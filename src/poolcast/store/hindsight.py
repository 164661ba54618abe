"""Stored picks whose own times show that they were made after their match began.

The door keeps those out. But an edited file can move a kick-off, and an earlier answer that turns up later can
show that a joker was already spent.
"""

from collections.abc import Mapping
from datetime import datetime
from functools import cache, partial
from pathlib import Path

from poolcast.contest.clock import Closing, soonest
from poolcast.contest.contest import Contest
from poolcast.contest.deadlines import closing_of_change, moved_items
from poolcast.contest.keys import JokerKey, Key, MatchKey
from poolcast.contest.notation import Notation
from poolcast.contest.picks import Pick
from poolcast.exchange.importing.listed import StoredQuestions
from poolcast.files.errors import located
from poolcast.files.reading import read_text
from poolcast.files.wording import cut_short
from poolcast.store.other_answers import DatedAnswer, OtherAnswers, PersonAndKey, last_in_time
from poolcast.store.rows import read_rows, stored_moment
from poolcast.store.spec import COLUMNS, ENTRIES
from poolcast.store.written import Written

_MOST_TOLD = 10


def overruled_picks(
    contest: Contest, written: Written, entries: Path, others: OtherAnswers, pool_made: datetime
) -> dict[PersonAndKey, Pick]:
    """Each with the person's last answer before the match, or None."""
    text = read_text(entries)
    if not any(column in text for column in COLUMNS[ENTRIES].optional):
        return {}  # That spares reading the rows again.
    asked_by = cache(StoredQuestions(contest).asked)
    kick_off = cache(partial(_kick_off, contest))

    @cache
    def suspect(question: str, handed_in: str, imported: str) -> Key | None:
        if not (asked := asked_by(question)) or not asked.form_field:
            return None
        answer = DatedAnswer(stored_moment(handed_in), None, stored_moment(imported))
        is_late = answer.is_allowed_by(kick_off(asked.key, None, None), pool_made) is False
        return asked.key if is_late or isinstance(asked.key, JokerKey) else None

    overruled = {}
    for line, row in read_rows(entries, COLUMNS[ENTRIES]).items():
        times = row["handed_in"], row["imported"]
        if not any(times) or not (name := written.spelling(row["contestant"])):
            continue
        with located(entries, line):
            key = suspect(row["question"], *times)
        if key and (pick := written.picks[name].get(key)) is not None:
            stored = DatedAnswer(stored_moment(times[0]), pick, stored_moment(times[1]))
            earlier = [answer for answer in others.of(name, key) if answer.order < stored.order]
            counting = last_in_time(contest, key, [*earlier, stored], kick_off, pool_made)
            if counting.pick != pick:
                overruled[name, key] = counting.pick
    return overruled


def _kick_off(contest: Contest, key: Key, before: Pick, after: Pick) -> Closing:
    """Not the rulebook's deadline: a change of that does not reach back."""
    fixture_of = contest.actual.fixture_of
    if isinstance(key, JokerKey):
        matches = moved_items(contest, key, before, after)
    elif isinstance(key, MatchKey) and not contest.is_predicted(key):
        matches = {key.match}
    else:
        is_of_a_round = bool(contest.game and contest.game.matches_of(key))
        return closing_of_change(contest, key, before, after) if is_of_a_round else Closing()
    return soonest(
        contest.clock.of_match("match", fixture_of[match]) for match in matches & fixture_of.keys()
    )


def overruled_notes(contest: Contest, overruled: Mapping[PersonAndKey, Pick]) -> list[str]:
    told = [
        f"{name}'s pick for {Notation(contest).question(key)} {_why(key, pick)}."
        for (name, key), pick in overruled.items()
    ]
    return cut_short(told, _MOST_TOLD, "And so with {:,} more picks.")


def _why(key: Key, counting: Pick) -> str:
    if counting is None:
        return "came after kick-off, so it does not count"
    if isinstance(key, JokerKey):
        return "came after a joker was spent, and that one stays where it was"
    return "came after kick-off, so their earlier answer counts"
