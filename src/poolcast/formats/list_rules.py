"""The rules that a bare fixture list is played by, and what is assumed for want of them."""

from collections import defaultdict
from datetime import datetime, tzinfo
from pathlib import Path
from zoneinfo import ZoneInfo

from poolcast.files.errors import InputError, nearest
from poolcast.files.text import fold
from poolcast.files.wording import counted
from poolcast.formats.fixture_list import FixtureList, read_fixture_list
from poolcast.formats.match_reader import zone_named
from poolcast.formats.seasons import club_competitions
from poolcast.formats.source import COMPETITIONS, TournamentSource
from poolcast.formats.spec import MatchSpec
from poolcast.ratings.clubs.competitions import season_name, season_of
from poolcast.ratings.sources import CLUBS, RatingSource, chosen_source, source_for
from poolcast.teams.clubs import all_clubs
from poolcast.teams.names import countries
from poolcast.teams.versus import two_sides

_OFTEN = 3
_SHORTEST_SLIP = 6


def list_fixtures(source: TournamentSource, path: Path, pools_zone: ZoneInfo | None) -> RatingSource:
    """Give a source the matches of a fixture list, and say who rates its teams."""
    listed = read_fixture_list(path)
    spec = source.spec
    if spec.clubs:
        ratings = chosen_source(women=spec.women, clubs=True)
    else:
        ratings = source_for(listed.teams, women=spec.women or "women" in fold(path.stem))
    if not spec.teams and not spec.groups:
        _refuse_slips(listed, ratings, path)
    if source.path == path and ratings is CLUBS:
        _take_known_rules(source, listed)
    if source.path == path and not source.spec.season:
        source.set(name=path.stem.removeprefix("fixtures-"))
    spec = source.spec
    assumed = []
    if not source.gives("tie_breaks"):
        assumed.append("Level teams are ranked by goal difference, goals and head-to-head.")
    matches = [
        (match, line) for match, line in listed.matches if not match.stage or match.stage in spec.bracket
    ]
    if left_out := len(listed.matches) - len(matches):
        assumed.append(
            f"The list has no bracket, so {counted(left_out, 'knockout match', 'knockout matches')} are left out."
        )
    has_times = any(match.time for match, _ in matches)
    has_no_zone = not listed.timezone and (source.path == path or not source.gives("timezone"))
    listed_zone = listed.timezone
    if has_times and has_no_zone and pools_zone:
        listed_zone = pools_zone.key
        assumed.append(f"The list's times are in the rulebook's time zone, {listed_zone}.")
    if listed_zone and source.gives("timezone"):
        with source.checking("timezone"):
            zones = zone_named(listed_zone), zone_named(spec.timezone)
            matches = [(_in_zone(match, *zones), line) for match, line in matches]
    elif listed_zone:
        source.set(timezone=listed_zone)
    elif has_no_zone:
        if has_times:
            assumed.append(
                "The list's times have no time zone, so only its dates are used. 'timezone:' gives one."
            )
        matches = _changed(matches, time=None)
    if not spec.hosts and not ratings.of_clubs:
        if listed.shares_grounds:
            matches = _changed(matches, venue="neutral")
        assumed.append("Nobody is at home." if listed.shares_grounds else "The first team is at home.")
    if listed.groups and not spec.groups:
        source.set(groups=listed.groups)
    source.set(assumed=[*spec.assumed, *assumed], schedule=spec.schedule or "listed")
    source.list_matches(matches, path)
    return ratings


def _refuse_slips(listed: FixtureList, ratings: RatingSource, path: Path) -> None:
    """A name is no new team if it is nearly a rated team's, or stands once and is near one that stands often."""
    rows: dict[str, list[int | None]] = defaultdict(list)
    for match, line in listed.matches:
        for typed in two_sides(match.teams or ""):
            rows[fold(ratings.find(typed) or typed)].append(line)
    regulars = [name for name in listed.teams if len(rows[fold(ratings.find(name) or name)]) >= _OFTEN]
    for name in listed.teams:
        lines = rows[fold(ratings.find(name) or name)]
        if not ratings.find(name) and (known := _one_letter_from(name, ratings)):
            raise InputError(
                f"'{name}' is not a team that Poolcast knows. Is it {known}?",
                "Correct it or, if it is another team, write its full name.",
                path,
                lines[0],
            )
        if len(lines) == 1 and (meant := nearest(name, regulars, 1)):
            raise InputError(
                f"'{name}' has only this match. Is it {meant[0]}?",
                "Correct it or, if it is another team, list the teams under 'teams:' in a tournament file.",
                path,
                lines[0],
            )


def _one_letter_from(name: str, ratings: RatingSource) -> str | None:
    from rapidfuzz.distance import OSA

    typed = fold(name)
    if len(typed) < _SHORTEST_SLIP:
        return None
    teams = [(club.name, club.other_names) for club in all_clubs().values()]
    if not ratings.of_clubs:
        teams = [(country.name, tuple(country.spellings)) for country in countries().values()]
    for team, other_names in teams:
        if any(OSA.distance(typed, fold(spelling)) == 1 for spelling in (team, *other_names)):
            return team
    return None


def _in_zone(match: MatchSpec, listed_in: tzinfo, zone: tzinfo) -> MatchSpec:
    if not match.date or not match.time:
        return match
    kick_off = datetime.combine(match.date, match.time, listed_in).astimezone(zone)
    return match.model_copy(update={"date": kick_off.date(), "time": kick_off.time()})


def _changed(
    matches: list[tuple[MatchSpec, int | None]], **changes: object
) -> list[tuple[MatchSpec, int | None]]:
    return [(match.model_copy(update=changes), line) for match, line in matches]


def _take_known_rules(source: TournamentSource, listed: FixtureList) -> None:
    """Those of the competition that the file is named after, if the list is one whole season of it."""
    days = [match.date for match, _ in listed.matches if match.date]
    season = season_name(season_of(min(days))) if days else None
    in_table = [match for match, _ in listed.matches if not match.stage]
    words = f" {fold(source.path.stem)} "
    for competition in club_competitions():
        rules = COMPETITIONS / f"{competition}.yaml"
        spec = TournamentSource.read(rules, season).spec
        teams = spec.group_size or len(listed.teams)
        expected = teams * (spec.matches_a_team or 2 * (teams - 1)) // 2
        is_whole = len(listed.teams) == teams and len(in_table) == expected and not listed.groups
        is_named = any(f" {fold(name)} " in words for name in (competition, *spec.list_names))
        if is_whole and (is_named or spec.matches_a_team) and (season or "9") >= spec.first_season:
            source.set(season=season)
            source.merge(rules)
            if not is_named:
                source.set(name="", assumed=[f"It is played by the rules of the {spec.name}.", *spec.assumed])
            return
