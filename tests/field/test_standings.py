from dataclasses import replace
from datetime import date

import pytest
from making import rulebook, standings

from poolcast.contest.picks import Entry
from poolcast.field.banked import Banked, Reading
from poolcast.field.contestant import Adjustment, Contestant
from poolcast.field.habits import SKILLS
from poolcast.field.luck import expected_and_earned
from poolcast.field.standings import Standings
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot
from poolcast.strategy.picker import Picker
from poolcast.views.entry_worth import advice_figures
from poolcast.views.leaderboard import standings_notes, table_notes
from poolcast.views.pick_by_pick import explanation_grid
from poolcast.views.today import Today, advice_grid
from poolcast.views.today_panels import alternatives_grid, last_round_grid

SCORES = "scores: {lines: {exact: 4, outcome: 2}}"
WEEKLY = "deadline: match\nknockout_score: 120"
OPENER, SECOND_ROUND = "score:Germany v Scotland", "score:Germany v Hungary"  # 5-1 and 2-0


def test_nobody_is_out_while_open_picks_can_close_the_gap():
    rules = rulebook("euro-2024", SCORES, top=WEEKLY)
    entries = {
        "Ana": [f"{OPENER}=5-1", f"{SECOND_ROUND}=2-0"],
        "Bo": [f"{OPENER}=0-1", f"{SECOND_ROUND}=2-0"],
    }
    assert standings(rules, entries, as_of=date(2024, 7, 14)).out.tolist() == [False, False]
    entries["Bo"].pop()
    assert standings(rules, entries, as_of=date(2024, 7, 10)).out.tolist() == [False, False]
    assert standings(rules, entries, as_of=date(2024, 7, 14)).out.tolist() == [False, True]


def test_every_view_gives_points_to_the_leaderboards_decimals():
    rules = rulebook("euro-2024", "scores: {lines: {exact: 4, outcome: 1.3333}}", top=WEEKLY)
    table = standings(rules, {"You": [f"{OPENER}=1-0"]}, as_of=date(2024, 6, 15))
    assert explanation_grid(table, table.entries[0]).notes[0] == "Total: 1.33."
    assert last_round_grid(Today.advised(Picker(table.field), "points", {})).title.endswith(": 1.33 points")


def test_a_long_shot_has_one_figure_on_every_screen():
    day = date(2024, 7, 14)
    entered = standings(
        rulebook("euro-2024", SCORES, top=WEEKLY), {"You": [f"{OPENER}=5-1"]}, as_of=day
    ).field
    field = replace(entered, known=[by_points("You", 0, day), by_points("Bo", 90, day)])
    today = Today.advised(Picker(field), "points", {})
    in_the_app = alternatives_grid(today, today.due[0]).value(0, "win_chance")
    assert advice_grid(today, with_alternatives=True).value(0, "win_chance") == in_the_app == "<0.1%"
    assert 0 < today.standings.outlook().win_chance[0] < 0.001  # Nothing proves them out.
    assert "<0.1% to win" in today.sentences()[-1]
    advice = today.picker.choose("points", {}, with_prospects=True)
    assert "Chance to win <0.1%" in advice_figures(today.picker, advice)[-1]


def test_an_open_pick_that_both_share_may_still_be_changed():
    final = "ko_score:F:Spain v England=1-0"
    entries = {"Ana": [f"{OPENER}=1-0", final], "Bo": [f"{OPENER}=0-1", final]}
    table = standings(rulebook("euro-2024", SCORES, top=WEEKLY), entries, as_of=date(2024, 7, 14))
    assert table.out.tolist() == [False, False]
    assert 0 < table.outlook().win_chance[1] < 0.001


def test_an_open_pick_is_not_counted_twice_in_ones_favour():
    entries = {
        "Ana": [f"{OPENER}=5-1", f"{SECOND_ROUND}=1-0", "ko_score:F:Spain v England=1-0"],
        "Bo": ["ko_score:F:Spain v England=0-1"],
    }
    table = standings(rulebook("euro-2024", SCORES, top=WEEKLY), entries, as_of=date(2024, 7, 14))
    assert table.out.tolist() == [False, True]


