"""Tables about the race between contestants."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from poolcast.actions.entries import Import
from poolcast.actions.standings import Outlook, Standings
from poolcast.contest.picks import Entry
from poolcast.views.entry import line_title
from poolcast.views.grid import Column, Grid, chance_text

_MAIN_COLUMNS = [
    Column("rank", "#", "count"),
    Column("contestant", "Contestant"),
    Column("points", "Points", "points"),
    Column("expected_points", "Expected", "tenths"),
    Column("win_chance", "To win", "chance"),
    Column("prize_chance", "A prize", "chance"),
    Column("expected_prize", "", "hundredths"),
    Column("movement", "Move", "movement"),
    Column("out", "Out", "flag"),
]
_UNSEEN = 1e-12
"""Shown as under 0.1%: a win that no simulation found is not a win ruled out."""
_SHAPES_TOLD = 10
_ABOUT = Column("about", "About")


def leaderboard_grid(standings: Standings, outlook: Outlook | None) -> Grid:
    """Without an outlook, only what the results so far give, which takes no time."""
    race, count = standings.race, len(standings.names)
    expected, wins, prizes, paid = outlook.means.tolist() if outlook else [[None] * count] * 4
    if len(standings.contest.rules.prizes) == 1:
        paid = [None] * count
    out = standings.out.tolist() if outlook else [False] * count
    if outlook and not standings.contest.tournament.finished:
        wins = np.maximum(outlook.means[1], _UNSEEN * ~standings.out).tolist()
    parts = race.parts_now
    columns = [
        standings.ranks.tolist(),
        standings.names,
        race.points_now.tolist(),
        expected,
        wins,
        paid,
        prizes,
    ]
    columns += [standings.movement.tolist(), out, *(points.tolist() for points in parts.values())]
    rows = sorted(zip(*columns, strict=True), key=lambda row: (row[0], -(row[4] or 0), row[1].casefold()))
    by_part = [
        Column(f"points_{part}", part.replace("_", " ").capitalize() * (len(parts) > 1), "points")
        for part in parts
    ]
    supposed = [f"Supposing {record}." for record in standings.snapshot.what_if]
    return Grid("Leaderboard", [*_MAIN_COLUMNS, *by_part], rows, [*supposed, *standings.open_questions()])


def swings_grid(standings: Standings, outlook: Outlook) -> Grid:
    actual, rows = standings.contest.actual, []
    for index, by_outcome in zip(standings.coming, outlook.swings.tolist(), strict=True):
        chances = [wins / worlds if worlds else None for worlds, wins in by_outcome]
        best = int(np.argmax([-1 if chance is None else chance for chance in chances]))
        known = [
            (chance, worlds)
            for chance, (worlds, _) in zip(chances, by_outcome, strict=True)
            if chance is not None
        ]
        (high, many), (low, few) = max(known, default=(0, 1)), min(known, default=(0, 1))
        # Many matches are looked at, so a gap of two standard errors would often be noise.
        matters = high - low > max(4 * np.sqrt(high / many + low / few), 0.0005)
        cheer = (actual.names(index)[0], "a draw", actual.names(index)[1])[best] if matters else ""
        rows.append((actual.tournament.fixtures[index].day, actual.title(index), *chances, cheer))
    outcomes = (
        Column(f"if_{name}", f"If {sign}", "chance")
        for name, sign in zip(("home", "draw", "away"), "1X2", strict=True)
    )
    columns = [Column("date", "Date"), Column("match", "Match"), *outcomes, Column("cheer_for", "Cheer for")]
    notes = ["Your chance of winning the pool after each result. In a knockout, 1 and 2 mean who goes on."]
    return Grid("Whom to cheer for", columns, rows if standings.me is not None else [], notes)


def explanation_grid(standings: Standings, entry: Entry) -> Grid:
    rows = []
    for line, points, settled in standings.earned(entry):
        happened = standings.contest.happened(line.form_field.key)
        rows.append(
            (
                line_title(line),
                line.pick,
                happened,
                points,
                not settled,
            )
        )
    columns = [
        _ABOUT,
        Column("pick", "Pick"),
        Column("happened", "Happened"),
        Column("points", "Points", "points"),
        Column("open", "Open", "flag"),
    ]
    return Grid(f"{entry.name}, pick by pick", columns, rows, [f"Total: {sum(row[3] for row in rows):g}."])


def comparison_grid(standings: Standings, pair: Sequence[Entry]) -> Grid:
    """The picks in which two entries differ, with what each has earned."""
    earned = [standings.earned(entry) for entry in pair]
    rows = []
    for key, line in {own.line.form_field.key: own.line for side in earned for own in side}.items():
        sides = [[own for own in side if own.line.form_field.key == key] for side in earned]
        differing = [
            [own for own in side if own.line.item not in [o.line.item for o in other]]
            for side, other in (sides, sides[::-1])
        ]
        if any(differing):
            cells = [
                (
                    ", ".join(line.text_of(own.line.item) for own in side),
                    float(sum(own.points for own in side)),
                )
                for side in differing
            ]
            rows.append((line_title(line), *cells[0], *cells[1]))
    by_entry = (
        column
        for entry, own in zip(pair, "ab", strict=True)
        for column in (Column(f"pick_{own}", entry.name), Column(f"points_{own}", "Points", "points"))
    )
    return Grid(f"Where {pair[0].name} and {pair[1].name} differ", [_ABOUT, *by_entry], rows)


def import_grid(found: Import) -> Grid:
    people = found.people()
    columns = [
        Column("contestant", "Contestant"),
        Column("picks", "Picks", "count"),
        Column("status", "In the pool"),
    ]
    shapes = found.read.shapes[:_SHAPES_TOLD] + ["…"] * (len(found.read.shapes) > _SHAPES_TOLD)
    breaches = [f"{name}: {breach}" for name, _, _, own in people for breach in own]
    return Grid(
        "What was understood", columns, [row[:3] for row in people], [*found.read.notes, *breaches, *shapes]
    )


def my_sentences(standings: Standings, outlook: Outlook | None) -> list[str]:
    """Where the user stands, and whom to cheer for next."""
    if (me := standings.me) is None:
        return [f"There is no entry for '{standings.snapshot.me}' here."]
    text = f"{standings.names[me]}: {standings.race.points_now[me]:g} points"
    if len(standings.names) > 1:
        text += f", place {standings.ranks[me]} of {len(standings.names)}"
    if not outlook or standings.contest.tournament.finished:
        return [f"{text}."]
    expected, win_chance = outlook.means[:2, me].tolist()
    text += f", {expected:.1f} expected in the end" + f", {chance_text(win_chance)} to win" * (
        len(standings.names) > 1
    )
    cheers = (f"In {row[1]}, cheer for {row[-1]}." for row in swings_grid(standings, outlook).rows if row[-1])
    return [f"{text}.", *islice(cheers, 1)]
