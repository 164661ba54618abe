"""A pool, contest or tournament on one day."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from datetime import date, timedelta
from functools import cached_property

from poolcast.contest.contest import Contest
from poolcast.contest.picks import Entry, Picks, entry_named
from poolcast.contest.rulebook import Rulebook
from poolcast.field.contestant import Contestant
from poolcast.field.field import Field
from poolcast.field.kept_scores import KeptScore
from poolcast.field.matter import Identity
from poolcast.field.pot import Pot, parse_fee
from poolcast.field.standings import Standings
from poolcast.files.errors import InputError
from poolcast.forecast.forecast import Forecast
from poolcast.forecast.settings import DEFAULT_RUNS, Settings
from poolcast.store.entrants import Entrants
from poolcast.store.folder import Change, PoolFolder
from poolcast.store.hindsight import overruled_notes
from poolcast.store.options import Options
from poolcast.store.people import Person
from poolcast.store.pins import read_pins
from poolcast.store.pool import Pool
from poolcast.store.pool_files import PoolFiles
from poolcast.store.recorded import Recorded
from poolcast.store.records import Record
from poolcast.store.resolved import ResolvedSettings
from poolcast.store.spec import RESULTS
from poolcast.strategy.picker import Picker


class Snapshot:
    """Never changes: another day or a new result gives a new one, so a worker can keep the one that it has.

    It knows what was recorded before the morning of `day`, or everything if that is None, and then `what_if`.
    """

    def __init__(
        self, pool: Pool, day: date | None, what_if: Sequence[Record] = (), sims: int | None = None
    ) -> None:
        self.pool = pool
        self.day = day
        self.what_if = what_if
        self.files = pool.files
        self.settings = pool.settings
        self.name = pool.files.name
        self.folder = pool.files.folder
        self.me = pool.settings.me
        self.options = replace(pool.settings.options, as_of=day, sims=sims or pool.settings.options.sims)
        self.recorded = pool.tournament
        """With every record, also those after the day."""
        self.whole = Recorded(self.recorded.as_of(day), what_if).tournament if what_if else self.recorded
        """The same, or under a what-if the day's tournament with the supposed results."""

    @classmethod
    def open(cls, name: str, options: Options, change: Change | None = None) -> "Snapshot":
        """With a `change`, the pool as that would leave it."""
        files = PoolFiles.read(name, options, change)
        return cls(Pool(files, ResolvedSettings.of(files, options)), options.as_of)

    def validate(self) -> None:
        """Raise the faults of the rulebook, the entries and the settings, which are otherwise read on demand."""
        if self.has_contest:
            self.entries = self._entrants.entries()
            self.pins = self._read_pins()
        self._find_local_team()

    def changing(self, what: str) -> AbstractContextManager[Change]:
        return self.require_folder().changing(what)

    def reread(self, change: Change) -> "Snapshot":
        """The pool itself as a change has it so far: on its latest day, and with none of the user's stand-ins."""
        fresh = Snapshot.open(self.name, Options(history=self.options.history, me=self.options.me), change)
        if fresh.whole.teams != self.whole.teams:
            raise InputError("The pool's tournament is not the one that was read.", "Open the pool again.")
        return fresh

    def on(self, day: date | None, sims: int | None = None) -> "Snapshot":
        return Snapshot(self.pool, day, sims=sims or self.options.sims)

    def latest(self) -> "Snapshot":
        """With every real result, and no supposed one."""
        return self.on(None) if self.day or self.what_if else self

    def supposing(self, what_if: Sequence[Record]) -> "Snapshot":
        return Snapshot(self.pool, self.day, what_if, self.options.sims)

    def with_records(self, records: Iterable[Record]) -> "Snapshot":
        return Snapshot(self.pool.with_records(records), self.day, sims=self.options.sims)

    def with_my_entry(
        self, picks: Picks, pins: Iterable[str] | None = None, scores: Iterable[KeptScore] = ()
    ) -> "Snapshot":
        other = Snapshot(
            self.pool.with_my_entry(picks, pins, scores), self.day, self.what_if, self.options.sims
        )
        # Neither depends on the user's own picks, and the simulated worlds are dear.
        other.forecast = self.forecast
        other.contest = self.contest
        return other

    def wound_back(self) -> "Snapshot":
        """A finished tournament goes back to its latest leaderboard or its opening, unless a day was asked for."""
        if self.day is not None or not self.whole.finished:
            return self
        day = self.leaderboard_day or self.whole.opening_day
        return self if day and day > max(self.whole.match_days, default=day) else self.on(day)

    @property
    def leaderboard_day(self) -> date | None:
        """Of the latest leaderboard, whatever day is being looked at."""
        return max((total.day for total in self.files.totals), default=None)

    @property
    def has_contest(self) -> bool:
        return self.files.rulebook is not None

    @property
    def rulebook(self) -> Rulebook:
        return self.pool.rulebook

    def require_folder(self) -> PoolFolder:
        if not self.folder:
            raise InputError(
                f"'{self.name}' is not a pool folder.",
                f"Make one with: poolcast new my-pool --rules {self.name}",
            )
        return self.folder

    @property
    def title(self) -> str:
        if not self.folder:
            return self.rulebook.rules.name if self.has_contest else self.whole.name
        name = self.folder.path.resolve().name
        return f"{name} (simulated colleagues)" if self.settings.demo else name

    @property
    def is_replay(self) -> bool:
        """Whether results are known that the day being looked at does not know."""
        return self.day is not None and any(played >= self.day for played in self.whole.match_days)

    @property
    def is_rehearsal(self) -> bool:
        """Whether a pool on a competition that is over is being played through. The demo's picks never close."""
        return bool(self.folder) and self.recorded.finished and self.is_replay and not self.settings.demo

    @property
    def days(self) -> list[date]:
        """The mornings that a replay can stop at: each match day, and the one after the last."""
        played = self.recorded.match_days
        return [*played, *(last + timedelta(days=1) for last in played[-1:] if last < date.max)]

    @property
    def _forecast_settings(self) -> Settings:
        # Supposed results lie after the day that is being looked at, and the tournament was cut to that day.
        settings = replace(self.settings.forecast, as_of=self.day, runs=self.options.sims or DEFAULT_RUNS)
        return replace(settings, as_of=None, supposed_on=self.day) if self.what_if else settings

    def plain_forecast(self) -> Forecast:
        """The model with the user's odds and shifts, and nothing from the pool's picks."""
        return Forecast(self.whole, self._forecast_settings)

    @cached_property
    def forecast(self) -> Forecast:
        shift = self.pool.crowd_shift
        return Forecast(self.whole, self._forecast_settings, None if shift is None else lambda: shift)

    @cached_property
    def contest(self) -> Contest:
        return self.pool.contest_on(self.forecast)

    @property
    def my_name(self) -> str:
        return self.pool.my_name

    @property
    def written(self) -> dict[str, Picks]:
        """By contestant, the written picks that count."""
        return self.pool.standing

    @property
    def record_notes(self) -> list[str]:
        return self.pool.recorded.notes

    @property
    def notes(self) -> list[str]:
        asked = {question.terms.id for question in self.contest.answers} if self.has_contest else set()
        unused = ", ".join(
            sorted(self.recorded.answers.keys() - self.files.tournament.answers.keys() - asked)
        )
        stray = [f"{RESULTS} answers what the rulebook does not ask: {unused}."] if unused else []
        of_files = [*self.files.notes, *self.pool.written.notes, *self.record_notes]
        if self.pool.overruled:
            of_files += overruled_notes(self.pool.contest_now, self.pool.overruled)
        return [*of_files, *stray, *self._scorer_notes(asked)]

    def _scorer_notes(self, asked: set[str]) -> list[str]:
        unsettled = (asked & {"top_scorer", "top_scorer_goals"}) - self.forecast.tournament.answers.keys()
        return self.forecast.top_scorer_model.notes if unsettled and self.forecast.top_scorer_model else []

    @cached_property
    def _entrants(self) -> Entrants:
        return Entrants(self.pool, self.contest, self.day)

    @cached_property
    def contestants(self) -> list[Contestant]:
        return self._entrants.contestants(self.entries)

    @cached_property
    def entries(self) -> list[Entry]:
        return self._entrants.entries()

    def entry_of(self, name: str) -> Entry:
        return entry_named(self.entries, name)

    @property
    def my_entry(self) -> Entry | None:
        return self.entry_of(self.me) if self.my_name in self.written else None

    @cached_property
    def field(self) -> Field:
        return Field(
            self.contest,
            self.contestants,
            self.my_name,
            self.settings.rivals,
            self.local_team,
            self.settings.local_share,
            list(map(str, self.what_if)),
            self.pot,
            self.settled,
        ).as_last_listed()

    @cached_property
    def settled(self) -> frozenset[Identity]:
        return frozenset(Identity.of(one.matter, one.about, one.people) for one in self.files.stored.settled)

    @cached_property
    def picker(self) -> Picker:
        """Its simulated worlds are large, so whatever shows this snapshot shares the one."""
        return Picker(self.field)

    @cached_property
    def standings(self) -> Standings:
        return Standings(self.field) if self.field.me is None else self.picker.standings

    def forget_simulations(self) -> None:
        """They are large, and are made again if anything asks for them."""
        for name in ("picker", "standings"):
            vars(self).pop(name, None)

    @property
    def names(self) -> list[str]:
        return self.pool.names

    def person(self, name: str) -> Person:
        return self.pool.person(name)

    @property
    def plays(self) -> bool:
        """False for an organiser who stays out of the table."""
        return self.settings.plays or self.me.casefold() in map(str.casefold, self.names)

    @property
    def pot(self) -> Pot | None:
        if not self.files.stored.fee:
            return None
        entries = len(self.names)
        rolled_over = sum(self.fees_due.values()) - entries
        return Pot(
            parse_fee(self.files.stored.fee), entries, sum(map(self.fees_owed, self.names)), rolled_over
        )

    @cached_property
    def fees_due(self) -> dict[str, int]:
        """By name."""
        entries = self.entries if self.contest.game else ()
        return dict.fromkeys(self.names, 1) | {
            entry.name: self._entrants.fees_due(entry) for entry in entries
        }

    def fees_owed(self, name: str) -> int:
        return self.person(name).fees_owed(self.fees_due.get(name, 1))

    @property
    def local_team(self) -> int | None:
        return self._find_local_team()

    def _find_local_team(self) -> int | None:
        name = self.settings.local_team
        return self.whole.number_of[self.whole.roster.team(name)] if name else None

    @cached_property
    def pins(self) -> Picks:
        return self._read_pins()

    def _read_pins(self) -> Picks:
        return read_pins(self.contest, self.settings.pins, self.options.pins)
