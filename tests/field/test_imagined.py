from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from scipy.special import softmax

from poolcast.contest.keys import CHAMPION
from poolcast.contest.picks import Entry
from poolcast.contest.rulebook import bundled_rulebooks
from poolcast.field.fit_habits import fit_habits
from poolcast.field.habits import fitted_habits
from poolcast.field.imagined import imagined_entries
from poolcast.field.real_pool import RealPool
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot


def opening_field(name, **options):
    return Snapshot.open(name, Options(sims=1024, **options)).wound_back().field


@pytest.mark.parametrize("name", sorted(set(bundled_rulebooks()) - {"last-man-standing", "sweepstake"}))
def test_imagined_people_are_whole_legal_and_varied(name):
    field = opening_field(name)
    entries, contest = imagined_entries(field, 20), field.contest
    assert not any(contest.breaches([Entry("", picks) for picks in entries]))
    for picks in entries:
        assert all(asked.key in picks for asked in contest.form(picks) if asked.is_open and asked.options)
    assert len(set(map(str, entries))) > 15


def share_for_spain(**options):
    field = opening_field("essex-2022", **options)
    champions = Counter(picks[CHAMPION] for picks in imagined_entries(field, 400))
    return champions[field.contest.tournament.number_of["Spain"]] / 400


def test_a_pool_herds_on_its_local_team_by_a_share_that_can_be_set():
    assert share_for_spain(local_team="Spain") > 2 * share_for_spain(local_team="Brazil")
    assert share_for_spain(local_team="Spain", local_share=0.8) == pytest.approx(0.8, abs=0.06)


def test_habits_are_recovered_from_the_people_that_they_made():
    made = replace(fitted_habits(), pool_effect=0)
    field = replace(opening_field("bolao-2022"), habits=made)
    fitted = fit_habits([RealPool.of(field.contest, imagined_entries(field, 100))])
    before, after = (
        softmax(each.score_logits(np.array([0, 0.2, 0.5])), axis=-1).mean(axis=0) for each in (made, fitted)
    )
    assert after == pytest.approx(before, abs=0.05)
    assert fitted.skill_on_leads == pytest.approx(made.skill_on_leads, rel=0.3)
    assert fitted.skill_on_scorelines == pytest.approx(made.skill_on_scorelines, rel=0.3)
