import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from poolcast.field.ranking import paid_out, round_wins, shares


@given(arrays(np.float32, (3, 6, 5), elements=st.sampled_from([0, 1, 2])), st.integers(1, 7))
def test_shares_agree_with_sorting_each_world(keys, places):
    prizes = [50, 30, 10, 5, 3, 1, 1][:places]
    found = shares(keys[0].copy(), prizes, lambda worlds: keys[1:, :, worlds])
    for world in range(5):
        people = [tuple(keys[:, person, world]) for person in range(6)]
        for person, mine in enumerate(people):
            ahead, level = sum(other > mine for other in people), people.count(mine)
            assert found.prize[person, world] == pytest.approx(sum(prizes[ahead : ahead + level]) / level)
            assert found.first_place[person, world] == pytest.approx(0 if ahead else 1 / level)


@given(
    st.lists(st.integers(1, 4), min_size=1, max_size=9),
    st.lists(st.integers(0, 10**5), min_size=1, max_size=4),
)
def test_payouts_never_exceed_the_pot_and_leave_only_cents(ranks, cents):
    names = list(map(str, range(len(ranks))))
    paid = paid_out(names, np.array(ranks), np.ones(len(ranks), bool), [each / 100 for each in cents])
    left = sum(cents[: len(ranks)]) - sum(round(100 * amount) for _, amount in paid)
    assert 0 <= left < len(ranks)


def test_a_prize_passes_by_someone_who_may_not_take_it():
    paid = paid_out("ABC", np.array([1, 2, 3]), np.array([False, True, True]), [30, 10])
    assert paid == [("B", 30), ("C", 10)]


def test_a_round_is_shared_by_those_level_on_top_and_a_blank_one_by_nobody():
    rounds = np.array([[[4], [4], [1]], [[0], [2], [1]], [[0], [0], [0]]], np.float32)
    assert round_wins(list(rounds))[:, 0].tolist() == [0.5, 1.5, 0]
