"""Last man standing, against a plain scorer and brute force, and variant by variant."""

from collections import Counter
from datetime import date
from itertools import permutations
from random import Random

import numpy as np
import pytest
from making import SIX_TEAMS, entries_file, read_rows, rulebook, standings, write

from poolcast.contest.picks import Entry
from poolcast.contest.questions.survivor.keys import DECIDER, FAVOURITE, SurvivorKey
from poolcast.contest.questions.survivor.planner import Planner
from poolcast.contest.scorer import PointsScorer
from poolcast.field.expectations import Expectations
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot
from poolcast.strategy.picker import Picker
from poolcast.views.leaderboard import place_text

SEASON = "premier-league-2024-25"
SIX_CLUBS = """\
starts: 2027-03-01
schedule: home_and_away
groups: {A: [Spain, Japan, Ghana, Norway, Brazil, Mexico]}
"""
# They won on the first three matchdays of the season, in this order.
WINNERS = ("Arsenal", "Liverpool", "Manchester City")


def picks_of(*teams, first=1):
    return [f"survivor:MD{number}={team}" for number, team in enumerate(teams, first) if team]


def season(terms, entries, day=date(2024, 9, 2), **options):
    return standings(rulebook(SEASON, f"survivor: {{{terms}}}"), entries, as_of=day, **options)


def wins(worlds, world, name, team):
    for index, fixture in enumerate(worlds.tournament.fixtures):
        sides = worlds.sides(index)[:, world].tolist()
        if fixture.round == name and team in sides:
            if not fixture.in_table:
                return worlds.winner(index)[world] == team
            goals = worlds.score(index, "90")[:, world].tolist()
            return goals[sides.index(team)] > goals[1 - sides.index(team)]
    return False


def plain_score(worlds, world, picks, lives, group_win):
    points, used = 0, set()
    for key, team in picks.items():
        if key.round.startswith("MD") and len(used) == len(worlds.tournament.teams):
            used = set()
        has_won = team not in used and wins(worlds, world, key.round, team)
        used.add(team)
        if group_win and key.round.startswith("MD"):
            points += group_win * has_won
            continue
        lives -= not has_won
        if not lives:
            break
        points += 1
    return points


@pytest.mark.parametrize(
    ("tournament", "lives", "group_win"),
    [(SIX_CLUBS, 1, None), (SIX_CLUBS, 4, None), ("euro-2024", 3, None), (SIX_TEAMS, 1, 3)],
)
def test_any_run_scores_as_a_plain_loop_does(tournament, lives, group_win):
    terms = f"lives: {lives}" + (f", group_win: {group_win}" if group_win else "")
    snapshot = Snapshot.open(
        str(rulebook(tournament, f"survivor: {{{terms}}}")), Options(sims=43)
    ).wound_back()
    expectation, rng = Picker(snapshot.field).reporting, Random(1)
    contest, worlds = expectation.contest, expectation.worlds
    keys, teams = [field.key for field in contest.form({})], range(len(contest.tournament.teams))
    runs = [rng.choices(teams, k=10) for _ in range(5)]
    runs += [[*rng.sample(teams, 6), *rng.sample(teams, 4)] for _ in range(10)]
    entries = [Entry("", dict(zip(keys, run, strict=False))) for run in runs]
    bets = [[each.bet for each in contest.pick_bets(entry, expectation.crowd)] for entry in entries]
    plain = [
        [plain_score(worlds, world, entry.picks, lives, group_win) for world in range(43)]
        for entry in entries
    ]
    assert PointsScorer(bets, contest.actual).points(worlds).tolist() == plain
    assert len(np.unique(plain)) > 3


def test_a_round_that_is_not_paired_is_picked_within_each_world():
    rules = rulebook("euro-2024", "survivor: {rounds: knockouts, lives: 4}")
    expectation = Picker(Snapshot.open(str(rules), Options(sims=60)).wound_back().field).reporting
    contest, worlds = expectation.contest, expectation.worlds
    strength, spain = contest.forecast.strengths.strength, contest.tournament.number_of["Spain"]
    ranks = {"R16": 0, "QF": 2, "SF": 0}
    picks = {SurvivorKey(name): FAVOURITE - rank for name, rank in ranks.items()} | {SurvivorKey("F"): spain}
    plain = []
    for world in range(60):
        named = {SurvivorKey("F"): spain}
        for name, rank in ranks.items():
            ties = [worlds.sides(index)[:, world].tolist() for index in contest.tournament.by_round[name]]
            leads = {one: strength[one] - strength[other] for tie in ties for one, other in (tie, tie[::-1])}
            left = sorted(leads.keys() - named.values(), key=leads.get, reverse=True)
            named[SurvivorKey(name)] = left[: rank + 1][-1]
        plain.append([wins(worlds, world, key.round, named[key]) for key in picks])
    steps = contest.game._runs.of(picks).steps.values()
    assert np.transpose([step.wins.values(worlds) for step in steps]).tolist() == plain


