"""Pages as news sites lay them out. Each is read rightly or refused. A slash stands for a line break."""

from dataclasses import replace
from datetime import date

import pytest

from poolcast.actions.pasted.listing import Listing
from poolcast.actions.pasted.outcome import Outcome
from poolcast.actions.pasted.statuses import place_statuses
from poolcast.files.errors import InputError
from poolcast.formats.loading import load_tournament

CLUBS = "Arsenal", "Chelsea", "Leeds United", "Aston Villa", "Sunderland", "Sheffield Wednesday"


@pytest.fixture(scope="module")
def euro():
    return load_tournament("euro-2024")


@pytest.fixture(scope="module")
def league(euro):
    return replace(euro, name="Premier League 2024-25", competition="Premier League", teams=CLUBS)


def matches(text, tournament):
    listing = Listing("\n".join(text.split(" / ")), tournament, tournament.roster, None)
    place_statuses(listing)
    return [match for match in listing.matches if match.has_news]


def read(text, tournament):
    final = tournament.fixtures[-1]
    return [Outcome(match, tournament.roster).value(lambda: final) for match in matches(text, tournament)]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("FT / Spain 2-0 Italy / AET / England 2-1 Slovakia", ["2-0", "2-1 aet"]),
        ("Spain 2-0 Italy / FT / England 2-1 Slovakia / AET", ["2-0", "2-1 aet"]),
        ("After ET / England / Slovakia / 2 / 1 / Finished / Spain / Italy / 4 / 1", ["2-1 aet", "4-1"]),
        ("Finished / Spain / Italy / 4 / 1 / Abandoned / England / Slovakia / 0 / 1", ["4-1", "abandoned"]),
        ("Spain 1-0 Italy / Postponed / England / Slovakia / - / -", ["1-0", "postponed"]),
        ("England v Slovakia / Postponed / Spain 1-0 Italy", ["postponed", "1-0"]),
        ("Spain 1-0 Italy /  / AET / England 2-1 Slovakia", ["1-0", "2-1 aet"]),
        ("Spain 1-0 Italy / AET / Sunday 30 June / England 2-1 Slovakia", ["1-0 aet", "2-1"]),
        ("England 0-1 Slovakia / Match abandoned after 60 minutes", ["abandoned"]),
        ("England 0-1 Slovakia / Match suspended", ["abandoned"]),
        ("England 0-1 Slovakia (abandoned, floodlight failure)", ["abandoned"]),
        ("England 2-1 Slovakia / England win after extra time / Spain 1-0 Italy", ["2-1 aet", "1-0"]),
        ("England 2-1 Slovakia / England beat Slovakia after extra time", ["2-1 aet"]),
        ("England 2-1 Slovakia (FT 1-1)", ["1-1 2-1 aet"]),
        ("England 2-1 Slovakia (1-1 after 90 minutes)", ["1-1 2-1 aet"]),
        ("England 1-1 Slovakia (AET 2-1)", ["1-1 2-1 aet"]),
        ("England / 2 / 1 / Slovakia / AET / HT 0-1, FT 1-1", ["1-1 2-1 aet"]),
        ("England v Slovakia FT 2-1", ["2-1"]),
        ("England 2-1 Slovakia / FT 2-1 / HT 0-1", ["2-1"]),
        ("Spain A-A Italy / England v Slovakia - called off", ["abandoned", "postponed"]),
        ("Spain v Italy postponed due to snow", ["postponed"]),
        ("Spain P Italy P / England / P / P / Slovakia", ["postponed", "postponed"]),
        ("Spain 2-1 Italy / Spain win on aggregate / 1 Spain 3 2 1 0 7", ["2-1"]),
        ("1. England 2-1 Slovakia aet / Kane rescues England in extra time", ["2-1 aet"]),
        ("Spain v Italy 1-1 pens 4-3 / Goals: 1-0 Olmo, 1-1 Chiesa", ["1-1 aet 4-3 pens"]),
        ("Spain 1-0 Italy / Hull v Stoke City / Abandoned", ["1-0"]),
        ("Spain v Italy PP / England v Slovakia Postp.", ["postponed", "postponed"]),
        ("England 0-0 Slovakia (England lost 4-2 on pens)", ["0-0 aet 2-4 pens"]),
        ("England 0-0 Slovakia (England out 4-2 on pens)", ["0-0 aet 2-4 pens"]),
        ("England 0-0 Slovakia - Slovakia go through 4-2 on penalties", ["0-0 aet 2-4 pens"]),
        ("England 0-0 Slovakia / Slovakia win on penalties", ["0-0 aet lost on pens"]),
        ("England 0-0 Slovakia / Penalties: 2-4 / Spain 1-0 Italy", ["0-0 aet 2-4 pens", "1-0"]),
        ("England 1-1 Slovakia 1-1 aet 5-3 pens", ["1-1 1-1 5-3 pens"]),
        ("Spain 2-1 Italy / Agg: Spain 3-1 Italy", ["2-1"]),
        ("Spain 1-1 Italy (2-2 agg, 2-4 pens)", ["1-1 aet 2-4 pens"]),
        ("Spain 2-1 Italy (agg 3-1) / Spain win 3-1 on aggregate", ["2-1"]),
        ("FT / Spain 1-0 Italy / Morata / 67' / FT / England 1-0 Slovakia / Kane / 9'", ["1-0", "1-0"]),
        ("Spain 1-0 Italy / Live text / Rodri suspended for the next round / Penalty awarded", ["1-0"]),
        ("England 0 (3) - (4) 0 Slovakia", ["0-0 aet 3-4 pens"]),
        ("England 1 (5) / Slovakia 1 (3) / Spain 0(2)-0(4) Italy", ["1-1 aet 5-3 pens", "0-0 aet 2-4 pens"]),
        ("England (4) 2-2 (2) Slovakia / Spain 1-1 Italy (2-4)", ["2-2 aet 4-2 pens", "1-1 aet 2-4 pens"]),
        ("England 2 (1) - (2) 2 Slovakia / Spain 2 (1) - (0) 1 Italy", ["2-2", "2-1"]),
        ("England - Slowakei 2:1 n.V. (0:1)", ["2-1 aet"]),
    ],
)
def test_a_status_goes_to_its_own_match(euro, text, values):
    assert read(text, euro) == values
    assert not any(match.other_words for match in matches(text, euro))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("67' / England / Slovakia / 0 / 1", "still going on"),
        ("Finished / Spain / Italy / 2 / 0 / 67 / England / Slovakia / 0 / 1", "still going on"),
        ("England 0-0 Slovakia / Kick-off delayed", "still going on"),
        ("Spain / 2 / 0 / Italy / FT / England / 0 / 0 / Slovakia / 17:30", "still to come"),
        ("England 1-0 Slovakia / England fined for match abandoned in May", "may change its result"),
        ("Postponed: / Spain v Italy / England v Slovakia", "several matches"),
        ("Half Time / England / Slovakia / 0 / 1", "still going on"),
        ("LIVE / England 0-1 Slovakia", "still going on"),
        ("Extra Time / England / Slovakia / 2 / 1", "still going on"),
        ("Live: England 0-1 Slovakia", "still going on"),
        ("England 0-1 Slovakia (67 mins)", "still going on"),
        ("FT / Spain 1-0 Italy / 90+2' / England 0-1 Slovakia", "still going on"),
        ("Spain 1-0 Italy / Abandoned / England 0-1 Slovakia", "above it or the one below"),
        ("Full time / Spain 1-0 Italy / AET / England 2-1 Slovakia / France 1-0 Belgium", "above it or"),
        ("FT / Spain 1-0 Italy / Unterbrochen / England 0-1 Slovakia", "have their status"),
        ("England 0-1 Slovakia / Match awarded to England", "may change its result"),
        ("England 2-1 Slovakia (postponed from Sunday)", "does not fit"),
        ("After Pen. / England / Slovakia / 2 / 1", "won the shoot-out"),
        ("England 0-0 Slovakia / Heartbreak for England, 4-2 on pens", "may change its result"),
        ("England 1-1 Slovakia aet 4-3", "two scores"),
        ("Spain 3-1 Italy (on aggregate)", "two legs"),
    ],
)
def test_a_status_in_doubt_is_refused(euro, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text, euro)


