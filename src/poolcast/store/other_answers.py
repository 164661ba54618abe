"""other-answers.csv: answers that do not count, kept in case a deadline proves to be another than it seemed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from poolcast.contest.clock import Closing
from poolcast.contest.contest import Contest
from poolcast.contest.deadlines import with_spent_jokers
from poolcast.contest.keys import Key
from poolcast.contest.notation import Notation
from poolcast.contest.picks import Pick
from poolcast.files.errors import located
from poolcast.store.folder import Change
from poolcast.store.rows import StoredRow, moment_text, read_rows, stored_moment
from poolcast.store.spec import COLUMNS, OTHER_ANSWERS

_LONG_AGO = datetime.min.replace(tzinfo=UTC)

PersonAndKey = tuple[str, Key]
"""A contestant and a question."""


class DatedAnswer(NamedTuple):
    stamp: datetime | None
    """None for a first answer that came without a time."""
    pick: Pick
    imported: datetime | None = None
    """When it was stored, where that may tell more than its stamp."""

    @property
    def order(self) -> datetime:
        return self.stamp or _LONG_AGO

    @property
    def time_cells(self) -> StoredRow:
        return {"handed_in": moment_text(self.stamp), "imported": moment_text(self.imported)}

    @property
    def has_time(self) -> bool:
        return bool(self.stamp or self.imported)

    def is_allowed_by(self, closing: Closing, pool_made: datetime) -> bool | None:
        """None where only a person can tell. A pool that is set up late takes first answers without a time."""
        if not self.stamp:
            is_set_up_late = closing.allows(pool_made) is False
            return closing.allows(self.imported) if self.imported and not is_set_up_late else True
        if not self.imported:
            return closing.allows(self.stamp)
        if closing.falls_on_its_day(self.stamp):
            return False  # Its match had no date when it was let in, so the organiser has not been asked.
        return closing.allows(min(self.stamp, self.imported))


NO_ANSWER = DatedAnswer(None, None)


def last_in_time(
    contest: Contest,
    key: Key,
    given: Iterable[DatedAnswer],
    closing_of_change: Callable[[Key, Pick, Pick], Closing],
    pool_made: datetime,
) -> DatedAnswer:
    """Of one person's answers to one question, in the order in which they came."""
    counting = NO_ANSWER
    for answer in given:
        pick = with_spent_jokers(contest, key, counting.pick, answer.pick, answer.order)
        if answer.is_allowed_by(closing_of_change(key, counting.pick, pick), pool_made) is not False:
            counting = answer._replace(pick=pick)
    return counting


class OtherAnswers:
    def __init__(self, path: Path | None, contest: Contest) -> None:
        self._path = path
        self._contest = contest
        self._notation = Notation(contest)
        self._unasked: list[StoredRow] = []
        self._spellings: dict[str, str] = {}

    @cached_property
    def answers(self) -> dict[PersonAndKey, list[DatedAnswer]]:
        """By contestant, in lower case, and question."""
        parse = cache(self._notation.parse)
        picks: dict[tuple[str, Key, datetime | None, datetime | None], Pick] = {}
        for line, row in (read_rows(self._path, COLUMNS[OTHER_ANSWERS]) if self._path else {}).items():
            with located(self._path, line):
                asked = parse(row["question"])
                if not asked.form_field:
                    self._unasked.append(row)
                    continue
                self._spellings[row["contestant"].casefold()] = row["contestant"]
                times = stored_moment(row["handed_in"]), stored_moment(row["imported"])
                answer = row["contestant"].casefold(), asked.key, *times
                item = asked.read(row["pick"])
                picks[answer] = asked.form_field.adding(item, to=picks.get(answer))
        answers = defaultdict(list)
        for (name, key, stamp, imported), pick in picks.items():
            answers[name, key].append(DatedAnswer(stamp, pick, imported))
        return dict(answers)

    def of(self, name: str, key: Key) -> list[DatedAnswer]:
        return self.answers.get((name.casefold(), key), [])

    def spelling(self, name: str) -> str:
        return self._spellings[name.casefold()]

    def write(
        self,
        change: Change,
        given: Mapping[PersonAndKey, Iterable[DatedAnswer]],
        counting: Mapping[PersonAndKey, DatedAnswer],
    ) -> None:
        """Add the answers that were `given`, and leave out those that are `counting`."""
        answers = dict(self.answers)
        for (name, key), new in given.items():
            by_stamp = {answer.stamp: answer for answer in (*self.of(name, key), *new)}
            if counting[name, key].pick is not None:
                by_stamp.pop(counting[name, key].stamp, None)
            answers[name.casefold(), key] = sorted(by_stamp.values(), key=lambda answer: answer.order)
            self._spellings[name.casefold()] = name
        rows = [
            {"contestant": self._spellings[name], **row}
            for (name, key), same in answers.items()
            for answer in same
            for row in self._rows(key, answer)
        ]
        change.write_rows(OTHER_ANSWERS, [*self._unasked, *rows])

    def _rows(self, key: Key, answer: DatedAnswer) -> list[StoredRow]:
        form_field = self._contest.form_field(key)
        assert form_field
        question = self._notation.question(key)
        return [
            {"question": question, "pick": form_field.codec.text(item), **answer.time_cells}
            for item in form_field.items(answer.pick)
        ]
