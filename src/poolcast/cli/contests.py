"""Commands about a contest: its rules, the best entry, and the leaderboard."""

from enum import StrEnum
from pathlib import Path
from shlex import quote
from typing import Annotated

import typer

from poolcast.cli.shared import COMPETING, PICKING, AsFormat, ContestName, Format, command
from poolcast.files.errors import Fault, InputError
from poolcast.pool.options import Options

CONTESTS = "Contests"
Objective = StrEnum("Objective", "points win prize")


@command("open", CONTESTS, "essex-2022", (*PICKING, "forecasts"))
def open_app(
    options: Options,
    name: Annotated[
        str | None, typer.Argument(metavar="[CONTEST]", help="A contest or a pool folder.")
    ] = None,
) -> None:
    """Open the terminal app. The word 'open' can be left out."""
    import sys

    from poolcast.files.storage import require_known

    if name:
        require_known(name)
    if not sys.stdout.isatty():
        raise InputError("The app needs a terminal.", "For a pipe or a script, see 'poolcast --help'.")
    from poolcast.tui.app import Poolcast

    sys.setswitchinterval(0.001)  # Lets the screen answer keys promptly while a job holds the interpreter.
    Poolcast(name, options).run()


@command("pick", CONTESTS, "essex-2022 --objective win --rivals 30", PICKING)
def pick(
    name: ContestName,
    options: Options,
    objective: Annotated[
        Objective, typer.Option(help="Most points, first place, or the prizes.")
    ] = Objective.points,
    save: Annotated[bool, typer.Option("--save", help="Store it as your entry in the pool.")] = False,
    form: AsFormat = Format.table,
) -> None:
    """Find the best entry."""
    from poolcast.cli.output import opened_before_the_end, print_json, progress_bar, show, tell
    from poolcast.pool import entering
    from poolcast.pool.picking import Picker
    from poolcast.pool.views import entry as views
    from poolcast.pool.views.tournament import provenance

    workspace = opened_before_the_end(name, options)
    if save:
        workspace.require_folder()
    with progress_bar() as progress:
        picker = Picker(workspace)
        choice = picker.choose(objective, workspace.pins, progress, with_odds=bool(options.rivals))
        grid = views.entry_grid(picker, choice.appraisal, form)
    if form == Format.json:
        print_json({"picks": grid.records(), **views.choice_totals(picker, choice)})
    else:
        notes = [*views.choice_figures(picker, choice), *views.choice_notes(picker, choice)]
        show(grid, form, [*notes, *provenance(workspace.forecast)])
    tell([*workspace.notes, *(choice.notes if form == Format.csv else ())])
    if save:
        entering.save_my_entry(workspace, choice.appraisal.entry.picks)
        tell([f"Saved as the entry of {workspace.my_name}. 'poolcast undo {quote(name)}' takes it back."])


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
    from poolcast.cli.output import progress_bar, show, tell
    from poolcast.pool import recording
    from poolcast.pool.picking import with_someone_to_follow
    from poolcast.pool.reviewing import match_review
    from poolcast.pool.standings import Standings
    from poolcast.pool.views import leaderboard as views
    from poolcast.pool.views.review import brier_sentence
    from poolcast.pool.views.tournament import provenance
    from poolcast.pool.workspace import Workspace

    workspace, notes = Workspace(name, options), []
    with progress_bar() as progress:
        if (followed := with_someone_to_follow(workspace, progress)) is not workspace:
            workspace = followed
            tell(["No entries were given, so this follows the best entry as picked before the first match."])
        for supposed in what_if or ():
            workspace = recording.suppose(workspace, *supposed.rpartition("=")[::2])
        table = Standings(workspace)
        if versus:
            grid = views.comparison_grid(
                table, [workspace.entry_of(own) for own in (explain or workspace.me, versus)]
            )
        elif explain:
            grid = views.explanation_grid(table, workspace.entry_of(explain))
        elif cheer:
            workspace.entry_of(workspace.me)
            grid = views.swings_grid(table, table.outlook(progress))
        else:
            grid = views.leaderboard_grid(table, table.outlook(progress))
            if form == Format.table:
                notes = [
                    *filter(None, [brier_sentence(match_review(workspace))]),
                    *provenance(workspace.forecast),
                ]
    tell([*workspace.notes, *table.breaches(), *(table.open_questions() if form != Format.table else ())])
    show(grid, form, notes)


@command("check", CONTESTS, "my-rules.yaml --entries entries.csv", (*COMPETING, "rivals"))
def check(name: ContestName, options: Options) -> None:
    """List every fault in a rulebook or its entries, or say the rules in plain words."""
    from poolcast.cli.output import progress_bar, say, show, tell
    from poolcast.contest.describe import plain_words
    from poolcast.pool.standings import Standings
    from poolcast.pool.views.entry import deciders_grid
    from poolcast.pool.workspace import Workspace

    workspace = Workspace(name, options)
    if not workspace.has_contest:
        whole = workspace.whole
        say(
            [
                f"{whole.name} is sound: {len(whole.teams)} teams, {len(whole.matches)} matches.",
                *(f"Assumed: {own}" for own in whole.assumed),
            ]
        )
        return
    if workspace.entries or options.entries:
        tell(workspace.notes)
        if breaches := Standings(workspace).breaches():
            raise InputError.of(map(Fault, breaches))
        say([f"All {len(workspace.entries)} entries are legal."])
    if not options.entries:
        say([f"{workspace.rulebook.rules.name}, on {workspace.whole.name}", ""])
        for heading, sentences in plain_words(workspace.contest):
            say([heading, *(f"  {sentence}" for sentence in sentences), ""])
        with progress_bar():
            grid = deciders_grid(workspace)
        show(grid, Format.table)


@command("export", CONTESTS, "my-pool --blank --out form.xlsx", PICKING)
def export(
    name: ContestName,
    options: Options,
    out: Annotated[
        Path | None,
        typer.Option(
            "--out", "-o", metavar="FILE", help="Ends in .xlsx, .csv or .txt. Without it, text is printed."
        ),
    ] = None,
    blank: Annotated[bool, typer.Option("--blank", help="An empty form to send round.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace a file of that name.")] = False,
) -> None:
    """Write your entry (or, if you have none, the best one), or a blank form."""
    from poolcast.cli.output import progress_bar, refuse_to_overwrite, say, tell
    from poolcast.contest.picks import Entry
    from poolcast.pool import exporting
    from poolcast.pool.picking import Picker
    from poolcast.pool.workspace import Workspace

    out = out or (Path("entry-form.xlsx") if blank else None)
    refuse_to_overwrite(out, force)
    workspace = Workspace(name, options)
    entry = Entry("", {}) if blank else workspace.my_entry
    if entry is None:
        workspace = workspace.wound_back()
        with progress_bar() as progress:
            entry = Picker(workspace).choose("points", workspace.pins, progress).appraisal.entry
        tell([f"{workspace.me} has no stored entry, so this is the one with the most expected points."])
    if out:
        exporting.export(workspace.contest, entry, out)
    say([f"Wrote {out}."] if out else exporting.entry_text(workspace.contest, entry).splitlines())


@command("schema", CONTESTS, "> rulebook.schema.json")
def schema() -> None:
    """Print the JSON Schema of rulebooks, for editors."""
    from poolcast.cli.output import print_json
    from poolcast.contest.rulebook import json_schema

    print_json(json_schema())
