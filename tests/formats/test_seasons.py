"""Club seasons against official tables and real draws."""

from collections import Counter, defaultdict
from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pytest
from making import read_rows, write

from poolcast.files.errors import InputError
from poolcast.forecast.chances import chances_of
from poolcast.forecast.forecast import Forecast
from poolcast.forecast.settings import Settings
from poolcast.formats.actual import Actual
from poolcast.formats.draws import with_ties
from poolcast.formats.loading import load_tournament
from poolcast.formats.match_names import MatchNames
from poolcast.formats.seasons import SeasonLackingError, season_named
from poolcast.ratings.models import DEFAULT_MODEL, load_state
from poolcast.views.bracket import bracket_tree
from poolcast.views.league import table_grid


def forecast_on(name, day, runs=4000):
    return Forecast(load_tournament(name), Settings(as_of=day, runs=runs))


def points_on(season, day, team):
    actual = Actual.on(season, day)
    return actual.world.points[season.number_of[team], 0]


def test_all_51_official_tables(shared):
    official = defaultdict(list)
    for row in read_rows(shared / "data/clubs/standings.csv"):
        official[row["tournament"]].append(row)
    assert len(official) == 51
    for name, rows in official.items():
        season = load_tournament(name, history=shared / "data/clubs")
        ours = table_grid(Actual(season)).records()
        assert not any(row["open"] for row in ours), name
        assert [(row["position"], row["team"], row["points"]) for row in ours] == [
            (int(row["position"]), season.roster.team(row["team"].split(" (")[0]), int(row["points"]))
            for row in rows
        ], name


@pytest.mark.parametrize("years", ["2024-25", "2025-26"])
def test_every_real_tie_comes_up_in_our_draws_with_its_host(shared, years):
    whole = load_tournament(f"champions-league-{years}", history=shared / "data/clubs")
    real = Actual(whole)
    after_the_league = max(whole.fixtures[index].date for index in whole.table_fixtures)
    forecast = Forecast(whole, Settings(as_of=after_the_league + timedelta(1)))
    # Any ratings serve to show what can be drawn, and these need no fitting.
    forecast.rated.eve_state = forecast.rated.state = load_state(
        DEFAULT_MODEL, whole.source, before=None
    ).including(whole.teams)
    assert all(forecast.tournament.fixtures[index].awaits_draw for index in whole.knockouts[:-1])
    worlds = forecast.simulator().worlds(16384)
    for stage in whole.knockout.values():
        hosts, guests = worlds.sides(stage.deciders)
        for index in stage.deciders:
            host, guest = real.pairing(index)
            assert ((hosts == host) & (guests == guest)).any(), real.title(index)


def test_a_deduction_counts_from_its_day_and_an_appeal_gives_points_back(shared):
    season = load_tournament("premier-league-2023-24", history=shared / "data/clubs")
    without = replace(season, deductions=())
    days = [date(2023, 11, 17), date(2023, 11, 18), date(2024, 3, 1), None]
    assert [points_on(without, day, "Everton") - points_on(season, day, "Everton") for day in days] == [
        0,
        10,
        6,
        8,
    ]


def test_a_curtailed_season_was_still_to_be_played_until_it_was_ended(shared):
    season = load_tournament("ligue-1-2019-20", history=shared / "data/clubs")
    assert len(Actual.on(season, date(2020, 4, 1)).coming) == 101
    assert season.finished


def test_the_bundled_premier_league_ends_as_it_did(cli):
    rows = cli("table premier-league-2024-25 --format csv").rows
    assert list(rows[0])[:4] == ["group", "position", "team", "points"]
    assert [(row["team"], row["points"]) for row in (rows[0], rows[-1])] == [
        ("Liverpool", "84"),
        ("Southampton", "12"),
    ]


def test_a_seasons_forecast_adds_up(cli):
    rows = cli("forecast bundesliga-2024-25 --as-of 2025-01-01 --sims 2000 --format csv").rows
    assert list(rows[0])[:3] == ["team", "expected_points", "winner"]
    assert rows[0]["team"] == "Bayern Munich"
    sums = [sum(float(row[column]) for row in rows) for column in ("winner", "top_four", "relegated")]
    assert sums == pytest.approx([1, 4, 2])
    assert all(
        int(row["points_low"]) < float(row["expected_points"]) < int(row["points_high"]) for row in rows
    )