@pytest.mark.parametrize(
    "text",
    [
        "Arsenal 2-0 Chelsea (Saka 12', de Jong 45+2 pen)",
        "Arsenal 2-0 Chelsea (Emirates Stadium) Report",
        "Sat 15:00\tArsenal\t2-0\tChelsea\tVilla Park\tAtt: 60,123\tSky Sports",
        "Arsenal 2-0 Chelsea | Match report | Highlights",
        "Arsenal 2-0 Chelsea at Stamford Bridge",
        "Arsenal 2-0 Chelsea Emirates Stadium",
        "Premier League: Arsenal 2-0 Sheffield Wednesday",
        "Arsenal / Arsenal / 2 / 0 / Chelsea / Chelsea / FT / Saka 12' / Villa Park, Birmingham",
        "Arsenal 2, Chelsea 0 at Full time",
        "FA Cup / Women's / ENGLAND: Premier League / Arsenal 2-0 Chelsea / Arteta has his eye on the cup",
        "Leeds 20:00 Sunderland / Live on Sky Sports / Arsenal 2-0 Chelsea",
    ],
)
def test_furniture_passes(league, text):
    (match,) = matches(text, league)
    assert (match.teams[0], match.other_words, match.foreign_heading) == ("Arsenal", [], None)
    assert read(text, league) == ["2-0"]


