from itertools import combinations, permutations, product

import pytest
from making import BEST_THIRD, CUP, FOUR_TEAMS, LEAGUE, SIX_TEAMS, TWO_LEGS, rulebook, write

from poolcast.contest.keys import CHAMPION, PlaceKey, ScoreKey
from poolcast.contest.picks import Entry
from poolcast.contest.rulebook import bundled_rulebooks
from poolcast.field.scored_entries import ScoredEntries
from poolcast.optimiser.best_entry import best_entry
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot
from poolcast.strategy.picker import Picker

LADDER = "lines: {exact: 4, margin and not draw: 3, outcome: 2}"
FINAL, SEMIS, TITLE = (
    "reach: {stage: final, each: 2}",
    "reach: {stage: semi_final, each: 1}",
    "champion: {points: 3}",
)
FOLLOWING = "reach: {stage: semi_final, each: 1, follows: group_order}"
PRICES = "prices: {Spain: 5, Japan: 3, Ghana: 1, Brazil: 5, Norway: 2, Mexico: 3}"
TIERS = "tiers: [{pick: 1, teams: [Spain, Brazil]}, {pick: 2, teams: [Japan, Ghana, Norway, Mexico]}]"
SEVEN_TEAMS = "starts: 2027-03-01\ngroups: {A: [Spain, Japan, Ghana, Norway, Mexico, Italy, Egypt]}\n"
ONE_TIE = "matches: Spain v Japan"
CONTESTS = {
    "best line": (FOUR_TEAMS, "", f"scores: {{stages: group, {LADDER}}}"),
    "lines add up": (FOUR_TEAMS, "", "scores: {stages: group, pay: sum, lines: {outcome: 1, each_side: 2}}"),
    "shoot-out goals": (CUP, "knockout_score: shoot_out", f"scores: {{{LADDER}}}"),
    "prices": (
        FOUR_TEAMS,
        "",
        "outcomes: {stages: group, lines: {outcome: 1}, prices: {Japan v Mexico: [1, 9, 2]}}",
    ),
    "crowd": (FOUR_TEAMS, "", "outcomes: {stages: group, lines: {outcome: 1, outcome and share <= 30%: 3}}"),
    "jokers": (FOUR_TEAMS, "", f"scores: {{stages: group, {LADDER}}}", "jokers: {per: tournament}"),
    "advancers": (CUP, "", "advancers: {points: 2}", TITLE),
    "order and what follows": (SIX_TEAMS, "", "group_order: {all_correct: 2}", FOLLOWING, FINAL, TITLE),
    "members": (SIX_TEAMS, "", "group_order: {each: [4, 3, 1], member: 2}"),
    "free rounds": (SIX_TEAMS, "bracket: free", SEMIS, FINAL, TITLE),
    "podium": (SIX_TEAMS, "", "podium: {champion: 3, runner_up: 9, third: 2, member: 1}"),
    "legal bracket": (
        SIX_TEAMS,
        "bracket: legal",
        "group_order: {each: 0.2}",
        "reach: {stage: final, each: 2, right_slot: 3}",
        TITLE,
    ),
    "best third": (BEST_THIRD, "bracket: legal", "group_order: {each: 0.1, third_advances: 4}", FINAL, TITLE),
    "own tables": (
        FOUR_TEAMS,
        "tables: own_scores",
        f"scores: {{stages: group, {LADDER}}}",
        "group_order: {each: [0, 9]}",
    ),
    "pairings": (
        FOUR_TEAMS,
        "bracket: legal\nknockout_score: 90",
        f"scores: {{stages: final, pairing: predicted, {LADDER}}}",
        TITLE,
    ),
    "slots": (
        CUP,
        "bracket: legal\nknockout_score: 120",
        "outcomes: {pairing: slots, lines: {outcome: 2}}",
        TITLE,
    ),
    "ranks": (SIX_TEAMS, "", "holdings: {count: 3, ranked: true, matches: group, win: 3, reach: {final: 2}}"),
    "tiers and budget": (
        SIX_TEAMS,
        "knockout_score: 90",
        f"holdings: {{{TIERS}, {PRICES}, budget: 9, win: 3, goal: 1}}",
    ),
    "negative points": (
        LEAGUE,
        "",
        "outcomes: {matches: MD1, lines: {outcome: 1, not outcome and not draw: -9}}",
    ),
    "named scores": (
        LEAGUE,
        "",
        "scores: {matches: MD2, lines: {exact: 1, exact and 3-0: 9}, times: {Spain: 2}}",
    ),
    "outcome with score": (
        CUP,
        "knockout_score: 90",
        f"outcomes: {{{ONE_TIE}, lines: {{outcome: 1}}}}",
        f"scores: {{{ONE_TIE}, lines: {{exact and draw: 30}}}}",
    ),
    "outcome apart": (
        CUP,
        "knockout_score: 90",
        f"outcomes: {{{ONE_TIE}, independent: true, lines: {{outcome: 1}}}}",
        f"scores: {{{ONE_TIE}, lines: {{exact and draw: 30}}}}",
    ),
    "advancer with score": (
        CUP,
        "knockout_score: 90",
        f"scores: {{{ONE_TIE}, lines: {{not outcome: 1}}}}",
        f"advancers: {{{ONE_TIE}, points: 0.5}}",
    ),
    "shoot-out after a draw": (
        CUP,
        "knockout_score: 120",
        "outcomes: {lines: {outcome: 1}}",
        "advancers: {points: 12, after_draw: true}",
    ),
    "two legs": (
        TWO_LEGS,
        "knockout_score: 120",
        "outcomes: {lines: {outcome: 1}}",
        "advancers: {points: 2}",
    ),
    "two legs in a bracket": (TWO_LEGS, "bracket: legal", FINAL, TITLE),
    "goals": (LEAGUE, "", "match_goals: {matches: MD1, points: 1}"),
    "nearest scores": (LEAGUE, "", f"closest_scores: {{{ONE_TIE}, points: [3, 2, 1]}}"),
    "round bonus": (
        LEAGUE,
        "",
        "outcomes: {matches: MD1-MD2, lines: {outcome and draw: 3}}",
        "round_bonus: {right: {all: 4}}",
    ),
    "bonus for exact scores": (
        LEAGUE,
        "",
        "scores: {matches: MD1, lines: {mirror: 1}}",
        "round_bonus: {of: exact_scores, right: {1: 1, 2: 30}}",
    ),
    "repeat limit": (
        LEAGUE,
        "",
        "scores: {matches: MD1, lines: {exact and draw: 1}}",
        "repeat_limit: {at_most: 1}",
    ),
    "steps": (SIX_TEAMS, "", "reach: {stage: final, steps: {all: 10}}"),
    "third-place match": (SIX_TEAMS, "", SEMIS, FINAL, "reach: {stage: third_place, each: 9}"),
    "a league's podium": (LEAGUE, "", "podium: {champion: 1, runner_up: 5, third: 1}"),
    "a long table": (SEVEN_TEAMS, "", "group_order: {places: 2, each: [1, 3], all_correct: 20}"),
    "two answers": (LEAGUE, "", "answer: {id: relegated, points: 1}", "answer: {id: most_goals, points: 1}"),
    "how far": (SIX_TEAMS, "", "answer: {id: how_far, team: Japan, points: 1}"),
    "answers": (CUP, "", "answer: {id: host, kind: team, points: 2, odds: {Japan: 2.0, Spain: 4.0}}"),
}


