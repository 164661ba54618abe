"""Since when a match has been off. Last man standing must know that, and a fixture list does not say."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import datetime
from shlex import quote

from poolcast.contest.contest import Contest
from poolcast.contest.picks import Entry
from poolcast.files.errors import InputError
from poolcast.formats.actual import Actual
from poolcast.formats.structure import Fixture, Tournament
from poolcast.now import now
from poolcast.store.pool_files import PoolFiles

OFF_SINCE = "off since"


def lasting_name(actual: Actual, index: int) -> str:
    """It holds if the list's rows are put in another order."""
    return f"{actual.tournament.fixtures[index].round}:{actual.title(index)}"


def newly_seen_off(contest: Contest, closed_too: bool = False) -> dict[str, datetime]:
    """Once a round has closed, seeing it no longer tells whether a match was off in time."""
    off = contest.game.off_unannounced(closed_too) if contest.game else ()
    return {lasting_name(contest.actual, index): now().replace(microsecond=0) for index in off}


def with_announcements(tournament: Tournament, seen_off: Mapping[str, datetime]) -> Tournament:
    """The first word counts, whether that is the list's or a record's."""
    if not seen_off:
        return tournament
    actual, fixtures = Actual(tournament), tournament.fixtures
    return tournament.with_fixtures(
        {
            index: replace(fixtures[index], announced=min(moment, fixtures[index].announced or moment))
            for index in tournament.table_fixtures
            if (moment := seen_off.get(lasting_name(actual, index)))
        }
    )


def require_known_since(files: PoolFiles, contest: Contest, entries: Iterable[Entry]) -> None:
    """Raises if someone's fate hangs on when the pool's fixture list was edited."""
    if not contest.game or not files.folder:
        return
    for entry in entries:
        for index in contest.game.unannounced_passes(entry.picks):
            if _is_from_the_list(contest.tournament.fixtures[index], files.tournament.fixtures[index]):
                match = contest.context.names.full_name(contest.actual.pairings[index])
                how = f"poolcast result {quote(files.name)} {quote(match)} {OFF_SINCE} DATE TIME"
                raise InputError(
                    f"The fixture list has {contest.actual.title(index)} as put off. "
                    f"{entry.name} goes through only if that was not known before the deadline.",
                    f"Say when it became known: {how}",
                )


def _is_from_the_list(fixture: Fixture, listed: Fixture) -> bool:
    """Otherwise only the date of its result has shown that it was put off."""
    return listed.status in ("postponed", "void") or fixture.date in (listed.day, listed.date)