def test_prizes_wait_for_every_question_that_pays():
    questions = "champion: {points: 10}", "answer: {id: best_dressed, kind: player, points: 15}"
    entries = {
        "Ana": ["champion=Spain", "best_dressed=Southgate"],
        "Bo": ["champion=England", "best_dressed=Rossi"],
    }
    table = standings(rulebook("euro-2024", *questions, top="prizes: [€100, €50]"), entries)
    assert not table.prizes() and not table.out.any()
    assert "provisional" in standings_notes(table)[0]
    assert table.outlook().win_chance == pytest.approx([0.75, 0.25], abs=0.04)


def test_prizes_wait_for_a_tie_break_only_if_it_is_needed():
    questions = "champion: {points: 10}", "answer: {id: cards, kind: number, typical: 4}"
    rules = rulebook("euro-2024", *questions, top="tie_breaks: [{closest: cards}]")
    for champion, is_final in (("Spain", False), ("Italy", True)):
        entries = {"Ana": ["champion=Spain", "cards=3"], "Bo": [f"champion={champion}", "cards=5"]}
        assert standings(rules, entries).is_final == is_final


def test_shared_prizes_keep_their_unit_and_stay_within_the_pot():
    rules = rulebook("world-cup-2022", "champion: {points: 10}", top="prizes: [€25, €12.50, €5]")
    table = standings(rules, {name: ["champion=Argentina"] for name in "ABC"} | {"D": ["champion=Brazil"]})
    assert standings_notes(table) == ["Prizes: A €14.16, B €14.16, C €14.16."]


def test_the_tie_break_that_separates_level_people_is_named():
    rules = rulebook("euro-2024", SCORES, top=f"{WEEKLY}\ntie_breaks: [{{most: exact_scores}}]")
    entries = {
        "Ana": [f"{OPENER}=1-0", f"{SECOND_ROUND}=1-0"],
        "Bo": [f"{OPENER}=5-1"],
        "Cy": [f"{OPENER}=0-0"],
    }
    table = standings(rules, entries)
    assert table.ranks.tolist() == [2, 1, 3]
    assert table.separated_by == ["most exact scores", "most exact scores", ""]


def test_who_has_not_picked_is_named():
    rules = rulebook("asian-cup-2027", SCORES.replace("{lines", "{matches: Palestine, lines"), top=WEEKLY)
    table = standings(
        rules, {"Ana": ["score:Saudi Arabia v Palestine=2-0"], "Cy": ["score:Palestine v Oman=1-0"]}
    )
    assert standings_notes(table) == ["Yet to pick what is due next: Cy (1 pick)."]
    assert "Saudi Arabia v Palestine" in explanation_grid(table, table.entry_of("cy")).notes[1]


def test_whoever_lacks_the_very_next_match_is_singled_out():
    entries = {"Ana": ["score:Saudi Arabia v Palestine=2-0"], "Cy": ["score:Japan v Qatar=1-0"]}
    rules = rulebook("asian-cup-2027", SCORES, "champion: {points: 10}", top=WEEKLY)
    notes = standings_notes(standings(rules, entries))
    assert notes[1] == "No pick for Saudi Arabia v Palestine, which closes first: Cy."


def test_rounds_have_winners_and_a_shared_prize_rolls_over():
    top = f"{WEEKLY}\nside_tables: [{{per: round, prizes: [€10], rollover: 50%}}]"
    entries = {
        "Ana": [f"{OPENER}=1-0", f"{SECOND_ROUND}=2-0"],
        "Bo": [f"{OPENER}=2-0", f"{SECOND_ROUND}=1-0"],
    }
    first, second, third = standings(
        rulebook("euro-2024", SCORES, top=top), entries, as_of=date(2024, 6, 25)
    ).side_tables()
    assert (first.winners, first.prizes) == (["Ana", "Bo"], [("Ana", 2.5), ("Bo", 2.5)])
    assert (second.points.tolist(), second.prizes) == ([4, 2], [("Ana", 15)])
    assert not third.is_final and not third.winners


def test_matchday_wins_break_ties_today_and_in_the_chances():
    rules = rulebook("euro-2024", SCORES, top=f"{WEEKLY}\ntie_breaks: [{{most: matchday_wins}}]")
    entries = {"Ana": [f"{OPENER}=5-1"], "Bo": [f"{SECOND_ROUND}=1-0", "score:Albania v Spain=0-2"]}
    table = standings(rules, entries)
    assert (table.points.tolist(), table.ranks.tolist()) == ([4, 4], [2, 1])
    assert table.outlook().win_chance.tolist() == [0, 1]


