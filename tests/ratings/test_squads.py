from datetime import date

import numpy as np
import pytest
from making import write, write_rows

from poolcast.actions.settings import add_squads
from poolcast.evaluation.backtest import backtest
from poolcast.evaluation.squad_fitting import fit_squads
from poolcast.files.errors import InputError
from poolcast.forecast.forecast import Forecast
from poolcast.forecast.settings import Settings
from poolcast.formats.loading import load_tournament
from poolcast.ratings.history import History, Played
from poolcast.ratings.models import load_state, outcome_chances
from poolcast.ratings.sources import MEN, WOMEN
from poolcast.ratings.squads.levels import Squad, Squads, bundled_before, squads_text
from poolcast.ratings.squads.tables import Measured, SquadTable, read_squad_tables
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot

OPENING = date(2022, 11, 20)


def world_cup(**settings):
    return Forecast(load_tournament("world-cup-2022"), Settings(**{"as_of": OPENING, **settings}))


def test_a_rating_is_its_results_and_its_squad():
    default, by_results = world_cup(), world_cup(model="bayes-results")
    points = default.squad_points()
    assert default.ratings() == pytest.approx(
        {team: by_results.ratings()[team] + points[team] for team in points}
    )
    gained = (default.strengths.strength - by_results.strengths.strength) * default.strengths.elo_per_lead
    assert gained == pytest.approx([points[team] for team in default.whole.teams])
    assert points["France"] > points["Iran"] + 30
    assert not by_results.squad_points()
    assert not load_state("bayes-elo", WOMEN, before=None).squads


def test_a_table_counts_from_the_day_after_and_halves_in_four_years():
    assert bundled_before(date(2022, 11, 1)).day < date(2022, 11, 1) == bundled_before(date(2022, 11, 2)).day
    state = load_state("bayes-elo", before=None)
    now, later = (state.squad_points(date(year, 1, 1))["France"] for year in (2028, 2032))
    assert later == pytest.approx(now / 2)


def test_levels_follow_a_history_whose_zero_lies_elsewhere():
    squads = Squads(None, {"spain": Squad(1.5, 0.4), "fiji": Squad(-0.5, 0.1)}, 0)
    moved = squads.on_scale_of({"Spain": 0.5, "Fiji": -1.5})
    assert moved.shifts(["Spain", "Fiji"], np.array([0.5, -1.5]), 0) == pytest.approx([0, 0])


def made_up_years(scrambled_from):
    """Teams whose true strengths change each year, and tables that know them."""
    rng, matches, tables = np.random.default_rng(0), [], []
    teams, strength = load_tournament("world-cup-2022").teams, rng.normal(0, 0.4, 32)
    for year in range(2010, 2014):
        strength = strength + rng.normal(0, 0.3, 32)
        told = strength if year < scrambled_from else -strength
        measured = {team: Measured(value, 1, 27) for team, value in zip(teams, told, strict=True)}
        tables.append(SquadTable("made up", date(year, 1, 1), measured))
        for week in range(1, 20):
            for home, away in rng.permutation(32).reshape(-1, 2):
                goals = tuple(
                    rng.poisson(np.exp((strength[home] - strength[away]) * np.array([1, -1]))).clip(0, 9)
                )
                day = date.fromisocalendar(year, week + 1, 3)
                goals = goals if year < scrambled_from - 1 else goals[:: 1 if scrambled_from > 2020 else -1]
                matches.append(Played(day, teams[home], teams[away], goals, goals, neutral=True))
    return tables[1:], History.of(matches)


def test_the_weights_are_learnt_from_earlier_years_only():
    real, scrambled = fit_squads(*made_up_years(2100)), fit_squads(*made_up_years(2013))
    assert real[0].day == date(2012, 1, 1)
    assert real[0].teams["spain"].pull > 0.15
    assert squads_text(real[:1]) == squads_text(scrambled[:1])
    assert squads_text(real) != squads_text(scrambled)


