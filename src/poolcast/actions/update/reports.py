"""What a download says of a pool's matches."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import NamedTuple, Protocol

from poolcast.actions.meetings import FAR, ON_TIME, Meetings
from poolcast.formats.actual import Actual
from poolcast.formats.match_names import MatchNames, NamedMatch
from poolcast.formats.structure import TABLE_STAGE, Fixture, Result
from poolcast.ratings.clubs.listed import Listed
from poolcast.ratings.history import History, Played
from poolcast.store.match_news import Interruption, Moved, Scored
from poolcast.teams import identity

_ON_TIME = timedelta(days=ON_TIME)
_LATE_IN_ANY_COMPETITION = timedelta(days=60)
_LATE_IN_ITS_OWN = timedelta(days=300)


class MatchReport(NamedTuple):
    """A score is in the fixture's order of teams."""

    day: date
    outcome: Scored | None = None
    schedule: Moved | Interruption | None = None
    lacks: str = ""
    """Why the download cannot give the score that the rulebook counts. `outcome` then has what it does tell."""


class MatchSource(Protocol):
    def ties(self, actual: Actual, stage: str) -> Iterator[tuple[NamedMatch, date]]:
        """The draws that it knows of, each with the day of its first match."""

    def reports(self, actual: Actual, stage: str) -> dict[int, MatchReport]:
        """By fixture."""


class PlayedMatches:
    """A history, which lists only what has been played, among every other match of those teams."""

    def __init__(self, history: History, opening: date, knockout_score: str | None) -> None:
        self._knockout_score = knockout_score
        self._unclaimed: dict[frozenset[str], list[Played]] = {}
        self._since_opening = history.matches[history.count_before(opening - _ON_TIME) :]
        for played in self._since_opening:
            self._unclaimed.setdefault(frozenset(map(identity, (played.home, played.away))), []).append(
                played
            )
        self._opening = opening

    def ties(self, actual: Actual, stage: str) -> Iterator[tuple[NamedMatch, date]]:
        return iter(())

    def reports(self, actual: Actual, stage: str) -> dict[int, MatchReport]:
        """Matches that were played when they were due come first, so that a late one takes none of theirs."""
        reports: dict[int, MatchReport] = {}
        for is_late in (False, True):
            for index in actual.tournament.by_stage[stage]:
                is_wanted = index not in reports and actual.pairing(index)
                if is_wanted and (report := self._claim(actual, index, is_late)):
                    reports[index] = report
        return reports

    def _claim(self, actual: Actual, index: int, is_late: bool) -> MatchReport | None:
        fixture = actual.tournament.fixtures[index]
        home, away = map(identity, actual.names(index))
        meetings = self._unclaimed.get(frozenset((home, away)), [])
        needs_order = MatchNames(actual).order_matters(actual.pairings[index])
        for played in meetings:
            if needs_order and identity(played.home) != home:
                continue
            if self._is_late(played, fixture, actual) if is_late else _is_on_time(played, fixture):
                if is_late and (doubt := self._doubt(played, actual, index, needs_order)):
                    name = MatchNames(actual).full_name(actual.pairings[index])
                    return MatchReport(
                        played.day,
                        lacks=f"the download may have only a later meeting. {doubt} This one is '{name}'.",
                    )
                meetings.remove(played)
                return self._report(played, fixture, actual.names(index))
        return None

    def _doubt(self, played: Played, actual: Actual, index: int, needs_order: bool) -> str:
        """Where the fixtures have no dates, the number of matches that a team has had can still tell."""
        tournament, teams = actual.tournament, actual.require_pairing(index)
        if doubt := Meetings(actual, teams).doubt(index, played.day, FAR, home_is_sure=needs_order):
            return doubt
        if not tournament.knockouts or not tournament.fixtures[index].in_table:
            return ""
        team = tournament.teams[teams[0]]
        in_table = sum(teams[0] in actual.require_pairing(other) for other in tournament.table_fixtures)
        earlier = {
            other.day
            for other in self._since_opening
            if other.day < played.day
            and other.competition == played.competition
            and identity(team) in _goals_by_team(other)
        }
        return (
            f"By {played.day}, {team} had played {len(earlier)} matches." if len(earlier) >= in_table else ""
        )

    def _is_late(self, played: Played, fixture: Fixture, actual: Actual) -> bool:
        """Also for a fixture without a date. One that has its date and its result is not looked for."""
        competition = actual.tournament.competition
        if competition not in ("", played.competition) or (fixture.day and fixture.result):
            return False
        due = fixture.day or self._opening
        return due <= played.day <= due + (_LATE_IN_ITS_OWN if competition else _LATE_IN_ANY_COMPETITION)

    def _is_contradicted(self, played: Played) -> bool:
        others = self._unclaimed[frozenset(map(identity, (played.home, played.away)))]
        return any(
            other.day == played.day and _goals_by_team(other) != _goals_by_team(played) for other in others
        )

    def _report(self, played: Played, fixture: Fixture, names: tuple[str, str]) -> MatchReport:
        if self._is_contradicted(played):
            return MatchReport(played.day, lacks="the download has two different scores for it.")
        result = _result(played, fixture)
        outcome = Scored(result if identity(played.home) == identity(names[0]) else result.reversed())
        return MatchReport(played.day, outcome, lacks=self._lacks(played, fixture, result))

    def _lacks(self, played: Played, fixture: Fixture, result: Result) -> str:
        is_level = played.goals[0] == played.goals[1]
        if fixture.needs_winner and not fixture.leg and is_level and not result.penalties:
            return "the download names no winner."
        if result.penalties and self._knockout_score == "shoot_out":
            return "the download does not give the shoot-out's score."
        if self._knockout_score == "90" and not result.goals_90_known:
            return "the download does not tell the score after 90 minutes."
        return ""


