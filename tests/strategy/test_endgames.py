from datetime import date
from itertools import product

import pytest
from endgames import searched
from making import entries_file, rulebook

from poolcast.contest.picks import Entry
from poolcast.field.banked import Banked, Reading
from poolcast.field.contestant import Contestant
from poolcast.field.field import Field
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot
from poolcast.strategy.picker import Picker
from poolcast.views.today import Today

SCORES, WEEKLY = (
    "scores: {lines: {exact: 4, margin and not draw: 3, outcome: 2}}",
    "deadline: match\nknockout_score: 120",
)
FINAL = date(2024, 7, 14)


@pytest.mark.parametrize("seed", [0, 2, 105])
def test_the_search_finds_what_brute_force_finds_and_claims_its_true_chance(seed, tmp_path):
    _, found, best, claimed = searched(seed, tmp_path, 16384)
    assert found >= 0.95 * best
    assert claimed == pytest.approx(found, abs=0.02)


def on_the_morning_of_the_final(lead, rivals_pick):
    contest = Snapshot.open(
        str(rulebook("euro-2024", SCORES, top=WEEKLY)), Options(as_of=FINAL, sims=32768)
    ).contest
    (key,) = (asked.key for asked in contest.form({}) if asked.is_open)
    people = [
        Contestant(Entry("You", {}), banked=Banked(50 + lead, Reading(FINAL))),
        Contestant(
            Entry(
                "Ana",
                {
                    key: rivals_pick(
                        Picker(Field(contest, [], "You")).choose("points", {}).summary.entry.picks[key]
                    )
                },
            ),
            banked=Banked(50, Reading(FINAL)),
        ),
    ]
    return Today.advised(Picker(Field(contest, people, "You")), "win", {}), people[1].entry.picks[key]


def test_from_behind_it_goes_against_the_leader():
    today, hers = on_the_morning_of_the_final(-2, lambda best: best)
    (due,) = today.due
    assert (due.line.item[0] > due.line.item[1]) != (hers[0] > hers[1])
    assert today.reasons()[0].startswith("You are 2 behind Ana, so a risk is worth taking")
    (advised, why), *others = today.alternatives(due)
    assert advised.win_chance == today.win_chance > 0.2 and "set you apart" in why
    assert min(other.win_chance for other, _ in others) == pytest.approx(0, abs=1e-6)


def test_from_in_front_it_covers_the_rival():
    today, _ = on_the_morning_of_the_final(1, lambda best: best[::-1])
    assert today.win_chance == 1
    assert "cover" in today.reasons()[0]


def test_next_gives_one_round_in_order_and_saves_only_that(cli):
    cli(
        "new p --me Sam --rules",
        rulebook("asian-cup-2027", SCORES, "jokers: {}", "champion: {points: 5}", top=WEEKLY),
    )
    rows = cli("next p --sims 1000 --format csv --save").rows
    assert list(rows[0]) == ["question", "pick", "closes"]
    assert sorted({row["question"].split(":")[0] for row in rows}) == ["champion", "joker", "score"]
    matches = [row for row in rows if row["question"].startswith("score")]
    assert len(matches) == 12 and [row["closes"] for row in matches] == sorted(
        row["closes"] for row in matches
    )
    assert len(Snapshot.open("p", Options()).written["Sam"]) == len(rows)


def test_today_tells_the_last_round_and_the_place():
    entries = entries_file({"You": ["score:Germany v Scotland=2-0"], "Ana": ["score:Germany v Scotland=5-1"]})
    options = Options(as_of=date(2024, 6, 19), entries=(entries,), sims=1000)
    snapshot = Snapshot.open(str(rulebook("euro-2024", SCORES, "jokers: {}", top=WEEKLY)), options)
    today = Today.advised(Picker(snapshot.field), "points", {})
    assert (today.title, today.last_round.title, today.last_round.points) == ("Matchday 2", "Matchday 1", 2)
    assert any(sentence.startswith("2nd of 2, with 2 points.") for sentence in today.sentences())
    copied = today.text_to_copy().splitlines()
    assert len(copied) == 12 and sum("(joker)" in line for line in copied) == 1


def test_six_behind_with_three_matches_left_no_other_outcomes_do_better():
    day = date(2024, 7, 9)
    contest = Snapshot.open(
        str(rulebook("euro-2024", SCORES, top=WEEKLY)), Options(as_of=day, sims=32768)
    ).contest
    keys = [asked.key for asked in contest.form({}) if asked.is_open]
    for_points = Picker(Field(contest, [], "You")).choose("points", {}).summary.entry.picks
    people = [
        Contestant(Entry("You", {}), banked=Banked(60, Reading(day))),
        Contestant(Entry("Ana", {key: for_points[key] for key in keys}), banked=Banked(66, Reading(day))),
        Contestant(Entry("Bo", {}), banked=Banked(59, Reading(day))),
    ]
    picker = Picker(Field(contest, people, "You"))
    advice = picker.choose("win", {})
    # Beside the leader's own picks, the final alone cannot make up six points.
    assert advice.baseline.win_chance.mean == 0
    pinned = [
        picker.prospects(picker.entry(dict(zip(keys, scores, strict=True)))).win_chance.mean
        for scores in product([(1, 0), (1, 1), (0, 1)], repeat=2)
    ]
    assert advice.prospects.win_chance.mean >= 0.97 * max(pinned) > 0.03


def test_alternatives_under_a_joker_show_their_own_points_and_cost_double():
    rules = rulebook("euro-2024", SCORES, "jokers: {}", top=WEEKLY)
    picker = Snapshot.open(str(rules), Options(as_of=date(2024, 7, 9), sims=256, rivals=2)).picker
    today = Today.advised(picker, "points", {})
    (due,) = (due for due in today.due if due.has_joker)
    (advised, _), *others = today.alternatives(due)
    for other, why in others:
        assert 0 < other.expected < advised.expected
        assert f"the whole entry {2 * (advised.expected - other.expected):.2f} points" in why
    assert len(others) == 2
