"""Commands about a rulebook."""

from poolcast.cli.parameters import COMPETING, ContestName, Format
from poolcast.cli.registry import CONTESTS, command
from poolcast.files.errors import Fault, InputError
from poolcast.store.options import Options


@command("check", CONTESTS, "my-rules.yaml --entries entries.csv", (*COMPETING, "rivals"))
def check(name: ContestName, options: Options) -> None:
    """List every fault in a rulebook or its entries, or say the rules in plain words."""
    from poolcast.cli.output import progress_bar, say, show, tell
    from poolcast.contest.describe import plain_words
    from poolcast.field.standings import Standings
    from poolcast.store.snapshot import Snapshot
    from poolcast.views.deciders import deciders_grid

    snapshot = Snapshot.open(name, options)
    if not snapshot.has_contest:
        whole = snapshot.whole
        say(
            [
                f"{whole.name} is sound: {len(whole.teams)} teams, {len(whole.fixtures)} matches.",
                *(f"Assumed: {sentence}" for sentence in whole.assumed),
            ]
        )
        return
    breaches = []
    if snapshot.entries or options.entries:
        tell(snapshot.notes)
        if not (breaches := Standings(snapshot.field).breaches()):
            say([f"All {len(snapshot.entries)} entries are legal."])
    if not options.entries:
        say([f"{snapshot.rulebook.rules.name}, on {snapshot.whole.name}", ""])
        for heading, sentences in plain_words(snapshot.contest):
            say([heading, *(f"  {sentence}" for sentence in sentences), ""])
        with progress_bar():
            grid = deciders_grid(snapshot)
        show(grid, Format.table)
    if breaches:
        raise InputError.of(map(Fault, breaches))


@command("schema", CONTESTS, "> rulebook.schema.json")
def schema() -> None:
    """Print the JSON Schema of rulebooks, for editors."""
    from poolcast.cli.output import print_json
    from poolcast.contest.rulebook import json_schema

    print_json(json_schema())
