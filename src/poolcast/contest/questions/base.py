"""What every kind of question provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from datetime import datetime
from functools import cached_property
from typing import Annotated, Any, ClassVar, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from poolcast.contest.context import Context
from poolcast.contest.facts import Bet, Fact
from poolcast.contest.picks import Crowd, Entry, FormField, Key, Limit, Pick, Picks
from poolcast.contest.rules import Deadline
from poolcast.files.documents import Spec

Id = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,39}$")]
Spread = Callable[[Fact], NDArray[np.float64]]
"""The chance of each of a fact's values, with NOTHING last."""


class Terms(Spec):
    part: Id | None = None
    """The column of the leaderboard that these points go under."""
    deadline: Deadline | None = None
    """If it is not the rulebook's."""


TermsT = TypeVar("TermsT", bound=Terms)


class StandIn(NamedTuple):
    """Typical picks, to stand for one that a contestant has yet to make. `key` is None until it can be made."""

    key: Key | None
    bets: Sequence[Bet]
    chances: Sequence[float]


class Question(ABC, Generic[TermsT]):
    """Turns picks into bets. Raises InputError when made, if it does not fit the tournament."""

    terms_type: ClassVar[type[Terms]]
    default_part: ClassVar[str]
    reads_crowd = False
    reads_entry = False
    """Whether its blanks are best filled last, because their worth depends on the other picks."""

    def __init__(self, terms: TermsT, context: Context) -> None:
        self.terms, self.context, self.tournament = terms, context, context.tournament
        self.deadline: str | datetime = terms.deadline or context.rules.deadline
        self.part = terms.part or self.default_part
        self.prepare()

    def prepare(self) -> None:
        """Check the terms against the tournament."""

    def join(self, others: Sequence["Question[Any]"]) -> None:
        """Meet the rulebook's other questions."""

    @abstractmethod
    def form_fields(self, picks: Picks) -> Iterator[FormField]:
        """Its lines of the entry form, which may depend on the entry's bracket."""

    @abstractmethod
    def bets(self, key: Key, pick: Pick, entry: Entry, crowd: Crowd) -> Sequence[Bet]:
        """What a pick stands to earn. The first bet is the one whose chance is shown."""

    def dependencies(self, key: Key, pick: Pick, entry: Entry) -> Hashable:
        """All that `bets` reads of the entry's other picks, unless it `reads_entry` or `reads_crowd`."""
        return None

    @abstractmethod
    def describe(self) -> list[str]:
        """Its rules in plain words; a heading first."""

    @abstractmethod
    def most(self) -> float:
        """The best score that it can give."""

    @cached_property
    def _by_key(self) -> dict[Key, FormField]:
        return {form_field.key: form_field for form_field in self.form_fields({})}

    def form_field(self, key: Key) -> FormField | None:
        """The blank for a key that it reads, even one that is not on the form."""
        return self._by_key.get(key)

    def headroom(self) -> float:
        """The most that picks which can still be made or changed could add."""
        return self.most() if self.context.is_open(self.deadline) else 0

    def candidates(self, form_field: FormField, spread: Spread) -> Sequence[Pick]:
        """The picks worth weighing. Empty if nothing says which is better."""
        return form_field.options

    def limits(self) -> Sequence[Limit]:
        return ()

    def breaches(self, entry: Entry) -> Iterator[str]:
        for limit in self.limits():
            held = (
                (key, item)
                for key, form_field in self._by_key.items()
                for item in form_field.items(entry.picks.get(key))
            )
            if sum(limit.weights.get(pair, 0) for pair in held) > limit.most + 1e-9:
                yield limit.breach

    def defaults(self, picks: Picks) -> Picks:
        """What counts for the picks that were not made in time."""
        return {}

    def stand_ins(self) -> Sequence[StandIn]:
        return ()


def points_text(points: float) -> str:
    return f"{points:g} point{'' if points == 1 else 's'}"
