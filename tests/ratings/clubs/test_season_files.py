import json
from datetime import UTC, date, datetime

import pytest
from ratings.clubs.made_up_seasons import season_path, write_season

from poolcast.files.errors import InputError
from poolcast.ratings.clubs.archive import ArchivedSeason
from poolcast.ratings.clubs.competitions import COMPETITIONS
from poolcast.ratings.clubs.seasons import read_season
from poolcast.ratings.sources import CLUBS

CUP = """\
= UEFA Champions League 2030/31
# Matches 5

» League, Matchday 8
  Wed Jan/29 2031
    21.00  Arsenal FC (ENG)  v AS Monaco FC (MCO)  2-1 (1-0)
           FC Schalke 04 (GER) v Newtown 1900 (WAL)  0-3 [awarded]
» Finals, Round of 16
  Tue Mar/4
    18.45  Inter (ITA) v Arsenal FC (ENG)  1-0 (0-0)
  Tue Mar/11
           Arsenal FC (ENG) v FC Internazionale Milano (ITA)  2-4 pen. 2-1 a.e.t. (1-0, 0-0)
» Finals, Final
  Sat May/31
    21.00  Inter (ITA) v FC Schalke 04 (GER)
"""


def entry(**changes):
    return {
        "round": "Matchday 2",
        "date": "2030-08-24",
        "team1": "Arsenal FC",
        "team2": "Hull City",
    } | changes


def read_cup(archive, text):
    season = ArchivedSeason(COMPETITIONS["champions-league"], 2030)
    season.path(archive).parent.mkdir(parents=True, exist_ok=True)
    season.path(archive).write_text(text, encoding="utf-8")
    return season.read(archive)


@pytest.mark.parametrize(
    ("written", "goals"),
    [({}, None), ({"score": {}}, None), ({"score": [0, 0]}, (0, 0)), ({"score": {"ft": [2, 1]}}, (2, 1))],
)
def test_each_way_of_writing_a_score(tmp_path, written, goals):
    (match,) = read_season("premier-league", 2030, write_season(tmp_path, 2030, [entry(**written)]))
    assert (match.home, match.round, match.kick_off, match.goals_90) == ("Arsenal", 2, None, goals)


def test_a_kick_off_is_in_the_leagues_own_time(tmp_path):
    write_season(tmp_path, 2030, [entry(time="15:00"), entry(time="15:00", date="2030-12-26")])
    summer, winter = read_season("premier-league", 2030, tmp_path)
    assert summer.kick_off == datetime(2030, 8, 24, 14, tzinfo=UTC)
    assert winter.kick_off == datetime(2030, 12, 26, 15, tzinfo=UTC)
    assert read_season("premier-league", 2029, tmp_path) is None


def test_the_history_holds_only_matches_that_were_played_out(tmp_path):
    entries = [
        entry(score={"ft": [1, 0]}),
        entry(score={"ft": [3, 0]}, status="awarded"),
        entry(status="postponed"),
        entry(score={"ft": [1, "x"]}),
        entry(date="soon"),
        {"team1": "Arsenal"},
    ]
    history = CLUBS.read(write_season(tmp_path, 2030, entries))
    assert history.goals.tolist() == [[1, 0]]
    assert history.host.tolist() == [1]
    assert [fault.cause[:7] for fault in history.skipped] == ["Match 4", "Match 5", "Match 6"]


def test_a_club_that_is_not_listed_survives_respelling(tmp_path):
    write_season(tmp_path, 2030, [entry(team2="Newtown", score=[1, 0])])
    write_season(tmp_path, 2031, [entry(team2="Newtown AFC", date="2031-09-01", score=[1, 0])])
    history = CLUBS.read(tmp_path)
    assert history.teams == ("Arsenal", "Newtown AFC")
    assert history.matches[0].listed_as == ("Arsenal FC", "Newtown")


@pytest.mark.parametrize("text", ["<html>", "[]", '{"matches": 3}', ""])
def test_another_kind_of_file_is_named(tmp_path, text):
    season_path(write_season(tmp_path, 2030, []), 2030).write_text(text)
    with pytest.raises(InputError, match=r"en\.1\.json.*not a list of matches"):
        CLUBS.read(tmp_path)


