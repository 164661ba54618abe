from datetime import date

import numpy as np
import pytest
from making import read_rows, write, write_rows

from poolcast.actions.settings import add_odds
from poolcast.evaluation.claims import read_claims
from poolcast.files.errors import InputError
from poolcast.forecast.chances import chances_of
from poolcast.forecast.forecast import Forecast
from poolcast.forecast.market import Meeting, Nudge, Priced, blend, outcomes, taught_shifts
from poolcast.forecast.odds import odds_on, read_odds_file
from poolcast.forecast.prices import match_chances, without_margin
from poolcast.forecast.settings import Settings
from poolcast.forecast.title_odds import TitleRace
from poolcast.formats.actual import Actual
from poolcast.formats.loading import load_tournament
from poolcast.ratings.models import outcome_chances
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot

OPENING, QUARTERS = date(2022, 11, 20), date(2022, 12, 8)
HEAD = "date,home,away,odds_home,odds_draw,odds_away\n"


def world_cup(*odds, day=OPENING):
    paths = tuple(write(f"prices{number}.csv", text) for number, text in enumerate(odds))
    forecast = Forecast(load_tournament("world-cup-2022"), Settings(as_of=day, odds=paths, runs=20_000))
    forecast.validate()
    return forecast


def moved(forecast):
    shifts = forecast.strengths.strength - forecast.model_strengths.strength
    return dict(zip(forecast.whole.teams, shifts, strict=True))


def opener(forecast):
    return outcome_chances(forecast.match_grid(0))


def test_a_match_gets_its_own_odds_once_in_the_grid_and_the_worlds():
    target = blend(opener(world_cup()), match_chances(["12", "6", "1.25"]), 0.9)
    forecast = world_cup(HEAD + "2022-11-10,Ecuador,Qatar,1.25,6,12\n")
    assert opener(forecast) == pytest.approx(target, abs=0.002)
    home, away = forecast.simulator().worlds(50_000).goals[:, 0]
    assert (home < away).mean() == pytest.approx(target[2], abs=0.01)
    assert forecast.in_force() == ["odds on 1 match"]


def test_odds_on_one_match_move_its_teams_in_their_later_ones():
    shifts = moved(world_cup(HEAD + "2022-11-19,Qatar,Ecuador,12,6,1.25\n", day=date(2022, 11, 24)))
    assert shifts.pop("Ecuador") == pytest.approx(-shifts["Qatar"])
    assert shifts.pop("Qatar") < -0.05
    assert not any(shifts.values())


def test_many_quotes_teach_a_gap_once_and_old_ones_teach_less():
    strengths = world_cup().model_strengths
    meetings = [Meeting(0, other) for other in range(1, 32)]
    quotes = [Priced(meeting, outcomes(strengths, meeting, Nudge(0.2))) for meeting in meetings]
    shifts = taught_shifts(strengths, quotes)
    assert 0.18 < shifts[0] - shifts[1:].mean() < 0.205
    stale = taught_shifts(strengths, [quote._replace(years_ago=1) for quote in quotes])
    assert 0 < stale[0] < 0.6 * shifts[0]


def test_the_newest_quote_counts_and_a_replay_sees_no_later_one():
    old, new = "2022-11-01,Qatar,Ecuador,1.3,5,10\n", "2022-11-15,Qatar,Ecuador,4,3.5,1.9\n"
    assert (opener(world_cup(HEAD + new + old)) == opener(world_cup(HEAD + new))).all()
    tournament = load_tournament("asian-cup-2027")
    rows = "2027-12-22,Saudi Arabia,Palestine,4,3.5,1.9\n2027-12-01,Saudi Arabia,Palestine,1.3,5,10\n"
    settings = Settings(as_of=date(2027, 12, 14), odds=(write("twice.csv", HEAD + rows),))
    (quote,) = Forecast(tournament, settings).opinions.odds.matches.values()
    assert quote.day == date(2027, 12, 1)


def test_a_what_if_in_a_replay_sees_no_later_odds():
    path = write("late.csv", HEAD + "2022-11-24,Qatar,Senegal,1.3,5,10\n")
    settings = Settings(supposed_on=OPENING, odds=(path,))
    assert not Forecast(load_tournament("world-cup-2022").as_of(OPENING), settings).opinions.odds.matches


