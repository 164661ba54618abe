"""Everything that a name stands for: a tournament, a contest on it, or a pool folder."""

from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from datetime import date, timedelta
from functools import cached_property
from pathlib import Path

from poolcast.arrays import Floats
from poolcast.contest.contest import Contest
from poolcast.contest.notation import Notation
from poolcast.contest.picks import Entry, Picks
from poolcast.contest.rulebook import Rulebook, read_rulebook
from poolcast.exchange.importing.reading import read_entries
from poolcast.field.habits import FEWEST_FOR_A_CROWD_SHIFT, crowd_view, fitted_habits
from poolcast.files.documents import read_document
from poolcast.files.errors import InputError, located, suggest
from poolcast.files.storage import BUNDLED_CONTESTS, require_known
from poolcast.files.values import parse_number
from poolcast.forecast.forecast import Forecast
from poolcast.forecast.settings import DEFAULT_RUNS, Settings
from poolcast.formats.loading import load_tournament
from poolcast.formats.source import TOURNAMENTS
from poolcast.ratings.models import DEFAULT_MODEL, MODELS
from poolcast.store.folder import (
    ENTRIES,
    FORMAT,
    RESULTS,
    RULEBOOK,
    SETTINGS,
    PoolFolder,
    PoolSettings,
    is_pool,
)
from poolcast.store.options import Options
from poolcast.store.records import Record, Recorded, read_records

DEFAULT_RIVALS = 20
VOID = object()
"""Stands for a pick that the organiser has struck out."""


