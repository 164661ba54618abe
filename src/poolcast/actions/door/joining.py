"""The matches that a newcomer has missed. A rulebook's `missing:` does not pay for those."""

from collections.abc import Iterable, Sequence, Set
from datetime import datetime, timedelta
from typing import NamedTuple

from poolcast.actions.door.offers import JudgedOffer
from poolcast.contest.clock import Closing
from poolcast.contest.contest import Contest
from poolcast.formats.structure import Pairing


class Newcomer(NamedTuple):
    joined: datetime | None
    missed: set[Pairing]


def _match_closings(contest: Contest) -> dict[Pairing, Closing]:
    return {
        match: form_field.closes
        for form_field in contest.form({})
        for match in contest.matches_of(form_field.key)
    }


def closed_matches(contest: Contest) -> set[Pairing]:
    return {
        match for match, closing in _match_closings(contest).items() if not contest.clock.is_open(closing)
    }


class Joining:
    def __init__(self, contest: Contest, has_contestants: bool) -> None:
        self._contest = contest
        self._has_contestants = has_contestants
        self._closings = _match_closings(contest)
        self._closed = closed_matches(contest)

    def missed_by(self, joined: datetime, seen_closed: Set[Pairing] = frozenset()) -> set[Pairing]:
        """Where the clock cannot tell, what was `seen_closed` when they joined does."""
        verdicts = {match: self._closings[match].allows(joined) for match in self._closed}
        return {
            match
            for match, in_time in verdicts.items()
            if in_time is False or (in_time is None and match in seen_closed)
        }

    def newcomer(
        self, accepted: Sequence[JudgedOffer], stamps: Iterable[datetime], imported: datetime | None
    ) -> Newcomer:
        """`stamps` are those of all their answers that came in time."""
        if joined := min(stamps, default=None):
            return Newcomer(joined, self.missed_by(joined))
        # Matches that prove to have been played by the time of the import were missed too.
        came_to_open_picks = self._has_contestants and not self._closed_among(accepted)
        return Newcomer(imported if came_to_open_picks else None, self._missed(accepted))

    def _closed_among(self, accepted: Sequence[JudgedOffer]) -> set[Pairing]:
        return {match for one in accepted for match in self._contest.matches_of(one.offer.key)} & self._closed

    def _missed(self, accepted: Sequence[JudgedOffer]) -> set[Pairing]:
        """By someone whose first picks these are, with nothing to say when they came."""
        closings = self._closings
        keys = [one.offer.key for one in accepted]
        is_open = self._contest.clock.is_open
        if not self._has_contestants and not all(is_open(self._contest.closing(key)) for key in keys):
            return set()  # These are the founders of a pool that is being set up late.
        # Someone with a pick for a closed match was there before it closed.
        picked = self._closed_among(accepted)
        if times := [moment for match in picked if (moment := closings[match].late_from)]:
            return self.missed_by(min(times) - timedelta(seconds=1))
        return self._closed - picked
