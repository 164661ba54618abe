from datetime import date

import pytest

from poolcast.contest.keys import JokerKey, ScoreKey
from poolcast.contest.picks import Entry
from poolcast.field.expectations import Expectations
from poolcast.field.line_up import LineUp
from poolcast.field.scored_entries import POINTS, Measure
from poolcast.field.simulated_pools import SimulatedPools
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot


@pytest.mark.parametrize("rules", ["classic", "quota", "jokers", "close-counts"])
def test_swapping_the_users_entry_gives_the_scores_of_a_fresh_line_up(rules):
    options = Options(sims=256, rivals=4, tournament="copa-america-2024", as_of=date(2024, 6, 20))
    expectations = Expectations(Snapshot.open(rules, options).field.with_me())
    pools = SimulatedPools(expectations)
    mine = Entry("You", expectations.completed({}))
    scores = [key for key in mine.picks if isinstance(key, ScoreKey)]
    jokered = {*mine.picks.get(JokerKey("MD1"), ()), scores[0].match}
    changed = mine.picks | {key: mine.picks[key][::-1] for key in scores if key.match in jokered}
    other, batch = Entry("You", changed), next(pools.batches())
    before, fresh = (LineUp(expectations, pools.pools, entry) for entry in (mine, other))
    for measure in (POINTS, *map(Measure, expectations.contest.tie_breakers)):
        assert before.with_mine(other).scores(batch, measure) == pytest.approx(fresh.scores(batch, measure))
    assert (before.scores(batch) != fresh.scores(batch)).any()
