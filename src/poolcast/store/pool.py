"""What follows from a pool's files and settings, whatever the day. The snapshots of all days share it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from shlex import quote

from poolcast.arrays import Floats
from poolcast.contest.contest import Contest
from poolcast.contest.keys import OutcomeKey, ScoreKey
from poolcast.contest.notation import Notation
from poolcast.contest.picks import Pick, Picks
from poolcast.contest.rulebook import Rulebook
from poolcast.field.crowd_shift import fit_crowd_shift
from poolcast.field.kept_scores import KeptScore
from poolcast.files.errors import Fault, InputError, located
from poolcast.forecast.forecast import Forecast
from poolcast.formats.structure import Pairing
from poolcast.store.hindsight import overruled_picks
from poolcast.store.other_answers import OtherAnswers, PersonAndKey
from poolcast.store.people import Person, missed_matches
from poolcast.store.pool_files import PoolFiles
from poolcast.store.readings import with_played_matches
from poolcast.store.recorded import Recorded
from poolcast.store.records import Record, RecordReader
from poolcast.store.resolved import ResolvedSettings
from poolcast.store.seen_off import with_announcements
from poolcast.store.spec import PEOPLE, SETTINGS
from poolcast.store.strangers import refuse_strangers
from poolcast.store.written import Written


class Pool:
    """A bare contest or tournament is a pool without a folder. `written` spares reading the entries again."""

    def __init__(self, files: PoolFiles, settings: ResolvedSettings, written: Written | None = None) -> None:
        self.files = files
        self.settings = settings
        self._written = written
        knockout_score = files.rulebook.rules.knockout_score if files.rulebook else None
        with located(self._settings_file):
            self.recorded = Recorded(files.tournament, files.records, settings.aliases, knockout_score)
        announced = with_announcements(self.recorded.tournament, files.stored)
        self.tournament = with_played_matches(announced, files.totals)

    def with_records(self, records: Iterable[Record]) -> "Pool":
        return Pool(replace(self.files, records=tuple(records)), self.settings, self._written)

    def with_my_entry(self, picks: Picks, pins: Iterable[str] | None, scores: Iterable[KeptScore]) -> "Pool":
        settings = self.settings
        if pins is not None:
            settings = replace(settings, pins=tuple(pins), options=replace(settings.options, pins=()))
        files = replace(self.files, expected=(*self.files.expected, *scores))
        other = Pool(files, settings, self.written.with_entry(self.my_name, picks))
        other.overruled = {place: pick for place, pick in self.overruled.items() if place[0] != self.my_name}
        return other

    @cached_property
    def record_reader(self) -> RecordReader:
        return RecordReader(self.files.tournament, self.settings.aliases)

    @property
    def rulebook(self) -> Rulebook:
        if not self.files.rulebook:
            name = self.files.name
            raise InputError(
                f"'{name}' is a tournament, and this needs a contest.", f"Try: classic --tournament {name}"
            )
        return self.files.rulebook

    @property
    def _settings_file(self) -> Path | None:
        return self.files.folder.path / SETTINGS if self.files.folder else None

    def contest_on(self, forecast: Forecast) -> Contest:
        with located(self._settings_file):
            return Contest(self.rulebook, forecast, self.settings.aliases)

    @cached_property
    def contest_now(self) -> Contest:
        """By the real clock and every recorded result, whatever day is being looked at."""
        return self.contest_on(Forecast(self.tournament, replace(self.settings.forecast, as_of=None)))

    @property
    def written(self) -> Written:
        if self._written is None:
            self._written = self._read_entries()
        return self._written

    def _read_entries(self) -> Written:
        files = self.files
        if not files.entries or not files.rulebook:
            return Written()
        contest = self.contest_now
        try:
            written = Written.read(contest, files.entries)
        except InputError as error:
            if files.folder and any("is not a team here" in fault.cause for fault in error.faults):
                how = f"poolcast result {quote(files.name)} replace 'OLD, NEW'"
                error.faults.append(Fault("If a team has been replaced, say so:", how))
            raise
        with located(self._settings_file):
            return written.with_voids(Notation(contest), files.stored.void)

    @cached_property
    def overruled(self) -> dict[PersonAndKey, Pick]:
        """Written picks that came after kick-off, each with the answer that counts in its place, or None."""
        files = self.files
        if not files.folder or self.settings.options.entries or not self.written.picks or self.settings.demo:
            return {}
        others = OtherAnswers(files.other_answers, self.contest_now)
        return overruled_picks(self.contest_now, self.written, files.entries[0], others, files.stored.made)

    @cached_property
    def standing(self) -> dict[str, Picks]:
        """By contestant, the picks that count."""
        picks = {name: dict(own) for name, own in self.written.picks.items()}
        for (name, key), pick in self.overruled.items():
            if pick is None:
                del picks[name][key]
            else:
                picks[name][key] = pick
        return {name: self.written.without_voids(name, own) for name, own in picks.items()}

    @cached_property
    def missed(self) -> dict[str, set[Pairing]]:
        """By contestant, the matches that had closed when they joined."""
        late = [person for person in self.files.people if person.missed]
        if not late or not self.files.folder:
            return {}
        with located(self.files.folder.path / PEOPLE):
            return {
                self.written.spelling(person.name) or person.name: missed_matches(
                    self.contest_now.context.names, person.missed
                )
                for person in late
            }

    @cached_property
    def excused(self) -> dict[str, set[Pairing]]:
        """By contestant, the matches in which no default counts: the missed ones, and those of void picks."""
        excused = {name: set(matches) for name, matches in self.missed.items()}
        for name, key in self.written.struck:
            if isinstance(key, ScoreKey | OutcomeKey):
                excused.setdefault(name, set()).add(key.match)
        return excused

    @property
    def my_name(self) -> str:
        return self.written.spelling(self.settings.me) or self.settings.me

    @cached_property
    def crowd_shift(self) -> Floats | None:
        """[team]: how the rivals' picks move each strength."""
        rivals = [picks for name, picks in self.standing.items() if name != self.my_name]
        opening = Forecast(self.tournament, self.settings.forecast).at_opening
        return fit_crowd_shift(self.contest_on(opening), rivals) if rivals else None

    @cached_property
    def names(self) -> list[str]:
        """Everyone whom the pool knows on any day, with picks or without."""
        files = self.files
        if not self.settings.options.entries:
            refuse_strangers(files, [*self.written.picks, files.stored.me])
        listed = [
            *self.written.picks,
            *(dated.contestant for dated in files.points),
            *(one.name for one in files.people),
        ]
        spellings: dict[str, str] = {}
        for name in listed:
            spellings.setdefault(name.casefold(), name)
        return list(spellings.values())

    def person(self, name: str) -> Person:
        return replace(self._people.get(name.casefold()) or Person(name), name=name)

    @cached_property
    def _people(self) -> dict[str, Person]:
        return {person.name.casefold(): person for person in self.files.people}
