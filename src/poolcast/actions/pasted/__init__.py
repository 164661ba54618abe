"""Several results at once, as a news site lists them."""

import re
from contextlib import suppress
from datetime import date, timedelta

from poolcast.actions.pasted import listing
from poolcast.actions.pasted.dates import ListedDays
from poolcast.actions.pasted.listing import PastedMatch
from poolcast.actions.results import Done, record, store_typed
from poolcast.actions.typed_records import RecordParser, split_day
from poolcast.files.errors import Fault, Faults, InputError
from poolcast.files.text import tidy
from poolcast.formats.match_names import AmbiguousMatchError, NamedMatch
from poolcast.formats.structure import Pairing
from poolcast.store.match_news import News, Scored, disagree, parse_news
from poolcast.store.records import Record
from poolcast.store.snapshot import Snapshot

_FORM = "Write one a line, like: Spain 2-1 Japan"


def paste_results(snapshot: Snapshot, text: str, day: date | None = None, only_if_due: bool = False) -> Done:
    """All of them in one step, or none. A later round may follow the results that decide its teams."""
    return store_typed(snapshot, lambda fresh: _read_pasted(fresh, text, day, only_if_due))


def record_words(
    snapshot: Snapshot, what: str, value: str, day: date | None = None, only_if_due: bool = False
) -> Done:
    """A match or question and its value, or else one line as it would be pasted: `Spain 2-1 Japan`."""
    line, said_day = split_day(tidy(f"{what} {value}"))
    has_value = len(line) > len(tidy(what))  # The day may have been cut from either.
    if (has_value and snapshot.whole.roster.find(what)) or (not has_value and re.search(listing.SCORE, line)):
        return paste_results(snapshot, line, day or said_day, only_if_due)
    if not has_value:
        raise InputError(f"What is the result of '{what}'?", "Put it after the match, like 2-1.")
    return record(snapshot, what, value, day, only_if_due)


def _read_pasted(snapshot: Snapshot, text: str, day: date | None, only_if_due: bool) -> list[Record]:
    parser = at_first = RecordParser(snapshot.pool.contest_now)
    undated: list[NamedMatch] = []
    waiting = list(listing.matches_in(text, parser.reader.roster, ListedDays(parser.tournament, day)))
    if not waiting:
        raise InputError("No result was found in it.", _FORM)
    records: dict[Pairing, Record] = {}
    told: dict[Pairing, News] = {}
    while True:
        faults = Faults()
        failed = []
        for match in waiting:
            faults_before = len(faults)
            with faults.at(None, match.line, f"'{match.text[:60]}': "):
                named, value = _read(parser, match)
                news = parse_news(value, parser.fixture(named), None)
                news = news.turned() if named.turned and isinstance(news, Scored) else news
                if told.setdefault(named.pairing, news) != news:
                    raise InputError("An earlier line has another result for this match.", "Keep one.")
                records[named.pairing] = parser.match_record(named, value, match.day)
                if isinstance(news, Scored) and not match.day:
                    undated.append(named)
            if len(faults) > faults_before:
                failed.append(match)
        if not failed:
            for named in undated if only_if_due else ():
                at_first.require_due(named)
            return list(records.values())
        if len(failed) == len(waiting):
            raise InputError.of([*faults, Fault("Nothing was recorded.")])
        waiting = failed
        parser = RecordParser(
            snapshot.with_records([*snapshot.files.records, *records.values()]).pool.contest_now
        )


