"""Results as they really happen: postponed, void and awarded matches, deductions, rulings and replaced teams."""

from datetime import date
from itertools import product

import numpy as np
import pytest
from making import CUP, SIX_TEAMS, write

from poolcast.files.errors import InputError
from poolcast.forecast.chances import chances_of
from poolcast.forecast.forecast import Forecast
from poolcast.forecast.settings import Settings
from poolcast.formats import changes
from poolcast.formats.actual import Actual
from poolcast.formats.loading import load_tournament
from poolcast.formats.match_names import AmbiguousMatchError, MatchNames
from poolcast.formats.structure import Result
from poolcast.simulation.shoot_outs import shoot_out_chances

DAY, NEXT_DAY = date(2027, 3, 2), date(2027, 3, 3)
TWO_LEGS = CUP + "two_legs: [semi_final]\n"


def loaded(text):
    return load_tournament(str(write("cup.yaml", text)))


def find(tournament, name):
    actual = Actual(tournament)
    match = MatchNames(actual).read(name)
    index = actual.fixture_of[match.pairing]
    return index, match.sides != actual.pairing(index)


def played(tournament, results, **options):
    for name, score in results.items():
        index, turned = find(tournament, name)
        result = Result(*score, day=DAY) if isinstance(score, list) else Result(score, day=DAY)
        tournament = changes.with_result(
            tournament, index, result.reversed() if turned else result, **options
        )
    return tournament


def table(tournament, day=None):
    actual = Actual.on(tournament, day)
    return [(tournament.teams[team], actual.world.points[team, 0]) for team in actual.tables.order[:3, 0]]


@pytest.fixture
def group_played():
    return played(
        loaded(SIX_TEAMS), {"Spain v Japan": (1, 0), "Spain v Ghana": (2, 0), "Japan v Ghana": (2, 0)}
    )


def test_a_deduction_changes_who_goes_on_from_its_day(group_played):
    docked = changes.with_deduction(group_played, 0, 6, NEXT_DAY)
    assert table(docked) == [("Japan", 3), ("Spain", 0), ("Ghana", 0)]
    assert table(docked, NEXT_DAY)[0] == ("Spain", 6)
    assert chances_of(Forecast(docked, Settings(runs=64))).places[1, 0] == 1
    with pytest.raises(InputError, match="has had 6 points taken off"):
        changes.with_deduction(docked, 0, -7, NEXT_DAY)


def test_a_ruling_applies_only_to_a_whole_tie(group_played):
    with pytest.raises(InputError, match="cannot apply"):
        changes.with_ruling(group_played, ["Japan", "Spain", "Ghana"], DAY)
    level = played(group_played, dict.fromkeys(["Spain v Japan", "Spain v Ghana", "Japan v Ghana"], (0, 0)))
    with pytest.raises(InputError, match="Name them all"):
        changes.with_ruling(level, ["Ghana", "Japan"], DAY)
    ruled = changes.with_ruling(level, ["Ghana", "Japan", "Spain"], DAY)
    assert [team for team, _ in table(ruled)] == ["Ghana", "Japan", "Spain"]
    assert not Actual(ruled).open_ties


def test_a_void_match_counts_in_no_world_and_the_group_still_ends(group_played):
    index, _ = find(group_played, "Spain v Japan")
    void = changes.with_status(group_played, index, "void", NEXT_DAY)
    assert table(void) == [("Spain", 3), ("Japan", 3), ("Ghana", 0)]
    assert Actual(void).open_ties == [(0, 1)]
    assert table(void, NEXT_DAY)[0] == ("Spain", 6)
    worlds = Forecast(void, Settings(runs=64)).simulator().worlds(64)
    assert (worlds.goals[:, index] == -1).all()
    assert (worlds.points[:3].T == [3, 3, 0]).all()
    assert (worlds.total_goals == worlds.team_goals.sum(axis=0)).all()
    with pytest.raises(InputError, match="needs a winner"):
        changes.with_status(void, void.knockouts[0], "void", DAY)


def test_a_postponed_match_loses_its_date_until_it_has_a_new_one():
    cup = loaded(SIX_TEAMS + "matches: [{teams: Spain v Japan, date: 2027-03-02, time: 20:45}]")
    postponed = changes.with_status(cup, 0, "postponed", DAY)
    assert (postponed.fixtures[0].day, postponed.fixtures[0].kick_off) == (None, None)
    assert postponed.as_of(DAY).fixtures[0] == cup.fixtures[0]
    assert 0 in Actual(postponed).coming
    moved = changes.rescheduled(postponed, 0, date(2027, 3, 9)).fixtures[0]
    assert (moved.status, moved.day) == ("scheduled", date(2027, 3, 9))


def test_an_awarded_result_counts_in_the_table_but_teaches_the_ratings_nothing():
    awarded = played(loaded(SIX_TEAMS), {"Ghana v Spain": (3, 0)}, awarded=True)
    assert table(awarded)[0] == ("Ghana", 3)
    assert not Actual(awarded).played


def test_exactly_the_shoot_outs_that_the_kicks_can_give_are_accepted():
    possible = set(map(tuple, np.argwhere(shoot_out_chances()).tolist()))
    final, accepted = loaded(CUP).fixtures[-1], set()
    for penalties in product(range(10), repeat=2):
        try:
            final.check(Result((0, 0), (0, 0), penalties))
            accepted.add((max(penalties), min(penalties)))
        except InputError:
            pass
    assert accepted == {score for score in possible if max(score) < 10}
    assert {(9, 2), (5, 0), (5, 2), (4, 0), (6, 4)}.isdisjoint(accepted)


