"""The table of the pool, and what to say of it."""

from collections.abc import Sequence

from poolcast.contest.notation import Notation
from poolcast.contest.questions.base import points_text
from poolcast.field.due import due_fields, not_yet_picked
from poolcast.field.outlook import Outlook
from poolcast.field.standings import Standings
from poolcast.files.wording import counted, ordinal, some_of
from poolcast.views.cheering import next_cheer_sentence
from poolcast.views.grid import CellKind, Column, Grid, chance_text, points_figure
from poolcast.views.prizes import a_prize, has_several_prizes, matter_notes, prize_notes
from poolcast.views.reasons import field_notes
from poolcast.views.sweepstake import drawn_text

CONTESTANT, TOTAL = Column("contestant", "Contestant"), Column("points", "Points", "points")
_PART_PREFIX = "points_"
RANK = Column("rank", "#", "count")
_POINTS_KNOWN = TOTAL._replace(title="Points known")


def part_title(part: str) -> str:
    return part.replace("_", " ").capitalize()


def leaderboard_grid(standings: Standings, outlook: Outlook | None, pool: str = "") -> Grid:
    """Without an outlook, only what the results so far give, which takes no time."""
    names, parts = standings.names, standings.board.parts_now
    has_prizes = has_several_prizes(standings.expectations)
    unknown = [None] * len(names)
    expected_points = outlook.expected_points.tolist() if outlook else unknown
    win_chances = outlook.win_chance.tolist() if outlook else unknown
    prize_chances = outlook.prize_chance.tolist() if outlook and has_prizes else unknown
    expected_prizes = outlook.expected_prize.tolist() if outlook else unknown
    is_out = standings.out.tolist() if outlook else [False] * len(names)

    def still_open(name: str, title: str, kind: CellKind) -> Column:
        """A table that is played out says all by its order."""
        return Column(name, title if standings.has_chances else "", kind)

    columns: dict[Column, Sequence[object]] = {
        RANK: standings.places,
        CONTESTANT: names,
        _POINTS_KNOWN if standings.behind_the_results else TOTAL: standings.points.tolist(),
        still_open("expected_points", "Expected", "tenths"): expected_points,
        still_open("win_chance", "To win", "chance"): win_chances,
        still_open("prize_chance", a_prize(standings.expectations).capitalize(), "chance"): prize_chances,
        Column("expected_prize", "", "hundredths"): expected_prizes,
        Column("movement", "Move", "movement"): standings.movement.tolist(),
        still_open("out", "" if standings.fates else "Out", "flag"): is_out,
    }
    if standings.fates:
        columns[Column("status", "Status")] = standings.fates
    if standings.contest.sweepstake:
        columns[Column("teams", "Teams")] = [
            drawn_text(standings.contest, entry) for entry in standings.entries
        ]
    for part, points in parts.items():
        title = part_title(part) if len(parts) > 1 and not standings.board.readings else ""
        columns[Column(_PART_PREFIX + part, title, "points")] = points.tolist()
    rows = [tuple(cells[number] for cells in columns.values()) for number in standings.order(outlook)]
    return Grid("Leaderboard", list(columns), rows, table_notes(standings, pool))


def part_columns(leaderboard: Grid) -> list[str]:
    """The names of those that split the points by kind of question."""
    return [column.name for column in leaderboard.columns if column.name.startswith(_PART_PREFIX)]


def table_notes(standings: Standings, pool: str = "") -> list[str]:
    """What the table supposes, lacks or waits for. With the name of a `pool`, the commands that end the wait."""
    notes = [f"Supposing {result}." for result in standings.field.supposed]
    return [*notes, *stale_notes(standings), *standings.open_questions(), *matter_notes(standings, pool)]


def stale_notes(standings: Standings) -> list[str]:
    """Whose totals are out of date, and what would mend that."""
    if not (stale := standings.behind_the_results):
        return []
    if standings.field.lacks_my_total and standings.field.my_name in stale:
        return ["Your points so far are not known, so no place is given."]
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
        if stale == [standings.field.my_name]:
            mend = "Import one with your total, and say which name is yours."
        return [f"The latest leaderboard lacks {some_of(stale)}, so no place is given. {mend}"]
    return ["The totals lack the latest matches, so no place is given. Import a newer leaderboard."]


def standings_notes(standings: Standings) -> list[str]:
    """What to tell under the leaderboard: prizes, tie-breaks, missing picks, and whom the chances imagine."""
    notes = []
    for text in dict.fromkeys(filter(None, standings.separated_by)):
        level = [standings.names[n] for n in standings.order(None) if standings.separated_by[n] == text]
        notes.append(f"Set apart by {text}: {some_of(level)}.")
    notes += prize_notes(standings)
    if standings.is_final and not standings.contest.tournament.finished:
        winners = [name for name, rank in zip(standings.names, standings.ranks, strict=True) if rank == 1]
        notes.append(f"The game is over, and won by {some_of(winners)}.")
    elif standings.has_chances and (lacking := not_yet_picked(standings.contest, standings.field.known)):
        who = [f"{name} ({counted(len(form_fields), 'pick')})" for name, form_fields in lacking.items()]
        notes.append(f"Yet to pick what is due next: {some_of(who)}.")
        due = due_fields(standings.contest, {})
        first = next((form_field for form_field in due if form_field.round), due[0])
        names = [name for name, empty in lacking.items() if any(one.key is first.key for one in empty)]
        if 0 < len(names) < len(lacking):
            notes.append(
                f"No pick for {Notation(standings.contest).title(first)}, which closes first: {some_of(names)}."
            )
    field = standings.field
    is_left_out = field.not_imported > field.imagined and not standings.counts_the_unlisted
    if field.declared_rivals and is_left_out and not standings.matters:
        notes.append(f"Left out, as never imported: {counted(field.not_imported, 'declared rival')}.")
    return [*notes, *field_notes(field)]


def place_among(standings: Standings, number: int) -> str:
    """Such as '3rd of 14'. Empty for a lone entry, before anything has counted, and from totals out of step."""
    place, size, field = standings.places[number], len(standings.names), standings.field
    has_begun = standings.contest.tournament.started or standings.points.any()
    among = f"the {size} known" if field.lacks_rivals else str(size)
    if standings.counts_the_unlisted:
        among = str(size + field.not_imported)
    return f"{ordinal(place)} of {among}" if place and size > 1 and has_begun else ""


def points_so_far(standings: Standings, number: int) -> str:
    points = points_text(round(float(standings.points[number]), 2))
    return f"{points} known" if standings.behind_the_results else points


def my_sentences(standings: Standings, outlook: Outlook | None) -> list[str]:
    """Where the user stands, and whom to cheer for next."""
    if (me := standings.me) is None:
        return [f"There is no entry for '{standings.field.my_name}' here."]
    figures = [points_so_far(standings, me), place_among(standings, me)]
    if standings.contest.objective == "win":
        figures = [standings.fates[me]]
    cheer = None
    if outlook and not (standings.contest.tournament.finished or standings.matters):
        if standings.contest.objective == "points":
            figures.append(f"{outlook.expected_points[me]:.1f} expected in the end")
        figures.append(f"{chance_text(outlook.win_chance[me])} to win")
        cheer = next_cheer_sentence(standings, outlook)
    return list(filter(None, [f"{standings.names[me]}: {', '.join(filter(None, figures))}.", cheer]))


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
        return (
            f"Won {points_figure(standings.points[me])} · {teams}" if teams else "The teams are not drawn yet"
        )
    return " · ".join(filter(None, [place_among(standings, me), points_so_far(standings, me)]))
