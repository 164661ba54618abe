"""What picks earn. The tests' first part rules out faults that users of other tools have reported."""

import math
from datetime import date

import pytest
from making import points, rulebook, standings
from scipy.stats import binom

from poolcast.contest.describe import plain_words
from poolcast.contest.picks import Company, Crowd, Entry
from poolcast.files.errors import InputError

LADDER = "scores: {lines: {exact: 4, margin and not draw: 3, outcome: 2}}"


def in_2022(*questions, top="knockout_score: 120"):
    return rulebook("world-cup-2022", *questions, top=top)


@pytest.mark.parametrize(
    ("basis", "pick", "earned"),
    [
        ("90", "1-1", 4),
        ("120", "1-1", 4),
        ("shoot_out", "1-1", 0),
        ("shoot_out", "4-5", 4),
        ("120", "4-5", 0),
    ],
)
def test_shoot_out_goals_count_only_where_the_rulebook_says(basis, pick, earned):
    rules = rulebook("world-cup-2026", LADDER, top=f"knockout_score: {basis}")
    assert points(rules, f"ko_score:R32:Germany v Paraguay={pick}") == earned


@pytest.mark.parametrize(("basis", "earned"), [("90", 4 + 1), ("120", 1), ("shoot_out", 1)])
def test_the_winner_in_extra_time_advances_whichever_score_counts(basis, earned):
    rules = rulebook("world-cup-2026", LADDER, "advancers: {points: 1}", top=f"knockout_score: {basis}")
    assert (
        points(rules, "ko_score:QF:Norway v England=1-1", "ko_advance:QF:Norway v England=England") == earned
    )


def test_a_draw_and_who_advances_pay_separately():
    rules, score = in_2022(LADDER, "advancers: {points: 1}"), "ko_score:R16:Japan v Croatia=1-1"
    assert [
        points(rules, score, f"ko_advance:R16:Japan v Croatia={team}") for team in ("Croatia", "Japan")
    ] == [5, 4]


def test_a_draw_pick_earns_nothing_in_a_won_match():
    assert points(in_2022(LADDER), "score:Switzerland v Cameroon=1-1", "score:Tunisia v Australia=1-1") == 0


def test_a_line_set_to_0_hides_no_lower_one():
    assert (
        points(in_2022("scores: {lines: {margin: 0, outcome: 1}}"), "score:Switzerland v Cameroon=2-1") == 1
    )


def test_one_sides_goals():
    rules = rulebook("world-cup-2018", LADDER.replace("}}", ", one_side: 1}}"), top="knockout_score: 90")
    assert points(rules, "score:Japan v Senegal=2-0") == 1


def test_players_who_share_the_award_both_pay():
    rules = rulebook("euro-2024", "answer: {id: top_scorer, points: 2}")
    assert [points(rules, f"top_scorer={name}") for name in ("harry KANE", "Gakpo", "Mbappé")] == [2, 2, 0]


def test_a_question_that_cannot_be_settled_is_refused():
    with pytest.raises(InputError, match="line 4: Euro 2024 has no third-place match"):
        points(rulebook("euro-2024", "podium: {third: 5}"), "third=France")


def test_ranks_and_prizes_after_a_tie():
    rules = in_2022("reach: {stage: round_of_16, each: 1}", top="prizes: [50, 30, 20]")
    teams = ["NED", "USA", "ARG", "AUS", "JPN", "CRO", "BRA", "KOR", "ENG", "SEN"]
    table = standings(
        rules,
        {
            f"P{n}": [f"reach:R16={team}" for team in teams[:total]]
            for n, total in enumerate((10, 9, 8, 8, 7))
        },
    )
    assert table.ranks.tolist() == [1, 2, 3, 3, 5]
    assert table.prizes() == [("P0", 50), ("P1", 30), ("P2", 10), ("P3", 10)]


def test_a_deadline_is_told_in_the_pools_zone_and_closes_then():
    rules = rulebook(
        "world-cup-2026",
        "champion: {points: 1}",
        top="deadline: 2026-06-19 20:00 -07:00\ntimezone: Europe/Berlin",
    )
    contests = [
        standings(rules, {"Ann": ["champion=Spain"]}, as_of=date(2026, 6, day)).contest for day in (20, 21)
    ]
    assert "on 20 June 2026 at 05:00 (Europe/Berlin)" in str(plain_words(contests[0]))
    assert [contest.form({})[0].is_open for contest in contests] == [True, False]


