"""The settings in force: what the user asked for, over what the pool stores, over the defaults."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from poolcast.files.errors import InputError, located
from poolcast.files.values import parse_number
from poolcast.forecast.settings import DEFAULT_RUNS, Settings
from poolcast.ratings.models import DEFAULT_MODEL, MODELS
from poolcast.store.options import Options
from poolcast.store.pool_files import PoolFiles
from poolcast.store.spec import SCORERS, SETTINGS, SQUADS


@dataclass(frozen=True)
class ResolvedSettings:
    options: Options
    """What was asked for. Its pins hold on any day."""
    forecast: Settings
    me: str
    plays: bool
    rivals: int | None
    """As declared, if they are."""
    local_team: str | None
    local_share: float | None
    aliases: Mapping[str, str]
    pins: tuple[str, ...]
    """The stored ones, which lapse when their picks close."""
    demo: bool

    @classmethod
    def of(cls, files: PoolFiles, options: Options) -> "ResolvedSettings":
        stored = files.stored
        forecast = Settings(
            model=_model(files, options),
            history=options.history or _history_at_hand(files),
            as_of=options.as_of,
            runs=options.sims or DEFAULT_RUNS,
            seed=options.seed,
            odds=options.odds,
            kept_odds=files.folder.odds_files() if files.folder else (),
            squads=options.squads or (files.folder.file(SQUADS) if files.folder else None),
            tallies=files.folder.file(SCORERS) if files.folder else None,
            shifts=_shifts(files, options),
            absent=(*stored.absent, *options.absent),
        )
        return cls(
            options=options,
            forecast=forecast,
            me=options.me or stored.me,
            plays=stored.plays or bool(options.me),
            rivals=options.rivals or stored.rivals,
            local_team=options.local_team or stored.local_team,
            local_share=stored.local_share if options.local_share is None else options.local_share,
            aliases=_aliases(files),
            pins=tuple(stored.pins),
            demo=stored.demo,
        )


def _model(files: PoolFiles, options: Options) -> str:
    model = options.model or files.stored.model or DEFAULT_MODEL
    if files.folder and not options.model and model not in MODELS:
        return str(files.folder.file(model) or model)
    return model


def _history_at_hand(files: PoolFiles) -> Path | None:
    """The folder that a club pool was made from, until there is a download."""
    folder = files.stored.history
    return (
        Path(folder)
        if folder and Path(folder).is_dir() and not files.tournament.source.downloaded()
        else None
    )


def _aliases(files: PoolFiles) -> dict[str, str]:
    """A replaced team's name, and the user's spellings of it, mean the team that took over."""
    former = files.tournament.former_names
    return {**former, **{typed: former.get(team, team) for typed, team in files.stored.aliases.items()}}


def _shifts(files: PoolFiles, options: Options) -> dict[str, float]:
    roster = files.tournament.roster
    with located(files.folder.path / SETTINGS if files.folder else None):
        shifts = {roster.team(team): points for team, points in files.stored.shifts.items()}
    for text in options.shifts:
        team, equals, points = text.rpartition("=")
        if not equals:
            raise InputError(f"'{text}' is not a shift.", "Write it like Brazil=-40.")
        shifts[roster.team(team.strip())] = parse_number(points)
    return {team: points for team, points in shifts.items() if points}
