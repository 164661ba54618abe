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
from poolcast.formats.spec import MatchSpec, TournamentSpec
from poolcast.formats.zones import zone_of_bare_times
from poolcast.ratings.clubs.competitions import season_name, season_of
from poolcast.ratings.sources import CLUBS, RatingSource, chosen_source, source_for
from poolcast.teams.clubs import all_clubs
from poolcast.teams.names import countries
from poolcast.teams.versus import two_sides

_OFTEN = 3
_SHORTEST_SLIP = 6
# Since 2010, every season of a league has had more of its known clubs than this, and the division below fewer.
_KNOWN_SHARE = 0.4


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
    gives_zone = source.gives("timezone")
    has_own_rules = source.club_competition or spec.bracket or spec.groups or source.gives("tie_breaks")
    if ratings is CLUBS and not has_own_rules:
        _take_known_rules(source, listed, path)
    if source.path == path and not source.club_competition:
        source.set(name=path.stem.removeprefix("fixtures-"))
    matches = [
        (match, line)
        for match, line in listed.matches
        if not match.stage or match.stage in source.spec.bracket
    ]
    listed_zone = listed.timezone
    if not listed_zone and not gives_zone and any(match.time for match, _ in matches):
        listed_zone = zone_of_bare_times(source, pools_zone)
    spec = source.spec
    if listed_zone and source.gives("timezone"):
        with source.checking("timezone"):
            zones = zone_named(listed_zone), zone_named(spec.timezone)
            matches = [(_in_zone(match, *zones), line) for match, line in matches]
    elif listed_zone:
        source.set(timezone=listed_zone)
    assumed = []
    if not source.gives("tie_breaks"):
        assumed.append("Level teams are ranked by goal difference, goals and head-to-head.")
    # A known league's play-offs are not for its title.
    source.omits_knockouts = listed.has_knockouts and not spec.bracket and not source.club_competition
    if source.omits_knockouts:
        assumed.append("The list gives no bracket, so its knockouts are left out and nobody is champion.")
    elif left_out := len(listed.matches) - len(matches):
        assumed.append(
            f"Left out: {counted(left_out, 'knockout match', 'knockout matches')} with no bracket."
        )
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


def _take_known_rules(source: TournamentSource, listed: FixtureList, path: Path) -> None:
    """Those of a bundled competition, if the list is one whole season of it. The user's own keys still win."""
    days = [match.date for match, _ in listed.matches if match.date]
    season = source.spec.season or (season_name(season_of(min(days))) if days else None)
    competitions = {
        name: TournamentSource.read(COMPETITIONS / f"{name}.yaml", season).spec
        for name in club_competitions()
    }
    clubs = {CLUBS.find(team) for team in listed.teams}
    shares = {
        name: len(clubs & set(spec.known_clubs)) / len(listed.teams) if spec.known_clubs else 1
        for name, spec in competitions.items()
        if _is_a_whole_season(listed, spec) and (season or "9") >= spec.first_season
    }
    competition = max(shares, key=shares.__getitem__, default=None)
    if not competition or shares[competition] < _KNOWN_SHARE:
        return
    spec = competitions[competition]
    source.set(season=season)
    source.merge(COMPETITIONS / f"{competition}.yaml")
    # The other European cups have the Champions League's shape, and only the file's name tells them apart.
    is_named = any(f" {fold(name)} " in f" {fold(path.stem)} " for name in (competition, *spec.list_names))
    if not spec.known_clubs and not is_named:
        source.set(name="", assumed=[f"It is played by the rules of the {spec.name}.", *spec.assumed])
    if source.path != path:
        source.merge(source.path)


def _is_a_whole_season(listed: FixtureList, spec: TournamentSpec) -> bool:
    teams = max(len(spec.known_clubs), *(last for _, last in spec.places.values()))
    expected = teams * (spec.matches_a_team or 2 * (teams - 1)) // 2
    in_table = sum(not match.stage for match, _ in listed.matches)
    return len(listed.teams) == teams and in_table == expected and not listed.groups
