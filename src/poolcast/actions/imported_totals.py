"""The totals that an import has found: whose they are, what they hold, and what they say of the pool's size."""

from collections.abc import Iterable
from functools import cached_property

from poolcast.actions.door.names import Identified, NearName
from poolcast.actions.import_replies import ImportReplies
from poolcast.actions.played_matches import PlayedMatches
from poolcast.actions.unknown_days import require_known_by
from poolcast.exchange.importing.found import Findings
from poolcast.field.spelling import Spelling
from poolcast.store.folder import Change
from poolcast.store.options import MAX_RIVALS
from poolcast.store.people import edit_people, paid_text
from poolcast.store.points import bank_points
from poolcast.store.snapshot import Snapshot
from poolcast.store.spec import DEFAULT_NAME, PEOPLE

_FAR_FEWER = 2 / 3


def identified(snapshot: Snapshot, replies: ImportReplies, names: Iterable[str]) -> Identified:
    known = map(snapshot.person, dict.fromkeys([snapshot.my_name, *snapshot.names]))
    return Identified(((name, "") for name in names), known, replies.says.same_as)


class ImportedTotals:
    def __init__(
        self, snapshot: Snapshot, findings: Findings, replies: ImportReplies, played: PlayedMatches
    ) -> None:
        self._snapshot = snapshot
        self._findings = findings
        self._replies = replies
        self.played = played

    @cached_property
    def _people(self) -> Identified:
        return identified(self._snapshot, self._replies, self._findings.totals)

    @cached_property
    def totals(self) -> dict[str, float]:
        """By contestant."""
        if not self._findings.totals:
            return {}
        if game := self._snapshot.pool.contest_now.game:
            game.require_telling_totals()
        if not self.played.is_now:
            require_known_by(self._snapshot, self.played.day)
        return {self._people.contestant(name): total for name, total in self._findings.totals.items()}

    @property
    def near_names(self) -> list[NearName]:
        return list(self._people.near_names()) if self._findings.totals else []

    @property
    def lacks_my_total(self) -> bool:
        """Whether the user plays, but is on the leaderboard under another name, or not at all."""
        snapshot = self._snapshot
        return bool(self.totals) and snapshot.settings.plays and snapshot.my_name not in self.totals

    @property
    def perhaps_me(self) -> list[str]:
        """The new names on such a leaderboard that are like the user's, and that nothing has been said of."""
        if not self.lacks_my_total or self._snapshot.my_name == DEFAULT_NAME:
            return []
        settled = {name.casefold() for name in (*self._snapshot.names, *self._replies.says.same_as)}
        new = (name for name in self.totals if name.casefold() not in settled)
        mine = Spelling.of(self._snapshot.my_name)
        return [name for name in new if mine.may_be_short_for(Spelling.of(name))]

    @cached_property
    def said_to_be_played(self) -> list[int]:
        self.played.require_telling(self._replies.played)
        return self.played.meant_by(self._replies.played)

    @property
    def perhaps_played(self) -> list[int]:
        """The matches to ask about. If the totals hold one unbeknown to the pool, it would count twice."""
        if self._replies.nothing_else_played or not any(self._findings.totals.values()):
            return []
        return [index for index in self.played.in_doubt if index not in self.said_to_be_played]

    @property
    def _higher_guess(self) -> int | None:
        """The declared number of rivals, if the first leaderboard that has the user on it shows fewer."""
        files = self._snapshot.files
        is_first_with_me = not files.totals and self._snapshot.my_name in self.totals
        guess = files.stored.rivals or 0
        may_be_whole = not self._findings.fewest_people
        return guess if may_be_whole and is_first_with_me and guess >= len(self.totals) else None

    @property
    def doubted_guess(self) -> int | None:
        """That number, if the leaderboard has so few that it may be only the top. It stays until the user says."""
        if self._snapshot.pool.contest_now.game:
            return None  # It lists who is left, so the others are out.
        guess = self._higher_guess
        is_far_off = guess is not None and len(self.totals) - 1 <= _FAR_FEWER * guess
        return guess if is_far_off and not self._replies.lists_everyone else None

    @property
    def replaced_guess(self) -> int | None:
        return None if self.doubted_guess else self._higher_guess

    @property
    def proven_rivals(self) -> int | None:
        """How many the leaderboard's ranks prove, if that is more than were declared."""
        snapshot = self._snapshot
        mine = snapshot.person(snapshot.my_name).held_by
        others_of_mine = sum(
            snapshot.person(name).held_by == mine for name in snapshot.names if name != snapshot.my_name
        )
        rivals = min(self._findings.fewest_people - snapshot.plays - others_of_mine, MAX_RIVALS)
        return rivals if rivals > (snapshot.files.stored.rivals or 0) else None

    def write(self, change: Change) -> bool:
        """Tells whether any total is new."""
        if self.replaced_guess or self.proven_rivals:
            change.set(rivals=self.proven_rivals)
        if not self.totals:
            return False
        self._list_newcomers(change)
        ranks = {
            self._people.contestant(name): rank
            for name, rank in self._findings.ranks.items()
            if name in self._findings.totals
        }
        reason = self.played.reason(self.said_to_be_played)
        return bank_points(change, self.totals, ranks, self.played.day, reason, self._snapshot.contest)

    def _list_newcomers(self, change: Change) -> None:
        """So that their names in points.csv are known to be no slips."""
        listed = {row["contestant"].casefold() for row in change.rows(PEOPLE)}
        new = [name for name in self.totals if name.casefold() not in listed]
        unpaid = {name: {"paid": paid_text(0)} for name in new if name not in self._snapshot.written}
        edit_people(change, unpaid)
