"""Making a pool folder."""

import os
import re
import shutil
import uuid
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from poolcast.actions.draw_file import draw_file_text
from poolcast.actions.stored_forecasts import freeze
from poolcast.contest.rulebook import Rulebook, find_rulebook, read_rulebook
from poolcast.contest.writing.editable import EditableRulebook
from poolcast.contest.writing.presets import RulesText, preset_named, presets_for
from poolcast.exchange.contestant_names import name_typed
from poolcast.files.documents import parse_document
from poolcast.files.errors import InputError
from poolcast.files.reading import read_bytes, read_text
from poolcast.files.storage import BUNDLED_CONTESTS, write_atomically
from poolcast.forecast.forecast import Forecast
from poolcast.formats.copying import LIST_PREFIX, OWN_TOURNAMENT, Copy, copy_of
from poolcast.formats.loading import find_tournament, is_fixture_list
from poolcast.formats.seasons import Season, season_named
from poolcast.formats.source import TournamentSource
from poolcast.formats.structure import Tournament
from poolcast.now import now
from poolcast.ratings.clubs.archive import ArchivedSeason
from poolcast.ratings.clubs.competitions import COMPETITIONS
from poolcast.ratings.clubs.seasons import read_season
from poolcast.ratings.sources import CLUBS
from poolcast.store.options import Options
from poolcast.store.recent import remember_pool
from poolcast.store.seen_off import newly_seen_off
from poolcast.store.snapshot import Snapshot
from poolcast.store.spec import FORMAT, RULEBOOK, SEASON, SETTINGS, PoolSettings


def _rulebook(rules: str) -> Rulebook:
    preset = preset_named(rules) if not os.path.isfile(rules) else None  # noqa: PTH113 (see find_yaml)
    return read_rulebook(find_rulebook(preset.name if preset else rules))


def forecast_for(options: Options, draw: str | None = None) -> Forecast:
    """Of the tournament in the options, to try rules on."""
    assert options.tournament
    if draw is None:
        return Snapshot.open(options.tournament, replace(options, tournament=None)).plain_forecast()
    with TemporaryDirectory() as scratch:
        path = Path(scratch, OWN_TOURNAMENT)
        write_atomically(path, draw_file_text(options.tournament, draw))
        try:
            return forecast_for(replace(options, tournament=str(path)))
        except InputError as error:
            raise InputError.of(fault.elsewhere(Path(scratch)) for fault in error.faults) from error


def starting_rules(rules: str, options: Options, draw: str | None = None) -> RulesText:
    """A preset as it fits the tournament, or the user's own file."""
    rulebook = _rulebook(rules)
    preset = preset_named(rulebook.path.stem) if rulebook.path.parent == BUNDLED_CONTESTS else None
    if not preset:
        own = RulesText(read_text(rulebook.path))
        if draw is not None:
            return own
        trial = Snapshot.open(str(rulebook.path), options)
        trial.validate()  # Here, faults name the user's own files.
        return _with_lasting_zone(own, trial.whole)
    forecast = forecast_for(replace(options, tournament=options.tournament or preset.tournament), draw)
    try:
        return _with_lasting_zone(preset.fitted(forecast), forecast.tournament)
    except InputError as error:
        fitting = ", ".join(other.name for other in presets_for(forecast))
        raise InputError(
            f"{preset.title} does not fit {forecast.tournament.name}. {error.faults[0].cause}",
            f"These do: {fitting}.",
        ) from error


def _with_lasting_zone(rules: RulesText, tournament: Tournament) -> RulesText:
    """So that kick-offs stay put when the pool is opened in another time zone."""
    if not tournament.takes_local_zone:
        return rules
    book = EditableRulebook(rules.text)
    book.set("timezone", str(tournament.zone))
    said = f"Kick-off times are read in this computer's zone, {tournament.zone}. The rules keep it as 'timezone'."
    return rules._replace(text=book.text(), changes=(*rules.changes, said))


def _naming(tournament: str, text: str) -> str:
    """A rulebook's text, with that tournament."""
    lines = text.splitlines()
    number = parse_document(text, Path()).line("tournament") - 1
    lines[number] = re.sub(
        r"(tournament['\"]?\s*:\s*)[^,}#]+", rf"\g<1>{tournament} ", lines[number]
    ).rstrip()
    return "\n".join(lines) + "\n"