def _read(parser: RecordParser, match: PastedMatch) -> tuple[NamedMatch, str]:
    """The match, and its result in the form that `result` takes."""
    other_words = " ".join(match.other_words)
    if len(match.teams) != 2:
        if other_words:
            parser.reader.roster.team(other_words)
        raise InputError("It does not name two teams.", _FORM)
    if other_words:
        raise InputError(f"'{other_words}' is not understood, and may make it another team.", "Take it out.")
    value = _value(parser, match)
    name = " v ".join(match.teams)
    if prefix := listing.STAGE_PREFIX.match(match.text):
        with suppress(InputError):
            parser.reader.names.fitting(f"{prefix[1]}:{name}")
            name = f"{prefix[1]}:{name}"
    try:
        named = parser.match(name, value, match.day)
    except AmbiguousMatchError as error:
        # A list often goes back to results that the pool has already.
        if not (repeated := [named for named in error.choices.values() if _repeats(parser, named, value)]):
            stages = " or ".join(f"'{choice.partition(':')[0]}:'" for choice in error.choices)
            raise InputError("These teams meet twice.", f"Put {stages} before the line.") from error
        named = repeated[0]
    if not prefix and _may_be_a_rematch(parser, named, value, match.day):
        raise InputError(
            "These teams have met already, and this may be a knockout that the pool's results do not lead to.",
            "If so, give the earlier results first. To correct their meeting, put 'group:' before the line.",
        )
    return named, value


def _may_be_a_rematch(parser: RecordParser, match: NamedMatch, value: str, day: date | None) -> bool:
    """Whether a line that fits only a played table match may be about a tie whose teams are not known yet."""
    tournament, fixture = parser.tournament, parser.fixture(match)
    has_unknown_ties = not all(map(parser.actual.pairing, tournament.knockouts))
    if not (fixture.in_table and fixture.result and fixture.date and has_unknown_ties):
        return False
    if day:
        return day > fixture.date + timedelta(days=1)
    is_table_over = all(tournament.fixtures[index].is_over for index in tournament.table_fixtures)
    return is_table_over and not _repeats(parser, match, value)


def _repeats(parser: RecordParser, match: NamedMatch, value: str) -> bool:
    fixture = parser.fixture(match)
    news = parse_news(value, fixture, None)
    if not fixture.result or not isinstance(news, Scored):
        return False
    as_listed = parser.actual.pairing(parser.actual.fixture_of[match.pairing]) == match.sides
    return not disagree(fixture.result, news.result if as_listed else news.result.reversed())


def _value(parser: RecordParser, match: PastedMatch) -> str:
    if status := listing.STATUS.search(match.text):
        return status[0]
    if listing.UNDER_WAY.search(match.text) and not listing.FULL_TIME.search(match.text):
        raise InputError("This match seems to be still going on.", "Leave it out.")
    if len(match.goals) not in (2, 4):
        raise InputError("It does not have one score.", _FORM)
    value = " ".join(
        f"{first}-{second}" for first, second in zip(match.goals[::2], match.goals[1::2], strict=True)
    )
    shoot_out = listing.SHOOT_OUT.search(match.text)
    if len(match.goals) == 4 and not listing.EXTRA_TIME.search(match.text) and not shoot_out:
        raise InputError("It has two scores.", "Put aet or pens after the second.")
    if shoot_out and len(match.goals) == 2 and _has_extra_time(parser, match):
        value += " aet"  # A site gives the score after extra time.
    if shoot_out:
        return f"{value} {_penalties(parser, match, shoot_out)} pens"
    if listing.EXTRA_TIME.search(match.text):
        return f"{value} aet"
    return f"{value} awarded" if listing.AWARDED.search(match.text) else value


def _has_extra_time(parser: RecordParser, match: PastedMatch) -> bool:
    return parser.fixture(parser.match(" v ".join(match.teams), "0-0 aet", match.day)).extra_time


def _penalties(parser: RecordParser, match: PastedMatch, shoot_out: re.Match[str]) -> str:
    """In `Japan win 4-3 on penalties`, the winner's come first, whichever team it is."""
    first, second = (int(count) for count in shoot_out.groups() if count)
    if wins := listing.WINNER.search(match.text):
        named = listing.teams_and_goals(wins[1], parser.reader.roster).teams
        if not named or named[-1] not in match.teams:
            raise InputError("It does not say which of the two teams won the shoot-out.")
        first, second = sorted((first, second), reverse=named[-1] == match.teams[0])
    return f"{first}-{second}"
