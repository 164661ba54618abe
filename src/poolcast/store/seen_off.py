"""What last man standing must know of a match that is put off, and an edited fixture list no longer says.

That is since when it has been off, and when it was due. The pool notes both whenever it stores picks.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date, datetime
from shlex import quote
from typing import Any

from poolcast.contest.contest import Contest
from poolcast.contest.keys import Key
from poolcast.contest.picks import Entry
from poolcast.files.errors import InputError
from poolcast.formats.actual import Actual
from poolcast.formats.structure import Fixture, Tournament
from poolcast.now import now
from poolcast.store.pool_files import PoolFiles
from poolcast.store.spec import PoolSettings

OFF_SINCE = "off since"


def lasting_name(actual: Actual, index: int) -> str:
    """It holds if the list's rows are put in another order."""
    return f"{actual.tournament.fixtures[index].round}:{actual.title(index)}"


def newly_seen_off(contest: Contest, closed_too: bool = False) -> dict[str, datetime]:
    """Once a round has closed, seeing it no longer tells whether a match was off in time."""
    off = contest.game.off_unannounced(closed_too) if contest.game else ()
    return {lasting_name(contest.actual, index): now().replace(microsecond=0) for index in off}


def noted(contest: Contest, stored: PoolSettings, picked: Iterable[Key]) -> dict[str, Any]:
    """The settings, with what the list says now of the open rounds."""
    if not (game := contest.game):
        return {}
    seen_due = dict(stored.seen_due)
    actual = contest.actual
    for key in () if contest.tournament.bundled else picked:
        if contest.clock.is_open(contest.closing(key)):
            for index in map(actual.fixture_of.__getitem__, game.matches_of(key)):
                fixture = actual.tournament.fixtures[index]
                if fixture.in_table and (due := fixture.kick_off or fixture.day):
                    seen_due[lasting_name(actual, index)] = due.isoformat()
    return {"seen_off": stored.seen_off | newly_seen_off(contest), "seen_due": seen_due}


def with_announcements(tournament: Tournament, stored: PoolSettings) -> Tournament:
    """The first word counts, whether that is the list's or a record's."""
    if not stored.seen_off:
        return tournament
    actual = Actual(tournament)
    changed = {}
    for index in tournament.table_fixtures:
        fixture, name = tournament.fixtures[index], lasting_name(actual, index)
        if moment := stored.seen_off.get(name):
            announced = min(moment, fixture.announced or moment)
            was_due = _due(stored.seen_due[name]) if name in stored.seen_due else fixture.was_due
            changed[index] = replace(fixture, announced=announced, was_due=was_due)
    return tournament.with_fixtures(changed)


def _due(text: str) -> datetime | date:
    try:
        return datetime.fromisoformat(text) if "T" in text else date.fromisoformat(text)
    except ValueError as error:
        raise InputError(f"'{text}' is not a time.", "Take it out of 'seen_due' in pool.yaml.") from error


def require_clear_fates(files: PoolFiles, contest: Contest, entries: Iterable[Entry]) -> None:
    """Raises if someone's fate hangs on an edit of the pool's fixture list."""
    if not contest.game or not files.folder:
        return
    for entry in entries:
        for round_name, team in contest.game.picks_without_a_match(entry.picks):
            for match in _seen_matches(files.stored, round_name, contest.tournament.teams[team]):
                raise InputError(
                    f"{entry.name}'s pick was for {match}, which the fixture list no longer has in {round_name}.",
                    "Keep its row in that round, with its new date or with 'postponed' as its result.",
                )
        for index in contest.game.unannounced_passes(entry.picks):
            if _is_from_the_list(contest.tournament.fixtures[index], files.tournament.fixtures[index]):
                match = contest.context.names.full_name(contest.actual.pairings[index])
                how = f"poolcast result {quote(files.name)} {quote(match)} {OFF_SINCE} DATE TIME"
                raise InputError(
                    f"The fixture list has {contest.actual.title(index)} as put off. "
                    f"{entry.name} goes through only if that was not known before the deadline.",
                    f"Say when it became known: {how}",
                )


def _seen_matches(stored: PoolSettings, round_name: str, team: str) -> Iterator[str]:
    for name in stored.seen_due:
        seen_in, _, title = name.partition(":")
        if seen_in == round_name and team in title.split(" v "):
            yield title


def _is_from_the_list(fixture: Fixture, listed: Fixture) -> bool:
    """Otherwise only the date of its result has shown that it was put off."""
    return listed.status in ("postponed", "void") or fixture.date in (listed.day, listed.date)