def test_an_unsettled_bonus_is_listed_and_keeps_everyone_in():
    table = standings(
        in_2022("answer: {id: mascot, kind: player, points: 5}", "champion: {points: 1}"),
        {"Ann": ["champion=ARG"], "Bob": ["mascot=Leo"]},
    )
    assert table.open_questions() == ["Not settled yet: Mascot."]
    assert not table.out.any()


def test_an_impossible_entry_is_listed_and_a_repeated_team_pays_once():
    rules = in_2022(
        "group_order: {each: 1, member: 1}",
        "reach: {stage: semi_final, each: 2}",
        "reach: {stage: final, each: 4}",
    )
    semis = [f"reach:SF={team}" for team in ("Brazil", "Spain", "England", "France")]
    table = standings(
        rules, {"Ann": ["group:A:1=NED", "group:A:2=NED", *semis, "reach:F=ARG", "reach:F=ARG"]}
    )
    assert table.points[0] == 1 + 2 + 4
    assert set(table.breaches()) == {
        "Ann: Final: Argentina is picked twice.",
        "Ann: Netherlands is in group A twice.",
        "Ann: Argentina is in the final but not in the semi-final.",
    }


@pytest.mark.parametrize(
    ("question", "picks", "earned"),
    [
        (
            "scores: {pay: sum, lines: {outcome: 3, each_side: 2, margin: 0.5}}",
            ["score:Iran v England=2-6"],
            7.5,
        ),
        (
            "scores: {lines: {mirror: 2, total_goals: 1}}",
            ["score:Qatar v Ecuador=2-0", "score:Spain v Germany=2-0"],
            3,
        ),
        (
            "scores: {lines: {outcome and close: 1.5, outcome: 1}}",
            ["score:Qatar v Ecuador=0-3", "score:England v Iran=1-0"],
            2.5,
        ),
        ("scores: {lines: {exact and goals >= 6: 5, exact: 4}}", ["score:England v Iran=6-2"], 5),
        ("scores: {lines: {exact: 1}, times: {final: 3}}", ["ko_score:F:France v Argentina=3-3"], 3),
        ("scores: {stages: group, lines: {exact: 1}, missing: 0-0}", ["score:Denmark v Tunisia=1-0"], 5),
        ("outcomes: {prices: {Ecuador v Qatar: [7, 8, 9]}}", ["outcome:Qatar v Ecuador=2"], 7),
        (
            "group_order: {each: [4, 3, 2, 1], all_correct: 10}",
            [f"group:A:{n}={team}" for n, team in enumerate(("NED", "SEN", "ECU"), 1)],
            20,
        ),
        ("group_order: {places: 2, each: 3, member: 1}", ["group:A:1=SEN", "group:A:2=ECU"], 1),
        (
            "podium: {champion: 9, runner_up: 7, third: 5, member: 1}",
            ["champion=FRA", "runner_up=BRA", "third=CRO"],
            6,
        ),
        ("answer: {id: total_goals, points: 3}", ["total_goals=172"], 3),
        (
            "holdings: {count: 2, win: 3, draw: 1, goal: 0.5, reach: {final: 10}}",
            ["teams=ARG", "teams=QAT"],
            12 + 2 + 7.5 + 10 + 0.5,
        ),
        (
            "holdings: {count: 2, ranked: true, matches: group, win: 1}",
            ["teams:1=NED", "teams:2=SEN"],
            2 * 2 + 2,
        ),
    ],
)
def test_what_each_kind_of_question_pays(question, picks, earned):
    assert points(in_2022(question), *picks) == earned


def test_a_joker_multiplies_one_match():
    picks = "score:Qatar v Ecuador=0-2", "score:England v Iran=1-0", "joker:MD1=Ecuador v Qatar"
    assert points(in_2022(LADDER, "jokers: {factor: 3}"), *picks) == 3 * 4 + 2


