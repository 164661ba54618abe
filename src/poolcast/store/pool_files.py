"""What a name stands for, as read from its files: a tournament, a contest on it, or a pool folder."""

from dataclasses import dataclass, replace
from pathlib import Path

from poolcast.contest.rulebook import Rulebook, read_rulebook, rulebook_of
from poolcast.field.kept_scores import KeptScore
from poolcast.files.documents import parse_document
from poolcast.files.errors import located
from poolcast.files.storage import BUNDLED_CONTESTS
from poolcast.formats.changes import with_team_replaced
from poolcast.formats.loading import load_tournament
from poolcast.formats.seasons import season_named
from poolcast.formats.structure import Tournament
from poolcast.store.expected import read_expected
from poolcast.store.folder import Change, PoolFolder, is_pool
from poolcast.store.names import is_rulebook, require_known
from poolcast.store.options import Options
from poolcast.store.people import Person, read_people
from poolcast.store.points import TOTAL, DatedPoints, read_points
from poolcast.store.records import Record, read_records
from poolcast.store.spec import (
    ENTRIES,
    EXPECTED,
    FORMAT,
    OTHER_ANSWERS,
    PEOPLE,
    POINTS,
    RESULTS,
    RULEBOOK,
    SEASON,
    SETTINGS,
    PoolSettings,
)


@dataclass(frozen=True, eq=False)
class PoolFiles:
    name: str
    tournament: Tournament
    """As its own file has it, without the pool's records."""
    rulebook: Rulebook | None
    stored: PoolSettings
    entries: tuple[Path, ...] = ()
    """Only a contest can read these."""
    folder: PoolFolder | None = None
    records: tuple[Record, ...] = ()
    people: tuple[Person, ...] = ()
    points: tuple[DatedPoints, ...] = ()
    expected: tuple[KeptScore, ...] = ()
    other_answers: Path | None = None
    notes: tuple[str, ...] = ()
    """How a preset was adapted to the tournament."""

    @property
    def totals(self) -> list[DatedPoints]:
        """From the leaderboards, oldest first."""
        return [dated for dated in self.points if dated.kind == TOTAL]

    @classmethod
    def read(cls, name: str, options: Options, change: Change | None = None) -> "PoolFiles":
        """With a `change`, the pool as that would leave it."""
        if is_pool(name):
            return cls._of_folder(name, options, change)
        path = require_known(name)
        stored = PoolSettings(format=FORMAT)
        if not is_rulebook(path):
            return cls(name, load_tournament(name, history=options.history), None, stored)
        rulebook = read_rulebook(path)
        tournament = _tournament(rulebook, options)
        changes: tuple[str, ...] = ()
        if options.tournament and path.parent == BUNDLED_CONTESTS:
            rulebook, changes = _adapted(path, tournament)
        return cls(name, tournament, rulebook, stored, options.entries, notes=changes)

    @classmethod
    def _of_folder(cls, name: str, options: Options, change: Change | None) -> "PoolFiles":
        folder = change.folder if change else PoolFolder(Path(name))
        source = change or folder
        stored = source.settings()
        rulebook = read_rulebook(source.file(RULEBOOK) or folder.path / RULEBOOK)
        # Even a draft names its tournament from where the rulebook will stand.
        rulebook = replace(rulebook, document=replace(rulebook.document, path=folder.path / RULEBOOK))
        entries = source.file(ENTRIES)
        return cls(
            name,
            _pools_tournament(folder, rulebook, stored, options),
            rulebook,
            stored,
            options.entries or ((entries,) if entries else ()),
            folder,
            tuple(read_records(results)) if (results := source.file(RESULTS)) else (),
            tuple(read_people(people)) if (people := source.file(PEOPLE)) else (),
            tuple(read_points(points)) if (points := source.file(POINTS)) else (),
            tuple(read_expected(expected)) if (expected := source.file(EXPECTED)) else (),
            source.file(OTHER_ANSWERS),
        )


def _adapted(path: Path, tournament: Tournament) -> tuple[Rulebook, tuple[str, ...]]:
    """A bundled rulebook, as `new` would start a pool from it."""
    from poolcast.contest.writing.presets import preset_at

    rules = preset_at(path).adapted(tournament)
    return rulebook_of(parse_document(rules.text, path)), rules.changes


def _tournament(rulebook: Rulebook, options: Options) -> Tournament:
    if options.tournament:
        return load_tournament(options.tournament, history=options.history, zone=rulebook.rules.timezone)
    return rulebook.tournament(options.history)


def _pools_tournament(
    folder: PoolFolder, rulebook: Rulebook, stored: PoolSettings, options: Options
) -> Tournament:
    """A season is read as it was when the pool was made, so that only `update` changes what a pool holds."""
    if options.tournament:
        return _tournament(rulebook, options)
    season = season_named(rulebook.rules.tournament)
    if (folder.path / SEASON).is_dir():
        tournament = rulebook.tournament(folder.path / SEASON)
    else:
        tournament = rulebook.tournament(None if season and season.bundled_file else options.history)
    with located(folder.path / SETTINGS):
        for old, new in stored.replaced.items():
            if tournament.roster.find(old):
                tournament = with_team_replaced(tournament, old, new)
            else:  # The swap has been made in the tournament's file.
                former_names = {**tournament.former_names, old: tournament.roster.team(new)}
                tournament = replace(tournament, former_names=former_names)
    return tournament