def field_with(people, day, tournament="euro-2024", *questions):
    rules = rulebook(tournament, SCORES, *questions, top=WEEKLY)
    return replace(Snapshot.open(str(rules), Options(as_of=day, sims=2048)).field, known=people)


def by_points(name, points, day, **more):
    return Contestant(Entry(name, {}), banked=Banked(points, Reading(day)), **more)


def test_a_banked_total_replaces_what_was_settled_before_its_day():
    day = date(2024, 6, 18)
    known = standings(
        rulebook("euro-2024", SCORES, top=WEEKLY), {"A": [f"{OPENER}=5-1", f"{SECOND_ROUND}=2-0"]}
    )
    adjustments = Adjustment(-7, date(2024, 6, 15)), Adjustment(1, date(2024, 6, 20), "late fee back")
    people = [
        Contestant(known.entries[0], banked=Banked(20, Reading(day)), adjustments=adjustments),
        by_points("B", 30, day),
    ]
    table = Standings(field_with(people, None))
    assert table.points.tolist() == [20 + 4 + 1, 30]
    assert sum(table.board.parts_now.values()).tolist() == table.points.tolist()
    assert sum(row["points"] for row in explanation_grid(table, table.entries[0]).records()) == 25
    assert "Import a newer leaderboard" in table_notes(table)[0] and not table.is_final
    # The 41 matches since then are drawn for both.
    assert 25 + 0.8 * 40 < table.outlook().expected_points[0] < 25 + 1.6 * 40


def test_a_lead_that_the_last_match_cannot_close_is_certain_unless_a_hidden_champion_can():
    day = date(2024, 7, 14)
    people = [by_points("A", 60, day), by_points("B", 55, day)]
    outlook = Standings(field_with(people, day)).outlook()
    assert outlook.win_chance[0] == 1 and 60 < outlook.expected_points[0] < 62
    with_champions = Standings(field_with(people, day, "euro-2024", "champion: {points: 10}"))
    assert 0.6 < with_champions.outlook().win_chance[0] < 0.99


def test_half_a_seasons_points_are_evidence_of_skill():
    day = date(2025, 1, 9)
    people = [by_points(f"P{points}", points, day) for points in (110, 135, 140, 145, 170)]
    table = Standings(field_with(people, day, "bundesliga-2024-25"))
    skills = table.expectations.skills.chances @ SKILLS
    assert skills.tolist() == sorted(skills) and skills[-1] - skills[0] > 1
    to_come = table.outlook().expected_points - table.points
    assert to_come[-1] > to_come[0] + 3


def test_an_owners_entries_are_advised_together():
    rules = rulebook("euro-2024", "champion: {points: 1}")
    field = standings(
        rules, {"R": ["champion=Hungary"], "S": ["champion=Hungary"]}, as_of=date(2024, 6, 14)
    ).field
    favourite = Picker(field).choose("points", {}).summary.entry
    first = Contestant(Entry("You 1", favourite.picks), owner="You")
    alone = Picker(field).prospects(favourite).win_chance.mean
    choice = Picker(replace(field, known=[*field.known, first])).choose("win", {})
    assert choice.summary.entry.picks != favourite.picks
    assert choice.prospects.win_chance.mean > alone + 0.1


def test_what_was_expected_is_kept_and_a_missed_pick_is_no_bad_luck():
    rules = rulebook("euro-2024", SCORES, "champion: {points: 10}", top=WEEKLY)
    entries = {"You": [f"{OPENER}=2-0", "champion=Spain"], "Bo": [f"{OPENER}=2-0"]}
    opening = standings(rules, entries, as_of=date(2024, 6, 14))
    said_then = Picker(opening.field).summarise(opening.entries[0].picks).expected
    mine, bos = expected_and_earned(standings(rules, entries).field)
    assert (mine.expected, mine.earned) == (pytest.approx(said_then), 12)
    assert mine.days == [date(2024, 6, 14), date(2024, 7, 14)]
    assert (bos.expected, bos.earned) == (mine.expected_by_day[0], 2)
