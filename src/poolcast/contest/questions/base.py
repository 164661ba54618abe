"""What every kind of question provides."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from datetime import datetime
from functools import cached_property
from typing import Annotated, Any, ClassVar, Generic, NamedTuple

from pydantic import AfterValidator, WithJsonSchema
from typing_extensions import TypeVar

from poolcast.arrays import Floats
from poolcast.contest.bets import Bet, Bounds
from poolcast.contest.clock import Closing
from poolcast.contest.codecs import Codec, Sides
from poolcast.contest.context import Context
from poolcast.contest.facts import Fact
from poolcast.contest.keys import Key
from poolcast.contest.people import People
from poolcast.contest.picks import Crowd, Entry, FormField, Limit, Pick, Picks
from poolcast.contest.rules import Deadline
from poolcast.contest.selectors import Locator, nowhere
from poolcast.files.documents import Spec
from poolcast.files.text import keyword, squashed
from poolcast.formats.structure import Pairing

_ID = "^[a-z][a-z0-9_]{0,39}$"


def _checked_id(text: str) -> str:
    if not re.fullmatch(_ID, text):
        like = keyword(text)[:40] if re.fullmatch(_ID, keyword(text)[:40]) else "top_scorer"
        raise ValueError(f"use small letters, digits and _, as in {like}.")
    return text


Id = Annotated[str, AfterValidator(_checked_id), WithJsonSchema({"type": "string", "pattern": _ID})]
Distribution = Callable[[Fact], Floats]
"""The chance of each of a fact's values, with NOTHING last."""


class Terms(Spec):
    part: Id | None = None
    """The column of the leaderboard that these points go under."""
    deadline: Deadline | None = None
    """If it is not the rulebook's."""


TermsT = TypeVar("TermsT", bound=Terms, default=Any)
KeyT = TypeVar("KeyT", bound=Key, default=Any)


class Named(NamedTuple):
    """A key as someone wrote it. `sides` are a match's teams in the written order."""

    key: Key
    sides: Sides = None


class Fate(NamedTuple):
    """Where someone stands in a game that puts people out."""

    text: str
    is_out: bool


