"""The organiser's word on when it became known that a match is put off."""

from datetime import datetime, time

from poolcast.actions.door.offers import parse_handed_in
from poolcast.actions.typed_records import RecordParser
from poolcast.contest.contest import Contest
from poolcast.files.errors import InputError
from poolcast.now import now, today
from poolcast.store.seen_off import OFF_SINCE, lasting_name
from poolcast.store.snapshot import Snapshot


def record_off_since(snapshot: Snapshot, what: str, when: str) -> str:
    with snapshot.changing("a postponement's time") as change:
        contest = snapshot.reread(change).pool.contest_now
        index = contest.actual.fixture_of.get(RecordParser(contest).match(what).pairing)
        if not contest.game:
            raise InputError("Only last man standing asks since when a match has been off.")
        if index is None or not contest.game.is_put_off(index):
            raise InputError(f"{what} has not been put off.", "Record 'postponed', or its new date, first.")
        moment = _moment(contest, index, when)
        change.set(seen_off=change.settings().seen_off | {lasting_name(contest.actual, index): moment})
        known = snapshot.reread(change).recorded.fixtures[index].announced
        if known and known < moment:
            raise InputError(f"The pool recorded it earlier, on {known:%Y-%m-%d}.", "Delete that first.")
        change.what = f"{contest.actual.title(index)}: {OFF_SINCE} {moment:%Y-%m-%d %H:%M%z}"
    return f"Recorded {change.what}."


def _moment(contest: Contest, index: int, text: str) -> datetime:
    """A day stands for its end, unless the hour can matter."""
    when = parse_handed_in(text)
    if isinstance(when, datetime):
        moment = contest.clock.zoned(when)
        is_ahead = moment > now()
    else:
        fixtures = contest.tournament.fixtures
        of_its_round = (fixtures[other] for other in contest.tournament.by_round[fixtures[index].round])
        if min((other.day for other in of_its_round if other.kick_off and other.day), default=None) == when:
            raise InputError(f"Its round closed on {when}.", f"Give the time too, like '{when} 09:00'.")
        moment = min(contest.clock.zoned(datetime.combine(when, time.max)), now())
        is_ahead = when > today()
    if is_ahead:
        raise InputError(f"{text} is still to come.", "Say when it really became known.")
    return moment.replace(microsecond=0)
