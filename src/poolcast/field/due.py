"""What is due next, and who has yet to pick it."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta

from poolcast.contest.contest import Contest
from poolcast.contest.keys import JokerKey, Key, OutcomeKey
from poolcast.contest.notation import Line
from poolcast.contest.picks import FormField, Picks
from poolcast.field.contestant import Contestant
from poolcast.formats.structure import STAGE_CODES

_NEVER = datetime.max.replace(tzinfo=UTC)
_GRACE = timedelta(days=3)


def closing_time(form_field: FormField) -> datetime:
    return form_field.closes.late_from or _NEVER


def due_fields(contest: Contest, picks: Picks) -> list[FormField]:
    """The open fields of the round that closes next, and whatever else closes by the time that it does.

    They come in the order in which they close.
    """
    still_open = sorted((field for field in contest.form(picks) if field.is_open), key=closing_time)
    of_rounds = _of_the_earliest_stage(contest, [field for field in still_open if field.round])
    if not of_rounds:
        return [field for field in still_open if closing_time(field) == closing_time(still_open[0])]
    next_round = [field for field in of_rounds if field.round == of_rounds[0].round]
    # A match that was put off until after the next round has begun is picked then.
    following = min((closing_time(field) for field in of_rounds if field not in next_round), default=_NEVER)
    next_round = [field for field in next_round if (closing_time(field) - _GRACE) <= following]
    end = closing_time(next_round[-1])
    due = [
        field
        for field in still_open
        if field in next_round or (closing_time(field) <= end and (end < _NEVER or not field.round))
    ]
    return sorted(due, key=lambda field: isinstance(field.key, JokerKey))


def _of_the_earliest_stage(contest: Contest, form_fields: list[FormField]) -> list[FormField]:
    """A final may have its date before any earlier round has one. Predicted pairings wait for no round."""
    tournament = contest.tournament
    stages = list(tournament.by_stage)
    position = {fixture.round: stages.index(fixture.stage) for fixture in tournament.fixtures}
    position |= {STAGE_CODES[stage]: stages.index(stage) for stage in tournament.rounds}
    earliest = min((position.get(field.round, 0) for field in form_fields), default=0)
    return [
        field
        for field in form_fields
        if position.get(field.round, 0) == earliest or contest.is_predicted(field.key)
    ]


def due_keys(contest: Contest, picks: Picks) -> set[Key]:
    return {form_field.key for form_field in due_fields(contest, picks)}


def due_first(contest: Contest, picks: Picks, lines: Iterable[Line]) -> list[Line]:
    """Then the other open rows, and the closed ones. While any is open, picks that were never made are left out."""
    due = due_keys(contest, picks)
    kept = (line for line in lines if line.form_field.is_open or line.item is not None or not due)
    return sorted(kept, key=lambda line: (line.form_field.key not in due, not line.form_field.is_open))


def not_yet_picked(contest: Contest, contestants: Sequence[Contestant]) -> dict[str, list[FormField]]:
    """By name, the due fields that are empty, or to be picked again. Those who show only points are left out."""
    due = due_fields(contest, {})
    lacking = {
        person.name: _lacking(person, due, contest) for person in contestants if not person.hides_picks
    }
    return {name: form_fields for name, form_fields in lacking.items() if form_fields}


def _lacking(person: Contestant, due: list[FormField], contest: Contest) -> list[FormField]:
    picks, game = person.entry.picks, contest.game
    if game and game.fate(picks).is_out:
        due = due_fields(contest, picks)
    again = game.to_pick_again(picks) if game else {}
    return [field for field in due if field.key in again or not _has_answered(person, field)]


def _has_answered(person: Contestant, form_field: FormField) -> bool:
    key = form_field.key
    if key in person.entry.picks or key in person.void:
        return True
    return isinstance(key, OutcomeKey) and key.score in person.entry.picks
