"""The entry form: the fields of all the questions, and who reads each."""

from collections.abc import Sequence

from poolcast.contest.context import Context
from poolcast.contest.keys import BracketKey, Key, MatchKey, ReachKey
from poolcast.contest.picks import FormField, Picks
from poolcast.contest.questions.base import Question
from poolcast.formats.structure import TABLE_STAGE


class Form:
    """With `in_turn`, tables and rounds stand in the order of play, not in the rulebook's."""

    def __init__(self, questions: Sequence[Question], context: Context, in_turn: bool) -> None:
        self._questions = questions
        self._plainest_first = sorted(questions, key=lambda question: question.reads_entry)
        self._turn = [*context.tables.row_keys, *map(ReachKey, context.tournament.rounds)] if in_turn else []
        self._readers: dict[Key, list[Question]] = {}
        self._fields: dict[Key, FormField | None] = {}

    def readers(self, key: Key) -> list[Question]:
        if key not in self._readers:
            self._readers[key] = [question for question in self._plainest_first if question.form_field(key)]
        return self._readers[key]

    def field(self, key: Key) -> FormField | None:
        if key not in self._fields:
            readers = self.readers(key)
            self._fields[key] = readers[0].form_field(key) if readers else None
        return self._fields[key]

    def fields(self, picks: Picks) -> list[FormField]:
        """They depend on the picks where the entry's own bracket says who meets."""
        form: dict[Key, FormField] = {}
        for question in self._questions:
            for form_field in question.form_fields(picks):
                form.setdefault(form_field.key, form_field)
        in_turn = dict.fromkeys(key for key in self._turn if key in form)
        if not in_turn:
            return list(form.values())
        keys = list(form)
        start = next(number for number, key in enumerate(keys) if _follows_the_table_matches(key))
        rest = [key for key in keys[start:] if key not in in_turn]
        return [form[key] for key in (*keys[:start], *in_turn, *rest)]


def _follows_the_table_matches(key: Key) -> bool:
    return isinstance(key, BracketKey) or (isinstance(key, MatchKey) and key.match.stage != TABLE_STAGE)
