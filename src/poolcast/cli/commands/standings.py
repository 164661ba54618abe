"""The leaderboard."""

from typing import Annotated

import typer

from poolcast.cli.shared import COMPETING, CONTESTS, AsFormat, ContestName, Format, command
from poolcast.store.options import Options


@command("standings", CONTESTS, "my-pool --what-if 'Spain v Japan=0-1'", COMPETING)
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
    what_if: Annotated[
        list[str] | None, typer.Option(metavar="MATCH=RESULT", help="Suppose a result.")
    ] = None,
    form: AsFormat = Format.table,
) -> None:
    """Show the leaderboard, with expected final points and the chance to win."""
    from poolcast.actions import results
    from poolcast.actions.advice import with_someone_to_follow
    from poolcast.actions.standings import Standings
    from poolcast.actions.stored_forecasts import match_review
    from poolcast.cli.output import progress_bar, show, tell
    from poolcast.store.snapshot import Snapshot
    from poolcast.views import leaderboard as views
    from poolcast.views.review import brier_sentence
    from poolcast.views.tournament import provenance

    snapshot, notes = Snapshot.open(name, options), []
    with progress_bar() as progress:
        if (followed := with_someone_to_follow(snapshot, progress)) is not snapshot:
            snapshot = followed
            tell(["No entries were given, so this follows the best entry as picked before the first match."])
        for supposed in what_if or ():
            snapshot = results.suppose(snapshot, *supposed.rpartition("=")[::2])
        table = Standings(snapshot)
        if versus:
            grid = views.comparison_grid(
                table, [snapshot.entry_of(own) for own in (explain or snapshot.me, versus)]
            )
        elif explain:
            grid = views.explanation_grid(table, snapshot.entry_of(explain))
        elif cheer:
            snapshot.entry_of(snapshot.me)
            grid = views.swings_grid(table, table.outlook(progress))
        else:
            grid = views.leaderboard_grid(table, table.outlook(progress))
            if form == Format.table:
                notes = [
                    *filter(None, [brier_sentence(match_review(snapshot))]),
                    *provenance(snapshot.forecast),
                ]
    tell([*snapshot.notes, *table.breaches(), *(table.open_questions() if form != Format.table else ())])
    show(grid, form, notes)