def test_a_rematch_takes_only_the_odds_quoted_for_it(cli):
    cli("new pool --tournament copa-america-2024 --me Sam")
    write("pool/odds.csv", HEAD + ",Argentina,Canada,1.3,5,10\n")

    def priced_stages():
        forecast = Snapshot.open("pool", Options(as_of=date(2024, 7, 8))).plain_forecast()
        return [forecast.tournament.fixtures[index].stage for index in forecast.opinions.odds.matches]

    assert priced_stages() == ["group"]
    undated = write("new.csv", HEAD + ",Canada,Argentina,9,5,1.3\n")
    assert "meet twice" in cli("forecast pool --as-of 2024-07-08 --odds new.csv", status=None).err
    undated.rename("pool/odds-2024-07-07.csv")
    assert sorted(priced_stages()) == ["group", "semi_final"]


def test_added_odds_are_dated_by_the_day_on_which_they_came(cli):
    cli("new pool --tournament world-cup-2022 --me Sam")
    later = Snapshot.open("pool", Options(as_of=date(2022, 11, 24)))
    add_odds(later, write("new.csv", HEAD + ",Qatar,Senegal,1.3,5,10\n"))
    pool = Snapshot.open("pool", Options())
    assert pool.on(later.day).plain_forecast().opinions.odds.matches
    assert not pool.on(OPENING).plain_forecast().opinions.odds.matches


def test_outright_odds_move_the_title_chances_to_the_blend(shared):
    path, whole = shared / "data/rivals/outright_odds.csv", load_tournament("world-cup-2018")
    prices = {row["team"]: 1 / float(row["odds"]) for row in read_rows(path) if row["tournament"] == whole.id}
    plain, blended = (
        chances_of(Forecast(whole, Settings(as_of=whole.opening_day, odds=odds))).stages()["winner"]
        for odds in ((), (path,))
    )
    target = blend(plain, without_margin(np.array([prices[team] for team in whole.teams]), 1), 0.5)
    assert abs(blended - target).max() < 0.006 < 0.015 < abs(plain - target).max()


def test_a_title_list_is_judged_as_a_whole():
    signed = moved(world_cup("team,odds\nBrazil,+300\nSpain,+500\nDenmark,+1600\n"))
    assert moved(world_cup('team,odds\nBrazil,300\nSpain,500\nDenmark,"1,600"\n')) == signed
    long_shots = moved(world_cup("team,odds\nQatar,251\nGhana,501\nTunisia,1001\n"))
    assert long_shots == moved(world_cup("team,odds\nQatar,250/1\nGhana,500/1\nTunisia,1000/1\n"))
    with pytest.raises(InputError, match=r"Spain's 700 .* \+700"):
        world_cup("team,odds\nBrazil,4\nFrance,7.5\nSpain,700\n")
    with pytest.raises(InputError, match="cannot be one market"):
        world_cup("team,odds\n" + "".join(f"{team},90\n" for team in signed))


@pytest.mark.parametrize("quoted", [OPENING, QUARTERS])
def test_undated_title_odds_that_agree_with_the_model_change_nothing(quoted):
    then = world_cup(day=quoted)
    chances = dict(zip(then.whole.teams, chances_of(then).stages()["winner"], strict=True))
    rows = "".join(f"{team},{1 / chance:.2f}\n" for team, chance in chances.items() if chance > 0.01)
    forecast = world_cup("team,odds\n" + rows, day=QUARTERS)
    assert max(map(abs, moved(forecast).values())) < 0.025
    assert bool(forecast.at_opening.in_force()) == (quoted == OPENING)


def test_fivethirtyeights_matches_load_untouched():
    columns = "season,date,league_id,league,team1,team2,spi1,spi2,prob1,prob2,probtie,score1,score2\n"
    rows = [
        "2022,2022-11-20,1908,FIFA World Cup,Qatar,Ecuador,51,72,0.2,0.5,0.3,0,2",
        "2022,2022-11-21,1908,FIFA World Cup,USA,Wales,74,65,0.45,0.25,0.3,1,1",
        "2022,2022-11-21,2413,English League One,Derby County,Barnsley,30,30,0.4,0.3,0.3,1,1",
        "2022,2022-12-03,1908,FIFA World Cup,Netherlands,USA,86,73,0.66,0.34,0.0,3,1",
        "2018,2018-06-15,1908,FIFA World Cup,Portugal,Spain,84,91,0.2,0.5,0.3,3,3",
    ]
    text = columns + "\n".join(rows)
    (claims,) = read_claims([write("spi_matches.csv", text)], Actual(load_tournament("world-cup-2022")))
    assert (claims.forecaster, len(claims.matches)) == ("fivethirtyeight", 2)
    assert claims.matches[0] == pytest.approx([0.2, 0.3, 0.5])
    assert list(world_cup(text).opinions.odds.matches) == [0]
    with pytest.raises(InputError, match="Ekwadr"):
        world_cup(text.replace("Ecuador", "Ekwadr"))