def values_file(name="values.csv", spoil=None, day=""):
    """Market values that say what the results say, but for the teams in `spoil`."""
    strengths = world_cup().eve_state.strengths_by_results() | (spoil or {})
    rows = [(day, team, f"€{np.exp(3 * strength):.2f}m") for team, strength in strengths.items()]
    return write_rows(name, [("date", "team", "value"), *rows])


def test_a_users_table_of_any_measure_replaces_the_bundled_one():
    agreeing = world_cup(squads=values_file()).squad_points()
    rich = world_cup(squads=values_file(spoil={"Qatar": 1.8}))
    assert rich.squad_points()["Qatar"] > agreeing["Qatar"] + 100
    assert agreeing != world_cup().squad_points()
    assert rich.in_force() == ["your squads"]


@pytest.mark.parametrize(
    "written",
    [
        ("€1.2bn", "€950.00m", "€800k"),
        ("1,200,000,000", "950,000,000", "800,000"),
        ("1,2 Mrd. €", "950 Mio. €", "800 Tsd. €"),
        ("EUR 1.2 billion", "950 million", "€800Th."),
    ],
)
def test_amounts_as_people_copy_them(written):
    path = write_rows("values.csv", [("Team", "Market value"), *zip("ABC", written, strict=True)])
    (table,) = read_squad_tables(path, str)
    assert [measured.value for measured in table.teams.values()] == pytest.approx([1.2e9, 9.5e8, 8e5])


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("Spain,9\nJapan,5", "fewer than 8"),
        ("Spain,9\nEspaña,5", "listed twice"),
        ("Spian,9", "Spian"),
        (",9", "no table"),
    ],
)
def test_a_table_that_cannot_serve_is_refused(rows, cause):
    with pytest.raises(InputError, match=cause):
        world_cup(squads=write("values.csv", f"team,value\n{rows}\n")).validate()


def test_a_pool_keeps_its_tables_by_day(cli):
    cli("new pool --tournament world-cup-2022 --me Sam")
    later = date(2022, 11, 25)
    add_squads(Snapshot.open("pool", Options(as_of=OPENING)), values_file())
    add_squads(Snapshot.open("pool", Options(as_of=later)), values_file(spoil={"Qatar": 1.8}))
    values_file(spoil={"Qatar": 1.8}, day=later)

    def qatar(arguments):
        rows = cli(f"ratings {arguments} --format csv").rows
        return next(float(row["squad"]) for row in rows if row["team"] == "Qatar")

    assert qatar(f"pool --as-of {later}") > qatar(f"pool --as-of {OPENING}") + 100
    given = f"world-cup-2022 --as-of {later} --squads values.csv"
    assert qatar(f"pool --as-of {later}") == pytest.approx(qatar(given), abs=0.1)
    assert qatar("--squads values.csv") > qatar("") + 50


def test_the_backtest_scores_the_default_as_users_get_it(shared):
    history, since = MEN.read(shared / "data/men"), date(2022, 11, 20)
    tested = backtest("bayes-elo", history, since, since)
    opener = tested.chances[tested.home.index("Qatar")]
    assert opener == pytest.approx(outcome_chances(world_cup().match_grid(0)), abs=0.002)
    assert opener != pytest.approx(outcome_chances(world_cup(model="bayes-results").match_grid(0)), abs=0.004)


def test_values_that_fall_with_strength_are_not_read_as_a_ranking():
    best_first = ["Brazil", "Argentina", "Spain", "England", "Croatia", "Japan", "Ghana", "Qatar"]
    rows = "\n".join(f"{team},{100 * place}" for place, team in enumerate(best_first, 1))
    with pytest.raises(InputError, match="lower for the stronger teams"):
        world_cup(squads=write("values.csv", f"team,value\n{rows}\n")).validate()