def ways_to_fill(contest, form_fields):
    """The first blank's picks; a group's places are filled together."""
    form_field = form_fields[0]
    if isinstance(form_field.key, PlaceKey):
        keys = [field.key for field in form_fields if getattr(field.key, "group", "") == form_field.key.group]
        return (dict(zip(keys, order, strict=True)) for order in permutations(form_field.options, len(keys)))
    items = [
        pick for pick in form_field.options if not isinstance(form_field.key, ScoreKey) or max(pick) <= 5
    ]
    return (
        {form_field.key: pick}
        for pick in (combinations(items, form_field.count) if form_field.count else items)
    )


def every_entry(contest, picks):
    if contest.breaches([Entry("", picks)])[0]:
        return
    form_fields = [form_field for form_field in contest.form(picks) if form_field.key not in picks]
    if not form_fields:
        (entry,) = contest.complete({"": picks})
        if not contest.breaches([entry])[0]:
            yield entry
        return
    for more in ways_to_fill(contest, form_fields):
        yield from every_entry(contest, picks | more)


@pytest.mark.parametrize("name", CONTESTS)
def test_equals_brute_force(name):
    tournament, top, *questions = CONTESTS[name]
    # Two exact scores are so rare that, in few worlds, brute force finds only a pair that was lucky.
    runs = 60_000 if name == "bonus for exact scores" else 4000
    expectation = Picker(
        Snapshot.open(str(rulebook(tournament, *questions, top=top)), Options(sims=runs)).field
    ).expectations.choosing
    contest = expectation.contest
    found = Entry("", best_entry(expectation, {}, {}).picks)
    assert not contest.breaches([found])[0]
    entries = list(every_entry(contest, {}))
    assert expectation.worth(found) == pytest.approx(max(map(expectation.worth, entries)), abs=1e-5)
    if not contest.awaits_pairings:
        points = ScoredEntries(contest, [found], expectation.crowd).scorer().points(expectation.worlds)
        assert points.mean() == pytest.approx(
            expectation.worth(found), abs=4 * float(points.std()) / points.size**0.5
        )
    if contest.form_field(CHAMPION):
        pinned = Entry("", best_entry(expectation, {}, {CHAMPION: 1}).picks)
        best = max(expectation.worth(entry) for entry in entries if entry.picks[CHAMPION] == 1)
        assert expectation.worth(pinned) == pytest.approx(best, abs=1e-5)


