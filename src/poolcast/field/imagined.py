"""Imagined people with whole entries, as for a demonstration."""

import numpy as np

from poolcast.contest.picks import Picks
from poolcast.field.drawn_entries import EntryDrawer
from poolcast.field.drawn_pools import favourites, title_logits
from poolcast.field.field import Field
from poolcast.field.habits import SKILLS
from poolcast.field.people import CommonKnowledge, PoolPeople


def imagined_entries(field: Field, count: int, seed: int = 0) -> list[Picks]:
    """One pool's picks for every field that is on the form today."""
    contest = field.contest
    rng = np.random.default_rng(seed)
    common = CommonKnowledge(contest, field.habits)
    view = rng.normal(0, common.view_spread, len(contest.tournament.teams))
    by_pool = field.habits.skills_by_pool()
    skill_levels = rng.choice(len(SKILLS), count, p=by_pool[rng.integers(len(by_pool))])
    people = PoolPeople(common, view, skill_levels, rng)
    (favourite,) = favourites(field, common, 1, rng)
    nothing: list[Picks] = [{} for _ in range(count)]
    entries = EntryDrawer(common).draw(
        people, nothing, contest.form({}), title_logits(field, common, favourite, view)
    )
    return [{key: pick for key, pick in picks.items() if contest.form_field(key)} for picks in entries]