def test_fivethirtyeights_stages_are_scored_as_they_stood_before_the_tournament():
    stages = ("make_round_of_16", "make_quarters", "make_semis", "make_final", "win_league")
    path = write_rows(
        "wc_forecasts.csv",
        [
            ("forecast_timestamp", "team", "group", *stages, "timestamp"),
            ("2022-12-18 17:56:03 UTC", "Argentina", "C", 1, 1, 1, 1, 1, "2022-12-18 17:56:44 UTC"),
            ("2022-11-20 18:01:09 UTC", "Argentina", "C", 0.9, 0.6, 0.4, 0.2, 0.1, "2022-11-20 18:02:00 UTC"),
            (
                "2022-11-16 16:00:55 UTC",
                "Argentina",
                "C",
                0.8,
                0.5,
                0.3,
                0.2,
                0.08,
                "2022-11-16 16:01:00 UTC",
            ),
        ],
    )
    whole = load_tournament("world-cup-2022")
    (claims,) = read_claims([path], Actual(whole))
    assert claims.stages["quarter_final"][whole.number_of["Argentina"]] == 0.5
    (title,) = Forecast(whole, Settings(as_of=OPENING, odds=(path,))).opinions.odds.titles
    assert title.prices[whole.number_of["Argentina"]].decimal == 0.08


def league(*odds):
    clubs = "Arsenal, Chelsea, Liverpool, Everton, Fulham, Brentford, Aston Villa, Newcastle United"
    path = write("league.yaml", f"clubs: true\nteams: [{clubs}]\nschedule: home_and_away\n")
    paths = tuple(write(f"prices{number}.csv", text) for number, text in enumerate(odds))
    return Forecast(load_tournament(str(path)), Settings(odds=paths, runs=20_000))


def test_odds_on_a_league_match_are_for_that_ground_and_teach_the_return_match():
    plain, priced = league(), league(HEAD + ",Everton,Arsenal,1.5,4.5,7\n")
    (index,) = priced.opinions.odds.matches
    assert priced.actual.names(index) == ("Everton", "Arsenal")
    (back,) = set(priced.actual.meetings(*priced.actual.pairing(index))) - {index}
    arsenal_at_home = [outcome_chances(forecast.match_grid(back))[0] for forecast in (plain, priced)]
    assert 0.3 < arsenal_at_home[1] < arsenal_at_home[0] - 0.1


def test_a_replay_leaves_out_undated_odds_that_know_the_semi_finalists():
    semi_finalists = "team,odds\nFrance,2.1\nArgentina,2.6\nCroatia,8\nMorocco,11\n"
    replay = world_cup(semi_finalists, day=date(2022, 12, 3))
    assert not any(moved(replay).values())
    assert replay.in_force() == ["not prices0.csv, which looks like odds of 2022-12-11"]
    assert moved(world_cup(semi_finalists, day=date(2022, 12, 12)))["France"] > 0.01


@pytest.mark.parametrize("year", [2018, 2026])
@pytest.mark.parametrize("listed", [3, 8, 48])
def test_real_opening_odds_without_their_date_still_count_at_the_opening(shared, year, listed):
    whole = load_tournament(f"world-cup-{year}")
    rows = [
        row for row in read_rows(shared / "data/rivals/outright_odds.csv") if row["tournament"] == whole.id
    ]
    favourites = sorted(rows, key=lambda row: float(row["odds"]))[:listed]
    path = write_rows("title.csv", [("team", "odds"), *((row["team"], row["odds"]) for row in favourites)])
    assert Forecast(whole, Settings(as_of=whole.opening_day, odds=(path,))).in_force() == ["outright odds"]


def prices_in(text):
    tournament = load_tournament("world-cup-2022")
    return odds_on(
        OPENING, [read_odds_file(write("odds.txt", text), tournament)], Actual.on(tournament, OPENING)
    )


@pytest.mark.parametrize(
    "text",
    [
        "World Cup 2022\nBrazil 4/1\nSouth Korea 250/1\nAny other 3/1",
        "Winner\nBrazil\n5.0\nSouth Korea\n251.0\nWales\nSUSP",
        "Brazil\t4/1\nSouth Korea\t250/1",
        "Selection;Odds (decimal)\nBrazil;5,00\nSouth Korea;251,00\nWales;-",
    ],
)
def test_title_odds_as_they_are_copied(text):
    (clean,) = prices_in("team,odds\nBrazil,4/1\nSouth Korea,250/1").titles
    (copied,) = prices_in(text).titles
    assert {team: price.decimal for team, price in copied.prices.items()} == pytest.approx(
        {team: price.decimal for team, price in clean.prices.items()}
    )


