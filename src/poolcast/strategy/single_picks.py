"""Picks that can be weighed one blank at a time, or under a question's linear limits."""

from collections.abc import Sequence

from poolcast.contest.appraiser import Appraiser
from poolcast.contest.contest import AnyQuestion
from poolcast.contest.picks import Blank, Entry, Key, Pick, Picks
from poolcast.strategy.programme import Programme, total

Seats = dict[tuple[str, int], int]


def ranked_items(
    appraiser: Appraiser, blank: Blank, around: Picks | None = None, seats: Seats | None = None
) -> list[tuple[float, Pick]]:
    """A blank's candidates with their worth, best first. `around` holds the picks that it may read."""
    readers = appraiser.contest.readers(blank.key)
    candidates = dict.fromkeys(item for own in readers for item in own.candidates(blank, appraiser.spread))
    entry = Entry("", dict(around or {}), seats or {})
    weighed = []
    for item in candidates:
        entry.picks[blank.key] = blank.holding(item)
        weighed.append((appraiser.worth(entry, (blank.key,)), item))
    return sorted(weighed, key=lambda pair: -round(pair[0], 9))


def best_pick(appraiser: Appraiser, blank: Blank, pinned: Pick, around: Picks | None = None) -> Pick:
    """None where there is nothing to choose from."""
    items = dict.fromkeys(
        [*blank.items(pinned), *(item for _, item in ranked_items(appraiser, blank, around))]
    )
    return (tuple(items)[: blank.count] or None) if blank.count else next(iter(items), None)


def best_within_limits(
    appraiser: Appraiser, question: AnyQuestion, blanks: Sequence[Blank], pins: Picks
) -> Picks:
    programme = Programme()
    held: dict[tuple[Key, Pick], dict[int, float]] = {}
    for blank in blanks:
        own = {(blank.key, item): programme.choice(worth) for worth, item in ranked_items(appraiser, blank)}
        programme.exactly(total(own.values()), blank.count or 1)
        for item in blank.items(pins.get(blank.key)):
            programme.exactly(own.get((blank.key, item), {}), 1)
        held |= own
    for limit in question.limits():
        weights = {next(iter(held[pair])): weight for pair, weight in limit.weights.items() if pair in held}
        programme.at_most(weights, limit.most)
    programme.solve()
    chosen = [pair for pair, variable in held.items() if programme.holds(variable)]
    items = {blank: tuple(item for key, item in chosen if key == blank.key) for blank in blanks}
    return {blank.key: own if blank.count else own[0] for blank, own in items.items()}
