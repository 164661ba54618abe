"""Answers that nothing forecasts. They are outside the expected score, but can still decide who wins."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from poolcast.contest.picks import Entry, Pick
from poolcast.contest.questions.answers import Answers
from poolcast.contest.scorer import Points
from poolcast.field.batch import Batch
from poolcast.field.field import Field

_ANSWERING = 3
_FEWEST_CANDIDATES = 4


def unforecast_points(field: Field, entries: Sequence[Entry], batch: Batch) -> Points | None:
    """[contestant, world], if every option is as likely as any other. None where there is no such question."""
    questions = [each for each in field.contest.answers if each.terms.points and not each.can_be_forecast]
    points = (_paid(field, entries, question, batch, number) for number, question in enumerate(questions))
    return reduce(np.add, points) if questions else None


def _candidates(question: Answers, picked: Sequence[Pick]) -> list[Pick]:
    """Without options: what was picked, and None for answers that nobody has."""
    if question.options:
        return list(question.options)
    distinct: list[Pick] = []
    for item in dict.fromkeys(picked):
        if not any(question.matches(item, other) for other in distinct):
            distinct.append(item)
    return [*distinct, *[None] * max(_FEWEST_CANDIDATES - len(distinct), 1)]


def _paid(field: Field, entries: Sequence[Entry], question: Answers, batch: Batch, number: int) -> Points:
    form_field = field.contest.form_field(question.key)
    assert form_field
    held = [form_field.items(entry.picks.get(question.key)) for entry in entries]
    # The user's pick comes last, so that changing it leaves the worlds as they are for the others.
    in_order = sorted(range(len(held)), key=lambda person: person == field.me)
    candidates = _candidates(question, [item for person in in_order for item in held[person]])
    is_right_by_items = {
        items: [
            answer is not None and any(question.matches(item, answer) for item in items)
            for answer in candidates
        ]
        for items in set(held)
    }
    rng = batch.rng(_ANSWERING, number)
    answers = rng.integers(len(candidates), size=len(batch.worlds))
    right = np.array([is_right_by_items[items] for items in held])[:, answers]
    unseen = [
        not items and (form_field.is_open or person.hides_picks) and question.key not in person.void
        for items, person in zip(held, field.contestants, strict=True)
    ]
    if any(unseen):
        guesses = rng.integers(len(candidates), size=(field.size, batch.draws), dtype=np.int16)
        right[unseen] = guesses[unseen][:, batch.draw_of_world] == answers
    return np.asarray(right * np.float32(question.terms.points))
