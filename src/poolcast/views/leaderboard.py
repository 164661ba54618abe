"""Tables about the race between contestants."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from poolcast.contest.keys import Key
from poolcast.contest.notation import Notation
from poolcast.contest.picks import Entry
from poolcast.field.missing import due_fields, not_yet_picked
from poolcast.field.outlook import Outlook
from poolcast.field.side_standings import SideStanding
from poolcast.field.standings import Earned, Standings
from poolcast.files.text import counted
from poolcast.formats.actual import Actual
from poolcast.store.pot import Pot, prize_text
from poolcast.views.entry import line_title
from poolcast.views.grid import Column, Grid, chance_text
from poolcast.views.reasons import field_notes
from poolcast.views.sweepstake import drawn_text

_CONTESTANT, _POINTS = Column("contestant", "Contestant"), Column("points", "Points", "points")
_RANK, _ABOUT = Column("rank", "#", "count"), Column("about", "About")
_POINTS_KNOWN = _POINTS._replace(title="Points known")
_NAMES_TOLD = 10


def _listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _NAMES_TOLD} more" if len(names) > _NAMES_TOLD else ""
    return ", ".join(names[:_NAMES_TOLD]) + more


def part_title(part: str) -> str:
    return part.replace("_", " ").capitalize()


def leaderboard_grid(standings: Standings, outlook: Outlook | None) -> Grid:
    """Without an outlook, only what the results so far give, which takes no time."""
    names, parts = standings.names, standings.board.parts_now
    has_prizes = len(standings.contest.rules.prizes) > 1
    unknown = [None] * len(names)
    expected_points = outlook.expected_points.tolist() if outlook else unknown
    win_chances = outlook.win_chance.tolist() if outlook else unknown
    prize_chances = outlook.prize_chance.tolist() if outlook and has_prizes else unknown
    expected_prizes = outlook.expected_prize.tolist() if outlook else unknown
    is_out = standings.out.tolist() if outlook else [False] * len(names)
    columns: dict[Column, Sequence[object]] = {
        _RANK: standings.places,
        _CONTESTANT: names,
        _POINTS_KNOWN if standings.behind_the_results else _POINTS: standings.points.tolist(),
        Column("expected_points", "Expected", "tenths"): expected_points,
        Column("win_chance", "To win", "chance"): win_chances,
        Column("prize_chance", "A prize", "chance"): prize_chances,
        Column("expected_prize", "", "hundredths"): expected_prizes,
        Column("movement", "Move", "movement"): standings.movement.tolist(),
        Column("out", "" if standings.fates else "Out", "flag"): is_out,
    }
    if standings.fates:
        columns[Column("status", "Status")] = standings.fates
    if standings.contest.sweepstake:
        columns[Column("teams", "Teams")] = [
            drawn_text(standings.contest, entry) for entry in standings.entries
        ]
    for part, points in parts.items():
        title = part_title(part) if len(parts) > 1 else ""
        columns[Column(f"points_{part}", title, "points")] = points.tolist()
    rows = [tuple(cells[number] for cells in columns.values()) for number in standings.order(outlook)]
    return Grid("Leaderboard", list(columns), rows, table_notes(standings))


def table_notes(standings: Standings) -> list[str]:
    """What the table supposes, lacks or waits for."""
    notes = [f"Supposing {result}." for result in standings.field.supposed]
    return [*notes, *stale_notes(standings), *standings.open_questions()]


def stale_notes(standings: Standings) -> list[str]:
    """Whose totals are out of date, and what would mend that."""
    if not (stale := standings.behind_the_results):
        return []
    tournament, readings = standings.contest.tournament, standings.board.readings
    latest = max(readings, key=lambda reading: reading.day)
    stale_totals = [person.banked for person in standings.field.known if person.name in stale]
    if not all(stale_totals):
        missing = counted(len(latest.unrecorded(tournament)), "result")
        return [
            f"The leaderboard holds {missing} that the pool lacks, so no place is given. Fetch the results."
        ]
    if all(banked and banked.read != latest for banked in stale_totals):
        mend = "Remove anyone who has left the pool, and merge anyone who has a new name."
        return [f"The latest leaderboard lacks {_listed(stale)}, so no place is given. {mend}"]
    cause = f"Matches have been played since the totals of {_listed(stale)}, so no place is given."
    return [f"{cause} Import a newer leaderboard."]


def standings_notes(standings: Standings, pot: Pot | None = None) -> list[str]:
    """What to tell under the leaderboard: prizes, tie-breaks, missing picks, and whom the chances imagine."""
    rules = standings.contest.rules
    notes = []
    for text in dict.fromkeys(filter(None, standings.separated_by)):
        level = [standings.names[n] for n in standings.order(None) if standings.separated_by[n] == text]
        notes.append(f"Set apart by {text}: {_listed(level)}.")
    if (prizes := standings.prizes()) and (rules.prizes != [1] or rules.prize_unit != "{}"):
        notes.append(
            f"Prizes: {', '.join(f'{name} {prize_text(rules, amount, pot)}' for name, amount in prizes)}."
        )
    elif standings.contest.tournament.finished and not standings.is_final:
        notes.append("The table is provisional, so no prize is due yet.")
    if standings.is_final and not standings.contest.tournament.finished:
        winners = [name for name, rank in zip(standings.names, standings.ranks, strict=True) if rank == 1]
        notes.append(f"The game is over, and won by {_listed(winners)}.")
    elif lacking := not_yet_picked(standings.contest, standings.field.known):
        who = [f"{name} ({counted(len(form_fields), 'pick')})" for name, form_fields in lacking.items()]
        notes.append(f"Yet to pick what is due next: {_listed(who)}.")
        first = due_fields(standings.contest, {})[0]
        names = [name for name, form_fields in lacking.items() if form_fields[0].key is first.key]
        if 0 < len(names) < len(lacking):
            notes.append(
                f"No pick for {Notation(standings.contest).title(first)}, which closes first: {_listed(names)}."
            )
    return [*notes, *field_notes(standings.field)]


def side_table_grid(standings: Standings, standing: SideStanding) -> Grid:
    rows = sorted(zip(standing.ranks.tolist(), standings.names, standing.points.tolist(), strict=True))
    title = standing.table.title if standing.is_final else f"{standing.table.title}, so far"
    notes = [f"Prizes: {_prizes_text(standing)}."] if standing.prizes else []
    return Grid(title, [_RANK, _CONTESTANT, _POINTS], rows, notes)


def _prizes_text(standing: SideStanding) -> str:
    return ", ".join(f"{name} {standing.table.terms.prize_text(amount)}" for name, amount in standing.prizes)


def side_winners_grid(found: Sequence[SideStanding]) -> Grid:
    rows = [
        (
            standing.table.name,
            standing.table.title,
            ", ".join(standing.winners),
            float(standing.points[standing.ranks.argmin()]),
            _prizes_text(standing),
            not standing.is_final,
        )
        for standing in found
    ]
    columns = [
        Column("table"),
        Column("title", "Table"),
        Column("winners", "Won by"),
        _POINTS,
        Column("prizes", "Prizes"),
        Column("open", "Open", "flag"),
    ]
    return Grid(
        "Winners by round", columns, rows, [] if rows else ["It takes everyone's picks, and a result."]
    )


def sides_to_cheer(actual: Actual, fixture: int) -> tuple[str, str, str]:
    """By outcome."""
    home, away = actual.names(fixture)
    return home, "a draw", away


def swings_grid(standings: Standings, outlook: Outlook) -> Grid:
    actual = standings.contest.actual
    rows = []
    for fixture, chances, best in [] if standings.me is None else outlook.swings(standings.me):
        cheer = "" if best is None else sides_to_cheer(actual, fixture)[best]
        rows.append((actual.tournament.fixtures[fixture].day, actual.title(fixture), *chances, cheer))
    outcomes = (
        Column(f"if_{name}", f"If {sign}", "chance")
        for name, sign in zip(("home", "draw", "away"), "1X2", strict=True)
    )
    columns = [Column("date", "Date"), Column("match", "Match"), *outcomes, Column("cheer_for", "Cheer for")]
    note = "Your chance of winning the pool after each result."
    if standings.contest.tournament.rounds:
        note += " In a knockout of one match, 1 and 2 mean who goes on."
    return Grid("Whom to cheer for", columns, rows, [note])


class OtherPoints(NamedTuple):
    title: str
    reason: str
    points: float


def points_beside_picks(standings: Standings, number: int) -> list[OtherPoints]:
    """With what the known picks have earned, they make up the total."""
    person = standings.field.known[number]
    adjustments = person.adjustments_on(standings.contest.day)
    rows = [OtherPoints("Adjustment", adjustment.reason, adjustment.points) for adjustment in adjustments]
    if person.banked:
        unseen = person.banked.points - float(standings.board.covered_by_bank[number])
        rows.append(
            OtherPoints(f"Other points on the leaderboard of {person.banked.read.day}", "", round(unseen, 3))
        )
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
    person, total = standings.field.known[number], float(standings.points[number])
    rows += [
        (title, "", reason, points, False, False)
        for title, reason, points in points_beside_picks(standings, number)
    ]
    columns = [
        _ABOUT,
        Column("pick", "Pick"),
        Column("happened", "Happened"),
        _POINTS,
        Column("open", "Open", "flag"),
        Column("by_default", "By default" if entry.defaults else "", "flag"),
    ]
    notes = [f"Total: {total:g}."]
    notation = Notation(contest)
    if void := {
        notation.title(form_field) for form_field in map(contest.form_field, person.void) if form_field
    }:
        notes.append(f"Struck out, in whole or in part: {_listed(sorted(void))}.")
    if lacking := not_yet_picked(contest, [person]):
        titles = list(map(notation.title, lacking[entry.name]))
        notes.append(f"Yet to pick: {_listed(titles)}.")
    return Grid(f"{entry.name}, pick by pick", columns, rows, notes)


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


def my_sentences(standings: Standings, outlook: Outlook | None) -> list[str]:
    """Where the user stands, and whom to cheer for next."""
    if (me := standings.me) is None:
        return [f"There is no entry for '{standings.field.my_name}' here."]
    figures = [f"{standings.points[me]:g} points{' known' if standings.behind_the_results else ''}"]
    if len(standings.names) > 1 and standings.places[me]:
        figures.append(f"place {standings.places[me]} of {len(standings.names)}")
    cheers: list[str] = []
    if outlook and not standings.contest.tournament.finished:
        figures.append(f"{outlook.expected_points[me]:.1f} expected in the end")
        figures.append(f"{chance_text(outlook.win_chance[me])} to win")
        matches = (match for match in swings_grid(standings, outlook).records() if match["cheer_for"])
        cheers = [f"In {match['match']}, cheer for {match['cheer_for']}." for match in islice(matches, 1)]
    return [f"{standings.names[me]}: {', '.join(figures)}.", *cheers]
