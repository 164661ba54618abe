"""Picks that can be weighed one blank at a time, or under a question's linear limits."""

from collections.abc import Sequence

from poolcast.contest.contest import AnyQuestion
from poolcast.contest.expected_points import ExpectedPoints
from poolcast.contest.picks import Entry, FormField, Key, Pick, Picks
from poolcast.optimiser.programme import Programme, total

Seats = dict[tuple[str, int], int]


def ranked_items(
    expectation: ExpectedPoints,
    form_field: FormField,
    around: Picks | None = None,
    seats: Seats | None = None,
) -> list[tuple[float, Pick]]:
    """A blank's candidates with their worth, best first. `around` holds the picks that it may read."""
    readers = expectation.contest.readers(form_field.key)
    candidates = dict.fromkeys(
        item for own in readers for item in own.candidates(form_field, expectation.spread)
    )
    entry = Entry("", dict(around or {}), seats or {})
    weighed = []
    for item in candidates:
        entry.picks[form_field.key] = form_field.holding(item)
        weighed.append((expectation.worth(entry, (form_field.key,)), item))
    return sorted(weighed, key=lambda pair: -round(pair[0], 9))


def best_pick(
    expectation: ExpectedPoints, form_field: FormField, pinned: Pick, around: Picks | None = None
) -> Pick:
    """None where there is nothing to choose from."""
    items = dict.fromkeys(
        [*form_field.items(pinned), *(item for _, item in ranked_items(expectation, form_field, around))]
    )
    return (tuple(items)[: form_field.count] or None) if form_field.count else next(iter(items), None)


def best_within_limits(
    expectation: ExpectedPoints, question: AnyQuestion, form_fields: Sequence[FormField], pins: Picks
) -> Picks:
    programme = Programme()
    held: dict[tuple[Key, Pick], dict[int, float]] = {}
    for form_field in form_fields:
        own = {
            (form_field.key, item): programme.choice(worth)
            for worth, item in ranked_items(expectation, form_field)
        }
        programme.exactly(total(own.values()), form_field.count or 1)
        for item in form_field.items(pins.get(form_field.key)):
            programme.exactly(own.get((form_field.key, item), {}), 1)
        held |= own
    for limit in question.limits():
        weights = {next(iter(held[pair])): weight for pair, weight in limit.weights.items() if pair in held}
        programme.at_most(weights, limit.most)
    programme.solve()
    chosen = [pair for pair, variable in held.items() if programme.holds(variable)]
    items = {
        form_field: tuple(item for key, item in chosen if key == form_field.key) for form_field in form_fields
    }
    return {form_field.key: own if form_field.count else own[0] for form_field, own in items.items()}
