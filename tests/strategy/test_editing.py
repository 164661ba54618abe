import random

import pytest

from poolcast.actions.draft import Draft
from poolcast.contest.keys import MatchKey
from poolcast.contest.rulebook import bundled_rulebooks
from poolcast.files.errors import InputError
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot


def opened(name):
    return Draft.opened(Snapshot.open(name, Options(sims=512)).wound_back())


def open_lines(draft):
    return [line for line, _ in draft.summary.rows if line.form_field.is_open and line.form_field.options]


@pytest.mark.parametrize("name", sorted(set(bundled_rulebooks()) - {"brier", "log-loss", "sweepstake"}))
def test_any_change_is_made_and_leaves_the_entry_legal(name):
    draft, rng = opened(name), random.Random(name)
    for _ in range(25):
        line = rng.choice(open_lines(draft))
        item = rng.choice(line.form_field.options[:40])
        try:
            draft = draft.changed(line, item)
        except InputError as error:
            assert name == "budget", error
            continue
        assert item in line.form_field.items(draft.picks[line.form_field.key]), (
            line.question,
            line.text_of(item),
        )
        assert not draft.picker.contest.breaches([draft.summary.entry])[0]


@pytest.mark.parametrize("name", ["classic", "essex-2022", "jokers", "confidence", "poule"])
def test_an_empty_form_can_be_filled_in_by_hand(name):
    draft = opened(name).cleared()
    assert not draft.picks
    for _ in range(200):
        if not (line := next((other for other in open_lines(draft) if other.item is None), None)):
            break
        taken = {
            other.item
            for other in open_lines(draft)
            if other.form_field.section == line.form_field.section
            and not isinstance(other.form_field.key, MatchKey)
        }
        draft = draft.changed(line, next(item for item in line.form_field.options if item not in taken))
    assert line is None
    assert not draft.picker.contest.breaches([draft.summary.entry])[0]


def test_a_pin_outlasts_optimising_but_not_a_change_of_that_pick():
    draft = opened("essex-2022")

    def champion(held):
        return next(line for line in open_lines(held) if line.question == "champion")

    draft = draft.changed(champion(draft), draft.typed(champion(draft), "japon"))
    draft = draft.with_pin_toggled(champion(draft)).optimised("points")
    assert champion(draft).pick == "Japan"
    assert not draft.changed(champion(draft), 0).pins