def _pool_files(
    rules: str, options: Options, draw: str | None, plays: bool, text: str | None
) -> dict[str, str | bytes]:
    rulebook = _rulebook(rules)
    text = text or starting_rules(rules, options, draw).text
    named = options.tournament or rulebook.rules.tournament
    if draw is None:
        beside = Path() if options.tournament else rulebook.path.parent
        copy = copy_of(named, beside)
        season = _season_behind(named, beside)
    else:
        copy = Copy(OWN_TOURNAMENT, {OWN_TOURNAMENT: draw_file_text(named, draw)})
        season = None
    has_a_list = any(name.startswith(LIST_PREFIX) for name in copy.files)
    settings = PoolSettings(
        format=FORMAT,
        made=now().replace(microsecond=0),
        me=name_typed(options.me or "You"),
        rivals=options.rivals,
        local_team=options.local_team,
        model=options.model,
        plays=plays,
        history=str(options.history.resolve()) if options.history and (season or has_a_list) else None,
    )
    own_files = {RULEBOOK: _naming(copy.name, text), SETTINGS: settings.text()}
    return {**copy.files, **_season_files(season, options.history), **own_files}


def _season_behind(name: str, beside: Path) -> Season | None:
    """The club season whose fixtures a tournament takes, be it by its name or through a file that builds on it."""
    if (season := season_named(name)) or is_fixture_list(path := find_tournament(name, beside)):
        return season
    source = TournamentSource.read(path)
    if source.club_competition and source.spec.season and not source.spec.matches:
        return Season(source.club_competition, int(source.spec.season[:4]))
    return None


def _season_files(season: Season | None, history: Path | None) -> dict[str, bytes]:
    """Those of a club season that is not read from the bundle."""
    if not season or (season.bundled_file and not history):
        return {}
    archive = history or CLUBS.folder
    files = ArchivedSeason(COMPETITIONS[season.competition], season.first_year).files(archive)
    return {f"{SEASON}/{file.relative_to(archive).as_posix()}": read_bytes(file) for file in files}


def _drafted(
    draft: Path, rules: str, options: Options, draw: str | None, plays: bool = True, text: str | None = None
) -> Snapshot:
    try:
        for name, content in _pool_files(rules, options, draw, plays, text).items():
            write_atomically(draft / name, content)
        trial = Snapshot.open(str(draft), Options(history=options.history))
        trial.validate()
    except InputError as error:
        raise InputError.of(fault.elsewhere(draft) for fault in error.faults) from error
    return trial


def lacking_season(rules: str, options: Options) -> Season | None:
    """The club season that has to be downloaded before such a pool can be made."""
    season = season_named(options.tournament or _rulebook(rules).rules.tournament)
    if not season or options.history or season.bundled_file:
        return None
    return None if read_season(season.competition, season.first_year) else season


def _require_free(path: Path) -> None:
    with suppress(OSError):
        if path.exists() and (not path.is_dir() or any(path.iterdir())):
            raise InputError(f"'{path}' already exists.", "Choose another name for the pool.")


def create_pool(
    path: Path,
    rules: str,
    options: Options,
    draw: str | None = None,
    plays: bool = True,
    text: str | None = None,
) -> Snapshot:
    """The folder appears whole or not at all. `draw` holds the groups of a tournament that awaits them.

    `text` is the rulebook, if it is not as `starting_rules` gives it.
    """
    _require_free(path)
    was_there = os.path.isdir(path)  # noqa: PTH112 (a name may be too long for Path.is_dir)
    draft = path.absolute().parent / f".{uuid.uuid4().hex}.tmp"
    try:
        drafted = _drafted(draft, rules, options, draw, plays, text)
        if seen_off := newly_seen_off(drafted.pool.contest_now, closed_too=True):
            write_atomically(
                draft / SETTINGS, drafted.files.stored.model_copy(update={"seen_off": seen_off}).text()
            )
        freeze(drafted)
        _require_free(path)  # Another pool may have taken the name meanwhile.
        if was_there:
            for file in sorted(draft.iterdir(), key=lambda file: file.name == SETTINGS):
                file.rename(path / file.name)
        else:
            draft.rename(path)
    except OSError as error:
        raise InputError(
            f"Cannot make the folder: {error.strerror}.", "Choose another name.", path
        ) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    remember_pool(path)
    return Snapshot.open(str(path), Options(history=options.history))
