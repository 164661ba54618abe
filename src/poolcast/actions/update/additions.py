"""What a download adds to a pool, and where it contradicts what the pool holds."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from poolcast.actions.update.reports import MatchReport, MatchSource
from poolcast.files.errors import InputError
from poolcast.formats.actual import Actual
from poolcast.formats.match_names import MatchNames
from poolcast.formats.structure import Fixture
from poolcast.now import today
from poolcast.store.match_news import Moved, News, Scored, disagree, parse_news
from poolcast.store.records import DOWNLOADED, DRAW, SCORE, TYPED, Record
from poolcast.store.snapshot import Snapshot


class Correction(NamedTuple):
    """The source now has another result than the one that counts."""

    title: str
    old: News
    record: Record

    def __str__(self) -> str:
        return f"{self.title}: the pool has {self.old}, and the source now has {self.record.answer}."


class Additions:
    """Stage by stage, since the results of one decide who plays in the next."""

    def __init__(self, snapshot: Snapshot, source: MatchSource, accepts_corrections: bool) -> None:
        self.records: list[Record] = []
        self.corrections: list[Correction] = []
        """They are among the records only if accepted."""
        self.moves = 0
        self.completed = 0
        """Stored results that now have their score after 90 minutes."""
        self.to_type: dict[int, str] = {}
        """By fixture: why the user has to type its result."""
        self._snapshot = snapshot
        self._accepts_corrections = accepts_corrections
        self._reader = snapshot.pool.record_reader
        self._stored = {self._reader.subject(record): record for record in snapshot.files.records}
        for stage in snapshot.whole.by_stage:
            actual = self._so_far()
            if ties := list(self._draws(actual, source, stage)):
                self.records += ties
                actual = self._so_far()
            for index, report in source.reports(actual, stage).items():
                self._take(actual, index, report)

    def _so_far(self) -> Actual:
        return Actual(self._snapshot.with_records([*self._snapshot.files.records, *self.records]).whole)

    def _draws(self, actual: Actual, source: MatchSource, stage: str) -> Iterator[Record]:
        """No source dates a draw. It counts from the last results before its first match."""
        for match, first_day in source.ties(actual, stage):
            earlier = [day for day in actual.tournament.match_days if day < first_day]
            day = max(earlier, default=first_day - timedelta(days=1))
            yield Record(day, DRAW, MatchNames(actual).full_name(*match), DOWNLOADED)

    def _take(self, actual: Actual, index: int, report: MatchReport) -> None:
        fixture = actual.tournament.fixtures[index]
        names = MatchNames(actual)
        match = names.of_fixture(index)
        assert match
        question = names.question(SCORE, *match)
        if report.lacks and not fixture.is_over:
            self.to_type[index] = report.lacks
        if report.schedule and self._is_new_schedule(index, question, report.schedule):
            self.records.append(Record(self._announced(report), question, str(report.schedule), DOWNLOADED))
            self.moves += bool(fixture.day and isinstance(report.schedule, Moved) and not fixture.is_over)
        if report.outcome:
            record = Record(report.day, question, str(report.outcome), DOWNLOADED)
            self._take_outcome(actual, index, record, report.outcome, report.lacks)

    def _take_outcome(self, actual: Actual, index: int, record: Record, outcome: Scored, lacks: str) -> None:
        """One that `lacks` something settles no match, but it can contradict the result that the pool has."""
        fixture = actual.tournament.fixtures[index]
        reported = self._reported_before(actual, index, record)
        is_changed = reported is not None and self._differ(reported, outcome)
        is_typed = self._reader.subject(record._replace(source=TYPED)) in self._stored
        if not _is_possible(fixture, outcome):
            why = lacks or f"the download has '{outcome}', which this match cannot have had."
            if not fixture.is_over:
                self.to_type[index] = why
            elif is_changed and not is_typed:
                self.to_type[index] = f"the pool has {reported}, and the source now has {outcome}; {why}"
        elif reported and is_changed and not is_typed:
            self.corrections.append(Correction(actual.title(index), reported, record))
            if self._accepts_corrections:
                self.records.append(record)
                if lacks:
                    self.to_type[index] = lacks
        elif is_changed or (reported is None and (is_typed or not lacks)):
            self.records.append(record)
        elif self._reader.subject(record) in self._stored and _tells_more(outcome, reported):
            self.records.append(record)
            self.completed += 1

    def _differ(self, old: News, new: Scored) -> bool:
        counts_90 = self._snapshot.rulebook.rules.knockout_score == "90"
        return not isinstance(old, Scored) or disagree(old.result, new.result, counts_90)

    def _announced(self, report: MatchReport) -> date:
        """A source does not say when it learnt of a move or a postponement."""
        return (
            today() if isinstance(report.schedule, Moved) and not report.outcome else min(today(), report.day)
        )

    def _is_new_schedule(self, index: int, question: str, news: News) -> bool:
        if old := self._stored.get(self._reader.subject(Record(date.min, question, str(news), DOWNLOADED))):
            return old.answer != str(news)
        in_file = self._snapshot.files.tournament.fixtures[index]
        if in_file.is_over:
            return False
        if isinstance(news, Moved):
            return news.day != in_file.day or news.kick_off not in (None, in_file.kick_off)
        return news != in_file.status

    def _reported_before(self, actual: Actual, index: int, record: Record) -> News | None:
        """By an earlier download or the tournament's file, in the fixture's order of teams."""
        if old := self._stored.get(self._reader.subject(record)):
            news = parse_news(old.answer, actual.tournament.fixtures[index], old.day)
            is_turned = self._reader.match(old) != self._reader.match(record)
            return news.turned() if is_turned and isinstance(news, Scored) else news
        in_file = self._snapshot.files.tournament.fixtures[index]
        if self._reader.names.actual.pairing(index) != actual.pairing(index) or not in_file.is_over:
            return None
        return Scored(in_file.result, in_file.status == "awarded") if in_file.result else "void"


def _is_possible(fixture: Fixture, outcome: Scored) -> bool:
    try:
        fixture.check(outcome.result)
    except InputError:
        return False
    return True


def _tells_more(new: Scored, old: News | None) -> bool:
    """Of the score after 90 minutes."""
    if not isinstance(old, Scored) or not new.result.goals_90_known:
        return False
    return not old.result.goals_90_known or old.result.goals_90 != new.result.goals_90
