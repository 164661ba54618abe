"""Whose a status is that has a line of its own. Some sites put it above its match, and some below."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from poolcast.actions.pasted import remarks
from poolcast.actions.pasted.lines import Line
from poolcast.actions.pasted.listing import Listing, PastedMatch
from poolcast.files.errors import Fault, InputError

_ENDINGS = (remarks.FULL_TIME, remarks.EXTRA_TIME, remarks.SHOOT_OUT)
_ON_ITS_LINE = "Put it at the end of its match's line, or take it out."


class _Status(NamedTuple):
    line: Line
    before: PastedMatch | None
    after: PastedMatch | None

    def owner(self, stands_above: bool) -> PastedMatch | None:
        """If there is one on that side that can have had it."""
        match = self.after if stands_above else self.before
        if match and remarks.INTERRUPTIONS["postponed"].search(self.line.news):
            return None if any(match.goals) else match
        needs_score = any(status.search(self.line.news) for status in (*_ENDINGS, remarks.MINUTE))
        return None if match and needs_score and not match.has_score else match


def place_statuses(listing: Listing) -> None:
    """Gives each to its match. Labels and sentences are judged apart, since one site may have both."""
    if not (matches := listing.matches):
        return
    firsts = [match.first for match in matches]
    neighbours = [None, *matches, None]
    unplaced = []
    for line in _without_scorers_minutes(listing):
        if line.kind in ("label", "sentence"):
            place = bisect_left(firsts, line.number)
            status = _Status(line, neighbours[place], neighbours[place + 1])
            if line.text.endswith(":") and remarks.tells_of_interruption(line.news):
                raise _refusal(line, "It may head several matches.")
            if owner := _evident_owner(status):
                owner.statuses.append(line)
            elif not line.teams:
                unplaced.append(status)
            elif remarks.tells_of_interruption(line.news):
                raise _refusal(line, "It stands beside no match of that team.")
    for kind in ("sentence", "label"):
        _place([status for status in unplaced if status.line.kind == kind], listing)
    _refuse_unplayed_draws(listing)


def _refuse_unplayed_draws(listing: Listing) -> None:
    """Some sites show 0-0 until the kick-off, and mark only the matches that are over."""
    lines = (*listing.loose, *(line for match in listing.matches for line in match.lines))
    if not any(remarks.FULL_TIME.search(line.news) for line in lines):
        return
    timed = {line.number for line in listing.loose if remarks.TIME.search(line.text)}
    for match in listing.matches:
        has_time = remarks.TIME.search(match.text) or timed & {match.first - 1, match.last + 1}
        if match.goals == [0, 0] and has_time and not _has_status(match):
            cause = "It has a kick-off time where other matches have FT, so it may be still to come."
            raise _refusal(match.lines[0], cause, "Leave it out, or put FT after it.")


def _without_scorers_minutes(listing: Listing) -> list[Line]:
    """Where every match is marked as over, a minute that follows a name is that of a goal."""
    endings = sum(bool(remarks.FULL_TIME.search(line.news)) for line in listing.loose if line.kind == "label")
    if endings < sum(match.has_score for match in listing.matches):
        return listing.loose
    names = {line.number for line in listing.loose if line.kind == "unknown"}
    return [
        line for line in listing.loose if not (line.number - 1 in names and remarks.MINUTE.match(line.news))
    ]


def _evident_owner(status: _Status) -> PastedMatch | None:
    """The neighbour whose team it names. A further score always follows the match's own."""
    line, before, after = status
    if line.teams:
        return next(
            (match for match in (before, after) if match and set(line.teams) <= set(match.teams)), None
        )
    return before or after if re.search(remarks.SCORE, line.news) else None


def _place(statuses: Sequence[_Status], listing: Listing) -> None:
    sides = [above for above in (True, False) if all(status.owner(above) for status in statuses)]
    if len(sides) == 2:
        sides = [above for above in sides if not any(_is_cut_off(one, above, listing) for one in statuses)]
    if len(sides) == 1 and not _leaves_a_gap(statuses, sides[0], listing):
        owners = [status.owner(sides[0]) for status in statuses]
    else:
        owners = [_only_owner(status) for status in statuses]
    for status, owner in zip(statuses, owners, strict=True):
        if owner:
            owner.statuses.append(status.line)


def _is_cut_off(status: _Status, stands_above: bool, listing: Listing) -> bool:
    match, number = status.owner(stands_above), status.line.number
    assert match
    between = range(number + 1, match.first) if stands_above else range(match.last + 1, number)
    return any(one in between for one in listing.breaks)


def _leaves_a_gap(statuses: Sequence[_Status], stand_above: bool, listing: Listing) -> bool:
    """A site that marks one match as over marks them all. Otherwise `Full time` may be a heading."""
    if not any(remarks.FULL_TIME.search(status.line.news) for status in statuses):
        return False
    marked = {owner.first for status in statuses if (owner := status.owner(stand_above))}
    unmarked = [
        match
        for match in listing.matches
        if match.has_score and match.first not in marked and not _has_status(match)
    ]
    unknown = {line.number: line for line in listing.loose if line.kind == "unknown"}
    for match in unmarked:
        if len(marked) >= len(unmarked) and (
            line := unknown.get(match.first - 1 if stand_above else match.last + 1)
        ):
            raise _refusal(
                line, "It stands where the other matches have their status, and is not understood."
            )
    return bool(unmarked)


def _has_status(match: PastedMatch) -> bool:
    return any(status.search(line.news) for status in remarks.STATUSES for line in match.remarks)


def _only_owner(status: _Status) -> PastedMatch | None:
    """Where the layout does not tell. It does not matter whose a plain `FT` is."""
    owners = list(filter(None, map(status.owner, (True, False))))
    if len(owners) == 1:
        return owners[0]
    rest = remarks.FULL_TIME.sub(" ", status.line.news)
    if any(other.search(rest) for other in remarks.STATUSES) or status.line.kind == "sentence":
        cause = (
            "It may be about the match above it or the one below."
            if owners
            else "It fits no match beside it."
        )
        raise _refusal(status.line, cause)
    return None


def _refusal(line: Line, cause: str, mend: str = _ON_ITS_LINE) -> InputError:
    return InputError.of(
        [
            Fault(f"'{line.text[:60]}': {cause}", mend, None, line.number),
            Fault("Nothing was recorded."),
        ]
    )
