"""The entry format's names for questions, such as `score:Spain v Japan` and `reach:QF`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from poolcast.contest.bracket import PODIUM_KEYS
from poolcast.contest.codecs import Sides
from poolcast.contest.contest import Contest
from poolcast.contest.picks import Blank, Entry, Key, Pick
from poolcast.files.errors import InputError, nearest, suggest
from poolcast.files.text import fold, keyword
from poolcast.tournament.structure import STAGE_CODES, STAGE_NAMES

MATCH_KINDS = ("score", "outcome", "advance", "chances")


class Asked(NamedTuple):
    """A question as someone named it. `blank` is None if the rulebook does not ask it."""

    key: Key
    blank: Blank | None
    sides: Sides = None

    def read(self, text: str) -> Pick:
        assert self.blank
        pick = self.blank.codec.parse(text, self.sides)
        return self.blank.codec.turned(pick) if self.sides and self.sides[0] != self.key.first else pick


class Line(NamedTuple):
    """One row of an entry. `item` is None where it is still empty."""

    blank: Blank
    item: Pick
    question: str
    title: str
    turned: bool

    def text_of(self, item: Pick) -> str:
        codec = self.blank.codec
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
            self._parsed[question] = Asked(key, self.contest.blank(key), sides)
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
        if not self.contest.blank(key) and key not in PODIUM_KEYS:
            self._refuse_near_miss(question, key)
        return key, None

    def _refuse_near_miss(self, question: str, key: Key) -> None:
        """An unknown question is passed over, unless it looks like a slip for one that would have paid."""
        from rapidfuzz.distance import DamerauLevenshtein

        form = self.contest.form({})
        kinds = {blank.key.kind for blank in form} | {
            f"ko_{blank.key.kind}" for blank in form if blank.key.is_match
        }
        if any(DamerauLevenshtein.distance(key.kind, kind) <= 1 + (len(kind) > 6) for kind in kinds):
            names = [self.question(blank.key) for blank in form]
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
        listed = {blank.key for blank in form}
        extra = [blank for key in entry.picks if key not in listed and (blank := contest.blank(key))]
        for blank in (*form, *extra):
            key, turned = blank.key, False
            if key.is_match and key.label != "group":
                index = self.context.match_of(key)
                seat = contest.bracket.seats(entry).get((key.label, key.first)) if index is None else None
                turned = bool((seat or 0) & 1) if index is None else contest.actual.pairing(index) != key[2:]
            title = blank.title or self.context.teams_text(key, turned) + ": who goes on" * (
                key.kind == "advance"
            )
            items = blank.items(entry.picks.get(key))
            for item in (*items, *[None] * (max(blank.count, 1) - len(items)) * empty_too):
                yield Line(blank, item, self.question(key, turned), title, turned)
