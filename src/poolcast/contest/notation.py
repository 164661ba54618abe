"""An entry as rows of text: the names of its questions, such as `score:Spain v Japan`, and its picks."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from poolcast.contest.codecs import Sides
from poolcast.contest.contest import Contest
from poolcast.contest.keys import Key, MatchKey, UnaskedKey
from poolcast.contest.picks import Entry, FormField, Pick
from poolcast.contest.questions.base import Named
from poolcast.files.errors import InputError, nearest, suggest
from poolcast.files.text import keyword
from poolcast.formats.structure import TABLE_STAGE

ENTRY_COLUMNS = ("contestant", "question", "pick")


class Asked(NamedTuple):
    """A question as someone named it. `form_field` is None if the rulebook does not ask it."""

    key: Key
    form_field: FormField | None
    sides: Sides = None

    def read(self, text: str) -> Pick:
        assert self.form_field
        codec = self.form_field.codec
        pick = codec.parse(text, self.sides)
        return pick if self.sides in (None, self.key.sides) else codec.turned(pick)


class Line(NamedTuple):
    """One row of an entry. `item` is None where it is still empty."""

    form_field: FormField
    item: Pick
    question: str
    title: str
    turned: bool

    def text_of(self, item: Pick) -> str:
        codec = self.form_field.codec
        return "" if item is None else codec.text(codec.turned(item) if self.turned else item)

    @property
    def pick(self) -> str:
        return self.text_of(self.item)

    @property
    def asked(self) -> Asked:
        """For reading what someone types into this row."""
        key = self.form_field.key
        return Asked(key, self.form_field, key.sides[::-1] if key.sides and self.turned else key.sides)


def with_remark(text: str, remark: str) -> str:
    return f"{text} ({remark})" if remark else text


class Notation:
    def __init__(self, contest: Contest) -> None:
        self.contest = contest
        self._line = lru_cache(maxsize=65536, typed=True)(self._new_line)  # Entries share most of their rows.
        self.names = contest.context.names
        self._parsed: dict[str, Asked] = {}
        # A pool's entries name the same questions again and again.
        self.question = cache(self._question)
        self._match_name = cache(self.names.name)

    def parse(self, question: str) -> Asked:
        if question not in self._parsed:
            key, sides = self._named(question)
            self._parsed[question] = Asked(key, self.contest.form_field(key), sides)
        return self._parsed[question]

    def _named(self, question: str) -> Named:
        head, _, detail = question.partition(":")
        word = keyword(head.strip())
        for asker in self.contest.askers:
            if named := asker.key_named(word, detail.strip()):
                return named
        self._refuse_near_miss(question, word)
        return Named(UnaskedKey(word.removeprefix("ko_")))

    def _refuse_near_miss(self, question: str, word: str) -> None:
        """An unknown question is passed over, unless it looks like a slip for one that would have paid."""
        from rapidfuzz.distance import DamerauLevenshtein

        keys = [form_field.key for form_field in self.contest.form({})]
        words = {key.word for key in keys} | {f"ko_{key.word}" for key in keys if isinstance(key, MatchKey)}
        if any(DamerauLevenshtein.distance(word, known) <= (2 if len(known) > 6 else 1) for known in words):
            names = list(map(self.question, keys))
            raise InputError(
                f"'{question}' is not a question of this contest.",
                suggest(question, nearest(question, names) or names),
            )

    def _question(self, key: Key, turned: bool = False) -> str:
        return key.notation(self.names, turned)

    def title(self, form_field: FormField, turned: bool = False) -> str:
        """For a person to read: a match's teams, and what is asked where that is not the score or the outcome."""
        key = form_field.key
        if not isinstance(key, MatchKey):
            return form_field.title
        return ": ".join(filter(None, (self._match_name(key.match, turned), form_field.title)))

    def _is_turned(self, key: Key, entry: Entry) -> bool:
        """Whether the real fixture, or else the entry's bracket, lists the teams the other way round."""
        if (
            not isinstance(key, MatchKey)
            or key.match.stage == TABLE_STAGE
            or self.names.order_matters(key.match)
        ):
            return False
        if key.match in self.contest.actual.fixture_of or not self.contest.bracket:
            return self.contest.context.is_listed_turned(key.match)
        return self.contest.bracket.seats(entry).get((key.match.stage, key.match.first), 0) % 2 == 1

    def lines(self, entry: Entry, empty_too: bool = False) -> Iterator[Line]:
        """An entry row by row, in the form's order."""
        form = self.contest.form(entry.picks)
        listed = {form_field.key for form_field in form}
        unlisted = filter(None, (self.contest.form_field(key) for key in entry.picks if key not in listed))
        for form_field in (*form, *unlisted):
            key = form_field.key
            items = list(form_field.items(entry.picks.get(key)))
            if empty_too:
                items += [None] * (max(form_field.count, 1) - len(items))
            turned = self._is_turned(key, entry)
            for item in items:
                yield self._line(form_field, item, turned)

    def _new_line(self, form_field: FormField, item: Pick, turned: bool) -> Line:
        title = with_remark(self.title(form_field, turned), self.contest.remark(form_field.key, item))
        return Line(form_field, item, self.question(form_field.key, turned), title, turned)
