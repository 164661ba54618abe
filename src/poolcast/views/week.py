"""The panels of the Today tab, and the line that sums up a pool on the first screen."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta

from poolcast.contest.clock import Closing
from poolcast.contest.contest import Contest
from poolcast.contest.keys import MatchKey, ScoreKey
from poolcast.contest.notation import Line
from poolcast.contest.questions.base import points_text
from poolcast.field.missing import due_fields
from poolcast.field.outlook import Outlook
from poolcast.field.standings import Standings
from poolcast.files.text import counted
from poolcast.ratings.models import outcome_chances
from poolcast.store.snapshot import Snapshot
from poolcast.views.cheering import my_swings, side_to_cheer
from poolcast.views.entry import line_title
from poolcast.views.entry_form import EMPTY, outcomes_of
from poolcast.views.grid import OUTCOME_BAR, Column, Grid, MarkedPoints, chance_text
from poolcast.views.leaderboard import place_among, points_so_far
from poolcast.views.marks import (
    POINTS,
    about_and_pick,
    day_of,
    fixture_of,
    happened,
    marked_points,
    marks_text,
)
from poolcast.views.sweepstake import drawn_text
from poolcast.views.times import day_text, moment_text
from poolcast.views.today import JOKER, Due, Today

_WEEK = timedelta(days=7)
_MATCHES_NEXT_UP = 10


def _local(closing: Closing) -> datetime | None:
    return closing.moment and closing.moment.astimezone()


def _closing_day(closing: Closing) -> date | None:
    return moment.date() if (moment := _local(closing)) else closing.day


def _closing_text(closing: Closing, contest: Contest) -> str:
    """Such as 'closes Sat 11 Jan 12:30, in 2 days', in the user's time zone."""
    if not (day := _closing_day(closing)):
        return ""
    moment = _local(closing)
    when = moment_text(moment) if moment else day_text(day)
    days = (day - (contest.day or contest.clock.present.astimezone().date())).days
    return f"closes {when}, {'today' if days <= 0 else 'tomorrow' if days == 1 else f'in {days} days'}"


def due_title(today: Today) -> str:
    closes = _closing_text(today.due[0].closes, today.picker.contest)
    return " · ".join(filter(None, [today.title, closes]))


def due_grid(today: Today) -> Grid:
    """One row for each of `today.due`."""
    contest = today.picker.contest
    days = [day for due in today.due if (day := _closing_day(due.closes))]
    is_one_week = bool(days) and max(days) - min(days) < _WEEK

    def closes(due: Due) -> str:
        day, moment = _closing_day(due.closes), _local(due.closes)
        if moment and is_one_week:
            return f"{moment:%a %H:%M}"
        return day_text(day) if day else ""

    def pick(due: Due) -> str:
        return f"{due.line.pick} {JOKER}" if due.has_joker else due.line.pick or EMPTY

    rows = [
        (
            closes(due),
            *about_and_pick(due.line, due.title, pick(due)),
            outcomes_of(contest, due.line),
            MarkedPoints(due.value.expected, "expected") if due.value.can_earn else None,
        )
        for due in today.due
    ]
    columns = [
        Column("closes", "Closes", "remark"),
        Column("about", "About"),
        Column("pick", "Pick", "strong"),
        OUTCOME_BAR,
        POINTS._replace(optional=1),
    ]
    return Grid(due_title(today), columns, rows)


def next_up_grid(today: Today, outlook: Outlook | None) -> Grid:
    """While nothing is due: the next matches, with the user's picks and whom to cheer for."""
    contest, standings = today.picker.contest, today.standings
    actual = contest.actual
    picks = {
        actual.fixture_of.get(key.match): line.pick
        for line, _ in reversed(today.advice.summary.rows)
        if isinstance(key := line.form_field.key, MatchKey)
    }
    cheers = {swing.fixture: side_to_cheer(actual, swing) for swing in my_swings(standings, outlook)}
    rows = []
    for fixture in actual.coming[:_MATCHES_NEXT_UP]:
        rows.append(
            (
                contest.tournament.fixtures[fixture].date,
                actual.title(fixture),
                picks.get(fixture),
                tuple(outcome_chances(contest.forecast.match_grid(fixture)).tolist()),
                cheers.get(fixture),
            )
        )
    columns = [
        Column("date", "Date"),
        Column("match", "Match"),
        Column("pick", "Pick", "strong"),
        OUTCOME_BAR,
        Column("cheer_for", "Cheer for"),
    ]
    return Grid("Nothing is due · next up" if rows else "Nothing is due", columns, rows)


