"""An entry's parts: the fields of a form, and the picks that fill them."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from math import floor
from typing import Any, NamedTuple

from poolcast.contest.binomial import chances_of_counts
from poolcast.contest.clock import Closing
from poolcast.contest.codecs import Codec
from poolcast.contest.keys import Key
from poolcast.contest.nearness import Others
from poolcast.files.errors import InputError, suggest

Pick = Any
"""A pick under a key of unknown type. Where the type is known, `key.pick_in(picks)` gives the pick's."""
Picks = dict[Key, Pick]
Seats = dict[tuple[str, int], int]
"""For a (stage, team): 2 × its match within the stage + its side."""


@dataclass(frozen=True, eq=False)
class FormField:
    key: Key
    section: str
    title: str
    codec: Codec
    closes: Closing
    is_open: bool
    options: Sequence[Pick] = ()
    """What the form offers. A pick of another value may still be legal."""
    count: int = 0
    """How many items it takes, as a tuple; 0 for exactly one, held bare."""
    is_optional: bool = False
    """Whether it may be left empty, where every option would lose points."""
    round: str = ""
    """Empty for a question about the whole tournament."""
    headings: Sequence[str] = ()
    """What a sheet may call it, besides its notation."""
    list_headings: Sequence[str] = ()
    """Headings over one cell that lists this field and its neighbours in order."""

    def items(self, pick: Pick) -> tuple[Pick, ...]:
        return () if pick is None else pick if self.count else (pick,)

    def includes(self, pick: Pick, part: Pick) -> bool:
        """Whether a pick has every item of another, such as a pin."""
        return set(self.items(part)) <= set(self.items(pick))

    def holding(self, item: Pick) -> Pick:
        return (item,) if self.count else item

    def adding(self, item: Pick, to: Pick) -> Pick:
        """The pick with one more item. Where it takes only one, that replaces it."""
        return (*self.items(to), item) if self.count else item


@dataclass(eq=False)
class Entry:
    """`picks` holds what was written and what follows from it."""

    name: str
    picks: Picks
    seats: Seats | None = field(default=None, repr=False)
    """Where its own bracket puts each team; worked out when first needed."""
    defaults: Set[Key] = frozenset()
    """The picks that the rules made, for want of its own."""


class Limit(NamedTuple):
    """The weights of the (key, item) pairs that an entry holds may add up to `most`."""

    weights: Mapping[tuple[Key, Pick], float]
    most: float
    breach: str


class Company(NamedTuple):
    """Who else makes a pick."""

    others: float
    share: float
    """Of the pool, the pick itself included."""
    alone: float
    """The chance that there are no others. It is 0 or 1 once everyone's picks are known."""
    sure: int = 0
    """Of the others, those who are known to make it."""
    undecided: int = 0
    """The rivals whose pick is not known. The rest of the others come from among them."""

    def chance_within(self, most: float) -> float:
        """That the pick's share of the pool is at `most` this."""
        if not self.undecided or most >= 1:
            return float(self.share <= most + 1e-9)
        pool = (self.others + 1) / self.share
        room = floor(most * pool + 1e-6) - 1 - self.sure
        each = (self.others - self.sure) / self.undecided
        return round(float(chances_of_counts(room, self.undecided, each).sum()), 2)


class _Takers(NamedTuple):
    """How the rivals answer one key in several imagined pools."""

    unshared: dict[Pick, float]
    """For each value that any of them has in any pool, the chance that none of them has it."""
    sure: Counter[Pick]
    """How many have each value in every pool."""


class Crowd:
    """The picks that a bonus by the pool's share looks at.

    With `rivals`, the entries stand for that many other people; without, they are the whole pool, and
    hold the pick that is being scored.
    """

    def __init__(self, entries: Sequence[Entry] = (), rivals: int | None = None) -> None:
        self.entries = entries
        self.rivals = rivals
        self._counts: dict[tuple[object, ...], dict[Pick, int]] = {}
        self._takers: dict[tuple[object, ...], _Takers] = {}
        self._others: dict[Key, Others] = {}

    def company(self, key: Key, read: Callable[[Picks, Any], Pick], value: Pick) -> Company:
        """Who else has `value`, as `read` sees their picks."""
        counts = self._counts.get((key, read))
        if counts is None:
            counts = self._counts[key, read] = Counter([read(entry.picks, key) for entry in self.entries])
            del counts[None]
        same = counts.get(value, 0)
        everyone = max(sum(counts.values()), 1)
        if self.rivals is None:
            return Company(max(same - 1, 0), max(same, 1) / everyone, float(same <= 1))
        others = same / everyone * self.rivals
        if (key, read) not in self._takers:
            self._takers[key, read] = self._find_takers(key, read)
        unshared, sure = self._takers[key, read]
        undecided = max(self.rivals - sure.total(), 0)
        return Company(
            others, (others + 1) / (self.rivals + 1), unshared.get(value, 1), sure[value], undecided
        )

    def _find_takers(self, key: Key, read: Callable[[Picks, Any], Pick]) -> _Takers:
        pools = max(len(self.entries) // self.rivals, 1) if self.rivals else 1
        held = Counter((entry.name, read(entry.picks, key)) for entry in self.entries)
        takers = _Takers({}, Counter())
        for (_, value), times in held.items():
            takers.unshared[value] = takers.unshared.get(value, 1) * max(1 - times / pools, 0)
            takers.sure[value] += times >= pools
        return takers

    def others(self, key: Key) -> Others:
        """The picks for a key. Where the entries are several imagined pools, only what all of them hold is known."""
        if key not in self._others:
            pools = len(self.entries) // self.rivals if self.rivals else 1
            held = Counter((entry.name, entry.picks[key]) for entry in self.entries if key in entry.picks)
            known = Counter(pick for (_, pick), times in held.items() if times >= pools)
            varying = Counter(pick for (name, pick) in held.elements() if held[name, pick] < pools)
            likely = tuple((pick, times / varying.total()) for pick, times in sorted(varying.items()))
            self._others[key] = Others(
                tuple(sorted(known.items())), likely, round(varying.total() / max(pools, 1))
            )
        return self._others[key]

    @cached_property
    def is_imagined(self) -> bool:
        """Whether its pools differ, so that what a pick will be compared with is only a guess."""
        return self.rivals is not None and any(
            entry.picks != self.entries[number % max(self.rivals, 1)].picks
            for number, entry in enumerate(self.entries)
        )


def entry_named(entries: Sequence[Entry], name: str) -> Entry:
    for entry in entries:
        if entry.name.casefold() == name.casefold():
            return entry
    names = [entry.name for entry in entries]
    mend = suggest(name, names) if names else "Import the entries, or save one with 'pick --save'."
    raise InputError(f"There is no entry for '{name}'.", mend)