def test_the_plan_names_no_team_before_the_pairings_and_stores_none(cli):
    cli("new pool --me Di --rivals 3 --rules", rulebook("euro-2024", "survivor: {rounds: knockouts}"))
    first = cli("pick pool --as-of 2024-06-14 --sims 500 --format csv").rows[0]
    assert first["pick"] == "best team left" and float(first["expected_points"]) > 0.75
    cli("pick pool --as-of 2024-06-28 --sims 64 --save")
    assert [row["question"] for row in read_rows("pool/entries.csv")] == ["survivor:R16"]


def test_the_decider_pays_as_a_plain_loop_does():
    rules = rulebook(SIX_CLUBS, "survivor: {rounds: MD1-MD2, lives: 2, points: 10, decider: true}")
    expectation = Picker(Snapshot.open(str(rules), Options(sims=200)).field).reporting
    contest, worlds = expectation.contest, expectation.worlds
    picks = {SurvivorKey("MD1"): 0, SurvivorKey("MD2"): 4}
    last = max(contest.tournament.matchdays["MD2"])
    plain = []
    for world, (home, away) in enumerate(worlds.score(last, "90").T.tolist()):
        rounds = plain_score(worlds, world, picks, 2, None)
        plain.append(10 * rounds + (max(9 - abs(home - 2) - abs(away - 1), 0) if rounds == 2 else 0))
    bets = [each.bet for each in contest.pick_bets(Entry("", picks | {DECIDER: (2, 1)}), expectation.crowd)]
    assert PointsScorer([bets], contest.actual).points(worlds)[0] == pytest.approx(plain)


@pytest.mark.parametrize("lives", [1, 2])
def test_the_planner_finds_what_brute_force_does(lives):
    rng = np.random.default_rng(lives)
    plans = np.array(list(permutations(range(6), 5)))
    for _ in range(30):
        chances = np.clip(rng.uniform(0.1, 0.7, 6) + rng.normal(0, 0.15, (5, 6)), 0.02, 0.95)
        wins = chances[range(5), plans]
        unbeaten = wins.cumprod(axis=1)
        still_in = unbeaten if lives == 1 else unbeaten * (1 + ((1 - wins) / wins).cumsum(axis=1))
        found = Planner(chances, np.ones((5, 6), bool), np.ones(5), np.zeros(5, bool), lives).best()
        assert found == plans[still_in.sum(axis=1).argmax()].tolist()


def test_no_legal_entry_lasts_longer_than_the_advised_one():
    rules = rulebook(SIX_CLUBS, "survivor: {rounds: MD1-MD4}")
    picker = Picker(Snapshot.open(str(rules), Options(sims=16384)).field)
    keys = [field.key for field in picker.contest.form({})]
    worth = picker.expectations.choosing.worth_of
    best = max(worth(dict(zip(keys, teams, strict=True))) for teams in permutations(range(6), 4))
    assert worth(picker.choose("points", {}).summary.entry.picks) == pytest.approx(best, abs=0.01)


def test_the_plan_saves_a_favourite_and_keeps_to_pins_and_to_what_is_saved():
    picker = Picker(Snapshot.open("last-man-standing", Options(sims=4096)).wound_back().field)
    city = picker.contest.tournament.number_of["Manchester City"]
    assert picker.choose("points", {}).summary.entry.picks[SurvivorKey("MD2")] == city  # At home to Ipswich.
    early = {SurvivorKey("MD1"): city}
    for picks in (picker.choose("points", early).summary.entry.picks, picker.expectations.completed(early)):
        assert picks[SurvivorKey("MD1")] == city
        assert len(picks) == 38
        assert not picker.contest.breaches([Entry("", picks)])[0]


