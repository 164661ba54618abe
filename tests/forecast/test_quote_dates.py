"""Which row of a file of odds prices a match."""

from datetime import date

import pytest
from making import write

from poolcast.files.errors import InputError
from poolcast.forecast.odds import odds_on, read_odds_file
from poolcast.formats.actual import Actual
from poolcast.formats.loading import load_tournament

HEAD = "home,away,1,X,2"
RIGHT, WRONG = "Arsenal,Man Utd,1.2,7,15", "Arsenal,Man Utd,15,7,1.2"
MORNING = date(2024, 12, 3)


def odds_in(*lines, is_kept=False, name="premier-league-2024-25"):
    season = load_tournament(name)
    file = read_odds_file(write("odds.csv", "\n".join(lines)), season, is_kept)
    return odds_on(MORNING, [file], Actual.on(season, MORNING))


@pytest.mark.parametrize(
    ("heading", "right", "wrong"),
    [
        ("Datum", "02.12.2024", "30.12.2024"),
        ("Quote date", "2024-12-02", "2024-11-01"),
        ("Seen", "2 Dec 2024", "1 Nov 2024"),
        ("Date,Time", "2024-12-02,18:00", "2024-12-02,09:00"),
        ("Datum,Uhrzeit", "02.12.2024,18.00", "02.12.2024,9.30"),
        ("Time", "6:00 pm", "09:00"),
        ("Date,Time,Updated", "2024-12-04,20:15,2024-12-02 18:00", "2024-12-04,20:15,2024-12-02 09:00"),
        ("id,Kick-off,When", "20240101,2024-12-04,2024-12-02", "20240102,2024-12-04,2024-12-01"),
        ("date,league", "2024-12-01,EPL", "2024-12-02,FA Cup"),
    ],
)
def test_the_newest_known_quote_counts_under_any_heading(heading, right, wrong):
    (quote,) = odds_in(f"{heading},{HEAD}", f"{right},{RIGHT}", f"{wrong},{WRONG}").matches.values()
    assert quote.chances[0] > 0.75


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([HEAD, RIGHT, WRONG.replace("Man Utd", "Manchester United")], "line 3: This row and line 2"),
        (["team,odds", "Arsenal,3", "Liverpool,2", "Arsenal,5"], "line 4: This row and line 2"),
        ([f"One,Other,{HEAD}", f"2024-12-02,2024-12-04,{RIGHT}"], "could say when a row was quoted"),
        ([f"Datum,{HEAD}", f"gestern,{RIGHT}"], "is not a date"),
        (
            ["date,league,team1,team2,prob1,prob2,probtie", "2024-12-02,FA Cup,Arsenal,Man Utd,.1,.8,.1"],
            "no odds",
        ),
    ],
)
def test_what_cannot_be_placed_is_refused(lines, cause):
    with pytest.raises(InputError, match=cause):
        odds_in(*lines)


def test_a_repeated_row_and_the_return_match_are_no_clash():
    assert len(odds_in(HEAD, RIGHT, RIGHT, "Man Utd,Arsenal,4,4,1.8").matches) == 2


def test_a_pools_own_file_does_without_rows_that_clash():
    rows = "Argentina,Canada,1.3,5,10", "Canada,Argentina,6,4,1.5", "Chile,Peru,2,3.2,4"
    odds = odds_in(HEAD, *rows, is_kept=True, name="copa-america-2024")
    assert (len(odds.matches), odds.clashing) == (1, 2)
