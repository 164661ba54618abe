"""The `matches` of a tournament file: the table's fixtures, and the dates, draws and results of the knockouts."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo

from poolcast.files.errors import InputError
from poolcast.formats.actual import Actual
from poolcast.formats.changes import with_result, with_status
from poolcast.formats.draws import with_ties
from poolcast.formats.spec import MAX_FIXTURES, MatchSpec
from poolcast.formats.structure import TABLE_STAGE, Fixture, Knockout, Pairing, Result, Slot, Tournament
from poolcast.formats.team_reader import LEAGUE, TeamReader
from poolcast.teams import Roster

MAX_MATCHES_A_TEAM = 100
_DAYS_UNTIL_A_DRAW = 2
MatchInList = tuple[int, MatchSpec]
"""A match with its place in the list."""


def round_robin(size: int) -> Iterator[tuple[int, int]]:
    """Every pairing, matchday by matchday, by the circle method."""
    seats = list(range(size + size % 2))
    for _ in seats[1:]:
        yield from (
            pair for pair in zip(seats[: len(seats) // 2], seats[::-1], strict=False) if size not in pair
        )
        seats.insert(1, seats.pop())


def zone_named(name: str) -> tzinfo:
    try:
        return UTC if name == "UTC" else ZoneInfo(name)
    except (KeyError, ValueError, OSError) as error:
        raise InputError(f"'{name}' is not a time zone.", "Write it like Europe/London, or UTC.") from error


class MatchReader:
    def __init__(self, teams: TeamReader) -> None:
        self.teams = teams
        self.source = teams.source
        self.spec = spec = teams.source.spec
        self.schedule = spec.schedule or ("once" if spec.groups or spec.teams else "listed")
        self._first_is_at_home = not spec.hosts and (spec.clubs or self.schedule != "once")
        with self.source.checking("timezone"):
            self.zone = zone_named(spec.timezone)
        self._table_lines: list[MatchInList] = []
        self._knockout_lines: list[MatchInList] = []
        for place, line in enumerate(spec.matches):
            (self._knockout_lines if spec.is_knockout(line) else self._table_lines).append((place, line))

    def table_fixtures(self) -> list[Fixture]:
        """The listed matches in their order, then those of the schedule that the file leaves out."""
        names = self.teams.teams
        groups = self.teams.groups
        positions = {
            f"{group}{position}": names[team]
            for group, members in groups.items()
            for position, team in enumerate(members, 1)
        }
        roster = Roster(names, positions | self.teams.spellings)
        group_of = {team: group for group, members in groups.items() for team in members}
        corrections = self._corrections(roster)
        listed: list[tuple[tuple[int, int], MatchSpec, int | None]] = []
        seen: set[object] = set()
        for place, line in self._table_lines:
            with self.source.checking("matches", place):
                if not line.teams or not groups:
                    raise InputError(
                        "This match is not identified.", "Give 'teams', or a knockout's 'match' number."
                    )
                pair = roster.pair(line.teams)
                home, away = map(names.index, pair)
                if group_of[home] != group_of[away]:
                    raise InputError(
                        "These teams are in different groups.", "A knockout needs its 'match' number."
                    )
                if (meeting := self._meeting(home, away, line)) in seen:
                    raise InputError(f"{line.teams} is listed twice.", "Keep one.")
                seen.add(meeting)
                if correction := corrections.get(pair):
                    line = line.model_copy(update=correction.model_dump(exclude_unset=True))
                listed.append(((home, away), line, place))
        listed += [
            (pair, MatchSpec(), None)
            for pair in self._scheduled_pairs()
            if self._meeting(*pair, MatchSpec()) not in seen
        ]
        self._check_size([pair for pair, _, _ in listed])
        return self._numbered(listed, group_of)

    def _corrections(self, roster: Roster) -> dict[tuple[str, str], MatchSpec]:
        """By the teams of the listed match that each is laid over."""
        corrections = {}
        for place, line in enumerate(self.spec.corrections):
            with self.source.checking("corrections", place):
                pair = roster.pair(line.teams or "")
                if sum(roster.find_pair(listed.teams or "") == pair for _, listed in self._table_lines) != 1:
                    raise InputError(f"{line.teams} is not listed exactly once.", "Put the home team first.")
                corrections[pair] = line
        return corrections

    def _meeting(self, home: int, away: int, line: MatchSpec) -> object:
        """What two lines share if they are the same match."""
        if self.schedule == "once":
            return frozenset((home, away))
        return (home, away) if self.schedule == "home_and_away" else (home, away, line.date, line.round)

    def _scheduled_pairs(self) -> list[tuple[int, int]]:
        if self.schedule == "listed":
            return []
        by_matchday = sorted(
            (step // (len(members) // 2), members[first], members[second])
            for members in self.teams.groups.values()
            for step, (first, second) in enumerate(round_robin(len(members)))
        )
        if self.schedule == "once" and not self._first_is_at_home:
            return [(home, away) for _, home, away in by_matchday]
        # Turning every other matchday round shares out the home matches.
        pairs = [(away, home) if matchday % 2 else (home, away) for matchday, home, away in by_matchday]
        return pairs if self.schedule == "once" else pairs + [(away, home) for home, away in pairs]

    def _check_size(self, pairs: list[tuple[int, int]]) -> None:
        with self.source.checking("matches"):
            if len(pairs) > MAX_FIXTURES:
                raise InputError(f"The tournament is over the limit of {MAX_FIXTURES} matches.")
            if max(Counter(team for pair in pairs for team in pair).values(), default=0) > MAX_MATCHES_A_TEAM:
                raise InputError(f"A team is over the limit of {MAX_MATCHES_A_TEAM} matches.")
            if self.teams.groups and not pairs and not self.source.faults:
                raise InputError("No match is listed.", "Add 'matches:', or change 'schedule:'.")
        self.source.faults.raise_any()

    def _numbered(
        self, listed: list[tuple[tuple[int, int], MatchSpec, int | None]], group_of: dict[int, str]
    ) -> list[Fixture]:
        names = self.teams.teams
        fixtures = []
        in_group: Counter[str] = Counter()
        latest_round: Counter[int] = Counter()
        for (home, away), line, place in listed:
            group = group_of[home]
            if self.schedule == "listed":
                matchday = line.round or max(latest_round[home], latest_round[away]) + 1
            else:
                matchday = line.round or in_group[group] // (len(self.teams.groups[group]) // 2) + 1
            latest_round[home] = latest_round[away] = matchday
            in_group[group] += 1
            fixture = Fixture(
                id=f"{'M' if group == LEAGUE else group}{in_group[group]}",
                stage=TABLE_STAGE,
                round=f"MD{matchday}",
                sides=(Slot("team", home, names[home]), Slot("team", away, names[away])),
                group=group,
                venues=(names[home],) if self._first_is_at_home else tuple(self.spec.hosts),
            )
            with self.source.checking("matches", *([] if place is None else [place])):
                fixtures.append(self._played(self._dated(fixture, line), line))
        return fixtures

    def _dated(self, fixture: Fixture, line: MatchSpec) -> Fixture:
        if line.time and not line.date:
            raise InputError("A kick-off time needs its date.", "Add 'date: YYYY-MM-DD'.")
        venues = fixture.venues
        if line.venue:
            venues = () if line.venue.lower() == "neutral" else (self.teams.name(line.venue),)
        kick_off = datetime.combine(line.date, line.time, self.zone) if line.date and line.time else None
        return replace(fixture, day=line.date, kick_off=kick_off, venues=venues)

    def _played(self, fixture: Fixture, line: MatchSpec) -> Fixture:
        """A table's fixture with the result or the status that its line gives."""
        if result := _result(line):
            fixture.check(result)
            return replace(fixture, result=result, status="awarded" if line.status else "scheduled")
        if self.spec.curtailed:
            return fixture.changed(self.spec.curtailed, status="void")
        if line.status == "void":
            return fixture.changed(line.date, status="void")
        if line.status:
            return fixture.changed(line.date, status=line.status, day=None, kick_off=None)
        return fixture

    def with_knockouts(self, tournament: Tournament) -> Tournament:
        """Stage by stage, since each stage's teams follow from the results before it."""
        for place, line in self._knockout_lines:
            with self.source.checking("matches", place):
                if line.stage and line.stage not in tournament.knockout:
                    raise InputError(f"The bracket has no {line.stage}.", "Add it, or remove this match.")
        for stage in tournament.knockout.values():
            numbers = next(ties for name, ties in self.spec.bracket.items() if name == stage.id)
            lines = [
                (place, line)
                for place, line in self._knockout_lines
                if line.stage == stage.id or (not line.stage and line.match in numbers)
            ]
            lines.sort(key=lambda item: (item[1].leg or 0, item[1].date or date.max))
            tournament = self._with_draws(tournament, stage, lines)
            if lines:
                tournament = self._with_lines(Actual(tournament), stage, lines)
            self.source.faults.raise_any()
        return tournament

    def _pair(self, tournament: Tournament, text: str) -> tuple[int, int]:
        home, away = (tournament.number_of[team] for team in tournament.roster.pair(text))
        return home, away

    def _with_draws(self, tournament: Tournament, stage: Knockout, lines: list[MatchInList]) -> Tournament:
        """The draws that the file gives, and then those that its matches show."""
        for place, draw in enumerate(self.spec.draws):
            with self.source.checking("draws", place):
                if draw.stage == stage.id or draw.stage not in tournament.knockout:
                    pairs = [self._pair(tournament, tie) for tie in draw.ties]
                    tournament = with_ties(Actual(tournament), draw.stage, pairs, draw.date)
        if not lines or not any(tournament.fixtures[index].awaits_draw for index in stage.fixtures):
            return tournament
        with self.source.checking("matches", lines[0][0]):
            pairs = []
            for _, line in lines:
                if line.teams:
                    home, away = self._pair(tournament, line.teams)
                    pairs.append((away, home) if line.leg == 2 else (home, away))
            day = self._day_of_draw(tournament, stage, lines)
            tournament = with_ties(Actual(tournament), stage.id, pairs, day, hosts_known=True)
        self.source.faults.raise_any()
        return tournament

    def _day_of_draw(self, tournament: Tournament, stage: Knockout, lines: list[MatchInList]) -> date | None:
        """Soon after the stage before it, and in any case before its own first match."""
        drawn_with = next(
            (other for name, other in self.spec.drawn_with.items() if name == stage.id), stage.id
        )
        earlier = tournament.fixtures[: tournament.by_stage.get(drawn_with, stage.fixtures).start]
        days = [line.date - timedelta(1) for _, line in lines if line.date]
        if last := max(filter(None, (fixture.date for fixture in earlier)), default=None):
            days.append(last + timedelta(_DAYS_UNTIL_A_DRAW))
        return min(days, default=None)

    def _with_lines(self, actual: Actual, stage: Knockout, lines: list[MatchInList]) -> Tournament:
        tournament = actual.tournament
        taken: set[int] = set()
        for place, line in lines:
            with self.source.checking("matches", place):
                index = self._fixture_of(actual, stage, line)
                if index in taken:
                    raise InputError(f"Match {tournament.fixtures[index].id} is listed twice.", "Keep one.")
                taken.add(index)
                tournament = tournament.with_fixtures({index: self._dated(tournament.fixtures[index], line)})
                result = _result(line)
                if result:
                    actual.require_pairing(index)
                if line.teams and (real := actual.pairing(index)):
                    named = self._pair(tournament, line.teams)
                    if named != real and (named[::-1] != real or stage.legs == 2):
                        raise InputError(
                            f"The results so far make this match {actual.title(index)}.", "Check them."
                        )
                    if result and named != real:
                        result = result.reversed()
                if result:
                    tournament = with_result(tournament, index, result, awarded=bool(line.status))
                elif line.status in ("postponed", "abandoned", "void"):
                    tournament = with_status(tournament, index, line.status, line.date)
        return tournament

    def _fixture_of(self, actual: Actual, stage: Knockout, line: MatchSpec) -> int:
        tournament = actual.tournament
        if line.stage and (line.teams or len(stage.fixtures) > 1):
            if not line.teams:
                raise InputError("This match is not identified.", "Give its 'teams', or its 'match' number.")
            pairing = Pairing(stage.id, *self._pair(tournament, line.teams))
            index = actual.fixture_of.get(pairing if stage.legs == 2 else pairing.tie)
            if index is None:
                raise InputError(f"The results so far do not lead to {line.teams}.", "Check them.")
            return index
        if line.stage:
            return stage.fixtures[0]
        if stage.legs == 2 and not line.leg:
            raise InputError("This tie has two legs.", "Add 'leg: 1' or 'leg: 2'.")
        wanted = f"{line.match}/{line.leg}" if stage.legs == 2 else str(line.match)
        return next(index for index in stage.fixtures if tournament.fixtures[index].id == wanted)


def _result(line: MatchSpec) -> Result | None:
    is_awarded = line.status in ("awarded", "awarded_without_goals")
    if not line.score:
        if line.extra_time or line.penalties or is_awarded:
            raise InputError("The score after 90 minutes is missing.", "Add 'score:'.")
        return None
    if line.status and not is_awarded:
        raise InputError(f"A match that is {line.status} has no score.", "Remove one of them.")
    if not line.date:
        raise InputError("A played match needs its date.", "Add 'date: YYYY-MM-DD'.")
    goals_counted = line.status != "awarded_without_goals"
    return Result(line.score, line.extra_time, line.penalties, line.date, goals_counted=goals_counted)
