"""The Typer app, and the options that many commands share."""

import inspect
import sys
from collections.abc import Callable
from datetime import date
from enum import StrEnum
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from poolcast.files.errors import located
from poolcast.files.values import parse_date
from poolcast.store.options import MAX_RIVALS, MAX_RUNS, Options

# The panels of --help.
CONTESTS = "Contests"
FORECASTS = "Forecasts"
MODELS_PANEL = "Models"
PEOPLE = "People"
POOLS = "Running a pool"


class _BareFlags:
    """Typer's help would put <bool> after every flag, as if it took a value."""

    def get_params(self, ctx: Any) -> Any:
        parameters = super().get_params(ctx)  # type: ignore[misc]
        for parameter in parameters:
            if getattr(parameter, "is_flag", False):
                parameter.metavar = ""
        return parameters


class _Command(_BareFlags, TyperCommand):
    pass


class _Group(_BareFlags, TyperGroup):
    pass


app = typer.Typer(
    cls=_Group,
    help="Forecast a football tournament, pick your pool's entry, and follow the pool.\n\n"
    "'poolcast' alone opens the app, and 'poolcast CONTEST' opens it on a contest or pool.",
    epilog="Try: poolcast essex-2022 · poolcast forecast asian-cup-2027 · poolcast pick classic",
    context_settings={"help_option_names": ["--help", "-h"]},
    pretty_exceptions_enable=False,
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from poolcast import __version__

        print(f"poolcast {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", is_eager=True, callback=_print_version),
    ] = False,
) -> None:
    pass


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


def _bundled(start: str) -> list[str]:
    from poolcast.files.storage import BUNDLED_CONTESTS, BUNDLED_DATA, bundled_names

    names = [*bundled_names(BUNDLED_CONTESTS), *bundled_names(BUNDLED_DATA / "tournaments")]
    return [name for name in names if name.startswith(start)]


AsFormat = Annotated[Format, typer.Option("--format", help="CSV and JSON go alone to standard output.")]
ContestName = Annotated[
    str,
    typer.Argument(
        metavar="CONTEST",
        help="A bundled contest, a rulebook file or a pool folder.",
        autocompletion=_bundled,
    ),
]
TournamentName = Annotated[
    str,
    typer.Argument(
        metavar="TOURNAMENT",
        help="A bundled tournament, a tournament file, or any contest.",
        autocompletion=_bundled,
    ),
]
PoolName = Annotated[str, typer.Argument(metavar="POOL", help="A pool folder.")]
Save = Annotated[bool, typer.Option("--save", help="Store the advised picks in the pool.")]
ClubsFlag = Annotated[bool, typer.Option("--clubs", help="Clubs, and not national teams.")]
Women = Annotated[bool, typer.Option("--women", help="Women's teams.")]


def _option(kind: Any, flag: str, metavar: str, text: str, **limits: Any) -> Any:
    return Annotated[
        kind | None, typer.Option(flag, metavar=metavar, help=text, show_default=False, **limits)
    ]


_SHARED = {
    "model": _option(
        str, "--model", "NAME", "A model from 'poolcast list', or a file from 'tune'. Default: bayes-elo."
    ),
    "history": _option(Path, "--history", "PATH", "A results file or folder to fit the ratings to."),
    "as_of": _option(str, "--as-of", "DATE", "Know only the matches before this day."),
    "sims": _option(int, "--sims", "N", "Simulated tournaments. Default: 100,000.", min=1, max=MAX_RUNS),
    "seed": _option(int, "--seed", "N", "The same seed gives the same output. Default: 0.", min=0),
    "odds": _option(list[Path], "--odds", "FILE", "Match or outright odds to blend in."),
    "squads": _option(Path, "--squads", "FILE", "A newer table of squads, such as market values."),
    "shifts": _option(list[str], "--shift", "TEAM=POINTS", "Move a team's rating, such as Brazil=-40."),
    "absent": _option(list[str], "--absent", "PLAYER", "Strike a player out of the race for top scorer."),
    "tournament": _option(str, "--tournament", "NAME", "Point the rulebook at another tournament."),
    "entries": _option(list[Path], "--entries", "FILE", "The contestants' entries: a file or a folder."),
    "me": _option(str, "--me", "NAME", "Which contestant you are."),
    "rivals": _option(int, "--rivals", "N", "How many others play.", min=1, max=MAX_RIVALS),
    "local_team": _option(str, "--local-team", "TEAM", "The team that your rivals support."),
    "local_share": _option(
        float, "--local-share", "SHARE", "How many of them take it for champion, from 0 to 1.", min=0, max=1
    ),
    "pins": _option(list[str], "--pin", "QUESTION=PICK", "Keep a pick, such as champion=Spain."),
    "forecasts": _option(list[Path], "--forecast", "FILE", "Other people's forecasts or odds to compare."),
}
FORECASTING = ("model", "history", "as_of", "sims", "seed", "odds", "squads", "shifts", "tournament")
COMPETING = (*FORECASTING, "absent", "entries", "me")
IN_A_FIELD = (*COMPETING, "rivals", "local_team", "local_share")
PICKING = (*IN_A_FIELD, "pins")


def day_of(text: str | None, flag: str) -> date | None:
    with located(flag):
        return None if text is None else parse_date(text)


def command(
    name: str, panel: str, example: str, shared: tuple[str, ...] = (), takes_minus: bool = False
) -> Callable[[Callable[..., None]], None]:
    """Add a command. Its `options` parameter is replaced by the named shared options, and gathers them.

    With `takes_minus`, an argument such as -6 is a number and no flag.
    """

    def add(function: Callable[..., None]) -> None:
        declared = dict(inspect.signature(function).parameters)
        takes_options = declared.pop("options", None)

        @wraps(function)
        def call(**given: Any) -> None:
            values = {key: value for key in shared if (value := given.pop(key)) is not None}
            values = {
                key: tuple(value) if isinstance(value, list) else value for key, value in values.items()
            }
            values["as_of"] = day_of(values.get("as_of"), "--as-of")
            function(**given, **({"options": Options(**values)} if takes_options else {}))
            sys.stdout.flush()  # Here, Typer keeps a closed pipe quiet.

        added = [
            inspect.Parameter(key, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=_SHARED[key])
            for key in shared
        ]
        call.__signature__ = inspect.Signature([*declared.values(), *added])  # type: ignore[attr-defined]
        call.__annotations__ = {
            parameter.name: parameter.annotation for parameter in (*declared.values(), *added)
        }
        app.command(
            name,
            cls=_Command,
            context_settings={"ignore_unknown_options": takes_minus},
            rich_help_panel=panel,
            epilog=f"Example: poolcast {name} {example}".rstrip(),
        )(call)

    return add
