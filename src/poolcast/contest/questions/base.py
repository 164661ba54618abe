"""What every kind of question provides."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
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


class Question(ABC, Generic[TermsT, KeyT]):
    """Turns picks into bets. Raises InputError when made, if it does not fit the tournament.

    A kind of question gives two attributes and the four methods under "Required". All else has a default that suits
    a plain question. One about each match starts from `MatchQuestion`, and one that puts people out from `Elimination`.
    """

    terms_type: ClassVar[type[Terms]]
    default_part: ClassVar[str]
    """Its column of the leaderboard. Empty for a rule that only restricts other questions' picks."""

    def __init__(self, terms: TermsT, context: Context, at: Locator = nowhere) -> None:
        self.terms = terms
        self.context = context
        self.tournament = context.tournament
        self.at = at
        self.deadline: str | datetime = terms.deadline or context.rules.deadline
        self.part = terms.part or self.default_part
        self.prepare()

    # Required

    @abstractmethod
    def form_fields(self, picks: Picks) -> Iterator[FormField]:
        """Its lines of the entry form, which may depend on the entry's bracket."""

    @abstractmethod
    def bets(self, key: KeyT, item: Pick, given: Any) -> Sequence[Bet]:
        """What an item stands to earn. The first bet is the one whose chance is shown."""

    @abstractmethod
    def bounds(self) -> Bounds:
        """What all its picks together can earn."""

    @abstractmethod
    def describe(self) -> list[str]:
        """Its rules in plain words; a heading first."""

    # At hand for those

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

    # If the terms need checking

    def prepare(self) -> None:
        """Check the terms against the tournament."""

    def join(self, others: Sequence["Question"]) -> None:
        """Meet the rulebook's other questions."""

    # If a pick's bets depend on other picks

    reads_entry = False
    """Whether `given` looks at the entry's other picks, so that its fields are best filled last."""
    reads_crowd = False
    """Whether it looks at other people's."""

    def given(self, key: KeyT, item: Pick, entry: Entry, crowd: Crowd) -> Hashable:
        """All that an item's bets depend on among those."""
        return None

    def joint_keys(self) -> Sequence[Sequence[Key]]:
        """Sets of keys whose worth together is not the sum of each item's alone. The optimiser searches these."""
        return ()

    # If some entries are not allowed, or missed picks count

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

    # If it reads keys that are not on its form

    @cached_property
    def _by_key(self) -> dict[Key, FormField]:
        return {form_field.key: form_field for form_field in self.form_fields({})}

    def form_field(self, key: Key) -> FormField | None:
        return self._by_key.get(key)

    def key_named(self, word: str, detail: str) -> Named | None:
        """The key that an entry file calls `word:detail`, if it is one of this question's."""
        named = (key for key in self._by_key if key.word == word and squashed(key.detail) == squashed(detail))
        return next(map(Named, named), None)

    # If its picks close, or are settled, at different times

    def item_closing(self, key: KeyT, item: Pick) -> Closing | None:
        """Where one item closes before its field does."""
        return None

    def open_bounds(self) -> Bounds:
        """What the picks that can still be made or changed can earn."""
        return self.bounds() if self.context.clock.is_open(self.closes) else Bounds(0, 0)

    def fixture_of(self, key: KeyT, item: Pick) -> int | None:
        """The fixture whose round and month its points count in. None for the tournament as a whole."""
        return None

    def to_record(self) -> Sequence["Question"]:
        """Bonus questions of its own, which nobody is asked, and whose answers the organiser records."""
        return ()

    def is_decided(self, entries: Sequence[Picks]) -> bool:
        """Whether the order of these entries is final, though matches may be left."""
        return False

    # If there is more to show beside a pick

    def remark(self, key: KeyT, item: Pick) -> str:
        """A few words, such as a team's opponent."""
        return ""

    def happened(self, key: KeyT) -> str:
        """The right answer in words, once it is known."""
        return ""

    # If advice, or people, do not simply favour the better options

    @property
    def can_be_forecast(self) -> bool:
        """If not, the user chooses, and the pick is outside the expected score."""
        return True

    def candidates(self, form_field: FormField, distribution: Distribution) -> Sequence[Pick]:
        """The items worth weighing. Empty if nothing says which is better."""
        return form_field.options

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


def parts_of(questions: Iterable[Question]) -> list[str]:
    return list(dict.fromkeys(question.part for question in questions))


def points_text(points: float) -> str:
    return f"{points:g} point{'' if abs(points) == 1 else 's'}"
