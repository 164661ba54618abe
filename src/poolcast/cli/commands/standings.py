"""The leaderboard."""

from shlex import quote
from typing import Annotated

import typer

from poolcast.cli.parameters import IN_A_FIELD, AsFormat, ContestName, Format
from poolcast.cli.registry import CONTESTS, command
from poolcast.store.options import Options


@command("standings", CONTESTS, "my-pool --what-if 'Spain v Japan=0-1'", IN_A_FIELD)
def standings(
    name: ContestName,
    options: Options,
    explain: Annotated[
        str | None, typer.Option(metavar="NAME", help="Show one contestant's points, pick by pick.")
    ] = None,
    versus: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Show where that entry, or yours, differs from this one."),
    ] = None,
    cheer: Annotated[
        bool, typer.Option("--cheer", help="Show how each coming match moves your chance.")
    ] = False,
    rounds: Annotated[bool, typer.Option("--rounds", help="Show who won each round and side table.")] = False,
    round_name: Annotated[
        str | None,
        typer.Option("--round", metavar="ROUND", help="Show one table, such as MD3, QF or 2026-03."),
    ] = None,
    what_if: Annotated[
        list[str] | None, typer.Option(metavar="MATCH=RESULT", help="Suppose a result.")
    ] = None,
    output_format: AsFormat = Format.table,
) -> None:
    """Show the leaderboard, with expected final points and the chance to win."""
    from poolcast.actions.advice import with_someone_to_follow
    from poolcast.actions.stored_forecasts import match_review
    from poolcast.cli.output import progress_bar, show, tell
    from poolcast.field.standings import Standings
    from poolcast.store.snapshot import Snapshot
    from poolcast.views import leaderboard as views
    from poolcast.views.cheering import swings_grid
    from poolcast.views.luck import luck_sentence, my_luck
    from poolcast.views.pick_by_pick import comparison_grid, explanation_grid
    from poolcast.views.provenance import provenance
    from poolcast.views.review import brier_sentence
    from poolcast.views.side_tables import side_table_grid, side_winners_grid

    snapshot = Snapshot.open(name, options)
    pool = name if snapshot.folder else ""
    notes = []
    with progress_bar() as progress:
        if (followed := with_someone_to_follow(snapshot, progress)) is not snapshot:
            snapshot = followed
            tell(["No entries were given, so this follows the best entry as picked before the first match."])
        for supposed in what_if or ():
            from poolcast.actions.supposing import suppose

            match, _, result = supposed.rpartition("=")
            snapshot = suppose(snapshot, match, result)
        table = Standings(snapshot.field)
        if versus:
            grid = comparison_grid(table, [table.entry_of(who) for who in (explain or snapshot.me, versus)])
        elif explain:
            grid = explanation_grid(table, table.entry_of(explain))
        elif rounds:
            grid = side_winners_grid(table, table.side_tables())
        elif round_name:
            grid = side_table_grid(table, table.side_table_named(round_name))
        elif cheer:
            table.entry_of(snapshot.me)  # It raises if the user has no entry to cheer by.
            grid = swings_grid(table, table.outlook(progress))
        else:
            outlook = None if table.field.unaccounted else table.outlook(progress)
            grid = views.leaderboard_grid(table, outlook, pool)
            about_the_table = views.standings_notes(table)
            if table.awaited and pool:
                about_the_table.append(f"To rule on what it waits for: poolcast settle {quote(pool)}")
            if output_format != Format.table:
                tell(about_the_table)
            else:
                notes = [
                    *about_the_table,
                    *filter(None, [luck_sentence(my_luck(snapshot)), brier_sentence(match_review(snapshot))]),
                    *(provenance(snapshot.forecast, outlook.runs) if outlook else ()),
                ]
    tell(
        [
            *snapshot.notes,
            *table.breaches(),
            *(views.table_notes(table, pool) if output_format != Format.table else ()),
        ]
    )
    show(grid, output_format, notes)