class Question(ABC, Generic[TermsT, KeyT]):
    """Turns picks into bets. Raises InputError when made, if it does not fit the tournament.

    A kind of question must give `form_fields`, `bets`, `bounds` and `describe`. The rest has defaults.
    """

    terms_type: ClassVar[type[Terms]]
    default_part: ClassVar[str]
    reads_crowd = False
    """Whether `given` looks at other people's picks."""
    pays = True
    """False for a rule that only restricts other questions' picks."""
    reads_entry = False
    """Whether its fields are best filled last, because their worth depends on the other picks."""
    plans = False
    """Whether the optimiser leaves its fields to `plan`."""

    def __init__(self, terms: TermsT, context: Context, at: Locator = nowhere) -> None:
        self.terms = terms
        self.context = context
        self.tournament = context.tournament
        self.at = at
        self.deadline: str | datetime = terms.deadline or context.rules.deadline
        self.part = terms.part or self.default_part
        self.prepare()

    def prepare(self) -> None:
        """Check the terms against the tournament."""

    def join(self, others: Sequence["Question"]) -> None:
        """Meet the rulebook's other questions."""

    # The form

    @abstractmethod
    def form_fields(self, picks: Picks) -> Iterator[FormField]:
        """Its lines of the entry form, which may depend on the entry's bracket."""

    @cached_property
    def closes(self) -> Closing:
        return self.context.clock.of_question(self.deadline)

    def new_field(
        self, key: KeyT, section: str, title: str, codec: Codec, closes: Closing | None = None, **more: Any
    ) -> FormField:
        """A field that closes with the question, unless told otherwise, and goes by its title in a sheet."""
        closes = closes or self.closes
        more.setdefault("is_open", self.context.clock.is_open(closes))
        more.setdefault("headings", (title,))
        return FormField(key, section, title, codec, closes, **more)

    def item_closing(self, key: KeyT, item: Pick) -> Closing | None:
        """Where one item closes before its field does."""
        return None

    @cached_property
    def _by_key(self) -> dict[Key, FormField]:
        return {form_field.key: form_field for form_field in self.form_fields({})}

    def form_field(self, key: Key) -> FormField | None:
        """The field for a key that it reads, even one that is not on the form."""
        return self._by_key.get(key)

    def key_named(self, word: str, detail: str) -> Named | None:
        """The key that an entry file calls `word:detail`, if it is one of this question's."""
        named = (key for key in self._by_key if key.word == word and squashed(key.detail) == squashed(detail))
        return next(map(Named, named), None)

    def limits(self) -> Sequence[Limit]:
        return ()

    def breaches(self, entry: Entry) -> Iterator[str]:
        if limits := self.limits():
            held = [
                (key, item)
                for key, form_field in self._by_key.items()
                for item in form_field.items(entry.picks.get(key))
            ]
            for limit in limits:
                if sum(limit.weights.get(pair, 0) for pair in held) > limit.most + 1e-9:
                    yield limit.breach

    def defaults(self, picks: Picks, excused: Collection[Pairing]) -> Picks:
        """What counts for the picks that were not made in time."""
        return {}

    def fill_in(self, entries: Sequence[Picks]) -> None:
        """Add to everyone's picks the defaults that depend on the whole pool."""

    def remark(self, key: KeyT, item: Pick) -> str:
        """A few words to show beside an item, such as a team's opponent."""
        return ""

    # Points

    def given(self, key: KeyT, item: Pick, entry: Entry, crowd: Crowd) -> Hashable:
        """All that an item's bets depend on among the entry's other picks and other people's."""
        return None

    @abstractmethod
    def bets(self, key: KeyT, item: Pick, given: Any) -> Sequence[Bet]:
        """What an item stands to earn. The first bet is the one whose chance is shown."""

    def fixture_of(self, key: KeyT, item: Pick) -> int | None:
        """The fixture whose round and month its points count in. None for the tournament as a whole."""
        return None

    @abstractmethod
    def bounds(self) -> Bounds:
        """What all its picks together can earn."""

    def open_bounds(self) -> Bounds:
        """What the picks that can still be made or changed can earn."""
        return self.bounds() if self.context.clock.is_open(self.closes) else Bounds(0, 0)

    def happened(self, key: KeyT) -> str:
        """The right answer in words, once it is known."""
        return ""

    def to_record(self) -> Sequence["Question"]:
        """Bonus questions of its own, which nobody is asked, and whose answers the organiser records."""
        return ()

    def fate(self, picks: Picks) -> Fate | None:
        return None

    def is_decided(self, entries: Sequence[Picks]) -> bool:
        """Whether the order of these entries is final, though matches may be left."""
        return False

    @abstractmethod
    def describe(self) -> list[str]:
        """Its rules in plain words; a heading first."""

    # Advice, and how people answer

    @property
    def can_be_forecast(self) -> bool:
        """If not, the user chooses, and the pick is outside the expected score."""
        return True

    def candidates(self, form_field: FormField, distribution: Distribution) -> Sequence[Pick]:
        """The items worth weighing. Empty if nothing says which is better."""
        return form_field.options

    def joint_keys(self) -> Sequence[Sequence[Key]]:
        """Sets of keys whose worth together is not the sum of each item's alone. The optimiser searches these."""
        return ()

    def plan(self, fixed: Picks) -> Picks:
        """Its open fields, filled together around the `fixed` picks."""
        raise NotImplementedError

    def displaced(self, key: KeyT, item: Pick, picks: Picks) -> Sequence[Key]:
        """The fields that must be planned anew if a key takes this item."""
        return ()

    def typical(
        self, form_fields: Sequence[FormField], people: People, entries: Sequence[Picks]
    ) -> list[Picks]:
        """Each person's picks for some of its fields. `entries` holds what they have picked so far."""
        answers: list[Picks] = [{} for _ in entries]
        for form_field in form_fields:
            for picks, pick in zip(answers, people.popular(form_field), strict=True):
                if pick is not None:
                    picks[form_field.key] = pick
        return answers


def points_text(points: float) -> str:
    return f"{points:g} point{'' if abs(points) == 1 else 's'}"