def test_who_is_out_and_when():
    table = season(
        "",
        {
            "Ana": picks_of(*WINNERS),
            "Bo": picks_of("Arsenal", "Chelsea", "Liverpool"),
            "Cy": picks_of("Arsenal", "Newcastle", "Liverpool"),  # A draw.
            "Di": picks_of("Chelsea", "Liverpool", "Manchester City"),
            "Ed": picks_of("Liverpool", "Arsenal", "Liverpool"),
        },
    )
    assert table.fates == [
        "Still in",
        "Still in",
        "Out in matchday 2 (Newcastle United)",
        "Out in matchday 1 (Chelsea)",
        "Out in matchday 3 (Liverpool again)",
    ]
    assert table.points.tolist() == [3, 3, 1, 0, 2]
    assert table.out.tolist() == [False, False, True, True, True]
    assert not table.breaches()
    assert not table.is_final
    assert table.outlook().win_chance.sum() == pytest.approx(1)


@pytest.mark.parametrize(
    ("terms", "given", "fate"),
    [
        ("", "Aston Villa", "Out in matchday 2 (Aston Villa)"),
        ("missing: highest_placed", "Brighton & Hove Albion", "Still in"),
        ("missing: loses", "no pick", "Out in matchday 2 (no pick)"),
        ("missing: loses, lives: 2", "no pick", "Still in, 1 life left"),
    ],
)
def test_a_missed_pick(terms, given, fate):
    table = season(terms, {"Ana": picks_of(*WINNERS), "Bo": picks_of("Arsenal", "", "Liverpool")})
    assert table.earned(table.entries[1])[1].line.pick == given
    assert table.fates[1] == fate
    assert table.points[1] == (1 if fate.startswith("Out") else 3)


@pytest.mark.parametrize(
    ("postponed", "points", "fate"),
    [
        ("through", 1, "Out in matchday 16 (Liverpool again)"),
        ("through_unused", 1, "Out in matchday 16 (Liverpool)"),
        ("missing", 0, "Out in matchday 15 (Arsenal)"),
        ("wait", 0, "Out in matchday 15 (Liverpool)"),
    ],
)
def test_a_match_that_is_played_weeks_later(postponed, points, fate):
    """Everton v Liverpool, of matchday 15, was drawn in February."""
    entries = {"Ana": picks_of("Liverpool", "Liverpool", first=15)}
    table = season(f"postponed: {postponed}", entries, date(2025, 3, 1))
    assert (table.points[0], table.fates[0]) == (points, fate)


@pytest.mark.parametrize(
    ("all_out", "winners", "points"),
    [
        ("share", ["Ana", "Bo"], [1, 1, 0]),
        ("play_on_once", ["Ana", "Bo"], [2, 2, 0]),
        ("play_on", ["Ana"], [4, 3, 0]),
    ],
)
def test_when_everyone_left_goes_out(all_out, winners, points):
    entries = {
        "Ana": picks_of("Arsenal", "Everton", "Southampton", "Manchester City"),
        "Bo": picks_of("Liverpool", "Wolves", "Everton", "Southampton"),
        "Cy": picks_of("Everton", *WINNERS),
    }
    table = season(f"all_out: {all_out}", entries, date(2024, 10, 10))
    assert table.points.tolist() == points
    assert table.prizes() == [(name, 1 / len(winners)) for name in winners]


def test_the_last_one_in_has_not_won_before_their_own_match():
    entries = {"Ana": picks_of("Manchester City"), "Bo": picks_of("Everton")}
    on_sunday = season("", entries, date(2024, 8, 18))
    assert on_sunday.fates == ["Still in", "Out in matchday 1 (Everton)"]
    assert not on_sunday.is_final
    assert not on_sunday.out.any()
    assert season("", entries, date(2024, 8, 19)).prizes() == [("Ana", 1)]


def test_a_game_that_starts_in_mid_season_starts_there_for_imagined_rivals_too():
    table = season("", {"You": picks_of("Arsenal", first=21)}, date(2025, 1, 10), rivals=9)
    assert table.fates == ["Still in"]
    pools = Expectations(table.field).pools(0)
    drawn = [entry for pool in pools for entry in pool.entries[1:]]
    assert {next(iter(entry.picks)) for entry in drawn} == {SurvivorKey("MD21")}
    assert not any(table.contest.breaches(drawn))
    assert len({entry.picks[SurvivorKey("MD21")] for entry in drawn}) > 3
    assert 0.05 < table.outlook().win_chance[0] < 0.3


