"""Everyone who plays, whether we know their picks, only their points, or only that they exist."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import zip_longest

import numpy as np

from poolcast.arrays import Flags
from poolcast.contest.contest import Contest
from poolcast.contest.picks import Entry, Picks
from poolcast.field.banked import Banked
from poolcast.field.contestant import Contestant
from poolcast.field.habits import Habits, fitted_habits
from poolcast.field.leaderboard import Leaderboard
from poolcast.field.matter import Identity
from poolcast.field.pot import Pot
from poolcast.field.survivors_points import points_against_fate
from poolcast.field.undated import unaccounted_points
from poolcast.field.unlisted import LatestList
from poolcast.files.errors import Fault

DEFAULT_RIVALS = 20


@dataclass(frozen=True, eq=False)
class Field:
    contest: Contest
    known: Sequence[Contestant]
    my_name: str
    declared_rivals: int | None = None
    local_team: int | None = None
    """The team that the pool herds on. Without it, each simulated pool has a favourite of its own."""
    local_share: float | None = None
    """The share who take that team for champion, where it is known."""
    supposed: Sequence[str] = ()
    """The results that are only supposed, in words."""
    pot: Pot | None = None
    settled: frozenset[Identity] = frozenset()
    """The matters that the organiser has let stand."""
    habits: Habits = field(default_factory=fitted_habits)
    dropped_off: Sequence[Contestant] = ()
    """Rivals whom the latest leaderboard no longer shows. They are imagined, with any picks that we know."""

    @cached_property
    def me(self) -> int | None:
        """The user's number among the contestants; None for an organiser who does not play."""
        return next((number for number, person in enumerate(self.known) if person.name == self.my_name), None)

    @cached_property
    def mine(self) -> list[int]:
        """Every entry of the user's owner."""
        owner = self.my_name.casefold() if self.me is None else self.known[self.me].held_by
        return [number for number, person in enumerate(self.known) if person.held_by == owner]

    @property
    def partners(self) -> list[int]:
        """The other entries of the user's owner."""
        return [number for number in self.mine if number != self.me]

    @property
    def my_picks(self) -> Picks:
        return {} if self.me is None else self.known[self.me].entry.picks

    @cached_property
    def lacks_my_total(self) -> bool:
        """Whether the points come from leaderboards without the user, whose own picks do not tell theirs."""
        totals = [person.banked for person in self.known if person.banked]
        are_most = 2 * len(totals) > len(self.known) - len(self.mine)
        if self.me is None or self.known[self.me].banked or not are_most:
            return False
        contest, mine = self.contest, self.known[self.me]
        readings = {total.read for total in totals if total.points}
        picked = [
            form_field.key in mine.entry.picks or form_field.key in mine.void
            for form_field in contest.form({})
            for match in contest.matches_of(form_field.key)
            if any(
                reading.holds(contest.tournament, contest.actual.fixture_of[match]) for reading in readings
            )
        ]
        # Someone who has most of those picks here keeps them all here, and has missed the rest.
        return 2 * sum(picked) < len(picked)

    @cached_property
    def imagined(self) -> int:
        """How many rivals are declared but not known. After the last match, nobody is imagined."""
        return 0 if self.contest.tournament.finished else self.not_imported

    @cached_property
    def not_imported(self) -> int:
        known_rivals = len(self.known) - len(self.mine)
        rivals = self.declared_rivals or known_rivals or DEFAULT_RIVALS
        return max(rivals - known_rivals, len(self.dropped_off))

    @property
    def lacks_rivals(self) -> bool:
        """Whether some play and are not in the table, and the organiser has not said that none of those played."""
        is_settled = Identity.of("rivals", str(self.declared_rivals), ()) in self.settled
        return bool(self.has_real_rivals and self.not_imported) and not is_settled

    @cached_property
    def contestants(self) -> list[Contestant]:
        """The known ones first."""
        # Those who were high on an earlier leaderboard are the likeliest to be just off this one.
        named = sorted(self.dropped_off, key=lambda one: -self.contest.sign * one.points_beside_picks(None))
        numbers = range(1, self.imagined - len(named) + 1)
        unseen = [*named, *(Contestant(Entry(f"Rival {number}", {})) for number in numbers)][: self.imagined]
        totals = zip_longest(unseen, self.unlisted_totals if unseen else ())
        return [*self.known, *(replace(one, banked=total, imagined=True) for one, total in totals)]

    @cached_property
    def latest_list(self) -> LatestList:
        return LatestList(self.contest, self.known)

    @cached_property
    def unlisted_totals(self) -> list[Banked]:
        """Best first, of the rivals who are not in the table. Empty without a leaderboard to go by."""
        latest = self.latest_list
        if not (self.not_imported and latest.reading and latest.tells_of_the_rest):
            return []
        off_the_list = [person for person in self.known if person not in latest.rows]
        totals = latest.totals_left_out(self.not_imported + len(off_the_list), self._my_entries)
        # Those whom we know by other means fill some of the places that it leaves out.
        for points in Leaderboard(self.contest, off_the_list).points_now if off_the_list else ():
            del totals[np.abs(np.array(totals) - points).argmin()]
        return [Banked(total, latest.reading) for total in totals]

    @property
    def _my_entries(self) -> list[Contestant]:
        return [self.known[number] for number in self.mine]

    def as_last_listed(self) -> "Field":
        """With those whom a partial leaderboard no longer shows among the imagined rivals."""
        if not (dropped := self.latest_list.dropped_off(self._my_entries, self.declared_rivals)):
            return self
        return replace(self, known=[one for one in self.known if one not in dropped], dropped_off=dropped)

    @cached_property
    def coming(self) -> list[int]:
        """The matches still to be played whose teams are known, soonest first. Any that a total holds is over."""
        tournament = self.contest.tournament
        readings = {person.banked.read for person in self.known if person.banked}
        played = {index for reading in readings for index in reading.unrecorded(tournament)}
        return [index for index in self.contest.actual.coming if index not in played]

    @cached_property
    def may_take_prizes(self) -> Flags:
        """[contestant]"""
        is_open_to_all = self.contest.rules.prizes_for == "everyone"
        return np.array([is_open_to_all or person.has_paid for person in self.contestants])

    @property
    def size(self) -> int:
        return len(self.contestants)

    @property
    def rivals(self) -> int:
        return self.size - len(self.mine)

    @property
    def has_real_rivals(self) -> bool:
        """Whether any are known or declared."""
        return bool(self.declared_rivals) or len(self.known) > len(self.mine)

    @cached_property
    def is_decided_early(self) -> bool:
        """Whether the order is final though matches are left, as when one survivor remains."""
        return not self.imagined and self.contest.is_decided([person.entry for person in self.known])

    @cached_property
    def unaccounted(self) -> Fault | None:
        """Why no chance can be given, if the user has no total, or some points cannot be right."""
        # A survivor's total says no more than that they are still in.
        if self.lacks_my_total and not self.contest.game:
            return Fault(
                f"No leaderboard has you ('{self.my_name}') on it, so no chance is given.",
                "Import one with your total, and say which name is yours.",
            )
        return self.against_fate or unaccounted_points(self.contest, self.latest_list.rows or self.known)

    @cached_property
    def against_fate(self) -> Fault | None:
        return points_against_fate(self.contest, self.known)

    def with_me(self) -> "Field":
        """With an empty entry for the user, if there is none yet."""
        if self.me is not None:
            return self
        return replace(self, known=[*self.known, Contestant(Entry(self.my_name, {}))])
