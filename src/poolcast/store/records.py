"""Results, rulings and answers that a pool has recorded, laid over its tournament."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import NamedTuple

from poolcast.files.errors import Faults, InputError, located
from poolcast.files.tables import read_table
from poolcast.files.text import fold
from poolcast.files.values import day_comes_first, parse_date, parse_score
from poolcast.formats.actual import Actual
from poolcast.formats.loading import ruling_of
from poolcast.formats.structure import STAGE_CODES, Answer, Fixture, Result, Tournament

TYPED, DOWNLOADED = "typed", "download"
RULING, SPELLING = "ruling", "spelling:"
_SCORE = re.compile(r"\d+\s*[-:–—]\s*\d+")
_EXTRA_TIME, _PENALTIES = {"aet", "a e t", "et", "extra time"}, {"p", "pen", "pens", "penalties", "pso"}
_STAGE_OF_CODE = {code: stage for stage, code in STAGE_CODES.items()}


class Record(NamedTuple):
    """A row of results.csv. `question` is in the entry format, or `ruling`, or `spelling:` and an id."""

    day: date
    question: str
    answer: str
    source: str = TYPED
    file: Path | None = None
    line: int | None = None

    def __str__(self) -> str:
        return f"{self.question.split(':')[-1]}: {self.answer}"

    @property
    def row(self) -> dict[str, str]:
        return {
            "date": str(self.day),
            "question": self.question,
            "answer": self.answer,
            "source": self.source,
        }


def match_question(stage: str, home: str, away: str) -> str:
    return f"score:{home} v {away}" if stage == "group" else f"ko_score:{STAGE_CODES[stage]}:{home} v {away}"


def match_named(tournament: Tournament, question: str) -> tuple[str, tuple[int, int]] | None:
    """The stage and teams of a question about a match."""
    kind, _, rest = question.partition(":")
    stage = "group"
    if kind.lower() == "ko_score":
        code, _, rest = rest.partition(":")
        stage = _STAGE_OF_CODE.get(code.strip().upper(), "")
    elif kind.lower() != "score":
        return None
    home, away = (tournament.number_of[team] for team in tournament.roster.pair(rest.strip()))
    if stage not in tournament.by_stage or (
        stage == "group" and (home, away) not in tournament.group_match_of
    ):
        raise InputError(f"'{question}' is not a match of this tournament.", "Check the stage and the teams.")
    return stage, (home, away)


def parse_result(text: str, match: Fixture, day: date | None) -> Result:
    """`2-1`, `1-1 2-1 aet`, `1-1 4-3 pens` or `1-1 2-2 4-3`: after 90 minutes first."""
    winner_only = re.search(r",?\s*(won|lost) on pens$", text)
    bare = (
        text[: winner_only.start()] + f", {'1-0' if winner_only[1] == 'won' else '0-1'} pens"
        if winner_only
        else text
    )
    scores = [parse_score(found) for found in _SCORE.findall(bare)]
    lead, *words = map(fold, _SCORE.split(bare))
    if not 1 <= len(scores) <= 3 or lead or not set(words) <= {"", *_EXTRA_TIME, *_PENALTIES}:
        parse_score(text)
        raise InputError(f"'{text}' is not a result.", "Write it like 2-1, or 1-1 2-1 aet, or 1-1 4-3 pens.")
    if words[0]:
        raise InputError(
            "The score after 90 minutes comes first.", "Write it like 1-1 2-1 aet, or 1-1 4-3 pens."
        )
    if len(scores) == 2 and not words[1] and match.extra_time:
        raise InputError("Is the second score after extra time, or penalties?", "Put aet or pens after it.")
    if len(scores) == 2 and words[1] not in _EXTRA_TIME:
        result = Result(scores[0], scores[0] if match.extra_time else None, scores[1], day)
    else:
        result = Result(scores[0], *[*scores[1:], None, None][:2], day=day)  # type: ignore[misc,arg-type]
    match.check(result)
    return replace(result, penalties_counted=not winner_only)


def read_records(path: Path) -> list[Record]:
    table = read_table(path, ("date", "question", "answer"), ("source",))
    day_first, faults, records = day_comes_first(table.column("date")), Faults(), []
    for line, (day, question, answer, source) in table.rows:
        with faults.at(path, line):
            records.append(
                Record(parse_date(day, day_first), question, answer, source.lower() or TYPED, path, line)
            )
    faults.raise_any()
    return records


def listed(text: str) -> list[str]:
    return [own for part in re.split(r"[;,]", text) if (own := part.strip())]


@dataclass
class Recorded:
    """A tournament with records laid over it. What was typed wins over a download, and both over its file."""

    tournament: Tournament
    needs_penalties: bool = False
    notes: list[str] = field(default_factory=list)

    def add(self, records: Iterable[Record]) -> "Recorded":
        original = Actual(self.tournament)
        results: dict[tuple[str, frozenset[int]], tuple[int, Result, str]] = {
            (match.stage, frozenset(pair)): (pair[0], match.result, "tournament file")
            for index, match in enumerate(self.tournament.fixtures)
            if match.result and (pair := original.pairing(index))
        }
        for record in sorted(records, key=lambda own: own.source != DOWNLOADED):
            with located(record.file, record.line):
                if named := match_named(self.tournament, record.question):
                    self._add_result(results, record, *named)
                else:
                    self._add_verdict(record)
        self._replay(results)
        return self

    def _add_result(
        self,
        results: dict[tuple[str, frozenset[int]], tuple[int, Result, str]],
        record: Record,
        stage: str,
        pair: tuple[int, int],
    ) -> None:
        result = parse_result(
            record.answer, self.tournament.fixtures[self.tournament.by_stage[stage][0]], record.day
        )
        title = " v ".join(self.tournament.teams[team] for team in pair)
        if self.needs_penalties and not result.penalties_counted:
            self.notes.append(
                f"{title}: shoot-out goals count here, but only its winner is known. Type the result."
            )
            return
        if (earlier := results.get((stage, frozenset(pair)))) and earlier[2] != record.source:
            other = earlier[1] if earlier[0] == pair[0] else earlier[1].reversed()
            if _disagree(other, result):
                self.notes.append(
                    f"{title}: {result} ({record.source}) counts, but the {earlier[2]} has {other}."
                )
        results[stage, frozenset(pair)] = pair[0], result, record.source

    def _add_verdict(self, record: Record) -> None:
        tournament, question = self.tournament, record.question.lower()
        if question == RULING:
            rulings = (*tournament.rulings, ruling_of(tournament, listed(record.answer), record.day))
            self.tournament = replace(tournament, rulings=rulings)
            return
        name = question.removeprefix(SPELLING)
        if not re.fullmatch(r"\w+", name, re.ASCII):
            mend = "Write it like score:Spain v Japan, ko_score:QF:Spain v Japan, top_scorer or ruling."
            raise InputError(f"'{record.question[:80]}' is not a match or a question.", mend)
        old = tournament.answers.get(name, Answer(()))
        if question.startswith(SPELLING):
            answer = replace(old, spellings=(*old.spellings, *listed(record.answer)))
        else:
            right = tuple(own.strip() for own in record.answer.split(";") if own.strip())
            # Spellings that were accepted for another answer would pay the wrong player.
            answer = Answer(right, record.day, old.spellings if old.right in ((), right) else ())
        self.tournament = replace(tournament, answers={**tournament.answers, name: answer})

    def _replay(self, results: dict[tuple[str, frozenset[int]], tuple[int, Result, str]]) -> None:
        """Stage by stage, since a corrected result can change who meets whom."""
        matches = [replace(match, result=None) for match in self.tournament.fixtures]
        for stage, indices in self.tournament.by_stage.items():
            if not any(own == stage for own, _ in results):
                continue
            actual = Actual(replace(self.tournament, fixtures=tuple(matches)))
            for index in indices:
                if (pair := actual.pairing(index)) and (found := results.pop((stage, frozenset(pair)), None)):
                    matches[index] = replace(
                        matches[index], result=found[1] if found[0] == pair[0] else found[1].reversed()
                    )
        self.tournament = replace(self.tournament, fixtures=tuple(matches))
        aside: Sequence[str] = [
            " v ".join(self.tournament.teams[team] for team in sorted(pair)) for _, pair in results
        ]
        if aside:
            self.notes.append(f"Set aside, since the other results do not lead to it: {', '.join(aside)}.")


def _disagree(first: Result, second: Result) -> bool:
    if first.goals != second.goals or bool(first.penalties) != bool(second.penalties):
        return True
    if first.penalties and second.penalties:
        if first.penalties_counted and second.penalties_counted:
            return first.penalties != second.penalties
        return (first.penalties[0] > first.penalties[1]) != (second.penalties[0] > second.penalties[1])
    return bool(first.goals_120 and second.goals_120) and first.goals_90 != second.goals_90
