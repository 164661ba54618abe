"""Several results at once, as a news site lists them."""

import re
from datetime import date

from poolcast.actions.meetings import FAR, Meetings
from poolcast.actions.pasted.listing import Listing, PastedMatch
from poolcast.actions.pasted.outcome import FORM, Outcome
from poolcast.actions.pasted.remarks import SCORE
from poolcast.actions.pasted.statuses import place_statuses
from poolcast.actions.results import Done, record, store_typed
from poolcast.actions.typed_records import RecordParser, split_day
from poolcast.files.errors import Fault, Faults, InputError
from poolcast.files.text import tidy
from poolcast.formats.match_names import AmbiguousMatchError, NamedMatch
from poolcast.formats.structure import Pairing
from poolcast.now import today
from poolcast.store.match_news import News, Scored, parse_news
from poolcast.store.records import Record
from poolcast.store.snapshot import Snapshot


def paste_results(snapshot: Snapshot, text: str, day: date | None = None, only_if_due: bool = False) -> Done:
    """All of them in one step, or none. A later round may follow the results that decide its teams."""
    return store_typed(snapshot, lambda fresh: _read_pasted(fresh, text, day, only_if_due))


def record_words(
    snapshot: Snapshot, what: str, value: str, day: date | None = None, only_if_due: bool = False
) -> Done:
    """A match or question and its value, or else one line as it would be pasted: `Spain 2-1 Japan`."""
    line, said_day = split_day(tidy(f"{what} {value}"))
    has_value = len(line) > len(tidy(what))  # The day may have been cut from either.
    if (has_value and snapshot.whole.roster.find(what)) or (not has_value and re.search(SCORE, line)):
        return paste_results(snapshot, line, day or said_day, only_if_due)
    if not has_value:
        raise InputError(f"What is the result of '{what}'?", "Put it after the match, like 2-1.")
    return record(snapshot, what, value, day, only_if_due)


def _read_pasted(snapshot: Snapshot, text: str, day: date | None, only_if_due: bool) -> list[Record]:
    parser = at_first = RecordParser(snapshot.pool.contest_now)
    undated: list[NamedMatch] = []
    waiting = _matches_in(text, parser, day)
    if not waiting:
        raise InputError("No result was found in it.", FORM)
    records: dict[Pairing, Record] = {}
    told: dict[Pairing, News] = {}
    while True:
        faults = Faults()
        failed = []
        for match in waiting:
            faults_before = len(faults)
            with faults.at(None, match.first, f"'{match.text[:60]}': "):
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


def _matches_in(text: str, parser: RecordParser, day: date | None) -> list[PastedMatch]:
    """Those with news. Under another competition's heading, only strangers are passed over."""
    listing = Listing(text, parser.tournament, parser.reader.roster, day)
    place_statuses(listing)
    return [
        match for match in listing.matches if match.has_news and (match.teams or not match.foreign_heading)
    ]


def _read(parser: RecordParser, match: PastedMatch) -> tuple[NamedMatch, str]:
    """The match, and its result in the form that `result` takes."""
    _require_two_teams(parser, match)
    name = " v ".join(match.teams)
    if match.stage:
        name = f"{match.stage}:{name}"
    value = Outcome(match, parser.reader.roster).value(
        knockout=lambda: parser.fixture(parser.match(name, "0-0 aet", match.day))
    )
    try:
        named = parser.match(name, value, match.day)
    except AmbiguousMatchError as error:
        # A list often goes back to results that the pool has already.
        if not (repeated := [named for named in error.choices.values() if parser.repeats(named, value)]):
            stages = " or ".join(f"'{choice.partition(':')[0]}:'" for choice in error.choices)
            raise InputError("These teams meet twice.", f"Put {stages} before the line.") from error
        named = repeated[0]
    if not match.stage:
        _refuse_other_meeting(parser, named, value, match.day)
    return named, value


def _require_two_teams(parser: RecordParser, match: PastedMatch) -> None:
    if heading := match.foreign_heading:
        raise InputError(
            f"It stands under '{heading.text[:60]}', which is not {parser.tournament.name}.",
            f"Take the match out; or line {heading.number}, if that is not its heading.",
        )
    other_words = " ".join(match.other_words)
    if len(match.teams) != 2:
        if other_words and len(match.teams) < 2:
            parser.reader.roster.team(other_words)
        raise InputError("It does not name two teams.", FORM)
    if other_words:
        raise InputError(
            f"'{other_words}' is not understood, and may mean another team or another result.",
            "Take it out, if it does not.",
        )


def _refuse_other_meeting(parser: RecordParser, match: NamedMatch, value: str, day: date | None) -> None:
    """A page may list any meeting of two teams, so it is trusted less than what is typed."""
    fixture = parser.fixture(match)
    index = parser.actual.fixture_of.get(match.pairing)
    if index is None:
        return
    meetings = Meetings(parser.actual, match.sides)
    doubt = ""
    if day:
        doubt = parser.doubt(match, value, day)
        if not doubt and not fixture.result and fixture.day and (fixture.day - day).days > FAR:
            doubt = f"{day} is long before {meetings.described(index)}."
    elif fixture.result and not parser.repeats(match, value) and _may_have_met_since(parser, meetings, index):
        doubt = f"{meetings.described(index)} ended {fixture.result}, and this may be a later meeting."
    if doubt:
        raise parser.other_meeting_error(match, doubt)


def _may_have_met_since(parser: RecordParser, meetings: Meetings, index: int) -> bool:
    tournament = parser.tournament
    is_table_over = all(tournament.fixtures[one].is_over for one in tournament.table_fixtures)
    has_unknown_ties = not all(map(parser.actual.pairing, tournament.knockouts))
    if tournament.fixtures[index].in_table and is_table_over and has_unknown_ties:
        return True
    other = meetings.better_than(index, today())
    return other is not None and (tournament.fixtures[other].date or date.min) <= today()
