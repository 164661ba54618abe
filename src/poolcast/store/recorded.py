"""A tournament with a pool's records laid over it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from poolcast.files.errors import InputError, located
from poolcast.formats import changes
from poolcast.formats.actual import Actual
from poolcast.formats.draws import with_ties
from poolcast.formats.match_names import NamedMatch
from poolcast.formats.structure import Answer, Pairing, Result, Tournament
from poolcast.store.match_news import (
    Moved,
    Scored,
    disagree,
    is_about_schedule,
    parse_news,
    parse_status,
)
from poolcast.store.records import DEDUCTION, DRAW, RULING, SCORE, SPELLING, Record, RecordReader, listed

_IN_THE_FILE = "tournament file"


class _Told(NamedTuple):
    record: Record
    match: NamedMatch


class _Ending(NamedTuple):
    record: Record
    news: Scored | str
    """A score in the fixture's order of teams, or `void`."""


class Recorded:
    """What was typed wins over a download, and both over the tournament's file.

    `knockout_score` is the rulebook's. A record that does not tell that score, or that the others leave no
    room for, as after a correction, is set aside with a note.
    """

    def __init__(
        self,
        tournament: Tournament,
        records: Iterable[Record],
        aliases: Mapping[str, str] | None = None,
        knockout_score: str | None = None,
    ) -> None:
        self.tournament = tournament
        self.notes: list[str] = []
        self.set_aside: dict[Record, str] = {}
        """Records without effect, each with the reason."""
        self._knockout_score = knockout_score
        if records := list(records):
            self._reader = RecordReader(tournament, aliases or {})
            self._told: dict[Pairing, list[_Told]] = defaultdict(list)
            latest = {self._reader.subject(record): record for record in records}
            self._lay(sorted(latest.values(), key=lambda record: not record.is_download))

    def _lay(self, records: list[Record]) -> None:
        by_word: dict[str, list[Record]] = {DEDUCTION: [], RULING: [], DRAW: []}
        for record in records:
            with located(record.file, record.line):
                if match := self._reader.match(record):
                    self._told[match.pairing].append(_Told(record, match))
                elif record.question.lower() in by_word:
                    by_word[record.question.lower()].append(record)
                else:
                    self._add_answer(record)
        self._lay_matches(self._reader.names.actual, self.tournament.table_fixtures)
        for record in (*sorted(by_word[DEDUCTION]), *by_word[RULING]):
            self._add_decision(record)
        # Stage by stage, since a corrected result can change who meets whom.
        for stage, knockout in self.tournament.knockout.items():
            for record in by_word[DRAW]:
                if self._reader.drawn_tie(record.answer).pairing.stage == stage:
                    self._add_decision(record)
            self._draw_what_was_played(stage)
            actual = Actual(self.tournament)
            self._unseat_results(actual, knockout.fixtures)
            self._lay_matches(actual, knockout.fixtures)
        unplaced = [told.record for same in self._told.values() for told in same]
        self.set_aside |= dict.fromkeys(unplaced, "The other results do not lead to this match.")
        if self._told:
            titles = ", ".join(map(self._reader.names.name, self._told))
            self.notes.append(f"Set aside, since the other results do not lead to it: {titles}.")

    def _add_answer(self, record: Record) -> None:
        question = record.question.lower()
        name = question.removeprefix(SPELLING)
        if not re.fullmatch(r"\w+", name, re.ASCII):
            mend = "Write it like score:Spain v Japan, ko_score:QF:Spain v Japan, top_scorer or ruling."
            raise InputError(f"'{record.question[:80]}' is not a match or a question.", mend)
        old = self.tournament.answers.get(name, Answer(()))
        if question.startswith(SPELLING):
            answer = replace(old, spellings=(*old.spellings, *listed(record.answer)))
        else:
            right = tuple(filter(None, map(str.strip, record.answer.split(";"))))
            # Spellings that were accepted for another answer would pay the wrong player.
            spellings = old.spellings if old.right in ((), right) else ()
            answer = Answer(right, record.day, spellings, record.not_before)
        self.tournament = replace(self.tournament, answers={**self.tournament.answers, name: answer})

    def _add_decision(self, record: Record) -> None:
        try:
            self.tournament = self._with_decision(record)
        except InputError as error:
            self._put_aside(record, error)

    def _with_decision(self, record: Record) -> Tournament:
        reader = self._reader
        if record.question.lower() == DEDUCTION:
            return changes.with_deduction(self.tournament, *reader.deduction(record.answer), record.day)
        if record.question.lower() == RULING:
            teams = [reader.roster.team(name) for name in listed(record.answer)]
            return changes.with_ruling(self.tournament, teams, record.day)
        tie = reader.drawn_tie(record.answer)
        return with_ties(
            Actual(self.tournament),
            tie.pairing.stage,
            [tie.sides],
            record.day,
            hosts_known=record.is_download,
        )

    def _put_aside(self, record: Record, error: InputError) -> None:
        self.set_aside[record] = str(error)
        self.notes.append(f"Set aside: {record}. {error}")

    def _draw_what_was_played(self, stage: str) -> None:
        """A first leg tells of its tie's draw."""
        if not any(self.tournament.fixtures[index].awaits_draw for index in self.tournament.by_stage[stage]):
            return
        told = [one for pairing, same in self._told.items() if pairing.stage == stage for one in same]
        for record, match in sorted(told, key=lambda one: one.record.day):
            eve = record.day - timedelta(days=1) if record.day > date.min else None
            with suppress(InputError):
                self.tournament = with_ties(
                    Actual(self.tournament), stage, [match.sides], eve, hosts_known=True
                )

    def _unseat_results(self, actual: Actual, indices: range) -> None:
        """The file's result for a knockout goes with its teams, if corrections now put others there."""
        for index in indices:
            if actual.pairing(index) != self._reader.names.actual.pairing(index):
                self._take_from_file(index)

    def _lay_matches(self, actual: Actual, indices: range) -> None:
        for index in indices:
            pairing = actual.pairings.get(index)
            if pairing and (told := self._told.pop(pairing, None)):
                self._lay_match(index, actual.pairing(index), told)

    def _lay_match(self, index: int, teams: tuple[int, int] | None, told: list[_Told]) -> None:
        fixture = self.tournament.fixtures[index]
        schedule = sorted((one.record for one in told if is_about_schedule(one.record.answer)), key=_by_day)
        outcome = self._outcome(index, teams, [one for one in told if one.record not in schedule])
        is_replaced = outcome.news != "void" if outcome else fixture.result is not None
        if schedule or is_replaced:
            unplayed = replace(
                fixture, result=None, status="scheduled" if fixture.is_over else fixture.status
            )
            self.tournament = self.tournament.with_fixtures({index: unplayed})
        for record in schedule:
            with located(record.file, record.line):
                news = parse_news(record.answer, fixture, record.day)
                if isinstance(news, Moved):
                    self.tournament = changes.rescheduled(self.tournament, index, news.day, news.kick_off)
                elif not isinstance(news, Scored):
                    self.tournament = changes.with_status(self.tournament, index, news, record.day)
        if outcome and not (schedule and _is_abandoned(outcome.record, schedule[-1])):
            self._lay_outcome(index, *outcome)
        news_of_it = [outcome.record] if outcome and outcome.news == "void" else schedule
        self._lay_announcement(index, news_of_it, fixture.kick_off or fixture.day)

    def _lay_announcement(self, index: int, records: list[Record], was_due: datetime | date | None) -> None:
        """The first word that a match is off counts, or else its last new date. A record may be dated back."""
        if records:
            record = next((one for one in records if parse_status(one.answer)), records[-1])
            evening = datetime.combine(record.day, time.max, self.tournament.zone)
            fixture = replace(
                self.tournament.fixtures[index],
                announced=min(record.announced or evening, evening),
                was_due=was_due,
            )
            self.tournament = self.tournament.with_fixtures({index: fixture})

    def _outcome(self, index: int, teams: tuple[int, int] | None, told: list[_Told]) -> _Ending | None:
        """The one that counts."""
        fixture = self.tournament.fixtures[index]
        title = " v ".join(self.tournament.teams[team] for team in teams or ())
        counting: _Ending | None = None
        if fixture.result:
            in_file = Record(fixture.result.day or date.min, title, str(fixture.result), _IN_THE_FILE)
            counting = _Ending(in_file, Scored(fixture.result, fixture.status == "awarded"))
        counts_90 = self._knockout_score == "90"
        reported = counting
        for record, match in told:
            with located(record.file, record.line):
                news = parse_news(record.answer, fixture, record.day)
            assert not isinstance(news, Moved)
            if isinstance(news, Scored):
                news = _dated(news if match.sides == teams else news.turned(), record, reported)
                contradicted = reported if reported and _contradicts(news, reported, counts_90) else None
                if cause := self._why_it_tells_too_little(index, news.result):
                    if record is told[-1].record:
                        self._put_aside(record, InputError(cause, "Type the result."))
                    reported = _Ending(record, news)
                    if contradicted:
                        counting = None
                    continue
                if contradicted:
                    overruled = f"the {contradicted.record.source} has {contradicted.news}"
                    self.notes.append(f"{title}: {news} ({record.source}) counts, but {overruled}.")
            counting = reported = _Ending(record, news)
        return counting

    def _why_it_tells_too_little(self, index: int, result: Result) -> str:
        """Empty if it tells the score that counts."""
        if self._knockout_score == "shoot_out" and not result.penalties_counted:
            return "Shoot-out goals count here, but only its winner is known."
        with suppress(InputError):  # An impossible score is found out when it is laid.
            if (
                self._knockout_score == "90"
                and not result.levelled(self.tournament.carried(index)).goals_90_known
            ):
                known = "the last score" if result.may_have_gone_on else "that after extra time"
                return f"The score after 90 minutes counts here, but only {known} is known."
        return ""

    def _lay_outcome(self, index: int, record: Record, news: Scored | str) -> None:
        try:
            with located(record.file, record.line):
                if isinstance(news, Scored):
                    self._lay_score(index, news)
                else:
                    self.tournament = changes.with_status(self.tournament, index, "void", record.day)
        except InputError as error:
            # A second leg can be made impossible by a correction of the first, which is no fault of its row.
            if self.tournament.fixtures[index].leg != 2:
                raise
            self._put_aside(record, InputError(error.faults[0].cause))

    def _lay_score(self, index: int, news: Scored) -> None:
        """A stored shoot-out stands whatever its margin: format 1 took any."""
        result = news.result.levelled(self.tournament.carried(index))
        checked = result
        if result.penalties and result.penalties[0] != result.penalties[1]:
            checked = replace(
                result, penalties=(1, 0) if result.penalties[0] > result.penalties[1] else (0, 1)
            )
        if self.tournament.fixtures[index].leg == 1:
            self._take_from_file(self.tournament.legs_of(index)[1])
        self.tournament = changes.with_result(self.tournament, index, checked, news.awarded)
        if checked != result:
            self.tournament = self.tournament.with_result(index, result)

    def _take_from_file(self, index: int) -> None:
        """Turn the file's result into a record, to be laid again after whatever it depends on."""
        names = self._reader.names
        result = self.tournament.fixtures[index].result
        if result and (match := names.of_fixture(index)):
            question = names.question(SCORE, match.pairing, match.turned)
            record = Record(result.day or date.min, question, str(result), _IN_THE_FILE)
            self._told[match.pairing].insert(0, _Told(record, match))
            self.tournament = self.tournament.with_result(index, None)


def _dated(news: Scored, record: Record, reported: _Ending | None) -> Scored:
    """A day that was only assumed gives way to that of a download."""
    if record.not_before and reported and reported.record.is_download:
        return replace(news, result=replace(news.result, day=reported.record.day))
    return replace(news, result=replace(news.result, not_before=record.not_before))


def _contradicts(news: Scored, reported: _Ending, counts_90: bool) -> bool:
    return isinstance(reported.news, Scored) and disagree(reported.news.result, news.result, counts_90)


def _by_day(record: Record) -> date:
    return record.day


def _is_abandoned(outcome: Record, latest_news: Record) -> bool:
    """Whether the user has said that the match, as a source reports it, was not played to its end."""
    is_reported = outcome.is_download or outcome.source == _IN_THE_FILE
    is_typed_over = not latest_news.is_download and parse_status(latest_news.answer) == "abandoned"
    return is_reported and is_typed_over and outcome.day <= latest_news.day
