"""Whom to cheer for."""

from poolcast.field.outlook import Outlook, Swing
from poolcast.field.standings import Standings
from poolcast.formats.actual import Actual
from poolcast.views.grid import Column, Grid

_LEAGUE_MATCHES_LISTED = 20
_CONTESTANTS_LISTED = 20
_OUTCOMES = (
    Column("if_home", "First wins", "chance"),
    Column("if_draw", "Draw", "chance"),
    Column("if_away", "Second wins", "chance"),
)


def sides_to_cheer(actual: Actual, fixture: int) -> tuple[str, str, str]:
    """By outcome."""
    home, away = actual.names(fixture)
    return home, "a draw", away


def my_swings(standings: Standings, outlook: Outlook | None) -> list[Swing]:
    return outlook.swings(standings.me) if outlook and standings.me is not None else []


def side_to_cheer(actual: Actual, swing: Swing) -> str:
    """Empty where the match hardly matters."""
    return "" if swing.cheer_for is None else sides_to_cheer(actual, swing.fixture)[swing.cheer_for]


def next_cheer_sentence(standings: Standings, outlook: Outlook) -> str | None:
    actual = standings.contest.actual
    for swing in my_swings(standings, outlook):
        if side := side_to_cheer(actual, swing):
            return f"In {actual.title(swing.fixture)}, cheer for {side}."
    return None


def who_gains_grid(standings: Standings, outlook: Outlook, fixture: int) -> Grid:
    """The chance to win after each result of one match, for the pool's favourites and the user."""
    people = sorted(range(len(standings.names)), key=lambda person: -outlook.win_chance[person])
    match = outlook.coming.index(fixture)
    has_won = outlook.wins_by_outcome[match].any(axis=0)  # [known contestant]
    rows = [
        (standings.names[person], *outlook.swings(person)[match].chances)
        for place, person in enumerate(people)
        if (has_won[person] and place < _CONTESTANTS_LISTED) or person == standings.me
    ]
    return Grid("Chance to win after each result", [Column("contestant", "Contestant"), *_OUTCOMES], rows)


def swings_grid(standings: Standings, outlook: Outlook) -> Grid:
    """Of a season's later matches, only those that matter."""
    actual, tournament = standings.contest.actual, standings.contest.tournament
    rows = [
        (
            tournament.fixtures[swing.fixture].day,
            actual.title(swing.fixture),
            *swing.chances,
            side_to_cheer(actual, swing),
        )
        for number, swing in enumerate(my_swings(standings, outlook))
        if not tournament.is_league or number < _LEAGUE_MATCHES_LISTED or swing.cheer_for is not None
    ]
    columns = [Column("date", "Date"), Column("match", "Match"), *_OUTCOMES, Column("cheer_for", "Cheer for")]
    note = "Your chance of winning the pool after each result."
    if rows and not next_cheer_sentence(standings, outlook):
        note += " None clearly helps you."
    if tournament.rounds:
        note += " In a knockout of one match, the winner is whoever goes on."
    return Grid("Whom to cheer for", columns, rows, [note])