def test_playing_to_win_allows_for_what_the_survivors_have_picked_and_have_left():
    def advised(rivals_picks):
        entries = {f"P{number}": picks_of(*rivals_picks) for number in range(8)} | {
            "You": picks_of("Newcastle")
        }
        choice = Picker(season("", entries, date(2024, 8, 23)).field).choose("win", {})
        return choice.summary.rows[1][0].pick, choice.prospects.win_chance.mean

    team, having_it_alone = advised(["Manchester City"])
    assert team == "Manchester City"
    assert having_it_alone > advised(["Arsenal"])[1]


def test_rivals_are_expected_to_herd_as_they_have_done():
    def on_the_favourite(first_picks):
        entries = {f"P{number}": picks_of(team) for number, team in enumerate(first_picks * 4)}
        pools = Expectations(season("", entries, date(2024, 8, 23)).field).pools(0)
        drawn = Counter(entry.picks[SurvivorKey("MD2")] for pool in pools for entry in pool.entries)
        return max(drawn.values()) / drawn.total()

    assert on_the_favourite(["Arsenal"] * 3) > 0.1 + on_the_favourite(
        ["Brighton", "Aston Villa", "Brentford"]
    )


def test_no_other_first_pick_wins_more_often_than_the_advised_one():
    rules = rulebook(SIX_CLUBS, "survivor: {rounds: MD1-MD3}")
    picker = Picker(Snapshot.open(str(rules), Options(sims=8192, rivals=9)).field)
    plans = [picker.contest.game.plan({SurvivorKey("MD1"): team}) for team in range(6)]
    chances = [picker.prospects(picker.entry(plan)).win_chance.mean for plan in plans]
    assert max(chances) - min(chances) > 0.03
    assert picker.choose("win", {}).prospects.win_chance.mean == pytest.approx(max(chances), abs=0.01)


def test_the_default_advice_leaves_the_herd(cli):
    def advised(options):
        return cli(f"next last-man-standing --as-of 2024-08-16 --sims 2048 --format csv {options}").rows[0][
            "pick"
        ]

    for_points = advised("--objective points")
    herd = entries_file({f"P{number}": picks_of(for_points) for number in range(8)})
    assert advised(f"--entries {herd}") != for_points


def test_someone_who_is_out_is_neither_advised_nor_reminded(cli):
    cli("new pool --me Di --rules last-man-standing")
    entries = {"Ana": picks_of("Arsenal"), "Bo": picks_of("Liverpool"), "Di": picks_of("Chelsea")}
    cli("import pool --yes", entries_file(entries))
    assert "Still to pick (Matchday 2): Ana, Bo\n" in cli("remind pool --as-of 2024-08-22").out
    ran = cli("next pool --as-of 2024-08-22 --sims 256 --format csv")
    assert not ran.rows
    assert "Out in matchday 1 (Chelsea)." in ran.err


def test_an_import_names_a_blank_row(cli):
    cli("new pool --me Di --rules last-man-standing")
    ran = cli("import pool --yes", write("a.csv", "Name,Week 1\nDi,Arsenal\nGus,\nBo,Chelsea\n"))
    assert "Passed over (no picks): 'Gus'." in ran.out
    assert "Nothing was found" not in ran.out


def test_nobody_is_asked_to_pick_once_the_game_is_won(cli):
    cli("new pool --me Di --rules last-man-standing")
    cli("import pool --yes", entries_file({"Bo": picks_of("Everton"), "Di": picks_of("Liverpool")}))
    assert "Still to pick" not in cli("remind pool --as-of 2024-08-22").out
    ran = cli("next pool --as-of 2024-08-22 --sims 64 --format csv")
    assert not ran.rows
    assert "The game is over" in ran.err
    assert place_text(Snapshot.open("pool", Options(as_of=date(2024, 8, 22))).standings) == "You have won"


def test_knockout_rounds_are_imported_under_their_usual_names(cli):
    cli("new pool --me Di --rules last-man-standing --tournament euro-2024")
    sheet = "Name,Round of 16,Quarter-finals,Semi,Final\nDi,France,Netherlands,England,Spain\n"
    cli("import pool --yes", write("a.csv", sheet))
    assert float(cli("standings pool --sims 64 --format csv").rows[0]["points"]) == 4