FAVOURITES = (
    "team,value\nEngland,€1.5bn\nFrance,€1.3bn\nSpain,€1.2bn\nPortugal,€1.0bn\nBrazil,€950m\nGermany,€850m\n"
    "Netherlands,€800m\nArgentina,€750m\nBelgium,€550m\n"
)


def test_a_list_of_favourites_leaves_the_other_teams_their_bundled_squads():
    whole = load_tournament("world-cup-2026")
    bundled, listed = (
        Forecast(whole, Settings(as_of=whole.opening_day, squads=path)).squad_points()
        for path in (None, write("values.csv", FAVOURITES))
    )
    assert listed["England"] > bundled["England"]
    assert [listed[team] for team in ("Iran", "Norway")] == pytest.approx(
        [bundled["Iran"], bundled["Norway"]], abs=0.1
    )


def test_a_value_that_has_lost_its_unit_is_refused():
    with pytest.raises(InputError, match="Iran's 45 has no unit"):
        read_squad_tables(write("values.csv", FAVOURITES + "Iran,45\n"), str)
    (table,) = read_squad_tables(write("values.csv", FAVOURITES + "Fiji,800000\n"), str)
    assert table.teams["Fiji"].value == 800_000


def test_ratings_say_whose_squads_they_hold(cli):
    values_file(day="2022-11-25")
    assert "your squads of 2022-11-25" in cli("ratings --squads values.csv").out
    earlier = cli("ratings world-cup-2022 --squads values.csv --as-of 2022-11-21").out
    assert "· squads of 2022-11-01" in earlier
    assert "values.csv has no table from 2022-11-21 or before" in earlier


@pytest.mark.parametrize(
    "text",
    [
        "Club\tSquad\tø market value\tTotal market value\nIran Iran\t26\t€2.00m\t€50.00m\nTotal\t26\t€2.00m\t€50.00m",
        "Rank,Team,Total Points,Previous Points\n20,Iran,50000000,7\n21,Fiji,-,7",
        "Most valuable teams\n\nNation;Value (EUR)\nIran;€50m\nFiji;€0\nTonga;n/a",
    ],
)
def test_tables_under_other_headings_and_with_gaps(text):
    (table,) = read_squad_tables(write("values.csv", text), str)
    assert table.teams == {"Iran": Measured(5e7)}


def test_a_value_in_other_units_than_the_rest_is_refused():
    with pytest.raises(InputError, match="Iran's value is 33 times"):
        world_cup(squads=write("values.csv", FAVOURITES + "Iran,€50bn\n")).validate()


def test_a_newer_table_leaves_the_older_one_to_the_teams_that_it_lacks():
    rows = FAVOURITES.splitlines()[1:]
    older = [f"2022-11-10,{row}" for row in (*rows, "Qatar,€900m", "Ghana,€100m", "Iran,€60m")]
    newer = [f"2022-11-15,{row}" for row in rows]
    first, both = (
        world_cup(squads=write("values.csv", "\n".join(["date,team,value", *listed]))).squad_points()
        for listed in (older, older + newer)
    )
    assert first["Qatar"] > world_cup().squad_points()["Qatar"] + 50
    assert both["Qatar"] == pytest.approx(first["Qatar"], abs=0.1)


def test_without_bundled_squads_a_table_moves_only_its_own_teams():
    text = FAVOURITES + "Qatar,€15m\nIran,€60m\n"
    points = world_cup(model="bayes-results", squads=write("values.csv", text)).squad_points()
    listed = [points.pop(row.split(",")[0]) for row in text.splitlines()[1:]]
    assert not any(points.values())
    assert max(listed) > 10
    assert sum(listed) == pytest.approx(0, abs=1)


def test_one_match_is_forecast_with_the_users_squads(cli):
    values_file(spoil={"Qatar": 1.8})
    plain, rich = (cli(f"forecast 'Qatar v Ghana' {more}").out for more in ("", "--squads values.csv"))
    assert "your squads" in rich
    assert plain.splitlines()[2] != rich.splitlines()[2]
