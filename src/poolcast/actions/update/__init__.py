"""Downloading the history, refitting, and filling a pool's results from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from poolcast.actions.door.overtaken import judge_again
from poolcast.actions.results import edit_records
from poolcast.actions.scorers import fill_tallies
from poolcast.actions.stored_forecasts import freeze_after_results
from poolcast.actions.update.additions import Additions, Correction
from poolcast.actions.update.reports import ListedMatches, MatchSource, PlayedMatches
from poolcast.files.errors import InputError
from poolcast.files.wording import counted, cut_short
from poolcast.forecast.progress import Progress, downloading, silently
from poolcast.formats.actual import Actual
from poolcast.formats.seasons import season_named
from poolcast.formats.structure import Pairing
from poolcast.now import today
from poolcast.ratings.clubs.competitions import COMPETITIONS, season_of
from poolcast.ratings.clubs.listed import Listed
from poolcast.ratings.clubs.seasons import read_season
from poolcast.ratings.history import History
from poolcast.ratings.models import DEFAULT_MODEL, load_state
from poolcast.ratings.sources import CLUBS, RatingSource
from poolcast.store.snapshot import Snapshot

_MOST_NAMED = 5
_LAG_OF_NATIONS = (
    "The source often catches up only after a tournament: it added no results during the last Asian Cup, "
    "AFCON or women's finals."
)
_LAG_OF_CLUBS = "openfootball can be days behind; with `poolcast key`, results come the same evening."


@dataclass(frozen=True)
class Updated:
    history: History
    said: list[str]
    corrections: list[Correction] = field(default_factory=list)
    """Shown and not applied. `fill_results` applies them once the user accepts."""
    lacks_results: bool = False
    """Whether to offer the paste."""


def update_all(
    snapshot: Snapshot | None,
    source: RatingSource,
    instead: Path | None,
    progress: Progress = silently,
    accept_corrections: bool = False,
) -> Updated:
    """Download, or read the history at `instead`, and fill the snapshot's results if it is a pool."""
    source = snapshot.whole.source if snapshot else source
    competition = snapshot.whole.competition if snapshot else ""
    history = source.read(instead) if instead else _download(source, competition, progress)
    skipped = [f"Left out: {fault}" for fault in history.skipped]
    said = [
        f"The history has {len(history):,} matches, to {history.last_match}.",
        *cut_short(skipped, _MOST_NAMED, "And {:,} more are left out."),
    ]
    if not snapshot or not snapshot.folder:
        return Updated(history, said)
    filled = fill_results(snapshot, history, accept_corrections)
    return Updated(history, said + filled.said, filled.corrections, filled.lacks_results)


def _download(source: RatingSource, competition: str, progress: Progress) -> History:
    history = source.download(downloading(progress), competition)
    progress("Refitting", 0.5)
    load_state(DEFAULT_MODEL, source, before=None)
    return history


def fill_results(snapshot: Snapshot, history: History, accept_corrections: bool = False) -> Updated:
    """Record what the download adds, in one undo step, and say what is left to the user."""
    with snapshot.changing("the results from the download") as change:
        before = snapshot.reread(change)
        additions = Additions(before, _source(before, history), accept_corrections)
        after = edit_records(change, before, additions.records) if additions.records else before
        judged_again = judge_again(change, before, after)
        fill_tallies(change, after, history)
    after = Snapshot.open(snapshot.name, before.options)
    unfrozen = freeze_after_results(after)
    actual = Actual(after.whole)
    new_results = len(_played(actual) - _played(Actual(before.whole)))
    said = [f"{counted(new_results, 'new result')}."]
    if additions.moves:
        said.append(f"{counted(additions.moves, 'match has', 'matches have')} a new date or time.")
    if additions.completed:
        completed = counted(additions.completed, "result now has its", "results now have their")
        said.append(f"{completed} score after 90 minutes.")
    verdict = "Changed" if accept_corrections else "Not changed"
    said += [f"{verdict}: {correction}" for correction in additions.corrections]
    said += [f"{actual.title(index)}: {why} Type this result." for index, why in additions.to_type.items()]
    overdue = [
        f"{actual.title(index)} ({day})"
        for index, day in _overdue(actual).items()
        if index not in additions.to_type
    ]
    if overdue:
        named = ", ".join(cut_short(overdue, _MOST_NAMED))
        said.append(f"Overdue, with no result in the source: {named}.")
    lacks_results = bool(overdue) or not (
        new_results or additions.completed or additions.corrections or after.whole.finished
    )
    if lacks_results:
        said.append(_LAG_OF_CLUBS if after.whole.source is CLUBS else _LAG_OF_NATIONS)
    said += [f"{actual.tie_text(tie)} Record the official ruling." for tie in actual.open_ties]
    pending = [] if accept_corrections else additions.corrections
    return Updated(history, [*said, *judged_again, *after.record_notes, *unfrozen], pending, lacks_results)


def _source(snapshot: Snapshot, history: History) -> MatchSource:
    if season := season_named(snapshot.whole.id):
        if not (listed := read_season(season.competition, season.first_year, snapshot.options.history)):
            raise InputError(f"The source has no matches of {season.id}.", "Type or paste the results.")
        return ListedMatches(listed)
    if same_season := _same_season(snapshot):
        return ListedMatches(same_season)
    if not (opening := snapshot.whole.opening_day):
        raise InputError(
            "The tournament has no dates to look its matches up by.", "Add 'starts:' to its file."
        )
    return PlayedMatches(history, opening, snapshot.rulebook.rules.knockout_score)


def _same_season(snapshot: Snapshot) -> Sequence[Listed]:
    """The source's list of the season that the user's own file describes, if it has one."""
    tournament = snapshot.whole
    name = next((name for name, known in COMPETITIONS.items() if known.title == tournament.competition), None)
    if tournament.source is not CLUBS or not name or not tournament.opening_day:
        return ()
    listed = read_season(name, season_of(tournament.opening_day), snapshot.options.history) or ()
    has_its_teams = all(tournament.roster.find(match.home) for match in listed if match.stage == "league")
    return listed if has_its_teams else ()


def _played(actual: Actual) -> set[Pairing]:
    return {pairing for index, pairing in actual.pairings.items() if actual.tournament.fixtures[index].result}


def _overdue(actual: Actual) -> dict[int, date]:
    """By fixture, when it was due: before today, or before a match that has a result."""
    return actual.overdue(max([today(), *actual.tournament.match_days]))
