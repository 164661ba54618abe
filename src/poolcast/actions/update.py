"""Downloading the history, refitting, and filling a pool's results from it."""

from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

from poolcast.actions.results import store_records, with_records_reread
from poolcast.actions.scorers import fill_tallies
from poolcast.actions.stored_forecasts import freeze
from poolcast.files.errors import InputError
from poolcast.files.text import counted
from poolcast.forecast.progress import Progress, silently
from poolcast.formats.actual import Actual
from poolcast.formats.structure import Fixture, Result
from poolcast.ratings.history import History, Played
from poolcast.ratings.models import DEFAULT_MODEL, load_state
from poolcast.ratings.sources import RatingSource
from poolcast.store.records import DOWNLOADED, Record, match_question
from poolcast.store.snapshot import Snapshot
from poolcast.teams import identity

_LONGEST_TOURNAMENT = timedelta(days=60)
_DAYS_OUT = 2


def update_history(source: RatingSource, progress: Progress = silently) -> History:
    history = source.download(
        lambda received, size: progress("Downloading", received / size if size else 0),
    )
    progress("Refitting", 0.5)
    load_state(DEFAULT_MODEL, source, before=None)
    return history


def fill_results(snapshot: Snapshot, history: History) -> list[str]:
    """Record the history's results for a pool's matches, and say what is left to the user."""
    opening = snapshot.whole.opening_day
    if not opening:
        raise InputError(
            "The tournament has no dates to look its matches up by.", "Add 'starts:' to its file."
        )
    pending, before = history.between(opening, opening + _LONGEST_TOURNAMENT), _played(snapshot)
    records: dict[int, Record] = {}
    questions: dict[int, str] = {}
    trial = snapshot
    for stage in snapshot.whole.by_stage.values():
        actual = Actual(trial.whole)
        for index in filter(actual.pairing, stage):
            match, names = actual.tournament.fixtures[index], actual.names(index)
            if played := next(_candidates(pending, match, names, actual.tournament.competition), None):
                pending.remove(played)
                outcome = _result(played, match, names, snapshot.rulebook.rules.knockout_score)
                if isinstance(outcome, Result):
                    records[index] = Record(
                        played.day, match_question(match.stage, *names), str(outcome), DOWNLOADED
                    )
                elif not match.result:
                    questions[index] = f"{' v '.join(names)}: {outcome} Type this result."
        trial = snapshot.with_records([*snapshot.files.records, *records.values()])
    if records:
        store_records(snapshot, list(records.values()), "the results from the download")
    fill_tallies(with_records_reread(snapshot), history)
    snapshot = Snapshot.open(snapshot.name, snapshot.options)
    freeze(snapshot)
    ties = [
        f"{actual.tie_text(tie)} Record the official ruling."
        for actual in [Actual(snapshot.whole)]
        for tie in actual.open_ties
    ]
    return [
        f"{counted(_played(snapshot) - before, 'new result')}.",
        *questions.values(),
        *ties,
        *snapshot.notes,
    ]


def _played(snapshot: Snapshot) -> int:
    return sum(bool(match.result) for match in snapshot.whole.fixtures)


def _candidates(
    pending: list[Played], match: Fixture, names: tuple[str, str], competition: str
) -> Iterator[Played]:
    due: date | None = match.day
    for played in pending:
        same_teams = {identity(played.home), identity(played.away)} == set(map(identity, names))
        if same_teams and (
            abs((played.day - due).days) <= _DAYS_OUT if due else competition in ("", played.competition)
        ):
            yield played


def _result(played: Played, match: Fixture, names: tuple[str, str], basis: str | None) -> Result | str:
    """The result, or why the download cannot give the score that the rulebook counts."""
    level = played.goals[0] == played.goals[1]
    if match.group:
        result = Result(played.goals)
    elif level and (basis == "shoot_out" or not played.shootout_winner):
        return (
            "the download does not give the shoot-out's score."
            if played.shootout_winner
            else "the download names no winner."
        )
    elif basis == "90" and match.extra_time and not played.certain_90:
        return "the download does not tell the score after 90 minutes."
    else:
        at_90 = played.goals_90 if match.extra_time else played.goals
        won = int(identity(played.shootout_winner or "") == identity(played.home))
        went_on = match.extra_time and at_90[0] == at_90[1]
        result = Result(
            at_90,
            played.goals if went_on else None,
            (won, 1 - won) if level else None,
            penalties_counted=not level,
        )
    try:
        match.check(result)
    except InputError:
        return "the download's scores do not fit together."
    return result if identity(played.home) == identity(names[0]) else result.reversed()


def update_all(
    snapshot: Snapshot | None, source: RatingSource, instead: Path | None, progress: Progress
) -> list[str]:
    """Download, or read the history at `instead`, and fill the workspace's results if it is a pool."""
    source = snapshot.whole.source if snapshot else source
    history = source.read(instead) if instead else update_history(source, progress)
    said = [f"The history has {len(history):,} matches, to {history.last_match}."]
    return said + (fill_results(snapshot, history) if snapshot and snapshot.folder else [])