def test_expected_points_agree_with_the_matches_own_chances():
    forecast = forecast_on("premier-league-2024-25", date(2025, 4, 15), runs=30_000)
    expected = forecast.actual.world.points[:, 0].astype(float)
    for index in forecast.actual.coming:
        grid = forecast.match_grid(index)
        wins = np.tril(grid, -1).sum(), np.triu(grid, 1).sum()
        expected[list(forecast.actual.pairing(index))] += 3 * np.array(wins) + np.trace(grid)
    assert chances_of(forecast).expected_points == pytest.approx(expected, abs=0.08)


def test_strength_drifts_so_that_a_long_season_is_less_sure():
    def deviation(drifts):
        forecast = forecast_on("premier-league-2024-25", date(2024, 8, 16))
        if not drifts:
            forecast.strengths = replace(forecast.strengths, yearly_drift=0.0)
        return forecast.simulator().worlds(4000).points.std(axis=1).mean()

    assert deviation(drifts=True) > deviation(drifts=False) + 0.1


@pytest.mark.parametrize(
    "day",
    [
        "2024-09-17",
        "2025-01-30",
        "2025-02-05",
        "2025-02-15",
        "2025-02-25",
        "2025-03-08",
        "2025-04-12",
        "2025-05-20",
    ],
)
def test_the_champions_league_is_forecast_from_any_day(day):
    forecast = forecast_on("champions-league-2024-25", date.fromisoformat(day), runs=1000)
    tournament, real = forecast.tournament, forecast.actual.world
    worlds = forecast.simulator().worlds(1000)
    for name in ("goals", "tie_sides", "tie_winners", "order"):
        known = getattr(real, name)
        assert ((getattr(worlds, name) == known) | (known < 0)).all()
    for stage in tournament.knockout.values():
        assert (worlds.reached(stage.id).sum(axis=0) == 2 * len(stage.ties)).all()
        for legs in stage.ties:
            aggregate = worlds.score(legs[-1], "shoot_out").astype(int)
            after_90 = worlds.score(legs[-1], "90").astype(int)
            if len(legs) == 2:
                assert (worlds.sides(legs[0]) == worlds.sides(legs[1])[::-1]).all()
                aggregate += worlds.score(legs[0], "shoot_out")[::-1]
                after_90 += worlds.score(legs[0], "90")[::-1]
            assert (aggregate[0] != aggregate[1]).all()
            assert (
                worlds.winner(legs[-1]) == np.where(aggregate[0] > aggregate[1], *worlds.sides(legs[-1]))
            ).all()
            assert (aggregate == after_90)[:, after_90[0] != after_90[1]].all()
    chances = chances_of(forecast)
    reach = chances.stages()
    assert [round(chance.sum()) for chance in reach.values()] == [24, 16, 8, 4, 2, 1]
    assert reach["play_off"] == pytest.approx(worlds.got_to("play_off").mean(axis=1))
    assert all(
        set(np.flatnonzero(worlds.reached(stage).any(axis=1))) <= forecast.actual.possible.alive_for[stage]
        for stage in tournament.rounds
    )
    assert bracket_tree(forecast.actual, chances, {}).champion.team in tournament.teams


def test_a_draw_is_simulated_until_it_is_recorded():
    before = forecast_on("champions-league-2024-25", date(2025, 1, 30))
    tournament, number = before.tournament, before.tournament.number_of
    worlds = before.simulator().worlds(4000)
    hosts, guests = worlds.sides(tournament.knockout["play_off"].deciders)
    met = Counter(guests[hosts == number["Real Madrid"]].tolist())
    assert {tournament.teams[team]: count / 4000 for team, count in met.items()} == pytest.approx(
        {"Manchester City": 0.5, "Celtic": 0.5}, abs=0.03
    )
    drawn = Actual(
        with_ties(
            Actual(tournament), "play_off", [(number["Real Madrid"], number["Celtic"])], date(2025, 1, 31)
        )
    )
    assert {drawn.title(index) for index in drawn.coming} == {
        "Celtic v Real Madrid",
        "Real Madrid v Celtic",
        "Manchester City v Bayern Munich",
        "Bayern Munich v Manchester City",
    }
    assert not Actual.on(drawn.tournament, date(2025, 1, 31)).coming
    with pytest.raises(InputError, match="cannot give Real Madrid v Juventus"):
        with_ties(Actual(tournament), "play_off", [(number["Real Madrid"], number["Juventus"])], None)


