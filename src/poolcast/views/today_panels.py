"""The panels of the Today tab."""

from collections.abc import Sequence
from datetime import date, timedelta

from poolcast.contest.contest import Contest
from poolcast.contest.keys import MatchKey, ScoreKey
from poolcast.contest.notation import Line
from poolcast.contest.questions.base import points_text
from poolcast.field.outlook import Outlook
from poolcast.views.cheering import my_swings, side_to_cheer
from poolcast.views.grid import (
    OUTCOME_BAR,
    Column,
    Grid,
    MarkedPoints,
    points_figure,
    precise_chance_text,
)
from poolcast.views.lines import (
    EMPTY,
    JOKER,
    about_and_pick,
    day_of,
    fixture_of,
    happened,
    line_title,
    outcomes_of,
)
from poolcast.views.marks import POINTS, marked_points, marks_text
from poolcast.views.times import countdown_text, day_text, local_day, local_moment
from poolcast.views.today import Due, Today
from poolcast.views.tournament import match_outcomes

_WEEK = timedelta(days=7)
_MATCHES_NEXT_UP = 10


def _due_title(today: Today) -> str:
    closes = countdown_text(today.due[0].closes, today.picker.contest)
    return " · ".join(filter(None, [today.title, closes]))


def due_grid(today: Today) -> Grid:
    """One row for each of `today.due`."""
    contest = today.picker.contest
    days = [day for due in today.due if (day := local_day(due.closes))]
    is_one_week = bool(days) and max(days) - min(days) < _WEEK

    def closes(due: Due) -> str:
        day, moment = local_day(due.closes), local_moment(due.closes)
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
    return Grid(_due_title(today), columns, rows)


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
    for fixture in standings.coming[:_MATCHES_NEXT_UP]:
        rows.append(
            (
                contest.tournament.fixtures[fixture].date,
                actual.title(fixture),
                picks.get(fixture),
                match_outcomes(contest.forecast, fixture),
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
    notes = [f"That includes a round bonus of {points_figure(last.bonus)}."] if last.bonus else []
    return Grid(f"{last.title}: {points_text(last.points)}", columns, rows, notes) if rows else None


def last_round_text(grid: Grid) -> str:
    """The whole panel on one line."""
    marked: Sequence[MarkedPoints] = [row[grid.columns.index(POINTS)] for row in grid.rows]
    return f"{grid.title}  {marks_text(marked)}"


def alternatives_grid(today: Today, due: Due) -> Grid:
    """The row's own pick first."""
    rows = [
        (due.line.text_of(option.item), option.expected, precise_chance_text(option.win_chance), why)
        for option, why in today.alternatives(due)
    ]
    columns = [
        Column("pick", "Pick", "strong"),
        Column("expected_points", "Points", "hundredths"),
        Column("win_chance", "To win", "count"),
        Column("why", "Why", "remark"),
    ]
    return Grid(line_title(due.line), columns, rows, [] if rows else ["Press Enter to give your answer."])
