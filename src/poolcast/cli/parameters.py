"""The arguments and options that several commands take."""

from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from poolcast.files.errors import located
from poolcast.files.values import parse_date
from poolcast.store.options import MAX_RIVALS, MAX_RUNS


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
Clubs = Annotated[bool, typer.Option("--clubs", help="Clubs, and not national teams.")]
Women = Annotated[bool, typer.Option("--women", help="Women's teams.")]


def _option(kind: Any, flag: str, metavar: str, text: str, **limits: Any) -> Any:
    return Annotated[
        kind | None, typer.Option(flag, metavar=metavar, help=text, show_default=False, **limits)
    ]


SHARED_OPTIONS = {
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
