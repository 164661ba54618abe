"""Which questions will decide a pool."""

from dataclasses import replace

import numpy as np

from poolcast.field.expectations import Expectations
from poolcast.field.field import Field
from poolcast.field.scored_entries import Measure
from poolcast.field.simulated_pools import SimulatedPools

_PEOPLE = 25


def deciders(field: Field) -> list[tuple[str, float]]:
    """Each question's share of the variance in how imagined people finish against each other."""
    pools = SimulatedPools(Expectations(replace(field, known=(), declared_rivals=_PEOPLE)))
    line_up, batch = pools.line_up(None), next(pools.batches())
    questions = field.contest.paying
    by_question = [line_up.scores(batch, Measure(question=question)) for question in questions]
    gaps = [points - points.mean(axis=0) for points in by_question]
    total = np.sum(gaps, axis=0)
    variance = max(float((total * total).mean()), 1e-12)
    return [
        (question.describe()[0], float((gap * total).mean()) / variance)
        for question, gap in zip(questions, gaps, strict=True)
    ]
