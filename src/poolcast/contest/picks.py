"""An entry's parts: the blanks of a form, and the picks that fill them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from poolcast.contest.codecs import Codec

Pick = Any
"""A team's number, a score, a name, …: whatever the blank's codec reads. A tuple of them if it takes many."""


class Key(NamedTuple):
    """Names a blank: group:A:1 is Key("group", "A", 0); a match has its stage and its two teams.

    A group match keeps the tournament's order of teams; a knockout has the lower number first.
    """

    kind: str
    label: str = ""
    first: int = -1
    second: int = -1

    @property
    def is_match(self) -> bool:
        return self.second >= 0


Picks = dict[Key, Pick]


@dataclass(frozen=True, eq=False)
class FormField:
    key: Key
    section: str
    title: str
    codec: "Codec"
    options: Sequence[Pick] = ()
    """What the form offers. A pick of another value may still be legal."""
    count: int = 0
    """How many picks it takes; 0 for exactly one, held bare."""
    is_open: bool = True

    def items(self, pick: Pick) -> tuple[Pick, ...]:
        return () if pick is None else pick if self.count else (pick,)

    def holding(self, item: Pick) -> Pick:
        return (item,) if self.count else item


@dataclass(eq=False)
class Entry:
    """`picks` holds what was written and what follows from it."""

    name: str
    picks: Picks
    seats: dict[tuple[str, int], int] | None = field(default=None, repr=False)
    """Where its own bracket puts each (stage, team); worked out when first needed."""


class Limit(NamedTuple):
    """The weights of the (key, item) pairs that an entry holds may add up to `most`."""

    weights: Mapping[tuple[Key, Pick], float]
    most: float
    breach: str


class Crowd:
    """The picks that a bonus by the pool's share looks at.

    With `rivals`, the entries stand for that many other people; without, they are the whole pool, and
    hold the pick that is being scored.
    """

    def __init__(self, entries: Sequence[Entry] = (), rivals: int | None = None) -> None:
        self.entries, self.rivals = entries, rivals
        self._counts: dict[tuple[object, ...], dict[Pick, int]] = {}

    def others_with(self, key: Key, read: Callable[[Picks, Key], Pick], value: Pick) -> tuple[float, float]:
        """How many others have `value` as `read` sees their picks, and the pool's share with this pick."""
        if (key, read) not in self._counts:
            counts = self._counts[key, read] = {}
            for entry in self.entries:
                if (seen := read(entry.picks, key)) is not None:
                    counts[seen] = counts.get(seen, 0) + 1
        counts = self._counts[key, read]
        same, everyone = counts.get(value, 0), max(sum(counts.values()), 1)
        if self.rivals is None:
            return max(same - 1, 0), max(same, 1) / everyone
        others = same / everyone * self.rivals
        return others, (others + 1) / (self.rivals + 1)

    def picks_of(self, key: Key) -> list[Pick]:
        return [entry.picks[key] for entry in self.entries[: self.rivals] if key in entry.picks]