@pytest.mark.parametrize(
    "text",
    [
        "Arsenal (W) 2-0 Chelsea (W)",
        "Arsenal 2-0 Chelsea (Women)",
        "Arsenal 2-0 Chelsea (replay ordered)",
        "Arsenal 2-0 Chelsea | FA Cup",
        "FA Cup: Arsenal 2-0 Chelsea",
        "Prediction: Arsenal 2-0 Chelsea",
        "Arsenal 0-0 Chelsea (Chelsea 4-2 on pens)",
        "Arsenal 0-0 Chelsea (lost 4-2 on pens)",
        "Arsenal 2-0 Chelsea, Leeds 1 Sunderland 1",
        "Arsenal / Chelsea / - / - / Hull / Stoke / 2 / 0",
    ],
)
def test_words_that_may_change_the_meaning_are_kept(league, text):
    assert matches(text, league)[0].other_words


@pytest.mark.parametrize(
    "heading",
    [
        "Carabao Cup",
        "FA Cup third round",
        "Women's Super League",
        "Premier League 2",
        "U21 Premier League",
        "Club Friendlies",
        "UEFA Champions League",
        "ENGLAND: EFL Cup - Quarter-finals",
    ],
)
def test_another_competition_lasts_until_the_pools_own(league, heading):
    text = f"{heading} / Wednesday / Arsenal 2-0 Chelsea / Premier League / Leeds 1-1 Sunderland"
    assert [bool(match.foreign_heading) for match in matches(text, league)] == [True, False]


def test_dates_may_stand_beneath_their_matches(euro):
    text = "Spain / 1 / Italy / 0 / FT / 29 June 2024 / England / 2 / Slovakia / 1 / FT / 30 June 2024"
    assert [match.day for match in matches(text, euro)] == [date(2024, 6, 29), date(2024, 6, 30)]


def test_the_new_day_of_a_postponed_match_heads_nothing(euro):
    text = "29 June 2024 / Spain v Italy / Postponed until 2 July 2024 / England 2-1 Slovakia"
    assert [match.day for match in matches(text, euro)] == [date(2024, 6, 29)] * 2