def test_a_list_under_a_heading_that_is_not_odds_is_not_read_as_odds():
    with pytest.raises(InputError, match="holds no odds"):
        prices_in("team,rank\nBrazil,2\nWales,19")


@pytest.mark.parametrize(
    "header", ["Home,Away,1,X,2", "HomeTeam,AwayTeam,B365H,B365D,B365A", "Home team,Away team,Home,Draw,Away"]
)
def test_match_odds_under_other_headings_and_not_all_priced(header):
    (quote,) = prices_in(f"{header}\nQatar,Ecuador,4,4,2\nEngland,Iran,,,").matches.values()
    assert quote.chances == pytest.approx([0.25, 0.25, 0.5])


def test_one_newer_price_does_not_displace_a_list():
    forecast = world_cup("date,team,odds\n2022-11-10,Brazil,3\n2022-11-10,Spain,30\n2022-11-15,Brazil,4\n")
    assert moved(forecast)["Spain"] < -0.05
    assert forecast.in_force() == ["outright odds", "not prices0.csv's title odds on one team alone"]


def test_a_pool_keeps_the_day_in_the_name_of_added_odds(cli):
    cli("new pool --tournament world-cup-2022 --me Sam")
    snapshot = Snapshot.open("pool", Options(as_of=OPENING))
    add_odds(snapshot, write("bet-2022-11-01.csv", HEAD + ",Qatar,Ecuador,4,4,2\n"))
    assert [path.name for path in snapshot.folder.odds_files()] == ["odds-2022-11-01-01.csv"]


def our_own_title_odds(morning, quoted_on=""):
    forecast = world_cup(day=morning)
    chances = TitleRace(forecast.actual, forecast.strengths).chances
    rows = zip(forecast.whole.teams, chances, strict=True)
    return "date,team,odds\n" + "".join(f"{quoted_on},{team},{1 / p:.2f}\n" for team, p in rows if p > 0.01)


@pytest.mark.parametrize("morning", [date(2022, 11, 22), date(2022, 11, 23)])
def test_title_odds_of_a_match_day_count_its_results_once(morning):
    # Argentina lost to Saudi Arabia on the 22nd.
    forecast = world_cup(our_own_title_odds(morning, "2022-11-22"), day=date(2022, 11, 23))
    assert moved(forecast)["Argentina"] == pytest.approx(0, abs=0.005)


def test_odds_added_after_a_days_results_are_not_seen_on_its_morning(cli, monkeypatch):
    monkeypatch.setenv("POOLCAST_NOW", "2027-12-26T22:00")
    cli("new pool --tournament asian-cup-2027 --me Sam")
    cli("result pool 'Japan v Qatar' 0-3")
    add_odds(Snapshot.open("pool", Options()), write("title.csv", "team,odds\nJapan,6\nIran,6\n"))
    assert Snapshot.open("pool", Options()).forecast.in_force() == ["outright odds of 2027-12-27"]
    assert not Snapshot.open("pool", Options(as_of=date(2027, 12, 26))).forecast.in_force()


def test_squads_that_are_newer_than_title_odds_do_not_come_on_top_of_them():
    values = {"England": 1500, "France": 1300, "Spain": 1200, "Brazil": 950, "Japan": 150, "Ghana": 200}
    values |= {"Iran": 60, "Qatar": 15}
    odds = write("title.csv", "date,team,odds\n2022-11-19,England,6\n2022-11-19,Brazil,5\n")

    def ratings(table_day):
        rows = [("date", "team", "value"), *((table_day, *row) for row in values.items())]
        settings = Settings(as_of=date(2022, 11, 22), odds=(odds,), squads=write_rows("values.csv", rows))
        return Forecast(load_tournament("world-cup-2022"), settings).ratings()

    assert ratings("2022-11-21") == pytest.approx(ratings("2022-11-19"), abs=3)


def test_a_bare_number_among_fractions_is_a_fraction():
    assert match_chances(["4/6", "3", "4"]) == pytest.approx(match_chances(["4/6", "3/1", "4/1"]))
    assert match_chances(["4/6", "4", "5.5"]) == pytest.approx(match_chances(["4/6", "3/1", "9/2"]))


def test_a_morning_sees_the_evenings_odds_only_for_that_days_matches():
    rows = "2022-11-20 15:00,Qatar,Ecuador,3,3,2.5\n2022-11-20 22:00,Qatar,Senegal,6,3.6,1.6\n"
    assert list(world_cup(HEAD + rows).opinions.odds.matches) == [0]