def _result(played: Played, fixture: Fixture) -> Result:
    """In the history's order of teams."""
    has_shoot_out = bool(played.shootout_winner) and fixture.needs_winner
    is_90_known = played.certain_90 or not fixture.extra_time
    at_90 = played.goals_90 if fixture.extra_time and is_90_known else played.goals
    went_on = fixture.extra_time and (has_shoot_out or at_90 != played.goals)
    home_won = identity(played.shootout_winner or "") == identity(played.home)
    return Result(
        at_90,
        played.goals if went_on else None,
        ((1, 0) if home_won else (0, 1)) if has_shoot_out else None,
        penalties_counted=not has_shoot_out,
        goals_90_known=is_90_known,
    )


def _goals_by_team(played: Played) -> dict[str, int]:
    return dict(zip(map(identity, (played.home, played.away)), played.goals, strict=True))


def _is_on_time(played: Played, fixture: Fixture) -> bool:
    days = (fixture.day, fixture.date) if fixture.day else ()
    return any(day and abs(played.day - day) <= _ON_TIME for day in days)


class ListedMatches:
    """A season's own list, which also has the draws, and the kick-offs of what is still to come."""

    def __init__(self, listed: Sequence[Listed]) -> None:
        # Of a match that is listed again after a postponement, the last word counts.
        self._listed = sorted(listed, key=lambda match: (match.goals_90 is not None, match.day))

    def _of_stage(self, actual: Actual, stage: str) -> Iterator[tuple[Listed, NamedMatch]]:
        names = MatchNames(actual)
        roster, number_of = actual.tournament.roster, actual.tournament.number_of
        for match in self._listed:
            if stage == (TABLE_STAGE if match.stage in ("league", "group") else match.stage):
                home, away = roster.find(match.home), roster.find(match.away)
                fitting = names.between(number_of[home], number_of[away], stage) if home and away else []
                if len(fitting) == 1:
                    yield match, fitting[0]

    def ties(self, actual: Actual, stage: str) -> Iterator[tuple[NamedMatch, date]]:
        for match, named in self._of_stage(actual, stage):
            if match.leg != 2 and stage != TABLE_STAGE and named.pairing not in actual.fixture_of:
                yield named, match.day

    def reports(self, actual: Actual, stage: str) -> dict[int, MatchReport]:
        return {
            index: _listed_report(match, is_turned=actual.pairing(index) != named.sides)
            for match, named in self._of_stage(actual, stage)
            if (index := actual.fixture_of.get(named.pairing)) is not None
        }


def _listed_report(match: Listed, is_turned: bool) -> MatchReport:
    if match.status in ("abandoned", "cancelled"):
        return MatchReport(match.day, schedule="abandoned")
    if match.status == "postponed" and not match.goals_90:
        return MatchReport(match.day, schedule="postponed")
    kick_off = Moved(match.day, match.kick_off)
    if not match.goals_90:
        return MatchReport(match.day, schedule=kick_off)
    scored = Scored(
        Result(match.goals_90, match.after_extra_time, match.penalties), match.status == "awarded"
    )
    return MatchReport(match.day, scored.turned() if is_turned else scored, kick_off)
