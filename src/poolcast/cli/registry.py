"""The Typer app, and how a command is added to it."""

import inspect
import sys
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from poolcast.cli.parameters import SHARED_OPTIONS, day_of
from poolcast.store.options import Options

# The panels of --help.
CONTESTS = "Contests"
FORECASTS = "Forecasts"
MODELS = "Models"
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
            inspect.Parameter(
                key, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=SHARED_OPTIONS[key]
            )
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
