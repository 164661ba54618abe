import io
import json
from datetime import date

import pytest
from driving import using
from ratings.clubs.made_up_seasons import FIRST, season_entries, season_path, write_archive, write_season
from ratings.serving import serving

from poolcast.files.errors import InputError
from poolcast.ratings.clubs import download
from poolcast.ratings.clubs.api_key import stored_key
from poolcast.ratings.clubs.seasons import read_season
from poolcast.ratings.models import load_state
from poolcast.ratings.sources import CLUBS

KEY = "0123456789abcdef"


@pytest.fixture
def upstream(tmp_path, monkeypatch):
    monkeypatch.setenv("POOLCAST_NOW", "2026-09-20T22:00Z")
    monkeypatch.setattr(download, "FIRST_SEASON", 2023)
    folder = write_archive(tmp_path / "upstream", range(2023, 2026))
    write_season(folder, 2026, season_entries(FIRST, 2026, played_before=date(2026, 9, 1)))
    with serving(folder, monkeypatch) as server:
        yield server


def results_known():
    return sum(match.goals_90 is not None for match in read_season("premier-league", 2026))


def stored_files():
    return {path: path.read_bytes() for path in CLUBS.folder.glob("*/*/*")}


def test_a_second_update_fetches_only_recent_seasons_and_follows_a_moved_match(cli, upstream):
    assert "189 matches" in cli("update --clubs").out
    assert len(cli("ratings --clubs --format csv").rows) == 12
    entries = season_entries(FIRST, 2026, played_before=date(2026, 9, 10))
    entries[-1] |= {"date": "2026-11-30", "time": "20:00"}
    write_season(upstream.folder, 2026, entries)
    upstream.requests.clear()
    cli("update --clubs")
    assert results_known() == 12
    assert str(read_season("premier-league", 2026)[-1].kick_off) == "2026-11-30 20:00:00+00:00"
    assert {path.split("/")[2] for path, _ in upstream.requests} == {"2025-26", "2026-27"}


def test_a_failure_half_way_changes_nothing(upstream):
    CLUBS.download()
    before = stored_files()
    write_season(upstream.folder, 2026, season_entries(FIRST, 2026))
    upstream.refusals["2026-27/pt.1"] = 503
    with pytest.raises(InputError, match=r"answered 503.*Your data is as it was"):
        CLUBS.download()
    assert stored_files() == before


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<html>", "not a list of matches"),
        (json.dumps({"matches": season_entries(FIRST, 2026, date.min)}), "0 results, and your copy has 9"),
    ],
    ids=["web page", "results lost"],
)
def test_an_unsound_file_is_reported_and_the_old_one_kept(upstream, text, cause):
    CLUBS.download()
    season_path(upstream.folder, 2026).write_text(text)
    (fault,) = CLUBS.download().skipped
    assert cause in str(fault)
    assert str(fault).startswith(upstream.url)
    assert results_known() == 9


def test_a_damaged_old_season_is_repaired(upstream):
    matches = len(CLUBS.download())
    season_path(CLUBS.folder, 2023).write_text("damaged")
    assert len(CLUBS.download()) == matches


def test_a_download_older_than_the_bundled_ratings_does_not_replace_them(upstream):
    season_path(upstream.folder, 2026).unlink()
    CLUBS.download()
    assert load_state("bayes-elo", CLUBS, before=None).knows("Inter")
    assert not load_state("bayes-elo", CLUBS, before=date(2025, 9, 1)).knows("Inter")


def test_a_season_that_upstream_lacks_is_said_to_be_lacking(upstream):
    with pytest.raises(InputError, match=r"does not have the Champions League 2026-27.*poolcast key"):
        CLUBS.download_season("champions-league", 2026)


def give_key(cli, monkeypatch, typed=KEY, status=0):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{typed}\n"))
    return cli("key", status=status)


def test_a_key_brings_the_evenings_results_and_goes_nowhere_else(cli, upstream, monkeypatch):
    entry = season_entries(FIRST, 2026)[15]
    answer = {
        "utcDate": "2026-09-20T18:00:00Z",
        "status": "FINISHED",
        "stage": "REGULAR_SEASON",
        "matchday": 6,
        "homeTeam": {"name": entry["team1"]},
        "awayTeam": {"name": entry["team2"]},
        "score": {"duration": "REGULAR", "fullTime": {"home": 4, "away": 4}},
    }
    (upstream.folder / "v4/competitions/PL").mkdir(parents=True)
    (upstream.folder / "v4/competitions/PL/matches").write_text(json.dumps({"matches": [answer]}))
    assert KEY not in give_key(cli, monkeypatch).out
    history = CLUBS.download(competition="Premier League")
    assert (history.last_match, history.matches[-1].goals) == (date(2026, 9, 20), (4, 4))
    assert [request for request in upstream.requests if request[1]] == [
        ("/v4/competitions/PL/matches?season=2026", KEY)
    ]
    cli("key --forget")
    upstream.requests.clear()
    CLUBS.download()
    assert not any(key for _, key in upstream.requests)
    assert results_known() == 10


@pytest.mark.parametrize(
    ("status", "said"), [(400, "did not accept the key"), (429, "10 calls a minute"), (500, "answered 500")]
)
def test_a_refusal_ends_the_asking_and_the_weekly_results_stand(upstream, monkeypatch, status, said):
    monkeypatch.setenv("POOLCAST_FOOTBALL_DATA_KEY", KEY)
    upstream.refusals["/v4/"] = status
    (fault,) = CLUBS.download().skipped
    assert said in str(fault)
    assert KEY not in str(fault)
    assert sum(bool(key) for _, key in upstream.requests) == 1
    assert results_known() == 9


def test_a_mistyped_key_is_refused_and_not_repeated(cli, monkeypatch):
    said = give_key(cli, monkeypatch, f"token: {KEY}", status=2).err
    assert "not a key" in said
    assert KEY not in said


async def test_the_app_takes_a_key_without_showing_it():
    async with using("bundesliga-2024-25", sims=1024) as user:
        await user.press("K", *KEY)
        assert "football-data.org" in user.text
        assert KEY not in user.text
        await user.press("enter")
        assert stored_key() == KEY
