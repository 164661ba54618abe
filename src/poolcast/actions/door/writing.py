"""Editing entries.csv pick by pick. Every other row stays as it is, and so do a user's own columns."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime, timedelta
from functools import cache, cached_property, partial
from pathlib import Path

from poolcast.actions.door.offers import Edits
from poolcast.contest.contest import Contest
from poolcast.contest.deadlines import may_prove_late
from poolcast.contest.keys import Key
from poolcast.contest.notation import Notation
from poolcast.contest.picks import Entry, Pick
from poolcast.exchange.importing.listed import StoredQuestions
from poolcast.files.errors import InputError, located
from poolcast.now import now
from poolcast.store.folder import Change
from poolcast.store.other_answers import DatedAnswer, OtherAnswers, PersonAndKey
from poolcast.store.rows import StoredRow, read_rows, stored_moment
from poolcast.store.seen_off import noted
from poolcast.store.snapshot import Snapshot
from poolcast.store.spec import COLUMNS, ENTRIES, OTHER_ANSWERS, Void


class EntriesFile:
    def __init__(self, find: Callable[[str], Path | None], contest: Contest) -> None:
        self._path = find(ENTRIES)
        self._rows = read_rows(self._path, COLUMNS[ENTRIES]) if self._path else {}
        self._notation = Notation(contest)
        self._may_prove_late = cache(partial(may_prove_late, contest))
        self._questions = StoredQuestions(contest)
        self._keys: dict[str, Key | None] = {}
        self.others = OtherAnswers(find(OTHER_ANSWERS), contest)

    def place_of(self, row: StoredRow) -> tuple[str, Key | None]:
        """The contestant is in lower case. The key is None for what the rulebook does not ask."""
        question = row["question"]
        if question not in self._keys:
            self._keys[question] = self._key_of(question)
        return row["contestant"].casefold(), self._keys[question]

    def _key_of(self, question: str) -> Key | None:
        asked = self._questions.asked(question)
        return asked.key if asked and asked.form_field else None

    @cached_property
    def stamps(self) -> dict[PersonAndKey, datetime]:
        """When the stored picks were handed in, where that is known. Contestants are in lower case."""
        return self._moments("handed_in")

    @cached_property
    def imported(self) -> dict[PersonAndKey, datetime]:
        """When the picks were stored, where that may tell more than a stamp."""
        return self._moments("imported")

    def _moments(self, column: str) -> dict[PersonAndKey, datetime]:
        moments = {}
        for line, row in self._rows.items():
            if row[column]:
                name, key = self.place_of(row)
                with located(self._path, line):
                    if key and (moment := stored_moment(row[column])):
                        moments[name, key] = moment
        return moments

    def stamp(self, name: str, key: Key) -> datetime | None:
        return self.stamps.get((name.casefold(), key))

    def answer(self, snapshot: Snapshot, name: str, key: Key) -> DatedAnswer:
        """The stored one. Its pick is None if there is none."""
        pick = snapshot.pool.written.picks.get(name, {}).get(key)
        return DatedAnswer(self.stamp(name, key), pick, self.imported.get((name.casefold(), key)))

    def timed(self, snapshot: Snapshot, name: str, key: Key, pick: Pick) -> DatedAnswer:
        """A pick that comes now, without a time, as it is to be stored."""
        stored = self.answer(snapshot, name, key)
        if stored.stamp:  # So that importing the old one again changes nothing.
            return DatedAnswer(max(now(), stored.stamp + timedelta(seconds=1)), pick)
        if not self._may_prove_late(key):
            return DatedAnswer(None, pick)
        # Stamps tell one bracket from another, so a pairing that is changed by itself gets none.
        if stored.pick is None or self._notation.contest.is_predicted(key):
            return DatedAnswer(None, pick, imported=now())
        return DatedAnswer(now(), pick)

    def every_answer(self, snapshot: Snapshot) -> dict[PersonAndKey, list[DatedAnswer]]:
        """Where any has a time: a person's answers to a question, in the order in which they came."""
        answers = {}
        for folded, key in dict.fromkeys([*self.stamps, *self.imported, *self.others.answers]):
            name = snapshot.pool.written.spelling(folded) or self.others.spelling(folded)
            answers[name, key] = self.answers(snapshot, name, key)
        return answers

    def answers(self, snapshot: Snapshot, name: str, key: Key) -> list[DatedAnswer]:
        given = (*self.others.of(name, key), self.answer(snapshot, name, key))
        return sorted(
            (answer for answer in given if answer.pick is not None), key=lambda answer: answer.order
        )

    def write(
        self,
        change: Change,
        before: Snapshot,
        edits: Mapping[str, Edits],
        timed: Mapping[PersonAndKey, DatedAnswer],
        also_given: Mapping[PersonAndKey, Sequence[DatedAnswer]] | None = None,
    ) -> None:
        """Raises, so that nothing is written, unless the pool then holds just these picks.

        `timed` has the answers whose times are to be stored. What they displace is kept among the other
        answers, and so is what was `also_given`.
        """
        picked = {key for edited in edits.values() for key in edited}
        change.set(**noted(self._notation.contest, change.settings(), picked))
        self._keep_other_answers(change, before, edits, timed, also_given or {})
        if not edits and not timed:
            return
        rows = self._edited_rows(edits, before)
        answers = {(name.casefold(), key): answer for (name, key), answer in timed.items()}
        for row in rows if timed else ():
            name, key = self.place_of(row)
            if key and (answer := answers.get((name, key))):
                row.update(answer.time_cells)
        change.write_rows(ENTRIES, rows)
        voids = change.settings().void
        change.set(void=[void for void in voids if self._outlasts(void, before, edits, answers)])
        after = before.reread(change).pool.written
        for name, edited in edits.items():
            picks = after.picks.get(after.spelling(name) or name, {})
            if failed := [key for key, pick in edited.items() if picks.get(key) != pick]:
                cause = f"{name}'s pick for {self._notation.question(failed[0])} would not take effect."
                raise InputError(cause, "Nothing was written. Look at that person's rows.", self._path)

    def _keep_other_answers(
        self,
        change: Change,
        before: Snapshot,
        edits: Mapping[str, Edits],
        timed: Mapping[PersonAndKey, DatedAnswer],
        also_given: Mapping[PersonAndKey, Sequence[DatedAnswer]],
    ) -> None:
        taken_out = [(name, key) for name in edits for key, pick in edits[name].items() if pick is None]
        has_time = {name for name, _ in timed}
        given, counting = {}, {}
        for name, key in (*timed, *also_given, *(place for place in taken_out if place[0] in has_time)):
            is_only_answer = name not in before.pool.written.picks and (name, key) not in also_given
            if is_only_answer and not self.others.answers:
                continue  # This spares a first import the work.
            old = self.answer(before, name, key)
            new = timed.get((name, key), old._replace(pick=edits.get(name, {}).get(key, old.pick)))
            answers = [old, *also_given.get((name, key), ())]
            others = [answer for answer in answers if answer.pick is not None and answer != new]
            if others or self.others.of(name, key):
                given[name, key] = others
                counting[name, key] = new
        if given:
            self.others.write(change, given, counting)

    def _edited_rows(self, edits: Mapping[str, Edits], before: Snapshot) -> list[StoredRow]:
        """Each contestant's rows stay together, and a changed pick keeps its place among them."""
        by_person: dict[str, dict[Key | int, list[StoredRow]]] = defaultdict(dict)
        for line, row in self._rows.items():
            name, key = self.place_of(row)
            by_person[name].setdefault(key or line, []).append(dict(row))
        for name, edited in edits.items():
            rows = by_person[name.casefold()]
            old = {key: rows[key] for key in edited if key in rows}
            rows.update({key: [] for key in old})
            picks = {**before.pool.written.picks.get(name, {}), **edited}
            entry = Entry(name, {key: pick for key, pick in picks.items() if pick is not None})
            for form_line in self._notation.lines(entry):
                if (key := form_line.form_field.key) in edited:
                    new = {"contestant": name, "question": form_line.question, "pick": form_line.pick}
                    if key in old:  # A pick that stays keeps the remarks beside it.
                        new = next((row for row in old[key] if row["pick"] == new["pick"]), {}) | new
                    rows.setdefault(key, []).append(new)
        return [row for rows in by_person.values() for same in rows.values() for row in same]

    def _outlasts(
        self,
        void: Void,
        before: Snapshot,
        edits: Mapping[str, Edits],
        timed: Mapping[PersonAndKey, DatedAnswer],
    ) -> bool:
        """A void goes when its pick is replaced, unless that is kept among the other answers and may come back."""
        edited = next((edits[name] for name in edits if name.casefold() == void.contestant.casefold()), {})
        asked = self._notation.parse(void.question)
        if asked.key not in edited or not asked.form_field:
            return True
        if void.pick is None:
            return False
        answer = timed.get((void.contestant.casefold(), asked.key))
        if asked.read(void.pick) not in asked.form_field.items(edited[asked.key]):
            return answer is not None
        # Once the pick has been replaced, the void is for that very answer, and not for a new one like it.
        return void in before.pool.written.voids or answer in self.others.of(void.contestant, asked.key)
