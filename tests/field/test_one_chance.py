"""`pick` and `standings` rank one field, in which every pick still to be made is stood in for."""

from dataclasses import replace
from datetime import date
from random import Random

import pytest
from making import entries_file, rulebook, standings

from poolcast.contest.keys import MatchKey
from poolcast.contest.picks import Entry
from poolcast.contest.rulebook import bundled_rulebooks
from poolcast.field.contestant import Contestant
from poolcast.field.field import Field
from poolcast.field.imagined import imagined_entries
from poolcast.field.standings import Standings
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot
from poolcast.strategy.picker import Picker

RUNS = 1024


def field_on(name, share_played, known, imagined):
    """The known rivals and the user filled in the opening day's form."""
    options = Options(sims=RUNS, tournament=None if name != "classic" else "euro-2024")
    snapshot = Snapshot.open(name, options)
    opening = snapshot.wound_back()
    days = snapshot.days or [opening.day]
    contest = snapshot.on(days[int(share_played * (len(days) - 1))]).contest
    entries = imagined_entries(opening.field, known + 1, seed=known)
    people = [Contestant(Entry(f"P{number}", picks)) for number, picks in enumerate(contest.derive(entries))]
    return Field(contest, people, "P0", known + imagined)


@pytest.mark.parametrize("share_played", [0, 0.55, 0.9])
@pytest.mark.parametrize("name", bundled_rulebooks())
def test_pick_and_standings_give_one_chance(name, share_played):
    rng = Random(f"{name} {share_played}")
    field = field_on(name, share_played, known=rng.randint(0, 3), imagined=rng.randint(1, 3))
    choice = Picker(field).choose("points", {}, with_prospects=True)
    # In another order, people draw other match picks.
    saved = replace(field, known=[*field.known[1:], Contestant(choice.summary.entry)])
    outlook, claimed = Standings(saved).outlook(), choice.prospects
    for shown, estimate in (
        (outlook.win_chance, claimed.win_chance),
        (outlook.expected_prize, claimed.prize),
    ):
        assert shown[-1] == pytest.approx(estimate.mean, abs=4 * estimate.error + 0.005)


@pytest.mark.parametrize("objective", ["points", "win"])
def test_a_tie_break_counts_in_both(cli, objective):
    rules = rulebook(
        "asian-cup-2027",
        "champion: {points: 10}",
        "answer: {id: total_goals}",
        top="tie_breaks: [{closest: total_goals}]",
    )
    rivals = {
        name: ["champion=Japan", f"total_goals={goals}"]
        for name, goals in (("A", 300), ("B", 310), ("C", 20))
    }
    cli("new p --me Sam --rivals 3 --rules", rules)
    cli("import p --yes", entries_file(rivals))
    told = cli(f"pick p --objective {objective} --sims 2000 --save --format json").json
    assert told["picks"][0]["pick"] == "Japan"
    table = {row["contestant"]: row for row in cli("standings p --sims 2000 --format json").json}
    assert told["win_chance"] == pytest.approx(table["Sam"]["win_chance"]) == pytest.approx(1, abs=0.01)


def test_a_lone_entry_meets_the_declared_rivals(cli):
    cli("new p --rules classic --me Sam --rivals 11")
    claimed = cli("pick p --sims 2000 --save --format json").json["win_chance"]
    shown = cli("standings p --sims 2000 --format json")
    assert 1 / 12 < shown.json[0]["win_chance"] == pytest.approx(claimed) and claimed < 0.6
    assert "11 imagined rivals" in shown.err


@pytest.mark.parametrize("day", [date(2024, 1, 24), date(2024, 1, 26)], ids=["pairings unknown", "known"])
def test_a_bracket_still_to_be_picked_outweighs_a_small_lead(day):
    table = standings("two-phases", {"Ana": ["group:A:1=Qatar"], "Bo": ["group:A:1=China"]}, as_of=day)
    outlook = table.outlook()
    assert table.points.tolist() == [25, 0]
    assert 0.5 < outlook.win_chance[0] < 0.7
    assert 150 < outlook.expected_points[1] < 400


@pytest.mark.parametrize(
    "question",
    [
        "scores: {stages: group, quota: {min: 2, max: 8}, lines: {exact: 2}}",
        "outcomes: {stages: group, lines: {outcome and alone: 5, outcome: 1}}",
        "scores: {stages: group, lines: {exact: 4, outcome: 2}}",
    ],
)
def test_saving_later_picks_early_changes_nothing(question):
    rules = rulebook("asian-cup-2027", question, top="deadline: match")
    field = Snapshot.open(str(rules), Options(sims=RUNS, rivals=5)).field
    advised = Picker(field).choose("points", {}).summary.entry.picks
    first_round = {key: pick for key, pick in advised.items() if field.contest.form_field(key).round == "MD1"}
    rivals = [Contestant(Entry(name, first_round)) for name in "ABCDE"]
    early, late = (
        Standings(replace(field, known=[Contestant(Entry("You", picks)), *rivals])).outlook().win_chance[0]
        for picks in (advised, first_round)
    )
    assert 1 / 6 < early < 0.6
    assert early == pytest.approx(late, abs=0.06)


def test_picks_still_to_come_earn_what_such_picks_earn_when_they_are_made():
    """Match picks drawn as arrays are held to whole entries, which the one scorer settles."""
    rules = rulebook(
        "euro-2024", "scores: {stages: group, lines: {exact: 4, outcome: 2}}", "jokers: {factor: 3}"
    )
    field = Snapshot.open(str(rules), Options(sims=RUNS)).wound_back().field
    made = [picks for seed in range(20) for picks in imagined_entries(field, 10, seed)]
    assert all(any(isinstance(key, MatchKey) for key in picks) for picks in made)

    def expected(entries):
        known = [Contestant(Entry(str(number), picks)) for number, picks in enumerate(entries)]
        return Standings(replace(field, known=known)).outlook().expected_points.mean()

    assert expected([{}] * 20) == pytest.approx(expected(made), rel=0.04)


def test_knockouts_between_unknown_teams_are_stood_in_for_and_the_user_picks_them_better():
    entries = {"You": ["champion=Spain"], "Ana": ["champion=Spain"]}
    rules = rulebook("euro-2024", "advancers: {points: 1}", "champion: {points: 0}")
    mine, hers = standings(rules, entries, as_of=date(2024, 6, 14)).outlook().expected_points
    assert 15 / 2 < hers < mine < 15 * 0.75


def test_a_pick_on_a_return_match_gives_imagined_rivals_no_head_start(cli):
    cli("new p --rules kicktipp --tournament bundesliga-2024-25 --me Sam --rivals 3")
    cli("next p --as-of 2025-05-17 --sims 256 --save")
    assert cli("standings p --as-of 2025-05-17 --sims 256 --format json").json[0]["win_chance"] > 0.1