@pytest.mark.parametrize("rule", ["brier", "log_loss"])
def test_no_other_chances_lose_less(rule):
    rules = rulebook(FOUR_TEAMS, f"probabilities: {{stages: group, rule: {rule}}}", top="lowest_wins: true")
    expectation = Picker(Snapshot.open(str(rules), Options(sims=4000)).field).expectations.choosing
    for key, pick in best_entry(expectation, {}, {}).picks.items():
        others = [(a / 50, b / 50, (50 - a - b) / 50) for a, b in product(range(51), repeat=2) if a + b <= 50]
        assert (
            expectation.worth_of({key: pick})
            >= max(expectation.worth_of({key: pick}) for pick in others) - 1e-5
        )


@pytest.mark.parametrize("name", sorted(set(bundled_rulebooks()) - {"sweepstake"}))
def test_what_pick_prints_passes_the_check(cli, name):
    ran = cli(f"pick {name} --sims 3000 --format csv")
    assert list(ran.rows[0]) == ["contestant", "question", "pick", "expected_points"]
    assert "All 1 entries are legal" in cli(f"check {name} --entries", write("mine.csv", ran.out)).out


def test_the_picks_points_add_up_to_the_expected_score(cli):
    told = cli("pick essex-2022 --sims 3000 --format json").json
    assert sum(row["expected_points"] for row in told["picks"]) == pytest.approx(told["expected_points"])
    assert told["percentile_10"] < told["expected_points"] < told["percentile_90"]
    assert told["method"] == "exact"
    assert all(row["runners_up"] for row in told["picks"] if row["question"] == "champion")


def test_a_draw_is_never_picked_where_shoot_out_goals_count(cli):
    rules = rulebook(
        "world-cup-2022", f"scores: {{{LADDER}}}", top="knockout_score: shoot_out\ndeadline: match"
    )
    rows = cli("pick --as-of 2022-12-03 --sims 3000 --format csv", rules).rows
    assert len(rows) == 8
    assert all(len(set(row["pick"].split("-"))) == 2 for row in rows)


def test_a_pin_is_kept_and_its_cost_is_told(cli):
    free, pinned = (
        cli(f"pick essex-2022 --sims 3000 --format json {more}").json for more in ("", "--pin champion=Japan")
    )
    held = {(row["question"], row["pick"]) for row in pinned["picks"]}
    assert {("champion", "Japan"), ("reach:F", "Japan"), ("reach:R16", "Japan")} <= held
    assert pinned["pin_cost"] == pytest.approx(free["expected_points"] - pinned["expected_points"])
    assert (
        "Remove a pin"
        in cli("pick essex-2022 --sims 500 --pin champion=Japan --pin group:E:4=Japan", status=2).err
    )


def test_in_mid_tournament_only_open_picks_are_filled(cli):
    mine = write(
        "mine.csv", "contestant,question,pick\nYou,score:Germany v Scotland,0-3\nYou,champion,Albania\n"
    )
    rows = cli(
        "pick classic --tournament euro-2024 --as-of 2024-06-16 --sims 2000 --format csv --entries", mine
    ).rows
    picks = {row["question"]: row["pick"] for row in rows}
    assert (picks["score:Germany v Scotland"], picks["champion"]) == ("0-3", "Albania")
    assert "score:Spain v Croatia" not in picks
    assert len(picks) == 2 + 36 - 4


def test_an_absent_player_is_not_the_top_scorer(cli):
    def top_scorer(*more):
        rows = cli("pick essex-2022 --sims 3000 --format csv", *more).rows
        return next(row["pick"] for row in rows if row["question"] == "top_scorer")

    assert top_scorer("--absent", top_scorer()) != top_scorer()


def test_the_bracket_of_a_second_phase_starts_from_the_real_pairings():
    whole = Snapshot.open("two-phases", Options(sims=2000))
    first_knockout = whole.whole.fixtures[whole.whole.knockouts.start].date
    assert CHAMPION not in Picker(whole.wound_back().field).choose("points", {}).summary.entry.picks
    picker = Picker(whole.on(first_knockout).field)
    ties = picker.contest.bracket.ties(picker.choose("points", {}).summary.entry.picks)
    assert (ties[0].home, ties[0].away) == picker.contest.actual.pairing(ties[0].match)
    assert all(tie.winner >= 0 for tie in ties if tie.stage != "third_place")


def test_no_other_chance_in_a_duel_loses_less():
    rules = rulebook(CUP, "duels: {rule: log_loss}", top="lowest_wins: true")
    expectation = Picker(Snapshot.open(str(rules), Options(sims=4000)).field).expectations.choosing
    picks = best_entry(expectation, {}, {}).picks
    assert len(picks) == 6
    for key, pick in picks.items():
        best = max(expectation.worth_of({key: percent / 100}) for percent in range(101))
        assert expectation.worth_of({key: pick}) == pytest.approx(best, abs=1e-4)
