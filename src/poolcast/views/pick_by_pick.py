"""What one contestant's points are made of, and where two entries differ."""

from collections.abc import Sequence
from typing import NamedTuple

from poolcast.contest.keys import Key
from poolcast.contest.notation import Notation
from poolcast.contest.picks import Entry
from poolcast.field.due import not_yet_picked
from poolcast.field.standings import Earned, Standings
from poolcast.files.wording import some_of
from poolcast.views.grid import Column, Grid, points_figure
from poolcast.views.lines import line_title

_ABOUT = Column("about", "About")


class OtherPoints(NamedTuple):
    title: str
    reason: str
    points: float


def _bonus_title(round_name: str) -> str:
    return f"Round bonus {round_name}".strip()


def points_beside_picks(standings: Standings, number: int) -> list[OtherPoints]:
    """With what the known picks have earned, they make up the total."""
    person = standings.field.known[number]
    adjustments = person.adjustments_on(standings.contest.day)
    bonuses = standings.round_bonuses(person.entry)
    rows = [OtherPoints(_bonus_title(name), "", points) for name, points in bonuses.items()]
    rows += [OtherPoints("Adjustment", adjustment.reason, adjustment.points) for adjustment in adjustments]
    if person.banked:
        unseen = person.banked.points - float(standings.board.covered_by_bank[number])
        title = "Leaderboard" if unseen == person.banked.points else "Other points on the leaderboard"
        rows.append(OtherPoints(f"{title} of {person.banked.read.day}", "", round(unseen, 3)))
    return rows


def explanation_grid(standings: Standings, entry: Entry) -> Grid:
    contest, earned = standings.contest, standings.earned(entry)
    rows: list[tuple[object, ...]] = [
        (
            line_title(line),
            line.pick,
            contest.happened(line.form_field.key),
            points,
            not settled,
            line.form_field.key in entry.defaults,
        )
        for line, points, settled in earned
    ]
    number = standings.names.index(entry.name)
    rows += [
        (title, "", reason, points, False, False)
        for title, reason, points in points_beside_picks(standings, number)
    ]
    columns = [
        _ABOUT,
        Column("pick", "Pick"),
        Column("happened", "Happened"),
        Column("points", "Points", "points"),
        Column("open", "Open", "flag"),
        Column("by_default", "By default" if entry.defaults else "", "flag"),
    ]
    return Grid(f"{entry.name}, pick by pick", columns, rows, explanation_notes(standings, number))


def explanation_notes(standings: Standings, number: int) -> list[str]:
    contest, person = standings.contest, standings.field.known[number]
    notes = [f"Total: {points_figure(standings.points[number])}."]
    notation = Notation(contest)
    if void := {
        notation.title(form_field) for form_field in map(contest.form_field, person.void) if form_field
    }:
        notes.append(f"Struck out, in whole or in part: {some_of(sorted(void))}.")
    if lacking := not_yet_picked(contest, [person]):
        titles = list(map(notation.title, lacking[person.name]))
        notes.append(f"Yet to pick: {some_of(titles)}.")
    return notes


def comparison_grid(standings: Standings, pair: Sequence[Entry]) -> Grid:
    """The picks in which two entries differ, with what each has earned."""
    first, second = (_by_key(standings.earned(entry)) for entry in pair)
    rows = []
    for key, (any_pick, *_) in (first | second).items():
        mine, theirs = first.get(key, []), second.get(key, [])
        differing = _not_among(mine, theirs), _not_among(theirs, mine)
        if any(differing):
            cells = [cell for picks in differing for cell in _picks_and_points(picks)]
            rows.append((line_title(any_pick.line), *cells))
    my_bonus, their_bonus = map(standings.round_bonuses, pair)
    for name in my_bonus | their_bonus:
        if my_bonus.get(name) != their_bonus.get(name):
            rows.append((_bonus_title(name), "", my_bonus.get(name, 0.0), "", their_bonus.get(name, 0.0)))
    by_entry = (
        column
        for entry, letter in zip(pair, "ab", strict=True)
        for column in (Column(f"pick_{letter}", entry.name), Column(f"points_{letter}", "Points", "points"))
    )
    return Grid(f"Where {pair[0].name} and {pair[1].name} differ", [_ABOUT, *by_entry], rows)


def _by_key(picks: Sequence[Earned]) -> dict[Key, list[Earned]]:
    by_key: dict[Key, list[Earned]] = {}
    for pick in picks:
        by_key.setdefault(pick.line.form_field.key, []).append(pick)
    return by_key


def _not_among(picks: Sequence[Earned], others: Sequence[Earned]) -> list[Earned]:
    return [pick for pick in picks if all(pick.line.item != other.line.item for other in others)]


def _picks_and_points(picks: Sequence[Earned]) -> tuple[str, float]:
    return ", ".join(pick.line.pick for pick in picks), float(sum(pick.points for pick in picks))