def test_a_cup_has_stages_legs_extra_time_and_shoot_outs(tmp_path):
    league, awarded, first, second, final = read_cup(tmp_path, CUP).matches
    assert (league.stage, league.round, league.away) == ("league", 8, "AS Monaco")
    assert (awarded.status, awarded.away, awarded.kick_off) == ("awarded", "Newtown 1900", league.kick_off)
    assert (first.leg, second.leg, final.leg) == (1, 2, 0)
    assert (second.goals_90, second.after_extra_time, second.penalties) == ((1, 0), (2, 1), (2, 4))
    assert (second.day, second.kick_off) == (date(2031, 3, 11), None)
    assert (final.goals_90, final.is_neutral, second.is_neutral) == (None, True, False)


def test_the_newer_notation_reads_the_same(tmp_path):
    newer = CUP.replace("»", "▪").replace("21.00", "21:00").replace("Mar/", "Mar ").replace("\n", "\r\n")
    assert read_cup(tmp_path / "new", newer) == read_cup(tmp_path / "old", CUP)


def test_a_faulty_line_never_gives_a_wrong_match(tmp_path):
    listing = read_cup(tmp_path, CUP.replace("Tue Mar/11", "Tue Mrz/11").replace("2-1 (1-0)", "2:1 (1-0)"))
    assert [fault.line for fault in listing.skipped] == [6, 11, 12]
    assert len(listing.matches) == 3


def api_entry(status="FINISHED", stage="LAST_16", **score):
    teams = {"homeTeam": {"name": "Arsenal FC"}, "awayTeam": {"name": "FC Internazionale Milano"}}
    periods = {
        period: dict(zip(("home", "away"), value, strict=True)) if isinstance(value, tuple) else value
        for period, value in score.items()
    }
    return {"utcDate": "2031-03-11T20:00:00Z", "status": status, "stage": stage, "score": periods} | teams


def read_api(archive, *entries):
    season = ArchivedSeason(COMPETITIONS["champions-league"], 2030)
    season.api_path(archive).parent.mkdir(parents=True, exist_ok=True)
    season.api_path(archive).write_text(json.dumps({"matches": entries}))
    return season.read(archive)


@pytest.mark.parametrize(
    ("answer", "scores"),
    [
        (api_entry(duration="REGULAR", fullTime=(2, 1)), ((2, 1), None, None)),
        (api_entry("IN_PLAY", duration="REGULAR", fullTime=(2, 1)), (None, None, None)),
        (api_entry("TIMED", fullTime=(None, None)), (None, None, None)),
        (api_entry(duration="EXTRA_TIME", fullTime=(3, 1), extraTime=(2, 0)), ((1, 1), (3, 1), None)),
        (
            api_entry(
                duration="PENALTY_SHOOTOUT",
                fullTime=(7, 5),
                regularTime=(1, 0),
                extraTime=(1, 1),
                penalties=(5, 4),
            ),
            ((1, 0), (2, 1), (5, 4)),
        ),
    ],
    ids=["finished", "in play", "to come", "extra time", "shoot-out"],
)
def test_football_datas_full_time_is_taken_apart(tmp_path, answer, scores):
    (match,) = read_api(tmp_path, answer).matches
    assert (match.goals_90, match.after_extra_time, match.penalties) == scores
    assert match.kick_off == datetime(2031, 3, 11, 20, tzinfo=UTC)


def test_football_datas_undrawn_ties_and_unclear_scores_are_left_out(tmp_path):
    undrawn = api_entry("SCHEDULED") | {"homeTeam": {"name": None}}
    listing = read_api(tmp_path, undrawn, api_entry(duration="PENALTY_SHOOTOUT", fullTime=(1, 1)))
    assert (listing.matches, len(listing.skipped)) == ([], 1)


def test_two_sources_make_one_season(tmp_path):
    read_cup(tmp_path, CUP)
    final = api_entry(stage="FINAL", duration="REGULAR", fullTime=(0, 1)) | {
        "utcDate": "2031-05-31T16:00:00Z",
        "homeTeam": {"name": "FC Internazionale Milano"},
        "awayTeam": {"name": "Schalke"},
    }
    matches = read_api(tmp_path, api_entry("TIMED"), final).matches
    assert [match.goals_90 for match in matches] == [(2, 1), (0, 3), (1, 0), (1, 0), (0, 1)]
