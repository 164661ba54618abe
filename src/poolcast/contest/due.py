"""Which of the open picks are due now: in a season, the next round's and not the whole year's."""

from collections.abc import Sequence
from datetime import UTC, datetime
from statistics import median_low

from poolcast.contest.picks import FormField

_NEVER = datetime.max.replace(tzinfo=UTC)


def _closing_time(form_field: FormField) -> datetime:
    return form_field.closes.late_from or _NEVER


def due_fields(form: Sequence[FormField]) -> list[FormField]:
    """The open fields of the next round, all that close before it, and those about the whole tournament.

    A round that is mostly over is not the next one: a postponed match joins the round in which it is played.
    """
    still_open = [form_field for form_field in form if form_field.is_open]
    by_round: dict[str, list[FormField]] = {}
    for form_field in form:
        if form_field.round:
            by_round.setdefault(form_field.round, []).append(form_field)
    closing_times = {
        name: median_low(_closing_time(form_field) for form_field in fields if form_field.is_open)
        for name, fields in by_round.items()
        if 2 * sum(form_field.is_open for form_field in fields) >= len(fields)
    }
    if not closing_times:
        return still_open
    next_round = min(closing_times, key=closing_times.__getitem__)
    horizon = closing_times[next_round]
    return [
        form_field
        for form_field in still_open
        if form_field.round in ("", next_round) or _closing_time(form_field) <= horizon < _NEVER
    ]
