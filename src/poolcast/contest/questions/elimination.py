"""What a kind of question provides besides, if it puts people out."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from poolcast.arrays import Flags
from poolcast.contest.keys import Key
from poolcast.contest.picks import Pick, Picks
from poolcast.contest.questions.base import KeyT, Question, TermsT
from poolcast.contest.scorer import Points
from poolcast.files.errors import InputError
from poolcast.formats.structure import Pairing


class Fate(NamedTuple):
    """Where someone stands in the game."""

    text: str
    is_out: bool
    rollovers: int = 0
    """The earlier games of theirs that nobody won."""


class Total(NamedTuple):
    """Someone's points on a leaderboard."""

    points: float
    holds: Callable[[int], bool]
    """Whether they cover a fixture."""


@dataclass(frozen=True)
class Turnout:
    """What a pool knows of its people besides their picks, by name."""

    missed: Mapping[str, Collection[Pairing]] = field(default_factory=dict)
    """The matches that had closed when they joined."""
    void: Mapping[str, Set[Key]] = field(default_factory=dict)
    totals: Mapping[str, Total] = field(default_factory=dict)
    is_whole: bool = True
    """False if there are imagined rivals too."""


class Rivalry(NamedTuple):
    """One draw of everyone else's picks."""

    rivals: Sequence[Picks]
    partners: Sequence[Picks]
    """The other entries of the user's owner."""


class Elimination(Question[TermsT, KeyT]):
    """Each pick matters only if the earlier ones came off, so it plans its fields itself, without the optimiser."""

    reads_entry = True
    is_all_or_nothing: bool
    """Whether only outlasting the others counts, and points for nothing."""

    # The game

    def require_telling_totals(self) -> None:
        """A total stands for the rounds survived only where nothing else pays."""
        if not self.is_all_or_nothing:
            raise InputError(
                "Other points count beside the rounds survived, so a leaderboard cannot tell who is still in.",
                "Import everyone's picks instead of their totals.",
            )

    @abstractmethod
    def play(self, entries: Mapping[str, Picks], turnout: Turnout) -> None:
        """Change everyone's picks to those that count, as the game has gone so far."""

    @abstractmethod
    def fate(self, picks: Picks) -> Fate: ...

    @abstractmethod
    def to_pick_again(self, picks: Picks) -> Mapping[Key, str]:
        """The open picks that cannot win as they stand, each with what to tell its owner."""

    @abstractmethod
    def is_put_off(self, fixture: int) -> bool: ...

    @abstractmethod
    def off_unannounced(self, closed_too: bool) -> Sequence[int]:
        """The fixtures that are off in the open rounds, or in all, with nothing to say since when."""

    @abstractmethod
    def picks_without_a_match(self, picks: Picks) -> Sequence[tuple[str, int]]:
        """The closed matchdays in which the picked team does not play, each with that team."""

    @abstractmethod
    def unannounced_passes(self, picks: Picks) -> Sequence[int]:
        """The fixtures that are off unannounced, and take these picks through a closed round."""

    @abstractmethod
    def matches_of(self, key: Key) -> Sequence[Pairing]:
        """Those that a pick closes with."""

    @abstractmethod
    def may_start_again(self, entries: Sequence[Picks]) -> bool:
        """Whether those who are out may yet win, in a new game."""

    @abstractmethod
    def rolls_over(self, points: Points, entries: Sequence[Picks]) -> Flags:
        """[world]: whether that happens, from points[contestant, world]."""

    # Advice

    @abstractmethod
    def plan(self, fixed: Picks) -> Picks:
        """Its open fields, filled around the `fixed` picks for the longest run."""

    @abstractmethod
    def holds_a_place(self, key: Key, pick: Pick) -> bool:
        """Whether a plan's pick only stands for a team that can be named later."""

    @abstractmethod
    def pick_to_win(self, fixed: Picks, rivalries: Iterable[Rivalry]) -> Picks:
        """The pick that is due, for the best chance of outlasting the rivals."""

    @abstractmethod
    def displaced(self, key: KeyT, item: Pick, picks: Picks) -> Sequence[Key]:
        """The fields that must be planned anew if a key takes this item."""