def test_a_second_leg_is_judged_on_the_aggregate():
    cup = played(loaded(TWO_LEGS), {"Spain v Japan": (2, 1)})
    assert Actual(played(cup, {"Japan v Spain": (0, 0)})).names(4)[0] == "Spain"
    with pytest.raises(InputError, match="level on aggregate"):
        played(cup, {"Japan v Spain": (1, 0)})
    with pytest.raises(InputError, match="Only a tie that is level"):
        played(cup, {"Japan v Spain": [(1, 1), (1, 2)]})
    decided = played(cup, {"Japan v Spain": [(1, 0), (1, 0), (4, 3)]})
    assert Actual(decided).names(4)[0] == "Japan"
    with pytest.raises(InputError, match="Only a tie that is level"):
        played(decided, {"Spain v Japan": (3, 1)})
    with pytest.raises(InputError, match="first leg has no result"):
        played(cup, {"Norway v Brazil": (1, 0)})


def test_each_leg_is_played_at_its_first_sides_ground():
    forecast = Forecast(loaded(TWO_LEGS), Settings(runs=20_000))
    worlds = forecast.simulator().worlds(20_000)
    for leg, host in ((0, "Spain"), (2, "Japan")):
        assert forecast.actual.venues(leg) == (host,)
        grid = forecast.match_grid(leg)
        assert (worlds.goals[0, leg] > worlds.goals[1, leg]).mean() == pytest.approx(
            np.tril(grid, -1).sum(), abs=0.012
        )
    scored, _ = worlds.team_scores(1, "120", ["semi_final"])
    assert (scored.sum(axis=0) == worlds.score(0, "120")[1] + worlds.score(2, "120")[0]).all()


def test_a_play_off_place_is_forecast_and_then_filled():
    cup = loaded(SIX_TEAMS.replace("Ghana", "Play-off winner 1"))
    stages = chances_of(Forecast(cup, Settings(runs=2000))).stages()
    assert 0.05 < stages["semi_final"][2] < 0.7
    assert stages["winner"][2] < np.median(stages["winner"])
    filled = changes.with_team_replaced(cup, "Play-off winner 1", "Nigeria")
    assert filled.roster.team("Play-off winner 1") == "Nigeria"
    assert find(filled, "Spain v Nigeria") == find(cup, "Spain v Play-off winner 1")
    with pytest.raises(InputError, match="in the draw already"):
        changes.with_team_replaced(cup, "Japan", "Brazil")


def test_a_play_off_place_is_as_strong_as_the_teams_that_it_names():
    def chance(place):
        cup = loaded(SIX_TEAMS.replace("Ghana", place))
        return chances_of(Forecast(cup, Settings(runs=4000))).stages()["semi_final"][2]

    assert chance("Malta") < chance("Malta or Wales") < chance("Wales or France") < chance("France")
    assert chance("Malta or France") > 0.9 * chance("France")


def test_the_order_of_a_leagues_teams_says_which_match_and_a_repeat_is_asked_about():
    league = loaded(
        "matches:\n"
        "  - {teams: Spain v Japan, date: 2027-03-01}\n"
        "  - {teams: Japan v Spain, date: 2027-03-08}\n"
        "  - {teams: Spain v Japan, date: 2027-03-15}\n"
    )
    assert find(league, "Japan v Spain") == (1, False)
    with pytest.raises(AmbiguousMatchError) as asked:
        find(league, "Spain v Japan")
    assert [find(league, name)[0] for name in asked.value.choices] == [0, 2]
    assert [find(league, name)[0] for name in ("MD3:Spain v Japan", "Spain v Japan (2027-03-01)")] == [2, 0]


def test_a_win_that_is_awarded_without_goals_gives_the_points_alone():
    cup = loaded(
        SIX_TEAMS
        + "matches: [{teams: Spain v Japan, date: 2027-03-02, score: 0-1, status: awarded_without_goals}]"
    )
    japan = {name: values[1, 0] for name, values in Actual(cup).tables.record.items()}
    assert japan == {"points": 3, "wins": 1, "goals": 0, "goal_difference": 0}


def test_head_to_head_waits_for_the_return_match():
    league = loaded(
        "teams: [Spain, Japan, Ghana]\nschedule: home_and_away\nhead_to_head_waits: true\n"
        "tie_breaks: [head_to_head, goal_difference]"
    )
    half = played(league, {"Spain v Japan": (1, 0), "Japan v Ghana": (5, 0)})
    assert table(half)[:2] == [("Japan", 3), ("Spain", 3)]
    assert table(played(half, {"Japan v Spain": (0, 0)}))[:2] == [("Spain", 4), ("Japan", 4)]


def test_a_team_that_can_draw_level_on_points_is_still_a_possible_champion():
    league = played(
        loaded("teams: [Spain, Japan, Ghana]"), {"Spain v Japan": (1, 0), "Spain v Ghana": (0, 1)}
    )
    assert Actual(league).possible.title_contenders == {0, 1, 2}
    assert Actual(played(league, {"Spain v Ghana": (0, 0)})).possible.title_contenders == {0, 2}