def _outcome_text(contest: Contest, line: Line) -> str:
    """Such as 'Japan 1-1 Croatia, 1-3 pens'."""
    fixture, result = fixture_of(contest, line), happened(contest, line)
    if fixture is None or not isinstance(line.form_field.key, ScoreKey):
        return ": ".join(filter(None, [line.title, result]))
    home, away = contest.actual.names(fixture)
    score, *rest = result.split(", ")
    return ", ".join([f"{home} {score} {away}", *rest])


def last_round_grid(today: Today) -> Grid | None:
    """The settled picks, the latest first."""
    if not (last := today.last_round):
        return None
    contest, mine = today.picker.contest, today.standings.entries[today.me]
    settled = [pick for pick in reversed(last.picks) if pick.settled]
    settled.sort(key=lambda pick: day_of(contest, pick.line) or date.min, reverse=True)
    rows = [
        (
            *about_and_pick(pick.line, _outcome_text(contest, pick.line), pick.line.pick),
            marked_points(today.standings, mine, pick),
        )
        for pick in settled
    ]
    columns = [Column("happened", "Result"), Column("pick", "Pick"), POINTS]
    notes = [f"That includes a round bonus of {last.bonus:g}."] if last.bonus else []
    return Grid(f"{last.title}: {points_text(last.points)}", columns, rows, notes) if rows else None


def last_round_text(grid: Grid) -> str:
    """The whole panel on one line."""
    marked: Sequence[MarkedPoints] = [row[grid.columns.index(POINTS)] for row in grid.rows]
    return f"{grid.title}  {marks_text(marked)}"


def place_text(standings: Standings) -> str:
    """Such as '3rd of 14 · 187 points'. There is no place while a leaderboard's totals are out of date."""
    if (me := standings.me) is None:
        return counted(len(standings.names), "contestant")
    if standings.fates and standings.is_final and standings.ranks[me] == 1:
        return "You have won" if sum(standings.ranks == 1) == 1 else "You share the win"
    if standings.fates:
        still_in = sum(not fate.is_out for fate in standings.board.fates if fate)
        return f"{standings.fates[me]} · {still_in} of {len(standings.names)} left"
    if not standings.contest.has_picks:
        teams = drawn_text(standings.contest, standings.entries[me])
        return f"Won {round(standings.points[me], 2):g} · {teams}" if teams else "The teams are not drawn yet"
    return " · ".join(filter(None, [place_among(standings, me), points_so_far(standings, me)]))


def pool_summary(snapshot: Snapshot) -> str:
    """The competition, the user's place and the next deadline."""
    contest, parts = snapshot.contest, [snapshot.whole.name]
    if snapshot.contestants and contest.tournament.started:
        parts.append(place_text(snapshot.standings))
    if contest.tournament.finished:
        parts.append("over")
    elif snapshot.is_rehearsal and snapshot.day:
        parts.append(f"replaying {day_text(snapshot.day)}")
    elif due := due_fields(contest, snapshot.field.my_picks):
        parts.append(_closing_text(due[0].closes, contest))
    return " · ".join(filter(None, parts))


def _precisely(chance: float) -> str:
    """Alternatives often differ by less than a percentage point."""
    return f"{chance:.1%}" if 0.1 <= chance <= 0.99 else chance_text(chance)


def alternatives_grid(today: Today, due: Due) -> Grid:
    """The row's own pick first."""
    rows = [
        (due.line.text_of(option.item), option.expected, _precisely(option.win_chance), why)
        for option, why in today.alternatives(due)
    ]
    columns = [
        Column("pick", "Pick", "strong"),
        Column("expected_points", "Points", "hundredths"),
        Column("win_chance", "To win", "count"),
        Column("why", "Why", "remark"),
    ]
    return Grid(line_title(due.line), columns, rows, [] if rows else ["Press Enter to give your answer."])