def test_a_tie_whose_draw_is_not_recorded_is_not_taken_for_the_league_match():
    names = MatchNames(forecast_on("champions-league-2024-25", date(2025, 1, 30)).actual)

    def stages(text):
        return [match.pairing.stage for match in names.fitting(text)]

    assert stages("Juventus v PSV") == ["group", "play_off"]
    assert stages("Juventus v PSV (2024-09-17)") == ["group"]
    assert stages("Celtic v Bayern") == ["play_off"]
    assert stages("Celtic v Juventus") == []


def test_the_bracket_shows_both_legs_and_the_shoot_out():
    forecast = forecast_on("champions-league-2024-25", None, runs=64)

    def figures(seat):
        yield (seat.stage, seat.team), seat.figure
        for feeder in seat.feeders:
            yield from figures(feeder)

    shown = dict(figures(bracket_tree(forecast.actual, chances_of(forecast), {}).champion))
    assert shown["round_of_16", "Liverpool"] == "1+0(1)"
    assert shown["round_of_16", "Paris Saint-Germain"] == "0+1(4)"
    assert shown["final", "Paris Saint-Germain"] == "5"


def test_a_name_without_years_is_the_running_season():
    assert season_named("La Liga").id == "la-liga-2026-27"
    assert season_named("serie-a-2023/2024").id == "serie-a-2023-24"
    with pytest.raises(InputError, match="ligue-1-2023-24"):
        season_named("ligue-1-2023-25")
    with pytest.raises(SeasonLackingError):
        load_tournament("la-liga")


def test_a_users_file_can_add_a_deduction_to_a_season(cli):
    write("mine.yaml", "format: premier-league\nseason: 2024-25\ndeductions: [{team: Liverpool, points: 15}]")
    top = cli("table mine.yaml --format csv").rows[:3]
    assert [(row["team"], row["points"]) for row in top] == [
        ("Arsenal", "74"),
        ("Manchester City", "71"),
        ("Liverpool", "69"),
    ]


def test_each_clubs_chance_of_each_place(cli):
    rows = cli("forecast bundesliga-2024-25 --as-of 2025-05-01 --table places --sims 1000 --format csv").rows
    assert list(rows[0]) == ["team", "place", "probability"]
    by_place = np.array([float(row["probability"]) for row in rows]).reshape(18, 18)
    assert by_place.sum(axis=0) == pytest.approx(np.ones(18))
    assert (rows[0]["team"], rows[0]["place"], by_place[0, 0] > 0.99) == ("Bayern Munich", "1", True)


@pytest.mark.parametrize(("first", "second"), [("Man Utd", "Spurs"), ("Spain", "Japan")])
def test_one_match_has_its_first_team_at_home_unless_it_is_neutral(cli, first, second):
    def chances(text, *flags):
        (row,) = cli("forecast --format csv", text, *flags).rows
        return [float(row[column]) for column in ("p_home", "p_draw", "p_away")]

    neutral = chances(f"{first} v {second}", "--neutral")
    assert chances(f"{second} vs {first}", "--neutral") == pytest.approx(neutral[::-1], abs=1e-4)
    assert chances(f"{first} v {second}")[0] > neutral[0] + 0.04


@pytest.mark.parametrize(
    ("text", "cause"), [("Manchester v Chelsea", "Manchester City or"), ("Spain v Arsenal", "rated apart")]
)
def test_one_match_never_guesses_a_team(cli, text, cause):
    assert cause in cli("forecast", text, status=2).err
