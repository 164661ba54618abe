"""Picks that can be weighed one field at a time, or under linear limits."""

from collections.abc import Sequence

from poolcast.contest.expected_points import ExpectedPoints
from poolcast.contest.keys import Key
from poolcast.contest.picks import Entry, FormField, Limit, Pick, Picks, Seats
from poolcast.optimiser.programme import Programme, Sum, total

Holding = dict[tuple[Key, Pick], Sum]
"""For a key and an item, the variables that put it in the entry."""


def ranked_items(
    expectation: ExpectedPoints,
    form_field: FormField,
    around: Picks | None = None,
    seats: Seats | None = None,
) -> list[tuple[float, Pick]]:
    """A field's candidates with their worth, best first. `around` holds the picks that it may read."""
    readers = expectation.contest.readers(form_field.key)
    candidates = dict.fromkeys(
        item for reader in readers for item in reader.candidates(form_field, expectation.distribution)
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
    """None where there is nothing to choose from, or nothing worth choosing."""
    weighed = ranked_items(expectation, form_field, around)
    ranked = (item for worth, item in weighed if worth >= 0 or not form_field.is_optional)
    items = tuple(dict.fromkeys([*form_field.items(pinned), *ranked]))
    if not items:
        return None
    return items[: form_field.count] if form_field.count else items[0]


def add_limits(programme: Programme, limits: Sequence[Limit], holding: Holding, made: Picks) -> None:
    """The picks that are `made` have used up their part of each limit."""
    for limit in limits:
        weights = {
            variable: weight for pair, weight in limit.weights.items() for variable in holding.get(pair, ())
        }
        used = sum(weight for (key, item), weight in limit.weights.items() if made.get(key) == item)
        if weights:
            programme.at_most(weights, max(limit.most - used, 0))


def best_within_limits(
    expectation: ExpectedPoints, form_fields: Sequence[FormField], limits: Sequence[Limit], fixed: Picks
) -> Picks:
    """`fixed` holds pins for these fields, and other picks that count towards the limits."""
    programme = Programme()
    held: Holding = {}
    for form_field in form_fields:
        key = form_field.key
        choices = {item: programme.choice(worth) for worth, item in ranked_items(expectation, form_field)}
        programme.exactly(total(choices.values()), form_field.count or 1)
        for item in form_field.items(fixed.get(key)):
            programme.exactly(choices.get(item, {}), 1)
        held |= {(key, item): choice for item, choice in choices.items()}
    others = {key: pick for key, pick in fixed.items() if key not in {field.key for field in form_fields}}
    add_limits(programme, limits, held, others)
    programme.solve()
    chosen = [pair for pair, variable in held.items() if programme.holds(variable)]
    picks: Picks = {}
    for form_field in form_fields:
        items = tuple(item for key, item in chosen if key == form_field.key)
        picks[form_field.key] = items if form_field.count else items[0]
    return picks
