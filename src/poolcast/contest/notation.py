"""The entry format's names for questions, such as `score:Spain v Japan` and `reach:QF`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from poolcast.contest.codecs import Sides
from poolcast.contest.contest import Contest
from poolcast.contest.entry_bracket import PODIUM_KEYS
from poolcast.contest.picks import Entry, FormField, Key, Pick
from poolcast.files.errors import InputError, nearest, suggest
from poolcast.files.text import fold, keyword
from poolcast.formats.structure import STAGE_CODES, STAGE_NAMES

ENTRY_COLUMNS = ("contestant", "question", "pick")
MATCH_KINDS = ("score", "outcome", "advance", "chances")


class Asked(NamedTuple):
    """A question as someone named it. `blank` is None if the rulebook does not ask it."""

    key: Key
    form_field: FormField | None
    sides: Sides = None

    def read(self, text: str) -> Pick:
        assert self.form_field
        pick = self.form_field.codec.parse(text, self.sides)
        return self.form_field.codec.turned(pick) if self.sides and self.sides[0] != self.key.first else pick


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


class Notation:
    def __init__(self, contest: Contest) -> None:
        self.contest, self.context = contest, contest.context
        self._parsed: dict[str, Asked] = {}

    def parse(self, question: str) -> Asked:
        if question not in self._parsed:
            key, sides = self._key(question)
            self._parsed[question] = Asked(key, self.contest.form_field(key), sides)
        return self._parsed[question]

    def _key(self, question: str) -> tuple[Key, Sides]:
        head, _, rest = (part.strip() for part in question.partition(":"))
        kind = keyword(head)
        if kind.removeprefix("ko_") in MATCH_KINDS:
            stage = "group"
            if kind.startswith("ko_"):
                code, _, rest = rest.partition(":")
                stage = self._stage(code)
            return self.context.match_named(kind.removeprefix("ko_"), stage, rest)
        if kind == "reach":
            return Key(kind, self._stage(rest)), None
        if kind == "group":
            found = re.fullmatch(r"(\w)\s*:\s*([1-9])", rest.upper())
            key = found and Key(kind, found[1], int(found[2]) - 1)
            if not key or key not in self.contest.bracket.row_keys:
                groups = "".join(self.contest.tournament.groups)
                raise InputError(
                    f"'{question}' is not a place in a group.",
                    f"Write it like group:A:1, with one of {groups}.",
                )
            return key, None
        key = Key(kind, rest.upper())
        if not self.contest.form_field(key) and key not in PODIUM_KEYS:
            self._refuse_near_miss(question, key)
        return key, None

    def _refuse_near_miss(self, question: str, key: Key) -> None:
        """An unknown question is passed over, unless it looks like a slip for one that would have paid."""
        from rapidfuzz.distance import DamerauLevenshtein

        form = self.contest.form({})
        kinds = {form_field.key.kind for form_field in form} | {
            f"ko_{form_field.key.kind}" for form_field in form if form_field.key.is_match
        }
        if any(DamerauLevenshtein.distance(key.kind, kind) <= 1 + (len(kind) > 6) for kind in kinds):
            names = [self.question(form_field.key) for form_field in form]
            raise InputError(
                f"'{question}' is not a question of this contest.",
                suggest(question, nearest(question, names) or names),
            )

    def _stage(self, name: str) -> str:
        if not (stage := STAGE_NAMES.get(fold(name))):
            raise InputError(f"'{name}' is not a stage.", f"Use one of: {', '.join(STAGE_CODES.values())}.")
        self.context.require_stage(stage)
        return stage

    def question(self, key: Key, turned: bool = False) -> str:
        if key.is_match:
            prefix = key.kind if key.label == "group" else f"ko_{key.kind}:{STAGE_CODES[key.label]}"
            return f"{prefix}:{self.context.teams_text(key, turned)}"
        if key.kind == "group":
            return f"group:{key.label}:{key.first + 1}"
        return ":".join(filter(None, (key.kind, STAGE_CODES.get(key.label, key.label))))

    def lines(self, entry: Entry, empty_too: bool = False) -> Iterator[Line]:
        """An entry row by row in the form's order, with each match's teams as its bracket lists them."""
        contest, form = self.contest, self.contest.form(entry.picks)
        listed = {form_field.key for form_field in form}
        extra = [
            form_field for key in entry.picks if key not in listed and (form_field := contest.form_field(key))
        ]
        for form_field in (*form, *extra):
            key, turned = form_field.key, False
            if key.is_match and key.label != "group":
                index = self.context.match_of(key)
                seat = contest.bracket.seats(entry).get((key.label, key.first)) if index is None else None
                turned = bool((seat or 0) & 1) if index is None else contest.actual.pairing(index) != key[2:]
            title = form_field.title or self.context.teams_text(key, turned) + ": who goes on" * (
                key.kind == "advance"
            )
            items = form_field.items(entry.picks.get(key))
            for item in (*items, *[None] * (max(form_field.count, 1) - len(items)) * empty_too):
                yield Line(form_field, item, self.question(key, turned), title, turned)