class Snapshot:
    """Reads its files once. A change gives a new workspace, so a worker never sees one change under it."""

    def __init__(self, name: str, options: Options) -> None:
        self.name, self.options = name, options
        self.folder = PoolFolder(Path(name)) if is_pool(name) else None
        self.settings = self.folder.settings() if self.folder else PoolSettings(format=FORMAT)
        self.me = options.me or self.settings.me
        self._rulebook: Rulebook | None = None
        path = self.folder.path / RULEBOOK if self.folder else require_known(name)
        if self.folder or _is_rulebook(path):
            rulebook = self._rulebook = read_rulebook(path)
            self._bare = load_tournament(options.tournament) if options.tournament else rulebook.tournament()
        else:
            self._bare = load_tournament(str(path))
        results = self.folder and self.folder.file(RESULTS)
        self.records = read_records(results) if results else []
        self.what_if: Sequence[Record] = ()
        self._lay_records()

    def _lay_records(self) -> None:
        needs_penalties = bool(self._rulebook and self._rulebook.rules.knockout_score == "shoot_out")
        recorded = Recorded(self._bare, needs_penalties)
        self.whole = self.recorded = recorded.add(self.records).tournament if self.records else self._bare
        self.record_notes = recorded.notes
        if self.what_if:
            self.whole = Recorded(self.whole.as_of(self.options.as_of)).add(self.what_if).tournament

    def _derived(self, **changes: object) -> "Snapshot":
        """A copy that keeps what was read from the files and forgets what was worked out."""
        other = copy(self)
        for name in ("forecast", "contest", "entries", "known_rivals", "pins"):
            other.__dict__.pop(name, None)
        other.__dict__.update(changes)
        return other

    def on(self, day: date | None, sims: int | None = None) -> "Snapshot":
        other = self._derived(
            options=replace(self.options, as_of=day, sims=sims or self.options.sims),
            what_if=(),
            _read=self._read,
            _crowd_shift=self._crowd_shift,
        )
        if self.what_if:
            other._lay_records()
        return other

    def supposing(self, what_if: Sequence[Record]) -> "Snapshot":
        other = self._derived(what_if=what_if)
        other._lay_records()
        return other

    def with_records_reread(self) -> "Snapshot":
        results = self.folder and self.folder.file(RESULTS)
        return self.with_records(read_records(results) if results else [])

    def with_records(self, records: list[Record]) -> "Snapshot":
        return self._derived(records=records).supposing(())

    def with_my_entry(self, picks: Picks, pins: list[str] | None = None) -> "Snapshot":
        written, notes = self._read
        other = self._derived(_read=({**written, self.my_name: picks}, notes))
        if pins is not None:
            other.settings, other.options = (
                self.settings.model_copy(update={"pins": pins}),
                replace(self.options, pins=()),
            )
        other.forecast, other.contest = self.forecast, self.contest
        return other

    def wound_back(self) -> "Snapshot":
        """A finished tournament goes back to its opening day, unless a day was asked for."""
        return self.on(self.whole.opening_day) if self.options.as_of is None and self.whole.finished else self

    @property
    def has_contest(self) -> bool:
        return self._rulebook is not None

    @property
    def rulebook(self) -> Rulebook:
        if not self._rulebook:
            raise InputError(
                f"'{self.name}' is a tournament, and this needs a contest.",
                f"Try: classic --tournament {self.name}",
            )
        return self._rulebook

    def require_folder(self) -> PoolFolder:
        if not self.folder:
            raise InputError(
                f"'{self.name}' is not a pool folder.",
                f"Make one with: poolcast new my-pool --rules {self.name}",
            )
        return self.folder

    @property
    def title(self) -> str:
        if self.folder:
            return self.folder.path.resolve().name + " (simulated colleagues)" * self.settings.demo
        return self.rulebook.rules.name if self.has_contest else self.whole.name

    @property
    def is_replay(self) -> bool:
        """Whether results are known that the day being looked at does not know."""
        day = self.options.as_of
        return bool(day and any(played >= day for played in self.whole.match_days))

    @property
    def days(self) -> list[date]:
        """The mornings that a replay can stop at: each match day, and the one after the last."""
        played = self.recorded.match_days
        return [*played, *(last + timedelta(days=1) for last in played[-1:] if last < date.max)]

    @cached_property
    def _forecast_settings(self) -> Settings:
        options, settings = self.options, self.settings
        with located(self.folder.path / SETTINGS if self.folder else None):
            shifts = {self.whole.roster.team(team): points for team, points in settings.shifts.items()}
        for text in options.shifts:
            team, equals, points = text.rpartition("=")
            if not equals:
                raise InputError(f"'{text}' is not a shift.", "Write it like Brazil=-40.")
            shifts[self.whole.roster.team(team.strip())] = parse_number(points)
        model = options.model or settings.model or DEFAULT_MODEL
        if self.folder and not options.model and model not in MODELS and (own := self.folder.file(model)):
            model = str(own)
        odds = (*(self.folder.odds_files() if self.folder else ()), *options.odds)
        return Settings(
            model,
            options.history,
            None,
            DEFAULT_RUNS,
            options.seed,
            odds,
            {team: points for team, points in shifts.items() if points},
            (*settings.absent, *options.absent),
        )

    def plain_forecast(self) -> Forecast:
        """The model with the user's odds and shifts, and nothing from the pool's picks."""
        return Forecast(self.whole, self._dated_settings())

    def _dated_settings(self) -> Settings:
        # Supposed results lie after the day that is being looked at, and the tournament was cut to that day.
        as_of = None if self.what_if else self.options.as_of
        return replace(self._forecast_settings, as_of=as_of, runs=self.options.sims or DEFAULT_RUNS)

    @cached_property
    def forecast(self) -> Forecast:
        crowd_shift = self._crowd_shift
        return Forecast(
            self.whole, self._dated_settings(), None if crowd_shift is None else lambda: crowd_shift
        )

    def _contest_on(self, forecast: Forecast) -> Contest:
        with located(self.folder.path / SETTINGS if self.folder else None):
            return Contest(self.rulebook, forecast, self.settings.aliases)

    @cached_property
    def contest(self) -> Contest:
        return self._contest_on(self.forecast)

    @cached_property
    def _crowd_shift(self) -> Floats | None:
        """From the rivals' picks that were made before the tournament, so that a replay learns nothing later."""
        mine = self.my_name
        rivals = {name: picks for name, picks in self._read[0].items() if name != mine}
        if len(rivals) < FEWEST_FOR_A_CROWD_SHIFT:
            return None
        contest = self._contest_on(self.plain_forecast().at_opening)
        early = {key for picks in rivals.values() for key in picks}
        early = {
            key
            for key in early
            if all(own.deadline not in ("match", "round", "knockouts") for own in contest.readers(key))
        }
        view = crowd_view(
            contest, [{key: pick for key, pick in picks.items() if key in early} for picks in rivals.values()]
        )
        return fitted_habits().knowledge * view if view.any() else None

    @cached_property
    def _read(self) -> tuple[dict[str, Picks], list[str]]:
        stored = self.folder and self.folder.file(ENTRIES)
        paths = self.options.entries or ([stored] if stored else [])
        if not paths or not self.has_contest:
            return {}, []
        contest = self._contest_on(self.plain_forecast())
        read = read_entries(contest, paths)
        read.faults.raise_any()
        notation, by_name = (
            Notation(contest),
            {name.casefold(): picks for name, picks in read.entries.items()},
        )
        for void in self.settings.void:
            with located(self.folder.path / SETTINGS if self.folder else None):
                by_name.get(void.contestant.casefold(), {})[notation.parse(void.question).key] = VOID
        return read.entries, read.notes

    @property
    def my_name(self) -> str:
        return next((name for name in self._read[0] if name.casefold() == self.me.casefold()), self.me)

    @property
    def written(self) -> dict[str, Picks]:
        return {
            name: {key: pick for key, pick in picks.items() if pick is not VOID}
            for name, picks in self._read[0].items()
        }

    @property
    def notes(self) -> list[str]:
        asked = {own.terms.id for own in self.contest.answers} if self.has_contest else set()
        unused = ", ".join(sorted(self.recorded.answers.keys() - self._bare.answers.keys() - asked))
        stray = [f"{RESULTS} answers what the rulebook does not ask: {unused}."] if unused else []
        return [*self._read[1], *self.record_notes, *stray]

    @cached_property
    def entries(self) -> list[Entry]:
        entries = self.contest.complete(self.written)
        for entry, picks in zip(entries, self._read[0].values(), strict=True):
            # A void pick must not come back as a default, or as one that follows from others.
            entry.picks = {key: pick for key, pick in entry.picks.items() if picks.get(key) is not VOID}
        return entries

    def entry_of(self, name: str) -> Entry:
        for entry in self.entries:
            if entry.name.casefold() == name.casefold():
                return entry
        mend = (
            suggest(name, self._read[0])
            if self.entries
            else "Import the entries, or save one with 'pick --save'."
        )
        raise InputError(f"There is no entry for '{name}'.", mend)

    @property
    def my_entry(self) -> Entry | None:
        return self.entry_of(self.me) if self.my_name in self._read[0] else None

    @cached_property
    def known_rivals(self) -> list[Entry]:
        mine = self.my_name
        return [entry for entry in self.entries if entry.name != mine]

    @property
    def rivals(self) -> int:
        known = len(self.known_rivals)
        return max(self.options.rivals or self.settings.rivals or known or DEFAULT_RIVALS, known)

    @property
    def local_team_name(self) -> str | None:
        return self.options.local_team or self.settings.local_team

    @property
    def local_team(self) -> int | None:
        name = self.local_team_name
        return self.whole.number_of[self.whole.roster.team(name)] if name else None

    @cached_property
    def pins(self) -> Picks:
        """Pins that were stored lapse when their picks close."""
        pins: Picks = {}
        notation = Notation(self.contest)
        for text in (*self.settings.pins, *self.options.pins):
            question, equals, pick = text.partition("=")
            asked = notation.parse(question.strip()) if equals else None
            if not asked or not asked.form_field:
                raise InputError(
                    f"'{text}' does not pin a question of this contest.", "Write it like champion=Spain."
                )
            item = asked.read(pick.strip())
            if asked.form_field.is_open or text in self.options.pins:
                pins[asked.key] = (
                    tuple(dict.fromkeys((*pins.get(asked.key, ()), item))) if asked.form_field.count else item
                )
        return pins


def file_stamps(name: str, options: Options) -> dict[Path, tuple[int, int]]:
    """The time and size of every file that a workspace may read, to tell when one has changed."""
    path, stamps = Path(name), {}
    patterns = ("*.yaml", "odds*", ENTRIES, RESULTS) if is_pool(name) else ("*.yaml",) * bool(path.suffix)
    beside = (own for pattern in patterns for own in (path if is_pool(name) else path.parent).glob(pattern))
    for own in (*beside, *[path] * (not is_pool(name)), *options.entries, *options.odds, *options.forecasts):
        with suppress(OSError):
            stamps[own] = own.stat().st_mtime_ns, own.stat().st_size
    return stamps


def _is_rulebook(path: Path) -> bool:
    if path.parent in (BUNDLED_CONTESTS, TOURNAMENTS):
        return path.parent == BUNDLED_CONTESTS
    content = read_document(path).content
    keys = set(content) if isinstance(content, dict) else set()
    return bool(keys & {"questions", "tournament"}) or not keys & {"groups", "format", "bracket"}