def test_bonuses_by_the_pools_share():
    rules = in_2022("outcomes: {lines: {outcome: 1, outcome and share <= 50%: 2, outcome and alone: 5}}")
    picked = {"Ann": "21", "Bob": "11", "Cy": "12", "Di": "12"}
    entries = {
        name: [f"outcome:Argentina v Saudi Arabia={signs[0]}", f"outcome:Germany v Japan={signs[1]}"]
        for name, signs in picked.items()
    }
    assert standings(rules, entries).points.tolist() == [5, 0, 2, 2]


@pytest.mark.parametrize("rare", ["alone", "share <= 40%"])
@pytest.mark.parametrize(
    ("pools", "worth"), [(["11", "11"], 5), (["21", "11"], 3), (["21", "12"], 2), (["21", "21"], 1)]
)
def test_a_rare_pick_among_imagined_rivals_pays_by_its_chance(pools, worth, rare):
    """Two rivals in each of two pools. One who takes the pick in both is sure to."""
    rules = in_2022(f"outcomes: {{lines: {{outcome: 1, outcome and {rare}: 5}}}}")
    table = standings(rules, {sign: [f"outcome:Argentina v Saudi Arabia={sign}"] for sign in "12"})
    rivals = [
        Entry(f"Rival {number}", table.entry_of(sign).picks)
        for pool in pools
        for number, sign in enumerate(pool)
    ]
    (pick_bet,) = table.contest.pick_bets(table.entry_of("2"), Crowd(rivals, 2))
    assert pick_bet.bet.pays.points.max() == worth


@pytest.mark.parametrize(("rivals", "others", "room"), [(30, 2.5, 2), (7, 0.1, -1), (4999, 490, 499)])
def test_a_small_share_has_its_binomial_chance(rivals, others, room):
    company = Company(others, (others + 1) / (rivals + 1), 0, undecided=rivals)
    assert company.chance_within(0.1) == pytest.approx(binom.cdf(room, rivals, others / rivals), abs=0.005)


def test_the_closest_number_pays_everyone_who_is_that_close():
    rules = in_2022("answer: {id: total_goals, points: 3, closest: true}")
    entries = {str(guess): [f"total_goals={guess}"] for guess in (170, 174, 180)}
    assert standings(rules, entries).points.tolist() == [3, 3, 0]


def test_the_lowest_log_loss_wins_and_a_missing_pick_counts_as_even():
    rules = in_2022("probabilities: {stages: group, rule: log_loss}", top="lowest_wins: true")
    table = standings(
        rules, {"Ann": ["chances:Ecuador v Qatar=50/30/20"], "Bob": ["chances:Qatar v Ecuador=50/30/20"]}
    )
    assert table.points == pytest.approx(
        [47 * math.log(3) - math.log(chance) for chance in (0.5, 0.2)], abs=0.002
    )
    assert table.ranks.tolist() == [1, 2]


@pytest.mark.parametrize(
    ("tie_break", "ranks"),
    [("most: exact_scores", [1, 2]), ("most: right_outcomes", [2, 1]), ("closest: total_goals", [2, 1])],
)
def test_tie_breaks(tie_break, ranks):
    rules = in_2022(
        LADDER, "answer: {id: total_goals}", top=f"knockout_score: 90\ntie_breaks: [{{{tie_break}}}]"
    )
    entries = {
        "Ann": ["score:Qatar v Ecuador=0-2", "total_goals=100"],
        "Bob": ["score:Qatar v Ecuador=0-1", "score:England v Iran=1-0", "total_goals=160"],
    }
    table = standings(rules, entries)
    assert table.points.tolist() == [4, 4]
    assert table.ranks.tolist() == ranks
    assert table.outlook().win_chance.tolist() == [rank == 1 for rank in ranks]


def test_a_quota_pays_more_the_fewer_have_the_outcome():
    rules = in_2022("outcomes: {quota: {min: 2, max: 10}}")
    entries = {
        f"P{number}": [f"outcome:Qatar v Ecuador={'2' if number < 2 else '1'}"] for number in range(10)
    }
    # A share of a fifth: 2 + 10 / 10 × (5 - 1).
    assert standings(rules, entries).points.tolist() == [6, 6, *[0] * 8]
